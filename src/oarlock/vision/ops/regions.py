"""Pooling boxes of a feature map to one size. Gradients reach the features, not the boxes.

Shared arguments:
    x: The feature maps, `[N, C, H, W]`.
    boxes: The boxes of all images, one image after another, as `[count, 4]`.
    boxes_num: How many of them each image has, `[N]`.
    output_size: The bins that a box is cut into: one number, or the rows and the columns.
    spatial_scale: The factor from the coordinates of the boxes to those of `x`, such as 1 / 16.
    aligned: Whether the boxes are moved by half a pixel, to the centres of the pixels.
"""

from __future__ import annotations

from typing import Any

from oarlock import nn
from oarlock._backends.numpy.box_pooling import Bins
from oarlock._core.tensor import Tensor
from oarlock._ops.boxes import box_maxima, box_means
from oarlock.tensor._spellings import spellings
from oarlock.vision.transforms._images import Size, pair


def _bins(kind: str, size: Any, scale: float, samples: int = -1, aligned: bool = False) -> Bins:
    rows, columns = map(int, pair(size))
    return Bins(kind, (rows, columns), float(scale), int(samples), bool(aligned))


@spellings
def roi_align(
    x: Tensor,
    boxes: Tensor,
    boxes_num: Tensor,
    output_size: Size,
    spatial_scale: float = 1.0,
    sampling_ratio: int = -1,
    aligned: bool = True,
    name: str | None = None,
) -> Tensor:
    """Each bin of each box is the mean of bilinear samples.

    Args:
        sampling_ratio: The samples along each side of a bin. 0 or less means about one a pixel.

    Returns:
        `[count, C, rows, columns]`.
    """
    bins = _bins("roi_align", output_size, spatial_scale, sampling_ratio, aligned)
    return box_means(x, boxes.detach(), boxes_num, bins=bins)


@spellings
def psroi_pool(
    x: Tensor,
    boxes: Tensor,
    boxes_num: Tensor,
    output_size: Size,
    spatial_scale: float = 1.0,
    name: str | None = None,
) -> Tensor:
    """Each bin of each box is the mean of its pixels, in channels that belong to that bin alone.

    Returns:
        `[count, C / (rows * columns), rows, columns]`.
    """
    bins = _bins("psroi_pool", output_size, spatial_scale)
    return box_means(x, boxes.detach(), boxes_num, bins=bins)


@spellings
def roi_pool(
    x: Tensor,
    boxes: Tensor,
    boxes_num: Tensor,
    output_size: Size,
    spatial_scale: float = 1.0,
    name: str | None = None,
) -> Tensor:
    """Each bin of each box is the greatest of its pixels, or 0 if it has none.

    Returns:
        `[count, C, rows, columns]`.
    """
    bins = _bins("roi_pool", output_size, spatial_scale)
    return box_maxima(x, boxes.detach(), boxes_num, bins=bins)[0]


class _Pooling(nn.Layer):
    def __init__(self, output_size: Size, spatial_scale: float = 1.0) -> None:
        super().__init__()
        self._output_size, self._spatial_scale = output_size, spatial_scale


class RoIAlign(_Pooling):
    """`roi_align` as a layer."""

    def forward(self, x: Tensor, boxes: Tensor, boxes_num: Tensor, aligned: bool = True) -> Tensor:
        """The pooled boxes, `[count, C, rows, columns]`."""
        return roi_align(x, boxes, boxes_num, self._output_size, self._spatial_scale, -1, aligned)


class RoIPool(_Pooling):
    """`roi_pool` as a layer."""

    def forward(self, x: Tensor, boxes: Tensor, boxes_num: Tensor) -> Tensor:
        """The pooled boxes, `[count, C, rows, columns]`."""
        return roi_pool(x, boxes, boxes_num, self._output_size, self._spatial_scale)


class PSRoIPool(_Pooling):
    """`psroi_pool` as a layer."""

    def forward(self, x: Tensor, boxes: Tensor, boxes_num: Tensor) -> Tensor:
        """The pooled boxes, `[count, C / (rows * columns), rows, columns]`."""
        return psroi_pool(x, boxes, boxes_num, self._output_size, self._spatial_scale)
