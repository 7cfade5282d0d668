"""Elimination, SciPy's LAPACK and FFT, CTC, recurrence and sampling, against the NumPy path."""

from unittest import mock

import numpy as np
import paddle.nn.functional as F
import pytest

import paddle
from kernels import FLOATS, check, draw, needs_native, scattered, size, with_gradients
from oarlock._backends.numpy import fourier, lapack, matrices
from oarlock._fused.recurrent import simple_rnn
from oarlock._ops import matrices as ops

TYPES = [*FLOATS, "complex64", "complex128"]


def regular(rng, shape, dtype):
    """Well conditioned, but not without row swaps."""
    x = rng.normal(size=shape) + (1j * rng.normal(size=shape) if "complex" in dtype else 0)
    return scattered(rng, (x + 4 * shape[-1] ** 0.5 * np.eye(*shape[-2:])[::-1]).astype(dtype))


def assert_close(got, expected):
    limit = 300 * np.finfo(got.dtype).eps * abs(expected).max()
    np.testing.assert_allclose(got, expected, rtol=0, atol=limit)


@needs_native
@pytest.mark.parametrize("dtype", FLOATS)
def test_small_matrices(dtype):
    rng = np.random.default_rng(0)
    for batch in [(), (1,), (3, 3), (700,)] * 4:
        a = regular(rng, (*batch, n := size(rng, lapack.SMALL), n), dtype)
        check(ops.inverse, a)
        check(ops.determinant, a)
        check(ops.solve, a, draw(rng, (*[(), batch][rng.integers(2)], n, size(rng, 9)), dtype))


@needs_native
@pytest.mark.parametrize("dtype", FLOATS)
def test_triangular_solves(dtype):
    rng = np.random.default_rng(0)
    for batch in [(), (1,), (3, 2)] * 6:
        n = size(rng, 150)
        triangle = scattered(rng, np.triu(regular(rng, (*batch, n, n), dtype)[..., ::-1, :]))
        sides = draw(rng, (*[(), batch][rng.integers(2)], n, size(rng, 150)), dtype)
        check(ops.solve, triangle, sides, upper=True)


@needs_native
def test_one_singular_matrix_among_many_raises():
    a = np.tile(np.eye(2), (9, 1, 1))
    a[6] = [[1, 2], [2, 4]]
    with pytest.raises(ValueError, match="ingular"):
        paddle.linalg.inv(paddle.to_tensor(a))
    assert paddle.linalg.det(paddle.to_tensor(a)).tolist() == [1] * 6 + [0, 1, 1]
    a[6, 0, 0] = np.nan
    assert paddle.linalg.inv(paddle.to_tensor(a)).isnan().any([1, 2]).nonzero().tolist() == [[6]]


@pytest.mark.parametrize("batch", [(), (2, 1)])
@pytest.mark.parametrize("dtype", TYPES)
def test_large_matrices(dtype, batch):
    rng = np.random.default_rng(1)
    a, b = regular(rng, (*batch, 40, 40), dtype), regular(rng, (3, 40, 7), dtype)
    kept, triangle, definite = (
        (a.copy(), b.copy()),
        np.triu(a[..., ::-1, :]),
        a @ a.conj().swapaxes(-1, -2),
    )
    assert_close(a @ lapack.solve(a, b), b + 0 * (a @ b))
    assert_close(triangle @ lapack.solve(triangle, b, upper=True), b + 0 * (a @ b))
    assert_close(lapack.inverse(a), np.linalg.inv(a))
    assert_close(lapack.cholesky(np.tril(definite)), np.linalg.cholesky(definite))
    for got, expected in zip(lapack.slogdet(a), np.linalg.slogdet(a), strict=True):
        assert_close(np.asarray(got), expected)
    for part, keep in ("L", np.tril), ("U", np.triu):
        w, v = lapack.eigh(keep(definite), triangle=part)
        assert_close(definite @ v, v * w[..., None, :])
    for x in a, a[..., :25], a[..., :25, :]:
        (packed, pivots), expected = lapack.lu(x, pivot=True), matrices.lu(x, pivot=True)
        assert_close(packed, expected[0])
        np.testing.assert_array_equal(pivots, expected[1], strict=True)
        assert_close(lapack.singular_values(x), np.linalg.svd(x, compute_uv=False))
        for whole in False, True:
            modes = (
                lapack.qr(x, complete=whole),
                np.linalg.qr(x, "complete" if whole else "reduced"),
            )
            for got, expected in zip(*modes, strict=True):
                assert_close(got, expected)
            (u, s, vh), k = lapack.svd(x, full=whole), min(x.shape[-2:])
            assert [u.shape, s.shape, vh.shape] == [y.shape for y in np.linalg.svd(x, whole)]
            assert_close(u[..., :k] * s[..., None, :] @ vh[..., :k, :], x)
    assert (a == kept[0]).all() and (b == kept[1]).all()


