"""Choosing among boxes. No gradient passes."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._core.dtypes import INT32, INT64
from oarlock._core.sizes import differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._ops import boxes as box_ops
from oarlock._ops.ordering import argsort
from oarlock._ops.selection import repeat_indices
from oarlock.tensor.construction import to_tensor


def _data(x: Any) -> Tensor:
    return x.detach() if isinstance(x, Tensor) else to_tensor(x)


def nms(
    boxes: Tensor,
    iou_threshold: float = 0.3,
    scores: Tensor | None = None,
    category_idxs: Tensor | None = None,
    categories: Sequence[int] | None = None,
    top_k: int | None = None,
) -> Tensor:
    """The indices, best first, of the boxes that no better one of their category overlaps."""
    corners = _data(boxes)
    ranks, kinds = (None if x is None else _data(x) for x in (scores, category_idxs))
    vectors = [x._shape for x in (ranks, kinds) if x is not None]
    if differ(corners._shape[1:], (4,)) or any(differ(n, corners._shape[:1]) for n in vectors):
        raise InvalidArgument(
            "nms: needs [N, 4] boxes with N scores and categories, "
            f"got {list(map(list, [corners._shape, *vectors]))}"
        )

    def survivors(among: Tensor) -> Tensor:
        return box_ops.nms(ops.gather(corners, among), threshold=float(iou_threshold))

    if ranks is None:
        order = ops.arange(shape=corners._shape[:1])
    else:
        order = argsort(ranks, axis=0, descending=True)
    if kinds is None:
        kept = survivors(order)
    else:
        ranked, parts = ops.gather(kinds, order), [ops.arange(shape=(0,))]
        for kind in set(map(int, np.unique(kinds) if categories is None else categories)):
            (members,) = ops.nonzero(ranked == kind)
            parts.append(ops.gather(members, survivors(ops.gather(order, members))))
        kept = ops.concat(*parts, axis=0)
        kept = ops.gather(kept, argsort(kept, axis=0))
    return ops.gather(order, kept if top_k is None else kept[:top_k])


def matrix_nms(
    bboxes: Tensor,
    scores: Tensor,
    score_threshold: float,
    post_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    use_gaussian: bool = False,
    gaussian_sigma: float = 2.0,
    background_label: int = 0,
    normalized: bool = True,
    return_index: bool = False,
    return_rois_num: bool = True,
    name: str | None = None,
) -> tuple[Tensor, Tensor | None, Tensor | None]:
    """Lower the scores of overlapped boxes. Gives rows (class, score, box), counts, indices."""
    rows, places, counts = box_ops.matrix_nms(
        *map(_data, (bboxes, scores)),
        score_threshold=float(score_threshold),
        nms_top_k=int(nms_top_k),
        keep_top_k=int(keep_top_k),
        post_threshold=float(post_threshold),
        use_gaussian=bool(use_gaussian),
        gaussian_sigma=float(gaussian_sigma),
        background_label=int(background_label),
        normalized=bool(normalized),
    )
    return rows, counts if return_rois_num else None, places if return_index else None


def generate_proposals(
    scores: Tensor,
    bbox_deltas: Tensor,
    img_size: Tensor,
    anchors: Tensor,
    variances: Tensor,
    pre_nms_top_n: int = 6000,
    post_nms_top_n: int = 1000,
    nms_thresh: float = 0.5,
    min_size: float = 0.1,
    eta: float = 1.0,
    pixel_offset: bool = False,
    return_rois_num: bool = False,
    name: str | None = None,
) -> tuple[Tensor, Tensor, Tensor | None]:
    """A region proposal network's best boxes, their scores, and the count for each image."""
    corners, chances, counts = box_ops.generate_proposals(
        *map(_data, (scores, bbox_deltas, img_size, anchors, variances)),
        pre_nms_top_n=int(pre_nms_top_n),
        post_nms_top_n=int(post_nms_top_n),
        nms_thresh=float(nms_thresh),
        min_size=float(min_size),
        eta=float(eta),
        pixel_offset=bool(pixel_offset),
    )
    return corners, chances, counts if return_rois_num else None


def distribute_fpn_proposals(
    fpn_rois: Tensor,
    min_level: int,
    max_level: int,
    refer_level: int,
    refer_scale: int,
    pixel_offset: bool = False,
    rois_num: Tensor | None = None,
    name: str | None = None,
) -> tuple[list[Tensor], Tensor, Any]:
    """The boxes of each level by their size, the indices that restore the order, and counts."""
    corners = _data(fpn_rois)
    sides = corners[:, 2:] - corners[:, :2]
    scales = ops.where(sides < 0, 0, sides + int(pixel_offset)).prod(1).sqrt()
    levels = ((scales / refer_scale + 1e-6).log2() + refer_level).floor().clip(min_level, max_level)
    members = [ops.nonzero(levels == level)[0] for level in range(min_level, max_level + 1)]
    restore = ops.cast(argsort(ops.concat(*members, axis=0), axis=0), INT32)[:, None]
    counts = None
    if rois_num is not None:
        given, one = _data(rois_num), ops.constant(1, INT64)
        images = repeat_indices(given, size=given._shape[0])
        counts = [
            ops.cast(ops.scatter_add(one, ops.gather(images, each), shape=given._shape), INT32)
            for each in members
        ]
    return [ops.gather(corners, each) for each in members], restore, counts


def multiclass_nms(
    bboxes: Tensor,
    scores: Tensor,
    rois_num: Tensor | None,
    score_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    nms_threshold: float = 0.3,
    normalized: bool = True,
    nms_eta: float = 1.0,
    background_label: int = 0,
) -> tuple[Tensor, Tensor, Tensor]:
    """`nms` by class, as saved detectors use it. Gives rows (class, score, box), indices, counts.

    Takes [N, M, 4] boxes with [N, classes, M] scores, or [M, classes, 4] with [M, classes].
    """
    return box_ops.multiclass_nms(
        *map(_data, (bboxes, scores)),
        None if rois_num is None else _data(rois_num),
        score_threshold=float(score_threshold),
        nms_top_k=int(nms_top_k),
        keep_top_k=int(keep_top_k),
        nms_threshold=float(nms_threshold),
        normalized=bool(normalized),
        nms_eta=float(nms_eta),
        background_label=int(background_label),
    )
