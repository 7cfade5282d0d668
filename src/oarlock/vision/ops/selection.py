"""Choosing among boxes. No gradient passes."""

from __future__ import annotations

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
    categories: Sequence[int] | np.ndarray | Tensor | None = None,
    top_k: int | None = None,
) -> Tensor:
    """Non-maximum suppression: keep each box that overlaps no better one that was kept.

    Args:
        boxes: The candidates, `[N, 4]`.
        iou_threshold: Two boxes overlap if their intersection over union is above this.
        scores: How good each is, `[N]`. Without them, an earlier box is better.
        category_idxs: The category of each, `[N]`. Only boxes of one category suppress each other.
        categories: The categories to keep. None means all that occur.
        top_k: The most boxes to keep.

    Returns:
        The int64 indices of the boxes that are kept, best first.
    """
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
    """Lower the score of each box by how much better ones of its class overlap it.

    Args:
        bboxes: The `M` boxes of each image, `[N, M, 4]`.
        scores: Their scores, `[N, classes, M]`.
        score_threshold: The score that a box must exceed to be looked at.
        post_threshold: The score that it must exceed after the lowering.
        nms_top_k: The most boxes of a class to look at, or -1 for all.
        keep_top_k: The most boxes to keep for an image, or -1 for all.
        use_gaussian: Whether a score falls as `exp(-gaussian_sigma * iou ** 2)`, not as `1 - iou`.
        gaussian_sigma: The factor in that exponent.
        background_label: The class to leave out, or -1 for none.
        return_index: Whether to give the index of each box among all `N * M`, rather than None.

    Returns:
        The rows `(class, score, x0, y0, x1, y1)` as `[count, 6]`, the number of each image as
        `[N]`, and the indices as `[count, 1]`.
    """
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
    """A region proposal network's best boxes: its anchors moved, clipped and suppressed.

    Args:
        scores: The score of each of the `A` anchors of each cell, `[N, A, H, W]`.
        bbox_deltas: Their shifts and log sizes, `[N, 4 * A, H, W]`.
        anchors: The anchors, `[H, W, A, 4]`.
        variances: The factors on the deltas, of the same shape.
        pre_nms_top_n: The most anchors of an image to look at.
        post_nms_top_n: The most boxes to keep for an image.
        nms_thresh: A box is dropped if its intersection over union with a better one is above this.
        min_size: The least side of a box. It counts as at least 1.
        eta: If below 1, each kept box multiplies the threshold by this, while that is above 0.5.

    Returns:
        The boxes as `[count, 4]`, their scores as `[count, 1]`, and the number of each image.
    """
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
    """Sort boxes into the levels of a feature pyramid by their size.

    A box's level is `floor(refer_level + log2(sqrt(area) / refer_scale))`.

    Args:
        fpn_rois: The boxes, `[count, 4]`.
        min_level, max_level: The limits on the level, both included.
        rois_num: How many of the boxes each image has, `[N]`.

    Returns:
        A list of each level's boxes; the indices `[count, 1]` that put their concatenation back in
        order; and with `rois_num` a list of each level's counts, or else None.
    """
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
