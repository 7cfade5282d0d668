"""Resizing and patches of [N, C, *spatial]: pairs of linear maps that are each other's gradient."""

from math import prod
from typing import Any

from oarlock._backends.numpy import resampling
from oarlock._backends.numpy.resampling import Filter
from oarlock._backends.windows import Window
from oarlock._core import dtypes
from oarlock._core.dispatch import op
from oarlock._core.sizes import Shape, Spec, differ, known, within_reach
from oarlock._ops.linear import window_positions


def _unresized(g: Any, x_shape: Shape, scales: Any, how: Filter) -> Any:
    return resize_grad(g, spatial=x_shape[2:], scales=scales, how=how)


@op(resampling.resize, x=_unresized, widens=True, linear=True, batch="samples")
def resize(x: Spec, *, size: Shape, scales: tuple[float, ...], how: Filter) -> Spec:
    """Planes of `size`. Samples are `1 / scale` apart; for a scale of 0, as the sizes say."""
    if how.kind != "nearest" and not dtypes.is_floating(x.dtype):
        raise TypeError(f"needs floats, got {x.dtype}")
    if any(known(n) and n < 1 for n in (*size, *x.shape[2:])):
        raise ValueError(f"spatial sizes must be positive, got {list(x.shape)} to {list(size)}")
    return within_reach(Spec((*x.shape[:2], *size), x.dtype))


@op(
    resampling.resize_grad,
    y=lambda g, y_shape, scales, how: resize(g, size=y_shape[2:], scales=scales, how=how),
    widens=True,
    linear=True,
    batch="samples",
)
def resize_grad(y: Spec, *, spatial: Shape, scales: tuple[float, ...], how: Filter) -> Spec:
    """The transpose of `resize` on planes of shape `spatial`."""
    return Spec((*y.shape[:2], *spatial), y.dtype)


def _unpatched(g: Any, x_shape: Shape, attrs: dict[str, Any]) -> Any:
    return add_patches(g, spatial=x_shape[2:], **attrs)


@op(resampling.patches, x=_unpatched, linear=True, batch="samples")
def patches(x: Spec, *, size: Shape, window: Window) -> Spec:
    """[N, C * window's elements, positions]: a column for each position of the window."""
    positions = window_positions(x.shape[2:], size, window)
    return Spec((x.shape[0], x.shape[1] * prod(size), prod(positions)), x.dtype)


@op(
    resampling.add_patches,
    y=lambda g, size, window: patches(g, size=size, window=window),
    linear=True,
    batch="samples",
)
def add_patches(y: Spec, *, spatial: Shape, size: Shape, window: Window) -> Spec:
    """The transpose of `patches` on planes of shape `spatial`."""
    count = prod(window_positions(spatial, size, window))
    if y.ndim != 3 or differ((y.shape[1] % prod(size), y.shape[2]), (0, count)):
        raise ValueError(f"needs shape [N, C * {prod(size)}, {count}], got {list(y.shape)}")
    return Spec((y.shape[0], y.shape[1] // prod(size), *spatial), y.dtype)
