"""Paddle's ops for detection heads, as ours. See Note [Reading an op]."""

import functools
from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np

from oarlock._core import dtypes, trees
from oarlock._core.sizes import Spec
from oarlock._core.tensor import Tensor, wrap
from oarlock._graph.python_calls import call_python
from oarlock.vision import ops as V
from oarlock.vision.ops.selection import multiclass_nms

_MAX_PRIORS = 2**22  # they are computed as the program is read


def _described(result: str, like: Tensor) -> Spec:
    """A result is like "int32 -1 1"."""
    kind, *sizes = result.split()
    return Spec([*map(int, sizes)], like._dtype if kind == "float" else dtypes.to_numpy(kind))


def _on_host(*results: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Makes a function of `vision.ops` one op of a graph."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def apply(first: Tensor, **others: Any) -> Any:
            tensors = {name: x for name, x in others.items() if isinstance(x, Tensor)}

            def run(x: Tensor, *rest: Tensor) -> tuple[Tensor, ...]:
                given = others | dict(zip(tensors, rest, strict=True))
                return tuple(trees.leaves(function(x, **given)))

            specs = [_described(result, first) for result in results]
            return call_python(first, *tensors.values(), function=run, results=specs)

        return apply

    return decorate


@_on_host("float -1 6", "int32 -1 1", "int32 -1")
def _matrix_nms(
    x: Tensor,
    scores: Tensor,
    score_threshold: float,
    nms_top_k: int,
    keep_top_k: int,
    post_threshold: float = 0,
    use_gaussian: bool = False,
    gaussian_sigma: float = 2,
    background_label: int = 0,
    normalized: bool = True,
) -> Any:
    limits = score_threshold, post_threshold, nms_top_k, keep_top_k
    options = use_gaussian, gaussian_sigma, background_label, normalized
    rows, counts, places = V.matrix_nms(x, scores, *limits, *options, return_index=True)
    return rows, places, counts


@_on_host("float -1 4", "float -1 1", "int32 -1")
def _generate_proposals(
    x: Tensor,
    deltas: Tensor,
    image: Tensor,
    anchors: Tensor,
    variances: Tensor,
    pre_nms_top_n: int,
    post_nms_top_n: int,
    nms_thresh: float,
    min_size: float,
    eta: float,
    pixel_offset: bool = True,
) -> Any:
    options = pre_nms_top_n, post_nms_top_n, nms_thresh, min_size, eta, pixel_offset
    return V.generate_proposals(x, deltas, image, anchors, variances, *options, True)


def _distribute(
    x: Tensor,
    counts: Tensor | None,
    min_level: int,
    max_level: int,
    refer_level: int,
    refer_scale: int,
    declared: list[Any],
    pixel_offset: bool = True,
) -> Any:
    options, n = (min_level, max_level, refer_level, refer_scale), max_level - min_level + 1
    if n != len(declared[0]):
        raise ValueError(f"it has {len(declared[0])} results for {n} levels")

    @_on_host(*["float -1 4"] * n, "int32 -1 1", *["int32 -1"] * n)
    def run(x: Tensor, counts: Tensor | None) -> Any:
        counts = wrap(np.array(x._shape[:1], "int32")) if counts is None else counts
        return V.distribute_fpn_proposals(x, *options, pixel_offset, counts)

    found = run(x, counts=counts)
    return list(found[:n]), list(found[n + 1 :]), found[n]


def _prior_box(
    x: Tensor,
    image: Tensor,
    min_sizes: Any,
    max_sizes: Any,
    aspect_ratios: Any,
    variances: Any,
    flip: bool,
    clip: bool,
    step_w: float,
    step_h: float,
    offset: float,
    min_max_aspect_ratios_order: bool = False,
) -> Any:
    each = len(min_sizes) * (2 + 2 * len(aspect_ratios))  # at most
    if (count := each * prod(max(n, 1) for n in x._shape[2:])) > _MAX_PRIORS:
        raise ValueError(f"it may make {_MAX_PRIORS} boxes, got up to {count}")
    sizes = min_sizes, max_sizes or None, aspect_ratios, variances
    steps = step_w, step_h
    return V.prior_box(x, image, *sizes, flip, clip, steps, offset, min_max_aspect_ratios_order)


def _box_coder(
    x: Tensor,
    spread: Tensor | None,
    y: Tensor,
    code_type: str,
    box_normalized: bool,
    axis: int = 0,
    variance: Any = (),
) -> Tensor:
    given = (list(variance) or None) if spread is None else spread
    return V.box_coder(x, given, y, code_type, box_normalized, axis)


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


def _roi_align(
    x: Tensor,
    boxes: Tensor,
    counts: Tensor,
    pooled_height: int,
    pooled_width: int,
    spatial_scale: float,
    sampling_ratio: int,
    aligned: bool = False,
) -> Tensor:
    size = pooled_height, pooled_width
    return V.roi_align(x, boxes, counts, size, spatial_scale, sampling_ratio, aligned)


def _roi_pool(
    x: Tensor,
    boxes: Tensor,
    counts: Tensor,
    pooled_height: int,
    pooled_width: int,
    spatial_scale: float,
) -> Tensor:
    return V.roi_pool(x, boxes, counts, (pooled_height, pooled_width), spatial_scale)


OPS: dict[str, Callable[..., Any]] = {
    "box_coder": _box_coder,
    "deformable_conv": _deformable_conv,
    "distribute_fpn_proposals": _distribute,
    "generate_proposals": _generate_proposals,
    "matrix_nms": _matrix_nms,
    "multiclass_nms3": _on_host("float -1 6", "int32 -1 1", "int32 -1")(multiclass_nms),
    "nms": _on_host("int64 -1")(lambda x, threshold: V.nms(x, threshold)),
    "prior_box": _prior_box,
    "roi_align": _on_host("float -1 -1 -1 -1")(_roi_align),
    "roi_pool": _on_host("float -1 -1 -1 -1")(_roi_pool),
    "yolo_box": V.yolo_box,
}
