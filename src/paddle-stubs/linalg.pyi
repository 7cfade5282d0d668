# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from collections.abc import Sequence
from oarlock._core.tensor import Tensor
from typing import Any, overload
import builtins as _builtins

def cholesky(x: Tensor = ..., upper: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The triangle L with `L @ L.mT = x`, or its transpose, for positive definite matrices.'
def cholesky_inverse(x: Tensor = ..., upper: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The inverse of `x @ x.mT`, or with `upper` of `x.mT @ x`.'
def cholesky_solve(x: Tensor = ..., y: Tensor = ..., upper: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The solution of `a @ out = x`, where `y` is the Cholesky factor of a.'
def cond(x: Tensor = ..., p: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The condition number in the norm `p` of `matrix_norm`, by default 2.'
def corrcoef(x: Tensor = ..., rowvar: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "Pearson's correlation of the rows, or of the columns."
def cov(x: Tensor = ..., rowvar: _builtins.bool = True, ddof: _builtins.bool = True, fweights: Tensor | None = None, aweights: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The covariance of the rows, or of the columns. `fweights` count, and `aweights` weigh.'
def cross(x: Tensor = ..., y: Tensor = ..., axis: Any = 9, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The cross product along `axis`, by default the first of size 3.'
def det(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The determinant of each matrix.'
def diagonal(x: Tensor = ..., offset: _builtins.int = 0, axis1: _builtins.int = 0, axis2: _builtins.int = 1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A view of the diagonals of two axes, as a new last axis. A positive offset lies above.'
def eig(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor]:
    'The eigenvalues and the right eigenvectors of square matrices, as complex numbers.'
def eigh(x: Tensor = ..., UPLO: _builtins.str = 'L', name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor]:
    'The rising eigenvalues and the vectors of symmetric matrices, from one triangle.'
def eigvals(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The eigenvalues of square matrices, as complex numbers.'
def eigvalsh(x: Tensor = ..., UPLO: _builtins.str = 'L', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The rising eigenvalues of symmetric matrices, of which one triangle is read.'
from oarlock.linalg import fp8_fp8_half_gemm_fused as fp8_fp8_half_gemm_fused
def householder_product(x: Tensor = ..., tau: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The leading columns of the product of the reflections in `x`, whose weights are `tau`.'
def inv(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The inverse of each matrix. A singular one raises.'
def lstsq(x: Tensor = ..., y: Tensor = ..., rcond: _builtins.float | None = None, driver: _builtins.str | None = None, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor, Tensor, Tensor]:
    'The shortest least-squares solution, its squared residuals, the rank, the singular values.\n\n`driver` only selects the results, of which the others are empty: "gels" has no rank, "gelsy"\nno residuals, and neither has singular values. Residuals need a tall `x` of full rank.'
def lu(x: Tensor = ..., pivot: _builtins.bool = True, get_infos: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, ...]:
    "L and U in one matrix, the row swaps, and on request the first zero of U's diagonal.\n\nRows count from 1, and the last result is 0 for a matrix of full rank."
def lu_solve(b: Tensor, lu: Tensor, pivots: Tensor, trans: _builtins.str = 'N', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The solution of `a @ out = b`, from `lu(a)`. `trans` "T" transposes a, "C" conjugates too.'
def lu_unpack(x: Tensor = ..., y: Tensor = ..., unpack_ludata: _builtins.bool = True, unpack_pivots: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, ...]:
    'The matrices P, L and U for the two results of `lu`; those not asked for are empty.'
def matmul(x: Tensor = ..., y: Tensor = ..., transpose_x: _builtins.bool = False, transpose_y: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "The matrix product. Batch axes broadcast, and a vector's axis is gone from the result."
def matrix_exp(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The exponential of each matrix.'
def matrix_norm(x: Tensor = ..., p: Any = 'fro', axis: Any = ..., keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The norm "fro", "nuc", ±1, ±2 or ±inf of the matrices whose rows and columns are `axis`.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def matrix_power(x: Tensor = ..., n: _builtins.int = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Each matrix to the integer power `n`, which may be negative.'
def matrix_rank(x: Tensor = ..., tol: Any = None, hermitian: _builtins.bool = False, atol: Any = None, rtol: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'How many singular values exceed `tol`, or else both `atol` and `rtol` times the largest.'
def matrix_transpose(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A view with the last two axes swapped.'
def multi_dot(x: Sequence[Tensor] = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The product of matrices in the cheapest order. The first and the last may be vectors.'
def norm(x: Tensor = ..., p: Any = None, axis: Any = None, keepdim: _builtins.bool = False, out: Tensor | None = None, dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`matrix_norm` for two axes; `vector_norm` for any other number, or for all elements.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def ormqr(x: Tensor = ..., tau: Tensor = ..., y: Tensor = ..., left: _builtins.bool = True, transpose: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`Q @ y` or `y @ Q`, for the Q that `householder_product` gives, or its adjoint.\n\nWhere only the whole square Q fits `y`, that is taken.'
def pca_lowrank(x: Tensor = ..., q: _builtins.int | None = None, center: _builtins.bool = True, niter: _builtins.int = 2, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor, Tensor]:
    '`svd_lowrank` of the rows of `x`, by default about their mean.'
def pinv(x: Tensor = ..., rcond: Any = 1e-15, hermitian: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The pseudo-inverse. Singular values up to `rcond` times the largest count as zero.'
def qr(x: Tensor = ..., mode: _builtins.str = 'reduced', name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'An orthonormal Q and an upper triangle R: "reduced", "complete", or for "r" only R.'
def slogdet(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The signs of the determinants, stacked on the logarithms of their magnitudes.'
def solve(x: Tensor = ..., y: Tensor = ..., left: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The solution of `x @ out = y`, or if not `left` of `out @ x = y`. `y` may hold vectors.'
def svd(x: Tensor = ..., full_matrices: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, ...]:
    'U, the falling singular values, and the conjugate transpose of V.'
def svd_lowrank(x: Tensor = ..., q: _builtins.int | None = None, niter: _builtins.int = 2, M: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor, Tensor]:
    'U, S and V for about the `q` largest singular values of `x - M`, by random projection.'
def svdvals(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The falling singular values.'
def triangular_solve(x: Tensor = ..., y: Tensor = ..., upper: _builtins.bool = True, transpose: _builtins.bool = False, unitriangular: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The solution of `t @ out = y` for a triangle t of `x`, whose diagonal may count as ones.'
def vecdot(x: Tensor = ..., y: Tensor = ..., axis: _builtins.int = -1, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The sum of `conj(x) * y` along `axis`.'
def vector_norm(x: Tensor = ..., p: _builtins.float = 2.0, axis: Any = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, *, dtype: Any = None, **kwargs: Any) -> Tensor:
    'The p-norm over the given axes, or over all elements. Its gradient at zero is zero.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
