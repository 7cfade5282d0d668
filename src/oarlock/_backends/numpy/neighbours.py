"""Finds the boxes (x0, y0, x1, y1) that touch, without trying every pair."""

import math

import numpy as np

_FAN = 16  # the children of a node
_MOST_ROOTS = 256


def _touch(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    apart = (a[..., 0] > b[..., 2]) | (a[..., 1] > b[..., 3])
    return ~(apart | (b[..., 0] > a[..., 2]) | (b[..., 1] > a[..., 3]))


def _by_place(boxes: np.ndarray) -> np.ndarray:
    """An order in which any run of boxes lies close together: along Morton's curve."""
    ranks = np.argsort(np.argsort(boxes[:, :2], axis=0), axis=0)
    codes = np.zeros(len(boxes), "int64")
    for bit in range(len(boxes).bit_length()):
        codes |= (ranks[:, 0] >> bit & 1) << 2 * bit | (ranks[:, 1] >> bit & 1) << 2 * bit + 1
    return np.argsort(codes)


class Neighbours:
    """A tree of bounding boxes. A box that is not finite touches all."""

    def __init__(self, boxes: np.ndarray) -> None:
        boxes = boxes.astype("float64")
        boxes[~np.isfinite(boxes).all(1)] = -math.inf, -math.inf, math.inf, math.inf
        self._boxes = boxes
        self._order = _by_place(boxes) if len(boxes) > _MOST_ROOTS else np.arange(len(boxes))
        self._levels = [boxes[self._order]]  # from the roots to the boxes themselves
        while len(below := self._levels[0]) > _MOST_ROOTS:
            starts = np.arange(0, len(below), _FAN)
            low = np.minimum.reduceat(below[:, :2], starts)
            self._levels.insert(0, np.hstack([low, np.maximum.reduceat(below[:, 2:], starts)]))

    def of(self, numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The pairs of one of these boxes and any that it touches, in the order of `numbers`."""
        asked, nodes = np.nonzero(_touch(self._boxes[numbers, None], self._levels[0]))
        asked = numbers[asked]
        for level in self._levels[1:]:
            children = nodes[:, None] * _FAN + np.arange(_FAN)
            near = _touch(self._boxes[asked, None], level.take(children, axis=0, mode="clip"))
            rows, columns = np.nonzero(near & (children < len(level)))
            asked, nodes = asked[rows], children[rows, columns]
        return asked, self._order[nodes]
