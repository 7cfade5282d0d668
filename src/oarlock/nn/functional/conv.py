"""Convolution and its transpose in one, two and three dimensions."""

from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._backends.windows import Window
from oarlock._core.sizes import Shape, differ, known
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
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
    groups: int,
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
    groups: int,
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
    stride: Any = 1,
    padding: Any = 0,
    dilation: Any = 1,
    groups: int = 1,
    data_format: str = "NCL",
    name: str | None = None,
) -> Tensor:
    """Cross-correlates a batch of sequences with a weight of shape [out, in / groups, *size]."""
    return convolve(1, x, weight, bias, stride, padding, dilation, groups, data_format)


def conv2d(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Any = 1,
    padding: Any = 0,
    dilation: Any = 1,
    groups: int = 1,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """Cross-correlates a batch of images with a weight of shape [out, in / groups, *size]."""
    return convolve(2, x, weight, bias, stride, padding, dilation, groups, data_format)


def conv3d(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Any = 1,
    padding: Any = 0,
    dilation: Any = 1,
    groups: int = 1,
    data_format: str = "NCDHW",
    name: str | None = None,
) -> Tensor:
    """Cross-correlates a batch of volumes with a weight of shape [out, in / groups, *size]."""
    return convolve(3, x, weight, bias, stride, padding, dilation, groups, data_format)


def conv1d_transpose(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Any = 1,
    padding: Any = 0,
    output_padding: Any = 0,
    groups: int = 1,
    dilation: Any = 1,
    output_size: Any = None,
    data_format: str = "NCL",
    name: str | None = None,
) -> Tensor:
    """The transpose of `conv1d`, with a weight of shape [in, out / groups, *size]."""
    options = stride, padding, output_padding, dilation, groups, output_size, data_format
    return convolve_transposed(1, x, weight, bias, *options)


def conv2d_transpose(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Any = 1,
    padding: Any = 0,
    output_padding: Any = 0,
    dilation: Any = 1,
    groups: int = 1,
    output_size: Any = None,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """The transpose of `conv2d`, with a weight of shape [in, out / groups, *size]."""
    options = stride, padding, output_padding, dilation, groups, output_size, data_format
    return convolve_transposed(2, x, weight, bias, *options)


def conv3d_transpose(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Any = 1,
    padding: Any = 0,
    output_padding: Any = 0,
    groups: int = 1,
    dilation: Any = 1,
    output_size: Any = None,
    data_format: str = "NCDHW",
    name: str | None = None,
) -> Tensor:
    """The transpose of `conv3d`, with a weight of shape [in, out / groups, *size]."""
    options = stride, padding, output_padding, dilation, groups, output_size, data_format
    return convolve_transposed(3, x, weight, bias, *options)
