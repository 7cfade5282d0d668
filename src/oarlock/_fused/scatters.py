"""A scatter that adds to what is there."""

from oarlock import _ops as ops
from oarlock._core.tensor import Tensor
from oarlock._fused.declare import fused


@fused(x=lambda g: g, values=lambda g, indices: ops.gather(g, *indices), linear=True)
def added_at(x: Tensor, values: Tensor, *indices: Tensor) -> Tensor:
    """`x` with `values` added at `indices`, once for each mention."""
    return x + ops.scatter_add(values, *indices, shape=x._shape)
