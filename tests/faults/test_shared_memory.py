"""What other libraries see of a tensor's memory, and what a tensor makes of theirs."""

import ctypes
import gc
import weakref

import numpy as np
import paddle.nn.functional as F
import pytest
from helpers import assert_same

import paddle
from paddle import nn


def by_address(x):
    """What C code sees that is given the address, the shape and the strides."""
    first = np.ctypeslib.as_array((ctypes.c_float * 1).from_address(x.data_ptr()))
    return np.lib.stride_tricks.as_strided(first, x.shape, [4 * step for step in x.strides])


def writable(array):
    """NumPy takes the memory of a capsule for read-only before version 2.1."""
    first = np.ctypeslib.as_array((ctypes.c_float * 1).from_address(array.ctypes.data))
    return np.lib.stride_tricks.as_strided(first, array.shape, array.strides)


HAND_OUTS = {
    "address": by_address,
    "detached": lambda x: by_address(x.detach()),
    "parameter": lambda x: by_address(nn.Parameter(x)),
    "protocol": lambda x: writable(np.from_dlpack(x.detach())),
    "capsule": lambda x: by_address(paddle.from_dlpack(paddle.to_dlpack(x))),
    "dense": lambda x: by_address(paddle.from_dlpack(x.get_tensor()._to_dlpack())),
}
VIEWS = {
    "whole": lambda x: x,
    "slice": lambda x: x[1:, ::2],
    "channels last": lambda x: x.transpose([0, 2, 3, 1]),
    "flat": lambda x: x.flatten(1)[1],
}


def activation():
    return nn.Conv2D(3, 4, 3)(paddle.randn([2, 3, 5, 7]))


def weight_gradient():
    (layer := nn.Conv2D(3, 4, 3))(paddle.randn([2, 3, 5, 7])).sum().backward()
    return layer.weight.grad


MAKERS = {
    "activation": activation,
    "weight": lambda: nn.Conv2D(3, 4, 3).weight,
    "gradient": weight_gradient,
    "from a transpose": lambda: paddle.randn([5, 4, 3, 2]).T + 1,
}


@pytest.mark.parametrize("view", VIEWS)
@pytest.mark.parametrize("hand_out", HAND_OUTS)
@pytest.mark.parametrize("make", MAKERS)
def test_memory_follows_the_strides_and_writes_go_both_ways(make, hand_out, view):
    root = MAKERS[make]()
    expected, x = root.numpy(), VIEWS[view](root)
    others = [root.data, root.reshape([-1]), root[1].detach(), root.detach()[0]]
    strides, array = x.strides, HAND_OUTS[hand_out](x)
    assert [step // 4 for step in array.strides] == strides == x.strides
    assert_same(array, x)
    array += 1
    VIEWS[view](paddle.from_numpy(expected)).add_(paddle.ones([]))
    for y in root, *others[:2]:
        assert_same(y.reshape(root.shape), expected)
    assert_same(paddle.stack(others[:1:-1]), expected[:2])
    others[0].fill_(3)
    assert (array == 3).all()


def test_training_goes_on_after_a_look_at_the_memory():
    def train(look):
        paddle.seed(0)
        layer, x = nn.Conv2D(3, 4, 3), paddle.randn([2, 3, 5, 7])
        optimizer = paddle.optimizer.Adam(0.1, parameters=layer.parameters())
        for step in range(4):
            loss = (y := layer(x).tanh()).square().sum()
            if look and step == 1:
                old = weakref.ref(layer.weight._data.base)
                array, _ = by_address(layer.weight), y.data_ptr()
            loss.backward()
            optimizer.step()
            optimizer.clear_grad()
        if look:
            gc.collect()
            assert old() is None
            moment = optimizer._get_accumulator("moment2", layer.weight)
            assert moment._data.strides == array.strides  # as the native step needs
            assert_same(array, layer.weight)
        return layer.weight

    assert_same(train(True), train(False), atol=1e-6)


def test_a_write_before_the_look_still_makes_backward_raise():
    loss = (y := activation()).square().sum()
    y.detach().zero_()
    y.data_ptr()
    with pytest.raises(RuntimeError, match="written to"):
        loss.backward()


def test_foreign_memory_keeps_its_strides():
    array = np.arange(12, dtype="float32").reshape(3, 4)[::-1, ::2].T
    x = paddle.from_dlpack(array)
    assert (x.strides, x.is_contiguous(), x.data_ptr()) == ([2, -4], False, array.ctypes.data)
    for y in x, x.detach(), x.contiguous(), paddle.from_numpy(array), paddle.empty([0]).set_(x):
        assert_same(by_address(y), array)
    assert paddle.from_numpy(array).is_contiguous()


def test_dlpack_names_its_type():
    x = paddle.from_dlpack(np.array([1, 300], "uint16"))
    assert x.dtype == paddle.uint16 and x.astype("int32").tolist() == [1, 300]


def test_a_tensor_on_a_buffer():
    buffer = bytearray(np.arange(4, dtype="float32").tobytes())
    paddle.base.core.frombuffer(buffer, paddle.float32, 2, 4).zero_()
    assert paddle.base.core.frombuffer(bytes(buffer), paddle.float32).tolist() == [0, 0, 0, 3]


@pytest.mark.parametrize("code", "ilq")
@pytest.mark.parametrize("share", [paddle.to_tensor, paddle.from_numpy, paddle.from_dlpack])
def test_each_of_numpys_integer_types_works(share, code):
    def use(ids, table):
        picked = F.embedding(ids, table)[:, 0] + table[ids, 1] + ids.astype("float32")
        return picked + F.cross_entropy(table, ids) + table.scatter(ids, table).sum(1)

    table, compiled = paddle.rand([2, 2]), paddle.jit.to_static(use, full_graph=True)
    for function in use, compiled, compiled, compiled:
        assert_same(
            function(share(np.array([1, 0], code)), table), use(paddle.to_tensor([1, 0]), table)
        )


def test_a_tensor_of_one_element_keeps_its_axis_as_an_index():
    array, one = np.ones((3, 4)), paddle.to_tensor([1])
    assert [array[at].shape for at in (one, (..., one), one[None], one[0])] == [
        (1, 4),
        (3, 1),
        (1, 1, 4),
        (4,),
    ]
    assert array[:1][paddle.to_tensor([False])].shape == (0, 4)
    assert nn.LayerList([nn.ReLU(), last := nn.Tanh()])[one] is last
    assert paddle.diag(paddle.ones([2]), one).shape == [3, 3]
    assert (list(range(one)), "ab"[one:], [7] * one) == ([0], "b", [7])
    with pytest.raises(TypeError, match=r"int\(x\)"):
        "ab"[one]
