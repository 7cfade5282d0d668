"""Matrix products that visit the stored elements alone."""

from __future__ import annotations

from typing import Any

from oarlock import _ops as ops
from oarlock._core.calls import publish
from oarlock._core.sizes import Shape, differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._ops import segments
from oarlock._ops.ordering import argsort, searchsorted
from oarlock.sparse._tensor import Sparse, checked, merged, raveled
from oarlock.sparse.binary import add, multiply
from oarlock.sparse.movement import transpose
from oarlock.tensor.decompositions import projected_svd

__all__ = ["addmm", "masked_matmul", "matmul", "mv", "pca_lowrank"]


def _matrices(x: Any) -> Sparse:
    if (x := checked(x)).ndim < 2 or x.dense_dim():
        raise InvalidArgument(
            f"needs matrices whose axes are all sparse, got {x._sparse_rank} of {x.ndim}"
        )
    return x


def _product_shape(x: Tensor, y: Tensor) -> Shape:
    if min(x.ndim, y.ndim) < 2 or differ((*x._shape[:-2], x._shape[-1]), y._shape[:-1]):
        raise InvalidArgument(
            f"needs shapes [..., m, k] and [..., k, n], got {list(x._shape)} and {list(y._shape)}"
        )
    return (*x._shape[:-1], y._shape[-1])


def _times_sparse(x: Sparse, y: Sparse, shape: Shape) -> Tensor:
    """Pairs each element of `x` with those in the row of `y` that its column names."""
    (*batch, row, inner), (*line, column) = x._coordinates(), y._coordinates()
    wanted, lines = raveled([*batch, inner], y._shape[:-1]), raveled(line, y._shape[:-1])
    order = argsort(lines, axis=0)
    lines = ops.gather(lines, order)
    starts = searchsorted(lines, wanted, right=False)
    left, right = segments.spans(starts, searchsorted(lines, wanted, right=True) - starts)
    right = ops.gather(order, right)
    where = [*(ops.gather(along, left) for along in (*batch, row)), ops.gather(column, right)]
    return merged(x, where, ops.gather(x._values, left) * ops.gather(y._values, right), shape)


def matmul(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """`x @ y` for a sparse `x`, with no broadcasting. The result is sparse if `y` is."""
    x = _matrices(x)
    shape = _product_shape(x, y)
    if isinstance(y, Sparse):
        return _times_sparse(x, _matrices(y), shape)
    *batch, row, inner = x._coordinates()
    terms = ops.insert_axes(x._values, (1,)) * ops.gather(y, *batch, inner)
    return ops.scatter_add(terms, *batch, row, shape=shape)


def mv(x: Tensor, vec: Tensor, name: str | None = None) -> Tensor:
    """The sparse matrix `x` times the dense vector `vec`."""
    if x.ndim != 2 or vec.ndim != 1:
        raise InvalidArgument(
            f"needs a matrix and a vector, got shapes {list(x._shape)} and {list(vec._shape)}"
        )
    return ops.reshape(matmul(x, ops.insert_axes(vec, (1,))), shape=x._shape[:1])


def addmm(
    input: Tensor,
    x: Tensor,
    y: Tensor,
    beta: float = 1.0,
    alpha: float = 1.0,
    name: str | None = None,
) -> Tensor:
    """`beta * input + alpha * x @ y`. `input` and `y` are both dense or both sparse."""
    if isinstance(y, Sparse):
        return add(multiply(input, beta), multiply(matmul(x, y), alpha))
    return input * beta + matmul(x, y) * alpha


def masked_matmul(x: Tensor, y: Tensor, mask: Tensor, name: str | None = None) -> Tensor:
    """`x @ y` of dense tensors, at the places that `mask` stores."""
    mask = _matrices(mask)
    if differ(shape := _product_shape(x, y), mask._shape):
        raise InvalidArgument(f"the mask must have shape {list(shape)}, got {list(mask._shape)}")
    *batch, row, column = mask._coordinates()
    terms = ops.gather(x, *batch, row) * ops.gather(ops.swap_axes(y), *batch, column)
    return mask._with_values(ops.sum_(terms, axes=(1,)))


def pca_lowrank(
    x: Tensor, q: int | None = None, center: bool = True, niter: int = 2, name: str | None = None
) -> tuple[Tensor, Tensor, Tensor]:
    """The leading principal components of a sparse matrix, by random projection.

    Args:
        q: How many components; by default 6, or as many as the matrix has.
        center: Whether to subtract each column's mean. The centred matrix is never made.
        niter: The rounds of subspace iteration, of which more are more exact.

    Returns:
        The dense `U`, `S` and `V`, with `U @ diag(S) @ V.T` close to the matrix.
    """
    if _matrices(x).ndim != 2:
        raise InvalidArgument(f"needs one matrix, got shape {list(x._shape)}")
    turned, rows = transpose(x, [1, 0]), x._shape[0]
    mean = matmul(turned, ops.full(shape=(rows, 1), value=bool(center) / rows, dtype=x._dtype))
    return projected_svd(
        x,
        lambda y: matmul(x, y) - ops.matmul(ops.swap_axes(mean), y),
        lambda y: matmul(turned, y) - mean * ops.sum_(y, axes=(0,)),
        q,
        niter,
    )


publish(globals(), __all__)
