"""Tensor arrays: Python lists, which in a graph may grow at run time.

Shared arguments:
    array: What `create_array` or `array_write` returned.
    i: A position in the array, counted from 0.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._errors import OutOfRange
from oarlock._graph.arrays import TensorArray
from oarlock._graph.program import in_dynamic_mode
from oarlock._typing import DTypeLike, IntLike
from oarlock.tensor._arguments import integer

__all__ = ["array_length", "array_read", "array_write", "create_array"]


def create_array(dtype: DTypeLike, initialized_list: Sequence[Tensor] | None = None) -> Any:
    """A new tensor array: a list, or in a graph one whose tensors must all have one shape.

    Args:
        dtype: The type of the tensors. It must be a valid one, but converts nothing.
        initialized_list: The tensors that it holds at first.
    """
    dtypes.to_numpy(dtype)
    items = list(initialized_list or ())
    if not all(isinstance(x, Tensor) for x in items):
        raise TypeError(f"create_array: needs a list of tensors, got {initialized_list!r}")
    return items if in_dynamic_mode() else TensorArray(items)


def array_write(x: Tensor, i: IntLike, array: list[Tensor] | TensorArray | None = None) -> Any:
    """Put `x` at `i`, which may be one past the end, and return the array.

    Args:
        array: The array to change. None makes a new one.
    """
    array = create_array(x._dtype) if array is None else array
    if isinstance(array, TensorArray):
        array[i] = x
    elif not 0 <= (at := integer(i)) <= len(array):
        raise OutOfRange(f"array_write: needs an index in [0, {len(array)}], got {at}")
    else:
        array[at : at + 1] = [x]
    return array


def array_read(array: list[Tensor] | TensorArray, i: IntLike) -> Tensor:
    """The tensor at `i`."""
    return array[i if isinstance(array, TensorArray) else integer(i)]


def array_length(array: list[Tensor] | TensorArray) -> Any:
    """The number of tensors: an int, or in a graph a 0-D tensor."""
    return array.length() if isinstance(array, TensorArray) else len(array)
