"""Products of vectors and matrices."""

from oarlock import _ops as ops
from oarlock._core.errors import InvalidArgument
from oarlock._core.tensor import Tensor
from oarlock._ops.operators import bind_operator
from oarlock.tensor._methods import method

__all__ = ["matmul"]


@method
def matmul(
    x: Tensor,
    y: Tensor,
    transpose_x: bool = False,
    transpose_y: bool = False,
    name: str | None = None,
) -> Tensor:
    """The matrix product. Batch axes broadcast, and a vector's axis is gone from the result."""
    x, y = ops.promote(x, y)
    if not x.ndim or not y.ndim:
        raise InvalidArgument(
            f"matmul: both need an axis, got {list(x._shape)} and {list(y._shape)}"
        )
    left = ops.insert_axes(x, (0,)) if x.ndim == 1 else ops.swap_axes(x) if transpose_x else x
    right = ops.insert_axes(y, (1,)) if y.ndim == 1 else ops.swap_axes(y) if transpose_y else y
    out = ops.matmul(left, right)
    if x.ndim > 1 and y.ndim > 1:
        return out
    *batch, rows, columns = out._shape
    return ops.reshape(out, shape=(*batch, *[rows] * (x.ndim > 1), *[columns] * (y.ndim > 1)))


bind_operator("matmul", matmul)
