"""Convolution and its transpose in one, two and three dimensions.

Shared arguments:
    x: A batch of sequences `[N, C, L]`, images `[N, C, H, W]` or volumes `[N, C, D, H, W]`, unless
        `data_format` puts the channels last.
    weight: The filters, of shape `[out_channels, in_channels / groups, *kernel_size]`.
    bias: What is added to each channel of the result, of shape `[out_channels]`, or None.
    stride: How far the window moves: one step for all spatial axes, or one for each.
    dilation: The distance between the elements that a window reads: one for all spatial axes, or
        one for each. As in Paddle, "SAME" padding with zeros makes it 1.
    groups: How many separate groups the channels form. It must divide both numbers of channels, and
        as many groups as input channels make a depthwise convolution.
"""

from __future__ import annotations

from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._backends.windows import Window
from oarlock._core.sizes import Shape, differ, known
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import IntLike, IntsLike, PaddingLike
from oarlock.nn.functional._windows import (
    channels_back,
    channels_first,
    is_channels_last,
    pad_same,
    parse_window,
    per_axis,
)
from oarlock.tensor._arguments import integer

__all__ = ["conv1d", "conv1d_transpose", "conv2d", "conv2d_transpose", "conv3d", "conv3d_transpose"]

_NAMES = {1: "conv1d", 2: "conv2d", 3: "conv3d"}


def _kernel_size(weight: Tensor, rank: int, caller: str) -> Shape:
    if not isinstance(weight, Tensor) or weight.ndim != rank + 2:
        got = list(weight._shape) if isinstance(weight, Tensor) else type(weight).__name__
        raise InvalidArgument(f"{caller}: the weight must be a {rank + 2}-D tensor, got {got}")
    return weight._shape[2:]


def convolve(
    rank: int,
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Any,
    padding: Any,
    dilation: Any,
    groups: IntLike,
    data_format: str,
) -> Tensor:
    """Convolution over `rank` spatial axes."""
    caller = _NAMES[rank]
    last = is_channels_last(data_format, rank, caller)
    x = channels_first(x, rank, last, caller)
    window, same = parse_window(stride, padding, dilation, rank, last, caller)
    if same:
        window = pad_same(window, x._shape[2:], _kernel_size(weight, rank, caller))
    if isinstance(bias, Tensor) and bias.ndim > 1:  # already shaped to broadcast
        bias = ops.reshape(bias, shape=(-1,))
    groups = groups if type(groups) is int else integer(groups)
    return channels_back(ops.conv(x, weight, bias, window=window, groups=groups), last)


def _transposed_size(
    spatial: Shape, size: Shape, window: Window, output_padding: Any, output_size: Any, caller: str
) -> Shape:
    """One of the spatial shapes that a convolution would take to `spatial`."""
    least = [
        (n - 1) * stride + dilation * (k - 1) + 1 - before - after
        for n, k, stride, dilation, before, after in zip(spatial, size, *window, strict=True)
    ]
    extra = per_axis(output_padding, len(size), "output_padding", caller)
    if output_size is None:
        wanted = tuple(n + more for n, more in zip(least, extra, strict=True))
    elif any(more != 0 for more in extra):
        raise InvalidArgument(f"{caller}: takes output_padding or output_size, got both")
    else:
        wanted = per_axis(output_size, len(size), "output_size", caller)
    for n, low, stride in zip(wanted, least, window.stride, strict=True):
        if known(n, low) and not max(low, 1) <= n < low + stride:
            raise InvalidArgument(
                f"{caller}: the output size must be positive and exceed {least} by less than "
                f"the stride {list(window.stride)}, got {list(wanted)}"
            )
    return wanted


