"""Choosing among boxes, for a format that has plain suppression alone. All images go at once.

Each follows its NumPy kernel, and holds the overlaps of one box at a time.
"""

import math
from typing import Any

from oarlock import _ops as ops
from oarlock._backends.numpy.boxes import LARGEST_GROWTH
from oarlock._convert.writing.lowering import idiom
from oarlock._convert.writing.rewrites.shared import (
    anywhere,
    clamped,
    counting,
    filled,
    greatest,
    iterate,
    merged,
    picked,
    repeat,
    total,
)
from oarlock._core.dtypes import BOOL, FLOAT32, INT32, INT64
from oarlock._core.sizes import Spec, smaller, unknown
from oarlock._core.tensor import Tensor
from oarlock._graph.conditional import cond
from oarlock._ops.ordering import argsort, argtopk, take_along
from oarlock._ops.selection import repeat_indices


@idiom
def unsuppressed(boxes: Spec, ranks: Spec, *, threshold: float, limit: int) -> Spec:
    """Rows (set, 0, box) of the survivors among [sets, boxes, 4] whose rank is positive."""
    return Spec((unknown(), 3), INT64)


def _corners(boxes: Tensor) -> tuple[Tensor, Tensor]:
    return ops.slice_axis(boxes, -1, 0, 2), ops.slice_axis(boxes, -1, 2, 4)


def _joined(*parts: Tensor) -> Tensor:
    return ops.concat(*parts, axis=parts[0].ndim - 1)


def _area(sides: Tensor) -> Tensor:
    return ops.prod_(sides, axes=(sides.ndim - 1,))


def _overlaps(a: Tensor, b: Tensor, offset: int) -> Tensor:
    (a_low, a_high), (b_low, b_high) = _corners(a), _corners(b)
    sides = ops.minimum(a_high, b_high) - ops.maximum(a_low, b_low)
    shared = _area(ops.where(sides < 0, 0, sides + offset))
    union = _area(a_high - a_low + offset) + _area(b_high - b_low + offset) - shared
    return shared / ops.where(union > 0, union, 1)


def _detected_overlaps(a: Tensor, b: Tensor, offset: int, if_flat: float = math.inf) -> Tensor:
    """A box that is inside out has no area, and two flat ones that touch overlap by `if_flat`."""
    (a_low, a_high), (b_low, b_high) = _corners(a), _corners(b)
    gaps, own = (a_low > b_high) | (b_low > a_high), (a_high - a_low, b_high - b_low)
    shared = _area(ops.minimum(a_high, b_high) - ops.maximum(a_low, b_low) + offset)
    first, second = (_area(ops.where(x < 0, 0, x + offset)) for x in own)
    share = ops.where(
        (shared == 0) & (first + second == 0), if_flat, shared / (first + second - shared)
    )
    return ops.where(ops.any_(gaps, axes=(gaps.ndim - 1,)), 0, share)


def _one_by_one(
    boxes: Tensor,
    left: Tensor,
    threshold: float,
    offset: int,
    eta: float,
    limit: int,
    measure: Any = _overlaps,
) -> Any:
    """`_survivors` as a loop, which in each round keeps the best box that is `left` in each set."""
    sets, places = counting(left._shape[0], 1), counting(left._shape[1])

    def step(done: Tensor, most: Tensor, kept: Tensor, left: Tensor, worst: Tensor) -> list[Tensor]:
        first = ops.argmax(ops.cast(left, INT32), axis=1, keepdim=True)
        chosen = left & (places == first)
        worst = ops.maximum(worst, measure(ops.gather(boxes, sets, first), boxes, offset))
        most = ops.where(most > 0.5, most * min(eta, 1), most)
        return [done + 1, most, kept | chosen, left & ~chosen & (worst <= most), worst]

    def goes_on(done: Tensor, most: Tensor, kept: Tensor, left: Tensor, worst: Tensor) -> Tensor:
        return anywhere(left) & (done != limit)

    none, zeros = filled(left._shape, False, BOOL), filled(left._shape, 0, boxes._dtype)
    start = filled((), 0), filled((), threshold, boxes._dtype), none, left, zeros
    return iterate(goes_on, step, *start)[2]


