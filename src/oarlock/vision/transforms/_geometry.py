"""Functions that move pixels."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

import oarlock
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock.nn import functional as F
from oarlock.vision.transforms._images import Image, is_pillow, on_planes, pair, size_of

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

_PILLOW_FILTERS = {
    "nearest": 0,
    "lanczos": 1,
    "bilinear": 2,
    "bicubic": 3,
    "box": 4,
    "area": 4,
    "hamming": 5,
}


def _filter(interpolation: str) -> int:
    if interpolation not in _PILLOW_FILTERS:
        raise InvalidArgument(
            f"interpolation must be one of {list(_PILLOW_FILTERS)}, got {interpolation!r}"
        )
    return _PILLOW_FILTERS[interpolation]


def _colour(img: Image, fill: Any) -> Any:
    """`fill` as Pillow wants it: it takes a single number for red."""
    bands = tuple(np.broadcast_to(fill, len(img.getbands())).tolist())
    return bands if len(bands) > 1 else bands[0]


def resize(img: Image, size: Any, interpolation: str = "bilinear") -> Image:
    """Resize to `(height, width)`, or in proportion so that the shorter side is the int `size`."""
    (height, width), pillow_filter = size_of(img), _filter(interpolation)
    if np.ndim(size) == 0:
        size = [int(size * side / min(height, width)) for side in (height, width)]
    height, width = pair(size)
    if is_pillow(img):
        return img.resize((width, height), pillow_filter)
    return on_planes(img, lambda x: F.interpolate(x, [height, width], mode=interpolation))


def crop(img: Image, top: int, left: int, height: int, width: int) -> Image:
    """`height` x `width` pixels from row `top` and column `left`.

    Outside its edges a Pillow image is black, while an array or a tensor is sliced, and so ends.
    """
    if is_pillow(img):
        return img.crop((left, top, left + width, top + height))
    window = slice(top, top + height), slice(left, left + width)
    return img[(..., *window)] if isinstance(img, Tensor) else img[window]


def center_crop(img: Image, output_size: Any) -> Image:
    """The middle of the image, of the size `(height, width)` or square; black outside it."""
    (rows, columns), (height, width) = size_of(img), pair(output_size)
    top, left = round((rows - height) / 2), round((columns - width) / 2)
    margins = [max(n, 0) for n in (-left, -top, left + width - columns, top + height - rows)]
    if any(margins) and not is_pillow(img):
        img, top, left = pad(img, margins), max(top, 0), max(left, 0)
    return crop(img, top, left, height, width)


def hflip(img: Image) -> Image:
    """Swap left and right."""
    if is_pillow(img):
        return img.transpose(0)
    return img.flip(-1) if isinstance(img, Tensor) else img[:, ::-1].copy()


def vflip(img: Image) -> Image:
    """Swap top and bottom."""
    if is_pillow(img):
        return img.transpose(1)
    return img.flip(-2) if isinstance(img, Tensor) else img[::-1].copy()


def pad(img: Image, padding: Any, fill: Any = 0, padding_mode: Any = "constant") -> Image:
    """Add a border: of one width, of `(sides, top and bottom)`, or `(left, top, right, bottom)`."""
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
        out = img.crop((0, 0, size[1], size[0]))  # of the same mode and palette
        pixels = np.asarray(img)
        pixels = pad(pixels, padding, fill, padding_mode)
        out.frombytes((np.packbits(pixels, 1) if img.mode == "1" else pixels).tobytes())
        return out
    is_tensor = isinstance(img, Tensor)
    if padding_mode != "constant":
        rows = np.pad(np.arange(height), (top, bottom), padding_mode)
        columns = np.pad(np.arange(width), (left, right), padding_mode)
        if is_tensor:
            return img[..., oarlock.to_tensor(rows), :][..., oarlock.to_tensor(columns)]
        return img[rows][:, columns]
    window = slice(top, top + height), slice(left, left + width)
    if is_tensor:
        out = (
            oarlock.to_tensor(fill, img.dtype)
            .reshape([-1, 1, 1])
            .expand([*img.shape[:-2], *size])
            .clone()
        )
    else:
        out = np.full((*size, *img.shape[2:]), fill, img.dtype)
    out[(..., *window) if is_tensor else window] = img
    return out


def _warp(
    img: Image, source: np.ndarray, size: Sequence[int], interpolation: str, fill: Any
) -> Image:
    """The 3 x 3 matrix `source` takes a point (x, y, 1) of the result to its place in `img`."""
    if is_pillow(img):
        method = 2 if source[2, :2].any() else 0  # Pillow's PERSPECTIVE and AFFINE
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
    center: Any = None,
    fill: Any = 0,
) -> Image:
    """Turn anticlockwise by `angle` degrees. With `expand` no corner is cut off."""
    if is_pillow(img):
        return img.rotate(
            angle, _filter(interpolation), expand, center, fillcolor=_colour(img, fill)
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
    shear: Any,
    interpolation: str = "nearest",
    fill: Any = 0,
    center: Any = None,
) -> Image:
    """Shear, scale and turn clockwise about `center` (in degrees), then `translate`."""
    if scale <= 0 or len(translate) != 2:
        raise InvalidArgument(
            f"affine: needs a scale above 0 and two shifts, got {scale} and {translate}"
        )
    shear = np.resize(shear, 2) if np.ndim(shear) else (shear, 0)
    forward = _shift(*translate) @ _about(img, center, angle, scale, shear)
    return _warp(img, np.linalg.inv(forward), size_of(img), interpolation, fill)


def perspective(
    img: Image, startpoints: Any, endpoints: Any, interpolation: str = "nearest", fill: Any = 0
) -> Image:
    """The projection that takes the four points (x, y) of `startpoints` to those of `endpoints`."""
    equations = [
        row
        for (u, v), (x, y) in zip(startpoints, endpoints, strict=True)
        for row in ([x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y])
    ]
    solution = np.linalg.lstsq(np.array(equations, np.float64), np.ravel(startpoints), rcond=None)[
        0
    ]
    return _warp(img, np.append(solution, 1).reshape(3, 3), size_of(img), interpolation, fill)
