"""Choosing among boxes (x0, y0, x1, y1), on the host. Memory grows with their number alone."""

import itertools
import math
from typing import Any

import numpy as np

from oarlock._backends.numpy.neighbours import Neighbours
from oarlock._backends.numpy.ties import best_first

_AT_ONCE = 32  # the boxes whose overlaps are held at once


def overlaps(a: np.ndarray, b: np.ndarray, offset: float = 0) -> np.ndarray:
    """Intersection over union. With an `offset` of 1, a box includes its far corner."""
    sides = np.minimum(a[..., 2:], b[..., 2:]) - np.maximum(a[..., :2], b[..., :2])
    shared = np.where(sides < 0, 0, sides + offset).prod(-1)
    union = sum((box[..., 2:] - box[..., :2] + offset).prod(-1) for box in (a, b)) - shared
    return shared / np.where(union > 0, union, 1)


def _detected_overlaps(a: np.ndarray, b: np.ndarray, offset: float) -> np.ndarray:
    """As Paddle measures detections, which clipping leaves flat or inside out.

    One that is inside out has no area, and two flat ones that touch overlap by NaN.
    """
    apart = ((a[..., :2] > b[..., 2:]) | (b[..., :2] > a[..., 2:])).any(-1)
    sides = np.minimum(a[..., 2:], b[..., 2:]) - np.maximum(a[..., :2], b[..., :2])
    shared, own = (sides + offset).prod(-1), (box[..., 2:] - box[..., :2] for box in (a, b))
    union = sum(np.where(x < 0, 0, x + offset).prod(-1) for x in own) - shared
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(apart, 0, shared / union)


def _best(scores: np.ndarray, count: int = -1) -> np.ndarray:
    """Indices by falling score; all of them for a negative count."""
    return np.argsort(-scores, kind="stable")[: None if count < 0 else count]


def survivors(
    boxes: np.ndarray,
    threshold: float,
    offset: int = 0,
    eta: float = 1,
    limit: int = -1,
    measure: Any = overlaps,
) -> np.ndarray:
    """The first `limit` boxes that overlap no earlier survivor by more than `threshold`.

    `worst` holds each box's largest overlap with a survivor so far. Each turn measures the next few
    boxes that are still alive against their neighbours, and then decides on them one by one.
    """
    kept: list[int] = []
    neighbours, worst = Neighbours(boxes), np.zeros(len(boxes), boxes.dtype)
    start, ahead = 0, _AT_ONCE
    while start < len(boxes):
        alive = worst[start : start + ahead] <= threshold
        alive[0] |= not start  # the best survives whatever the threshold
        turn = start + np.flatnonzero(alive)[:_AT_ONCE]
        start = turn[-1] + 1 if len(turn) == _AT_ONCE else start + ahead
        ahead *= 1 if len(turn) == _AT_ONCE else 2  # where few are left, look further
        first, second = neighbours.of(turn)
        matters = (second > first) & (worst[second] <= threshold)
        first, second = first[matters], second[matters]
        shared = measure(boxes[first], boxes[second], offset)
        cuts = [0, *np.searchsorted(first, turn, "right").tolist()]
        for box, (low, high) in zip(turn.tolist(), itertools.pairwise(cuts), strict=True):
            if len(kept) == limit:
                return np.array(kept, np.int64)
            if not box or worst[box : box + 1] <= threshold:
                kept.append(box)
                worst[second[low:high]] = np.maximum(worst[second[low:high]], shared[low:high])
                threshold *= eta if eta < 1 and threshold > 0.5 else 1
    return np.array(kept, np.int64)


def _detections(found: list[np.ndarray], dtype: np.dtype) -> tuple[np.ndarray, ...]:
    """From each image's rows (class, score, box, index): the rows, the indices and the counts."""
    rows, counts = np.concatenate([np.zeros((0, 7)), *found]), list(map(len, found))
    return rows[:, :6].astype(dtype), rows[:, 6:].astype("int32"), np.array(counts, "int32")


def _candidates(chances: np.ndarray, threshold: float, count: int) -> np.ndarray:
    order = np.flatnonzero(chances > threshold)
    return order[_best(chances[order], count)]


