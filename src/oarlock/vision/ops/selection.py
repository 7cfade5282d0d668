"""Choosing among boxes."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock.tensor.construction import to_tensor
from oarlock.vision.ops.boxes import overlaps


def _best(scores: np.ndarray, count: int | None = None) -> np.ndarray:
    """Indices by falling score; all of them for a negative count."""
    return np.argsort(-scores, kind="stable")[: None if count is None or count < 0 else count]


def _survivors(boxes: np.ndarray, threshold: float, offset: int = 0, eta: float = 1) -> np.ndarray:
    """The indices of the boxes that overlap no earlier survivor by more than `threshold`."""
    kept: list[int] = []
    worst = np.zeros(len(boxes))
    for i, box in enumerate(boxes):
        if not kept or worst[i] <= threshold:
            kept.append(i)
            worst[i:] = np.maximum(worst[i:], overlaps(box, boxes[i:], offset))
            threshold *= eta if eta < 1 and threshold > 0.5 else 1
    return np.array(kept, np.int64)


def nms(
    boxes: Tensor,
    iou_threshold: float = 0.3,
    scores: Tensor | None = None,
    category_idxs: Tensor | None = None,
    categories: Sequence[int] | None = None,
    top_k: int | None = None,
) -> Tensor:
    """The indices, best first, of the boxes that no better one of their category overlaps."""
    corners = np.asarray(boxes)
    ranks = -np.arange(len(corners)) if scores is None else np.asarray(scores)
    kinds = np.zeros(len(corners)) if category_idxs is None else np.asarray(category_idxs)
    if corners.shape[1:] != (4,) or not ranks.shape == kinds.shape == corners.shape[:1]:
        raise InvalidArgument(
            "nms: needs [N, 4] boxes with N scores and categories, "
            f"got {list(corners.shape)}, {list(ranks.shape)} and {list(kinds.shape)}"
        )
    order, kept = _best(ranks), np.zeros(len(corners), bool)
    for kind in np.unique(kinds) if categories is None or category_idxs is None else categories:
        members = order[kinds[order] == int(kind)]
        kept[members[_survivors(corners[members], iou_threshold)]] = True
    return to_tensor(order[kept[order]][:top_k], "int64")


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
    found, counts = [], []
    for image, (boxes, table) in enumerate(
        zip(np.asarray(bboxes), np.asarray(scores), strict=True)
    ):
        rows = [np.zeros((0, 7))]
        for label, chances in enumerate(table):
            order = _best(chances, nms_top_k)
            order = order[chances[order] > score_threshold]
            if label == background_label or not order.size:
                continue
            shared = np.tril(overlaps(boxes[order, None], boxes[order], 0 if normalized else 1), -1)
            worst = shared.max(1)
            if use_gaussian:
                decay = np.exp((worst**2 - shared**2) * gaussian_sigma)
            else:
                decay = (1 - shared) / (1 - worst).clip(min=1e-10)
            lowered = chances[order] * decay.min(
                1, initial=1, where=np.tri(len(order), k=-1, dtype=bool)
            )
            columns = [
                np.full(len(order), label),
                lowered,
                boxes[order],
                image * len(boxes) + order,
            ]
            rows.append(np.column_stack(columns)[lowered > post_threshold])
        joined = np.concatenate(rows)
        found.append(joined[_best(joined[:, 1], keep_top_k)])
        counts.append(len(found[-1]))
    result = np.concatenate(found)
    return (
        to_tensor(result[:, :6], bboxes.dtype),
        to_tensor(counts, "int32") if return_rois_num else None,
        to_tensor(result[:, 6:], "int32") if return_index else None,
    )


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
    priors, spreads = (np.asarray(x).reshape(-1, 4) for x in (anchors, variances))
    found, offset = [], int(pixel_offset)
    for chances, codes, limits in zip(
        *map(np.asarray, (scores, bbox_deltas, img_size)), strict=True
    ):
        chances = chances.transpose(1, 2, 0).ravel()
        order = _best(chances, pre_nms_top_n or None)
        code = codes.transpose(1, 2, 0).reshape(-1, 4)[order] * spreads[order]
        size = priors[order, 2:] - priors[order, :2] + offset
        middle = priors[order, :2] + size * (0.5 + code[:, :2])
        half = np.exp(code[:, 2:].clip(max=math.log(1000 / 16))) * size / 2
        boxes = np.hstack([middle - half, middle + half - offset])
        boxes = boxes.clip(0, np.tile(limits[1::-1], 2) - offset)
        large = (boxes[:, 2:] - boxes[:, :2] + offset >= max(min_size, 1)).all(1)
        rows = np.column_stack([boxes, chances[order]])[large] if large.any() else np.zeros((1, 5))
        if nms_thresh > 0:
            rows = rows[_survivors(rows[:, :4], nms_thresh, offset, eta)]
            rows = rows[:post_nms_top_n] if post_nms_top_n > 0 else rows
        found.append(rows)
    result, counts = np.concatenate(found), to_tensor(list(map(len, found)), "int32")
    return (
        to_tensor(result[:, :4], scores.dtype),
        to_tensor(result[:, 4:], scores.dtype),
        counts if return_rois_num else None,
    )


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
    boxes = np.asarray(fpn_rois)
    sides = boxes[:, 2:] - boxes[:, :2]
    scales = np.sqrt(np.where(sides < 0, 0, sides + pixel_offset).prod(1))
    levels = np.floor(np.log2(scales / refer_scale + 1e-6) + refer_level).clip(min_level, max_level)
    masks = [levels == level for level in range(min_level, max_level + 1)]
    restore = to_tensor(np.argsort(np.argsort(levels, kind="stable"))[:, None], "int32")
    counts = None
    if rois_num is not None:
        images = np.repeat(range(len(rois_num)), np.asarray(rois_num))
        counts = [
            to_tensor(np.bincount(images[mask], minlength=len(rois_num)), "int32") for mask in masks
        ]
    return [to_tensor(boxes[mask]) for mask in masks], restore, counts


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
    corners, table = np.asarray(bboxes), np.asarray(scores)
    if table.ndim == 3:
        shape = (*table.shape, 4)
        numbers = np.arange(corners[..., 0].size).reshape(len(table), 1, -1)
        images = (
            np.broadcast_to(corners[:, None], shape),
            table,
            np.broadcast_to(numbers, shape[:3]),
        )
    else:
        cuts: Any = [] if rois_num is None else np.cumsum(np.asarray(rois_num))[:-1]
        parts = corners, table, np.arange(table.size).reshape(table.shape)
        images = tuple(np.split(part.swapaxes(0, 1), cuts, 1) for part in parts)  # type: ignore[assignment]
    found = []
    for image in zip(*images, strict=True):
        rows = [np.zeros((0, 7))]
        for label, (boxes, chances, places) in enumerate(zip(*image, strict=True)):
            order = np.flatnonzero((chances > score_threshold) & (label != background_label))
            order = order[_best(chances[order], nms_top_k)]
            kept = order[_survivors(boxes[order], nms_threshold, int(not normalized), nms_eta)]
            columns = [np.full(len(kept), label), chances[kept], boxes[kept], places[kept]]
            rows.append(np.column_stack(columns))
        joined = np.concatenate(rows)
        found.append(joined[np.sort(_best(joined[:, 1], keep_top_k))])
    result, counts = np.concatenate(found), to_tensor(list(map(len, found)), "int32")
    return to_tensor(result[:, :6], bboxes.dtype), to_tensor(result[:, 6:], "int32"), counts
