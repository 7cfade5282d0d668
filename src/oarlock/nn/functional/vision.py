"""Resizing, warping and rearranging images.

Shared arguments:
    kernel_sizes: The window's height and width, or one size for both.
    strides: How far the window moves down and across, or one step for both.
    paddings: The zeros around the images: one size, `[vertical, horizontal]`, or
        `[top, left, bottom, right]`.
    dilations: The distance between the elements of a window: one for both axes, or one for each.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from oarlock import _ops as ops
from oarlock._backends.windows import Window
from oarlock._core import dtypes
from oarlock._core.sizes import Shape, differ, known, larger
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._fused import warping
from oarlock._ops import regions, resampling
from oarlock._typing import IntLike, IntsLike, NumberLike, ShapeLike
from oarlock.nn.functional._shared import check_choice, check_shape
from oarlock.nn.functional._windows import channels_back, channels_first, is_channels_last, per_axis
from oarlock.nn.functional.padding import with_margins
from oarlock.tensor._arguments import integer, integers, number

__all__ = [
    "affine_grid",
    "channel_shuffle",
    "fold",
    "grid_sample",
    "interpolate",
    "pixel_shuffle",
    "pixel_unshuffle",
    "temporal_shift",
    "unfold",
    "upsample",
]

# One for all spatial axes, or one for each.
Numbers: TypeAlias = NumberLike | Sequence[NumberLike] | np.ndarray

# Each mode's filter, and the numbers of spatial axes that it takes.
_MODES = {
    "nearest": ("nearest", (1, 2, 3)),
    "area": ("area", (1, 2, 3)),
    "linear": ("linear", (1,)),
    "bilinear": ("linear", (2,)),
    "trilinear": ("linear", (3,)),
    "bicubic": ("cubic", (2,)),
}


def _for_each_axis(value: Any, rank: int, what: str) -> tuple[Any, ...]:
    if not isinstance(value, list | tuple) and not getattr(value, "ndim", 0):
        return (number(value),) * rank
    given = tuple(map(number, value))
    if len(given) == 1 and not isinstance(value, list | tuple):
        return given * rank
    if len(given) != rank:
        raise InvalidArgument(f"interpolate: {what} needs {rank} numbers, got {len(given)}")
    return given


def _scaled(size: int, scale: Any) -> int:
    if known(size, scale):
        return int(size * scale)
    if known(scale) and scale == int(scale):
        return size * int(scale)
    exact = ops.full(shape=(), value=size * scale, dtype=dtypes.FLOAT64)
    return integer(ops.cast(exact, dtypes.INT64))


def interpolate(
    x: Tensor,
    size: Numbers | None = None,
    scale_factor: Numbers | None = None,
    mode: str = "nearest",
    align_corners: bool = False,
    align_mode: int = 0,
    data_format: str | None = None,
    recompute_scale_factor: bool | None = None,
    antialias: bool = False,
    name: str | None = None,
) -> Tensor:
    """Sequences, images or volumes, resized to `size` or by `scale_factor`.

    Args:
        x: A batch with channels and one to three spatial axes.
        size: The result's size: one for all spatial axes, or one for each.
        scale_factor: In place of `size`, one factor for all spatial axes or one for each. The sizes
            are rounded down.
        mode: "nearest" or "area" for any input, "linear" for sequences, "bilinear" or "bicubic" for
            images, and "trilinear" for volumes.
        align_corners: Whether the centres of the outermost pixels line up, and not their edges. It
            raises with "nearest".
        align_mode: Without `align_corners`, 1 makes the linear modes line up the centres of the
            first pixels, and 0 their edges.
        data_format: The order of the axes: "NCW" or "NWC", "NCHW" or "NHWC", "NCDHW" or "NDHWC".
            None means that the channels are on axis 1.
        recompute_scale_factor: Whether the samples are spaced by the rounded size, and not by
            `scale_factor` itself.
        antialias: Whether "bilinear" and "bicubic" widen their filter when they shrink.

    Returns:
        A tensor with the batch and channels of `x`, and the new spatial sizes.

    Example:
        >>> x = paddle.to_tensor([[[0.0, 4.0]]])
        >>> paddle.nn.functional.interpolate(x, scale_factor=2, mode="linear").tolist()
        [[[0.0, 1.0, 3.0, 4.0]]]
    """
    check_choice("interpolate", "mode", mode.lower(), tuple(_MODES))
    check_choice("interpolate", "align_mode", align_mode, (0, 1))
    (kind, ranks), rank = _MODES[mode.lower()], x.ndim - 2
    if rank not in ranks:
        wanted = " or ".join(f"{n + 2}-D" for n in ranks)
        raise InvalidArgument(f"interpolate: {mode} needs a {wanted} input, got {list(x._shape)}")
    if align_corners and kind == "nearest":
        raise InvalidArgument(
            f"interpolate: align_corners needs a linear or cubic mode, got {mode}"
        )
    if antialias and (rank != 2 or kind not in ("linear", "cubic")):
        raise InvalidArgument(f"interpolate: antialias needs bilinear or bicubic, got {mode}")
    if (size is None) == (scale_factor is None):
        raise InvalidArgument("interpolate: needs exactly one of size and scale_factor")
    if size is not None and recompute_scale_factor:
        raise InvalidArgument("interpolate: recompute_scale_factor needs scale_factor, got size")
    layout = (data_format or "").upper().replace("NCW", "NCL").replace("NWC", "NLC")
    last = bool(layout) and is_channels_last(layout, rank, "interpolate")
    x, scales = channels_first(x, rank, last, "interpolate"), (0.0,) * rank
    if size is None:
        factors = _for_each_axis(scale_factor, rank, "scale_factor")
        size = tuple(map(_scaled, x._shape[2:], factors))
        scales = scales if recompute_scale_factor else factors
    else:
        size = tuple(int(n) if known(n) else n for n in _for_each_axis(size, rank, "size"))
    if kind == "area":
        return channels_back(regions.adaptive_avg_pool(x, size=size), last)
    how = resampling.Filter(kind, bool(align_corners), align_mode, bool(antialias))
    y = resampling.resize(
        x if kind == "nearest" else ops.floating(x), size=size, scales=scales, how=how
    )
    return channels_back(ops.cast(y, x._dtype), last)


def upsample(
    x: Tensor,
    size: Numbers | None = None,
    scale_factor: Numbers | None = None,
    mode: str = "nearest",
    align_corners: bool = False,
    align_mode: int = 0,
    data_format: str | None = None,
    name: str | None = None,
) -> Tensor:
    """Another name of `interpolate`. See `paddle.nn.functional.interpolate`."""
    return interpolate(x, size, scale_factor, mode, align_corners, align_mode, data_format)


def grid_sample(
    x: Tensor,
    grid: Tensor,
    mode: str = "bilinear",
    padding_mode: str = "zeros",
    align_corners: bool = True,
    name: str | None = None,
) -> Tensor:
    """Images or volumes, read at the points of a grid.

    Args:
        x: Images `[N, C, H, W]`, or volumes `[N, C, D, H, W]`.
        grid: Points `(x, y)` of shape `[N, H', W', 2]`, or `(x, y, z)` of shape
            `[N, D', H', W', 3]`. The first coordinate runs along the width, and each from -1 to 1.
        mode: "bilinear" or "nearest".
        padding_mode: What lies outside: "zeros", "border" for the nearest edge, or "reflection".
        align_corners: Whether -1 and 1 are the centres of the outermost pixels, or their outer
            edges.

    Returns:
        `[N, C, H', W']`, or `[N, C, D', H', W']`.

    Example:
        >>> image = paddle.to_tensor([[[[0.0, 2.0], [4.0, 6.0]]]])
        >>> grid = paddle.to_tensor([[[[1.0, -1.0], [0.0, 0.0]]]])  # top right, and centre
        >>> paddle.nn.functional.grid_sample(image, grid).tolist()
        [[[[2.0, 3.0]]]]
    """
    check_choice("grid_sample", "mode", mode, ("bilinear", "nearest"))
    check_choice("grid_sample", "padding_mode", padding_mode, ("zeros", "border", "reflection"))
    if x.ndim not in (4, 5) or grid.ndim != x.ndim:
        raise InvalidArgument(
            f"grid_sample: needs two 4-D or 5-D tensors, got {list(x._shape)} "
            f"and {list(grid._shape)}"
        )
    check_shape("grid_sample", "grid", grid, (x._shape[0], *grid._shape[1:-1], x.ndim - 2))
    x, grid = ops.promote(ops.floating(x), grid)
    return warping.grid_sample(
        x, grid, mode=mode, padding_mode=padding_mode, align_corners=bool(align_corners)
    )


def affine_grid(
    theta: Tensor, out_shape: ShapeLike, align_corners: bool = True, name: str | None = None
) -> Tensor:
    """The grid with which `grid_sample` applies affine maps.

    Args:
        theta: The maps from points of the result to points of the input: `[N, 2, 3]` for images, or
            `[N, 3, 4]` for volumes.
        out_shape: The shape that `grid_sample` is to give: `[N, C, H, W]` or `[N, C, D, H, W]`.
        align_corners: The same as `grid_sample` will be given.
    """
    size = integers(out_shape)[2:]
    rank = len(size)
    if rank not in (2, 3):
        raise InvalidArgument(f"affine_grid: out_shape needs 4 or 5 sizes, got {rank + 2}")
    check_shape("affine_grid", "theta", theta, (*theta._shape[:1], rank, rank + 1))
    maps = ops.reshape(ops.move_axis(theta, 2, 0), shape=(rank + 1, *theta._shape[:1], rank))
    maps = ops.insert_axes(maps, tuple(range(2, rank + 2)))
    grid = ops.get_slice(maps, index=(rank,))
    for axis, n in enumerate(size):
        places = ops.cast(ops.arange(shape=(n, *[1] * (rank - axis))), theta._dtype)
        unit = 2 * places / larger(n - 1, 1) - 1 if align_corners else (2 * places + 1) / n - 1
        grid = grid + unit * ops.get_slice(maps, index=(rank - 1 - axis,))
    return grid


def _patch_geometry(
    caller: str, kernel_sizes: Any, strides: Any, paddings: Any, dilations: Any
) -> dict[str, Any]:
    margins = integers(paddings)
    if len(margins) not in (1, 2, 4):
        raise InvalidArgument(f"{caller}: paddings needs 1, 2 or 4 numbers, got {len(margins)}")
    margins *= 4 // len(margins)
    steps = per_axis(strides, 2, "strides", caller), per_axis(dilations, 2, "dilations", caller)
    size = per_axis(kernel_sizes, 2, "kernel_sizes", caller)
    return {"size": size, "window": Window(*steps, margins[:2], margins[2:])}


def unfold(
    x: Tensor,
    kernel_sizes: IntsLike,
    strides: IntsLike = 1,
    paddings: IntsLike = 0,
    dilations: IntsLike = 1,
    name: str | None = None,
) -> Tensor:
    """The windows of images `[N, C, H, W]`, as the columns of `[N, C * window's area, windows]`."""
    geometry = _patch_geometry("unfold", kernel_sizes, strides, paddings, dilations)
    return resampling.patches(channels_first(x, 2, False, "unfold"), **geometry)


def fold(
    x: Tensor,
    output_sizes: IntsLike,
    kernel_sizes: IntsLike,
    strides: IntsLike = 1,
    paddings: IntsLike = 0,
    dilations: IntsLike = 1,
    name: str | None = None,
) -> Tensor:
    """Images that add up the windows in the columns of `x`: the transpose of `unfold`.

    Args:
        output_sizes: The height and width of the images.
    """
    geometry = _patch_geometry("fold", kernel_sizes, strides, paddings, dilations)
    return resampling.add_patches(
        x, spatial=per_axis(output_sizes, 2, "output_sizes", "fold"), **geometry
    )


def _images(caller: str, x: Tensor, data_format: str) -> tuple[Tensor, bool]:
    last = is_channels_last(data_format, 2, caller)
    return channels_first(x, 2, last, caller), last


def _quotient(caller: str, size: int, divisor: int, what: str) -> int:
    if divisor < 1 or differ(size % divisor, 0):
        raise InvalidArgument(f"{caller}: needs a positive divisor of {size} {what}, got {divisor}")
    return size // divisor


def _rearranged(x: Tensor, split: Shape, perm: Shape, joined: Shape) -> Tensor:
    moved = ops.copy(ops.transpose(ops.reshape(x, shape=split), perm=perm), order="C")
    return ops.reshape(moved, shape=joined)


def pixel_shuffle(
    x: Tensor, upscale_factor: IntLike, data_format: str = "NCHW", name: str | None = None
) -> Tensor:
    """Larger images from groups of channels: `[N, C * r * r, H, W]` gives `[N, C, H * r, W * r]`.

    Args:
        upscale_factor: How many times as high and as wide the images become.
    """
    (x, last), r = _images("pixel_shuffle", x, data_format), integer(upscale_factor)
    n, c, h, w = x._shape
    c = _quotient("pixel_shuffle", c, r * abs(r), "channels")
    y = _rearranged(x, (n, c, r, r, h, w), (0, 1, 4, 2, 5, 3), (n, c, h * r, w * r))
    return channels_back(y, last)


def pixel_unshuffle(
    x: Tensor, downscale_factor: IntLike, data_format: str = "NCHW", name: str | None = None
) -> Tensor:
    """Undoes `pixel_shuffle`: `[N, C, H * r, W * r]` gives `[N, C * r * r, H, W]`.

    Args:
        downscale_factor: What the height and the width are divided by.
    """
    (x, last), r = _images("pixel_unshuffle", x, data_format), integer(downscale_factor)
    n, c, h, w = x._shape
    h, w = _quotient("pixel_unshuffle", h, r, "rows"), _quotient("pixel_unshuffle", w, r, "columns")
    y = _rearranged(x, (n, c, h, r, w, r), (0, 1, 3, 5, 2, 4), (n, c * r * r, h, w))
    return channels_back(y, last)


def channel_shuffle(
    x: Tensor, groups: IntLike, data_format: str = "NCHW", name: str | None = None
) -> Tensor:
    """Images with their groups of channels interleaved.

    Args:
        groups: How many groups of neighbouring channels there are. It must divide the channels.
    """
    (x, last), groups = _images("channel_shuffle", x, data_format), integer(groups)
    n, c, h, w = x._shape
    split = n, groups, _quotient("channel_shuffle", c, groups, "channels"), h, w
    return channels_back(_rearranged(x, split, (0, 2, 1, 3, 4), x._shape), last)


def temporal_shift(
    x: Tensor,
    seg_num: int,
    shift_ratio: float = 0.25,
    name: str | None = None,
    data_format: str = "NCHW",
) -> Tensor:
    """Clips of video, with some channels delayed by a frame and as many advanced by one.

    Args:
        x: The frames of one clip after another, as a batch of images.
        seg_num: The number of frames in a clip.
        shift_ratio: The share of the channels that moves each way, at most 0.5.
    """
    if not 0 <= shift_ratio <= 0.5:
        raise InvalidArgument(f"temporal_shift: shift_ratio must be in [0, 0.5], got {shift_ratio}")
    x, last = _images("temporal_shift", x, data_format)
    count, channels = _quotient("temporal_shift", x._shape[0], seg_num, "frames"), x._shape[1]
    clips = ops.reshape(x, shape=(count, seg_num, *x._shape[1:]))
    cuts = 0, _scaled(channels, shift_ratio), _scaled(channels, 2 * shift_ratio), channels
    parts = [
        with_margins(ops.slice_axis(clips, 2, start, stop), {1: (delay, -delay)})
        for start, stop, delay in zip(cuts, cuts[1:], (1, -1, 0), strict=False)
    ]
    return channels_back(ops.reshape(ops.concat(*parts, axis=2), shape=x._shape), last)
