"""Functions that change the values of pixels."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

import oarlock
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import TensorData
from oarlock.vision.transforms._images import Image, Numbers, is_pillow, on_planes

__all__ = [
    "adjust_brightness",
    "adjust_contrast",
    "adjust_hue",
    "adjust_saturation",
    "erase",
    "normalize",
    "to_grayscale",
    "to_tensor",
]

_ARRAY_GREY = 74  # what Paddle takes for the mean of any array of bytes


def _channels_first(caller: str, data_format: str) -> bool:
    if data_format.upper() not in ("CHW", "HWC"):
        raise InvalidArgument(f"{caller}: data_format must be 'CHW' or 'HWC', got {data_format!r}")
    return data_format.upper() == "CHW"


def to_tensor(pic: Image, data_format: str = "CHW") -> Tensor:
    """The image as a tensor. Bytes become float32 from 0 to 1; other dtypes stay as they are.

    Args:
        data_format: The result's order of axes, "CHW" or "HWC".
    """
    first = _channels_first("to_tensor", data_format)
    if is_pillow(pic):
        pic = pic.convert({"1": "L", "I;16": "I"}[pic.mode]) if pic.mode in ("1", "I;16") else pic
    elif isinstance(pic, Tensor):
        return pic if first else pic.transpose([1, 2, 0])
    array = np.atleast_3d(np.asarray(pic))
    array = array / np.float32(255) if array.dtype == np.uint8 else array
    return oarlock.to_tensor(array.transpose(2, 0, 1) if first else array)


def normalize(
    img: Image,
    mean: Numbers | Tensor,
    std: Numbers | Tensor,
    data_format: str = "CHW",
    to_rgb: bool = False,
) -> Any:
    """`(img - mean) / std` for each channel. A Pillow image gives an array.

    Args:
        img: A Pillow image, an array or a tensor.
        data_format: The order of axes that the image has, "CHW" or "HWC". Pillow's is "HWC".
    """
    first = _channels_first("normalize", data_format)
    shape = (-1, 1, 1) if first else (1, 1, -1)
    mean, std = (np.asarray(x, np.float32).reshape(shape) for x in (mean, std))
    if is_pillow(img):
        img = np.asarray(img, np.float32)
    if isinstance(img, Tensor):
        img = img.flip(-3 if first else -1) if to_rgb else img
        return (img - oarlock.to_tensor(mean)) / oarlock.to_tensor(std)
    if img.ndim == 2:
        img = img[None] if first else img[..., None]
    return ((np.flip(img, 0 if first else -1) if to_rgb else img) - mean) / std


def _grey(x: Tensor) -> Tensor:
    if x.shape[1] == 1:
        return x
    return 0.2989 * x[:, 0:1] + 0.587 * x[:, 1:2] + 0.114 * x[:, 2:3]


def to_grayscale(img: Image, num_output_channels: int = 1) -> Any:
    """The brightness of each pixel."""
    if num_output_channels not in (1, 3):
        raise InvalidArgument(
            f"to_grayscale: needs 1 or 3 output channels, got {num_output_channels}"
        )
    if is_pillow(img):
        return img.convert("L").convert("L" if num_output_channels == 1 else "RGB")
    return on_planes(img, lambda x: _grey(x).tile([1, num_output_channels, 1, 1]))


def _blend(img: Image, factor: float, enhancer: str, neutral: Callable[[Tensor], Any]) -> Any:
    if factor < 0:
        raise InvalidArgument(f"the factor of {enhancer.lower()} must be at least 0, got {factor}")
    if is_pillow(img):
        from PIL import ImageEnhance

        return getattr(ImageEnhance, enhancer)(img).enhance(factor)
    if isinstance(img, np.ndarray) and img.dtype == np.uint8 and enhancer != "Color":
        grey = _ARRAY_GREY if enhancer == "Contrast" else 0
        return ((np.arange(256) - grey) * factor + grey).clip(0, 255).astype(np.uint8)[img]
    white = 1 if isinstance(img, Tensor) and img.is_floating_point() else 255
    return on_planes(img, lambda x: (factor * x + (1 - factor) * neutral(x)).clip(0, white))


def adjust_brightness(img: Image, brightness_factor: float) -> Any:
    """A `brightness_factor` of 0 gives black, 1 the image itself, and more a brighter one."""
    return _blend(img, brightness_factor, "Brightness", lambda x: 0)


def adjust_contrast(img: Image, contrast_factor: float) -> Any:
    """A `contrast_factor` of 0 gives the mean grey, 1 the image itself, and more a harder one.

    As in Paddle, the mean of any array of bytes is taken to be 74.
    """
    return _blend(img, contrast_factor, "Contrast", lambda x: _grey(x).mean([2, 3], keepdim=True))


def adjust_saturation(img: Image, saturation_factor: float) -> Any:
    """A `saturation_factor` of 0 gives greys, 1 the image itself, and more stronger colours."""
    return _blend(img, saturation_factor, "Color", _grey)


def _turn_hue(x: Tensor, turns: float) -> Tensor:
    if x.shape[1] == 1:
        return x
    red, green, blue = x[:, 0:1], x[:, 1:2], x[:, 2:3]
    top = x[:, :3].max(1, keepdim=True)
    spread = top - x[:, :3].min(1, keepdim=True)
    rest = oarlock.where(green == top, blue - red + 2 * spread, red - green + 4 * spread)
    sixths = oarlock.where(red == top, green - blue, rest) / spread.clip(min=1e-12) + 6 * turns
    positions = oarlock.concat([(sixths + start) % 6 for start in (5, 3, 1)], 1)
    colours = top - spread * oarlock.minimum(positions, 4 - positions).clip(0, 1)
    return oarlock.concat([colours, x[:, 3:]], 1)


def adjust_hue(img: Image, hue_factor: float) -> Any:
    """Turn the colour wheel by `hue_factor` of a full turn, from -0.5 to 0.5.

    As in Paddle, an array's channels count as blue, green and red.
    """
    if not -0.5 <= hue_factor <= 0.5:
        raise InvalidArgument(f"adjust_hue: needs a factor from -0.5 to 0.5, got {hue_factor}")
    if not is_pillow(img):
        turns = -hue_factor if isinstance(img, np.ndarray) else hue_factor
        return on_planes(img, lambda x: _turn_hue(x, turns))
    if img.mode in ("1", "L", "I", "F"):
        return img
    from PIL.Image import merge

    hue, *others = img.convert("HSV").split()
    turned = hue.point(lambda value: (value + int(hue_factor * 255)) % 256)
    return merge("HSV", (turned, *others)).convert(img.mode)


def erase(img: Image, i: int, j: int, h: int, w: int, v: TensorData, inplace: bool = False) -> Any:
    """Set the `h` x `w` pixels from row `i` and column `j` to `v`."""
    rows, columns = slice(i, i + h), slice(j, j + w)
    out: Any
    if is_pillow(img):
        out = img if inplace else img.copy()
        out.frombytes(erase(np.asarray(img), i, j, h, w, v).tobytes())
    elif isinstance(img, Tensor):
        out = img if inplace else img.clone()
        out[..., rows, columns] = v
    else:
        out = img if inplace else img.copy()
        np.atleast_3d(out)[rows, columns] = np.atleast_3d(v) if np.ndim(v) == 2 else v
    return out
