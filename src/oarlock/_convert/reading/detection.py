"""Paddle's ops for detection heads, as ours. See Note [Reading an op].

Paddle 2 says by an operand how many boxes each image has, and Paddle 1 by their LoD.
"""

from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock import tensor as T
from oarlock._convert.reading.entry import IDLE, Entry, Sequences, check_count, entries, extending
from oarlock._convert.reading.sequences import counted, or_minus_one, places_in, tally
from oarlock._core import dtypes
from oarlock._core.sizes import larger, smaller
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock.vision import ops as V
from oarlock.vision.ops.selection import multiclass_nms


def _counts(regions: Sequences, counts: Tensor | None) -> Tensor:
    return ops.cast(regions.lengths, dtypes.INT32) if counts is None else counts


@extending(multiclass_nms, without="bboxes rois_num")
def _multiclass_nms(regions: Sequences, scores: Tensor, counts: Any, **others: Any) -> Any:
    counts = None if scores.ndim == 3 else _counts(regions, counts)
    rows, places, counts = multiclass_nms(regions.rows, scores, counts, **others)
    return Sequences(rows, counted(counts)), Sequences(places, counted(counts)), counts


@extending(_multiclass_nms, without="counts")
def _first_multiclass_nms(regions: Sequences, **others: Any) -> Sequences:
    """Paddle 1's op. If it finds nothing, it gives the row [-1], with a LoD of one image."""
    found = _multiclass_nms(regions, counts=None, **others)[0]
    some = smaller(found.rows._shape[0], 1)
    lengths = ops.slice_axis(found.lengths, 0, 0, larger(found.lengths._shape[0] * some, 1))
    return or_minus_one(Sequences(found.rows, lengths + (1 - some)))


@extending(V.matrix_nms, without="bboxes return_index return_rois_num")
def _matrix_nms(x: Tensor, **others: Any) -> Any:
    rows, counts, places = V.matrix_nms(x, **others, return_index=True)
    return Sequences(rows, counted(counts)), places, counts  # type: ignore[arg-type]


@extending(V.generate_proposals, without="scores return_rois_num pixel_offset")
def _proposals(x: Tensor, *, predicts: bool, pixel_offset: bool = True, **others: Any) -> Any:
    if predicts:  # Paddle's Predictor has no subnormal numbers, and each tie changes the order
        x = ops.where(abs(x) < float(np.finfo(x._dtype).tiny), 0, x)
    *found, counts = V.generate_proposals(
        x, **others, pixel_offset=pixel_offset, return_rois_num=True
    )
    return *(Sequences(y, counted(counts)) for y in found), counts  # type: ignore[arg-type]


@extending(_proposals, without="min_size")
def _first_proposals(x: Tensor, *, min_size: float, **others: Any) -> Any:
    if min_size > 1:  # it would be measured in the image before its scaling
        raise Unsupported(f"needs a min_size of 1 at most, got {min_size}")
    return _proposals(x, min_size=min_size, **others)


def _distribute(
    regions: Sequences,
    counts: Tensor | None,
    min_level: int,
    max_level: int,
    refer_level: int,
    refer_scale: int,
    declared: list[Any],
    pixel_offset: bool = True,
) -> Any:
    options, n = (min_level, max_level, refer_level, refer_scale), max_level - min_level + 1
    check_count(declared, n, "levels")
    if counts is None and regions.known_lengths is None:
        counts = ops.full(shape=(1,), value=regions.rows._shape[0], dtype=dtypes.INT32)
    given = _counts(regions, counts)
    levels, restore, each = V.distribute_fpn_proposals(regions.rows, *options, pixel_offset, given)
    return list(map(Sequences, levels, map(counted, each))), each, restore


def _collect(
    regions: list[Sequences], scores: list[Tensor], counts: list[Tensor] | None, post_nms_topn: int
) -> Any:
    """The best boxes of all levels and images together, put in the order of their images."""
    levels = regions
    if counts:
        levels = [Sequences(x.rows, counted(n)) for x, n in zip(regions, counts, strict=True)]
    best = T.flip(T.argsort(T.flatten(T.concat(scores))), 0)[:post_nms_topn]  # of equals, the last
    owners = ops.gather(T.concat([places_in(level)[1] for level in levels]), best)
    rows = ops.gather(T.concat([x.rows for x in levels]), ops.gather(best, T.argsort(owners)))
    lengths = tally(owners, levels[0].lengths._shape[0])
    return Sequences(rows, lengths), ops.cast(lengths, dtypes.INT32)


def _inside(corners: Tensor, image: Tensor) -> Tensor:
    """`image` has rows (height, width, scale). The boxes lie in it as it was before its scaling."""
    sides = T.floor(T.flip(image[..., :2], -1) / image[..., 2:] + 0.5)
    return T.clip(T.minimum(corners, T.concat([sides, sides], -1) - 1), 0)


