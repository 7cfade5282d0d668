"""Drivers of resizing, by the taps that the NumPy kernel finds."""

import functools
from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.native import lib, table
from oarlock._backends.native.movement import CHANNELS_LAST, Ints, laid_out, memory_order
from oarlock._backends.numpy.resampling import Filter, Taps, repeats, resize, resize_grad


def resample(x: Array, axis: int, places: Array, weights: Array) -> Array:
    """Weighted sums along `axis`, by two constant tables [results, taps]. Keeps the layout."""
    order = memory_order(x)
    at = order.index(axis)
    out = lib.empty((*x.shape[:axis], len(places), *x.shape[axis + 1 :]), x.dtype, order)
    rows = laid_out(x, order).transpose(order)
    rows = rows.reshape(prod(rows.shape[:at]), x.shape[axis], -1)
    lib.resample(out.transpose(order), rows, places, weights)
    return out


@functools.lru_cache(maxsize=128)
def _tables(find: Callable[..., Taps], dtype: np.dtype, *options: Any) -> Taps:
    places, weights = find(*options)
    return table(places.T), table(weights.T, dtype)


def _along(x: Array, axis: int, find: Callable[..., Taps], *options: Any) -> Array:
    return resample(x, axis, *_tables(find, x.dtype, *options))


def _resize(x: Array, *, size: Ints, scales: Any, how: Filter) -> Array:
    if not lib.serves(x):
        return None
    axes = [*zip(x.shape[2:], size, scales, strict=True)]
    if x.ndim != 4 or x.strides[1] != x.itemsize or not all(repeats(*axis, how) for axis in axes):
        return resize(x, _along, size=size, scales=scales, how=how)
    # Each pixel becomes a block, in one pass.
    (batch, channels, height, width), last = x.shape, CHANNELS_LAST[4]
    out = lib.empty((batch, channels, *size), x.dtype, last)
    blocks = out.transpose(last).reshape(batch, height, -1, width, size[1] // width, channels)
    lib.copy(blocks, x.transpose(last)[:, :, None, :, None])
    return out


DRIVERS = {
    "resize": _resize,
    "resize_grad": lambda g, **attrs: resize_grad(g, _along, **attrs) if lib.serves(g) else None,
}
