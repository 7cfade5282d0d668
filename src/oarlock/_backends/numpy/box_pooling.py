"""Pooling boxes (x0, y0, x1, y1) of [N, C, H, W] to one size, on the host."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np


class Bins(NamedTuple):
    """How a box is cut into bins, and what each of them holds."""

    kind: str  # Paddle's op: "roi_align", "psroi_pool" or "roi_pool"
    size: tuple[int, int]
    scale: float
    samples: int = -1  # of roi_align, for each side of a bin; if not positive, about one a pixel
    aligned: bool = False

    def weights(self, start: Any, end: Any, count: int, length: int) -> np.ndarray:
        """[count, length]: each pixel's weight in each bin, along one axis."""
        if self.kind == "roi_align":
            return self._sampled(start, end, count, length)
        if self.kind == "roi_pool":
            first, last = _rounded(start * self.scale), _rounded(end * self.scale)
            return _spans(first, max(last - first + 1, 1), count, length)
        first, last = _rounded(start) * self.scale, (_rounded(end) + 1) * self.scale
        spans = _spans(first, max(last - first, 0.1), count, length)
        return spans / spans.sum(1, keepdims=True).clip(min=1)

    def _sampled(self, start: Any, end: Any, count: int, length: int) -> np.ndarray:
        extent = max((end - start) * self.scale, -math.inf if self.aligned else 1)
        samples = self.samples if self.samples > 0 else max(math.ceil(extent / count), 0)
        steps = (np.arange(count * samples) + 0.5) / max(count * samples, 1)
        points = start * self.scale - 0.5 * self.aligned + extent * steps.reshape(count, samples, 1)
        nearness = (1 - abs(points.clip(0, length - 1) - np.arange(length))).clip(min=0)
        return (nearness * ((points >= -1) & (points <= length))).sum(1) / max(samples, 1)


def _spans(start: Any, extent: Any, count: int, length: int) -> np.ndarray:
    """For each of equal bins, the pixels that it touches."""
    edges = start + np.arange(count + 1, dtype=np.float32)[:, None] * (np.float32(extent) / count)
    return (np.floor(edges[:-1]) <= np.arange(length)) & (np.arange(length) < np.ceil(edges[1:]))


def _rounded(value: Any) -> np.float32:
    return np.float32(math.copysign(math.floor(abs(value) + 0.5), value))


def _touched(weights: np.ndarray) -> slice:
    places = np.flatnonzero(weights.any(0))
    return slice(places[0], places[-1] + 1) if places.size else slice(0, 0)


def _crops(
    x: np.ndarray, boxes: np.ndarray, counts: np.ndarray, bins: Bins
) -> Iterator[tuple[Any, np.ndarray, np.ndarray]]:
    """For each box, the index of the part of `x` under it, and the weights of rows and columns."""
    if counts.sum() != len(boxes) or counts.min(initial=0) < 0:
        raise ValueError(f"the counts must add up to the {len(boxes)} boxes, got {counts.tolist()}")
    for image, (x0, y0, x1, y1) in zip(np.repeat(range(len(x)), counts), boxes, strict=True):
        rows = bins.weights(y0, y1, bins.size[0], x.shape[2]).astype(x.dtype)
        columns = bins.weights(x0, x1, bins.size[1], x.shape[3]).astype(x.dtype)
        down, across = _touched(rows), _touched(columns)
        yield (image, slice(None), down, across), rows[:, down], columns[:, across]


def means(x: np.ndarray, boxes: np.ndarray, counts: np.ndarray, *, bins: Bins) -> np.ndarray:
    channels = x.shape[1] // (math.prod(bins.size) if bins.kind == "psroi_pool" else 1)
    out = np.empty((len(boxes), channels, *bins.size), x.dtype)
    for box, (index, rows, columns) in enumerate(_crops(x, boxes, counts, bins)):
        if bins.kind == "psroi_pool":
            crop = x[index].reshape(channels, *bins.size, rows.shape[1], columns.shape[1])
            out[box] = np.einsum("iy,cijyx,jx->cij", rows, crop, columns)
        else:
            out[box] = rows @ x[index] @ columns.T
    return out


def spread(
    y: np.ndarray, boxes: np.ndarray, counts: np.ndarray, *, shape: tuple[int, ...], bins: Bins
) -> np.ndarray:
    """The transpose of `means`."""
    out = np.zeros(shape, y.dtype)
    for box, (index, rows, columns) in enumerate(_crops(out, boxes, counts, bins)):
        if bins.kind == "psroi_pool":
            shares = np.einsum("iy,cij,jx->cijyx", rows, y[box], columns)
            out[index] += shares.reshape(out[index].shape)
        else:
            out[index] += rows.T @ y[box] @ columns
    return out


def maxima(
    x: np.ndarray, boxes: np.ndarray, counts: np.ndarray, *, bins: Bins
) -> tuple[np.ndarray, np.ndarray]:
    shape, planes = (len(boxes), x.shape[1], *bins.size), np.arange(x.shape[1])
    out, places = np.zeros(shape, x.dtype), np.full(shape, -1, "int64")
    numbers = np.arange(math.prod(x.shape[2:])).reshape(x.shape[2:])
    for box, (index, rows, columns) in enumerate(_crops(x, boxes, counts, bins)):
        for i, j in np.ndindex(bins.size):
            part = _touched(rows[i, None]), _touched(columns[j, None])
            if (pixels := numbers[index[2:]][part].ravel()).size:
                values = x[index][:, part[0], part[1]].reshape(len(planes), pixels.size)
                best = values.argmax(1)
                out[box, :, i, j], places[box, :, i, j] = values[planes, best], pixels[best]
    return out, places
