"""Linear systems, inverses, determinants and functions of matrices. All take batches.

Shared arguments:
    hermitian: Whether `x` is known to be symmetric or Hermitian, so that its eigenvalues serve in
        place of singular values.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.history import detach
from oarlock._core import dtypes
from oarlock._core.sizes import differ, known, larger
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._ops import factorisations, matrices
from oarlock._ops.matrices import adjoint, product, solve_lower, solve_upper
from oarlock._typing import IntLike, NumberLike
from oarlock.tensor._arguments import integer
from oarlock.tensor._methods import method
from oarlock.tensor._spellings import spellings
from oarlock.tensor.joining import stack
from oarlock.tensor.layout import fresh
from oarlock.tensor.manipulation import matrix_transpose

__all__ = ["inverse"]

_DRIVERS = ("gels", "gelsy", "gelsd", "gelss")


def check_matrices(caller: str, *tensors: Tensor, square: bool = False) -> None:
    """Raise unless each holds matrices; with `square`, the first must hold square ones."""
    if any(x.ndim < 2 for x in tensors) or (square and differ(*tensors[0]._shape[-2:])):
        got = " and ".join(str(list(x._shape)) for x in tensors)
        raise InvalidArgument(f"{caller}: needs {'square ' * square}matrices, got {got}")


@method
def inverse(x: Tensor, name: str | None = None) -> Tensor:
    """The inverse of each matrix. A singular one raises."""
    return matrices.inverse(x)


@spellings
def det(x: Tensor, name: str | None = None) -> Tensor:
    """The determinant of each matrix."""
    return matrices.determinant(x)


@method
def slogdet(x: Tensor, name: str | None = None) -> Tensor:
    """The signs of the determinants and the logarithms of their magnitudes, as `[2, ...]`."""
    return stack(matrices.slogdet(x))


@method
def solve(x: Tensor, y: Tensor, left: bool = True, name: str | None = None) -> Tensor:
    """The solution of `x @ out = y`.

    Args:
        x: Square matrices, `[..., n, n]`.
        y: Matrices `[..., n, k]`, or vectors `[..., n]`.
        left: With False it solves `out @ x = y`, where `y` is `[..., k, n]` or one vector.
    """
    x, y = ops.promote(x, y)
    if not left:
        out = solve(matrix_transpose(x), y if y.ndim == 1 else matrix_transpose(y))
        return out if y.ndim == 1 else fresh(ops.swap_axes(out))
    if y.ndim == 1 or not differ(y._shape, x._shape[:-1]):
        out = matrices.solve(x, matrices.as_column(y))
        return ops.reshape(out, shape=out._shape[:-1])
    return matrices.solve(x, y)


@spellings
def triangular_solve(
    x: Tensor,
    y: Tensor,
    upper: bool = True,
    transpose: bool = False,
    unitriangular: bool = False,
    name: str | None = None,
) -> Tensor:
    """The solution of `x @ out = y`, where `x` is triangular.

    Args:
        x: Square matrices, `[..., n, n]`, of which one triangle is read.
        y: Matrices, `[..., n, k]`.
        upper: Whether that is the upper triangle.
        transpose: Whether to solve with the transpose of the triangle.
        unitriangular: Whether the diagonal counts as ones, whatever it holds.
    """
    check_matrices("triangular_solve", x, y, square=True)
    x, y = ops.promote(x, y)
    x = matrices.upper(x) if upper else matrices.lower(x)
    if unitriangular:
        x = ops.where(matrices.offsets(*x._shape[-2:]) == 0, 1, x)
    x = ops.swap_axes(x) if transpose else x
    return solve_upper(x, y) if bool(upper) != bool(transpose) else fresh(solve_lower(x, y))


@method
def cholesky_solve(x: Tensor, y: Tensor, upper: bool = False, name: str | None = None) -> Tensor:
    """The solution of `a @ out = x`, given the Cholesky factor of the matrix `a`.

    Args:
        x: The right-hand sides, `[..., n, k]`.
        y: What `cholesky(a)` gave, `[..., n, n]`.
        upper: Whether that is the upper factor.
    """
    check_matrices("cholesky_solve", y, x, square=True)
    x, y = ops.promote(x, y)
    factor = matrices.lower(adjoint(y) if upper else y)
    return solve_upper(adjoint(factor), solve_lower(factor, x))


@method
def cholesky_inverse(x: Tensor, upper: bool = False, name: str | None = None) -> Tensor:
    """The inverse of a matrix whose Cholesky factor is `x`.

    Args:
        upper: Whether that is the upper factor, so that the matrix is `x.mT @ x`, not `x @ x.mT`.
    """
    check_matrices("cholesky_inverse", x, square=True)
    undone = matrices.inverse(adjoint(x) if upper else x)
    return product(adjoint(undone), undone)


@spellings
def lu_solve(
    b: Tensor, lu: Tensor, pivots: Tensor, trans: str = "N", name: str | None = None
) -> Tensor:
    """The solution of `a @ out = b`, given the results of `lu(a)`.

    Args:
        b: The right-hand sides, `[..., n, k]`.
        lu: The packed factors, `[..., n, n]`.
        pivots: The row swaps, `[..., n]`.
        trans: "N" solves with `a`, "T" with its transpose, and "C" with its conjugate transpose.
    """
    check_matrices("lu_solve", lu, b, square=True)
    if trans not in ("N", "T", "C"):
        raise InvalidArgument(f"lu_solve: trans must be 'N', 'T' or 'C', got {trans!r}")
    order = factorisations.row_order(pivots, size=lu._shape[-1], dtype=lu._dtype)
    if trans == "N":
        half = triangular_solve(lu, product(ops.swap_axes(order), b), False, unitriangular=True)
        return triangular_solve(lu, half)
    lu = ops.conj(lu) if trans == "C" else lu
    half = triangular_solve(lu, b, transpose=True)
    return product(order, triangular_solve(lu, half, False, True, unitriangular=True))


@method
def pinv(
    x: Tensor, rcond: NumberLike = 1e-15, hermitian: bool = False, name: str | None = None
) -> Tensor:
    """The pseudo-inverse `[..., n, m]` of matrices `[..., m, n]`.

    Args:
        rcond: Singular values up to this fraction of the largest count as zero.
    """
    return matrices.pseudo_inverse(x, ops.operand(rcond, dtypes.FLOAT64), hermitian=hermitian)


def _rounding_error(x: Tensor) -> Any:
    """How small a singular value of `x`, relative to the largest, is lost in rounding."""
    return larger(*x._shape[-2:]) * float(np.finfo(ops.floating(x)._dtype).eps)


@spellings
def matrix_rank(
    x: Tensor,
    tol: NumberLike | None = None,
    hermitian: bool = False,
    atol: NumberLike | None = None,
    rtol: NumberLike | None = None,
    name: str | None = None,
) -> Tensor:
    """The rank of each matrix: how many of its singular values exceed a threshold.

    Args:
        tol: The threshold itself. It excludes `atol` and `rtol`, of which the higher bound holds.
        atol: An absolute bound. None means 0.
        rtol: A bound as a fraction of the largest singular value. None means 0 if `atol` is
            positive, and else the dtype's epsilon times the longer side.
    """
    if tol is not None and (atol is not None or rtol is not None):
        raise InvalidArgument("matrix_rank: needs either tol, or atol and rtol, got both")
    x = detach(x)
    values = (
        abs(factorisations.eigh(x, triangle="L")[0])
        if hermitian
        else factorisations.singular_values(x)
    )
    floor = ops.operand(next(t for t in (tol, atol, 0.0) if t is not None), values._dtype)
    if tol is None and 0 not in x._shape[-2:]:
        if rtol is None:
            rtol = ops.where(floor > 0, 0, ops.operand(_rounding_error(x), values._dtype))
        floor = ops.maximum(floor, values.max(-1) * rtol)
    return (values > matrices.as_column(floor)).sum(-1)


@method
def lstsq(
    x: Tensor,
    y: Tensor,
    rcond: NumberLike | None = None,
    driver: str | None = None,
    name: str | None = None,
) -> tuple[Tensor, Tensor, Tensor, Tensor]:
    """The shortest `out` that brings `x @ out` closest to `y`, in the sense of least squares.

    It returns that solution, the sum of squared residuals for each column of `y`, and the rank and
    the singular values of `x`. Residuals need a tall `x` of full rank. A result that is missing is
    empty.

    Args:
        x: Matrices, `[..., m, n]`.
        y: Matrices, `[..., m, k]`.
        rcond: Singular values up to this fraction of the largest count as zero. None means the
            dtype's epsilon times the longer side.
        driver: It only selects the results. "gelsd" and "gelss" give all. "gels" gives no rank,
            "gelsy" or None no residuals, and neither gives singular values.
    """
    check_matrices("lstsq", x, y)
    if (driver := driver or "gelsy") not in _DRIVERS:
        raise InvalidArgument(f"lstsq: driver must be one of {_DRIVERS}, got {driver!r}")
    rcond = _rounding_error(x) if rcond is None else rcond
    solution, rank = product(pinv(x, rcond), y), matrix_rank(x, rtol=rcond).astype("int32")
    rows, columns = x._shape[-2:]
    nothing = ops.full(shape=(0,), value=0, dtype=dtypes.real_part(x._dtype))
    residuals = nothing
    if driver != "gelsy" and (not known(rows, columns) or rows > columns):
        squares = (abs(product(x, solution) - y) ** 2).sum(-2)
        is_full = 1 if driver == "gels" else (rank == columns).all().astype("int64")._number()
        residuals = nothing if is_full == 0 else squares
    return (
        solution,
        residuals,
        nothing.astype("int64") if driver == "gels" else rank,
        factorisations.singular_values(x) if driver in ("gelsd", "gelss") else nothing.clone(),
    )


@method
def matrix_power(x: Tensor, n: IntLike, name: str | None = None) -> Tensor:
    """Each matrix to the integer power `n`, which may be negative."""
    check_matrices("matrix_power", x, square=True)
    if (n := integer(n)) == 0:
        return ops.where(True, matrices.identity(x._shape[-1], x._dtype), x)
    base = out = matrices.inverse(x) if n < 0 else x
    for bit in f"{abs(n):b}"[1:]:
        out = product(out, out, base) if bit == "1" else product(out, out)
    return fresh(x) if out is x else out


@spellings
def matrix_exp(x: Tensor, name: str | None = None) -> Tensor:
    """The exponential of each matrix."""
    return ops.exp(x) if x._shape in ((), (1,)) else matrices.matrix_exp(x)
