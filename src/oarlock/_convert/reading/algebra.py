"""Paddle's linear algebra and transforms, as ours. See Note [Reading an op]."""

from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock import fft, linalg, signal
from oarlock import tensor as T
from oarlock._convert.reading.arithmetic import scaled
from oarlock._convert.reading.entry import IDLE, Entry, entries, namesakes, only
from oarlock._core.sizes import Shape
from oarlock._core.tensor import Tensor


def _matmul(
    x: Tensor, y: Tensor, transpose_x: bool = False, transpose_y: bool = False, alpha: float = 1
) -> Tensor:
    return scaled(T.matmul(x, y, transpose_x, transpose_y), alpha)


def flat_product(x: Tensor, y: Tensor, x_num_col_dims: int = 1, y_num_col_dims: int = 1) -> Tensor:
    rows, columns = x._shape[:x_num_col_dims], y._shape[y_num_col_dims:]
    y = ops.reshape(y, shape=(-1, prod(columns)))
    product = ops.matmul(ops.reshape(x, shape=(prod(rows), y._shape[0])), y)
    return ops.reshape(product, shape=(*rows, *columns))


def _p_norm(
    x: Tensor, porder: float = 2, axis: int = -1, keepdim: bool = False, asvector: bool = False
) -> Tensor:
    return T.norms.vector_norm(x, porder, None if asvector else axis, keepdim)


def _frobenius_norm(x: Tensor, axes: Shape, keep_dim: bool, reduce_all: bool) -> Tensor:
    return linalg.vector_norm(x, 2, None if reduce_all or not axes else axes, keep_dim)


def _normalized(x: Tensor, axis: int, epsilon: float) -> tuple[Tensor, Tensor]:
    length = T.sqrt(T.sum(x * x, axis, keepdim=True) + epsilon)
    return x / length, length


def _spectral_norm(
    weight: Tensor, u: Tensor, v: Tensor, dim: int, power_iters: int, eps: float
) -> Tensor:
    matrix = T.reshape(ops.move_axis(weight, dim, 0), [weight._shape[dim], -1])
    for _ in range(power_iters):
        v = u @ matrix.detach()
        v = v / (linalg.vector_norm(v) + eps)
        u = matrix.detach() @ v
        u = u / (linalg.vector_norm(u) + eps)
    return weight / (u @ matrix @ v)


def fft_c2c(x: Tensor, axes: Shape, normalization: str, forward: bool) -> Tensor:
    return (fft.fftn if forward else fft.ifftn)(x, None, axes, normalization)


def _fft_r2c(x: Tensor, axes: Shape, normalization: str, forward: bool, onesided: bool) -> Tensor:
    if not onesided:
        return fft_c2c(x, axes, normalization, forward)
    return (fft.rfftn if forward else fft.ihfftn)(x, None, axes, normalization)


def fft_c2r(
    x: Tensor, axes: Shape, normalization: str, forward: bool, last_dim_size: int = 0
) -> Tensor:
    sizes = [*(x._shape[axis] for axis in axes[:-1]), last_dim_size] if last_dim_size else None
    return (fft.hfftn if forward else fft.irfftn)(x, sizes, axes, normalization)


def _stft(
    x: Tensor, window: Tensor, n_fft: int, hop_length: int, normalized: bool, onesided: bool
) -> Tensor:
    return signal.stft(x, n_fft, hop_length, None, window, False, "constant", normalized, onesided)


def _matrix_rank(
    x: Tensor, tol: Any = None, use_default_tol: bool = False, hermitian: bool = False
) -> Tensor:
    return linalg.matrix_rank(x, None if use_default_tol else tol, hermitian)


_SAME = """cholesky cholesky_solve det eig eigh eigvals lu_solve lu_unpack matrix_power multi_dot
    solve svd svdvals triangular_solve lstsq slogdet"""

OPS = entries(
    {
        **namesakes(T, "addmm baddbmm bmm cross dist dot inverse kron mv renorm trace"),
        **namesakes(linalg, _SAME),
        **namesakes(signal, "frame overlap_add"),
        "clip_by_norm": lambda x, max_norm: (
            x * (max_norm / T.clip(linalg.vector_norm(x), max_norm))
        ),
        "eigvalsh": lambda x, uplo: linalg.eigh(x, uplo),
        # The other results only bring the operands to the gradient.
        "einsum": lambda x, equation: (T.einsum(equation, *x), x, x),
        "fft_c2c": fft_c2c,
        "fft_c2r": fft_c2r,
        "fft_r2c": _fft_r2c,
        "frobenius_norm": _frobenius_norm,
        "l1_norm": lambda x: abs(x).sum(),
        "lu": lambda x, pivot: linalg.lu(x, pivot, get_infos=True),
        "matmul legacy_matmul": Entry(_matmul, head_number=only(1)),
        "matmul_with_flatten": flat_product,
        "matrix_rank matrix_rank_tol": _matrix_rank,
        "matrix_rank_atol_rtol": lambda x, floor, share, hermitian: linalg.matrix_rank(
            x, None, hermitian, floor, share
        ),
        "norm": _normalized,
        "p_norm": Entry(_p_norm, epsilon=IDLE),
        "qr": lambda x, mode: (None, linalg.qr(x, mode)) if mode == "r" else linalg.qr(x, mode),
        "slogdet_v2": lambda x: tuple(T.unbind(linalg.slogdet(x))),
        "spectral_norm": _spectral_norm,
        "squared_l2_norm": lambda x: T.sum(x * x).reshape([1]),
        "stft": _stft,
    }
)
