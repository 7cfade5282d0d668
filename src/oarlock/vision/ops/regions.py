"""Pooling boxes of a feature map to one size. Gradients reach the features, not the boxes."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import oarlock
from oarlock import nn
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock.tensor._spellings import spellings
from oarlock.vision.transforms._images import pair

# From a box's start and end on an axis, the number of bins and the axis's length, to a matrix with
# each pixel's weight in each bin.
Weights = Callable[[Any, Any, int, int], np.ndarray]


def _weighted_boxes(
    x: Tensor, boxes: Tensor, boxes_num: Tensor, size: Any, weights: Weights
) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """For each box its image, and the weights of the rows and of the columns."""
    counts, corners = np.asarray(boxes_num), np.asarray(boxes)
    if x.ndim != 4 or counts.shape != (len(x),) or corners.shape != (counts.sum(), 4):
        raise InvalidArgument(
            "needs NCHW features, [count, 4] boxes and the count for each image, "
            f"got {x.shape}, {boxes.shape} and {counts.tolist()}"
        )
    for image, (x0, y0, x1, y1) in zip(np.repeat(range(len(x)), counts), corners, strict=True):
        yield int(image), weights(y0, y1, size[0], x.shape[2]), weights(x0, x1, size[1], x.shape[3])


def _averaged(x: Tensor, boxes: Tensor, boxes_num: Tensor, size: Any, weights: Weights) -> Tensor:
    """[boxes, rows, columns, channels], each bin a weighted sum of pixels."""
    _, channels, height, width = x.shape
    bins, pixels, shares = [np.zeros(0, np.int64)], [np.zeros(0, np.int64)], [np.zeros(0)]
    for box, (image, rows, columns) in enumerate(
        _weighted_boxes(x, boxes, boxes_num, size, weights)
    ):
        (i, y), (j, z) = rows.nonzero(), columns.nonzero()
        bins.append(np.add.outer((box * size[0] + i) * size[1], j).ravel())
        pixels.append(np.add.outer((image * height + y) * width, z).ravel())
        shares.append(np.outer(rows[i, y], columns[j, z]).ravel())
    table = x.transpose([0, 2, 3, 1]).reshape([-1, channels])
    terms = table[oarlock.to_tensor(np.concatenate(pixels))] * oarlock.to_tensor(
        np.concatenate(shares)[:, None], x.dtype
    )
    sums = oarlock.zeros([len(boxes) * math.prod(size), channels], x.dtype)
    sums = sums.index_add(oarlock.to_tensor(np.concatenate(bins)), 0, terms)
    return sums.reshape([-1, *size, channels])


def _spans(start: Any, extent: Any, bins: int, length: int) -> np.ndarray:
    """For each of equal bins, the pixels that it touches."""
    edges = start + np.arange(bins + 1, dtype=np.float32)[:, None] * (np.float32(extent) / bins)
    return (np.floor(edges[:-1]) <= np.arange(length)) & (np.arange(length) < np.ceil(edges[1:]))


def _rounded(value: Any) -> np.float32:
    return np.float32(math.copysign(math.floor(abs(value) + 0.5), value))


@spellings
def roi_align(
    x: Tensor,
    boxes: Tensor,
    boxes_num: Tensor,
    output_size: Any,
    spatial_scale: float = 1.0,
    sampling_ratio: int = -1,
    aligned: bool = True,
    name: str | None = None,
) -> Tensor:
    """Each bin of each box (x0, y0, x1, y1) is the mean of bilinear samples."""

    def weights(start: float, end: float, bins: int, length: int) -> np.ndarray:
        extent = max((end - start) * spatial_scale, -math.inf if aligned else 1)
        samples = sampling_ratio if sampling_ratio > 0 else max(math.ceil(extent / bins), 0)
        steps = (np.arange(bins * samples).reshape(bins, samples, 1) + 0.5) / max(bins * samples, 1)
        points = start * spatial_scale - 0.5 * aligned + extent * steps
        nearness = (1 - abs(points.clip(0, length - 1) - np.arange(length))).clip(min=0)
        return (nearness * ((points >= -1) & (points <= length))).sum(1) / max(samples, 1)

    return _averaged(x, boxes, boxes_num, pair(output_size), weights).transpose([0, 3, 1, 2])


@spellings
def psroi_pool(
    x: Tensor,
    boxes: Tensor,
    boxes_num: Tensor,
    output_size: Any,
    spatial_scale: float = 1.0,
    name: str | None = None,
) -> Tensor:
    """Each bin of each box is the mean of its pixels, in channels that belong to that bin alone."""
    size = pair(output_size)
    count = math.prod(size)
    if count <= 0 or x.shape[1] % count:
        raise InvalidArgument(f"psroi_pool: the {count} bins must divide the {x.shape[1]} channels")

    def weights(start: float, end: float, bins: int, length: int) -> np.ndarray:
        first, last = _rounded(start) * spatial_scale, (_rounded(end) + 1) * spatial_scale
        spans = _spans(first, max(last - first, 0.1), bins, length)
        return spans / spans.sum(1, keepdims=True).clip(min=1)

    channels = x.shape[1] // count
    means = _averaged(x, boxes, boxes_num, size, weights).reshape([-1, count, channels, count])
    return means.diagonal(axis1=1, axis2=3).reshape([-1, channels, *size])


@spellings
def roi_pool(
    x: Tensor,
    boxes: Tensor,
    boxes_num: Tensor,
    output_size: Any,
    spatial_scale: float = 1.0,
    name: str | None = None,
) -> Tensor:
    """Each bin of each box is the greatest of its pixels, or 0 if it has none."""

    def spans(start: float, end: float, bins: int, length: int) -> np.ndarray:
        first, last = _rounded(start * spatial_scale), _rounded(end * spatial_scale)
        return _spans(first, max(last - first + 1, 1), bins, length)

    size, values = pair(output_size), x.numpy()
    _, channels, height, width = values.shape
    chosen = np.full((len(boxes), channels, *size), values.size)  # past the end, where a 0 is put
    for box, (image, rows, columns) in enumerate(_weighted_boxes(x, boxes, boxes_num, size, spans)):
        planes = (image * channels + np.arange(channels)) * height * width
        for i, j in np.ndindex(size):
            pixels = np.add.outer(
                np.flatnonzero(rows[i]) * width, np.flatnonzero(columns[j])
            ).ravel()
            if pixels.size:
                best = values[image].reshape(channels, -1)[:, pixels].argmax(1)
                chosen[box, :, i, j] = planes + pixels[best]
    return oarlock.concat([x.flatten(), oarlock.zeros([1], x.dtype)])[oarlock.to_tensor(chosen)]


class _Pooling(nn.Layer):
    def __init__(self, output_size: Any, spatial_scale: float = 1.0) -> None:
        super().__init__()
        self._output_size, self._spatial_scale = output_size, spatial_scale


class RoIAlign(_Pooling):
    """`roi_align` as a layer."""

    def forward(self, x: Tensor, boxes: Tensor, boxes_num: Tensor, aligned: bool = True) -> Tensor:
        return roi_align(x, boxes, boxes_num, self._output_size, self._spatial_scale, -1, aligned)


class RoIPool(_Pooling):
    """`roi_pool` as a layer."""

    def forward(self, x: Tensor, boxes: Tensor, boxes_num: Tensor) -> Tensor:
        return roi_pool(x, boxes, boxes_num, self._output_size, self._spatial_scale)


class PSRoIPool(_Pooling):
    """`psroi_pool` as a layer."""

    def forward(self, x: Tensor, boxes: Tensor, boxes_num: Tensor) -> Tensor:
        return psroi_pool(x, boxes, boxes_num, self._output_size, self._spatial_scale)
