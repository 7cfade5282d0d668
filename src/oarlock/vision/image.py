"""Reading image files."""

from __future__ import annotations

import io
import os
from typing import Any

import numpy as np

import oarlock
from oarlock._errors import InvalidArgument
from oarlock._typing import PathLike

_backend = "pil"


class BadImage(OSError, ValueError):
    """An image that cannot be decoded."""


def checked_backend(backend: str | None) -> str:
    if backend not in (None, "pil", "cv2", "tensor"):
        raise InvalidArgument(
            f"the image backend must be 'pil', 'cv2' or 'tensor', got {backend!r}"
        )
    return backend or _backend


def set_image_backend(backend: str) -> None:
    """Choose what datasets and `image_load` give by default.

    Args:
        backend: "pil" for Pillow images, "cv2" for HWC arrays, or "tensor" for CHW tensors.
    """
    global _backend
    _backend = checked_backend(backend)


def get_image_backend() -> str:
    """The backend that `set_image_backend` chose."""
    return _backend


def decode(data: bytes, name: Any, mode: str | None = None) -> Any:
    """The Pillow image in `data`, converted to `mode` if one is given."""
    from PIL import Image

    try:
        image: Any = Image.open(io.BytesIO(data))
        image.load()
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        cause = "it is not an image" if isinstance(error, Image.UnidentifiedImageError) else error
        raise BadImage(f"cannot read the image '{name}': {cause}") from error
    return image if mode is None else image.convert(mode)


def read(path: Any, mode: str | None = None) -> Any:
    with open(path, "rb") as file:
        return decode(file.read(), os.fsdecode(path), mode)


def in_backend(image: Any, backend: str, dtype: Any = None) -> Any:
    """A Pillow image as it is, as an HWC array or as a CHW tensor."""
    if backend == "pil":
        return image
    array = np.array(image, dtype)
    return array if backend == "cv2" else oarlock.to_tensor(np.atleast_3d(array).transpose(2, 0, 1))


def read_as_opencv(path: Any) -> np.ndarray:
    """An RGB array of what OpenCV reads: upright, and with the high bytes of 16-bit values."""
    from PIL import Image, ImageOps

    image = ImageOps.exif_transpose(read(path))
    if image.mode.startswith("I"):  # Pillow would clip the values at 255
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    return np.array(image.convert("RGB"))


def image_load(path: PathLike, backend: str | None = None) -> Any:
    """Read an image file.

    Args:
        path: Its name.
        backend: "pil", "cv2" or "tensor". None means what `set_image_backend` chose.

    Returns:
        For "pil", a Pillow image in the file's own mode. For "cv2", a uint8 array `[H, W, 3]` in
        BGR, turned as its EXIF data says. For "tensor", a uint8 tensor `[3, H, W]` in RGB.

    Example:
        >>> from PIL import Image
        >>> Image.new("RGB", (3, 2), "red").save("red.png")
        >>> pixels = paddle.vision.image_load("red.png", backend="cv2")
        >>> pixels.shape, pixels[0, 0].tolist()
        ((2, 3, 3), [0, 0, 255])
    """
    backend = checked_backend(backend)
    if backend == "cv2":
        return read_as_opencv(path)[..., ::-1].copy()
    return in_backend(read(path, None if backend == "pil" else "RGB"), backend)
