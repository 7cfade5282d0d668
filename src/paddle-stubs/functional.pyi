# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from collections.abc import Sequence
from oarlock._core.tensor import Tensor
from typing import Any, overload
import builtins as _builtins

def atleast_1d(*inputs: Any, name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'Each input with one axis or more; a list, if there are several.'
def atleast_2d(*inputs: Any, name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'Each input with two axes or more, a vector as a row; a list, if there are several.'
def atleast_3d(*inputs: Any, name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'Each input with three axes or more, as in NumPy; a list, if there are several.'
def broadcast_shapes(*shapes: Sequence[_builtins.int], **kwargs: Any) -> _builtins.list[_builtins.int]:
    'The shape that all of these broadcast to. -1 is a size that is not known.'
from oarlock.tensor.contraction import einsum as einsum
from oarlock.tensor.grids import meshgrid as meshgrid
def norm(x: Tensor = ..., p: Any = None, axis: Any = None, keepdim: _builtins.bool = False, out: Tensor | None = None, dtype: Any = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    '`matrix_norm` for two axes; `vector_norm` for any other number, or for all elements.\n\nArgs:\n    keepdim: Whether each reduced axis stays, with size 1.\n    name: Not used. In Paddle it is only a label.'
from oarlock.compat import split as split
def unique_consecutive(x: Tensor = ..., return_inverse: _builtins.bool = False, return_counts: _builtins.bool = False, axis: _builtins.int | None = None, dtype: Any = 'int64', name: _builtins.str | None = None, **kwargs: Any) -> Any:
    'One element, or slice along `axis`, of each run of equal ones; the rest as in `unique`.'
