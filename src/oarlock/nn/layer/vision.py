"""Layers that resize and rearrange images. `functional` describes each in full."""

from typing import Any

from oarlock._core.tensor import Tensor
from oarlock.nn.functional import vision as F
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
    """Resizes sequences, images or volumes with `functional.interpolate`."""

    def __init__(
        self,
        size: Any = None,
        scale_factor: Any = None,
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
    def __init__(
        self,
        size: Any = None,
        scale_factor: Any = None,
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
    """Makes larger images from groups of channels."""

    def __init__(
        self, upscale_factor: int, data_format: str = "NCHW", name: str | None = None
    ) -> None:
        super().__init__(name, _upscale_factor=upscale_factor, _data_format=data_format)

    def forward(self, x: Tensor) -> Tensor:
        return F.pixel_shuffle(x, **self._settings())


class PixelUnshuffle(_Shuffle):
    """Undoes `PixelShuffle`."""

    def __init__(
        self, downscale_factor: int, data_format: str = "NCHW", name: str | None = None
    ) -> None:
        super().__init__(name, _downscale_factor=downscale_factor, _data_format=data_format)

    def forward(self, x: Tensor) -> Tensor:
        return F.pixel_unshuffle(x, **self._settings())


class ChannelShuffle(_Shuffle):
    """Interleaves groups of channels."""

    def __init__(self, groups: int, data_format: str = "NCHW", name: str | None = None) -> None:
        super().__init__(name, _groups=groups, _data_format=data_format)

    def forward(self, x: Tensor) -> Tensor:
        return F.channel_shuffle(x, **self._settings())


class Unfold(Configured):
    """Lays out the windows of images as columns."""

    def __init__(
        self,
        kernel_sizes: Any,
        dilations: Any = 1,
        paddings: Any = 0,
        strides: Any = 1,
        name: str | None = None,
    ) -> None:
        super().__init__(
            name, kernel_sizes=kernel_sizes, dilations=dilations, paddings=paddings, strides=strides
        )

    def forward(self, input: Tensor) -> Tensor:
        return F.unfold(input, **self._settings())


class Fold(Configured):
    """Adds up columns of windows into images."""

    @spellings
    def __init__(
        self,
        output_sizes: Any,
        kernel_sizes: Any,
        dilations: Any = 1,
        paddings: Any = 0,
        strides: Any = 1,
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
