"""Shapes, and the sizes in them that are unknown until a graph runs.

Note [Symbolic sizes]
Our code reads a shape as `x._shape`. While a graph is being built, a size in it may be a `Symbol`.
Arithmetic on one gives another, and an op takes one wherever it takes a number, in an attribute or
as an operand: the builder turns it into instructions. So code that is written for ints serves
graphs too, unless it branches on a size, which raises. Only `==` and `!=` cannot raise, since
tuples need them; they mean "known to be equal". So a check asks `differ`, "known to be unequal".
Annotations say `int` for both.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

import numpy as np

from oarlock._errors import InvalidArgument, OutOfReach, ValueUnknown

Shape = tuple[int, ...]
MAX_ELEMENTS = 2**38


def _arithmetic(name: str) -> tuple[Callable[..., Any], Callable[..., Any]]:
    """An operator of Symbols, and its reflection. `n + 0` is `n`, so they are known to be equal."""

    def combine(a: Any, b: Any) -> Any:
        if not isinstance(a, Symbol | int | float) or not isinstance(b, Symbol | int | float):
            return NotImplemented
        neutral = 0 if name in ("add", "subtract") else 1
        # `a // 1` is `a` only if that is a whole number, as a size is.
        whole = name != "floor_divide" or getattr(a, "kind", None) == "size"
        if type(b) is int and b == neutral and whole and name not in ("divide", "remainder"):
            return a
        if type(a) is int and a == neutral and name in ("add", "multiply"):
            return b
        return Symbol(name, a, b)

    return combine, lambda a, b: combine(b, a)


class Symbol:
    """A number known only at run time: `("size", var, axis)`, `("item", var)` or `(op, a, b)`."""

    __slots__ = ("kind", "operands")

    def __init__(self, kind: str, *operands: Any) -> None:
        self.kind, self.operands = kind, operands

    __add__, __radd__ = _arithmetic("add")
    __sub__, __rsub__ = _arithmetic("subtract")
    __mul__, __rmul__ = _arithmetic("multiply")
    __truediv__, __rtruediv__ = _arithmetic("divide")
    __floordiv__, __rfloordiv__ = _arithmetic("floor_divide")
    __mod__, __rmod__ = _arithmetic("remainder")
    __pow__, __rpow__ = _arithmetic("power")

    @property
    def plain(self) -> "Symbol":
        """As our own code takes it. See Note [Free numbers] for the kind that users get."""
        return self

    def __neg__(self) -> Any:
        return 0 - self

    def _refuse(self, *_: Any) -> NoReturn:
        raise ValueUnknown("this needs a size or a number that is unknown until the graph runs")

    __bool__ = __index__ = __float__ = __lt__ = __le__ = __gt__ = __ge__ = _refuse

    def __repr__(self) -> str:
        return "?"


class Spec:
    """The shape and dtype of an array: what a shape rule takes and returns."""

    __slots__ = ("dtype", "shape")

    def __init__(self, shape: Sequence[int], dtype: np.dtype) -> None:
        self.shape: Shape = tuple(shape)
        self.dtype = dtype

    @property
    def ndim(self) -> int:
        return len(self.shape)


def unknown() -> Any:
    """For a shape rule: a size that only running the op will tell."""
    return Symbol("unknown")


def known(*sizes: Any) -> bool:
    return Symbol not in map(type, sizes)


def within_reach(spec: Spec) -> Spec:
    """`spec`, for an op that would work for long before it found that its result cannot fit."""
    if known(*spec.shape) and math.prod(spec.shape) > MAX_ELEMENTS:
        raise OutOfReach(f"a result of shape {list(spec.shape)} cannot fit in memory")
    return spec


def differ(a: Any, b: Any) -> bool:
    """Whether two sizes, or two shapes, are known to be unequal."""
    if a == b:
        return False
    if isinstance(a, tuple | list):
        return len(a) != len(b) or any(map(differ, a, b))
    return known(a, b)


def smaller(a: int, b: int) -> Any:
    return min(a, b) if known(a, b) else Symbol("minimum", a, b)


def larger(a: int, b: int) -> Any:
    return max(a, b) if known(a, b) else Symbol("maximum", a, b)


def broadcast_shapes(*shapes: Shape) -> Shape:
    rank = max(map(len, shapes))
    result: list[Any] = [1] * rank
    for shape in shapes:
        for axis, size in enumerate(shape, rank - len(shape)):
            current = result[axis]
            if size in (1, current):
                continue
            if current == 1 or (known(size) and not known(current)):
                result[axis] = size
            elif known(size):
                listed = " and ".join(str(list(shape)) for shape in shapes)
                raise ValueError(f"shapes must broadcast together, got {listed}")
            elif not known(current):  # either may turn out to be 1, and the other 0
                result[axis] = Symbol("broadcast", current, size)
    return tuple(result)


def check_broadcasts_to(shape: Shape, target: Shape) -> None:
    pairs = zip(reversed(shape), reversed(target), strict=False)
    if len(shape) > len(target) or any(differ(n, 1) and differ(n, m) for n, m in pairs):
        raise ValueError(f"shape {list(shape)} must broadcast to {list(target)}")


def positive_axis(axis: int, rank: int, caller: str) -> int:
    """`axis` counted from the front. A 0-D tensor accepts 0 and -1."""
    limit = rank or 1
    if not -limit <= axis < limit:
        raise InvalidArgument(f"{caller}: axis must be in [{-limit}, {limit}), got {axis}")
    return axis % limit
