"""The ops of detection networks. A box is `(x0, y0, x1, y1)`.

Shared arguments:
    img_size: The height and the width of each image, `[N, 2]`.
    pixel_offset: Whether a box includes its far corner, so that its width is `x1 - x0 + 1`.
    normalized, box_normalized: False if a box includes its far corner, so that its width is
        `x1 - x0 + 1`.
    return_rois_num: Whether to give the number of boxes of each image, rather than None.
"""

from oarlock._core.calls import publish as _publish
from oarlock._core.docstrings import explain as _explain
from oarlock.vision.ops.boxes import box_coder, prior_box
from oarlock.vision.ops.convolution import ConvNormActivation, DeformConv2D, deform_conv2d
from oarlock.vision.ops.files import decode_jpeg, read_file
from oarlock.vision.ops.regions import PSRoIPool, RoIAlign, RoIPool, psroi_pool, roi_align, roi_pool
from oarlock.vision.ops.selection import (
    distribute_fpn_proposals,
    generate_proposals,
    matrix_nms,
    nms,
)
from oarlock.vision.ops.yolo import yolo_box, yolo_loss

__all__ = [
    "DeformConv2D", "PSRoIPool", "RoIAlign", "RoIPool", "box_coder", "decode_jpeg", "deform_conv2d",
    "distribute_fpn_proposals", "generate_proposals", "matrix_nms", "nms", "prior_box",
    "psroi_pool", "read_file", "roi_align", "roi_pool", "yolo_box", "yolo_loss",
]  # fmt: skip


_publish(globals(), __all__)

_explain(globals())
