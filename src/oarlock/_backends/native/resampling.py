"""Drivers of resizing, by the taps that the NumPy kernel finds."""

import functools
from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.native import lib, table
from oarlock._backends.native.movement import laid_out, memory_order
from oarlock._backends.numpy.resampling import Taps, resize, resize_grad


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


DRIVERS = {
    "resize": lambda x, **attrs: resize(x, _along, **attrs) if lib.serves(x) else None,
    "resize_grad": lambda g, **attrs: resize_grad(g, _along, **attrs) if lib.serves(g) else None,
}
