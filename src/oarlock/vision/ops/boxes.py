"""Anchor boxes, and boxes relative to them. A box is (x0, y0, x1, y1)."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

import oarlock
from oarlock import _ops as ops
from oarlock._core import trees
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import TensorData


def box_coder(
    prior_box: Tensor,
    prior_box_var: TensorData | None,
    target_box: Tensor,
    code_type: str = "encode_center_size",
    box_normalized: bool = True,
    axis: int = 0,
    name: str | None = None,
) -> Tensor:
    """Encode boxes relative to priors, as shifts of the centre and logs of the size, or decode.

    Args:
        prior_box: The priors, `[M, 4]`.
        prior_box_var: What the codes are divided by: `[M, 4]`, four numbers, or None for ones.
        target_box: The boxes to encode, `[N, 4]`, or the codes to decode, `[N, M, 4]`.
        code_type: "encode_center_size" or "decode_center_size".
        axis: For decoding, the axis of `target_box` along which the priors are repeated. With 1
            they are `[N, 4]`.

    Returns:
        The codes or the boxes, `[N, M, 4]`.
    """
    if code_type not in ("encode_center_size", "decode_center_size"):
        raise InvalidArgument(
            f"box_coder: code_type must be encode_ or decode_center_size, got {code_type!r}"
        )
    offset, variance = 0 if box_normalized else 1, prior_box_var
    if not isinstance(variance, Tensor):
        variance = oarlock.to_tensor([1] * 4 if variance is None else variance, prior_box.dtype)
    if code_type == "decode_center_size" and axis == 1:
        prior_box, variance = prior_box.unsqueeze(-2), variance.unsqueeze(-2)
    size = prior_box[..., 2:] - prior_box[..., :2] + offset
    centre = prior_box[..., :2] + size / 2
    if code_type == "encode_center_size":
        low, high = target_box[:, None, :2], target_box[:, None, 2:]
        codes = [((low + high) / 2 - centre) / size, ((high - low + offset) / size).abs().log()]
        return oarlock.concat(codes, -1) / variance
    code = target_box * variance
    middle, half = code[..., :2] * size + centre, code[..., 2:].exp() * size / 2
    return oarlock.concat([middle - half, middle + half - offset], -1)


def extent(x: Tensor, dtype: Any = None) -> Tensor:
    """The width and the height of NCHW images."""
    return oarlock.stack([oarlock.full([], n, dtype or x.dtype) for n in x._shape[:1:-1]])


def cells(x: Tensor) -> Tensor:
    """The column and the row of each pixel of NCHW images, as [H, W, 1, 2]."""
    rows, columns = (ops.cast(ops.arange(shape=(n,)), x._dtype) for n in x._shape[2:])
    return oarlock.stack(oarlock.meshgrid(rows, columns)[::-1], -1).unsqueeze(2)


def prior_box(
    input: Tensor,
    image: Tensor,
    min_sizes: float | Sequence[float],
    max_sizes: float | Sequence[float] | None = None,
    aspect_ratios: float | Sequence[float] = (1.0,),
    variance: Sequence[float] = (0.1, 0.1, 0.2, 0.2),
    flip: bool = False,
    clip: bool = False,
    steps: Sequence[float] = (0.0, 0.0),
    offset: float = 0.5,
    min_max_aspect_ratios_order: bool = False,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """SSD's anchor boxes for each cell of a feature map.

    Args:
        input: The feature map, `[N, C, H, W]`, of which only the size and the dtype are read.
        image: The batch of images, of which only the size is read.
        min_sizes: The sides of the square anchors, in pixels.
        max_sizes: For each of those, a larger side. A square of their geometric mean is added.
        aspect_ratios: Widths over heights, each of which gives an anchor of each square's area. 1
            is always among them.
        variance: The four numbers to give for each anchor.
        flip: Whether to add the inverse of each ratio.
        clip: Whether to cut the anchors to the image.
        steps: The pixels from cell to cell, across and down. With a 0, they follow from the sizes.
        offset: Where an anchor's centre lies in its cell, as a share of the step.
        min_max_aspect_ratios_order: Whether the larger square comes second, rather than last.

    Returns:
        The boxes as shares of the image, and their variances, each `[H, W, anchors, 4]`.
    """
    ratios = [1.0]
    for ratio in trees.as_list(aspect_ratios):
        if all(abs(ratio - known) > 1e-6 for known in ratios):
            ratios += [ratio, 1 / ratio] if flip else [ratio]
    sizes, larger = [], [size for size in trees.as_list(max_sizes or []) if size > 0]
    for i, least in enumerate(trees.as_list(min_sizes)):
        shapes = [(least * math.sqrt(ratio), least / math.sqrt(ratio)) for ratio in ratios]
        if larger:
            side = math.sqrt(least * larger[i])
            shapes.insert(1 if min_max_aspect_ratios_order else len(shapes), (side, side))
        sizes += shapes
    pixels, half = extent(image, input.dtype), oarlock.to_tensor(np.array(sizes) / 2, input.dtype)
    apart = oarlock.to_tensor(steps, input.dtype) if all(steps) else pixels / extent(input)
    centres = (cells(input) + offset) * apart
    boxes = oarlock.concat([(centres - half) / pixels, (centres + half) / pixels], -1)
    variances = oarlock.to_tensor(variance, input.dtype).expand_as(boxes).clone()
    return boxes.clip(0, 1) if clip else boxes, variances
