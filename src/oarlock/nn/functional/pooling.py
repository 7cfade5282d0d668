"""Pooling over windows, over an even grid and over a random one, and its inverse.

Shared arguments:
    x: A batch of sequences `[N, C, L]`, images `[N, C, H, W]` or volumes `[N, C, D, H, W]`. Where
        there is a `data_format`, it may put the channels last.
    kernel_size: The window's size: one for all spatial axes, or one for each.
    stride: How far the window moves: one step for all spatial axes, or one for each. None means
        `kernel_size`.
    ceil_mode: Whether the number of windows is rounded up, so that the last may overhang the end.
    return_mask: Whether to give a pair, whose second tensor has the index of each maximum in the
        flattened spatial axes of the input.
    exclusive: Whether the mean leaves out the padding, which otherwise counts as zeros.
    divisor_override: Scales each mean by the window's full size over this number. For a window
        without padding, that is its sum over this number.
    norm_type: The power `p`, which must not be 0. Infinity takes the maximum.
    output_size: The result's size: one for all spatial axes, or one for each, where None keeps the
        input's.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import inf, prod
from typing import Any, TypeAlias

from oarlock import _ops as ops
from oarlock._backends.windows import Window
from oarlock._core import dtypes
from oarlock._core.sizes import Shape, differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._fused.sample_norms import at_least_float32
from oarlock._ops import regions
from oarlock._typing import IntLike, IntsLike, PaddingLike
from oarlock.nn.functional._shared import root
from oarlock.nn.functional._windows import (
    channels_back,
    channels_first,
    is_channels_last,
    pad_same,
    parse_window,
    per_axis,
)
from oarlock.tensor._arguments import integers

__all__ = [
    "adaptive_avg_pool1d",
    "adaptive_avg_pool2d",
    "adaptive_avg_pool3d",
    "adaptive_max_pool1d",
    "adaptive_max_pool2d",
    "adaptive_max_pool3d",
    "avg_pool1d",
    "avg_pool2d",
    "avg_pool3d",
    "fractional_max_pool2d",
    "fractional_max_pool3d",
    "lp_pool1d",
    "lp_pool2d",
    "max_pool1d",
    "max_pool2d",
    "max_pool3d",
    "max_unpool1d",
    "max_unpool2d",
    "max_unpool3d",
]

# Max pooling gives a tensor, or with `return_mask` also each maximum's place in its flat plane.
Pooled = Any
# None keeps the size of that axis.
GridSize: TypeAlias = IntsLike | Sequence[IntLike | None]


def _windows(
    rank: int,
    x: Tensor,
    kernel_size: Any,
    stride: Any,
    padding: Any,
    ceil_mode: bool,
    data_format: str,
    caller: str,
) -> tuple[Tensor, Shape, Window, bool]:
    """`x` with channels first, the size and the moves of its window, and whether they were last."""
    last = is_channels_last(data_format, rank, caller)
    x = channels_first(x, rank, last, caller)
    size = per_axis(kernel_size, rank, "kernel_size", caller)
    window, same = parse_window(size if stride is None else stride, padding, 1, rank, last, caller)
    if same:
        return x, size, pad_same(window, x._shape[2:], size), last
    if ceil_mode and isinstance(padding, str):
        raise InvalidArgument(f"{caller}: ceil_mode must be False with padding {padding!r}")
    # Paddle rounds the count of steps towards zero: a window just too large still fits once.
    for axis, n in enumerate(x._shape[2:]):
        if ceil_mode or (
            type(n) is int and 0 < n < size[axis] - window.before[axis] - window.after[axis]
        ):
            after = list(window.after)
            after[axis] += window.stride[axis] - 1
            window = window._replace(after=tuple(after))
    return x, size, window, last


def _max_pool(
    rank: int,
    x: Tensor,
    kernel_size: Any,
    stride: Any,
    padding: Any,
    return_mask: bool,
    ceil_mode: bool,
    data_format: str,
) -> Pooled:
    x, size, window, last = _windows(
        rank, x, kernel_size, stride, padding, ceil_mode, data_format, f"max_pool{rank}d"
    )
    y, places = ops.max_pool(x, size=size, window=window)
    y = channels_back(y, last)
    return (y, channels_back(places, last)) if return_mask else y


def _avg_pool(
    rank: int,
    x: Tensor,
    kernel_size: Any,
    stride: Any,
    padding: Any,
    ceil_mode: bool,
    exclusive: bool,
    divisor: float | None,
    data_format: str,
) -> Tensor:
    caller = f"avg_pool{rank}d"
    x, size, window, last = _windows(
        rank, x, kernel_size, stride, padding, ceil_mode, data_format, caller
    )
    y = regions.avg_pool(x, size=size, window=window, count="inside" if exclusive else "padded")
    if divisor is not None:
        if divisor <= 0:
            raise InvalidArgument(f"{caller}: divisor_override must be positive, got {divisor}")
        y = y * (prod(size) / divisor)
    return channels_back(y, last)


def _lp_pool(
    rank: int,
    x: Tensor,
    norm_type: float,
    kernel_size: Any,
    stride: Any,
    padding: Any,
    ceil_mode: bool,
    data_format: str,
) -> Tensor:
    caller, p = f"lp_pool{rank}d", float(norm_type)
    if p in (0, -inf):
        raise InvalidArgument(f"{caller}: norm_type must not be 0 or -inf, got {norm_type}")
    x, size, window, last = _windows(
        rank, x, kernel_size, stride, padding, ceil_mode, data_format, caller
    )
    if p == inf:
        return channels_back(ops.max_pool(x, size=size, window=window)[0], last)
    total = regions.avg_pool(at_least_float32(x) ** p, size=size, window=window, count="none")
    return channels_back(ops.cast(root(total, p), x._dtype), last)


def _grid(x: Tensor, output_size: Any, caller: str) -> Shape:
    """The spatial shape that is asked for. None keeps a size."""
    spatial = x._shape[2:]
    if isinstance(output_size, list | tuple) and len(output_size) == len(spatial):
        output_size = [n if m is None else m for n, m in zip(spatial, output_size, strict=True)]
    return per_axis(output_size, len(spatial), "output_size", caller)


def _adaptive_avg_pool(rank: int, x: Tensor, output_size: Any, data_format: str) -> Tensor:
    caller = f"adaptive_avg_pool{rank}d"
    last = is_channels_last(data_format, rank, caller)
    x = channels_first(x, rank, last, caller)
    size = _grid(x, output_size, caller)
    if size == (1,) * rank:
        return channels_back(ops.mean(x, axes=tuple(range(2, rank + 2)), keepdim=True), last)
    return channels_back(regions.adaptive_avg_pool(x, size=size), last)


def _adaptive_max_pool(rank: int, x: Tensor, output_size: Any, return_mask: bool) -> Pooled:
    caller = f"adaptive_max_pool{rank}d"
    x = channels_first(x, rank, False, caller)
    pooled = regions.adaptive_max_pool(x, size=_grid(x, output_size, caller))
    return pooled if return_mask else pooled[0]


def _fractional_max_pool(
    rank: int, x: Tensor, output_size: Any, kernel_size: Any, u: float | None, return_mask: bool
) -> Pooled:
    caller = f"fractional_max_pool{rank}d"
    x = channels_first(x, rank, False, caller)
    if u is None:
        shift = ops.uniform(ops.draw_key(), shape=(), dtype=dtypes.FLOAT32)
    elif 0 < u < 1:
        shift = ops.constant(u, dtypes.FLOAT32)
    else:
        raise InvalidArgument(f"{caller}: random_u must be in (0, 1), got {u}")
    widths = per_axis(0 if kernel_size is None else kernel_size, rank, "kernel_size", caller)
    if min(widths) < 0:
        raise InvalidArgument(f"{caller}: kernel_size must not be negative, got {kernel_size}")
    pooled = regions.fractional_max_pool(
        x, shift, size=_grid(x, output_size, caller), widths=widths
    )
    return pooled if return_mask else pooled[0]


def _max_unpool(
    rank: int,
    x: Tensor,
    indices: Tensor,
    kernel_size: Any,
    stride: Any,
    padding: Any,
    data_format: str,
    output_size: Any,
) -> Tensor:
    caller = f"max_unpool{rank}d"
    last = is_channels_last(data_format, rank, caller)
    x, indices = (channels_first(each, rank, last, caller) for each in (x, indices))
    if differ(x._shape, indices._shape):
        raise InvalidArgument(
            f"{caller}: indices must have the shape {list(x._shape)}, got {list(indices._shape)}"
        )
    size = per_axis(kernel_size, rank, "kernel_size", caller)
    window, _ = parse_window(
        size if stride is None else stride,
        per_axis(padding, rank, "padding", caller),
        1,
        rank,
        last,
        caller,
    )
    if output_size is None:
        axes = zip(x._shape[2:], size, window.stride, window.before, strict=True)
        spatial = tuple((n - 1) * step + k - 2 * margin for n, k, step, margin in axes)
    else:
        spatial = integers(output_size)
        if len(spatial) == rank + 2:
            spatial = spatial[1:-1] if last else spatial[2:]
        spatial = per_axis(spatial, rank, "output_size", caller)
    planes, area = prod(x._shape[:2]), prod(spatial)
    flat = (planes, prod(x._shape[2:]))
    # A negative place is as wrong as one past the end, and must not count from there.
    places = ops.reshape(ops.where(indices < 0, area, indices), shape=flat)
    zeros = ops.full(shape=(planes, area), value=0, dtype=x._dtype)
    y = ops.scatter(zeros, ops.reshape(x, shape=flat), ops.arange(shape=(planes, 1)), places)
    return channels_back(ops.reshape(y, shape=(*x._shape[:2], *spatial)), last)


def max_pool1d(
    x: Tensor,
    kernel_size: IntsLike,
    stride: IntsLike | None = None,
    padding: PaddingLike = 0,
    return_mask: bool = False,
    ceil_mode: bool = False,
    name: str | None = None,
) -> Pooled:
    """The maximum of each window of a batch of sequences."""
    return _max_pool(1, x, kernel_size, stride, padding, return_mask, ceil_mode, "NCL")


def max_pool2d(
    x: Tensor,
    kernel_size: IntsLike,
    stride: IntsLike | None = None,
    padding: PaddingLike = 0,
    return_mask: bool = False,
    ceil_mode: bool = False,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Pooled:
    """The maximum of each window of a batch of images.

    Returns:
        `[N, C, H', W']` in the order of `data_format`, where
        `H' = (H + 2 * padding - kernel_size) // stride + 1`; with `return_mask`, also the indices
        in that shape.

    Example:
        >>> x = paddle.arange(8.0).reshape([1, 1, 2, 4])
        >>> paddle.nn.functional.max_pool2d(x, kernel_size=2).tolist()
        [[[[5.0, 7.0]]]]
    """
    return _max_pool(2, x, kernel_size, stride, padding, return_mask, ceil_mode, data_format)


def max_pool3d(
    x: Tensor,
    kernel_size: IntsLike,
    stride: IntsLike | None = None,
    padding: PaddingLike = 0,
    return_mask: bool = False,
    ceil_mode: bool = False,
    data_format: str = "NCDHW",
    name: str | None = None,
) -> Pooled:
    """The maximum of each window of a batch of volumes."""
    return _max_pool(3, x, kernel_size, stride, padding, return_mask, ceil_mode, data_format)


def avg_pool1d(
    x: Tensor,
    kernel_size: IntsLike,
    stride: IntsLike | None = None,
    padding: PaddingLike = 0,
    exclusive: bool = True,
    ceil_mode: bool = False,
    name: str | None = None,
) -> Tensor:
    """The mean of each window of a batch of sequences."""
    return _avg_pool(1, x, kernel_size, stride, padding, ceil_mode, exclusive, None, "NCL")


def avg_pool2d(
    x: Tensor,
    kernel_size: IntsLike,
    stride: IntsLike | None = None,
    padding: PaddingLike = 0,
    ceil_mode: bool = False,
    exclusive: bool = True,
    divisor_override: float | None = None,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """The mean of each window of a batch of images.

    Returns:
        `[N, C, H', W']` in the order of `data_format`, where
        `H' = (H + 2 * padding - kernel_size) // stride + 1`.

    Example:
        >>> x = paddle.arange(8.0).reshape([1, 1, 2, 4])
        >>> paddle.nn.functional.avg_pool2d(x, kernel_size=2).tolist()
        [[[[2.5, 4.5]]]]
    """
    return _avg_pool(
        2, x, kernel_size, stride, padding, ceil_mode, exclusive, divisor_override, data_format
    )


def avg_pool3d(
    x: Tensor,
    kernel_size: IntsLike,
    stride: IntsLike | None = None,
    padding: PaddingLike = 0,
    ceil_mode: bool = False,
    exclusive: bool = True,
    divisor_override: float | None = None,
    data_format: str = "NCDHW",
    name: str | None = None,
) -> Tensor:
    """The mean of each window of a batch of volumes."""
    return _avg_pool(
        3, x, kernel_size, stride, padding, ceil_mode, exclusive, divisor_override, data_format
    )


def lp_pool1d(
    x: Tensor,
    norm_type: float,
    kernel_size: IntsLike,
    stride: IntsLike | None = None,
    padding: PaddingLike = 0,
    ceil_mode: bool = False,
    data_format: str = "NCL",
    name: str | None = None,
) -> Tensor:
    """`sum(x ** p) ** (1 / p)` over each window of a batch of sequences."""
    return _lp_pool(1, x, norm_type, kernel_size, stride, padding, ceil_mode, data_format)


def lp_pool2d(
    x: Tensor,
    norm_type: float,
    kernel_size: IntsLike,
    stride: IntsLike | None = None,
    padding: PaddingLike = 0,
    ceil_mode: bool = False,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """`sum(x ** p) ** (1 / p)` over each window of a batch of images."""
    return _lp_pool(2, x, norm_type, kernel_size, stride, padding, ceil_mode, data_format)


def adaptive_avg_pool1d(x: Tensor, output_size: GridSize, name: str | None = None) -> Tensor:
    """Averages a batch of sequences to `output_size`."""
    return _adaptive_avg_pool(1, x, output_size, "NCL")


def adaptive_avg_pool2d(
    x: Tensor, output_size: GridSize, data_format: str = "NCHW", name: str | None = None
) -> Tensor:
    """Averages a batch of images to `output_size`, over the cells of an even grid.

    Returns:
        `[N, C, *output_size]` in the order of `data_format`.

    Example:
        >>> x = paddle.arange(8.0).reshape([1, 2, 2, 2])
        >>> paddle.nn.functional.adaptive_avg_pool2d(x, 1).flatten().tolist()
        [1.5, 5.5]
    """
    return _adaptive_avg_pool(2, x, output_size, data_format)


def adaptive_avg_pool3d(
    x: Tensor, output_size: GridSize, data_format: str = "NCDHW", name: str | None = None
) -> Tensor:
    """Averages a batch of volumes to `output_size`."""
    return _adaptive_avg_pool(3, x, output_size, data_format)


def adaptive_max_pool1d(
    x: Tensor, output_size: GridSize, return_mask: bool = False, name: str | None = None
) -> Pooled:
    """Takes maxima to bring a batch of sequences to `output_size`."""
    return _adaptive_max_pool(1, x, output_size, return_mask)


def adaptive_max_pool2d(
    x: Tensor, output_size: GridSize, return_mask: bool = False, name: str | None = None
) -> Pooled:
    """Takes maxima to bring a batch of images to `output_size`."""
    return _adaptive_max_pool(2, x, output_size, return_mask)


def adaptive_max_pool3d(
    x: Tensor, output_size: GridSize, return_mask: bool = False, name: str | None = None
) -> Pooled:
    """Takes maxima to bring a batch of volumes to `output_size`."""
    return _adaptive_max_pool(3, x, output_size, return_mask)


def fractional_max_pool2d(
    x: Tensor,
    output_size: GridSize,
    kernel_size: IntsLike | None = None,
    random_u: float | None = None,
    return_mask: bool = False,
    name: str | None = None,
) -> Pooled:
    """Max pooling of images on an uneven grid, which can shrink them by any factor.

    Args:
        kernel_size: The size of the windows, which may then overlap. None makes them tile the
            input.
        random_u: A number strictly between 0 and 1 that fixes the grid. None draws one at each
            call.
    """
    return _fractional_max_pool(2, x, output_size, kernel_size, random_u, return_mask)


def fractional_max_pool3d(
    x: Tensor,
    output_size: GridSize,
    kernel_size: IntsLike | None = None,
    random_u: float | None = None,
    return_mask: bool = False,
    name: str | None = None,
) -> Pooled:
    """Max pooling of volumes on an uneven grid.

    See `paddle.nn.functional.fractional_max_pool2d`.
    """
    return _fractional_max_pool(3, x, output_size, kernel_size, random_u, return_mask)


def max_unpool1d(
    x: Tensor,
    indices: Tensor,
    kernel_size: IntsLike,
    stride: IntsLike | None = None,
    padding: IntsLike = 0,
    data_format: str = "NCL",
    output_size: IntsLike | None = None,
    name: str | None = None,
) -> Tensor:
    """Puts the maxima of `max_pool1d` back among zeros. See `paddle.nn.functional.max_unpool2d`."""
    return _max_unpool(1, x, indices, kernel_size, stride, padding, data_format, output_size)


def max_unpool2d(
    x: Tensor,
    indices: Tensor,
    kernel_size: IntsLike,
    stride: IntsLike | None = None,
    padding: IntsLike = 0,
    data_format: str = "NCHW",
    output_size: IntsLike | None = None,
    name: str | None = None,
) -> Tensor:
    """Puts the maxima of `max_pool2d` back in their places, among zeros.

    Args:
        indices: The places, which the pooling gave with `return_mask`.
        padding: That of the pooling: one size for all spatial axes, or one for each.
        output_size: The result's spatial sizes, or its whole shape. None means
            `(size - 1) * stride + kernel_size - 2 * padding`.
    """
    return _max_unpool(2, x, indices, kernel_size, stride, padding, data_format, output_size)


def max_unpool3d(
    x: Tensor,
    indices: Tensor,
    kernel_size: IntsLike,
    stride: IntsLike | None = None,
    padding: IntsLike = 0,
    data_format: str = "NCDHW",
    output_size: IntsLike | None = None,
    name: str | None = None,
) -> Tensor:
    """Puts the maxima of `max_pool3d` back among zeros. See `paddle.nn.functional.max_unpool2d`."""
    return _max_unpool(3, x, indices, kernel_size, stride, padding, data_format, output_size)
