"""Functions that move pixels."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

import oarlock
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock.nn import functional as F
from oarlock.vision.transforms._images import (
    Image,
    Numbers,
    Size,
    is_pillow,
    on_planes,
    pair,
    size_of,
)

__all__ = [
    "affine",
    "center_crop",
    "crop",
    "hflip",
    "pad",
    "perspective",
    "resize",
    "rotate",
    "vflip",
]

# Pillow's constants, as numbers so that it need not be imported.
_LEFT_RIGHT: Any = 0
_TOP_BOTTOM: Any = 1
_PILLOW_FILTERS = {
    "nearest": 0,
    "lanczos": 1,
    "bilinear": 2,
    "bicubic": 3,
    "box": 4,
    "area": 4,
    "hamming": 5,
}


def _filter(interpolation: str) -> Any:
    if interpolation not in _PILLOW_FILTERS:
        raise InvalidArgument(
            f"interpolation must be one of {list(_PILLOW_FILTERS)}, got {interpolation!r}"
        )
    return _PILLOW_FILTERS[interpolation]


def _colour(img: Any, fill: Any) -> Any:
    """`fill` as Pillow wants it: it takes a single number for red."""
    bands = tuple(np.broadcast_to(fill, len(img.getbands())).tolist())
    return bands if len(bands) > 1 else bands[0]


def resize(img: Image, size: Size, interpolation: str = "bilinear") -> Any:
    """The image at another size.

    Args:
        size: The result's `(height, width)`, or one number for its shorter side, with the
            proportions kept.
    """
    (height, width), pillow_filter = size_of(img), _filter(interpolation)
    if np.ndim(size) == 0:
        size = [int(np.multiply(size, side) / min(height, width)) for side in (height, width)]
    height, width = pair(size)
    if is_pillow(img):
        return img.resize((width, height), pillow_filter)
    return on_planes(img, lambda x: F.interpolate(x, [height, width], mode=interpolation))


def crop(img: Image, top: int, left: int, height: int, width: int) -> Any:
    """`height` x `width` pixels from row `top` and column `left`.

    Outside its edges a Pillow image is black, while an array or a tensor is sliced, and so ends.
    """
    if is_pillow(img):
        return img.crop((left, top, left + width, top + height))
    window = slice(top, top + height), slice(left, left + width)
    return img[(..., *window)] if isinstance(img, Tensor) else img[window]


def center_crop(img: Image, output_size: Size) -> Any:
    """The middle of the image. What lies outside the image is black."""
    (rows, columns), (height, width) = size_of(img), pair(output_size)
    top, left = round((rows - height) / 2), round((columns - width) / 2)
    margins = [max(n, 0) for n in (-left, -top, left + width - columns, top + height - rows)]
    if any(margins) and not is_pillow(img):
        img, top, left = pad(img, margins), max(top, 0), max(left, 0)
    return crop(img, top, left, height, width)


def hflip(img: Image) -> Any:
    """Swap left and right."""
    if is_pillow(img):
        return img.transpose(_LEFT_RIGHT)
    return img.flip(-1) if isinstance(img, Tensor) else img[:, ::-1].copy()


def vflip(img: Image) -> Any:
    """Swap top and bottom."""
    if is_pillow(img):
        return img.transpose(_TOP_BOTTOM)
    return img.flip(-2) if isinstance(img, Tensor) else img[::-1].copy()


def pad(img: Image, padding: Size, fill: Numbers = 0, padding_mode: str = "constant") -> Any:
    """Add a border."""
    if np.size(padding) not in (1, 2, 4):
        raise InvalidArgument(f"pad: needs 1, 2 or 4 widths, got {padding}")
    if padding_mode not in ("constant", "edge", "reflect", "symmetric"):
        raise InvalidArgument(
            f"pad: the mode must be constant, edge, reflect or symmetric, got {padding_mode!r}"
        )
    left, top, right, bottom = np.resize(padding, 4).tolist()
    height, width = size_of(img)
    size = top + height + bottom, left + width + right
    if is_pillow(img):
        padded = img.crop((0, 0, size[1], size[0]))  # of the same mode and palette
        pixels = pad(np.asarray(img), padding, fill, padding_mode)
        padded.frombytes((np.packbits(pixels, 1) if img.mode == "1" else pixels).tobytes())
        return padded
    if padding_mode != "constant":
        return _continued(img, (top, bottom), (left, right), padding_mode)
    window = slice(top, top + height), slice(left, left + width)
    if isinstance(img, Tensor):
        colour = oarlock.to_tensor(fill, img.dtype).reshape([-1, 1, 1])
        planes = colour.expand([*img.shape[:-2], *size]).clone()
        planes[(..., *window)] = img
        return planes
    pixels = np.full((*size, *img.shape[2:]), fill, img.dtype)
    pixels[window] = img
    return pixels


def _continued(img: Any, above_below: tuple[int, int], sides: tuple[int, int], mode: Any) -> Any:
    """An array or a tensor with a border of its own pixels."""
    height, width = size_of(img)
    rows = np.pad(np.arange(height), above_below, mode)
    columns = np.pad(np.arange(width), sides, mode)
    if isinstance(img, Tensor):
        return img[..., oarlock.to_tensor(rows), :][..., oarlock.to_tensor(columns)]
    return img[rows][:, columns]


def _warp(
    img: Image, source: np.ndarray, size: Sequence[int], interpolation: str, fill: Any
) -> Any:
    """The 3 x 3 matrix `source` takes a point (x, y, 1) of the result to its place in `img`."""
    if is_pillow(img):
        method: Any = 2 if source[2, :2].any() else 0  # Pillow's PERSPECTIVE and AFFINE
        coefficients = source.ravel()[: 8 if method else 6].tolist()
        return img.transform(
            (size[1], size[0]),
            method,
            coefficients,
            _filter(interpolation),
            fillcolor=_colour(img, fill),
        )
    ys, xs = np.indices(size) + 0.5
    points = np.stack([xs, ys, np.ones(size)], -1) @ source.T
    places = 2 * points[..., :2] / points[..., 2:] / size_of(img)[::-1] - 1

    def sample(x: Tensor) -> Tensor:
        grid = oarlock.to_tensor(places, x.dtype).expand([x.shape[0], *places.shape])
        with_mask = oarlock.concat([x, oarlock.ones_like(x[:, :1])], 1)
        out = F.grid_sample(with_mask, grid, interpolation, align_corners=False)
        return out[:, :-1] + (1 - out[:, -1:]) * oarlock.to_tensor(fill, x.dtype).reshape(
            [-1, 1, 1]
        )

    return on_planes(img, sample)


def _shift(x: float, y: float) -> np.ndarray:
    return np.array([[1, 0, x], [0, 1, y], [0, 0, 1]], np.float64)


def _about(
    img: Image, center: Any, clockwise: float, scale: float = 1, shear: Any = (0, 0)
) -> np.ndarray:
    """The matrix that shears, scales and turns the points of `img` about `center`."""
    x, y = np.divide(size_of(img)[::-1], 2) if center is None else center
    cos, sin = (round(f(math.radians(clockwise)), 15) * scale for f in (math.cos, math.sin))
    slant_x, slant_y = -np.tan(np.radians(shear))
    turn = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
    slant = np.array([[1, slant_x, 0], [slant_y, 1 + slant_x * slant_y, 0], [0, 0, 1]])
    return _shift(x, y) @ turn @ slant @ _shift(-x, -y)


def rotate(
    img: Image,
    angle: float,
    interpolation: str = "nearest",
    expand: bool = False,
    center: Numbers | None = None,
    fill: Numbers = 0,
) -> Any:
    """Turn anticlockwise by `angle` degrees."""
    if is_pillow(img):
        point = None if center is None else pair(center)
        return img.rotate(
            angle, _filter(interpolation), expand, point, fillcolor=_colour(img, fill)
        )
    height, width = size = size_of(img)
    source = _about(img, center, angle)
    if expand:
        corners = source @ [[0, width, 0, width], [0, 0, height, height], [1, 1, 1, 1]]
        columns, rows, _ = np.ceil(corners.max(1).round(6)) - np.floor(corners.min(1).round(6))
        if angle % 90 == 0:
            rows, columns = size[::-1] if angle % 180 else size
        size, source = (
            (int(rows), int(columns)),
            source @ _shift((width - columns) / 2, (height - rows) / 2),
        )
    return _warp(img, source, size, interpolation, fill)


def affine(
    img: Image,
    angle: float,
    translate: Sequence[float],
    scale: float,
    shear: Numbers,
    interpolation: str = "nearest",
    fill: Numbers = 0,
    center: Numbers | None = None,
) -> Any:
    """Shear, scale and turn the image about `center`, and then shift it.

    Args:
        angle: The clockwise turn, in degrees.
        translate: The shift to the right and downwards, in pixels.
        scale: The factor on its size, above 0.
        shear: The slant in degrees: along x, or a pair for x and y.
    """
    if scale <= 0 or len(translate) != 2:
        raise InvalidArgument(
            f"affine: needs a scale above 0 and two shifts, got {scale} and {translate}"
        )
    slants = np.resize(shear, 2) if np.ndim(shear) else (shear, 0)
    forward = _shift(*translate) @ _about(img, center, angle, scale, slants)
    return _warp(img, np.linalg.inv(forward), size_of(img), interpolation, fill)


def perspective(
    img: Image,
    startpoints: Sequence[Any] | np.ndarray,
    endpoints: Sequence[Any] | np.ndarray,
    interpolation: str = "nearest",
    fill: Numbers = 0,
) -> Any:
    """The projection that takes the four points (x, y) of `startpoints` to those of `endpoints`."""
    equations = [
        row
        for (u, v), (x, y) in zip(startpoints, endpoints, strict=True)
        for row in ([x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y])
    ]
    matrix = np.array(equations, np.float64)
    solution = np.linalg.lstsq(matrix, np.ravel(startpoints), rcond=None)[0]
    return _warp(img, np.append(solution, 1).reshape(3, 3), size_of(img), interpolation, fill)
