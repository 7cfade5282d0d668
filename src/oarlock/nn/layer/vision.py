"""Layers that resize and rearrange images."""

from __future__ import annotations

from oarlock._core.tensor import Tensor
from oarlock._typing import IntLike, IntsLike
from oarlock.nn.functional import vision as F
from oarlock.nn.functional.vision import Numbers
from oarlock.nn.layer._settings import Configured
from oarlock.tensor._spellings import spellings

__all__ = [
    "ChannelShuffle",
    "Fold",
    "PixelShuffle",
    "PixelUnshuffle",
    "Unfold",
    "Upsample",
    "UpsamplingBilinear2D",
    "UpsamplingBilinear2d",
    "UpsamplingNearest2D",
    "UpsamplingNearest2d",
]


class Upsample(Configured):
    """Resizes sequences, images or volumes. See `paddle.nn.functional.interpolate`.

    Shapes:
        `[N, C, H, W]` gives `[N, C, *size]`, and likewise for one or three spatial axes.

    Example:
        >>> paddle.nn.Upsample(scale_factor=2)(paddle.to_tensor([[[[1.0, 2.0]]]])).tolist()
        [[[[1.0, 1.0, 2.0, 2.0], [1.0, 1.0, 2.0, 2.0]]]]
    """

    def __init__(
        self,
        size: Numbers | None = None,
        scale_factor: Numbers | None = None,
        mode: str = "nearest",
        align_corners: bool = False,
        align_mode: int = 0,
        data_format: str | None = None,
        recompute_scale_factor: bool | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(
            name,
            size=size,
            scale_factor=scale_factor,
            mode=mode.lower(),
            align_corners=align_corners,
            align_mode=align_mode,
            data_format=data_format,
            recompute_scale_factor=recompute_scale_factor,
        )

    def forward(self, x: Tensor) -> Tensor:
        return F.interpolate(x, **self._settings())


class _Upsampling(Configured):
    """See `paddle.nn.functional.interpolate`."""

    def __init__(
        self,
        size: Numbers | None = None,
        scale_factor: Numbers | None = None,
        data_format: str = "NCHW",
        name: str | None = None,
    ) -> None:
        super().__init__(name, size=size, scale_factor=scale_factor, data_format=data_format)


class UpsamplingNearest2D(_Upsampling):
    """Resizes images by repeating or skipping pixels."""

    def forward(self, x: Tensor) -> Tensor:
        return F.interpolate(x, **self._settings())


class UpsamplingBilinear2D(_Upsampling):
    """Resizes images bilinearly, with the corners aligned."""

    def forward(self, x: Tensor) -> Tensor:
        return F.interpolate(x, mode="bilinear", align_corners=True, **self._settings())


class _Shuffle(Configured):
    def extra_repr(self) -> str:
        return super().extra_repr().replace(", data_format=NCHW", "")


class PixelShuffle(_Shuffle):
    """Makes larger images from groups of channels. See `paddle.nn.functional.pixel_shuffle`."""

    def __init__(
        self, upscale_factor: IntLike, data_format: str = "NCHW", name: str | None = None
    ) -> None:
        super().__init__(name, _upscale_factor=upscale_factor, _data_format=data_format)

    def forward(self, x: Tensor) -> Tensor:
        return F.pixel_shuffle(x, **self._settings())


class PixelUnshuffle(_Shuffle):
    """Undoes `PixelShuffle`. See `paddle.nn.functional.pixel_unshuffle`."""

    def __init__(
        self, downscale_factor: IntLike, data_format: str = "NCHW", name: str | None = None
    ) -> None:
        super().__init__(name, _downscale_factor=downscale_factor, _data_format=data_format)

    def forward(self, x: Tensor) -> Tensor:
        return F.pixel_unshuffle(x, **self._settings())


class ChannelShuffle(_Shuffle):
    """Interleaves groups of channels. See `paddle.nn.functional.channel_shuffle`."""

    def __init__(self, groups: IntLike, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__(name, _groups=groups, _data_format=data_format)

    def forward(self, x: Tensor) -> Tensor:
        return F.channel_shuffle(x, **self._settings())


class Unfold(Configured):
    """Lays out the windows of images as columns. See `paddle.nn.functional.unfold`."""

    def __init__(
        self,
        kernel_sizes: IntsLike,
        dilations: IntsLike = 1,
        paddings: IntsLike = 0,
        strides: IntsLike = 1,
        name: str | None = None,
    ) -> None:
        super().__init__(
            name, kernel_sizes=kernel_sizes, dilations=dilations, paddings=paddings, strides=strides
        )

    def forward(self, input: Tensor) -> Tensor:
        return F.unfold(input, **self._settings())


class Fold(Configured):
    """Adds up columns of windows into images. See `paddle.nn.functional.fold`."""

    @spellings
    def __init__(
        self,
        output_sizes: IntsLike,
        kernel_sizes: IntsLike,
        dilations: IntsLike = 1,
        paddings: IntsLike = 0,
        strides: IntsLike = 1,
        name: str | None = None,
    ) -> None:
        super().__init__(
            name,
            output_sizes=output_sizes,
            kernel_sizes=kernel_sizes,
            dilations=dilations,
            paddings=paddings,
            strides=strides,
        )

    def forward(self, input: Tensor) -> Tensor:
        return F.fold(input, **self._settings())


UpsamplingBilinear2d, UpsamplingNearest2d = UpsamplingBilinear2D, UpsamplingNearest2D
