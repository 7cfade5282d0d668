"""Factorisations and eigenvalues of matrices. All take batches.

Shared arguments:
    x: Matrices, `[..., m, n]`.
    UPLO: The triangle of `x` that is read: "L" for the lower, "U" for the upper.
    tau: The weight of each reflection, `[..., k]`, where k is at most the lesser of m and n.
    q: How many singular values to estimate. None means 6, or the lesser of m and n if that is less.
    niter: The rounds of power iteration. More are slower, and more accurate.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.sizes import differ, known, smaller
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._ops import factorisations, matrices
from oarlock._ops.matrices import adjoint, product
from oarlock._typing import IntLike
from oarlock.tensor._methods import method
from oarlock.tensor._spellings import spellings
from oarlock.tensor.layout import fresh
from oarlock.tensor.random import randn
from oarlock.tensor.slicing import diagonal
from oarlock.tensor.solvers import check_matrices

__all__ = ["cholesky", "eigvalsh"]

_LOW_RANK = 6


@method
def cholesky(x: Tensor, upper: bool = False, name: str | None = None) -> Tensor:
    """The lower triangle L with `L @ L.mT = x`.

    Args:
        x: Symmetric or Hermitian matrices that are positive definite, `[..., n, n]`.
        upper: Whether to give the conjugate transpose of L.
    """
    check_matrices("cholesky", x, square=True)
    return (
        fresh(adjoint(factorisations.cholesky(adjoint(x)))) if upper else factorisations.cholesky(x)
    )


@method
def qr(x: Tensor, mode: str = "reduced", name: str | None = None) -> Any:
    """Q with orthonormal columns, and an upper triangle R, with `Q @ R = x`.

    Args:
        mode: "reduced" gives Q `[..., m, k]` and R `[..., k, n]`, where k is the lesser of m and n.
            "complete" has m in place of k. "r" gives the reduced R alone.
    """
    if mode not in ("reduced", "complete", "r"):
        raise InvalidArgument(f"qr: mode must be 'reduced', 'complete' or 'r', got {mode!r}")
    q, r = factorisations.qr(x, complete=mode == "complete")
    return r if mode == "r" else (q, r)


@spellings
def svd(x: Tensor, full_matrices: bool = False, name: str | None = None) -> tuple[Tensor, ...]:
    """U, the singular values S from the largest down, and VH, the conjugate transpose of V.

    Args:
        full_matrices: Whether U and VH are square. Else they are `[..., m, k]` and `[..., k, n]`,
            where k is the lesser of m and n. S is `[..., k]` either way.
    """
    return factorisations.svd(x, full=bool(full_matrices))


@spellings
def svdvals(x: Tensor, name: str | None = None) -> Tensor:
    """The singular values, from the largest down."""
    return factorisations.singular_values(x)


@spellings
def eigh(x: Tensor, UPLO: str = "L", name: str | None = None) -> tuple[Tensor, Tensor]:
    """The eigenvalues from the smallest up, and a matrix whose columns are the eigenvectors.

    Args:
        x: Symmetric or Hermitian matrices, `[..., n, n]`.
    """
    if UPLO not in ("L", "U"):
        raise InvalidArgument(f"eigh: UPLO must be 'L' or 'U', got {UPLO!r}")
    return factorisations.eigh(x, triangle=UPLO)


@method
def eigvalsh(x: Tensor, UPLO: str = "L", name: str | None = None) -> Tensor:
    """The eigenvalues, from the smallest up.

    Args:
        x: Symmetric or Hermitian matrices, `[..., n, n]`.
    """
    return eigh(x, UPLO)[0]


@method
def eig(x: Tensor, name: str | None = None) -> tuple[Tensor, Tensor]:
    """The eigenvalues, and the right eigenvectors as columns; both are complex.

    Args:
        x: Square matrices, `[..., n, n]`.
    """
    return factorisations.eig(x)


@method
def eigvals(x: Tensor, name: str | None = None) -> Tensor:
    """The eigenvalues, as complex numbers.

    Args:
        x: Square matrices, `[..., n, n]`.
    """
    return factorisations.eig(x)[0]


@method
def lu(
    x: Tensor, pivot: bool = True, get_infos: bool = False, name: str | None = None
) -> tuple[Tensor, ...]:
    """The LU factors, packed into one matrix, and the pivots. `lu_unpack` spells them out.

    Pivot i is the row that was swapped with row i, where rows count from 1.

    Args:
        pivot: Whether rows are swapped at all, which keeps the errors small.
        get_infos: Whether a third result says where U's diagonal has its first zero, counted from
            1. It is 0 if there is none.
    """
    packed, pivots = factorisations.lu(x, pivot=bool(pivot))
    if not get_infos:
        return packed, pivots
    leading = ops.cumprod(ops.cast(diagonal(packed, 0, -2, -1) != 0, dtypes.INT32), axis=x.ndim - 2)
    count = ops.sum_(leading, axes=(x.ndim - 2,))
    return packed, pivots, (count + 1) % (pivots._shape[-1] + 1)


@method
def lu_unpack(
    x: Tensor,
    y: Tensor,
    unpack_ludata: bool = True,
    unpack_pivots: bool = True,
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """The matrices P, L and U for the two results of `lu`, with `P @ L @ U` the matrix that it got.

    Args:
        x: The packed factors.
        y: The pivots.
        unpack_ludata: Whether L and U are wanted. Else they come empty.
        unpack_pivots: Whether P is wanted. Else it comes empty.
    """
    check_matrices("lu_unpack", x)
    empty = functools.partial(ops.full, shape=(0,), value=0, dtype=x._dtype)
    order = (
        factorisations.row_order(y, size=x._shape[-2], dtype=x._dtype) if unpack_pivots else empty()
    )
    if not unpack_ludata:
        return order, empty(), empty()
    k = smaller(*x._shape[-2:])
    left = matrices.lower(ops.slice_axis(x, -1, None, k))
    left = ops.where(matrices.offsets(*left._shape[-2:]) == 0, 1, left)
    return order, left, matrices.upper(ops.slice_axis(x, -2, None, k))


def _reflected(x: Tensor, tau: Tensor, target: Tensor, caller: str) -> Tensor:
    """Q @ target, for the Q whose reflections lie below the diagonal of `x`."""
    check_matrices(caller, x, target)
    count, most = tau._shape[-1:], smaller(*x._shape[-2:])
    if not count or differ(tau._shape[:-1], x._shape[:-2]) or (known(most) and count[0] > most):
        raise InvalidArgument(
            f"{caller}: tau must hold at most {most} numbers for each matrix of "
            f"{list(x._shape)}, got {list(tau._shape)}"
        )
    vectors = ops.where(matrices.offsets(*x._shape[-2:]) == 0, 1, matrices.lower(x))
    for k in reversed(range(count[0])):
        v = vectors[..., k : k + 1]
        target = target - matrices.per_matrix(tau[..., k]) * product(v, product(adjoint(v), target))
    return target


@method
def householder_product(x: Tensor, tau: Tensor, name: str | None = None) -> Tensor:
    """The first n columns of the product of Householder reflections, in the shape of `x`.

    Args:
        x: Matrices `[..., m, n]`, with `m >= n`. Below the diagonal, each column holds the vector
            of a reflection, whose element on the diagonal counts as 1.
    """
    check_matrices("householder_product", x)
    rows, columns = x._shape[-2:]
    if known(rows, columns) and rows < columns:
        raise InvalidArgument(f"householder_product: needs tall matrices, got {list(x._shape)}")
    start = ops.broadcast_to(
        ops.cast(matrices.offsets(rows, columns) == 0, x._dtype), shape=x._shape
    )
    return _reflected(x, tau, fresh(start), "householder_product")


@method
def ormqr(
    x: Tensor,
    tau: Tensor,
    y: Tensor,
    left: bool = True,
    transpose: bool = False,
    name: str | None = None,
) -> Tensor:
    """`Q @ y` or `y @ Q`, for the Q that `householder_product` gives, or its adjoint.

    Where only the whole square Q fits `y`, that is taken.

    Args:
        x: The vectors of the reflections, as `householder_product` takes them.
        y: The matrices to multiply.
        left: Whether Q stands on the left.
        transpose: Whether the conjugate transpose of Q takes its place.
    """
    check_matrices("ormqr", x, y)
    q = _reflected(x, tau, matrices.identity(x._shape[-2], x._dtype), "ormqr")
    meets_columns = bool(left) != bool(transpose)
    if not meets_columns or not differ(y._shape[-2 if left else -1], x._shape[-1]):
        q = ops.slice_axis(q, -1, None, x._shape[-1])
    q = adjoint(q) if transpose else q
    return product(q, y) if left else product(y, q)


@method
def svd_lowrank(
    x: Tensor,
    q: IntLike | None = None,
    niter: IntLike = 2,
    M: Tensor | None = None,
    name: str | None = None,
) -> tuple[Tensor, Tensor, Tensor]:
    """An estimate of the `q` largest singular values and their vectors, by random projection.

    It gives U `[..., m, q]`, S `[..., q]` and V `[..., n, q]`. Unlike in `svd`, V is not
    transposed.

    Args:
        M: A tensor that is subtracted from `x` first, such as its mean.
    """
    check_matrices("svd_lowrank", x)
    x = x if M is None else x - M
    return projected_svd(x, lambda y: product(x, y), lambda y: product(adjoint(x), y), q, niter)


def projected_svd(
    x: Tensor,
    times: Callable[[Tensor], Tensor],
    adjoint_times: Callable[[Tensor], Tensor],
    q: IntLike | None,
    niter: IntLike,
) -> tuple[Tensor, Tensor, Tensor]:
    """`svd_lowrank` of matrices with the shape and dtype of `x`, known by their products."""
    most = smaller(*x._shape[-2:])
    q = smaller(_LOW_RANK, most) if q is None else q
    if niter < 0 or (known(q, most) and not 0 <= q <= most):
        raise InvalidArgument(
            f"svd_lowrank: needs q in [0, {most}] and niter >= 0, got {q} and {niter}"
        )
    basis = qr(times(randn([x._shape[-1], q], dtypes.real_part(x._dtype))))[0]
    for _ in range(niter):
        basis = qr(times(qr(adjoint_times(basis))[0]))[0]
    u, s, vh = svd(adjoint(adjoint_times(basis)))
    return product(basis, u), s, fresh(adjoint(vh))


@method
def pca_lowrank(
    x: Tensor,
    q: IntLike | None = None,
    center: bool = True,
    niter: IntLike = 2,
    name: str | None = None,
) -> tuple[Tensor, Tensor, Tensor]:
    """U, S and V as `svd_lowrank` gives them. The columns of V are the principal directions.

    Args:
        x: A row for each sample, `[..., m, n]`.
        center: Whether the mean of the rows is subtracted first.
    """
    check_matrices("pca_lowrank", x)
    return svd_lowrank(x, q, niter, x.mean(-2, keepdim=True) if center else None)