def multiclass_nms(
    corners: np.ndarray,
    table: np.ndarray,
    counts: np.ndarray | None,
    *,
    score_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    nms_threshold: float,
    normalized: bool,
    nms_eta: float,
    background_label: int,
    choose: Any = survivors,
) -> tuple[np.ndarray, ...]:
    images: Any
    if table.ndim == 3:
        shape = (*table.shape, 4)
        numbers = np.arange(corners[..., 0].size).reshape(len(table), 1, table.shape[2])
        spread = np.broadcast_to(corners[:, None], shape)
        images = spread, table, np.broadcast_to(numbers, table.shape)
    else:
        cuts: Any = [] if counts is None else np.cumsum(counts)[:-1]
        parts = corners, table, np.arange(table.size).reshape(table.shape)
        images = [np.split(part.swapaxes(0, 1), cuts, 1) for part in parts]
    found = []
    for image in zip(*images, strict=True):
        rows, least = np.zeros((0, 7)), score_threshold
        for label in np.flatnonzero((image[1] > least).any(1)).tolist():
            boxes, chances, places = (part[label] for part in image)
            if label == background_label:
                continue
            order = _candidates(chances, least, nms_top_k)
            if not len(order):
                continue
            options = nms_threshold, int(not normalized), nms_eta, keep_top_k, _detected_overlaps
            kept = order[choose(boxes[order], *options)]
            kept = kept if table.ndim == 3 else np.sort(kept)
            columns = [np.full(len(kept), label), chances[kept], boxes[kept], places[kept]]
            rows = np.concatenate([rows, np.column_stack(columns)])
            if 0 <= keep_top_k < len(rows):  # from now on, a box must beat the worst of these
                rows = rows[np.sort(_best(rows[:, 1], keep_top_k))]
                least = float(rows[:, 1].min(initial=np.inf))
        found.append(rows)
    return _detections(found, corners.dtype)


def _decays(boxes: np.ndarray, offset: int, sigma: float | None) -> np.ndarray:
    """For each box, the share of its score that the boxes before it leave."""
    worst, decays = np.zeros(len(boxes), boxes.dtype), np.ones(len(boxes), boxes.dtype)
    neighbours = Neighbours(boxes)
    for start in range(0, len(boxes), _AT_ONCE):
        later, earlier = neighbours.of(np.arange(start, min(start + _AT_ONCE, len(boxes))))
        later, earlier = later[earlier < later], earlier[earlier < later]
        shared = _detected_overlaps(boxes[later], boxes[earlier], offset)
        shared = np.where(np.isnan(shared), 0, shared)
        np.maximum.at(worst, later, shared)
        if sigma is None:
            each = (1 - shared) / (1 - worst[earlier]).clip(min=1e-10)
        else:
            each = np.exp((worst[earlier] ** 2 - shared**2) * sigma)
        np.minimum.at(decays, later, each)
    return decays


def matrix_nms(
    corners: np.ndarray,
    tables: np.ndarray,
    *,
    score_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    post_threshold: float,
    use_gaussian: bool,
    gaussian_sigma: float,
    background_label: int,
    normalized: bool,
) -> tuple[np.ndarray, ...]:
    found, sigma = [], gaussian_sigma if use_gaussian else None
    for image, (boxes, table) in enumerate(zip(corners, tables, strict=True)):
        rows = [np.zeros((0, 7))]
        for label, chances in enumerate(table):
            if label == background_label:
                continue
            order = _candidates(chances, score_threshold, nms_top_k)
            lowered = chances[order] * _decays(boxes[order], int(not normalized), sigma)
            labels, places = np.full(len(order), label), image * len(boxes) + order
            columns = np.column_stack([labels, lowered, boxes[order], places])
            rows.append(columns[lowered > post_threshold])
        joined = np.concatenate(rows)
        found.append(joined[_best(joined[:, 1], keep_top_k)])
    return _detections(found, corners.dtype)


LARGEST_GROWTH = math.log(1000 / 16)  # of a proposal's side over its anchor's, as a logarithm


def generate_proposals(
    scores: np.ndarray,
    deltas: np.ndarray,
    sizes: np.ndarray,
    anchors: np.ndarray,
    variances: np.ndarray,
    *,
    pre_nms_top_n: int,
    post_nms_top_n: int,
    nms_thresh: float,
    min_size: float,
    eta: float,
    pixel_offset: bool,
    choose: Any = survivors,
) -> tuple[np.ndarray, ...]:
    priors, spreads = anchors.reshape(-1, 4), variances.reshape(-1, 4)
    found, offset = [], int(pixel_offset)
    for chances, codes, limits in zip(scores, deltas, sizes, strict=True):
        chances = chances.transpose(1, 2, 0).ravel()
        order = best_first(chances, pre_nms_top_n)
        code = codes.transpose(1, 2, 0).reshape(-1, 4)[order] * spreads[order]
        size = priors[order, 2:] - priors[order, :2] + offset
        middle = priors[order, :2] + size * (0.5 + code[:, :2])
        half = np.exp(code[:, 2:].clip(max=LARGEST_GROWTH)) * size / 2
        boxes = np.hstack([middle - half, middle + half - offset])
        boxes = boxes.clip(0, np.tile(limits[1::-1], 2) - offset)
        large = (boxes[:, 2:] - boxes[:, :2] + offset >= max(min_size, 1)).all(1)
        rows = np.column_stack([boxes, chances[order]])[large] if large.any() else np.zeros((1, 5))
        if nms_thresh > 0:
            rows = rows[choose(rows[:, :4], nms_thresh, offset, eta, post_nms_top_n or -1)]
        found.append(rows)
    rows, counts = np.concatenate([np.zeros((0, 5)), *found]), list(map(len, found))
    corners, chances = (part.astype(scores.dtype) for part in np.split(rows, [4], 1))
    return corners, chances, np.array(counts, "int32")
