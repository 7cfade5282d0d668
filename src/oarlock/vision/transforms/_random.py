"""Random transforms. As in Paddle they follow `random.seed` and `np.random.seed`.

Shared arguments:
    degrees: The range `(least, most)` of the angle, or one number `d` for `(-d, d)`.
    scale: The range of the rectangle's area, as shares of the image's.
"""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

import oarlock
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock.vision.transforms import functional as F
from oarlock.vision.transforms._fixed import BaseTransform, Compose, Keys
from oarlock.vision.transforms._images import Image, Numbers, Size, pair, size_of

__all__ = [
    "BrightnessTransform",
    "ColorJitter",
    "ContrastTransform",
    "HueTransform",
    "RandomAffine",
    "RandomCrop",
    "RandomErasing",
    "RandomHorizontalFlip",
    "RandomPerspective",
    "RandomResizedCrop",
    "RandomRotation",
    "RandomVerticalFlip",
    "SaturationTransform",
]


class _RandomFlip(BaseTransform):
    _flip: Callable[[Image], Image]

    def __init__(self, prob: float = 0.5, keys: Keys = None) -> None:
        super().__init__(keys)
        self.prob = self._chance(prob)

    def _apply_image(self, img: Any) -> Any:
        return self._flip(img) if random.random() < self.prob else img


class RandomHorizontalFlip(_RandomFlip):
    """Swap left and right, with the probability `prob`.

    Example:
        >>> flip = paddle.vision.transforms.RandomHorizontalFlip(prob=1.0)
        >>> flip(paddle.to_tensor([[[1, 2, 3]]])).tolist()
        [[[3, 2, 1]]]
    """

    _flip = staticmethod(F.hflip)


class RandomVerticalFlip(_RandomFlip):
    """Swap top and bottom, with the probability `prob`."""

    _flip = staticmethod(F.vflip)