def _box_clip(regions: Sequences, image: Tensor) -> Tensor:
    each = ops.gather(image, places_in(regions)[1])
    corners = T.reshape(regions.rows, [0, prod(regions.rows._shape[1:]) // 4, 4])
    return ops.reshape(_inside(corners, T.unsqueeze(each, 1)), shape=regions.rows._shape)


def _box_coder(
    x: Tensor,
    spread: Tensor | None,
    regions: Sequences,
    code_type: str,
    box_normalized: bool,
    axis: int = 0,
    variance: Any = (),
) -> Sequences:
    given = (list(variance) or None) if spread is None else spread
    return regions.holding(V.box_coder(x, given, regions.rows, code_type, box_normalized, axis))


def _deformable_conv(
    x: Tensor,
    offset: Tensor,
    weight: Tensor,
    mask: Tensor | None,
    strides: Any,
    paddings: Any,
    dilations: Any,
    deformable_groups: int,
    groups: int,
) -> Tensor:
    window = strides, paddings, dilations
    return V.deform_conv2d(x, offset, weight, None, *window, deformable_groups, groups, mask)


def _decode_and_assign(
    priors: Tensor, spread: Tensor, codes: Tensor, scores: Tensor, box_clip: float
) -> tuple[Tensor, Tensor]:
    """Each class's box, and that of the best class but the background."""
    steps = T.reshape(codes, [0, scores._shape[1], 4]) * T.flatten(spread)[:4]
    steps = T.concat([steps[..., :2], T.clip(steps[..., 2:], None, box_clip)], -1)
    corners = V.box_coder(priors, None, steps, "decode_center_size", False, 1)
    best = ops.gather(corners, ops.arange(shape=scores._shape[:1]), scores[:, 1:].argmax(1) + 1)
    return T.flatten(corners, 1), best


def _retinanet(
    codes: list[Tensor],
    scores: list[Tensor],
    anchors: list[Tensor],
    image: Tensor,
    score_threshold: float,
    nms_top_k: int,
    nms_threshold: float,
    nms_eta: float,
    keep_top_k: int,
) -> Sequences:
    """Each level gives its best scores, and the last has no threshold. Classes count from 1."""
    boxes, kept, image = [], [], T.unsqueeze(image, 1)
    for at, (steps, chances, priors) in enumerate(zip(codes, scores, anchors, strict=True)):
        corners = V.box_coder(priors, None, steps, "decode_center_size", False)
        boxes.append(_inside(corners / image[..., 2:], image))
        ranks = T.argsort(T.argsort(T.flatten(chances, 1), 1, descending=True), 1)
        good = chances > (score_threshold if at < len(codes) - 1 else 0)
        if nms_top_k > -1:
            good = good & (ops.reshape(ranks, shape=chances._shape) < nms_top_k)
        kept.append(ops.where(good, chances, -1))
    options = -0.5, -1, keep_top_k, nms_threshold, False, nms_eta, -1
    table = ops.swap_axes(T.concat(kept, 1))
    rows, _, counts = multiclass_nms(T.concat(boxes, 1), table, None, *options)
    owners = places_in(Sequences(rows, counted(counts)))[1]
    order = T.argsort(rows[:, 1], descending=True)
    order = ops.gather(order, T.argsort(ops.gather(owners, order)))
    return Sequences(
        ops.gather(T.concat([rows[:, :1] + 1, rows[:, 1:]], 1), order), counted(counts)
    )


def _overlaps(x: Tensor, y: Tensor, box_normalized: bool = True) -> Tensor:
    x, offset = T.unsqueeze(x, 1), int(not box_normalized)
    sides = T.minimum(x[..., 2:], y[:, 2:]) - T.maximum(x[..., :2], y[:, :2]) + offset
    areas = [(box[..., 2:] - box[..., :2] + offset).prod(-1) for box in (x, y)]
    shared = T.clip(sides, 0).prod(-1)
    return shared / (areas[0] + areas[1] - shared + 1e-10)


def _polygon_box_transform(x: Tensor) -> Tensor:
    """Even channels are distances from four times the column, and odd ones from the row."""
    rows, columns = ops.arange(shape=(x._shape[2], 1)), ops.arange(shape=x._shape[3:])
    places = ops.where(ops.arange(shape=(x._shape[1], 1, 1)) % 2 == 0, columns, rows)
    return ops.cast(4 * places, x._dtype) - x


def _pooling(function: Callable[..., Tensor], **options: Any) -> Callable[..., Any]:
    @extending(function, without="boxes boxes_num output_size")
    def pool(
        x: Tensor,
        regions: Sequences,
        counts: Tensor | None,
        pooled_height: int,
        pooled_width: int,
        **others: Any,
    ) -> Sequences:
        where = regions.rows, _counts(regions, counts), (pooled_height, pooled_width)
        return regions.holding(function(x, *where, **options | others))

    return pool


@extending(V.yolo_loss)
def _yolo_loss(x: Tensor, gt_box: Tensor, gt_label: Tensor, gt_score: Any, **others: Any) -> Tensor:
    """The op has `gt_score` among its operands, and the function after its attributes."""
    return V.yolo_loss(x, gt_box, gt_label, gt_score=gt_score, **others)


OPS = entries(
    {
        "box_clip": _box_clip,
        "box_coder": _box_coder,
        "box_decoder_and_assign": _decode_and_assign,
        "collect_fpn_proposals": _collect,
        "deformable_conv": Entry(_deformable_conv, im2col_step=IDLE),
        "distribute_fpn_proposals": _distribute,
        "generate_proposals": _proposals,
        "iou_similarity": _overlaps,
        "legacy_generate_proposals": _first_proposals,
        "matrix_nms": _matrix_nms,
        "multiclass_nms": _first_multiclass_nms,
        "multiclass_nms3": _multiclass_nms,
        "nms": lambda x, threshold: V.nms(x, threshold),
        "polygon_box_transform": _polygon_box_transform,
        "psroi_pool": Entry(_pooling(V.psroi_pool), output_channels=IDLE),
        "retinanet_detection_output": _retinanet,
        "roi_align": _pooling(V.roi_align, aligned=False),
        "roi_pool": _pooling(V.roi_pool),
        "yolo_box": V.yolo_box,
        "yolo_loss": _yolo_loss,
    }
)
