"""Convolution layers.

Shared arguments:
    in_channels: The number of channels in the input.
    out_channels: The number of channels in the result.
    kernel_size: The window's size: one for all spatial axes, or one for each.
"""

from __future__ import annotations

from math import prod, sqrt
from typing import Any

from oarlock._autograd.writes import replace_data
from oarlock._backends.numpy.convolution import weight_layout
from oarlock._core.tensor import EagerTensor, Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import DTypeLike, IntLike, IntsLike, PaddingLike, PlaceLike
from oarlock.framework.param_attr import ParamAttrLike
from oarlock.nn.functional._shared import check_choice
from oarlock.nn.functional._windows import (
    channels_first,
    is_channels_last,
    pad_same,
    parse_window,
    per_axis,
)
from oarlock.nn.functional.conv import convolve, convolve_transposed
from oarlock.nn.functional.padding import pad
from oarlock.nn.initializer import Normal
from oarlock.nn.layer._ranks import Ranked
from oarlock.tensor._arguments import integer

__all__ = [
    "Conv1D",
    "Conv1DTranspose",
    "Conv1d",
    "Conv2D",
    "Conv2DTranspose",
    "Conv2d",
    "Conv3D",
    "Conv3DTranspose",
    "Conv3d",
]

_PADDING_MODES = ("zeros", "reflect", "replicate", "circular")


