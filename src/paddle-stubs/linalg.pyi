# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from oarlock._core.tensor import Tensor
from oarlock._typing import DTypeLike
from oarlock._typing import IntLike
from oarlock._typing import IntsLike
from oarlock._typing import NumberLike
from typing import Any, overload
import builtins as _builtins

from paddle import cholesky as cholesky
def cholesky_inverse(x: Tensor = ..., upper: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The inverse of a matrix whose Cholesky factor is `x`.\n\nArgs:\n    upper: Whether that is the upper factor, so that the matrix is `x.mT @ x`, not `x @ x.mT`.\n    name: Not used. In Paddle it is only a label.'
def cholesky_solve(x: Tensor = ..., y: Tensor = ..., upper: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The solution of `a @ out = x`, given the Cholesky factor of the matrix `a`.\n\nArgs:\n    x: The right-hand sides, `[..., n, k]`.\n    y: What `cholesky(a)` gave, `[..., n, n]`.\n    upper: Whether that is the upper factor.\n    name: Not used. In Paddle it is only a label.'
def cond(x: Tensor = ..., p: NumberLike | _builtins.str | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The condition number of each matrix: its norm times that of its inverse.\n\nArgs:\n    p: The norm, as `matrix_norm` takes it. None means 2. All but 2 and -2 need square matrices.\n    name: Not used. In Paddle it is only a label.'
def corrcoef(x: Tensor = ..., rowvar: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "Pearson's correlation of each pair of variables, as a square matrix; 0-D for one variable.\n\nArgs:\n    x: A matrix of observations of several variables, or a vector for one.\n    rowvar: Whether each row is a variable, and each column an observation. False swaps them.\n    name: Not used. In Paddle it is only a label."
def cov(x: Tensor = ..., rowvar: _builtins.bool = True, ddof: _builtins.bool = True, fweights: Tensor | None = None, aweights: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The covariance of each pair of variables, as a square matrix; 0-D for one variable.\n\nArgs:\n    x: A matrix of observations of several variables, or a vector for one.\n    rowvar: Whether each row is a variable, and each column an observation. False swaps them.\n    ddof: Whether to divide by one less than the number of observations, which removes the bias.\n    fweights: For each observation, how many times it occurred: a whole number from zero up.\n    aweights: For each observation, its importance: any number from zero up.\n    name: Not used. In Paddle it is only a label.'
from paddle import cross as cross
def det(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The determinant of each matrix.'
from paddle import diagonal as diagonal
def eig(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor]:
    'The eigenvalues, and the right eigenvectors as columns; both are complex.\n\nArgs:\n    x: Square matrices, `[..., n, n]`.\n    name: Not used. In Paddle it is only a label.'
def eigh(x: Tensor = ..., UPLO: _builtins.str = 'L', name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor]:
    'The eigenvalues from the smallest up, and a matrix whose columns are the eigenvectors.\n\nArgs:\n    x: Symmetric or Hermitian matrices, `[..., n, n]`.\n    UPLO: The triangle of `x` that is read: "L" for the lower, "U" for the upper.\n    name: Not used. In Paddle it is only a label.'
def eigvals(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The eigenvalues, as complex numbers.\n\nArgs:\n    x: Square matrices, `[..., n, n]`.\n    name: Not used. In Paddle it is only a label.'
from paddle import eigvalsh as eigvalsh
from oarlock.linalg import fp8_fp8_half_gemm_fused as fp8_fp8_half_gemm_fused
def householder_product(x: Tensor = ..., tau: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The first n columns of the product of Householder reflections, in the shape of `x`.\n\nArgs:\n    x: Matrices `[..., m, n]`, with `m >= n`. Below the diagonal, each column holds the vector\n        of a reflection, whose element on the diagonal counts as 1.\n    tau: The weight of each reflection, `[..., k]`, where k is at most the lesser of m and n.\n    name: Not used. In Paddle it is only a label.'
def inv(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The inverse of each matrix. A singular one raises.'
def lstsq(x: Tensor = ..., y: Tensor = ..., rcond: NumberLike | None = None, driver: _builtins.str | None = None, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor, Tensor, Tensor]:
    'The shortest `out` that brings `x @ out` closest to `y`, in the sense of least squares.\n\nIt returns that solution, the sum of squared residuals for each column of `y`, and the rank and\nthe singular values of `x`. Residuals need a tall `x` of full rank. A result that is missing is\nempty.\n\nArgs:\n    x: Matrices, `[..., m, n]`.\n    y: Matrices, `[..., m, k]`.\n    rcond: Singular values up to this fraction of the largest count as zero. None means the\n        dtype\'s epsilon times the longer side.\n    driver: It only selects the results. "gelsd" and "gelss" give all. "gels" gives no rank,\n        "gelsy" or None no residuals, and neither gives singular values.\n    name: Not used. In Paddle it is only a label.'
def lu(x: Tensor = ..., pivot: _builtins.bool = True, get_infos: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, ...]:
    "The LU factors, packed into one matrix, and the pivots. `lu_unpack` spells them out.\n\nPivot i is the row that was swapped with row i, where rows count from 1.\n\nArgs:\n    x: Matrices, `[..., m, n]`.\n    pivot: Whether rows are swapped at all, which keeps the errors small.\n    get_infos: Whether a third result says where U's diagonal has its first zero, counted from\n        1. It is 0 if there is none.\n    name: Not used. In Paddle it is only a label."
def lu_solve(b: Tensor, lu: Tensor, pivots: Tensor, trans: _builtins.str = 'N', name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The solution of `a @ out = b`, given the results of `lu(a)`.\n\nArgs:\n    b: The right-hand sides, `[..., n, k]`.\n    lu: The packed factors, `[..., n, n]`.\n    pivots: The row swaps, `[..., n]`.\n    trans: "N" solves with `a`, "T" with its transpose, and "C" with its conjugate transpose.\n    name: Not used. In Paddle it is only a label.'
def lu_unpack(x: Tensor = ..., y: Tensor = ..., unpack_ludata: _builtins.bool = True, unpack_pivots: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, ...]:
    'The matrices P, L and U for the two results of `lu`, with `P @ L @ U` the matrix that it got.\n\nArgs:\n    x: The packed factors.\n    y: The pivots.\n    unpack_ludata: Whether L and U are wanted. Else they come empty.\n    unpack_pivots: Whether P is wanted. Else it comes empty.\n    name: Not used. In Paddle it is only a label.'
from paddle import matmul as matmul
def matrix_exp(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The exponential of each matrix.'
def matrix_norm(x: Tensor = ..., p: NumberLike | _builtins.str = 'fro', axis: IntsLike = ..., keepdim: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A norm of each matrix.\n\nArgs:\n    p: "fro" is the root of the sum of squares, and "nuc" the sum of the singular values. 2 is\n        the largest singular value, 1 the largest sum of magnitudes in a column, and inf that in\n        a row. -2, -1 and -inf take the smallest instead.\n    axis: The two axes that count the rows and the columns.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
def matrix_power(x: Tensor = ..., n: IntLike = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Each matrix to the integer power `n`, which may be negative.'
def matrix_rank(x: Tensor = ..., tol: NumberLike | None = None, hermitian: _builtins.bool = False, atol: NumberLike | None = None, rtol: NumberLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "The rank of each matrix: how many of its singular values exceed a threshold.\n\nArgs:\n    tol: The threshold itself. It excludes `atol` and `rtol`, of which the higher bound holds.\n    hermitian: Whether `x` is known to be symmetric or Hermitian, so that its eigenvalues serve in\n        place of singular values.\n    atol: An absolute bound. None means 0.\n    rtol: A bound as a fraction of the largest singular value. None means 0 if `atol` is\n        positive, and else the dtype's epsilon times the longer side.\n    name: Not used. In Paddle it is only a label."
from paddle import matrix_transpose as matrix_transpose
from paddle import multi_dot as multi_dot
from paddle import norm as norm
def ormqr(x: Tensor = ..., tau: Tensor = ..., y: Tensor = ..., left: _builtins.bool = True, transpose: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`Q @ y` or `y @ Q`, for the Q that `householder_product` gives, or its adjoint.\n\nWhere only the whole square Q fits `y`, that is taken.\n\nArgs:\n    x: The vectors of the reflections, as `householder_product` takes them.\n    tau: The weight of each reflection, `[..., k]`, where k is at most the lesser of m and n.\n    y: The matrices to multiply.\n    left: Whether Q stands on the left.\n    transpose: Whether the conjugate transpose of Q takes its place.\n    name: Not used. In Paddle it is only a label.'
def pca_lowrank(x: Tensor = ..., q: IntLike | None = None, center: _builtins.bool = True, niter: IntLike = 2, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor, Tensor]:
    'U, S and V as `svd_lowrank` gives them. The columns of V are the principal directions.\n\nArgs:\n    x: A row for each sample, `[..., m, n]`.\n    q: How many singular values to estimate. None means 6, or the lesser of m and n if that is less.\n    center: Whether the mean of the rows is subtracted first.\n    niter: The rounds of power iteration. More are slower, and more accurate.\n    name: Not used. In Paddle it is only a label.'
def pinv(x: Tensor = ..., rcond: NumberLike = 1e-15, hermitian: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The pseudo-inverse `[..., n, m]` of matrices `[..., m, n]`.\n\nArgs:\n    rcond: Singular values up to this fraction of the largest count as zero.\n    hermitian: Whether `x` is known to be symmetric or Hermitian, so that its eigenvalues serve in\n        place of singular values.\n    name: Not used. In Paddle it is only a label.'
def qr(x: Tensor = ..., mode: _builtins.str = 'reduced', name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'Q with orthonormal columns, and an upper triangle R, with `Q @ R = x`.\n\nArgs:\n    x: Matrices, `[..., m, n]`.\n    mode: "reduced" gives Q `[..., m, k]` and R `[..., k, n]`, where k is the lesser of m and n.\n        "complete" has m in place of k. "r" gives the reduced R alone.\n    name: Not used. In Paddle it is only a label.'
def slogdet(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The signs of the determinants and the logarithms of their magnitudes, as `[2, ...]`.'
def solve(x: Tensor = ..., y: Tensor = ..., left: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The solution of `x @ out = y`.\n\nArgs:\n    x: Square matrices, `[..., n, n]`.\n    y: Matrices `[..., n, k]`, or vectors `[..., n]`.\n    left: With False it solves `out @ x = y`, where `y` is `[..., k, n]` or one vector.\n    name: Not used. In Paddle it is only a label.'
def svd(x: Tensor = ..., full_matrices: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, ...]:
    'U, the singular values S from the largest down, and VH, the conjugate transpose of V.\n\nArgs:\n    x: Matrices, `[..., m, n]`.\n    full_matrices: Whether U and VH are square. Else they are `[..., m, k]` and `[..., k, n]`,\n        where k is the lesser of m and n. S is `[..., k]` either way.\n    name: Not used. In Paddle it is only a label.'
def svd_lowrank(x: Tensor = ..., q: IntLike | None = None, niter: IntLike = 2, M: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> _builtins.tuple[Tensor, Tensor, Tensor]:
    'An estimate of the `q` largest singular values and their vectors, by random projection.\n\nIt gives U `[..., m, q]`, S `[..., q]` and V `[..., n, q]`. Unlike in `svd`, V is not\ntransposed.\n\nArgs:\n    x: Matrices, `[..., m, n]`.\n    q: How many singular values to estimate. None means 6, or the lesser of m and n if that is less.\n    niter: The rounds of power iteration. More are slower, and more accurate.\n    M: A tensor that is subtracted from `x` first, such as its mean.\n    name: Not used. In Paddle it is only a label.'
def svdvals(x: Tensor = ..., name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The singular values, from the largest down.\n\nArgs:\n    x: Matrices, `[..., m, n]`.\n    name: Not used. In Paddle it is only a label.'
def triangular_solve(x: Tensor = ..., y: Tensor = ..., upper: _builtins.bool = True, transpose: _builtins.bool = False, unitriangular: _builtins.bool = False, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'The solution of `x @ out = y`, where `x` is triangular.\n\nArgs:\n    x: Square matrices, `[..., n, n]`, of which one triangle is read.\n    y: Matrices, `[..., n, k]`.\n    upper: Whether that is the upper triangle.\n    transpose: Whether to solve with the transpose of the triangle.\n    unitriangular: Whether the diagonal counts as ones, whatever it holds.\n    name: Not used. In Paddle it is only a label.'
from paddle import vecdot as vecdot
def vector_norm(x: Tensor = ..., p: NumberLike = 2.0, axis: IntsLike | None = None, keepdim: _builtins.bool = False, name: _builtins.str | None = None, *, dtype: DTypeLike | None = None, **kwargs: Any) -> Tensor:
    "The p-norm of the elements over some axes. Its gradient at zero is zero.\n\nArgs:\n    p: The order of the norm: 2 is Euclid's, 1 adds up the magnitudes, inf takes the largest and\n        -inf the smallest, and 0 counts those that are not zero. Any other number works too.\n    axis: The axis or axes to reduce. None means all.\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.\n    dtype: The type that `x` is converted to first."
