"""Average, adaptive and fractional pooling over the spatial axes of [N, C, *spatial]."""

from math import prod
from typing import Any

from oarlock._backends.numpy import regions
from oarlock._backends.windows import Window
from oarlock._core import dtypes
from oarlock._core.dispatch import op
from oarlock._core.sizes import Shape, Spec, known, within_reach
from oarlock._ops.linear import window_positions
from oarlock._ops.pooling import to_maxima


def _planes_of(x: Spec, size: Shape) -> Spec:
    if not dtypes.is_floating(x.dtype):
        raise TypeError(f"needs floats, got {x.dtype}")
    return within_reach(Spec((*x.shape[:2], *size), x.dtype))


def _resized(x: Spec, size: Shape) -> Spec:
    if len(size) != x.ndim - 2 or any(known(n) and n < 1 for n in (*size, *x.shape[2:])):
        raise ValueError(
            f"needs a positive size for each spatial axis, got {list(x.shape)} to {list(size)}"
        )
    return _planes_of(x, size)


def _to_windows(g: Any, x_shape: Shape, attrs: dict[str, Any]) -> Any:
    return avg_pool_grad(g, spatial=x_shape[2:], **attrs)


@op(regions.avg_pool, x=_to_windows, widens=True, linear=True, batch="samples")
def avg_pool(x: Spec, *, size: Shape, window: Window, count: str) -> Spec:
    """Each window's sum over a `count` of its elements: "inside" the input, "padded", or "none"."""
    if any(step != 1 for step in window.dilation):
        raise ValueError(f"the window must not be dilated, got {window}")
    if known(*size) and prod(size) >= 2**30:
        raise ValueError(f"the window must have fewer than 2^30 elements, got {list(size)}")
    return _planes_of(x, window_positions(x.shape[2:], size, window))


@op(
    regions.avg_pool_grad,
    y=lambda g, size, window, count: avg_pool(g, size=size, window=window, count=count),
    widens=True,
    linear=True,
    batch="samples",
)
def avg_pool_grad(y: Spec, *, spatial: Shape, size: Shape, window: Window, count: str) -> Spec:
    """The transpose of `avg_pool` on planes of shape `spatial`."""
    return _planes_of(y, spatial)


def _to_boxes(g: Any, x_shape: Shape) -> Any:
    return adaptive_avg_pool_grad(g, spatial=x_shape[2:])


@op(regions.adaptive_avg_pool, x=_to_boxes, widens=True, linear=True, batch="samples")
def adaptive_avg_pool(x: Spec, *, size: Shape) -> Spec:
    """The means of a grid of `size` boxes that cover each plane evenly."""
    return _resized(x, size)


@op(
    regions.adaptive_avg_pool_grad,
    y=lambda g, y_shape: adaptive_avg_pool(g, size=y_shape[2:]),
    widens=True,
    linear=True,
    batch="samples",
)
def adaptive_avg_pool_grad(y: Spec, *, spatial: Shape) -> Spec:
    """The transpose of `adaptive_avg_pool` on planes of shape `spatial`."""
    return _resized(y, spatial)


@op(regions.adaptive_max_pool, grads=to_maxima, batch="samples")
def adaptive_max_pool(x: Spec, *, size: Shape) -> tuple[Spec, Spec]:
    """The maxima of the boxes of `adaptive_avg_pool`, and their places in the flattened plane."""
    out = _resized(x, size)
    return out, Spec(out.shape, dtypes.INT32)


@op(
    regions.fractional_max_pool,
    grads=lambda g, out_1, x_shape: [*to_maxima(g, out_1, x_shape), None],
    batch="samples",
    shared_from=1,
)
def fractional_max_pool(x: Spec, u: Spec, *, size: Shape, widths: Shape) -> tuple[Spec, Spec]:
    """Maxima and places of boxes laid out by `u` in [0, 1). A width of 0 makes them adjoin."""
    out = _resized(x, size)
    for n, count, width in zip(x.shape[2:], size, widths, strict=True):
        if known(n, count) and count + max(width, 1) - 1 > n:
            raise ValueError(
                f"{list(size)} windows must fit the input at distinct places, got {list(x.shape)}"
            )
    return out, Spec(out.shape, dtypes.INT32)
