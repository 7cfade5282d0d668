"""Drivers of the choice of boxes."""

import functools
from typing import Any

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.native import lib
from oarlock._backends.native.movement import row_major
from oarlock._backends.numpy import boxes

# The native kernel compares each box with every survivor. Beyond so many pairs NumPy's is faster,
# since it compares only boxes that touch.
_MOST_PAIRS = 2**24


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


DRIVERS: dict[str, Any] = {
    "nms": _survivors,
    "multiclass_nms": functools.partial(boxes.multiclass_nms, choose=_survivors),
    "generate_proposals": functools.partial(boxes.generate_proposals, choose=_survivors),
}