def test_large_matrices_that_have_no_result_raise():
    for function in paddle.linalg.inv, paddle.linalg.cholesky:
        with pytest.raises(ValueError):
            function(paddle.ones([30, 30]))
    assert paddle.linalg.slogdet(paddle.ones([30, 30])).tolist() == [0, -np.inf]


@pytest.mark.parametrize("dtype", FLOATS)
def test_transforms_and_solves_are_the_same_without_scipy(dtype):
    rng = np.random.default_rng(2)
    x = paddle.to_tensor(regular(rng, (75, 75), dtype))
    functions = paddle.fft.fft2, paddle.fft.ifft, paddle.fft.rfft2, paddle.fft.irfft, paddle.inverse
    for function in functions:
        with (
            mock.patch.object(fourier, "scipy_module", lambda name: None),
            mock.patch.object(lapack, "scipy_module", lambda name: None),
        ):
            expected = function(x).numpy()
        got = function(x).numpy()
        assert got.dtype == expected.dtype
        assert_close(got, expected)


@needs_native
@pytest.mark.parametrize("dtype", FLOATS)
def test_ctc(dtype):
    rng = np.random.default_rng(3)
    for _ in range(12):
        time, batch, width = size(rng, 30), size(rng, 6), size(rng, 12)
        lengths = rng.integers(time + 1, size=batch), rng.integers(width + 1, size=batch)
        logits, labels = draw(rng, (time, batch, 4), dtype), rng.integers(1, 4, (batch, width))
        check(with_gradients(F.ctc_loss), logits, labels, *lengths, reduction="none", slack=10)


@needs_native
@pytest.mark.parametrize("activation", ["tanh", "relu"])
@pytest.mark.parametrize("dtype", FLOATS)
def test_simple_recurrence(dtype, activation):
    rng = np.random.default_rng(4)
    for _ in range(8):
        time, batch, width, n = (size(rng, most) for most in (6, 9, 20, 40))
        shapes = (time, batch, width), (batch, n), (n, width), (n, n), (n,), (n,)
        arrays = [draw(rng, shape, dtype) / 4 for shape in shapes]
        lengths = rng.integers(time + 1, size=batch) if rng.integers(2) else None
        options = {"reverse": rng.random() < 0.5, "activation": activation}
        check(with_gradients(simple_rnn, 2), *arrays, lengths, **options, slack=5)


@needs_native
@pytest.mark.parametrize("padding_mode", ["zeros", "border"])
def test_the_gradient_of_grid_sample(padding_mode):
    rng = np.random.default_rng(5)
    for _ in range(12):
        x = draw(rng, [size(rng, most) for most in (4, 20, 9, 9)], "float64")
        grid = draw(rng, (len(x), size(rng, 30), size(rng, 30), 2), "float64")
        options = {"padding_mode": padding_mode, "align_corners": rng.random() < 0.5}
        check(with_gradients(F.grid_sample), x, grid, **options)
