"""Pooling layers. Each keeps its options under Paddle's names, which libraries read."""

from __future__ import annotations

from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._typing import IntsLike, PaddingLike
from oarlock.nn.functional import pooling
from oarlock.nn.functional.pooling import GridSize, Pooled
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
    """See `paddle.nn.functional.lp_pool2d`."""

    def __init__(
        self,
        norm_type: float,
        kernel_size: IntsLike,
        stride: IntsLike | None = None,
        padding: PaddingLike = 0,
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

    def extra_repr(self) -> str:
        return f"norm_type={self.norm_type}, {super().extra_repr()}"


class _MaxUnPool(_WindowPool):
    """See `paddle.nn.functional.max_unpool2d`."""

    def __init__(
        self,
        kernel_size: IntsLike,
        stride: IntsLike | None = None,
        padding: IntsLike = 0,
        data_format: str = "NCHW",
        output_size: IntsLike | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(kernel_size, stride, padding, data_format)
        self.output_size: Any = output_size

    def forward(self, x: Tensor, indices: Tensor) -> Tensor:
        """The maxima `x`, put at the `indices` that the pooling gave with `return_mask`."""
        pool = getattr(pooling, f"max_unpool{self._rank}d")
        return pool(x, indices, *self._window(), self.data_format, self.output_size)

    def extra_repr(self) -> str:
        return f"output_size={self.output_size}"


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
    """See `paddle.nn.functional.adaptive_max_pool2d`."""

    @spellings
    def __init__(
        self, output_size: GridSize, return_mask: bool = False, name: str | None = None
    ) -> None:
        super().__init__(output_size)
        self._return_mask = return_mask

    def forward(self, x: Tensor) -> Pooled:
        pool = getattr(pooling, f"adaptive_max_pool{self._rank}d")
        return pool(x, self._output_size, self._return_mask)

    def extra_repr(self) -> str:
        return f"{super().extra_repr()}, return_mask={self._return_mask}"


class _FractionalMaxPool(_GridMaxPool):
    """See `paddle.nn.functional.fractional_max_pool2d`."""

    def __init__(
        self,
        output_size: GridSize,
        kernel_size: IntsLike | None = None,
        random_u: float | None = None,
        return_mask: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__(output_size, return_mask)
        self._kernel_size, self._random_u = kernel_size, random_u

    def forward(self, x: Tensor) -> Pooled:
        pool = getattr(pooling, f"fractional_max_pool{self._rank}d")
        return pool(x, self._output_size, self._kernel_size, self._random_u, self._return_mask)


class _MaxPool(_WindowPool):
    def __init__(
        self,
        kernel_size: IntsLike,
        stride: IntsLike | None = None,
        padding: PaddingLike = 0,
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
        kernel_size: IntsLike,
        stride: IntsLike | None = None,
        padding: PaddingLike = 0,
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
        self, output_size: GridSize, data_format: str = "NCHW", name: str | None = None
    ) -> None:
        super().__init__(output_size)
        self._data_format = data_format

    def forward(self, x: Tensor) -> Tensor:
        pool = getattr(pooling, f"adaptive_avg_pool{self._rank}d")
        return pool(x, self._output_size, self._data_format)


class MaxPool1D(_WindowPool):
    """The maximum of each window of a batch of sequences. See `paddle.nn.functional.max_pool1d`."""

    def __init__(
        self,
        kernel_size: IntsLike,
        stride: IntsLike | None = None,
        padding: PaddingLike = 0,
        return_mask: bool = False,
        ceil_mode: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__(kernel_size, stride, padding, "NCL")
        self.return_mask, self.ceil_mode = return_mask, ceil_mode

    def forward(self, x: Tensor) -> Pooled:
        return pooling.max_pool1d(x, *self._window(), self.return_mask, self.ceil_mode)


class MaxPool2D(_MaxPool, rank=2):
    """The maximum of each window of a batch of images. See `paddle.nn.functional.max_pool2d`.

    Shapes:
        `[N, C, H, W]` gives `[N, C, H', W']`, where
        `H' = (H + 2 * padding - kernel_size) // stride + 1`.

    Example:
        >>> pool = paddle.nn.MaxPool2D(kernel_size=3, stride=2, padding=1)
        >>> pool(paddle.rand([1, 8, 32, 32])).shape
        paddle.Size([1, 8, 16, 16])
    """


class MaxPool3D(_MaxPool, rank=3):
    """The maximum of each window of a batch of volumes. See `paddle.nn.functional.max_pool3d`."""


class AvgPool1D(_WindowPool):
    """The mean of each window of a batch of sequences. See `paddle.nn.functional.avg_pool1d`."""

    def __init__(
        self,
        kernel_size: IntsLike,
        stride: IntsLike | None = None,
        padding: PaddingLike = 0,
        exclusive: bool = True,
        ceil_mode: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__(kernel_size, stride, padding, "NCL")
        self.exclusive, self.ceil_mode = exclusive, ceil_mode

    def forward(self, x: Tensor) -> Tensor:
        return pooling.avg_pool1d(x, *self._window(), self.exclusive, self.ceil_mode)


class AvgPool2D(_AvgPool, rank=2):
    """The mean of each window of a batch of images. See `paddle.nn.functional.avg_pool2d`.

    Shapes:
        `[N, C, H, W]` gives `[N, C, H', W']`, where
        `H' = (H + 2 * padding - kernel_size) // stride + 1`.

    Example:
        >>> pool = paddle.nn.AvgPool2D(kernel_size=2, padding=1, exclusive=False)
        >>> pool(paddle.ones([1, 1, 2, 2])).tolist()
        [[[[0.25, 0.25], [0.25, 0.25]]]]
    """


class AvgPool3D(_AvgPool, rank=3):
    """The mean of each window of a batch of volumes. See `paddle.nn.functional.avg_pool3d`."""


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
    """Averages sequences to `output_size`. See `paddle.nn.functional.adaptive_avg_pool1d`."""

    def __init__(self, output_size: GridSize, name: str | None = None) -> None:
        super().__init__(output_size)

    def forward(self, x: Tensor) -> Tensor:
        return pooling.adaptive_avg_pool1d(x, self._output_size)


class AdaptiveAvgPool2D(_GridAvgPool, rank=2):
    """Averages images to `output_size`. See `paddle.nn.functional.adaptive_avg_pool2d`.

    Shapes:
        `[N, C, H, W]` gives `[N, C, *output_size]`.

    Example:
        >>> paddle.nn.AdaptiveAvgPool2D([1, None])(paddle.rand([2, 8, 5, 7])).shape
        paddle.Size([2, 8, 1, 7])
    """


class AdaptiveAvgPool3D(_GridAvgPool, rank=3):
    """Averages volumes to `output_size`. See `paddle.nn.functional.adaptive_avg_pool3d`."""


class AdaptiveMaxPool1D(_GridMaxPool):
    """Takes maxima to bring a batch of sequences to `output_size`."""

    _rank = 1


class AdaptiveMaxPool2D(_GridMaxPool):
    """Takes maxima to bring a batch of images to `output_size`."""

    _rank = 2


class AdaptiveMaxPool3D(_GridMaxPool):
    """Takes maxima to bring a batch of volumes to `output_size`."""

    _rank = 3


class FractionalMaxPool2D(_FractionalMaxPool):
    """Max pooling of images on an uneven grid, drawn at random unless `random_u` fixes it."""

    _rank = 2


class FractionalMaxPool3D(_FractionalMaxPool):
    """Max pooling of volumes on an uneven grid, drawn at random unless `random_u` fixes it."""

    _rank = 3


LPPool1d = LPPool1D
LPPool2d = LPPool2D
AdaptiveAvgPool1d = AdaptiveAvgPool1D
AdaptiveAvgPool2d = AdaptiveAvgPool2D
AdaptiveAvgPool3d = AdaptiveAvgPool3D
AdaptiveMaxPool1d = AdaptiveMaxPool1D
AdaptiveMaxPool2d = AdaptiveMaxPool2D
AdaptiveMaxPool3d = AdaptiveMaxPool3D
MaxUnpool1d, MaxUnpool2d, MaxUnpool3d = MaxUnPool1D, MaxUnPool2D, MaxUnPool3D
