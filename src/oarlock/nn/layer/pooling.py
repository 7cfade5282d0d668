"""Pooling layers. Each keeps its options under Paddle's names, which libraries read."""

from typing import Any

from oarlock._core.tensor import Tensor
from oarlock.nn.functional import pooling
from oarlock.nn.functional.pooling import Pooled
from oarlock.nn.layer._ranks import Ranked
from oarlock.tensor._spellings import spellings

__all__ = [
    "AdaptiveAvgPool1D",
    "AdaptiveAvgPool1d",
    "AdaptiveAvgPool2D",
    "AdaptiveAvgPool2d",
    "AdaptiveAvgPool3D",
    "AdaptiveAvgPool3d",
    "AdaptiveMaxPool1D",
    "AdaptiveMaxPool1d",
    "AdaptiveMaxPool2D",
    "AdaptiveMaxPool2d",
    "AdaptiveMaxPool3D",
    "AdaptiveMaxPool3d",
    "AvgPool1D",
    "AvgPool2D",
    "AvgPool3D",
    "FractionalMaxPool2D",
    "FractionalMaxPool3D",
    "LPPool1D",
    "LPPool1d",
    "LPPool2D",
    "LPPool2d",
    "MaxPool1D",
    "MaxPool2D",
    "MaxPool3D",
    "MaxUnPool1D",
    "MaxUnPool2D",
    "MaxUnPool3D",
    "MaxUnpool1d",
    "MaxUnpool2d",
    "MaxUnpool3d",
]


class _WindowPool(Ranked):
    def __init__(self, kernel_size: Any, stride: Any, padding: Any, data_format: str) -> None:
        super().__init__()
        self.ksize, self.stride, self.padding = kernel_size, stride, padding
        self.data_format = data_format

    @property
    def kernel_size(self) -> Any:
        return self.ksize

    @kernel_size.setter
    def kernel_size(self, size: Any) -> None:
        self.ksize = size

    def _window(self) -> tuple[Any, Any, Any]:
        return self.ksize, self.stride, self.padding

    def extra_repr(self) -> str:
        return f"kernel_size={self.ksize}, stride={self.stride}, padding={self.padding}"


