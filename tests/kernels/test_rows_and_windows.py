import numpy as np
import pytest

from kernels import FLOATS, check, draw, needs_native, scattered, size, with_gradients
from oarlock import _ops as ops
from oarlock._autograd.writes import update
from oarlock._backends.numpy.resampling import Filter
from oarlock._backends.windows import Window
from oarlock._fused import norms, optimizer_steps, sample_norms, softmax
from oarlock._ops import regions, resampling

pytestmark = [needs_native, pytest.mark.parametrize("dtype", FLOATS)]


def shapes(rng, count, least_rank=1):
    for _ in range(count):
        rank = rng.integers(least_rank, 5)
        yield [size(rng, [0, 90000, 600, 70, 24][rank]) for _ in range(rank)]


def test_sums_and_extremes(dtype):
    rng = np.random.default_rng(0)
    for shape in shapes(rng, 150):
        axes = tuple(np.flatnonzero(rng.integers(2, size=len(shape))).tolist())
        x = scattered(rng, rng.random(shape).astype(dtype))
        check(ops.sum_, x, axes=axes, keepdim=bool(rng.integers(2)))
        check(ops.cumsum, x, axis=int(rng.integers(len(shape))))
        for extreme in (ops.max_, ops.min_):
            check(extreme, np.where(x > 0.9995, np.nan, x - 0.5), axes=axes, slack=0)


@pytest.mark.parametrize("shape", [(4_000_000,), (1_000_000, 3), (30, 9000)])
def test_long_sums_do_not_drift(dtype, shape):
    check(ops.sum_, np.full(shape, 0.1, dtype), axes=(0,), slack=0.3 if dtype == "float32" else 300)


def test_copies_and_joins(dtype):
    rng = np.random.default_rng(1)
    for shape in shapes(rng, 120):
        x = draw(rng, shape, dtype)
        check(ops.copy, x, order="C", slack=0)
        check(ops.concat, x, draw(rng, shape, dtype), axis=int(rng.integers(len(shape))), slack=0)
        source = scattered(rng, (9 * x).astype(rng.choice(["bool", "int32", "int64"])))
        got = ops.cast(ops.constant(source), x.dtype)._data
        np.testing.assert_array_equal(got, source.astype(dtype), strict=True)


def test_rows_by_index(dtype):
    rng = np.random.default_rng(2)
    for shape in shapes(rng, 30):
        indices = scattered(rng, rng.integers(-shape[0], shape[0], [size(rng, 9), size(rng, 9)]))
        check(with_gradients(ops.gather), rng.standard_normal(shape).astype(dtype), indices)
        several = [rng.integers(-n, n, rng.choice([1, 300])) for n in shape[: size(rng, 3)]]
        check(with_gradients(ops.gather), rng.standard_normal(shape).astype(dtype), *several)
    for wrong in (3, -4, 2**62):
        with pytest.raises(IndexError, match="out of bounds"):
            check(ops.gather, np.ones((3, 2), dtype), np.array([0, wrong]))


@pytest.mark.parametrize("function", [softmax.softmax, softmax.log_softmax])
def test_softmax(dtype, function):
    rng = np.random.default_rng(3)
    for shape in shapes(rng, 40):
        axis = int(rng.integers(len(shape)))
        check(with_gradients(function), 5 * draw(rng, shape, dtype), axis=axis, slack=3)
    rows = [[0, -np.inf, 1], [np.nan, 1, 2], [-np.inf] * 3, [1e30, 0, -1e30]]
    check(function, np.array(rows, dtype), axis=1)


def test_cross_entropy(dtype):
    rng = np.random.default_rng(4)
    for _ in range(30):
        rows, classes = size(rng, 200), size(rng, 1200)
        logits, labels = draw(rng, [rows, classes], dtype), rng.integers(-1, classes, rows)
        check(with_gradients(softmax.cross_entropy), logits, labels, ignore_index=-1)


def test_dropout_has_the_same_mask(dtype):
    rng = np.random.default_rng(5)
    for shape in shapes(rng, 30):
        attrs = {"upscale": bool(rng.integers(2)), "training": bool(rng.integers(4))}
        key, p = rng.integers(-(2**63), 2**63 - 1, 2), float(rng.choice([0, 0.1, 0.5, 1]))
        check(ops.dropout, draw(rng, shape, dtype), key, p=p, **attrs)


