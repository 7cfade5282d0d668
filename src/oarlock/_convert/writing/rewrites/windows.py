"""Convolution, pooling and patches. Spellings get margins that are fixed and small."""

import math
from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._backends.windows import Window
from oarlock._convert.writing.lowering import as_is, as_line
from oarlock._convert.writing.rewrites.shared import (
    clamped,
    counting,
    filled,
    greatest,
    merged,
    picked,
)
from oarlock._core.dtypes import FLOAT32, INT32, INT64, is_floating
from oarlock._core.sizes import Shape, known
from oarlock._core.tensor import Tensor
from oarlock._fused.padding import bordered
from oarlock._ops import regions, resampling
from oarlock._ops.ordering import take_along
from oarlock._ops.selection import add_along

_PLANES = slice(None), slice(None)


def padded(x: Tensor, before: Shape, after: Shape, value: float = 0) -> Tensor:
    margins = ((0, 0), (0, 0), *zip(before, after, strict=True))
    return x if set(margins) == {(0, 0)} else bordered(x, margins=margins, value=value)


def _unpadded(window: Window) -> Window:
    return window._replace(before=(0,) * len(window.before), after=(0,) * len(window.after))


def _plain(window: Window, size: Shape) -> bool:
    """Whether the padding is fixed, and leaves some of the input in each window."""
    margins = zip(window.before + window.after, size * 2, strict=True)
    return all(known(margin, n) and margin < n for margin, n in margins)


def _conv(x: Tensor, weight: Tensor, bias: Any = None, *, window: Window, groups: int) -> Any:
    if known(*window.before, *window.after):
        return None
    x = padded(x, window.before, window.after)
    return ops.conv(x, weight, bias, window=_unpadded(window), groups=groups)


def _conv_transposed(y: Tensor, weight: Tensor, *, size: Shape, window: Window, groups: int) -> Any:
    """Spellings get the least size that the window gives. What is asked beyond it is padding."""
    axes = list(zip(y._shape[2:], weight._shape[2:], window.stride, window.dilation, strict=True))
    whole = tuple((n - 1) * step + spread * (k - 1) + 1 for n, k, step, spread in axes)
    if (
        window.before == window.after
        and _plain(window, weight._shape[2:])
        and min(window.before) >= 0
    ):
        beyond = [
            n + 2 * margin - m for n, margin, m in zip(size, window.before, whole, strict=True)
        ]
        if all(as_line(more, n) == (0, 0) for more, n in zip(beyond, y._shape[2:], strict=True)):
            return None
    full = as_is(
        ops.conv_input_grad, y, weight, size=whole, window=_unpadded(window), groups=groups
    )
    ends = tuple(a + n for a, n in zip(window.before, size, strict=True))
    if not known(*ends, *whole) or any(end > n for end, n in zip(ends, whole, strict=True)):
        full = padded(full, (0,) * len(size), tuple(step - 1 for step in window.stride))
    return ops.get_slice(full, index=(*_PLANES, *map(slice, window.before, ends)))