class _LPPool(_WindowPool):
    def extra_repr(self) -> str:
        return f"norm_type={self.norm_type}, {super().extra_repr()}"

    def __init__(
        self,
        norm_type: float,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        ceil_mode: bool = False,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__(
            kernel_size, kernel_size if stride is None else stride, padding, data_format
        )
        self.norm_type, self.ceil_mode = float(norm_type), ceil_mode

    def forward(self, x: Tensor) -> Tensor:
        pool = getattr(pooling, f"lp_pool{self._rank}d")
        return pool(x, self.norm_type, *self._window(), self.ceil_mode, self.data_format)


class _MaxUnPool(_WindowPool):
    def extra_repr(self) -> str:
        return f"output_size={self.output_size}"

    def __init__(
        self,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        data_format: str = "NCHW",
        output_size: Any = None,
        name: str | None = None,
    ) -> None:
        super().__init__(kernel_size, stride, padding, data_format)
        self.output_size = output_size

    def forward(self, x: Tensor, indices: Tensor) -> Tensor:
        pool = getattr(pooling, f"max_unpool{self._rank}d")
        return pool(x, indices, *self._window(), self.data_format, self.output_size)


class _GridPool(Ranked):
    _name = None  # subclasses in libraries pass it on to the functions, where it has no effect

    def __init__(self, output_size: Any) -> None:
        super().__init__()
        self._output_size = output_size

    @property
    def output_size(self) -> Any:
        return self._output_size

    @output_size.setter
    def output_size(self, size: Any) -> None:
        self._output_size = size

    def extra_repr(self) -> str:
        return f"output_size={self._output_size}"


class _GridMaxPool(_GridPool):
    @spellings
    def __init__(
        self, output_size: Any, return_mask: bool = False, name: str | None = None
    ) -> None:
        super().__init__(output_size)
        self._return_mask = return_mask

    def extra_repr(self) -> str:
        return f"{super().extra_repr()}, return_mask={self._return_mask}"


class _FractionalMaxPool(_GridMaxPool):
    def __init__(
        self,
        output_size: Any,
        kernel_size: Any = None,
        random_u: float | None = None,
        return_mask: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__(output_size, return_mask)
        self._kernel_size, self._random_u = kernel_size, random_u


class _MaxPool(_WindowPool):
    def __init__(
        self,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        return_mask: bool = False,
        ceil_mode: bool = False,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__(kernel_size, stride, padding, data_format)
        self.return_mask, self.ceil_mode = return_mask, ceil_mode

    def forward(self, x: Tensor) -> Pooled:
        pool = getattr(pooling, f"max_pool{self._rank}d")
        return pool(x, *self._window(), self.return_mask, self.ceil_mode, self.data_format)


class _AvgPool(_WindowPool):
    def __init__(
        self,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        ceil_mode: bool = False,
        exclusive: bool = True,
        divisor_override: float | None = None,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__(kernel_size, stride, padding, data_format)
        self.ceil_mode, self.exclusive, self.divisor = ceil_mode, exclusive, divisor_override

    def forward(self, x: Tensor) -> Tensor:
        pool = getattr(pooling, f"avg_pool{self._rank}d")
        return pool(
            x, *self._window(), self.ceil_mode, self.exclusive, self.divisor, self.data_format
        )


class _GridAvgPool(_GridPool):
    def __init__(
        self, output_size: Any, data_format: str = "NCHW", name: str | None = None
    ) -> None:
        super().__init__(output_size)
        self._data_format = data_format

    def forward(self, x: Tensor) -> Tensor:
        pool = getattr(pooling, f"adaptive_avg_pool{self._rank}d")
        return pool(x, self._output_size, self._data_format)


class MaxPool1D(_WindowPool):
    """The maximum of each window of a batch of sequences."""

    def __init__(
        self,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        return_mask: bool = False,
        ceil_mode: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__(kernel_size, stride, padding, "NCL")
        self.return_mask, self.ceil_mode = return_mask, ceil_mode

    def forward(self, x: Tensor) -> Pooled:
        return pooling.max_pool1d(x, *self._window(), self.return_mask, self.ceil_mode)


class MaxPool2D(_MaxPool, rank=2):
    """The maximum of each window of a batch of images."""


class MaxPool3D(_MaxPool, rank=3):
    """The maximum of each window of a batch of volumes."""


class AvgPool1D(_WindowPool):
    """The mean of each window of a batch of sequences."""

    def __init__(
        self,
        kernel_size: Any,
        stride: Any = None,
        padding: Any = 0,
        exclusive: bool = True,
        ceil_mode: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__(kernel_size, stride, padding, "NCL")
        self.exclusive, self.ceil_mode = exclusive, ceil_mode

    def forward(self, x: Tensor) -> Tensor:
        return pooling.avg_pool1d(x, *self._window(), self.exclusive, self.ceil_mode)


class AvgPool2D(_AvgPool, rank=2):
    """The mean of each window of a batch of images."""


class AvgPool3D(_AvgPool, rank=3):
    """The mean of each window of a batch of volumes."""


class LPPool1D(_LPPool, rank=1):
    """The root of the sum of powers in each window of a batch of sequences."""


class LPPool2D(_LPPool, rank=2):
    """The root of the sum of powers in each window of a batch of images."""


class MaxUnPool1D(_MaxUnPool, rank=1):
    """Puts the maxima of `MaxPool1D` back in their places, among zeros."""


class MaxUnPool2D(_MaxUnPool, rank=2):
    """Puts the maxima of `MaxPool2D` back in their places, among zeros."""


class MaxUnPool3D(_MaxUnPool, rank=3):
    """Puts the maxima of `MaxPool3D` back in their places, among zeros."""


class AdaptiveAvgPool1D(_GridPool):
    """Averages a batch of sequences to `output_size`."""

    def __init__(self, output_size: Any, name: str | None = None) -> None:
        super().__init__(output_size)

    def forward(self, x: Tensor) -> Tensor:
        return pooling.adaptive_avg_pool1d(x, self._output_size)


class AdaptiveAvgPool2D(_GridAvgPool, rank=2):
    """Averages a batch of images to `output_size`."""


class AdaptiveAvgPool3D(_GridAvgPool, rank=3):
    """Averages a batch of volumes to `output_size`."""


class AdaptiveMaxPool1D(_GridMaxPool):
    """Takes maxima to bring a batch of sequences to `output_size`."""

    def forward(self, x: Tensor) -> Pooled:
        return pooling.adaptive_max_pool1d(x, self._output_size, self._return_mask)


class AdaptiveMaxPool2D(_GridMaxPool):
    """Takes maxima to bring a batch of images to `output_size`."""

    def forward(self, x: Tensor) -> Pooled:
        return pooling.adaptive_max_pool2d(x, self._output_size, self._return_mask)


class AdaptiveMaxPool3D(_GridMaxPool):
    """Takes maxima to bring a batch of volumes to `output_size`."""

    def forward(self, x: Tensor) -> Pooled:
        return pooling.adaptive_max_pool3d(x, self._output_size, self._return_mask)


class FractionalMaxPool2D(_FractionalMaxPool):
    """Max pooling of images on an uneven grid, drawn at random unless `random_u` fixes it."""

    def forward(self, x: Tensor) -> Pooled:
        return pooling.fractional_max_pool2d(
            x, self._output_size, self._kernel_size, self._random_u, self._return_mask
        )


class FractionalMaxPool3D(_FractionalMaxPool):
    """Max pooling of volumes on an uneven grid, drawn at random unless `random_u` fixes it."""

    def forward(self, x: Tensor) -> Pooled:
        return pooling.fractional_max_pool3d(
            x, self._output_size, self._kernel_size, self._random_u, self._return_mask
        )


LPPool1d = LPPool1D
LPPool2d = LPPool2D
AdaptiveAvgPool1d = AdaptiveAvgPool1D
AdaptiveAvgPool2d = AdaptiveAvgPool2D
AdaptiveAvgPool3d = AdaptiveAvgPool3D
AdaptiveMaxPool1d = AdaptiveMaxPool1D
AdaptiveMaxPool2d = AdaptiveMaxPool2D
AdaptiveMaxPool3d = AdaptiveMaxPool3D


MaxUnpool1d, MaxUnpool2d, MaxUnpool3d = MaxUnPool1D, MaxUnPool2D, MaxUnPool3D
