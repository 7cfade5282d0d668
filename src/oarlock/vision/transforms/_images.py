"""The three kinds of image. Pillow works on its own; arrays are computed on as tensors."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

import oarlock
from oarlock._core.context import using
from oarlock._core.tensor import Tensor

if TYPE_CHECKING:  # Pillow is loaded by those who use it
    import PIL.Image
    from typing_extensions import TypeIs

Image: TypeAlias = "PIL.Image.Image | np.ndarray | Tensor"
Size = int | np.integer | Sequence[Any] | np.ndarray
# One number or several: a value for each channel, a range, or a point.
Numbers = float | np.number | Sequence[Any] | np.ndarray


# Paddle's guide to writing a transform calls these three.
def _is_pil_image(img: object) -> bool:
    return isinstance(img, getattr(sys.modules.get("PIL.Image"), "Image", ()))


def _is_numpy_image(img: object) -> bool:
    return isinstance(img, np.ndarray) and img.ndim in (2, 3)


def _is_tensor_image(img: object) -> bool:
    return isinstance(img, Tensor)


def is_pillow(img: object) -> TypeIs[PIL.Image.Image]:
    """Whether it is Pillow's, rather than an array or a tensor. What is no image raises."""
    if _is_pil_image(img):
        return True
    if not isinstance(img, Tensor | np.ndarray):
        raise TypeError(f"needs a Pillow image, an array or a tensor, got {type(img).__name__}")
    if img.ndim not in ((3, 4) if isinstance(img, Tensor) else (2, 3)):
        raise TypeError(f"needs an HW or HWC array or a CHW tensor, got shape {list(img.shape)}")
    return False


def size_of(img: Image) -> tuple[int, int]:
    """The height and the width."""
    if is_pillow(img):
        return img.height, img.width
    height, width = img.shape[-2:] if isinstance(img, Tensor) else img.shape[:2]
    return height, width


def pair(value: Any) -> tuple[Any, Any]:
    first, second = value if np.ndim(value) else (value, value)
    return first, second


def on_planes(img: np.ndarray | Tensor, function: Callable[[Tensor], Tensor]) -> Any:
    """Apply a function of float NCHW tensors to a tensor or an array, keeping its dtype."""
    if isinstance(img, np.ndarray):
        with using(None):
            planes = oarlock.to_tensor(np.atleast_3d(img).astype(np.result_type(img, np.float32)))
            out = on_planes(planes.transpose([2, 0, 1]), function).numpy().transpose(1, 2, 0)
        if img.dtype.kind in "iu":
            out = np.rint(out).clip(np.iinfo(img.dtype).min, np.iinfo(img.dtype).max)
        return np.ascontiguousarray(
            out[..., 0] if img.ndim == 2 and out.shape[2] == 1 else out, img.dtype
        )
    if img.ndim == 3:
        return on_planes(img.unsqueeze(0), function).squeeze(0)
    if img.is_floating_point():
        return function(img)
    out = function(img.astype("float32")).round()
    return (out.clip(0, 255) if img.dtype == oarlock.uint8 else out).astype(img.dtype)
