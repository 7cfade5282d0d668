"""Kernels cut for many threads give the right values, and give those threads work."""

from functools import partial

import numpy as np
import paddle.nn.functional as F
import pytest

import paddle
from kernels import FLOATS, check, draw, needs_native, with_gradients
from oarlock import _ops as ops
from oarlock._backends.native import lib
from oarlock._backends.windows import Window
from oarlock._fused.recurrent import gru, lstm, simple_rnn

pytestmark = needs_native


@pytest.fixture(params=[2, 5, 16, 64])
def threads(request):
    before = lib.set_own_threads(request.param)
    yield request.param
    lib.set_own_threads(before)


def widest_job(threads, function):
    return max((len(times) - 1 for times in lib.rehearse(threads, function)), default=1)


@pytest.mark.parametrize(
    "sizes",
    [(1, 256, 256, 7, 7), (1, 200, 136, 11, 12), (3, 37, 50, 30, 33), (4, 130, 150, 13, 15)],
    ids=str,
)
@pytest.mark.parametrize("order", [(2, 3, 1, 0), (0, 1, 2, 3)], ids=["outputs last", "as saved"])
def test_winograd(threads, sizes, order):
    rng = np.random.default_rng(0)
    batch, inputs, outputs, *plane = sizes
    weight = rng.standard_normal((outputs, inputs, 3, 3), "float32")
    weight = weight.transpose(order).copy().transpose(np.argsort(order))
    x = rng.standard_normal((batch, inputs, *plane), "float32")
    check(with_gradients(F.conv2d), x, weight, draw(rng, [outputs], "float32"), padding=1)


@pytest.mark.parametrize(("width", "stride"), [(3, 1), (3, 2), (5, 1), (7, 2), (4, 1)])
def test_depthwise(threads, width, stride):
    rng = np.random.default_rng(5)
    x, weight = draw(rng, [2, 43, 37, 45], "float32"), draw(rng, [43, 1, width, width], "float32")
    check(with_gradients(F.conv2d), x, weight, stride=stride, padding=width // 2, groups=43)


def test_an_infinity_reaches_only_the_taps_that_meet_it():
    x = np.ones((1, 8, 5, 7), "float32")
    x[..., -1] = np.inf
    weight = paddle.ones([8, 1, 3, 3])
    weight.stop_gradient = False
    F.conv2d(paddle.to_tensor(x), weight, groups=8).sum().backward()
    np.testing.assert_array_equal(weight.grad.numpy(), np.tile([15, 15, np.inf], (8, 1, 3, 1)))


@pytest.mark.parametrize(
    ("layer", "gates", "states"),
    [(lstm, 4, 2), (gru, 3, 1), (partial(simple_rnn, activation="tanh"), 1, 1)],
)
@pytest.mark.parametrize("dtype", FLOATS)
def test_recurrence(threads, layer, gates, states, dtype):
    rng = np.random.default_rng(1)
    for time, batch, hidden in [(4, 7, 203), (1, 2, 330), (5, 1, 450), (3, 20, 150)]:
        rows = gates * hidden
        check(
            with_gradients(layer, outputs=states + 1),
            draw(rng, [time, batch, 5], dtype),
            *[draw(rng, [batch, hidden], dtype) for _ in range(states)],
            *[draw(rng, [rows, n], dtype) / n**0.5 for n in (5, hidden)],
            *[draw(rng, [rows], dtype) for _ in range(2)],
            rng.integers(0, time + 1, batch) if batch > 2 else None,
            reverse=bool(batch % 2),
            slack=3,
        )


@pytest.mark.parametrize("shape", [(1, 20, 90, 70), (3, 1, 150, 160), (6, 64, 30, 21)], ids=str)
def test_the_gradient_of_max_pooling(threads, shape):
    x = draw(np.random.default_rng(2), shape, "float32")
    window = Window((2, 2), (1, 1), (1, 1), (1, 1))
    check(with_gradients(ops.max_pool), x, size=(3, 3), window=window)


@pytest.mark.parametrize("wrong", [None, -2, 10_000, 2**31 - 1])
def test_a_scatter_takes_places_in_any_order_but_none_outside(threads, wrong):
    rng = np.random.default_rng(3)
    values, out = rng.integers(9, size=(1, 9000, 7)).astype("f"), np.empty((1, 10_000, 7), "f")
    places, expected = rng.integers(-1, 10_000, values.shape, "int32"), np.zeros((10_001, 7), "f")
    np.add.at(expected, (places[0], np.arange(7)), values[0])
    arrays = [a.swapaxes(1, 2) for a in (out, values, places)]
    if wrong is None:
        lib.pool_scatter(*arrays)
        np.testing.assert_array_equal(out[0], expected[:-1])
    else:
        places[0, -1, -1] = wrong
        with pytest.raises(IndexError, match="must lie in the plane"):
            lib.pool_scatter(*arrays)


def test_one_sample_gives_many_threads_work():
    rng = np.random.default_rng(4)
    out, values = (np.zeros((1, n, 64), "f").swapaxes(1, 2) for n in (8000, 2000))
    places = np.zeros_like(values, "int32")
    assert widest_job(16, lambda: lib.pool_scatter(out, values, places)) == 16
    shapes = (3, 1, 5), (1, 1024), (1, 1024), (4096, 5), (4096, 1024)
    operands = [paddle.to_tensor(rng.standard_normal(shape, "float32")) for shape in shapes]
    jobs = lib.rehearse(16, lambda: lstm(*operands, None, None, None, reverse=False))
    assert [len(times) - 1 for times in jobs[-3:]] == [16] * 3  # a job for each step
