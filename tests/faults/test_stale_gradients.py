"""After a write that the forward pass did not see, a gradient is the old one or backward raises."""

import numpy as np
import pytest
from helpers import assert_same, leaf

import paddle
from paddle import nn, optimizer

OPTIMIZERS = "SGD Momentum Adam AdamW Adamax Adagrad Adadelta RMSProp Lamb NAdam RAdam Rprop ASGD"


def stepping(name):
    def step(w):
        w.grad = paddle.ones_like(w)
        getattr(optimizer, name)(0.5, parameters=[w]).step()

    return step


WRITES = {name: stepping(name) for name in OPTIMIZERS.split()} | {
    "set_value": lambda w: w.set_value(w.numpy() + 1),
    "copy_": lambda w: w.copy_(w + 1),
    "assign": lambda w: paddle.assign(w + 1, w),
    "out=": lambda w: paddle.add(w, w, out=w),
    "data": lambda w: setattr(w, "data", w + 1),
    "data in place": lambda w: w.data.scale_(2),
    "get_tensor": lambda w: w.get_tensor().set(w.numpy() + 1, paddle.CPUPlace()),
    "a view": lambda w: w.t()[0].zero_(),
    "index": lambda w: w.__setitem__(paddle.to_tensor([1]), 3.0),
    "uniform_": lambda w: w.uniform_(),
    "initializer": lambda w: nn.initializer.Constant(2.0)(w),
    "from a vector": lambda w: nn.utils.vector_to_parameters(paddle.ones([4]), [w]),
    "dlpack": lambda w: paddle.from_dlpack(w.detach()).zero_(),
    "to_static": paddle.jit.to_static(lambda w: w.scale_(2), full_graph=True),
}


def loss(x, w):
    return (x @ w.t()).tanh().sum()


@pytest.mark.parametrize(
    "function", [loss, paddle.jit.to_static(loss, full_graph=True)], ids=["eager", "compiled"]
)
@pytest.mark.parametrize("name", WRITES)
def test_a_parameter_is_written_to_before_backward(name, function):
    x, w = leaf([[0.1, 0.2]], "float32"), paddle.create_parameter([2, 2], "float32")
    w.set_value(before := np.float32([[1, 2], [3, 4]]))
    for _ in range(3):
        (expected,) = paddle.grad(function(x, w), x)
    pending = function(x, w)
    with paddle.no_grad():
        WRITES[name](w)
    assert (w.numpy() != before).any()
    try:
        pending.backward()
    except RuntimeError as error:
        assert "written to after the forward pass" in str(error)
    else:
        assert_same(x.grad, expected)
    assert_same(paddle.grad(function(x, w), x)[0], paddle.grad(loss(x, w.clone()), x)[0])


class Hooking(nn.Layer):
    def __init__(self):
        super().__init__()
        self.w, self.hooked = self.create_parameter([1]), False

    def forward(self, x):
        if not self.hooked:
            self.hooked = True
            self.w.register_hook(lambda g: g * 10)
        return x * self.w


def test_a_hook_that_a_traced_function_puts_on_a_parameter():
    layer, x = paddle.jit.to_static(Hooking()), paddle.ones([1])
    for _ in range(3):
        assert_same(paddle.grad(layer(x), layer.w)[0], [10])
    with pytest.raises(ValueError, match="register_hook"):
        paddle.jit.to_static(Hooking(), full_graph=True)(x)
