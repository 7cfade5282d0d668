"""Linear maps that work on one spatial axis at a time: a matrix for each, or its transpose."""

from collections.abc import Iterable
from typing import Any

from oarlock import _ops as ops
from oarlock._backends.numpy.resampling import Filter
from oarlock._backends.windows import Window
from oarlock._convert.writing.rewrites import windows
from oarlock._convert.writing.rewrites.shared import clamped, counting, filled, picked, total
from oarlock._core.dtypes import FLOAT32, FLOAT64, INT64
from oarlock._core.sizes import Shape, differ, known
from oarlock._core.tensor import Tensor
from oarlock._ops import regions


def _through(x: Tensor, matrices: Iterable[Tensor], transposed: bool = False) -> Tensor:
    """Each matrix is [length, results]."""
    for axis, matrix in enumerate(matrices, 2):
        weights = ops.cast(ops.swap_axes(matrix) if transposed else matrix, x._dtype)
        x = ops.move_axis(ops.matmul(ops.move_axis(x, axis, -1), weights), -1, axis)
    return x


def _members(length: int, starts: Tensor, stops: Tensor) -> Tensor:
    return ops.cast((counting(length, 1) >= starts) & (counting(length, 1) < stops), FLOAT64)


def _box_means(length: int, count: int) -> Tensor:
    starts, stops = windows.even_spans(length, count)
    return _members(length, starts, stops) / (stops - starts)


def _adaptive_avg_pool(x: Tensor, *, size: Shape) -> Tensor:
    if attrs := windows.even_window(x, size):
        return regions.avg_pool(x, count="inside", **attrs)
    return _through(x, map(_box_means, x._shape[2:], size))


def _avg_pool_grad(y: Tensor, *, spatial: Shape, size: Shape, window: Window, count: str) -> Tensor:
    def means(axis: int) -> Tensor:
        starts = windows.window_starts(spatial, size, window, axis)
        divisors = windows.window_divisors(spatial, size, window, count, axis)
        return _members(spatial[axis], starts, starts + size[axis]) / divisors

    return _through(y, map(means, range(len(size))), transposed=True)


def _step(length: int, count: int, scale: Any, how: Filter) -> Tensor:
    """How far apart the samples of a resize are. This and what follows is the NumPy kernel's."""
    whole, parts = filled((), length, FLOAT64), filled((), count, FLOAT64)
    if how.align_corners:
        return ops.where(parts > 1, (whole - 1) / (parts - 1), 0)
    step = whole / parts if scale == 0 else 1 / filled((), scale, FLOAT64)
    return step if how.antialias else ops.where(parts > 1, step, 0)


def _nearest(length: int, count: int, scale: Any, how: Filter) -> Tensor:
    step = ops.cast(_step(length, count, scale, how), FLOAT32)
    return ops.minimum(ops.cast(step * counting(count, dtype=FLOAT32), INT64), length - 1)


def _weight(distance: Tensor, how: Filter) -> Tensor:
    d, a = abs(distance), -0.5 if how.antialias else -0.75
    if how.kind == "linear":
        return ops.maximum(1 - d, 0)
    near, far = ((a + 2) * d - (a + 3)) * d * d + 1, a * (((d - 5) * d + 8) * d - 4)
    return ops.where(d <= 1, near, ops.where(d < 2, far, 0))


def _samples(length: int, count: int, scale: Any, how: Filter) -> Tensor:
    if how.kind == "nearest":
        return counting(length, 1) == _nearest(length, count, scale, how)
    step, results = _step(length, count, scale, how), counting(count, dtype=FLOAT64)
    places = counting(length, 1, FLOAT64)
    if how.antialias:
        weights = _weight((places + 0.5 - step * (results + 0.5)) / ops.maximum(step, 1), how)
        return weights / total(weights, 0)
    shift = 0.5 * (not how.align_corners and (how.kind == "cubic" or how.align_mode == 0))
    at = step * (results + shift) - shift
    taps = ops.floor(at) + counting(4, 2, FLOAT64) - 1
    return total(ops.where(clamped(taps, 0, length - 1) == places, _weight(taps - at, how), 0), 0)


def scales_may_not_count(spatial: Shape, size: Shape, scales: Any) -> bool:
    """Whether a resize might keep every size, in which case it ignores its scales.

    With free sizes, that is taken to need scales below 1.5: a larger one keeps only a single pixel.
    """
    slight = all(not known(scale) or 1 <= scale < 1.5 for scale in scales)
    return spatial == size or (slight and not differ(spatial, size))


def _counting_scales(spatial: Shape, size: Shape, scales: Any) -> Any:
    if not scales_may_not_count(spatial, size, scales):
        return scales
    changed = sum(abs(filled((), n - m)) for n, m in zip(spatial, size, strict=True)) != 0
    return [ops.where(changed, filled((), scale, FLOAT64), 1)._number() for scale in scales]


def _resize(x: Tensor, *, size: Shape, scales: Any, how: Filter) -> Tensor:
    scales = _counting_scales(x._shape[2:], size, scales)
    axes = list(zip(x._shape[2:], size, scales, strict=True))
    if how.kind != "nearest":
        return _through(x, (_samples(*axis, how) for axis in axes))
    for at, axis in enumerate(axes, 2):
        x = picked(x, _nearest(*axis, how), at)
    return x


def _resize_grad(y: Tensor, *, spatial: Shape, scales: Any, how: Filter) -> Tensor:
    scales = _counting_scales(spatial, y._shape[2:], scales)
    axes = zip(spatial, y._shape[2:], scales, strict=True)
    return _through(y, (_samples(*axis, how) for axis in axes), transposed=True)


REWRITES: dict[str, Any] = {"resize": lambda x, *, size, **_: x if x._shape[2:] == size else None}

DEFINITIONS: dict[str, Any] = {
    "adaptive_avg_pool": _adaptive_avg_pool,
    "adaptive_avg_pool_grad": lambda y, *, spatial: _through(
        y, map(_box_means, spatial, y._shape[2:]), transposed=True
    ),
    "avg_pool_grad": _avg_pool_grad,
    "resize": _resize,
    "resize_grad": _resize_grad,
}
