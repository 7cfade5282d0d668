"""Solves, inverses and determinants of batched matrices, and the algebra that their rules use."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from oarlock._backends.numpy import lapack, matrices
from oarlock._core import dtypes
from oarlock._core.dispatch import op
from oarlock._core.sizes import Shape, Spec, broadcast_shapes, differ, known
from oarlock._core.tensor import Tensor
from oarlock._ops.arithmetic import conj, where
from oarlock._ops.complex_parts import imag
from oarlock._ops.indexing import arange, gather, slice_axis
from oarlock._ops.linear import matmul
from oarlock._ops.operands import cast, constant, promote, zeros_like
from oarlock._ops.reductions import sum_
from oarlock._ops.scans import reverse
from oarlock._ops.shapes import concat, insert_axes, reshape, swap_axes

_LAPACK_TYPES = (dtypes.FLOAT32, dtypes.FLOAT64, dtypes.COMPLEX64, dtypes.COMPLEX128)


def matrix_sizes(x: Spec) -> tuple[Shape, int, int]:
    """For a shape rule: the batch shape, the rows and the columns."""
    if x.ndim < 2:
        raise ValueError(f"needs a matrix or a batch of them, got shape {list(x.shape)}")
    if x.dtype not in _LAPACK_TYPES:
        raise TypeError(f"needs float32, float64 or complex numbers, got {x.dtype}")
    return x.shape[:-2], x.shape[-2], x.shape[-1]


def square(x: Spec) -> Spec:
    """For a shape rule: `x`, once it is known to hold square matrices."""
    if differ(*matrix_sizes(x)[1:]):
        raise ValueError(f"needs square matrices, got shape {list(x.shape)}")
    return x


def product(*factors: Tensor) -> Tensor:
    return functools.reduce(matmul, promote(*factors))


def adjoint(x: Tensor) -> Tensor:
    return conj(swap_axes(x))


def as_row(x: Tensor) -> Tensor:
    return insert_axes(x, (x.ndim - 1,))


def as_column(x: Tensor) -> Tensor:
    return insert_axes(x, (x.ndim,))


def per_matrix(x: Tensor) -> Tensor:
    """One number for each matrix, ready to broadcast over it."""
    return insert_axes(x, (x.ndim, x.ndim + 1))


def offsets(rows: int, columns: int) -> Tensor:
    """How far above the diagonal each place of a matrix lies."""
    return arange(shape=(columns,)) - arange(shape=(rows, 1))


def identity(size: int, dtype: np.dtype) -> Tensor:
    return cast(arange(shape=(size,)) == arange(shape=(size, 1)), dtype)


def _diagonal_columns(x: Tensor, diagonal: int) -> Tensor:
    """For each row, as a column: where it meets that diagonal."""
    return arange(shape=(x._shape[-2], 1)) + diagonal


def lower(x: Tensor, diagonal: int = 0) -> Tensor:
    return where(arange(shape=x._shape[-1:]) <= _diagonal_columns(x, diagonal), x, False)


def upper(x: Tensor, diagonal: int = 0) -> Tensor:
    return where(arange(shape=x._shape[-1:]) >= _diagonal_columns(x, diagonal), x, False)


def only_diagonal(x: Tensor) -> Tensor:
    return where(arange(shape=x._shape[-1:]) == _diagonal_columns(x, 0), x, 0)


def in_textbook_form(rule: Callable[..., Tensor], g: Any, *saved: Any) -> Tensor:
    """Apply a rule that is written with adjoints, as in textbooks, to the walk's gradients.

    Those are the conjugates of what such a rule takes. See Note [Rules name what they need].
    """
    if isinstance(g, Tensor):
        return conj(rule(conj(g), *saved))
    return conj(rule(*[None if part is None else conj(part) for part in g], *saved))


def _solve_grads(g: Tensor, needs: list[bool], a: Tensor, out: Tensor) -> list[Tensor | None]:
    back = solve(swap_axes(a), g)
    return [-matmul(back, swap_axes(out)) if needs[0] else None, back]


@op(lapack.solve, grads=_solve_grads, batch="broadcast")
def solve(a: Spec, b: Spec, *, upper: bool = False) -> Spec:
    """The matrices x with a @ x = b. Batch axes broadcast. An `upper` triangle may be singular."""
    batch, rows, columns = matrix_sizes(b)
    if differ(square(a).shape[-1], rows):
        raise ValueError(
            f"needs as many rows on each side, got {list(a.shape)} and {list(b.shape)}"
        )
    return Spec((*broadcast_shapes(a.shape[:-2], batch), rows, columns), a.dtype)


def solve_upper(a: Tensor, b: Tensor) -> Tensor:
    """`solve` for an upper triangular `a`, on which elimination is plain substitution."""
    return solve(a, b, upper=True)


def solve_lower(a: Tensor, b: Tensor) -> Tensor:
    """`solve` for a lower triangular `a`, which is an upper one backwards."""
    return reverse(solve_upper(reverse(reverse(a, -1), -2), reverse(b, -2)), -2)


@op(lapack.inverse, x=lambda g, out: -product(swap_axes(out), g, swap_axes(out)), batch="axes")
def inverse(x: Spec) -> Spec:
    return square(x)


def _inner(x: Tensor, y: Tensor) -> Tensor:
    return sum_(x * y, axes=(x.ndim - 2, x.ndim - 1), keepdim=True)


def along_by_inverse(x: Tensor, step: Tensor) -> Tensor:
    """`cofactors_along`, for a regular matrix."""
    back = swap_axes(inverse(x))
    turned = product(back, swap_axes(step), back)
    return per_matrix(determinant(x)) * (_inner(step, back) * back - turned)


def _third_derivative(g: Tensor, x: Tensor, step: Tensor, out: Tensor) -> Tensor:
    back = swap_axes(inverse(x))
    turned = product(back, swap_axes(step), back)
    moved = product(back, swap_axes(g), turned) - _inner(g, back) * turned
    return (
        _inner(g, out) * back
        + per_matrix(determinant(x)) * moved
        - product(out, swap_axes(g), back)
    )


@op(
    matrices.cofactors_along,
    x=_third_derivative,
    step=lambda g, x: cofactors_along(x, g),
    batch="axes",
)
def cofactors_along(x: Spec, step: Spec) -> Spec:
    """The derivative of `cofactors` along `step`. It exists for a singular matrix too."""
    return square(x)


@op(matrices.cofactors, x=lambda g, x: cofactors_along(x, g), batch="axes")
def cofactors(x: Spec) -> Spec:
    """The derivative of the determinant. It exists for a singular matrix too."""
    return square(x)


def _cofactors_from_minors(x: Tensor) -> Tensor:
    """`cofactors` by their definition: costly, but of any order for a singular matrix too."""
    n = x._shape[-1]
    others = np.array([[j for j in range(n) if j != i] for i in range(n)], "int64")
    places = others[:, None, :, None] * n + others[None, :, None, :]
    flat = reshape(x, shape=(*x._shape[:-2], n * n))
    minors = gather(flat, *_batch_places(x, 4), constant(places))
    return determinant(minors) * constant((-1.0) ** np.indices((n, n)).sum(0), x._dtype)


def _batch_places(x: Tensor, trailing: int) -> list[Tensor]:
    batch = x._shape[:-2]
    return [
        arange(shape=(n, *[1] * (len(batch) - at - 1 + trailing))) for at, n in enumerate(batch)
    ]


def _determinant_grad(g: Tensor, x: Tensor) -> Tensor:
    small = known(x._shape[-1]) and 0 < x._shape[-1] <= 4
    return per_matrix(g) * (_cofactors_from_minors if small else cofactors)(x)


@op(np.linalg.det, x=_determinant_grad, batch="axes")
def determinant(x: Spec) -> Spec:
    return Spec(square(x).shape[:-2], x.dtype)


def _slogdet_grads(g: tuple[Any, Any], x: Tensor, out: tuple[Tensor, Tensor]) -> list[Tensor]:
    weight = zeros_like(out[1]) if g[1] is None else g[1]
    if g[0] is not None and x._dtype.kind == "c":
        weight = weight + imag(g[0] * out[0]) * 1j
    return [per_matrix(weight) * swap_axes(inverse(x))]


@op(lapack.slogdet, grads=_slogdet_grads, batch="axes")
def slogdet(x: Spec) -> tuple[Spec, Spec]:
    """The determinant's sign, and the logarithm of its magnitude."""
    batch = square(x).shape[:-2]
    return Spec(batch, x.dtype), Spec(batch, dtypes.real_part(x.dtype))


