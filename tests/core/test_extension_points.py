"""What libraries override, probe for, or do between forward and backward."""

import functools
import gc
import random
import weakref

import numpy as np
import pytest
from paddle.distributed.fleet.utils import recompute

import paddle
from oarlock._autograd import undo
from paddle import nn


def leaf(*values):
    return paddle.to_tensor(values, "float32", stop_gradient=False)


class Product(paddle.autograd.PyLayer):
    @staticmethod
    def forward(ctx, x, w):
        ctx.save_for_backward(w)
        return x * w

    @staticmethod
    def backward(ctx, g):
        return g * ctx.saved_tensor()[0]


def hooked(x, w):
    with paddle.autograd.saved_tensors_hooks(lambda y: y, lambda y: y):
        return x * w


PRODUCTS = [
    paddle.multiply,
    Product.apply,
    hooked,
    paddle.jit.to_static(lambda x, w: x * w, full_graph=True),
    lambda x, w: recompute(paddle.multiply, x, w, use_reentrant=False),
]


@pytest.mark.parametrize("product", PRODUCTS)
def test_backward_uses_what_forward_saw_before_set_value(product):
    x, w = leaf(1, 1), paddle.to_tensor([2.0, 3.0])
    first = product(x, w)
    w[0].set_value(paddle.to_tensor(5.0))
    second = product(x, w)
    w.set_value(np.array([7, 7], "float32"))
    assert paddle.grad(first, x)[0].tolist() == [2, 3]
    assert paddle.grad(second, x)[0].tolist() == [5, 3]
    assert w.tolist() == [7, 7]


def test_a_write_that_cannot_be_undone_raises(monkeypatch):
    x, w = leaf(1), paddle.ones([1])
    y = x * w
    w.set_value(w + 1)
    w.add_(w)
    with pytest.raises(RuntimeError, match="written to"):
        y.backward()
    y = x * w
    monkeypatch.setattr(undo, "MAX_BYTES", 10_000)
    for target in w, *(paddle.ones([1]) for _ in range(3)):
        target.set_value(target + 1)
    with pytest.raises(RuntimeError, match="written to"):
        y.backward()


def test_only_a_gradient_that_nobody_needs_may_be_left_out():
    with pytest.raises(ValueError, match="must return 2 gradients"):
        Product.apply(leaf(1), leaf(2)).backward()


class Call(nn.Layer):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, x):
        return self.function(x)


def block():
    paddle.seed(0)
    first = nn.utils.spectral_norm(nn.Linear(3, 3))
    return nn.Sequential(first, nn.BatchNorm1D(3), nn.Dropout(0.3), nn.Tanh(), nn.Linear(3, 3))


@pytest.mark.parametrize("depth", [1, 2])
def test_recompute_changes_no_number(depth):
    def run(recompute):
        layer = function = block()
        for _ in range(depth):
            function = functools.partial(
                recompute, nn.Sequential(Call(function), nn.Tanh()), use_reentrant=False
            )
        x = paddle.randn([4, 3])
        x.stop_gradient = False
        y = function(function(x))
        return layer, x, y

    def plain(function, x, use_reentrant):
        return function(x)

    found = []
    for layer, x, y in map(run, [recompute, plain]):
        (slope,) = paddle.grad(y, x, create_graph=True)
        slope.square().sum().backward()
        found.append([slope, x.grad, layer[0].weight_orig.grad, *layer.state_dict().values()])
    for got, wanted in zip(*found, strict=True):
        np.testing.assert_allclose(got.numpy(), wanted.numpy(), rtol=1e-5, atol=1e-6)


def test_recompute_frees_the_activations():
    kept, layer = [], nn.Linear(2, 2)

    def function(x):
        kept.append(weakref.ref((hidden := layer(x).exp())._data))
        return hidden.sin()

    y = recompute(function, paddle.ones([1, 2]))
    gc.collect()
    assert [ref() for ref in kept] == [None]
    y.sum().backward()
    assert [ref() for ref in kept] == [None, None]
    assert layer.weight.grad is not None


@pytest.mark.parametrize("reentrant", [True, False])
def test_recompute_draws_the_same_numbers_from_python(reentrant):
    x = leaf(1)
    y = recompute(lambda x: x * random.random() * np.random.rand(), x, use_reentrant=reentrant)
    y.backward()
    assert x.grad.item() == pytest.approx(y.item())


