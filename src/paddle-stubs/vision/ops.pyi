# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from oarlock._core.tensor import Tensor
from oarlock.vision.ops.convolution import Size
from oarlock.vision.ops.regions import Size
from typing import Any, overload
import builtins as _builtins

from oarlock.vision.ops.convolution import DeformConv2D as DeformConv2D
from oarlock.vision.ops.regions import PSRoIPool as PSRoIPool
from oarlock.vision.ops.regions import RoIAlign as RoIAlign
from oarlock.vision.ops.regions import RoIPool as RoIPool
from oarlock.vision.ops.boxes import box_coder as box_coder
from oarlock.vision.ops.files import decode_jpeg as decode_jpeg
def deform_conv2d(x: Tensor = ..., offset: Tensor = ..., weight: Tensor = ..., bias: Tensor | None = None, stride: Size = 1, padding: Size = 0, dilation: Size = 1, deformable_groups: _builtins.int = 1, groups: _builtins.int = 1, mask: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    "A convolution whose taps are each moved, and read by bilinear interpolation.\n\nArgs:\n    x: The images, `[N, C, H, W]`.\n    offset: The shift `(dy, dx)` of each tap at each place of the result, in pixels:\n        `[N, deformable_groups * kH * kW * 2, H', W']`.\n    weight: The filters, `[filters, C / groups, kH, kW]`.\n    bias: What is added to each filter's result, `[filters]`.\n    stride: The step from one window to the next: one number, or one for each axis.\n    padding: The zeros added at both ends of an axis, in the same form.\n    dilation: The distance between the taps of a window, in the same form.\n    deformable_groups: The input's channels are split into this many parts, with offsets for each.\n    groups: The channels are split into this many parts, which are convolved apart.\n    mask: A weight for each of those taps, `[N, deformable_groups * kH * kW, H', W']`, or None.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    `[N, filters, H', W']`, of the size that a plain convolution gives."
from oarlock.vision.ops.selection import distribute_fpn_proposals as distribute_fpn_proposals
from oarlock.vision.ops.selection import generate_proposals as generate_proposals
from oarlock.vision.ops.selection import matrix_nms as matrix_nms
from oarlock.vision.ops.selection import nms as nms
from oarlock.vision.ops.boxes import prior_box as prior_box
def psroi_pool(x: Tensor = ..., boxes: Tensor = ..., boxes_num: Tensor = ..., output_size: Size = ..., spatial_scale: _builtins.float = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Each bin of each box is the mean of its pixels, in channels that belong to that bin alone.\n\nArgs:\n    x: The feature maps, `[N, C, H, W]`.\n    boxes: The boxes of all images, one image after another, as `[count, 4]`.\n    boxes_num: How many of them each image has, `[N]`.\n    output_size: The bins that a box is cut into: one number, or the rows and the columns.\n    spatial_scale: The factor from the coordinates of the boxes to those of `x`, such as 1 / 16.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    `[count, C / (rows * columns), rows, columns]`.'
from oarlock.vision.ops.files import read_file as read_file
def roi_align(x: Tensor = ..., boxes: Tensor = ..., boxes_num: Tensor = ..., output_size: Size = ..., spatial_scale: _builtins.float = 1.0, sampling_ratio: _builtins.int = -1, aligned: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Each bin of each box is the mean of bilinear samples.\n\nArgs:\n    x: The feature maps, `[N, C, H, W]`.\n    boxes: The boxes of all images, one image after another, as `[count, 4]`.\n    boxes_num: How many of them each image has, `[N]`.\n    output_size: The bins that a box is cut into: one number, or the rows and the columns.\n    spatial_scale: The factor from the coordinates of the boxes to those of `x`, such as 1 / 16.\n    sampling_ratio: The samples along each side of a bin. 0 or less means about one a pixel.\n    aligned: Whether the boxes are moved by half a pixel, to the centres of the pixels.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    `[count, C, rows, columns]`.'
def roi_pool(x: Tensor = ..., boxes: Tensor = ..., boxes_num: Tensor = ..., output_size: Size = ..., spatial_scale: _builtins.float = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Each bin of each box is the greatest of its pixels, or 0 if it has none.\n\nArgs:\n    x: The feature maps, `[N, C, H, W]`.\n    boxes: The boxes of all images, one image after another, as `[count, 4]`.\n    boxes_num: How many of them each image has, `[N]`.\n    output_size: The bins that a box is cut into: one number, or the rows and the columns.\n    spatial_scale: The factor from the coordinates of the boxes to those of `x`, such as 1 / 16.\n    name: Not used. In Paddle it is only a label.\n\nReturns:\n    `[count, C, rows, columns]`.'
from oarlock.vision.ops.yolo import yolo_box as yolo_box
from oarlock.vision.ops.yolo import yolo_loss as yolo_loss
