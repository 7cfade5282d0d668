"""Turns Paddle's many spellings of a size, an axis or a number into the one that ops take."""

import operator
from typing import Any

import numpy as np

from oarlock._core import dtypes
from oarlock._core.context import resolve
from oarlock._core.sizes import Shape, Symbol, positive_axis
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument


def number(value: Any) -> Any:
    """A Python number for a number or a one-element tensor; in a graph, possibly a Symbol."""
    if isinstance(value, Tensor):
        return value._number()
    if isinstance(value, Symbol):
        return value.plain
    return value.item() if isinstance(value, np.generic | np.ndarray) else value


def integer(value: Any) -> int:
    value = number(value)
    return value if isinstance(value, Symbol) else operator.index(value)  # type: ignore[return-value]


def integers(values: Any) -> Shape:
    """A tuple for an int, a tensor, or a sequence that may hold tensors."""
    if isinstance(values, Tensor):
        values = resolve(values)
        values = values.flatten() if values.ndim > 1 else values
    if getattr(values, "ndim", 1) == 0 or isinstance(values, int | Symbol):
        return (integer(values),)
    return tuple([value if type(value) is int else _entry(value) for value in values])


def _entry(value: Any) -> int:
    """In a shape, -1 has a meaning of its own, which a Program must see while it is built."""
    value = integer(value)
    return -1 if _fixed(value) == -1 else value


def _fixed(value: Any) -> int:
    """An axis decides shapes, so a Program works out at once one that depends on no feed."""
    if isinstance(value, Symbol) and value.kind == "item":
        var = value.operands[0]
        if var.owner is not None and (array := var.owner.fold(var)) is not None:
            return int(array.item())
    return value


def one_axis(axis: Any, rank: int, caller: str) -> int:
    """An axis counted from the front."""
    return positive_axis(_fixed(integer(axis)), rank, caller)


def existing_axis(x: Tensor, axis: Any, caller: str) -> int:
    """`one_axis` of `x`, which must not be 0-D."""
    if not x.ndim:
        raise InvalidArgument(f"{caller}: needs a tensor with an axis, got a 0-D one")
    return one_axis(axis, x.ndim, caller)


def axes_of(axis: Any, rank: int, caller: str) -> Shape:
    """Sorted axes counted from the front. None and [] mean all; a 0-D tensor has none."""
    given = [one_axis(item, rank, caller) for item in (() if axis is None else integers(axis))]
    if len(set(given)) != len(given):
        raise InvalidArgument(f"{caller}: axes must be distinct, got {axis}")
    return tuple(sorted(given) if given and rank else range(rank))


def index_type(dtype: Any, caller: str) -> np.dtype:
    """The dtype that a caller wants indices in."""
    if dtype is None or (wanted := dtypes.to_numpy(dtype)) not in (dtypes.INT32, dtypes.INT64):
        raise dtypes.UnknownDtype(f"{caller}: dtype must be int32 or int64, got {dtype!r}")
    return wanted
