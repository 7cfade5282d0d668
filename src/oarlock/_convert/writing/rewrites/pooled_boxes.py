"""Means under boxes and their transpose, as products with each pixel's weight in each bin."""

from typing import Any

from oarlock import _ops as ops
from oarlock._backends.numpy.box_pooling import Bins
from oarlock._convert.writing.rewrites.shared import (
    clamped,
    counting,
    filled,
    greatest,
    picked,
    repeat,
    total,
)
from oarlock._core.dtypes import FLOAT32
from oarlock._core.sizes import Shape
from oarlock._core.tensor import Tensor
from oarlock._ops.discrete import ceil
from oarlock._ops.selection import repeat_indices


def _rounded(x: Tensor) -> Tensor:
    return ops.cast(ops.sign(x) * ops.floor(abs(x) + 0.5), FLOAT32)


def _weights(start: Tensor, end: Tensor, count: int, length: int, bins: Bins) -> Tensor:
    """[count, length], for one box along one axis. See `Bins.weights`."""
    dtype, pixels = start._dtype, counting(length, dtype=start._dtype)
    if bins.kind == "psroi_pool":
        first = _rounded(start) * bins.scale
        width = ops.maximum((_rounded(end) + 1) * bins.scale - first, 0.1) / count
        low, high = (first + (counting(count, 1, FLOAT32) + side) * width for side in (0, 1))
        inside = ops.cast((ops.floor(low) <= pixels) & (pixels < ceil(high)), dtype)
        return inside / ops.maximum(total(inside, keepdim=True), 1)
    extent = (end - start) * bins.scale
    extent = extent if bins.aligned else ops.maximum(extent, 1)
    samples = bins.samples if bins.samples > 0 else greatest(ceil(extent / count))
    divisor = ops.maximum(filled((), samples, dtype), 1)
    steps = counting(count, 2, dtype) + (counting(samples, 1, dtype) + 0.5) / divisor
    points = start * bins.scale - 0.5 * bins.aligned + extent * steps / count
    nearness = ops.maximum(1 - abs(clamped(points, 0, length - 1) - pixels), 0)
    return total(ops.where((points >= -1) & (points <= length), nearness, 0), 1) / divisor


def _for_box(box: Tensor, shape: Shape, bins: Bins) -> tuple[Tensor, Tensor]:
    """What goes left and right of an image's planes, as `_planes` has them."""
    x0, y0, x1, y1 = (ops.get_slice(box, index=(at,)) for at in range(4))
    rows = _weights(y0, y1, bins.size[0], shape[2], bins)
    columns = _weights(x0, x1, bins.size[1], shape[3], bins)
    if bins.kind == "psroi_pool":
        return ops.insert_axes(rows, (1, 2)), ops.insert_axes(columns, (2,))
    return rows, ops.swap_axes(columns)


def _planes(shape: Shape, bins: Bins) -> Shape:
    """Of one image. Where each bin has channels of its own, they get axes of their own."""
    if bins.kind != "psroi_pool":
        return shape[1:]
    return (shape[1] // (bins.size[0] * bins.size[1]), *bins.size, *shape[2:])


def _box_means(x: Tensor, corners: Tensor, counts: Tensor, *, bins: Bins) -> Tensor:
    images, planes = repeat_indices(counts, size=x._shape[0]), _planes(x._shape, bins)

    def one_more(i: Tensor, found: Tensor) -> list[Tensor]:
        left, right = _for_box(ops.cast(picked(corners, i, 0), x._dtype), x._shape, bins)
        image = ops.reshape(picked(x, picked(images, i, 0), 0), shape=planes)
        means = ops.reshape(ops.matmul(ops.matmul(left, image), right), shape=(1, *shape))
        return [ops.concat(found, means, axis=0)]

    shape = planes[0], *bins.size
    return repeat(filled((), corners._shape[0]), one_more, filled((0, *shape), 0, x._dtype))[0]


def _box_means_grad(y: Tensor, corners: Tensor, counts: Tensor, *, shape: Shape, bins: Bins) -> Any:
    images = repeat_indices(counts, size=shape[0])

    def one_more(i: Tensor, found: Tensor) -> list[Tensor]:
        left, right = _for_box(ops.cast(picked(corners, i, 0), y._dtype), shape, bins)
        shares = picked(y, i, 0)
        shares = ops.insert_axes(shares, (3, 4)) if bins.kind == "psroi_pool" else shares
        spread = ops.matmul(ops.matmul(ops.swap_axes(left), shares), ops.swap_axes(right))
        own = counting(shape[0], 3) == picked(images, i, 0)
        return [found + ops.where(own, ops.reshape(spread, shape=shape[1:]), 0)]

    return repeat(filled((), corners._shape[0]), one_more, filled(shape, 0, y._dtype))[0]


DEFINITIONS: dict[str, Any] = {"box_means": _box_means, "box_means_grad": _box_means_grad}
