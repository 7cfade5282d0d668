"""Tensor arrays: Python lists, which in a graph may grow at run time."""

from collections.abc import Sequence
from typing import Any

from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._errors import OutOfRange
from oarlock._graph.arrays import TensorArray
from oarlock._graph.program import in_dynamic_mode
from oarlock.tensor._arguments import integer

__all__ = ["array_length", "array_read", "array_write", "create_array"]


def create_array(dtype: Any, initialized_list: Sequence[Tensor] | None = None) -> Any:
    """A new array. In a graph, all of its tensors must have one shape."""
    dtypes.to_numpy(dtype)
    items = list(initialized_list or ())
    if not all(isinstance(x, Tensor) for x in items):
        raise TypeError(f"create_array: needs a list of tensors, got {initialized_list!r}")
    return items if in_dynamic_mode() else TensorArray(items)


def array_write(x: Tensor, i: Any, array: Any = None) -> Any:
    """The array, or a new one, with `x` at `i`. That may be one past the end."""
    array = create_array(x._dtype) if array is None else array
    if isinstance(array, TensorArray):
        array[i] = x
    elif not 0 <= (at := integer(i)) <= len(array):
        raise OutOfRange(f"array_write: needs an index in [0, {len(array)}], got {at}")
    else:
        array[at : at + 1] = [x]
    return array


def array_read(array: Any, i: Any) -> Tensor:
    """The tensor at `i`."""
    return array[i if isinstance(array, TensorArray) else integer(i)]


def array_length(array: Any) -> Any:
    """The number of tensors: an int, or in a graph a 0-D tensor."""
    return array.length() if isinstance(array, TensorArray) else len(array)
