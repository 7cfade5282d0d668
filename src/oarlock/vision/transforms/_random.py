"""Random transforms. As in Paddle they follow `random.seed` and `np.random.seed`."""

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
from oarlock.vision.transforms._images import Image, pair, size_of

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

    def _apply_image(self, img: Image) -> Image:
        return self._flip(img) if random.random() < self.prob else img


class RandomHorizontalFlip(_RandomFlip):
    """Swap left and right, with the probability `prob`."""

    _flip = staticmethod(F.hflip)


class RandomVerticalFlip(_RandomFlip):
    """Swap top and bottom, with the probability `prob`."""

    _flip = staticmethod(F.vflip)


class RandomCrop(BaseTransform):
    """A part of the given size from a random place, after any padding."""

    def __init__(
        self,
        size: Any,
        padding: Any = None,
        pad_if_needed: bool = False,
        fill: Any = 0,
        padding_mode: str = "constant",
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        self.size, self.padding, self.pad_if_needed = pair(size), padding, pad_if_needed
        self.fill, self.padding_mode = fill, padding_mode

    def _apply_image(self, img: Image) -> Image:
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
    """A part of random area and proportions, resized to `size`."""

    def __init__(
        self,
        size: Any,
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

    def _apply_image(self, img: Image) -> Image:
        return F.resize(F.crop(img, *self._window(img)), self.size, self.interpolation)


class _RandomAdjustment(BaseTransform):
    _adjust: Callable[[Image, float], Image]
    _neutral, _bounds = 1, (0.0, math.inf)

    def __init__(self, value: Any, keys: Keys = None) -> None:
        super().__init__(keys)
        self.value = self._range("value", value, self._neutral, *self._bounds)

    def _apply_image(self, img: Image) -> Image:
        if self.value == (self._neutral, self._neutral):
            return img
        return self._adjust(img, random.uniform(*self.value))


class BrightnessTransform(_RandomAdjustment):
    """`adjust_brightness` by a random factor within `value` of 1."""

    _adjust = staticmethod(F.adjust_brightness)


class ContrastTransform(_RandomAdjustment):
    """`adjust_contrast` by a random factor within `value` of 1."""

    _adjust = staticmethod(F.adjust_contrast)


class SaturationTransform(_RandomAdjustment):
    """`adjust_saturation` by a random factor within `value` of 1."""

    _adjust = staticmethod(F.adjust_saturation)


class HueTransform(_RandomAdjustment):
    """`adjust_hue` by a random factor within `value` of 0."""

    _adjust, _neutral, _bounds = staticmethod(F.adjust_hue), 0, (-0.5, 0.5)


class ColorJitter(BaseTransform):
    """The four random changes of colour, in a random order."""

    def __init__(
        self,
        brightness: Any = 0,
        contrast: Any = 0,
        saturation: Any = 0,
        hue: Any = 0,
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        kinds = BrightnessTransform, ContrastTransform, SaturationTransform, HueTransform
        values = brightness, contrast, saturation, hue
        self._changes = [kind(x) for kind, x in zip(kinds, values, strict=True) if x is not None]

    def _apply_image(self, img: Image) -> Image:
        random.shuffle(changes := list(self._changes))
        return Compose(changes)(img)


class RandomRotation(BaseTransform):
    """`rotate` by a random angle."""

    def __init__(
        self,
        degrees: Any,
        interpolation: str = "nearest",
        expand: bool = False,
        center: Any = None,
        fill: Any = 0,
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        self.degrees, self.interpolation = self._range("degrees", degrees), interpolation
        self.expand, self.center, self.fill = expand, center, fill

    def _apply_image(self, img: Image) -> Image:
        angle = random.uniform(*self.degrees)
        return F.rotate(img, angle, self.interpolation, self.expand, self.center, self.fill)


class RandomAffine(BaseTransform):
    """`affine` with values from the ranges. `translate` holds shares of the width and height."""

    def __init__(
        self,
        degrees: Any,
        translate: Any = None,
        scale: Any = None,
        shear: Any = None,
        interpolation: str = "nearest",
        fill: Any = 0,
        center: Any = None,
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        self.degrees, self.translate, self.scale = self._range("degrees", degrees), translate, scale
        self.shear = shear if shear is None or np.size(shear) == 4 else self._range("shear", shear)
        self.interpolation, self.fill, self.center = interpolation, fill, center

    def _apply_image(self, img: Image) -> Image:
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
    """With the probability `prob`, a projection that draws each corner inwards."""

    def __init__(
        self,
        prob: float = 0.5,
        distortion_scale: float = 0.5,
        interpolation: str = "nearest",
        fill: Any = 0,
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        self.prob, self.distortion_scale = self._chance(prob), distortion_scale
        self.interpolation, self.fill = interpolation, fill

    def _apply_image(self, img: Image) -> Image:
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
    """With the probability `prob`, fill a random rectangle with `value`; "random" is noise."""

    def __init__(
        self,
        prob: float = 0.5,
        scale: Sequence[float] = (0.02, 0.33),
        ratio: Sequence[float] = (0.3, 3.3),
        value: Any = 0,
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

    def _filling(self, img: Image, height: int, width: int) -> Any:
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

    def _apply_image(self, img: Image) -> Image:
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
