"""Padding."""

from __future__ import annotations

from typing import Any

from oarlock import _ops as ops
from oarlock._core.sizes import Shape, known, larger
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._fused.padding import bordered, continued
from oarlock._typing import IntsLike, NumberLike
from oarlock.nn.functional._shared import check_choice
from oarlock.nn.functional._windows import is_channels_last
from oarlock.tensor._arguments import integers, number

__all__ = ["pad", "zeropad2d"]

MODES = ("constant", "reflect", "replicate", "circular")

Margins = dict[int, tuple[int, int]]  # by axis: how much goes before it, and how much after


def pad(
    x: Tensor,
    pad: IntsLike,
    mode: str = "constant",
    value: NumberLike = 0.0,
    data_format: str | None = None,
    pad_from_left_axis: bool = True,
    name: str | None = None,
) -> Tensor:
    """`x` with margins around it.

    Args:
        x: A tensor of any shape for a constant. The other modes need a batch with channels and one
            to three spatial axes.
        pad: A flat list of how much goes before and after each axis; a negative amount crops. With
            a pair for each spatial axis, the last comes first: `[left, right, top, bottom]`. A
            constant may also pad all axes, or only the last few, again from the last one on.
        mode: What fills the margins: "constant" for `value`, "reflect" for the mirror image without
            the edge, "replicate" for the edge, or "circular" for the opposite end.
        value: The constant.
        data_format: Tells which axes are spatial: "NCL" or "NLC", "NCHW" or "NHWC", "NCDHW" or
            "NDHWC". None means that the channels are on axis 1.
        pad_from_left_axis: With a pair for every axis, whether the first pair is for the first
            axis, or for the last.

    Returns:
        A tensor in which each padded axis is longer by its two amounts.

    Example:
        >>> x = paddle.to_tensor([[[1.0, 2.0, 3.0]]])
        >>> paddle.nn.functional.pad(x, [2, 1], mode="reflect").tolist()
        [[[3.0, 2.0, 1.0, 2.0, 3.0, 2.0]]]
    """
    check_choice("pad", "mode", mode, MODES)
    amounts = integers(pad)
    count = len(amounts) // 2
    last = x.ndim - 1
    if count == x.ndim - 2 and 1 <= count <= 3:
        last -= data_format is not None and is_channels_last(data_format.upper(), count, "pad")
    elif mode != "constant" and count:
        raise InvalidArgument(
            f"pad: {mode} needs a pair for each of 1 to 3 spatial axes, "
            f"got {list(amounts)} for shape {list(x._shape)}"
        )
    axes = range(count) if count == x.ndim and pad_from_left_axis else range(last, -1, -1)
    return with_margins(x, margins_of(amounts, axes), mode, value)


def zeropad2d(
    x: Tensor, padding: IntsLike, data_format: str = "NCHW", name: str | None = None
) -> Tensor:
    """Images with zeros around them.

    Args:
        padding: The widths of the margins, as `[left, right, top, bottom]`.
    """
    return pad(x, padding, data_format=data_format)


def margins_of(amounts: Shape, axes: range) -> Margins:
    if len(amounts) % 2 or len(amounts) > 2 * len(axes):
        raise InvalidArgument(
            f"pad: needs a pair for each of at most {len(axes)} axes, got {list(amounts)}"
        )
    return dict(zip(axes, zip(amounts[::2], amounts[1::2], strict=True), strict=False))


def with_margins(x: Tensor, margins: Margins, mode: str = "constant", value: Any = 0) -> Tensor:
    for axis, (before, after) in margins.items():
        if known(x._shape[axis], before, after) and x._shape[axis] + before + after < 0:
            raise InvalidArgument(
                f"pad: cannot crop {-before - after} from axis {axis} of shape {list(x._shape)}"
            )
    grown = {axis: (larger(a, 0), larger(b, 0)) for axis, (a, b) in margins.items()}
    if mode == "constant" or not margins:
        x = _surrounded(x, grown, value)
    else:
        for axis, (before, after) in grown.items():
            _check_length(x, axis, before, after, mode)
        x = continued(x, margins=tuple(grown.get(at, (0, 0)) for at in range(x.ndim)), mode=mode)
    for axis, (before, after) in margins.items():
        if (before, after) != grown[axis]:
            x = ops.slice_axis(x, axis, larger(-before, 0), x._shape[axis] - larger(-after, 0))
    return x


def _surrounded(x: Tensor, margins: Margins, value: Any) -> Tensor:
    every = tuple(margins.get(axis, (0, 0)) for axis in range(x.ndim))
    return bordered(x, margins=every, value=number(value))


def _check_length(x: Tensor, axis: int, before: int, after: int, mode: str) -> None:
    size = x._shape[axis]
    if known(size, before, after) and size <= (max(before, after) if mode == "reflect" else 0):
        raise InvalidArgument(
            f"pad: axis {axis} of shape {list(x._shape)} is too short to {mode} by {before} "
            f"and {after}"
        )
