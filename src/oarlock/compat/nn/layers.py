"""Linear maps, pooling and softmax with PyTorch's arguments."""

from __future__ import annotations

from typing import Any

from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._typing import DTypeLike, IntsLike, PlaceLike
from oarlock.compat.nn import functional
from oarlock.nn import Layer
from oarlock.nn import functional as F
from oarlock.nn.initializer import Uniform
from oarlock.nn.layer._settings import Configured

__all__ = [
    "AvgPool1D",
    "AvgPool1d",
    "AvgPool2D",
    "AvgPool2d",
    "AvgPool3D",
    "AvgPool3d",
    "Linear",
    "Softmax",
    "Unfold",
]


class Linear(Layer):
    """`x @ weight.T + bias`, for a weight of shape [out_features, in_features].

    Args:
        in_features: The size of the input's last axis.
        out_features: That of the result's.
        bias: Whether it has one.
        device, dtype: That of the parameters.
    """

    def __init__(
        self,
        in_features: int,
        out_features: int,
        bias: bool = True,
        device: PlaceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        super().__init__(dtype=dtypes.to_numpy(dtype).name)
        self.in_features, self.out_features = in_features, out_features
        fill, attr = self._initializer(), None if bias else False
        self.weight = self.create_parameter(
            [out_features, in_features], None, dtype, False, fill, device
        )
        self.bias = self.create_parameter([out_features], attr, dtype, True, fill, device)

    def _initializer(self) -> Uniform:
        bound = max(self.in_features, 1) ** -0.5
        return Uniform(-bound, bound)

    def reset_parameters(self) -> None:
        """Draw the parameters anew."""
        for x in self.parameters():
            self._initializer()(x)

    def forward(self, input: Tensor) -> Tensor:
        return functional.linear(input, self.weight, self.bias)

    def extra_repr(self) -> str:
        sizes = f"in_features={self.in_features}, out_features={self.out_features}"
        return f"{sizes}, bias={self.bias is not None}"


class _AvgPool(Configured):
    """What the layers of each rank share.

    Args:
        kernel_size: The window's size: one for all spatial axes, or one for each.
        stride: The step from one window to the next, in the same form; by default `kernel_size`.
        padding: The zeros on both sides of each spatial axis, in the same form.
        ceil_mode: Whether a last window that reaches beyond the input counts too.
        count_include_pad: Whether the padding counts in the divisor.
        divisor_override: What each sum is divided by instead.
    """

    def __init__(
        self,
        kernel_size: IntsLike,
        stride: IntsLike | None = None,
        padding: IntsLike = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
        divisor_override: int | None = None,
    ) -> None:
        super().__init__(
            kernel_size=kernel_size,
            stride=kernel_size if stride is None else stride,
            padding=padding,
            ceil_mode=ceil_mode,
        )
        self.count_include_pad, self.divisor_override = count_include_pad, divisor_override

    def _pooled(self, pool: Any, x: Tensor, **options: Any) -> Tensor:
        return pool(x, exclusive=not self.count_include_pad, **self._settings(), **options)


class AvgPool1D(_AvgPool):
    """The mean of each window of sequences."""

    def __init__(
        self,
        kernel_size: IntsLike,
        stride: IntsLike | None = None,
        padding: IntsLike = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
    ) -> None:
        super().__init__(kernel_size, stride, padding, ceil_mode, count_include_pad)

    def forward(self, input: Tensor) -> Tensor:
        return self._pooled(F.avg_pool1d, input)


class AvgPool2D(_AvgPool):
    """The mean of each window of images."""

    def forward(self, input: Tensor) -> Tensor:
        return self._pooled(F.avg_pool2d, input, divisor_override=self.divisor_override)


class AvgPool3D(_AvgPool):
    """The mean of each window of volumes."""

    def forward(self, input: Tensor) -> Tensor:
        return self._pooled(F.avg_pool3d, input, divisor_override=self.divisor_override)


AvgPool1d, AvgPool2d, AvgPool3d = AvgPool1D, AvgPool2D, AvgPool3D


class Softmax(Configured):
    """The softmax along `dim`. See `paddle.compat.nn.functional.softmax`."""

    def __init__(self, dim: int | None = None) -> None:
        super().__init__(_dim=dim)

    def forward(self, input: Tensor) -> Tensor:
        return functional.softmax(input, self._dim)


class Unfold(Configured):
    """Lays out the windows of images as columns. See `paddle.compat.nn.functional.unfold`."""

    def __init__(
        self,
        kernel_size: IntsLike,
        dilation: IntsLike = 1,
        padding: IntsLike = 0,
        stride: IntsLike = 1,
    ) -> None:
        super().__init__(kernel_size=kernel_size, dilation=dilation, padding=padding, stride=stride)

    def forward(self, input: Tensor) -> Tensor:
        return functional.unfold(input, **self._settings())
