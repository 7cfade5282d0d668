"""Linear algebra on matrices and batches of them."""

from __future__ import annotations

from oarlock._core.docstrings import explain as _explain
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import DTypeLike, NumberLike
from oarlock.tensor.covariance import corrcoef, cov
from oarlock.tensor.decompositions import (
    cholesky,
    eig,
    eigh,
    eigvals,
    eigvalsh,
    householder_product,
    lu,
    lu_unpack,
    ormqr,
    pca_lowrank,
    qr,
    svd,
    svd_lowrank,
    svdvals,
)
from oarlock.tensor.manipulation import matrix_transpose
from oarlock.tensor.norms import cond, matrix_norm, norm, vector_norm
from oarlock.tensor.products import cross, matmul, multi_dot, vecdot
from oarlock.tensor.slicing import diagonal
from oarlock.tensor.solvers import (
    cholesky_inverse,
    cholesky_solve,
    det,
    lstsq,
    lu_solve,
    matrix_exp,
    matrix_power,
    matrix_rank,
    pinv,
    slogdet,
    solve,
    triangular_solve,
)
from oarlock.tensor.solvers import inverse as inv

__all__ = [
    "cholesky",
    "cholesky_inverse",
    "cholesky_solve",
    "cond",
    "corrcoef",
    "cov",
    "cross",
    "det",
    "diagonal",
    "eig",
    "eigh",
    "eigvals",
    "eigvalsh",
    "fp8_fp8_half_gemm_fused",
    "householder_product",
    "inv",
    "lstsq",
    "lu",
    "lu_solve",
    "lu_unpack",
    "matmul",
    "matrix_exp",
    "matrix_norm",
    "matrix_power",
    "matrix_rank",
    "matrix_transpose",
    "multi_dot",
    "norm",
    "ormqr",
    "pca_lowrank",
    "pinv",
    "qr",
    "slogdet",
    "solve",
    "svd",
    "svd_lowrank",
    "svdvals",
    "triangular_solve",
    "vecdot",
    "vector_norm",
]


def fp8_fp8_half_gemm_fused(
    x: Tensor,
    y: Tensor,
    transpose_x: bool = False,
    transpose_y: bool = False,
    bias: Tensor | None = None,
    scale: NumberLike = 1.0,
    output_dtype: DTypeLike = "float16",
    act: str = "identity",
    name: str | None = None,
) -> Tensor:
    """`act(scale * x @ y + bias)` for 8-bit floats, computed in float32 and rounded at the end.

    Args:
        transpose_x, transpose_y: Whether the last two axes of that operand are swapped first.
        bias: A tensor that broadcasts to the product.
        scale: A factor for the product.
        output_dtype: The type of the result, such as "float16" or "bfloat16".
        act: The activation: "identity", "relu" or "gelu".
    """
    if act not in ("identity", "relu", "gelu"):
        raise InvalidArgument(
            f"fp8_fp8_half_gemm_fused: act must be identity, relu or gelu, got {act!r}"
        )
    out = scale * matmul(x.astype("float32"), y.astype("float32"), transpose_x, transpose_y)
    out = out if bias is None else out + bias
    if act != "identity":
        out = out.clip(min=0) if act == "relu" else out * (1 + (out * 0.5**0.5).erf()) / 2
    return out.astype(output_dtype)


_explain(globals())
