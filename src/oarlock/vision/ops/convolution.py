"""Deformable convolution, and the usual block around a plain one.

Shared arguments:
    in_channels: The number of channels in the input.
    out_channels: The number of channels in the result.
    kernel_size: The window's size: one number, or its height and its width.
    stride: The step from one window to the next: one number, or one for each axis.
    padding: The zeros added at both ends of an axis, in the same form.
    dilation: The distance between the taps of a window, in the same form.
    groups: The channels are split into this many parts, which are convolved apart.
    deformable_groups: The input's channels are split into this many parts, with offsets for each.
    offset: The shift `(dy, dx)` of each tap at each place of the result, in pixels:
        `[N, deformable_groups * kH * kW * 2, H', W']`.
    mask: A weight for each of those taps, `[N, deformable_groups * kH * kW, H', W']`, or None.
    weight_attr: How to make the weight: a `ParamAttr`, an initializer or a name.
    bias_attr: The same for the bias. False leaves it out.
"""

from __future__ import annotations

from math import prod
from typing import Any

import oarlock
from oarlock import nn
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock.framework.param_attr import ParamAttrLike
from oarlock.tensor._spellings import spellings
from oarlock.vision.transforms._images import Size, pair


@spellings
def deform_conv2d(
    x: Tensor,
    offset: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Size = 1,
    padding: Size = 0,
    dilation: Size = 1,
    deformable_groups: int = 1,
    groups: int = 1,
    mask: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """A convolution whose taps are each moved, and read by bilinear interpolation.

    Args:
        x: The images, `[N, C, H, W]`.
        weight: The filters, `[filters, C / groups, kH, kW]`.
        bias: What is added to each filter's result, `[filters]`.

    Returns:
        `[N, filters, H', W']`, of the size that a plain convolution gives.
    """
    (batch, channels, *sides), (filters, _, *kernel) = x._shape, weight._shape
    taps, (_, _, *out) = prod(kernel), offset._shape
    settings = list(zip(sides, kernel, pair(stride), pair(padding), pair(dilation), strict=True))
    needed = [
        2 * deformable_groups * taps,
        *((n + 2 * p - d * (k - 1) - 1) // s + 1 for n, k, s, p, d in settings),
    ]
    if any(
        isinstance(a, int) and isinstance(b, int) and a != b
        for a, b in zip(offset._shape[1:], needed, strict=True)
    ):
        raise InvalidArgument(
            f"deform_conv2d: needs an offset of [N, *{needed}], got {offset.shape}"
        )
    moves = offset.reshape([batch * deformable_groups, *kernel, 2, *out])
    places = []
    for axis, (side, size, step, margin, gap) in enumerate(settings):
        within = oarlock.arange(size, dtype=x.dtype).reshape([size] + [1] * (3 - axis)) * gap
        starts = (
            oarlock.arange(out[axis], dtype=x.dtype).reshape([out[axis]] + [1] * (1 - axis)) * step
        )
        places.append((2 * (moves[:, :, :, axis] + within + starts - margin) + 1) / side - 1)
    grid = oarlock.stack(places[::-1], -1).reshape([batch * deformable_groups, taps, prod(out), 2])
    parts = x.reshape([batch * deformable_groups, channels // deformable_groups, *sides])
    columns = nn.functional.grid_sample(parts, grid, align_corners=False)
    if mask is not None:
        columns = columns * mask.reshape([batch * deformable_groups, 1, taps, prod(out)])
    columns = columns.reshape([batch, groups, channels // groups * taps, prod(out)])
    result = (weight.reshape([groups, filters // groups, -1]) @ columns).reshape(
        [batch, filters, *out]
    )
    return result if bias is None else result + bias.reshape([-1, 1, 1])


class DeformConv2D(nn.Layer):
    """`deform_conv2d` with its own weight and bias."""

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Size,
        stride: Size = 1,
        padding: Size = 0,
        dilation: Size = 1,
        deformable_groups: int = 1,
        groups: int = 1,
        weight_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
    ) -> None:
        super().__init__()
        if in_channels % groups:
            raise InvalidArgument(
                f"DeformConv2D: {groups} groups must divide {in_channels} channels"
            )
        self._stride, self._padding, self._dilation = stride, padding, dilation
        self._deformable_groups, self._groups = deformable_groups, groups
        shape = [out_channels, in_channels // groups, *pair(kernel_size)]
        initializer = nn.initializer.Normal(0, (2 / (in_channels * prod(shape[2:]))) ** 0.5)
        self.weight = self.create_parameter(shape, weight_attr, default_initializer=initializer)
        self.bias = self.create_parameter([out_channels], bias_attr, is_bias=True)

    def forward(self, x: Tensor, offset: Tensor, mask: Tensor | None = None) -> Tensor:
        """From `[N, in_channels, H, W]`, `[N, out_channels, H', W']`."""
        window = self._stride, self._padding, self._dilation
        return deform_conv2d(
            x, offset, self.weight, self.bias, *window, self._deformable_groups, self._groups, mask
        )


class ConvNormActivation(nn.Sequential):
    """A convolution, padded by default, then a norm and an activation unless they are None."""

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Any = 3,
        stride: Any = 1,
        padding: Any = None,
        groups: int = 1,
        norm_layer: Any = nn.BatchNorm2D,
        activation_layer: Any = nn.ReLU,
        dilation: int = 1,
        bias: bool | None = None,
    ) -> None:
        if padding is None:
            padding = [(size - 1) // 2 * dilation for size in pair(kernel_size)]
        bias_attr = None if bias or (bias is None and norm_layer is None) else False
        layers = [
            nn.Conv2D(
                in_channels,
                out_channels,
                kernel_size,
                stride,
                padding,
                dilation,
                groups,
                bias_attr=bias_attr,
            )
        ]
        layers += [norm_layer(out_channels)] if norm_layer else []
        layers += [activation_layer()] if activation_layer else []
        super().__init__(*layers)
