"""Drivers of pooling."""

import functools
import itertools
from math import prod
from typing import Any

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.native import lib, reductions, table, unplanned
from oarlock._backends.native.linear import serves_windows
from oarlock._backends.native.movement import CHANNELS_LAST, Ints, channels_last
from oarlock._backends.native.resampling import resample
from oarlock._backends.numpy.regions import fractional_spans
from oarlock._backends.windows import Window, even_spans

Boxes = tuple[tuple[int, int, int], ...]  # along an axis: each one's start, stop and divisor

_PLACES = np.dtype("int32")


def _maxima_and_places(x: Array, spatial: Ints) -> tuple[Array, Array]:
    shape, order = (*x.shape[:2], *spatial), CHANNELS_LAST[x.ndim]
    return lib.empty(shape, x.dtype, order), lib.empty(shape, _PLACES, order)


def max_pool(x: Array, *, size: Ints, window: Window) -> tuple[Array, Array] | None:
    if not serves_windows(x, window):
        return None
    out, places = _maxima_and_places(x, window.positions(x.shape[2:], size))
    lib.max_pool(out, places, channels_last(x), *window.numbers(size))
    return out, places


def pool_scatter(g: Array, where: Array, *, size: Ints) -> Array:
    if not lib.serves(g) or where.dtype != _PLACES or not 3 <= g.ndim == len(size) + 2 <= 5:
        return None
    out = lib.empty((*g.shape[:2], *size), g.dtype, CHANNELS_LAST[g.ndim])
    lib.pool_scatter(out, channels_last(g), channels_last(where))
    return out


@functools.lru_cache(maxsize=128)
def _box_tables(
    boxes: Boxes, length: int, transposed: bool, dtype: np.dtype
) -> tuple[Array, Array]:
    """The taps that average an axis over the boxes, or that spread the averages back."""
    taps: list[list[tuple[int, float]]] = [[] for _ in range(length if transposed else len(boxes))]
    for box, (start, stop, divisor) in enumerate(boxes):
        for place in range(max(start, 0), min(stop, length)):
            taps[place if transposed else box].append((box if transposed else place, 1 / divisor))
    most = max(1, *map(len, taps))
    filled = np.array([row + [(0, 0)] * (most - len(row)) for row in taps])
    return table(filled[..., 0]), table(filled[..., 1], dtype)


def _averaged(x: Array, boxes: list[Boxes], spatial: Ints, transposed: bool) -> Array:
    for axis, (own, length) in enumerate(zip(boxes, spatial, strict=True), 2):
        x = resample(x, axis, *_box_tables(own, length, transposed, x.dtype))
    return x


@functools.lru_cache(maxsize=128)
def _even_boxes(length: int, count: int) -> Boxes:
    return tuple((start, stop, stop - start) for start, stop in even_spans(length, count))


@functools.lru_cache(maxsize=128)
def _window_boxes(spatial: Ints, size: Ints, window: Window, count: str) -> list[Boxes]:
    divisors = window.divisors(spatial, size, count)
    return [
        tuple((at, at + width, n) for at, n in zip(itertools.count(-before, stride), own.tolist()))
        for own, width, stride, before in zip(divisors, size, *window[::2], strict=True)
    ]


def avg_pool(x: Array, *, size: Ints, window: Window, count: str) -> Array:
    if not serves_windows(x, window):
        return None
    return _averaged(x, _window_boxes(x.shape[2:], size, window, count), x.shape[2:], False)


def avg_pool_grad(g: Array, *, spatial: Ints, size: Ints, window: Window, count: str) -> Array:
    if not serves_windows(g, window) or 0 in spatial:
        return None
    return _averaged(g, _window_boxes(spatial, size, window, count), spatial, True)


def adaptive_avg_pool(x: Array, *, size: Ints) -> Array:
    if not lib.serves(x):
        return None
    if prod(size) == 1:
        scale = 1 / prod(x.shape[2:])
        return reductions.total(x, axes=tuple(range(2, x.ndim)), keepdim=True, scale=scale)
    return _averaged(x, list(map(_even_boxes, x.shape[2:], size)), x.shape[2:], False)


def adaptive_avg_pool_grad(g: Array, *, spatial: Ints) -> Array:
    if not lib.serves(g):
        return None
    if prod(g.shape[2:]) > 1:
        return _averaged(g, list(map(_even_boxes, spatial, g.shape[2:])), spatial, True)
    out = lib.empty((*g.shape[:2], *spatial), g.dtype, CHANNELS_LAST[g.ndim])
    lib.copy(out, reductions.total(g, axes=(), scale=1 / prod(spatial)))
    return out


def _box_maxima(x: Array, spans: list[Any]) -> tuple[Array, Array] | None:
    if not lib.serves(x) or not 3 <= x.ndim <= 5 or prod(x.shape[2:]) >= 2**31:
        return None
    out, places = _maxima_and_places(x, tuple(map(len, spans)))
    three_axes = [(0, 1)] * (5 - x.ndim) + [*itertools.chain(*spans)]
    lib.box_max(out, places, channels_last(x), table(three_axes))
    return out, places


def adaptive_max_pool(x: Array, *, size: Ints) -> tuple[Array, Array] | None:
    return _box_maxima(x, list(map(even_spans, x.shape[2:], size)))


@unplanned
def fractional_max_pool(x: Array, u: Array, *, size: Ints, widths: Ints) -> Any:
    axes = zip(x.shape[2:], size, widths, strict=True)
    return _box_maxima(x, [fractional_spans(*axis, float(u)) for axis in axes])


DRIVERS: dict[str, Any] = {
    "max_pool": max_pool,
    "pool_scatter": pool_scatter,
    "avg_pool": avg_pool,
    "avg_pool_grad": avg_pool_grad,
    "adaptive_avg_pool": adaptive_avg_pool,
    "adaptive_avg_pool_grad": adaptive_avg_pool_grad,
    "adaptive_max_pool": adaptive_max_pool,
    "fractional_max_pool": fractional_max_pool,
}