def _survivors(
    boxes: Tensor, alive: Tensor, threshold: float, offset: int = 0, eta: float = 1, limit: int = -1
) -> Tensor:
    """Which of [sets, boxes, 4], best first, overlap no earlier survivor of their set too much."""
    (low, high), count = _corners(boxes), alive._shape[1]

    def by_loop() -> Tensor:
        return _one_by_one(boxes, alive, threshold, offset, eta, limit)

    def at_once() -> Tensor:
        ranks = ops.insert_axes(ops.where(alive, count - counting(count, dtype=FLOAT32), -1), (1,))
        upright = _joined(low, ops.maximum(high + offset, low))  # one that is inside out is empty
        rows = unsuppressed(upright, ranks, threshold=threshold, limit=limit)
        places = (ops.get_slice(rows, index=(slice(None), at)) for at in (0, 2))
        return ops.scatter(filled(alive._shape, 0), filled((), 1), *places) > 0

    if not 0 <= threshold <= 1 or (eta < 1 and threshold > 0.5):
        return by_loop()
    if not offset:
        return at_once()
    # Boxes that include their far corner are a pixel wider. Those that are less than a pixel apart
    # then overlap, though they should not, which only the narrowest can do by the threshold.
    narrow = ops.any_((high - low + 1) * threshold < 1, axes=(2,))
    return cond(anywhere(narrow & alive), by_loop, at_once)


def _nms(corners: Tensor, *, threshold: float) -> Tensor:
    alive = filled((1, corners._shape[0]), True, BOOL)
    return ops.nonzero(_survivors(ops.insert_axes(corners, (0,)), alive, threshold))[1]


def _best(scores: Tensor, passes: Tensor, limit: int) -> Tensor:
    """Along the last axis, the places by falling score: those that pass, and as few others."""
    count = greatest(total(ops.cast(passes, INT64)))
    count = count if limit < 0 else smaller(count, limit)
    masked = ops.where(passes, scores, -math.inf)
    return argtopk(masked, k=count, axis=scores.ndim - 1, largest=True)


def _candidates(scores: Tensor, passes: Any, background: int, limit: int) -> tuple[Tensor, ...]:
    """Of [images, classes, boxes]: the best places, their scores, and whether they count."""
    passes = passes & (counting(scores._shape[1], 1) != background)
    places = _best(scores, passes, limit)
    return places, take_along(scores, places, 2), take_along(passes, places, 2)


def _detections(kept: Tensor, columns: list[Tensor], limit: int, by_class: bool) -> tuple[Any, ...]:
    """`columns` are the scores, boxes and indices, each for [images, classes, candidates]."""
    labels = ops.broadcast_to(counting(kept._shape[1], 1), shape=kept._shape)
    kept, labels, scores, boxes, indices = (merged(x, 1, 3) for x in (kept, labels, *columns))
    order = _best(scores, kept, limit)
    order = take_along(order, argsort(order, axis=1), 1) if by_class else order
    chosen = take_along(kept, order, 1)
    images, slots = ops.nonzero(chosen)
    places = ops.gather(order, images, slots)
    label, score, box, index = (
        ops.gather(x, images, places) for x in (labels, scores, boxes, indices)
    )
    leading = (ops.insert_axes(ops.cast(x, box._dtype), (1,)) for x in (label, score))
    return _joined(*leading, box), ops.insert_axes(index, (1,)), total(ops.cast(chosen, INT32))


def _multiclass_nms(corners: Tensor, scores: Tensor, counts: Tensor | None, **attrs: Any) -> Any:
    options, shared = (attrs["background_label"], attrs["nms_top_k"]), scores.ndim == 3
    passes = scores > attrs["score_threshold"]
    if not shared:  # each image gets all the boxes, of which only its own pass
        count = 1 if counts is None else counts._shape[0]
        owners = 0 if counts is None else repeat_indices(counts, size=count)
        passes = ops.swap_axes(passes) & (counting(count, 2) == owners)
        scores = ops.broadcast_to(ops.swap_axes(scores), shape=passes._shape)
    places, chances, alive = _candidates(scores, passes, *options)
    images, classes, count = scores._shape
    if shared:
        indices = counting(images, 2) * count + places
    else:
        indices = places * classes + counting(classes, 1)
    boxes = ops.gather(merged(corners, 0, 2), indices)
    rule = attrs["nms_threshold"], int(not attrs["normalized"]), attrs["nms_eta"]
    sets, left, limit = merged(boxes, 0, 2), merged(alive, 0, 2), attrs["keep_top_k"]
    low, high = _corners(sets)
    # The format's own suppression measures boxes that are flat or inside out in another way.
    degenerate = ops.any_(high - low <= 0 if attrs["normalized"] else high < low, axes=(2,))
    kept = cond(
        anywhere(degenerate & left),
        lambda: _one_by_one(sets, left, *rule, limit, _detected_overlaps),
        lambda: _survivors(sets, left, *rule, limit),
    )
    kept = ops.reshape(kept, shape=alive._shape)
    columns = [kept, chances, boxes, indices]
    if not shared:  # each class then keeps the order of its boxes
        order = argsort(places, axis=2)
        columns = [take_along(x, order, 2) for x in (kept, chances, indices)]
        columns.insert(2, ops.gather(merged(corners, 0, 2), columns[2]))
    return _detections(columns[0], columns[1:], limit, by_class=True)


