"""The layers of networks on sparse tensors.

Shared arguments:
    in_channels: The number of channels in the input.
    out_channels: The number of channels in the result.
    kernel_size: The window's size: one for all spatial axes, or one for each.
    padding_mode: Must be "zeros".
    num_features: The number of channels.
    momentum: The share of the running statistics that each step keeps.
    epsilon: Added to the variance before its root is taken.
    weight_attr: A `ParamAttr` for the weight, or just its name or initializer.
    bias_attr: The same for the bias. False leaves it out.
"""

from __future__ import annotations

from math import prod, sqrt

from oarlock import nn
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck, InvalidArgument, Unsupported
from oarlock._typing import IntsLike, PaddingLike
from oarlock.framework.param_attr import ParamAttrLike
from oarlock.nn.functional._windows import per_axis
from oarlock.nn.initializer import Normal
from oarlock.nn.layer._ranks import Ranked
from oarlock.nn.layer._settings import Configured
from oarlock.sparse.nn import functional as F
from oarlock.sparse.nn.functional.windows import check_options
from oarlock.sparse.unary import on_values

__all__ = [
    "BatchNorm",
    "Conv2D",
    "Conv3D",
    "LeakyReLU",
    "MaxPool3D",
    "ReLU",
    "ReLU6",
    "Softmax",
    "SubmConv2D",
    "SubmConv3D",
    "SyncBatchNorm",
]


class ReLU(nn.ReLU):
    """`relu` of the stored elements."""

    def forward(self, x: Tensor) -> Tensor:
        return on_values(super().forward, x)


class ReLU6(nn.ReLU6):
    """`relu6` of the stored elements."""

    def forward(self, x: Tensor) -> Tensor:
        return on_values(super().forward, x)


class LeakyReLU(nn.LeakyReLU):
    """`leaky_relu` of the stored elements."""

    def forward(self, x: Tensor) -> Tensor:
        return on_values(super().forward, x)


class Softmax(Configured):
    """The softmax among the stored elements along `axis`."""

    def __init__(self, axis: int = -1, name: str | None = None) -> None:
        super().__init__(name, _axis=axis)

    def forward(self, x: Tensor) -> Tensor:
        return F.softmax(x, **self._settings())


class MaxPool3D(Configured):
    """The maximum of the stored sites in each window that has any.

    See `paddle.sparse.nn.functional.max_pool3d`.

    Args:
        return_mask: Must be False.
    """

    def __init__(
        self,
        kernel_size: IntsLike,
        stride: IntsLike | None = None,
        padding: PaddingLike = 0,
        return_mask: bool = False,
        ceil_mode: bool = False,
        data_format: str = "NDHWC",
        name: str | None = None,
    ) -> None:
        if return_mask:
            raise Unsupported("MaxPool3D: return_mask must be False")
        options = {"padding": padding, "ceil_mode": ceil_mode, "data_format": data_format}
        super().__init__(name, ksize=kernel_size, stride=stride, **options)

    def forward(self, x: Tensor) -> Tensor:
        return F.max_pool3d(x, *self._settings().values())


class BatchNorm(nn.BatchNorm1D):
    """Normalises each channel over the stored sites, and keeps running statistics.

    Args:
        data_format: Must have the channels last: "NHWC" or "NDHWC".
        use_global_stats: Whether to normalise by the running statistics. None does so in eval mode.
    """

    def __init__(
        self,
        num_features: int,
        momentum: float = 0.9,
        epsilon: float = 1e-05,
        weight_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
        data_format: str = "NDHWC",
        use_global_stats: bool | None = None,
        name: str | None = None,
    ) -> None:
        if data_format not in ("NDHWC", "NHWC"):
            raise InvalidArgument(f"BatchNorm: needs NDHWC or NHWC, got {data_format!r}")
        options = weight_attr, bias_attr, data_format, use_global_stats, name
        super().__init__(num_features, momentum, epsilon, *options)

    def forward(self, input: Tensor) -> Tensor:
        return on_values(super().forward, input)


class SyncBatchNorm(nn.SyncBatchNorm):
    """`BatchNorm` over the sites of all processes. Dense batch norms convert to dense ones.

    Args:
        data_format: Where a dense input has its channels. A sparse one always has them last.
    """

    def forward(self, input: Tensor) -> Tensor:
        return on_values(super().forward, input) if input.is_sparse() else super().forward(input)


class _Conv(Ranked):
    """See `paddle.sparse.nn.functional.conv3d`."""

    _function = "conv"

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: IntsLike,
        stride: IntsLike = 1,
        padding: PaddingLike = 0,
        dilation: IntsLike = 1,
        groups: int = 1,
        padding_mode: str = "zeros",
        weight_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
        data_format: str = "NHWC",
    ) -> None:
        super().__init__()
        caller = type(self).__name__
        check_options(self._rank, data_format, groups)
        if padding_mode != "zeros" or weight_attr is False:
            raise FailedCheck(f"{caller}: needs padding_mode 'zeros' and a weight")
        self._in_channels, self._out_channels = in_channels, out_channels
        self._kernel_size = list(per_axis(kernel_size, self._rank, "kernel_size", caller))
        self._stride, self._padding, self._dilation = stride, padding, dilation
        self._data_format = data_format
        shape = [*self._kernel_size, in_channels, out_channels]
        initializer = Normal(0.0, sqrt(2 / prod(shape[:-1])))
        self.weight = self.create_parameter(shape, weight_attr, default_initializer=initializer)
        self.bias = self.create_parameter([out_channels], bias_attr, is_bias=True)

    def forward(self, x: Tensor) -> Tensor:
        function = getattr(F, f"{self._function}{self._rank}d")
        return function(x, self.weight, self.bias, self._stride, self._padding, self._dilation)

    def extra_repr(self) -> str:
        return (
            f"{self._in_channels}, {self._out_channels}, kernel_size={self._kernel_size}, "
            f"data_format={self._data_format}"
        )


class _SubmConv(_Conv):
    """See `paddle.sparse.nn.functional.subm_conv3d`.

    Args:
        backend: Only tunes speed in Paddle, and has no effect.
    """

    _function = "subm_conv"

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: IntsLike,
        stride: IntsLike = 1,
        padding: PaddingLike = 0,
        dilation: IntsLike = 1,
        groups: int = 1,
        padding_mode: str = "zeros",
        key: str | None = None,
        weight_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
        data_format: str = "NHWC",
        backend: str | None = None,
    ) -> None:
        window = kernel_size, stride, padding, dilation, groups, padding_mode
        super().__init__(in_channels, out_channels, *window, weight_attr, bias_attr, data_format)


class Conv2D(_Conv, rank=2):
    """Convolves sparse images. The result stores each window that holds a stored site."""


class Conv3D(_Conv, rank=3):
    """Convolves sparse volumes. The result stores each window that holds a stored site."""


class SubmConv2D(_SubmConv, rank=2):
    """Convolves sparse images at their stored sites alone, so that the pattern stays."""


class SubmConv3D(_SubmConv, rank=3):
    """Convolves sparse volumes at their stored sites alone, so that the pattern stays."""
