"""Drivers of the choice of boxes, and of `grid_sample`."""

import functools
import itertools
from typing import Any

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.native import lib
from oarlock._backends.native.movement import CHANNELS_LAST, channels_last, row_major
from oarlock._backends.numpy import boxes

_MOST_PAIRS = 2**24  # the kernel compares each box with every survivor, and NumPy's with neighbours


def _survivors(
    corners: Array,
    threshold: float,
    offset: int = 0,
    eta: float = 1,
    limit: int = -1,
    measure: Any = boxes.overlaps,
) -> Array:
    pairs = len(corners) * (len(corners) if limit < 0 else min(limit, len(corners)))
    if pairs > _MOST_PAIRS or not lib.serves(corners):
        return boxes.survivors(corners, threshold, offset, eta, limit, measure)
    kept, as_detections = np.empty(len(corners), bool), measure is not boxes.overlaps
    lib.survivors(kept, row_major(corners), threshold, offset, eta, limit, as_detections)
    return np.flatnonzero(kept).astype("int64", copy=False)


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
    "nms": _survivors,
    "multiclass_nms": functools.partial(boxes.multiclass_nms, choose=_survivors),
    "generate_proposals": functools.partial(boxes.generate_proposals, choose=_survivors),
    "grid_sample": grid_sample,
}
