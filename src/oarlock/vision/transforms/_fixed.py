"""Transforms as objects: their base, and those that use no random numbers."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock.vision.transforms import functional as F
from oarlock.vision.transforms._images import Numbers, Size, pair

__all__ = [
    "BaseTransform",
    "CenterCrop",
    "Compose",
    "Grayscale",
    "Normalize",
    "Pad",
    "Resize",
    "ToTensor",
    "Transpose",
]

Keys = Sequence[str] | None


class Compose:
    """Several transforms, one after another.

    Args:
        transforms: Functions or transforms, each of which gets the result of the one before.

    Example:
        >>> from paddle.vision import transforms as T
        >>> from PIL import Image
        >>> prepare = T.Compose([T.Resize(8), T.CenterCrop(6), T.ToTensor()])
        >>> prepare(Image.new("RGB", (40, 30))).shape
        paddle.Size([3, 6, 6])
    """

    def __init__(self, transforms: Sequence[Callable[[Any], Any]]) -> None:
        self.transforms = transforms

    def __call__(self, data: Any) -> Any:
        for transform in self.transforms:
            data = transform(data)
        return data

    def __repr__(self) -> str:
        return f"Compose({list(self.transforms)})"


class BaseTransform:
    """Calls `_apply_KEY` on each field of a sample, such as `_apply_image` or `_apply_boxes`.

    Before that, `self.params` is set to what `_get_params` returns for the whole sample.
    """

    def __init__(self, keys: Keys = None) -> None:
        self.keys = ("image",) if keys is None else keys
        for key in self.keys:
            if not hasattr(self, f"_apply_{key}"):
                raise NotImplementedError(f"{type(self).__name__} must define _apply_{key}")
        self.params: Any = None

    def _get_params(self, inputs: tuple[Any, ...]) -> Any:
        return None

    def __call__(self, inputs: Any) -> Any:
        fields = inputs if isinstance(inputs, tuple) else (inputs,)
        self.params = self._get_params(fields)
        done = [
            getattr(self, f"_apply_{key}")(x) for key, x in zip(self.keys, fields, strict=False)
        ]
        return done[0] if len(fields) == 1 else (*done, *fields[len(done) :])

    def _apply_image(self, img: Any) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define _apply_image")

    def _range(
        self,
        name: str,
        value: Any,
        center: float = 0,
        low: float = -math.inf,
        high: float = math.inf,
    ) -> tuple[float, float]:
        """The range that is given, or the one that reaches `value` to either side of `center`."""
        least, most = pair(value) if np.ndim(value) else (max(center - value, low), center + value)
        if not low <= least <= most <= high:
            raise InvalidArgument(
                f"{type(self).__name__}: {name} must give a range from {low} to {high}, got {value}"
            )
        return least, most

    def _chance(self, prob: float) -> float:
        return self._range("prob", (prob, prob), low=0, high=1)[0]


class ToTensor(BaseTransform):
    """Make a tensor of an image. See `paddle.vision.transforms.functional.to_tensor`.

    Bytes become float32 from 0 to 1, and other dtypes stay as they are.

    Example:
        >>> import numpy as np
        >>> x = paddle.vision.transforms.ToTensor()(np.full((4, 5, 3), 255, "uint8"))
        >>> x.shape, x.max().item()
        (paddle.Size([3, 4, 5]), 1.0)
    """

    def __init__(self, data_format: str = "CHW", keys: Keys = None) -> None:
        super().__init__(keys)
        self.data_format = data_format

    def _apply_image(self, img: Any) -> Any:
        return F.to_tensor(img, self.data_format)


class Transpose(BaseTransform):
    """Put the axes into `order`, by default from HWC to CHW. A Pillow image gives an array."""

    def __init__(self, order: Sequence[int] = (2, 0, 1), keys: Keys = None) -> None:
        super().__init__(keys)
        self.order = order

    def _apply_image(self, img: Any) -> Any:
        return (img if isinstance(img, Tensor) else np.atleast_3d(img)).transpose(self.order)


class Normalize(BaseTransform):
    """`(img - mean) / std` for each channel. See `paddle.vision.transforms.functional.normalize`.

    Args:
        mean, std: One number for each channel. As in Paddle, a single one stands for three.

    Example:
        >>> normalize = paddle.vision.transforms.Normalize(mean=[0.5, 0.0], std=[0.5, 2.0])
        >>> normalize(paddle.ones([2, 1, 1])).flatten().tolist()
        [1.0, 0.5]
    """

    def __init__(
        self,
        mean: Numbers | Tensor = 0.0,
        std: Numbers | Tensor = 1.0,
        data_format: str = "CHW",
        to_rgb: bool = False,
        keys: Keys = None,
    ) -> None:
        super().__init__(keys)
        given: Any = mean, std
        self.mean, self.std = (x if np.ndim(x) else [x] * 3 for x in given)
        self.data_format, self.to_rgb = data_format, to_rgb

    def _apply_image(self, img: Any) -> Any:
        return F.normalize(img, self.mean, self.std, self.data_format, self.to_rgb)


class Resize(BaseTransform):
    """Bring an image to another size. See `paddle.vision.transforms.functional.resize`.

    Example:
        >>> from paddle.vision.transforms import Resize
        >>> image = paddle.zeros([3, 20, 40])
        >>> Resize(10)(image).shape, Resize((10, 10))(image).shape
        (paddle.Size([3, 10, 20]), paddle.Size([3, 10, 10]))
    """

    def __init__(self, size: Size, interpolation: str = "bilinear", keys: Keys = None) -> None:
        super().__init__(keys)
        self.size, self.interpolation = size, interpolation

    def _apply_image(self, img: Any) -> Any:
        return F.resize(img, self.size, self.interpolation)


class CenterCrop(BaseTransform):
    """Cut out the middle of an image. What lies outside the image is black.

    Example:
        >>> image = paddle.arange(16).reshape([1, 4, 4])
        >>> paddle.vision.transforms.CenterCrop(2)(image).tolist()
        [[[5, 6], [9, 10]]]
    """

    def __init__(self, size: Size, keys: Keys = None) -> None:
        super().__init__(keys)
        self.size = pair(size)

    def _apply_image(self, img: Any) -> Any:
        return F.center_crop(img, self.size)


class Pad(BaseTransform):
    """Add a border."""

    def __init__(
        self, padding: Size, fill: Numbers = 0, padding_mode: str = "constant", keys: Keys = None
    ) -> None:
        super().__init__(keys)
        self.padding, self.fill, self.padding_mode = padding, fill, padding_mode

    def _apply_image(self, img: Any) -> Any:
        return F.pad(img, self.padding, self.fill, self.padding_mode)


class Grayscale(BaseTransform):
    """Replace each pixel by its brightness."""

    def __init__(self, num_output_channels: int = 1, keys: Keys = None) -> None:
        super().__init__(keys)
        self.num_output_channels = num_output_channels

    def _apply_image(self, img: Any) -> Any:
        return F.to_grayscale(img, self.num_output_channels)
