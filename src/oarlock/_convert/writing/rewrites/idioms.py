"""Ops that the formats have and we compose, and the rewrites that find them in a graph.

Deployers' compilers know these by name, and fuse them into the op before.
"""

from typing import Any

from oarlock import _ops as ops
from oarlock._convert.writing.lowering import idiom, made_by, number_in
from oarlock._convert.writing.rewrites.shared import filled
from oarlock._core.context import resolve
from oarlock._core.dtypes import is_floating
from oarlock._core.sizes import Shape, Spec, known
from oarlock._core.tensor import Tensor
from oarlock._fused.padding import Margins, bordered


@idiom
def clipped(x: Spec, low: Spec | None, high: Spec | None) -> Spec:
    """Floats within bounds that are 0-D constants."""
    return x


@idiom
def ramp(x: Spec, *, slope: float, offset: float) -> Spec:
    """The hard sigmoid."""
    return x


@idiom
def sloped(x: Spec, *, slope: float) -> Spec:
    """The leaky ReLU."""
    return x


def _same(x: Tensor, y: Tensor) -> bool:
    return resolve(x)._data is resolve(y)._data


def _is_number(x: Tensor) -> bool:
    return not x.ndim and is_floating(x._dtype) and number_in(x) is not None


def _clamp(x: Tensor, low: Tensor, high: Tensor) -> Tensor | None:
    if not (_is_number(low) and _is_number(high) and number_in(low) <= number_in(high)):
        return None
    shifted = made_by(x, ops.add)
    scaled = shifted and made_by(shifted[0], ops.multiply)
    unit = (number_in(low), number_in(high)) == (0, 1)
    if unit and shifted and scaled and _is_number(scaled[1]) and _is_number(shifted[1]):
        slope, offset = float(number_in(scaled[1])), float(number_in(shifted[1]))
        return ramp(scaled[0], slope=slope, offset=offset)
    return clipped(x, low, high)


def _select(holds: Tensor, bound: Tensor, x: Tensor) -> Tensor | None:
    """`paddle.clip` is a selection for each bound."""
    if not (sides := made_by(holds, ops.less)) or not _is_number(bound):
        return None
    if _same(sides[0], x) and _same(sides[1], bound):
        return clipped(x, bound, None)
    if not (_same(sides[0], bound) and _same(sides[1], x)):
        return None
    source, low, high = made_by(x, clipped) or (x, None, None)
    joins = low is not None and high is None and number_in(low) <= number_in(bound)
    return clipped(source, low, bound) if joins else clipped(x, None, bound)


def _clipped(x: Tensor, low: Tensor | None, high: Tensor | None) -> Tensor:
    x = x if low is None else ops.maximum(x, low)
    return x if high is None else ops.minimum(x, high)


def _pad_slice(x: Tensor, *, index: Any, shape: Shape, value: Any = 0) -> Tensor | None:
    index = (*index, *[slice(None)] * (len(shape) - len(index)))
    if not shape or any(type(item) is not slice or item.step not in (None, 1) for item in index):
        return None
    starts = [0 if item.start is None else item.start for item in index]
    if not known(*starts) or min(starts) < 0:
        return None
    inner = ops.get_slice(filled(shape, 0, x._dtype), index=index)._shape
    # An empty slice may begin beyond the end.
    if any(known(n) and start > n for start, n in zip(starts, shape, strict=True)):
        return None
    margins = tuple(
        (start, 0 if n == m else n - m - start)
        for start, n, m in zip(starts, shape, inner, strict=True)
    )
    return bordered(ops.broadcast_to(x, shape=inner), margins=margins, value=value)


def _set_slice(x: Tensor, value: Tensor, *, index: Any) -> Tensor | None:
    if (fill := number_in(x)) is None:
        return None
    return _pad_slice(ops.cast(value, x._dtype), index=index, shape=x._shape, value=fill)


def _bordered(x: Tensor, *, margins: Margins, value: Any) -> Tensor:
    for axis, ends in enumerate(margins):
        if ends != (0, 0):
            shapes = ((*x._shape[:axis], n, *x._shape[axis + 1 :]) for n in ends)
            head, tail = (filled(shape, value, x._dtype) for shape in shapes)
            x = ops.concat(head, x, tail, axis=axis)
    return x


REWRITES: dict[str, Any] = {
    "clamp": _clamp,
    "leaky_relu": lambda x, slope: (
        sloped(x, slope=float(number_in(slope))) if _is_number(slope) else None
    ),
    "pad_slice": _pad_slice,
    "select": _select,
    "set_slice": _set_slice,
}

DEFINITIONS: dict[str, Any] = {
    "bordered": _bordered,
    "clipped": _clipped,
    "ramp": lambda x, *, slope, offset: _clipped(x * slope + offset, *ops.promote(x, 0, 1)[1:]),
    "sloped": lambda x, *, slope: ops.where(x > 0, x, x * slope),
}