def _pseudo_inverse_grad(g: Tensor, x: Tensor, out: Tensor) -> Tensor:
    back = adjoint(out)
    left, right = product(adjoint(g), out, back), product(back, out, adjoint(g))
    beside = left - product(x, matmul(out, left)) + right - product(right, matmul(out, x))
    return beside - product(back, g, back)


@op(
    lambda x, rcond, *, hermitian: np.linalg.pinv(x, rcond, hermitian),
    x=lambda g, x, out: in_textbook_form(_pseudo_inverse_grad, g, x, out),
    batch=lambda b, x, rcond, hermitian: pseudo_inverse(
        b.whole(x), b.aligned(rcond, x.ndim - 2), hermitian=hermitian
    ),
)
def pseudo_inverse(x: Spec, rcond: Spec, *, hermitian: bool) -> Spec:
    """Singular values up to `rcond` times the largest count as zero."""
    batch, rows, columns = matrix_sizes(square(x) if hermitian else x)
    return Spec((*batch, columns, rows), x.dtype)


def _exponential_grad(g: Tensor, x: Tensor) -> Tensor:
    """The exponential of [[a, g], [0, a]] holds the derivative along g in its upper right block."""
    a, n, last = swap_axes(x), x._shape[-1], x.ndim - 1
    block = concat(concat(a, g, axis=last), concat(zeros_like(a), a, axis=last), axis=last - 1)
    corner = slice_axis(slice_axis(matrix_exp(block), -2, None, n), -1, n, None)
    return reshape(corner, shape=x._shape)


@op(matrices.matrix_exp, x=_exponential_grad, batch="axes")
def matrix_exp(x: Spec) -> Spec:
    """The matrix exponential."""
    return square(x)