class RandomCrop(BaseTransform):
    """A part of the given size from a random place, after any padding.

    Args:
        pad_if_needed: Whether an image that is too small is padded, rather than refused.
    """

    def __init__(
        self,
        size: Size,
        padding: Size | None = None,
        pad_if_needed: bool = False,
        fill: Numbers = 0,
        padding_mode: str = "constant",
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        self.size, self.padding, self.pad_if_needed = pair(size), padding, pad_if_needed
        self.fill, self.padding_mode = fill, padding_mode

    def _apply_image(self, img: Any) -> Any:
        if self.padding is not None:
            img = F.pad(img, self.padding, self.fill, self.padding_mode)
        lacking = np.subtract(self.size, size_of(img)).clip(min=0)
        if lacking.any():
            if not self.pad_if_needed:
                raise InvalidArgument(
                    f"RandomCrop: needs an image of at least {self.size}, got {size_of(img)}"
                )
            img = F.pad(img, lacking[::-1], self.fill, self.padding_mode)
        if size_of(img) == self.size:
            return img
        top, left = (random.randint(0, int(n)) for n in np.subtract(size_of(img), self.size))
        return F.crop(img, top, left, *self.size)


def _random_extent(img: Image, scale: Sequence[float], ratio: Sequence[float]) -> tuple[int, int]:
    """Two sides with a share `scale` of the image's area, the second `ratio` times the first."""
    area = np.random.uniform(scale[0], scale[1]) * math.prod(size_of(img))
    aspect = math.exp(np.random.uniform(*np.log(ratio)))
    return round(math.sqrt(area / aspect)), round(math.sqrt(area * aspect))


class RandomResizedCrop(BaseTransform):
    """A rectangle of random area, proportions and place, resized to `size`.

    Args:
        ratio: The range of its width over its height.

    Example:
        >>> crop = paddle.vision.transforms.RandomResizedCrop(8, scale=(0.5, 1.0))
        >>> crop(paddle.zeros([3, 20, 30])).shape
        paddle.Size([3, 8, 8])
    """

    def __init__(
        self,
        size: Size,
        scale: Sequence[float] = (0.08, 1.0),
        ratio: Sequence[float] = (3 / 4, 4 / 3),
        interpolation: str = "bilinear",
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        self.size, self.interpolation = pair(size), interpolation
        self.scale, self.ratio = (
            self._range("scale", scale, low=0),
            self._range("ratio", ratio, low=0),
        )

    def _window(self, img: Image) -> tuple[int, int, int, int]:
        rows, columns = size_of(img)
        for _ in range(10):
            height, width = _random_extent(img, self.scale, self.ratio)
            if 0 < height <= rows and 0 < width <= columns:
                return (
                    random.randint(0, rows - height),
                    random.randint(0, columns - width),
                    height,
                    width,
                )
        height, width = (
            min(rows, round(columns / self.ratio[0])),
            min(columns, round(rows * self.ratio[1])),
        )
        return (rows - height) // 2, (columns - width) // 2, height, width

    def _apply_image(self, img: Any) -> Any:
        return F.resize(F.crop(img, *self._window(img)), self.size, self.interpolation)


class _RandomAdjustment(BaseTransform):
    _adjust: Callable[[Image, float], Image]
    _neutral, _bounds = 1, (0.0, math.inf)

    def __init__(self, value: Numbers, keys: Keys = None) -> None:
        super().__init__(keys)
        self.value = self._range("value", value, self._neutral, *self._bounds)

    def _apply_image(self, img: Any) -> Any:
        if self.value == (self._neutral, self._neutral):
            return img
        return self._adjust(img, random.uniform(*self.value))


class BrightnessTransform(_RandomAdjustment):
    """`adjust_brightness` by a random factor within `value` of 1, or in the range `value`."""

    _adjust = staticmethod(F.adjust_brightness)


class ContrastTransform(_RandomAdjustment):
    """`adjust_contrast` by a random factor within `value` of 1, or in the range `value`."""

    _adjust = staticmethod(F.adjust_contrast)


class SaturationTransform(_RandomAdjustment):
    """`adjust_saturation` by a random factor within `value` of 1, or in the range `value`."""

    _adjust = staticmethod(F.adjust_saturation)


class HueTransform(_RandomAdjustment):
    """`adjust_hue` by a random factor within `value` of 0, or in the range `value`."""

    _adjust, _neutral, _bounds = staticmethod(F.adjust_hue), 0, (-0.5, 0.5)


class ColorJitter(BaseTransform):
    """The four random changes of colour, in a random order.

    Args:
        brightness, contrast, saturation: How far its factor may lie from 1, or the factor's range
            as a pair. 0 changes nothing.
        hue: How far the colour wheel may turn either way, up to 0.5 of a turn, or a range.

    Example:
        >>> darken = paddle.vision.transforms.ColorJitter(brightness=(0.5, 0.5))
        >>> darken(paddle.ones([3, 1, 1])).flatten().tolist()
        [0.5, 0.5, 0.5]
    """

    def __init__(
        self,
        brightness: Numbers | None = 0,
        contrast: Numbers | None = 0,
        saturation: Numbers | None = 0,
        hue: Numbers | None = 0,
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        kinds = BrightnessTransform, ContrastTransform, SaturationTransform, HueTransform
        values = brightness, contrast, saturation, hue
        self._changes = [kind(x) for kind, x in zip(kinds, values, strict=True) if x is not None]

    def _apply_image(self, img: Any) -> Any:
        random.shuffle(changes := list(self._changes))
        return Compose(changes)(img)


class RandomRotation(BaseTransform):
    """`rotate` by a random angle."""

    def __init__(
        self,
        degrees: Numbers,
        interpolation: str = "nearest",
        expand: bool = False,
        center: Numbers | None = None,
        fill: Numbers = 0,
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        self.degrees, self.interpolation = self._range("degrees", degrees), interpolation
        self.expand, self.center, self.fill = expand, center, fill

    def _apply_image(self, img: Any) -> Any:
        angle = random.uniform(*self.degrees)
        return F.rotate(img, angle, self.interpolation, self.expand, self.center, self.fill)


class RandomAffine(BaseTransform):
    """`affine` with random values. What is None is not changed.

    Args:
        translate: The largest shift either way, as shares of the width and of the height.
        scale: The range of the factor on the size.
        shear: The range of the slant along x in the form of `degrees`, or four numbers for the
            ranges along x and along y.
    """

    def __init__(
        self,
        degrees: Numbers,
        translate: Sequence[float] | None = None,
        scale: Sequence[float] | None = None,
        shear: Numbers | None = None,
        interpolation: str = "nearest",
        fill: Numbers = 0,
        center: Numbers | None = None,
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        self.degrees, self.translate, self.scale = self._range("degrees", degrees), translate, scale
        self.shear = shear if shear is None or np.size(shear) == 4 else self._range("shear", shear)
        self.interpolation, self.fill, self.center = interpolation, fill, center

    def _apply_image(self, img: Any) -> Any:
        angle, shift, shear = random.uniform(*self.degrees), [0, 0], [0.0, 0.0]
        if self.translate is not None:
            shift = [
                int(random.uniform(-n, n)) for n in np.multiply(self.translate, size_of(img)[::-1])
            ]
        scale = 1 if self.scale is None else random.uniform(*self.scale)
        for axis, limits in enumerate(
            () if self.shear is None else np.reshape(self.shear, (-1, 2))
        ):
            shear[axis] = random.uniform(*limits)
        return F.affine(img, angle, shift, scale, shear, self.interpolation, self.fill, self.center)


class RandomPerspective(BaseTransform):
    """With the probability `prob`, a projection that draws each corner inwards.

    Args:
        distortion_scale: How far a corner may move, as a share of the way to the middle.
    """

    def __init__(
        self,
        prob: float = 0.5,
        distortion_scale: float = 0.5,
        interpolation: str = "nearest",
        fill: Numbers = 0,
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        self.prob, self.distortion_scale = self._chance(prob), distortion_scale
        self.interpolation, self.fill = interpolation, fill

    def _apply_image(self, img: Any) -> Any:
        if random.random() >= self.prob:
            return img
        sides = np.array(size_of(img)[::-1])
        reach = (self.distortion_scale * (sides // 2)).astype(int)
        corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]])
        lowest = corners * (sides - reach - 1)
        moved = [
            [int(random.uniform(low, low + n + 1)) for low, n in zip(lows, reach, strict=True)]
            for lows in lowest
        ]
        return F.perspective(img, corners * (sides - 1), moved, self.interpolation, self.fill)


class RandomErasing(BaseTransform):
    """With the probability `prob`, fill a random rectangle.

    Args:
        ratio: The range of its height over its width.
        value: What it is filled with: a number, one for each channel, or "random" for noise.
    """

    def __init__(
        self,
        prob: float = 0.5,
        scale: Sequence[float] = (0.02, 0.33),
        ratio: Sequence[float] = (0.3, 3.3),
        value: Numbers | Tensor | str = 0,
        inplace: bool = False,
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        if isinstance(value, str) and value != "random":
            raise InvalidArgument(
                f"RandomErasing: value must be numbers or 'random', got {value!r}"
            )
        self.prob, self.value, self.inplace = self._chance(prob), value, inplace
        self.scale, self.ratio = (
            self._range("scale", scale, 0, 0, 1),
            self._range("ratio", ratio, low=0),
        )

    def _filling(self, img: Any, height: int, width: int) -> Any:
        noise = isinstance(self.value, str)
        if isinstance(img, Tensor):
            x = (
                oarlock.randn([img.shape[-3], height, width])
                if noise
                else oarlock.to_tensor(self.value).reshape([-1, 1, 1])
            )
            return x.astype(img.dtype)
        return (
            np.random.randint(256, size=(height, width, *np.shape(img)[2:]))
            if noise
            else self.value
        )

    def _apply_image(self, img: Any) -> Any:
        rows, columns = size_of(img)
        for _ in range(10 if random.random() < self.prob else 0):
            width, height = _random_extent(img, self.scale, self.ratio)
            if height < rows and width < columns:
                top, left = (
                    np.random.randint(rows - height + 1),
                    np.random.randint(columns - width + 1),
                )
                return F.erase(
                    img, top, left, height, width, self._filling(img, height, width), self.inplace
                )
        return img
