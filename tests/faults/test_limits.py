"""The limits of `docs/differences.md` and `docs/formats.md`, absurd arguments, and bad indices."""

import io

import numpy as np
import paddle.nn.functional as F
import pytest
from helpers import assert_same, leaf

import paddle
from oarlock._formats.files import MAX_RANK
from oarlock.framework.io import MAX_NESTING


def reloaded(obj, **options):
    paddle.save(obj, file := io.BytesIO(), **options)
    return paddle.load(io.BytesIO(file.getvalue()))


def nested(depth, wrap):
    inner = 1.0
    for _ in range(depth):
        inner = wrap(inner)
    return inner


def test_the_highest_rank_computes_and_is_saved():
    x = leaf(np.ones([1] * (MAX_RANK - 1) + [2]))
    (x * x).sum().backward()
    for safetensors in (False, True):
        assert_same(reloaded({"g": x.grad}, safetensors=safetensors)["g"], 2 * x)
    with pytest.raises(ValueError):
        paddle.ones([1] * (MAX_RANK + 1))


@pytest.mark.parametrize("wrap", [lambda x: [x], lambda x: (x,), lambda x: {"a": x, "b": 0}])
def test_every_nesting_that_is_saved_can_be_loaded(wrap):
    assert reloaded(deepest := nested(MAX_NESTING, wrap)) == deepest
    with pytest.raises(ValueError, match="nested"):
        paddle.save(nested(MAX_NESTING + 1, wrap), io.BytesIO())


def test_endless_lists_are_refused():
    (endless := []).append(endless)
    for function in (paddle.to_tensor, paddle.jit.to_static(lambda x: x, full_graph=True)):
        with pytest.raises(RecursionError):
            function(endless)


def test_a_long_chain_is_differentiated_and_freed():
    y = x = leaf([1])
    for _ in range(30_000):
        y = (y + x)[:]
    y.backward(retain_graph=True)
    assert_same(x.grad, [30_001])
    del y


def row():
    return paddle.ones([4])


def image():
    return paddle.ones([1, 2, 4, 4])


SIZED = {
    "arange": paddle.arange,
    "eye": paddle.eye,
    "randperm": paddle.randperm,
    "expand": lambda n: row().expand([n, 4]),
    "repeat_interleave": lambda n: row().repeat_interleave(n),
    "tensor_split": lambda n: paddle.tensor_split(row(), n),
    "combinations": lambda n: paddle.combinations(
        paddle.ones([n.bit_length()]), n.bit_length() // 2
    ),
    "one_hot": lambda n: F.one_hot(paddle.arange(2), n),
    "interpolate": lambda n: F.interpolate(image(), [n // 2**25 + 1] * 2, mode="bilinear"),
    "adaptive_max_pool2d": lambda n: F.adaptive_max_pool2d(image(), n),
    "avg_pool2d": lambda n: F.avg_pool2d(image(), n, stride=n, padding=n // 2),
    "Linear": lambda n: paddle.nn.Linear(n, n),
}


@pytest.mark.parametrize("name", SIZED)
def test_an_absurd_size_is_refused(name):
    with pytest.raises((MemoryError, ValueError)):
        SIZED[name](2**50)
    SIZED[name](2)


def test_differences_end_when_nothing_is_left():
    assert paddle.diff(row(), 2**50).shape == [0]


LOOKUPS = {
    "take": lambda x, i: paddle.take(x[0], i),
    "index_select": lambda x, i: paddle.index_select(x, i, 1),
    "index_sample": lambda x, i: paddle.index_sample(x[:1], i[None]),
    "gather_nd": lambda x, i: paddle.gather_nd(x, i[None]),
    "embedding": lambda x, i: F.embedding(i, x),
    "put_along_axis": lambda x, i: paddle.put_along_axis(x[0], i, 1.0, 0),
    "index_put": lambda x, i: paddle.index_put(x, [i], x[:2]),
    "scatter_nd_add": lambda x, i: paddle.scatter_nd_add(x, i[:, None], x[:2]),
    "nll_loss": lambda x, i: F.nll_loss(x[:2], i),
    "cross_entropy": lambda x, i: F.cross_entropy(x[:2], i),
}


@pytest.mark.parametrize("compiled", [False, True])
@pytest.mark.parametrize("name", LOOKUPS)
def test_an_index_outside_its_axis_is_refused(name, compiled):
    x, lookup = paddle.ones([3, 3]), LOOKUPS[name]
    lookup = paddle.jit.to_static(lookup, full_graph=True) if compiled else lookup
    for _ in range(3):  # by now a plan is replayed
        lookup(x, paddle.to_tensor([0, 1]))
    for index in (3, -4, 2**32 + 1, -(2**63)):
        with pytest.raises(IndexError):
            lookup(x, paddle.to_tensor([0, index]))