def convolve_transposed(
    rank: int,
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Any,
    padding: Any,
    output_padding: Any,
    dilation: Any,
    groups: IntLike,
    output_size: Any,
    data_format: str,
) -> Tensor:
    """Transposed convolution over `rank` spatial axes."""
    caller = f"{_NAMES[rank]}_transpose"
    last = is_channels_last(data_format, rank, caller)
    x, size = channels_first(x, rank, last, caller), _kernel_size(weight, rank, caller)
    if differ(x._shape[1], weight._shape[0]):
        raise InvalidArgument(
            f"{caller}: the input must have {weight._shape[0]} channels, got {x._shape[1]}"
        )
    window, same = parse_window(stride, padding, dilation, rank, last, caller)
    if same:
        window = pad_same(window, x._shape[2:], size)
    size = _transposed_size(x._shape[2:], size, window, output_padding, output_size, caller)
    y = ops.conv_input_grad(x, weight, size=size, window=window, groups=integer(groups))
    if bias is not None:
        if differ(prod(bias._shape), y._shape[1]):
            raise InvalidArgument(
                f"{caller}: the bias must have shape [{y._shape[1]}], got {list(bias._shape)}"
            )
        y = y + ops.reshape(bias, shape=(y._shape[1], *[1] * rank))
    return channels_back(y, last)


def conv1d(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: IntsLike = 1,
    padding: PaddingLike = 0,
    dilation: IntsLike = 1,
    groups: IntLike = 1,
    data_format: str = "NCL",
    name: str | None = None,
) -> Tensor:
    """Cross-correlates a batch of sequences with `weight`."""
    return convolve(1, x, weight, bias, stride, padding, dilation, groups, data_format)


def conv2d(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: IntsLike = 1,
    padding: PaddingLike = 0,
    dilation: IntsLike = 1,
    groups: IntLike = 1,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """Cross-correlates a batch of images with `weight`.

    Returns:
        `[N, out_channels, H', W']` in the order of `data_format`, where
        `H' = (H + 2 * padding - dilation * (kernel_size - 1) - 1) // stride + 1`.

    Example:
        >>> x, weight = paddle.ones([1, 1, 2, 3]), paddle.ones([1, 1, 3, 3])
        >>> paddle.nn.functional.conv2d(x, weight, padding=1).tolist()
        [[[[4.0, 6.0, 4.0], [4.0, 6.0, 4.0]]]]
    """
    return convolve(2, x, weight, bias, stride, padding, dilation, groups, data_format)


def conv3d(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: IntsLike = 1,
    padding: PaddingLike = 0,
    dilation: IntsLike = 1,
    groups: IntLike = 1,
    data_format: str = "NCDHW",
    name: str | None = None,
) -> Tensor:
    """Cross-correlates a batch of volumes with `weight`."""
    return convolve(3, x, weight, bias, stride, padding, dilation, groups, data_format)


def conv1d_transpose(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: IntsLike = 1,
    padding: PaddingLike = 0,
    output_padding: IntsLike = 0,
    groups: IntLike = 1,
    dilation: IntsLike = 1,
    output_size: IntsLike | None = None,
    data_format: str = "NCL",
    name: str | None = None,
) -> Tensor:
    """The transpose of `conv1d`. See `paddle.nn.functional.conv2d_transpose`."""
    options = stride, padding, output_padding, dilation, groups, output_size, data_format
    return convolve_transposed(1, x, weight, bias, *options)


def conv2d_transpose(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: IntsLike = 1,
    padding: PaddingLike = 0,
    output_padding: IntsLike = 0,
    dilation: IntsLike = 1,
    groups: IntLike = 1,
    output_size: IntsLike | None = None,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """The transpose of `conv2d`: each pixel adds its multiple of the filters to the result.

    Args:
        weight: The filters, of shape `[in_channels, out_channels / groups, *kernel_size]`.
        stride: How far apart neighbours of the input land in the result: one step for all spatial
            axes, or one for each.
        padding: What is cut from the sides of the result, in the forms that `conv2d` takes.
        output_padding: How much longer the result is at the end of each spatial axis. It must be
            less than the stride.
        output_size: The result's spatial sizes, in place of `output_padding`.
    """
    options = stride, padding, output_padding, dilation, groups, output_size, data_format
    return convolve_transposed(2, x, weight, bias, *options)


def conv3d_transpose(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: IntsLike = 1,
    padding: PaddingLike = 0,
    output_padding: IntsLike = 0,
    groups: IntLike = 1,
    dilation: IntsLike = 1,
    output_size: IntsLike | None = None,
    data_format: str = "NCDHW",
    name: str | None = None,
) -> Tensor:
    """The transpose of `conv3d`. See `paddle.nn.functional.conv2d_transpose`."""
    options = stride, padding, output_padding, dilation, groups, output_size, data_format
    return convolve_transposed(3, x, weight, bias, *options)
