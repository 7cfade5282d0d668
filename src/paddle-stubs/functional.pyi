# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from oarlock._core.tensor import Tensor
from oarlock._typing import DTypeLike
from oarlock._typing import IntLike
from oarlock._typing import IntsLike
from oarlock._typing import NumberLike
from oarlock._typing import ShapeLike
from oarlock._typing import TensorData
from typing import Any, overload
import builtins as _builtins

def atleast_1d(*inputs: TensorData, name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'Each input with one axis or more; a list, if there are several.'
def atleast_2d(*inputs: TensorData, name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'Each input with two axes or more, a vector as a row; a list, if there are several.'
def atleast_3d(*inputs: TensorData, name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'Each input with three axes or more, as in NumPy; a list, if there are several.'
def broadcast_shapes(*shapes: ShapeLike, **kwargs: Any) -> _builtins.list[_builtins.int]:
    'The shape that all of these broadcast to. -1 is a size that is not known.'
from oarlock.tensor.contraction import einsum as einsum
from oarlock.tensor.grids import meshgrid as meshgrid
def norm(x: Tensor = ..., p: NumberLike | _builtins.str | None = None, axis: IntsLike | None = None, keepdim: _builtins.bool = False, out: Tensor | None = None, dtype: DTypeLike | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`matrix_norm` for two axes; `vector_norm` for any other number, or for all elements.\n\nArgs:\n    x: A tensor of any shape.\n    p: The order, as those two functions take it. None and "fro" mean the root of the sum of\n        squares. "nuc" with no `axis` takes the last two axes.\n    axis: The axis or axes to reduce. None means all elements as one vector, also for a matrix.\n    keepdim: Whether each reduced axis stays, with size 1.\n    out: A tensor that receives the result, and is returned.\n    dtype: The type that `x` is converted to first.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    A tensor with the shape of `x`, less the reduced axes.\n\nExample:\n    >>> x = paddle.to_tensor([[3.0, 4.0], [0.0, 12.0]])\n    >>> x.norm().item(), x.norm(p=1, axis=1).tolist()\n    (13.0, [7.0, 12.0])'
from oarlock.compat import split as split
def unique_consecutive(x: Tensor = ..., return_inverse: _builtins.bool = False, return_counts: _builtins.bool = False, axis: IntLike | None = None, dtype: DTypeLike = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'One element of each run of equal neighbours.\n\nWith either of the two options that ask for more, it returns a tuple, in their order.\n\nArgs:\n    x: A tensor of any shape.\n    return_inverse: Whether to give, for each element or slice of `x`, its place in the result.\n    return_counts: Whether to give the length of each run.\n    axis: The axis whose whole slices are compared. With None, `x` is flattened.\n    dtype: The type of the indices and the counts: int32 or int64.\n    name: Not used. In Paddle it is only a label.'
