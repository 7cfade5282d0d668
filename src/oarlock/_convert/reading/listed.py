"""Short tensors whose elements are followed one by one while a program is read.

A saved program computes its shapes and axes with ordinary ops. Following them gives each op ints
where they are known, and Symbols elsewhere. See Note [Symbolic sizes].
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from math import prod
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.sizes import known
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock.tensor._arguments import number

LONGEST = 64  # elements of a constant that is followed
MAX_NUMBERS = 2**12  # in a list of sizes, axes or the like that a program computes


class Listed:
    """A tensor of at most one axis, as numbers and Symbols."""

    def __init__(self, items: Any, dtype: np.dtype, scalar: bool = False) -> None:
        self.items, self.dtype, self.scalar = tuple(items), dtype, scalar

    @property
    def ndim(self) -> int:
        return int(not self.scalar)

    def tensor(self) -> Tensor:
        shape = () if self.scalar else (len(self.items),)
        if len(self.items) == 1:
            return ops.full(shape=shape, value=self.items[0], dtype=self.dtype)
        if known(*self.items):
            return ops.from_array(value=np.array(self.items, self.dtype))
        parts = [ops.full(shape=(1,), value=item, dtype=self.dtype) for item in self.items]
        return ops.concat(*parts, axis=0)


def constant(values: Any, shape: tuple[int, ...], dtype: np.dtype) -> Any:
    """A tensor of these values, or of one value throughout."""
    if len(shape) > 1 or not known(*shape) or prod(shape) > LONGEST:
        if len(values) == 1:
            return ops.full(shape=shape, value=values[0], dtype=dtype)
        return ops.from_array(value=np.array(values).astype(dtype).reshape(shape))
    if known(*values):
        with np.errstate(all="ignore"):
            values = np.array(values).astype(dtype).tolist()
    return Listed(values * prod(shape) if len(values) == 1 else values, dtype, not shape)


@dataclass
class Lacking:
    """In place of a result that Paddle keeps for its own gradients, and that we do not compute."""

    op: str
    place: int


def as_tensors(value: Any) -> Any:
    if isinstance(value, Lacking):
        raise Unsupported(f"reads result {value.place} of {value.op}, which oarlock lacks")
    if isinstance(value, list):
        return list(map(as_tensors, value))
    return value.tensor() if isinstance(value, Listed) else value


def as_numbers(value: Any) -> tuple[Any, ...]:
    """The elements of a tensor, of a list of tensors, or of an attribute."""
    if isinstance(value, Listed):
        return value.items
    if isinstance(value, list | tuple):
        return tuple(item for part in value for item in as_numbers(part))
    if isinstance(value, Tensor) and value.ndim:
        if (count := value._shape[0]) > MAX_NUMBERS:
            raise ValueError(f"a tensor of sizes may have {MAX_NUMBERS} elements, got {count}")
        return tuple(number(ops.get_slice(value, index=(at,))) for at in range(count))
    return (number(as_tensors(value)),)


# The `SHORTCUTS` do an op's work on Listed integers. One that gives None leaves it to the real op.


def _slice(x: Listed, starts: Any, ends: Any, decrease_axis: Any = ()) -> Listed | None:
    if x.scalar or not known(*starts, *ends):
        return None
    if decrease_axis:
        return Listed([x.items[starts[0]]], x.dtype, scalar=True)
    return Listed(x.items[starts[0] : ends[0]], x.dtype)


def _joined(rank: int) -> Callable[..., Listed | None]:
    def join(x: list[Listed]) -> Listed | None:
        fits = all(part.ndim == rank for part in x)
        fits = fits and sum(len(part.items) for part in x) <= MAX_NUMBERS
        return Listed(as_numbers(x), x[0].dtype) if fits else None

    return join


def _reshape(x: Listed, shape: Any) -> Listed | None:
    fits = shape in [(-1,), (len(x.items),)] or (not shape and len(x.items) == 1)
    return Listed(x.items, x.dtype, not shape) if fits else None


def _cast(x: Listed, dtype: np.dtype) -> Listed | None:
    return Listed(x.items, dtype, x.scalar) if dtype in (dtypes.INT32, dtypes.INT64) else None


def _unless_overflowed(items: Any, dtype: np.dtype, scalar: bool) -> Listed | None:
    """None beyond 64 bits, where the real op wraps around and Python's ints would keep growing."""
    found = Listed(items, dtype, scalar)
    return None if any(known(n) and abs(n) > 2**63 for n in found.items) else found


def _scale(x: Listed, scale: Any, bias: float = 0, bias_after_scale: bool = True) -> Listed | None:
    if not (known(scale) and bias_after_scale and scale % 1 == 0 and bias % 1 == 0):
        return None
    return _unless_overflowed([n * int(scale) + int(bias) for n in x.items], x.dtype, x.scalar)


def _pairwise(combine: Callable[[Any, Any], Any]) -> Callable[..., Listed | None]:
    def apply(x: Listed, y: Listed) -> Listed | None:
        if len(x.items) != len(y.items) or 0 in y.items:
            return None
        return _unless_overflowed(map(combine, x.items, y.items), x.dtype, x.scalar and y.scalar)

    return apply


SHORTCUTS: dict[str, Callable[..., Listed | None]] = {
    "assign": lambda x: x,
    "cast": _cast,
    "concat": _joined(1),
    "reshape": _reshape,
    "scale": _scale,
    "slice": _slice,
    "stack": _joined(0),
    "add": _pairwise(operator.add),
    "subtract": _pairwise(operator.sub),
    "multiply": _pairwise(operator.mul),
    "floor_divide": _pairwise(operator.floordiv),
}


def follows(value: Any) -> bool:
    """Whether a shortcut can take this operand."""
    if isinstance(value, list):
        return bool(value) and all(map(follows, value))
    return isinstance(value, Listed) and value.dtype in (dtypes.INT32, dtypes.INT64)