def _conv_weight_grad(y: Tensor, x: Tensor, *, size: Shape, window: Window, groups: int) -> Tensor:
    def by_group(z: Tensor) -> Tensor:
        batch, rows, positions = z._shape
        return ops.reshape(z, shape=(batch, groups, rows // groups, positions))

    columns = by_group(resampling.patches(x, size=size, window=window))
    found = ops.sum_(ops.matmul(by_group(merged(y, 2)), ops.swap_axes(columns)), axes=(0,))
    return ops.reshape(found, shape=(y._shape[1], x._shape[1] // groups, *size))


def _with_margins(spatial: Shape, window: Window) -> Shape:
    return tuple(map(sum, zip(spatial, window.before, window.after, strict=True)))


def _window_places(spatial: Shape, size: Shape, window: Window) -> Tensor:
    """[window's elements, positions]: places in the flattened plane with its margins."""
    rank, positions, found = len(size), window.positions(spatial, size), filled((), 0)
    for axis, length in enumerate(_with_margins(spatial, window)):
        taps = counting(size[axis], 2 * rank - axis - 1) * window.dilation[axis]
        starts = counting(positions[axis], rank - axis - 1) * window.stride[axis]
        found = found * length + taps + starts
    return ops.reshape(found, shape=(prod(size), prod(positions)))


def _patches(x: Tensor, *, size: Shape, window: Window) -> Tensor:
    planes = merged(padded(x, window.before, window.after), 2)
    return merged(picked(planes, _window_places(x._shape[2:], size, window), 2), 1, 3)


def _add_patches(y: Tensor, *, spatial: Shape, size: Shape, window: Window) -> Tensor:
    places, whole = merged(_window_places(spatial, size, window)), _with_margins(spatial, window)
    planes = y._shape[0], y._shape[1] // prod(size)
    y = ops.reshape(y, shape=(*planes, places._shape[0]))
    found = ops.reshape(add_along(y, places, 2, (*planes, prod(whole))), shape=(*planes, *whole))
    inside = (slice(start, start + n) for start, n in zip(window.before, spatial, strict=True))
    return ops.get_slice(found, index=(*_PLANES, *inside))


def _max_pool(x: Tensor, *, size: Shape, window: Window) -> tuple[Tensor, Tensor]:
    """The maxima come from a spelling where one serves, since their places are seldom wanted."""
    spatial, lowest = x._shape[2:], -math.inf if is_floating(x._dtype) else np.iinfo(x._dtype).min
    shape = (*x._shape[:2], *window.positions(spatial, size))
    wide = padded(x, window.before, window.after, lowest)
    places = _window_places(spatial, size, window)
    taps = picked(merged(wide, 2), places, 2)
    numbers = padded(ops.arange(shape=(1, 1, *spatial)), window.before, window.after, -1)
    chosen = ops.gather(places, ops.argmax(taps, axis=2), counting(places._shape[1]))
    found = ops.reshape(ops.cast(ops.gather(merged(numbers), chosen), INT32), shape=shape)
    if not known(*size, *window.stride) or set(window.dilation) != {1}:
        return ops.reshape(ops.max_(taps, axes=(2,)), shape=shape), found
    if not _plain(window, size):
        x, window = wide, _unpadded(window)
    return as_is(ops.max_pool, x, size=size, window=window)[0], found


def spells_max_pool(x: Tensor, *, size: Shape, window: Window) -> bool:
    return _plain(window, size) and known(*window.stride) and set(window.dilation) == {1}


def _avg_pool(x: Tensor, *, size: Shape, window: Window, count: str) -> Any:
    even = count == "inside" or (count == "padded" and window.before == window.after)
    if even and _plain(window, size):
        return None
    wide = padded(x, window.before, window.after)
    if known(*size, *window.stride):
        found = regions.avg_pool(wide, size=size, window=_unpadded(window), count="inside")
        found = found * prod(size)
    else:
        taps = picked(merged(wide, 2), _window_places(x._shape[2:], size, window), 2)
        shape = (*x._shape[:2], *window.positions(x._shape[2:], size))
        found = ops.reshape(ops.sum_(taps, axes=(2,)), shape=shape)
    for axis in range(len(size)):
        divisors = window_divisors(x._shape[2:], size, window, count, axis)
        found = found / ops.cast(
            ops.insert_axes(divisors, tuple(range(1, len(size) - axis))), x._dtype
        )
    return found


def window_starts(spatial: Shape, size: Shape, window: Window, axis: int) -> Tensor:
    count = window.positions(spatial, size)[axis]
    return counting(count) * window.stride[axis] - window.before[axis]


def window_divisors(spatial: Shape, size: Shape, window: Window, count: str, axis: int) -> Tensor:
    """See `Window.divisors`."""
    start = window_starts(spatial, size, window, axis)
    margin = window.before[axis] if count == "padded" else 0
    covered = ops.minimum(start + size[axis], spatial[axis] + margin) - ops.maximum(start, -margin)
    return clamped(covered, 1, 1 if count == "none" else size[axis])


def even_spans(length: int, count: int) -> tuple[Tensor, Tensor]:
    """The starts and the stops of the boxes of an adaptive pooling."""
    box = counting(count)
    return box * length // count, ((box + 1) * length + count - 1) // count


def even_window(x: Tensor, size: Shape) -> dict[str, Any] | None:
    """The attributes of a plain pooling that equals the adaptive one, if there is any."""
    pairs = list(zip(x._shape[2:], size, strict=True))
    if not known(*x._shape[2:], *size) or any(n % count for n, count in pairs):
        return None
    steps, zeros = tuple(n // count for n, count in pairs), (0,) * len(size)
    return {"size": steps, "window": Window(steps, (1,) * len(size), zeros, zeros)}


def _box_maxima(x: Tensor, spans: Sequence[tuple[Tensor, Tensor]]) -> tuple[Tensor, Tensor]:
    """The last axis goes first, so that of equal values the first in row-major order wins."""
    places = ops.broadcast_to(ops.arange(shape=x._shape[2:]), shape=x._shape)
    for axis, (starts, stops) in reversed(list(enumerate(spans, 2))):
        reach = counting(greatest(stops - starts), 1)
        members = ops.minimum(starts + reach, stops - 1)
        boxes = picked(x, members, axis)
        best = ops.argmax(boxes, axis=axis, keepdim=True)
        x = ops.max_(boxes, axes=(axis,))
        places = merged(take_along(picked(places, members, axis), best, axis), axis, axis + 2)
    return x, places


def _adaptive_max_pool(x: Tensor, *, size: Shape) -> tuple[Tensor, Tensor]:
    if attrs := even_window(x, size):
        return ops.max_pool(x, **attrs)
    return _box_maxima(x, list(map(even_spans, x._shape[2:], size)))


def _fractional_spans(length: int, count: int, width: int, u: Tensor) -> tuple[Tensor, Tensor]:
    """As the NumPy kernel has them, in float32."""
    if width:
        step = filled((), length - width, FLOAT32) / max(count - 1, 1)
    else:
        step, base = filled((), length, FLOAT32) / count, length // count
        u = u * ops.minimum((base + 2) / step - 1, (length + 1 - base) / step - (count - 1))
    edges = ops.cast((counting(count + 1, dtype=FLOAT32) + u) * step, INT64)
    edges = edges - ops.cast(u * step, INT64)
    starts = ops.slice_axis(edges, 0, 0, -1)
    stops = starts + width if width else ops.slice_axis(edges, 0, 1, None)
    return starts, ops.minimum(stops, length)


def _fractional_max_pool(x: Tensor, u: Tensor, *, size: Shape, widths: Shape) -> Any:
    axes = zip(x._shape[2:], size, widths, strict=True)
    return _box_maxima(x, [_fractional_spans(*axis, ops.cast(u, FLOAT32)) for axis in axes])


def _planes(where: Tensor) -> Tensor:
    return ops.arange(shape=(*where._shape[:2], *[1] * (where.ndim - 2)))


def _pool_scatter(x: Tensor, where: Tensor, *, size: Shape) -> Tensor:
    flat = prod(x._shape[:2]), prod(size)
    total = ops.scatter_add(ops.where(where < 0, 0, x), _planes(where), where, shape=flat)
    return ops.reshape(total, shape=(*x._shape[:2], *size))


def _pool_gather(x: Tensor, where: Tensor) -> Tensor:
    return ops.where(where < 0, 0, ops.gather(merged(merged(x, 2), 0, 2), _planes(where), where))


REWRITES: dict[str, Any] = {
    "avg_pool": _avg_pool,
    "conv": _conv,
    "conv_input_grad": _conv_transposed,
}

DEFINITIONS: dict[str, Any] = {
    "adaptive_max_pool": _adaptive_max_pool,
    "add_patches": _add_patches,
    "conv_weight_grad": _conv_weight_grad,
    "fractional_max_pool": _fractional_max_pool,
    "max_pool": _max_pool,
    "patches": _patches,
    "pool_gather": _pool_gather,
    "pool_scatter": _pool_scatter,
}
