"""Halves and weights of few bits give float64's result, rounded once."""

from unittest import mock

import ml_dtypes
import numpy as np
import paddle.nn.functional as F
import pytest
from paddle.nn import quant

import paddle
from kernels import draw, needs_native, scattered, size
from oarlock import _ops as ops
from oarlock._backends.native import lib
from oarlock._core.tensor import wrap
from oarlock._fused import attention, sample_norms, softmax

pytestmark = needs_native
HALVES = [np.dtype("float16"), np.dtype(ml_dtypes.bfloat16)]
each_half = pytest.mark.parametrize("dtype", HALVES, ids=str)


def is_float(x):
    return x is not None and x.dtype.kind not in "biu"


def assert_rounded(ours, exact):
    step = float(ml_dtypes.finfo(ours.dtype).eps)
    slack = 2e-5 * np.abs(exact).max(initial=1e-2)
    np.testing.assert_allclose(ours.astype("float64"), exact, rtol=0.51 * step, atol=slack)


def check(function, *arrays, **attrs):
    """The kernels take the halves as they are: nothing as large is allocated in float32."""

    def results(arrays):
        out = function(*[None if x is None else wrap(x) for x in arrays], **attrs)
        return [y._data for y in (out if isinstance(out, tuple) else [out])]

    got, journal = lib.journaled(lambda: results(arrays))
    made = [x for x in journal if isinstance(x, np.ndarray)]
    assert made and all(x.dtype == got[0].dtype or any(x is y for y in got) for x in made)
    assert got[0].dtype == arrays[0].dtype
    exact = results([x.astype("float64") if is_float(x) else x for x in arrays])
    for ours, theirs in zip(got, exact, strict=True):
        assert_rounded(ours, theirs)


@each_half
def test_casts_are_numpys_for_every_half_and_beside_every_tie(dtype):
    halves = np.arange(2**16, dtype="uint16").view(dtype)
    with np.errstate(all="ignore"):
        wide = halves.astype("float32")
        np.testing.assert_array_equal(wrap(halves).astype("float32").numpy(), wide)
        ties = (wide[:-1] / 2 + wide[1:] / 2).view("int32")
        near = np.concatenate([ties - 1, ties, ties + 1]).view("float32")
        near = np.concatenate([wide, near, np.float32([65519.9, 65520, 3.4e38, -3.4e38, 1e-45])])
        for x in (near, near[::-3]):
            ours, theirs = wrap(x).astype(dtype.name)._data, x.astype(dtype)
            is_number = ~np.isnan(x)
            np.testing.assert_array_equal(np.isnan(ours), ~is_number)
            np.testing.assert_array_equal(*[y[is_number].view("uint16") for y in (ours, theirs)])


@each_half
def test_elementwise_ops_and_moves(dtype):
    rng = np.random.default_rng(0)
    for _ in range(40):
        shape = [size(rng, 40) for _ in range(rng.integers(1, 4))]
        x, y = draw(rng, shape, dtype), draw(rng, shape[rng.integers(len(shape)) :], dtype)
        check(ops.multiply, x, y)
        check(ops.tanh, x)
        check(ops.concat, x, x, axis=0)
        check(ops.gather, x, rng.integers(shape[0], size=2 * shape[0]))
        np.testing.assert_array_equal(ops.less(wrap(x), wrap(y)).numpy(), x < y)


@each_half
@pytest.mark.parametrize("pairs", [False, True])
def test_matmul(dtype, pairs):
    if pairs and not (lib.HAS_PAIR_DOT or lib.EMULATES_PAIR_DOT):
        pytest.skip("needs a processor that multiplies bfloat16")
    rng = np.random.default_rng(1)
    chosen = [(1, 700, 9000), (2, 3000, 70), (3, 65, 4100), (400, 530, 600)]
    with mock.patch.object(lib, "HAS_PAIR_DOT", pairs):
        for m, k, n in 2 * chosen + [[size(rng, 600) for _ in range(3)] for _ in range(100)]:
            batch = [size(rng, 4) for _ in range(rng.integers(3) if m * k * n < 1e6 else 0)]
            left, right = ([rng.choice([1, b]) for b in batch][rng.integers(2) :] for _ in range(2))
            bias = draw(rng, [n], dtype) if rng.integers(2) else None
            x, y = draw(rng, [*left, m, k], dtype), draw(rng, [*right, k, n], dtype)
            check(ops.matmul, x, y, bias)
        check(ops.matmul, draw(rng, [9], dtype), draw(rng, [9, 5], dtype))


@each_half
def test_rows(dtype):
    rng = np.random.default_rng(2)
    for _ in range(40):
        shape = [size(rng, 12) for _ in range(rng.integers(3))] + [size(rng, 3000)]
        x, g = draw(rng, shape, dtype), draw(rng, shape, dtype)
        vectors = [draw(rng, shape[-1:], rng.choice([dtype, "float32"])) for _ in range(2)]
        axis = int(rng.integers(len(shape)))
        check(softmax.log_softmax, x, axis=axis)
        check(softmax.softmax_grad, g, x, axis=axis)
        check(lambda x, *vectors: F.layer_norm(x, x.shape[-1:], *vectors, 1e-2), x, *vectors)
        check(sample_norms.rms_norm, x, vectors[0], epsilon=1e-2)


@each_half
def test_attention(dtype):
    rng = np.random.default_rng(3)
    for _ in range(40):
        batch, heads, queries, keys, depth = (size(rng, most) for most in (3, 5, 90, 200, 40))
        q, k, v = (draw(rng, [batch, heads, n, depth], dtype) for n in (queries, keys, keys))
        shape = [rng.choice([1, n]) for n in (batch, heads, queries, keys)]
        mask = draw(rng, shape, dtype) if rng.integers(2) else None
        options = {"scale": 0.3, "causal": bool(rng.integers(2)), "p": 0.0, "training": False}
        check(attention.attention, q, k, v, mask, None, **options)


@each_half
def test_a_sum_by_index_does_not_stall(dtype):
    table = paddle.ones([3, 2], dtype.name)
    table.stop_gradient = False
    F.embedding(paddle.zeros([4096], "int64"), table).sum().backward()
    assert table.grad.astype("float32").tolist() == [[4096, 4096], [0, 0], [0, 0]]


@pytest.mark.parametrize("dtype", [*HALVES, np.dtype("float32")], ids=str)
@pytest.mark.parametrize("kind", ["int8", "int4"])
def test_weight_only_products(dtype, kind):
    rng = np.random.default_rng(4)
    for _ in range(30):
        depth, columns, group = 64 * size(rng, 12), 8 * size(rng, 90), rng.choice([-1, 64, 128])
        weight = wrap(draw(rng, [depth, columns], "float32"))
        codes, scales = quant.weight_quantize(weight, f"weight_only_{kind}", None, group)
        exact = quant.weight_dequantize(codes, scales, f"weight_only_{kind}", group_size=group)
        x = draw(rng, [*[size(rng, 12) for _ in range(rng.integers(3))], depth], dtype)
        bias = draw(rng, [columns], dtype)
        given = wrap(x), wrap(scattered(rng, codes._data)), wrap(bias), scales, kind, None, group
        ours, journal = lib.journaled(lambda given=given: quant.weight_only_linear(*given))
        assert ours._dtype == dtype and len(journal) <= 4
        assert_rounded(ours._data, x.astype("float64") @ exact.numpy() + bias.astype("float64"))
