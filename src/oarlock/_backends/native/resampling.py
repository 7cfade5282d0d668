"""Drivers of resizing, by the taps that the NumPy kernel finds, and of `grid_sample`."""

import functools
import itertools
from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.native import lib, table
from oarlock._backends.native.movement import (
    CHANNELS_LAST,
    Ints,
    channels_last,
    laid_out,
    memory_order,
    row_major,
)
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


def _samples(x: Array, grid: Array, mode: Any, padding_mode: Any) -> bool:
    if mode != "bilinear" or padding_mode == "reflection" or not lib.serves(x, grid):
        return False
    return x.ndim == grid.ndim == 4 and (len(grid), grid.shape[3]) == (len(x), 2)


def grid_sample(
    x: Array, grid: Array, *, mode: str, padding_mode: str, align_corners: bool
) -> Array:
    if not _samples(x, grid, mode, padding_mode):
        return None
    out = lib.empty((*x.shape[:2], *grid.shape[1:3]), x.dtype, CHANNELS_LAST[4])
    x = x if x.strides[1] == x.itemsize else channels_last(x)
    lib.sample_grid(out, x, row_major(grid), align_corners, padding_mode == "border")
    return out


def grid_sample_grad(x: Array, grid: Array, dy: Array, *, options: Any, wanted: Any) -> Any:
    mode, padding_mode, align_corners = map(
        dict(options).get, ("mode", "padding_mode", "align_corners")
    )
    if not (_samples(x, grid, mode, padding_mode) and lib.serves(x, dy)):
        return None
    found = lib.empty(x.shape, x.dtype, CHANNELS_LAST[4]), lib.empty(grid.shape, x.dtype)
    lib.fill(found[0], 0)
    operands = channels_last(dy), channels_last(x), row_major(grid)
    lib.sample_grid_grad(*found, *operands, align_corners, padding_mode == "border")
    return tuple(itertools.compress(found, wanted))


DRIVERS: dict[str, Any] = {
    "grid_sample": grid_sample,
    "resize": _resize,
    "resize_grad": lambda g, **attrs: resize_grad(g, _along, **attrs) if lib.serves(g) else None,
}
