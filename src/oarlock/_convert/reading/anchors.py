"""Paddle's ops that lay boxes over the cells of a feature map. See Note [Reading an op]."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock import tensor as T
from oarlock._convert.reading.entry import Entry, entries
from oarlock._core.tensor import Tensor
from oarlock.vision import ops as V
from oarlock.vision.ops.boxes import cells, extent

_MAX_DENSITY = 64  # reading lists density ** 2 boxes, so a file must not choose it freely


def _table(rows: Any, like: Tensor) -> Tensor:
    return ops.from_array(value=np.array(rows, like._dtype))


def _with_variances(boxes: Tensor, variances: Sequence[float]) -> tuple[Tensor, Tensor]:
    return boxes, ops.broadcast_to(_table(variances, boxes), shape=boxes._shape)


def _anchors(
    x: Tensor, anchor_sizes: Any, aspect_ratios: Any, variances: Any, stride: Any, offset: float
) -> tuple[Tensor, Tensor]:
    shapes = []
    for ratio in aspect_ratios:
        width = math.floor(math.sqrt(stride[0] * stride[1] / ratio) + 0.5)
        height = math.floor(width * ratio + 0.5)
        shapes += [(size / stride[0] * width, size / stride[1] * height) for size in anchor_sizes]
    steps, half = _table(stride, x), (_table(shapes, x) - 1) / 2
    centres = cells(x) * steps + offset * (steps - 1)
    return _with_variances(T.concat([centres - half, centres + half], -1), variances)


def _dense_priors(
    x: Tensor,
    image: Tensor,
    variances: Any,
    clip: bool,
    step_w: float,
    step_h: float,
    offset: float,
    fixed_sizes: Any,
    fixed_ratios: Any,
    densities: Any,
    flatten_to_2d: bool = False,
) -> tuple[Tensor, ...]:
    """A box of each size and ratio at each point of a square grid within each cell."""
    if max(densities) > _MAX_DENSITY:
        raise ValueError(f"a density may be {_MAX_DENSITY}, got {max(densities)}")
    listed = [
        (column, row, density, size * math.sqrt(ratio) / 2, size / math.sqrt(ratio) / 2)
        for size, density in zip(fixed_sizes, densities, strict=True)
        for ratio in fixed_ratios
        for row, column in np.ndindex(density, density)
    ]
    points, density, half = T.split(_table(listed, x), [2, 1, 2], 1)
    pixels = extent(image, x.dtype)
    steps = _table([step_w, step_h], x) if step_w and step_h else pixels / extent(x)
    side = T.floor(steps.mean())
    centres = (cells(x) + offset) * steps - side / 2 + T.floor(side / density) * (points + 0.5)
    low, high = T.clip((centres - half) / pixels, 0), T.clip((centres + half) / pixels, None, 1)
    boxes = T.concat([low, high], -1)
    boxes = T.clip(boxes, 0, 1) if clip else boxes
    return _with_variances(T.flatten(boxes, 0, 2) if flatten_to_2d else boxes, variances)


def _priors(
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
    sizes = min_sizes, max_sizes or None, aspect_ratios, variances
    steps = step_w, step_h
    return V.prior_box(x, image, *sizes, flip, clip, steps, offset, min_max_aspect_ratios_order)


OPS: dict[str, Entry] = entries(
    {"anchor_generator": _anchors, "density_prior_box": _dense_priors, "prior_box": _priors}
)
