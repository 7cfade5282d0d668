"""Drivers of pooling."""

from math import prod

import numpy as np

from oarlock._kernels.native import lib, reductions
from oarlock._kernels.native.linear import Window, conv, conv_input_grad, serves_windows
from oarlock._kernels.native.movement import CHANNELS_LAST, Array, Ints, channels_last

_PLACES = np.dtype("int32")


def max_pool(x: Array, *, size: Ints, window: Window) -> tuple[Array, Array] | None:
    if not serves_windows(x, window):
        return None
    shape, order = (*x.shape[:2], *window.positions(x.shape[2:], size)), CHANNELS_LAST[x.ndim]
    out, places = lib.empty(shape, x.dtype, order), lib.empty(shape, _PLACES, order)
    lib.max_pool(out, places, channels_last(x), *window.numbers(size))
    return out, places


def pool_scatter(g: Array, where: Array, *, size: Ints) -> Array:
    if not lib.serves(g) or where.dtype != _PLACES or not 3 <= g.ndim == len(size) + 2 <= 5:
        return None
    out = lib.empty((*g.shape[:2], *size), g.dtype, CHANNELS_LAST[g.ndim])
    lib.pool_scatter(out, channels_last(g), channels_last(where))
    return out


def _split_planes(x: Array, counts: Ints) -> Array:
    """A view in which each spatial axis is two: `counts` boxes, and the places within a box."""
    pairs = zip(counts, x.shape[2:], strict=True)
    return x.reshape(*x.shape[:2], *[n for count, size in pairs for n in (count, size // count)])


def _tiles(spatial: Ints, counts: Ints) -> bool:
    return len(counts) <= 3 and not any(n % k for n, k in zip(spatial, counts, strict=True))


def adaptive_avg_pool(x: Array, *, size: Ints) -> Array:
    if not lib.serves(x) or not _tiles(x.shape[2:], size):
        return None
    boxes = _split_planes(x, size)
    inner = tuple(range(3, boxes.ndim, 2))
    return reductions.total(boxes, axes=inner, scale=prod(size) / prod(x.shape[2:]))


def adaptive_avg_pool_grad(g: Array, *, spatial: Ints) -> Array:
    if not lib.serves(g) or not _tiles(spatial, g.shape[2:]):
        return None
    out = lib.empty((*g.shape[:2], *spatial), g.dtype, CHANNELS_LAST[g.ndim])
    shares = reductions.total(channels_last(g), axes=(), scale=g.size / out.size)
    lib.copy(_split_planes(out, g.shape[2:]), _split_planes(shares, g.shape[2:]))
    return out


def avg_pool(x: Array, *, size: Ints, window: Window, count: str) -> Array:
    """A depthwise convolution, wherever all windows have one divisor."""
    weight = _even_weight(x, size, window, count)
    return None if weight is None else conv(x, weight, window=window, groups=x.shape[1])


def avg_pool_grad(g: Array, *, spatial: Ints, size: Ints, window: Window, count: str) -> Array:
    weight = _even_weight(g, size, window, count)
    if weight is None:
        return None
    return conv_input_grad(g, weight, size=spatial, window=window, groups=g.shape[1])


def _even_weight(x: Array, size: Ints, window: Window, count: str) -> Array:
    overhang = zip(window.before, window.after, strict=True)
    even = {
        "none": True,
        "padded": all(after <= before for before, after in overhang),
        "inside": not any(window.before + window.after),
    }
    if not even[count] or not serves_windows(x, window):
        return None
    weight = lib.empty((x.shape[1], 1, *size), x.dtype, (*range(1, x.ndim), 0))
    lib.fill(weight, 1 if count == "none" else 1 / prod(size))
    return weight