@pytest.mark.parametrize("training", [True, False])
def test_batch_norm(dtype, training):
    rng = np.random.default_rng(6)
    attrs = {"training": training, "momentum": 0.9, "epsilon": 1e-3}
    for shape in shapes(rng, 40, least_rank=2):
        x = draw(rng, [shape[0] + 7, *shape[1:]], dtype)
        vectors = [rng.random(shape[1]).astype(dtype) + 0.5 for _ in range(4)]
        check(norms.batch_norm, x + 100, *vectors, slack=30, **attrs)
        check(with_gradients(norms.batch_norm), x, *vectors, slack=3, **attrs)


def test_group_norm(dtype):
    rng = np.random.default_rng(10)
    for shape in shapes(rng, 40, least_rank=3):
        groups = size(rng, 4)
        x = draw(rng, [shape[0], groups * shape[1], shape[2] + 5, *shape[3:]], dtype)
        weight, bias = rng.standard_normal((2, x.shape[1])).astype(dtype)
        run = with_gradients(sample_norms.group_norm)
        check(run, x, weight, bias, groups=groups, epsilon=1e-3, slack=3)


@pytest.mark.parametrize("kind", ["nearest", "linear", "cubic"])
def test_resizing(dtype, kind):
    rng, how = np.random.default_rng(11), Filter(kind, False, 0, False)
    for shape in shapes(rng, 15, least_rank=3):
        sizes = tuple(size(rng, 40) for _ in shape[2:])
        run = with_gradients(resampling.resize)
        check(run, draw(rng, shape, dtype), size=sizes, scales=(0,) * len(sizes), how=how)


def test_layer_and_rms_norm(dtype):
    rng = np.random.default_rng(7)
    for shape in shapes(rng, 40):
        x = draw(rng, [*shape[:-1], shape[-1] + 3], dtype)
        weight, bias = rng.standard_normal((2, x.shape[-1])).astype(dtype)
        check(with_gradients(norms.layer_norm), x, weight, bias, epsilon=1e-3, slack=3)
        check(with_gradients(sample_norms.rms_norm), x, weight, epsilon=1e-3, slack=3)


def test_pooling(dtype):
    rng = np.random.default_rng(8)
    for _ in range(60):
        rank = int(rng.integers(1, 4))
        kernel, stride = (tuple(size(rng, 3) for _ in range(rank)) for _ in range(2))
        padding = tuple(rng.integers(0, 2, rank).tolist())
        shape = [size(rng, 4), size(rng, 50), *[k * size(rng, 18 // rank) for k in kernel]]
        x, window = draw(rng, shape, dtype), Window(stride, (1,) * rank, padding, padding)
        ties = scattered(rng, np.where(x > 2.5, np.nan, np.where(x < -1, -np.inf, x.round())))
        check(with_gradients(ops.max_pool, 1), ties, size=kernel, window=window)
        count = str(rng.choice(["padded", "inside", "none"]))
        check(ops.max_pool, ties, size=kernel, window=window)
        check(with_gradients(regions.avg_pool), x, size=kernel, window=window, count=count)
        check(with_gradients(regions.adaptive_avg_pool), x, size=stride)
        check(regions.adaptive_max_pool, x.round(), size=kernel)
        check(with_gradients(regions.adaptive_avg_pool), x, size=kernel)


@pytest.mark.parametrize(
    ("rule", "state", "attrs"),
    [
        (optimizer_steps.sgd, 0, {}),
        (optimizer_steps.momentum, 1, {"mu": 0.9, "nesterov": True, "rescale": 2, "decay": 0.1}),
        (optimizer_steps.adam, 2, {"beta1": 0.9, "beta2": 0.99, "epsilon": 1e-3, "decay": 0.1}),
    ],
)
def test_optimizer_steps(dtype, rule, state, attrs):
    def step(*tensors):
        tensors = [ops.copy(x) for x in tensors[:-1]] + [tensors[-1]]
        update(rule, *tensors, rate=0.1, **attrs)
        return tensors

    rng = np.random.default_rng(9)
    for shape in shapes(rng, 20):
        param = draw(rng, shape, dtype).copy("K")
        powers = [np.array([0.5], dtype), np.array([0.8], dtype)] if state == 2 else []
        check(step, param, *[abs(param)] * state, *powers, draw(rng, shape, dtype))