def _matrix_nms(corners: Tensor, scores: Tensor, **attrs: Any) -> Any:
    options = attrs["background_label"], attrs["nms_top_k"]
    places, chances, alive = _candidates(scores, scores > attrs["score_threshold"], *options)
    indices = counting(scores._shape[0], 2) * scores._shape[2] + places
    boxes, count = ops.gather(merged(corners, 0, 2), indices), places._shape[2]

    def step(i: Tensor, worst: Tensor, decays: Tensor) -> list[Tensor]:
        shared = _detected_overlaps(
            picked(boxes, merged(i), 2), boxes, int(not attrs["normalized"]), 0
        )
        own, later = picked(worst, merged(i), 2), counting(count) > i
        if attrs["use_gaussian"]:
            share = ops.exp((own * own - shared * shared) * attrs["gaussian_sigma"])
        else:
            share = (1 - shared) / ops.maximum(1 - own, 1e-10)
        pairs = (ops.maximum(worst, shared), worst), (ops.minimum(decays, share), decays)
        return [ops.where(later, *pair) for pair in pairs]

    lowered = chances * repeat(count, step, ops.zeros_like(chances), ops.ones_like(chances))[1]
    kept = alive & (lowered > attrs["post_threshold"])
    return _detections(kept, [lowered, boxes, indices], attrs["keep_top_k"], by_class=False)


def _generate_proposals(
    scores: Tensor, deltas: Tensor, sizes: Tensor, anchors: Tensor, variances: Tensor, **attrs: Any
) -> Any:
    def by_anchor(x: Tensor) -> Tensor:
        return merged(ops.move_axis(x, 1, -1), 1)

    scores, offset = by_anchor(scores), int(attrs["pixel_offset"])
    order = _best(scores, filled(scores._shape, True, BOOL), attrs["pre_nms_top_n"] or -1)
    priors, spreads = (
        ops.gather(ops.reshape(x, shape=(scores._shape[1], 4)), order) for x in (anchors, variances)
    )
    codes = ops.reshape(by_anchor(deltas), shape=(*scores._shape, 4))
    shift, growth = _corners(ops.gather(codes, counting(scores._shape[0], 1), order) * spreads)
    size = _corners(priors)[1] - _corners(priors)[0] + offset
    middle = _corners(priors)[0] + size * (0.5 + shift)
    half = ops.exp(ops.minimum(growth, LARGEST_GROWTH)) * size / 2
    limits = ops.insert_axes(ops.gather(ops.swap_axes(sizes), ops.constant([1, 0])), (2,))
    limits = ops.cast(ops.transpose(limits, perm=(1, 2, 0)), middle._dtype) - offset
    low, high = (clamped(x, 0, limits) for x in (middle - half, middle + half - offset))
    large = ~ops.any_(high - low + offset < max(attrs["min_size"], 1), axes=(2,))
    # An image with no box that is large enough gets one of zeros.
    blank = ~ops.any_(large, axes=(1,), keepdim=True) & (counting(large._shape[1]) == 0)
    rows = _joined(low, high, ops.insert_axes(take_along(scores, order, 1), (2,)))
    rows, kept = ops.where(ops.insert_axes(blank, (2,)), 0, rows), large | blank
    if (threshold := attrs["nms_thresh"]) > 0:
        options = threshold, offset, attrs["eta"], attrs["post_nms_top_n"] or -1
        kept = _survivors(ops.slice_axis(rows, 2, 0, 4), kept, *options)
    found = ops.split(ops.gather(rows, *ops.nonzero(kept)), sizes=(4, 1), axis=1)
    return *found, total(ops.cast(kept, INT32))


DEFINITIONS: dict[str, Any] = {
    "generate_proposals": _generate_proposals,
    "matrix_nms": _matrix_nms,
    "multiclass_nms": _multiclass_nms,
    "nms": _nms,
}
