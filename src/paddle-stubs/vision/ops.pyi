# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from oarlock._core.tensor import Tensor
from typing import Any, overload
import builtins as _builtins

from oarlock.vision.ops.convolution import DeformConv2D as DeformConv2D
from oarlock.vision.ops.regions import PSRoIPool as PSRoIPool
from oarlock.vision.ops.regions import RoIAlign as RoIAlign
from oarlock.vision.ops.regions import RoIPool as RoIPool
from oarlock.vision.ops.boxes import box_coder as box_coder
from oarlock.vision.ops.files import decode_jpeg as decode_jpeg
def deform_conv2d(x: Tensor = ..., offset: Tensor = ..., weight: Tensor = ..., bias: Tensor | None = None, stride: Any = 1, padding: Any = 0, dilation: Any = 1, deformable_groups: _builtins.int = 1, groups: _builtins.int = 1, mask: Tensor | None = None, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'A convolution whose taps are moved by `offset`, in pairs (dy, dx), and weighted by `mask`.'
from oarlock.vision.ops.selection import distribute_fpn_proposals as distribute_fpn_proposals
from oarlock.vision.ops.selection import generate_proposals as generate_proposals
from oarlock.vision.ops.selection import matrix_nms as matrix_nms
from oarlock.vision.ops.selection import nms as nms
from oarlock.vision.ops.boxes import prior_box as prior_box
def psroi_pool(x: Tensor = ..., boxes: Tensor = ..., boxes_num: Tensor = ..., output_size: Any = ..., spatial_scale: _builtins.float = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Each bin of each box is the mean of its pixels, in channels that belong to that bin alone.'
from oarlock.vision.ops.files import read_file as read_file
def roi_align(x: Tensor = ..., boxes: Tensor = ..., boxes_num: Tensor = ..., output_size: Any = ..., spatial_scale: _builtins.float = 1.0, sampling_ratio: _builtins.int = -1, aligned: _builtins.bool = True, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Each bin of each box (x0, y0, x1, y1) is the mean of bilinear samples.'
def roi_pool(x: Tensor = ..., boxes: Tensor = ..., boxes_num: Tensor = ..., output_size: Any = ..., spatial_scale: _builtins.float = 1.0, name: _builtins.str | None = None, **kwargs: Any) -> Tensor:
    'Each bin of each box is the greatest of its pixels, or 0 if it has none.'
from oarlock.vision.ops.yolo import yolo_box as yolo_box
from oarlock.vision.ops.yolo import yolo_loss as yolo_loss