class _ConvNd(Ranked):
    """Libraries read and change the options under these names, so `forward` reads them too."""

    _transposed = False

    def _build(
        self,
        in_channels: IntLike,
        out_channels: IntLike,
        kernel_size: Any,
        stride: Any,
        padding: Any,
        dilation: Any,
        groups: IntLike,
        weight_attr: Any,
        bias_attr: Any,
        data_format: str,
        padding_mode: str = "zeros",
        output_padding: Any = 0,
        dtype: Any = None,
    ) -> None:
        rank, caller = self._rank, type(self).__name__
        in_channels, out_channels = integer(in_channels), integer(out_channels)
        groups = integer(groups)
        size = per_axis(kernel_size, rank, "kernel_size", caller)
        if min(in_channels, groups, *size) < 1 or out_channels < 0:  # unused layers may have 0
            raise InvalidArgument(
                f"{caller}: channels, groups and kernel_size must be positive, "
                f"got {in_channels}, {out_channels}, {groups} and {kernel_size}"
            )
        if in_channels % groups or out_channels % groups:
            raise InvalidArgument(
                f"{caller}: groups must divide {in_channels} and {out_channels} channels, "
                f"got {groups}"
            )
        check_choice(caller, "padding_mode", padding_mode, _PADDING_MODES)
        if weight_attr is False:
            raise InvalidArgument(f"{caller}: needs a weight, got weight_attr=False")
        last = is_channels_last(data_format, rank, caller)
        window, _ = parse_window(stride, padding, dilation, rank, last, caller)
        self._in_channels, self._out_channels, self._groups = in_channels, out_channels, groups
        self._kernel_size = list(size)
        self._stride, self._dilation = list(window.stride), list(window.dilation)
        self._padding, self._padding_mode = padding, padding_mode
        self.output_padding = output_padding
        self._data_format, self._channel_dim = data_format, rank + 1 if last else 1
        self._param_attr, self._bias_attr = weight_attr, bias_attr

        if self._transposed:
            shape, initializer = [in_channels, out_channels // groups, *size], None
        else:
            shape = [out_channels, in_channels // groups, *size]
            initializer = Normal(0.0, sqrt(2 / (in_channels * prod(size))))
        self.weight = self.create_parameter(
            shape, weight_attr, dtype, default_initializer=initializer
        )
        if isinstance(self.weight, EagerTensor):
            replace_data(self.weight, weight_layout(self.weight._data))
        self.bias = self.create_parameter([out_channels], bias_attr, dtype, is_bias=True)

    def extra_repr(self) -> str:
        ones = [1] * self._rank
        options = [
            ("stride", self._stride, ones),
            ("padding", self._padding, 0),
            ("padding_mode", self._padding_mode, "zeros"),
            ("output_padding", self.output_padding, 0),
            ("dilation", self._dilation, ones),
            ("groups", self._groups, 1),
        ]
        changed = "".join(f", {name}={value}" for name, value, usual in options if value != usual)
        return (
            f"{self._in_channels}, {self._out_channels}, kernel_size={self._kernel_size}"
            f"{changed}, data_format={self._data_format}"
        )


class _Conv(_ConvNd):
    """See `paddle.nn.functional.conv2d`.

    Args:
        padding_mode: What the padding holds: "zeros", "reflect" for the mirror image, "replicate"
            for the edge, or "circular" for the opposite end.
        bias: False leaves out the bias, as `bias_attr=False` does.
        dtype: The type of the parameters. None means the default float type.
    """

    def __init__(
        self,
        in_channels: IntLike,
        out_channels: IntLike,
        kernel_size: IntsLike,
        stride: IntsLike = 1,
        padding: PaddingLike = 0,
        dilation: IntsLike = 1,
        groups: IntLike = 1,
        padding_mode: str = "zeros",
        weight_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
        data_format: str = "NCHW",
        *,
        bias: bool = True,
        device: PlaceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        super().__init__()
        geometry = in_channels, out_channels, kernel_size, stride, padding, dilation, groups
        self._build(
            *geometry,
            weight_attr,
            bias_attr if bias else False,
            data_format,
            padding_mode,
            0,
            dtype,
        )
        if device is not None:
            self.to(device)

    def forward(self, x: Tensor) -> Tensor:
        padding = self._padding
        if self._padding_mode != "zeros":
            x, padding = self._padded(x), 0
        return convolve(
            self._rank,
            x,
            self.weight,
            self.bias,
            self._stride,
            padding,
            self._dilation,
            self._groups,
            self._data_format,
        )

    def _padded(self, x: Tensor) -> Tensor:
        rank, last, caller = self._rank, self._channel_dim != 1, type(self).__name__
        spatial = channels_first(x, rank, last, caller)._shape[2:]
        window, same = parse_window(self._stride, self._padding, self._dilation, rank, last, caller)
        if same:
            reach = zip(self._kernel_size, window.dilation, strict=True)
            window = pad_same(window, spatial, tuple(step * (k - 1) + 1 for k, step in reach))
        sides = zip(window.before[::-1], window.after[::-1], strict=True)
        amounts = [n for pair in sides for n in pair]
        return pad(x, amounts, mode=self._padding_mode, data_format=self._data_format)


class _ConvTranspose(_ConvNd):
    """See `paddle.nn.functional.conv2d_transpose`."""

    _transposed = True

    def __init__(
        self,
        in_channels: IntLike,
        out_channels: IntLike,
        kernel_size: IntsLike,
        stride: IntsLike = 1,
        padding: PaddingLike = 0,
        output_padding: IntsLike = 0,
        dilation: IntsLike = 1,
        groups: IntLike = 1,
        weight_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
        data_format: str = "NCHW",
    ) -> None:
        super().__init__()
        geometry = in_channels, out_channels, kernel_size, stride, padding, dilation, groups
        self._build(*geometry, weight_attr, bias_attr, data_format, output_padding=output_padding)

    def forward(self, x: Tensor, output_size: IntsLike | None = None) -> Tensor:
        """`output_size` gives the result's spatial sizes, in place of the `output_padding`."""
        output_padding = self.output_padding if output_size is None else 0
        return convolve_transposed(
            self._rank,
            x,
            self.weight,
            self.bias,
            self._stride,
            self._padding,
            output_padding,
            self._dilation,
            self._groups,
            output_size,
            self._data_format,
        )


class Conv1D(_Conv, rank=1):
    """Convolution over a batch of sequences.

    Shapes:
        `[N, in_channels, L]` gives `[N, out_channels, L']`, where
        `L' = (L + 2 * padding - dilation * (kernel_size - 1) - 1) // stride + 1`. The weight is
        `[out_channels, in_channels / groups, kernel_size]`, and the bias `[out_channels]`.

    Example:
        >>> conv = paddle.nn.Conv1D(3, 8, kernel_size=3, dilation=2)
        >>> conv(paddle.rand([1, 3, 20])).shape
        paddle.Size([1, 8, 16])
    """


class Conv2D(_Conv, rank=2):
    """Convolution over a batch of images.

    Shapes:
        `[N, in_channels, H, W]` gives `[N, out_channels, H', W']`, where
        `H' = (H + 2 * padding - dilation * (kernel_size - 1) - 1) // stride + 1`. The weight is
        `[out_channels, in_channels / groups, *kernel_size]`, and the bias `[out_channels]`.

    Example:
        >>> conv = paddle.nn.Conv2D(3, 8, kernel_size=3, stride=2, padding=1)
        >>> conv(paddle.rand([1, 3, 32, 32])).shape
        paddle.Size([1, 8, 16, 16])
    """


class Conv3D(_Conv, rank=3):
    """Convolution over a batch of volumes.

    Shapes:
        `[N, in_channels, D, H, W]` gives `[N, out_channels, D', H', W']`, where
        `D' = (D + 2 * padding - dilation * (kernel_size - 1) - 1) // stride + 1`. The weight is
        `[out_channels, in_channels / groups, *kernel_size]`, and the bias `[out_channels]`.

    Example:
        >>> conv = paddle.nn.Conv3D(3, 8, kernel_size=(1, 3, 3), padding="SAME")
        >>> conv(paddle.rand([1, 3, 4, 16, 16])).shape
        paddle.Size([1, 8, 4, 16, 16])
    """


class Conv1DTranspose(_ConvTranspose, rank=1):
    """The transpose of `Conv1D`, with a weight of shape `[in, out / groups, kernel_size]`."""

    def __init__(
        self,
        in_channels: IntLike,
        out_channels: IntLike,
        kernel_size: IntsLike,
        stride: IntsLike = 1,
        padding: PaddingLike = 0,
        output_padding: IntsLike = 0,
        groups: IntLike = 1,
        dilation: IntsLike = 1,
        weight_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
        data_format: str = "NCL",
    ) -> None:
        options = stride, padding, output_padding, dilation, groups, weight_attr, bias_attr
        super().__init__(in_channels, out_channels, kernel_size, *options, data_format)


class Conv2DTranspose(_ConvTranspose, rank=2):
    """The transpose of `Conv2D`, which enlarges images by its stride.

    Shapes:
        `[N, in_channels, H, W]` gives `[N, out_channels, H', W']`, where
        `H' = (H - 1) * stride - 2 * padding + dilation * (kernel_size - 1) + 1 + output_padding`.
        The weight is `[in_channels, out_channels / groups, *kernel_size]`, and the bias
        `[out_channels]`.

    Example:
        >>> up = paddle.nn.Conv2DTranspose(8, 3, kernel_size=4, stride=2, padding=1)
        >>> up(paddle.rand([1, 8, 16, 16])).shape
        paddle.Size([1, 3, 32, 32])
    """


class Conv3DTranspose(_ConvTranspose, rank=3):
    """The transpose of `Conv3D`, with a weight of shape `[in, out / groups, *kernel_size]`."""


Conv1d, Conv2d, Conv3d = Conv1D, Conv2D, Conv3D