def test_recompute_of_a_function_that_writes_to_its_input():
    x = leaf(2)
    recompute(lambda y: y.scale_(3).square(), x * 1, use_reentrant=False).backward()
    assert x.grad.item() == 36


def test_recompute_refuses_a_function_that_changes():
    steps = [paddle.sin]
    y = recompute(lambda x: sum(f(x) for f in steps), leaf(1), use_reentrant=False)
    steps.append(paddle.exp)
    with pytest.raises(ValueError, match="same ops"):
        y.backward()


@pytest.mark.parametrize("dtype", ["float32", "bfloat16"])
def test_an_optimizer_calls_its_overrides(dtype):
    class Own(paddle.optimizer.AdamW):
        def _create_optimization_pass(self, pairs):
            seen.append("pass")
            return super()._create_optimization_pass(pairs)

        def _add_moments_pows(self, p):
            seen.append(p.dtype)
            self._add_accumulator("moment2", p, shape=[1])

        def _append_optimize_op(self, block, pair):
            assert isinstance(block, paddle.pir.Block)
            seen.append(self._get_accumulator_master("moment2", pair[0]).shape)

    seen, layer = [], nn.Linear(2, 3, bias_attr=False).astype(dtype)
    layer.weight.sum().backward()
    Own(parameters=layer.parameters(), multi_precision=True).step()
    assert seen == ["pass", paddle.float32, [1]]


def test_the_tracer_switches_gradients():
    tracer = paddle.framework._dygraph_tracer()
    assert tracer._amp_level == paddle.core.AmpLevel.O0
    with paddle.no_grad():
        assert not tracer._has_grad
        tracer._has_grad = True
        assert not (leaf(1) * 2).stop_gradient


def test_a_parameter_adopts_loaded_data():
    layer, loaded = nn.Linear(2, 2), paddle.base.core.frombuffer(bytes(16), paddle.float32)
    loaded.get_tensor()._set_dims([2, 2])
    layer.weight.get_tensor()._share_data_with(loaded.value().get_tensor())
    loaded.value().get_tensor()._clear()
    assert layer.weight.tolist() == [[0, 0], [0, 0]]


def test_a_plain_leaf_is_filled_through_a_view():
    matrix, values = paddle.zeros([2, 2]), leaf(1, 2)
    matrix.stop_gradient = False
    view = matrix.transpose([1, 0])
    view[[0, 1], [1, 1]] = values
    (view.sum() + (matrix * 2).sum()).backward()
    assert (matrix.tolist(), values.grad.tolist()) == ([[0, 0], [1, 2]], [3, 3])


def test_an_idle_convolution_may_have_no_filters():
    assert nn.Conv2D(8, 0, 1).weight.shape == [0, 8, 1, 1]


def test_inner_names_that_trainers_use():
    from paddle.framework.recall_error import LOSS_INF_ERROR, check_naninf

    assert check_naninf(paddle.to_tensor([1, np.inf])) == LOSS_INF_ERROR
    assert paddle.device._convert_to_place("cpu").is_cpu_place()
    assert paddle.tensor.search._restrict_nonzero(leaf(0, 2), 1).tolist() == [[1]]
    assert paddle.base.framework.EagerParamBase.from_tensor(leaf(3), name="w").tolist() == [3]


def test_losses_of_one_element_add_up():
    assert paddle.add_n([paddle.to_tensor(1.0), leaf(2)]).tolist() == [3]
    with pytest.raises(ValueError, match="one shape"):
        paddle.add_n([paddle.to_tensor(1.0), leaf(2, 3)])


@pytest.mark.parametrize(("act", "wanted"), [("hard_swish", 0.5067), ("hard_sigmoid", 0.66)])
def test_batch_norm_takes_the_old_names_of_activations(act, wanted):
    layer = nn.BatchNorm(1, act=act).eval()
    assert layer(paddle.full([1, 1], 0.8)).item() == pytest.approx(wanted, abs=1e-4)


def test_the_class_of_an_initializer_stands_for_its_default():
    attr = paddle.ParamAttr(initializer=nn.initializer.Constant)
    assert nn.Linear(1, 2, attr).weight.tolist() == [[0, 0]]
