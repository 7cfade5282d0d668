"""Max pooling over the spatial axes of [N, C, *spatial]. The other kinds are in `regions.py`."""

from typing import Any

from oarlock._backends.numpy import pooling
from oarlock._backends.windows import Window
from oarlock._core import dtypes
from oarlock._core.dispatch import op
from oarlock._core.sizes import Shape, Spec, differ
from oarlock._ops.linear import window_positions


def to_maxima(g: Any, out_1: Any, x_shape: Shape) -> list[Any]:
    """The rule of a pool that gives maxima and their places."""
    return [pool_scatter(g[0], out_1, size=x_shape[2:])]


@op(pooling.max_pool, grads=to_maxima, batch="samples")
def max_pool(x: Spec, *, size: Shape, window: Window) -> tuple[Spec, Spec]:
    """Each window's maximum, and its int32 place in the flattened plane (-1 for padding alone)."""
    if x.dtype.kind in "bc":
        raise TypeError(f"needs real numbers, got {x.dtype}")
    shape = (*x.shape[:2], *window_positions(x.shape[2:], size, window))
    return Spec(shape, x.dtype), Spec(shape, dtypes.INT32)


@op(pooling.pool_scatter, x=lambda g, where: pool_gather(g, where), linear=True, batch="samples")
def pool_scatter(x: Spec, where: Spec, *, size: Shape) -> Spec:
    """Planes of zeros of `size`, with `x` added at the places `where`."""
    if differ(x.shape, where.shape):
        raise ValueError(
            f"values and places must agree, got {list(x.shape)} and {list(where.shape)}"
        )
    return Spec((*x.shape[:2], *size), x.dtype)


@op(
    pooling.pool_gather,
    x=lambda g, where, x_shape: pool_scatter(g, where, size=x_shape[2:]),
    linear=True,
    batch="samples",
)
def pool_gather(x: Spec, where: Spec) -> Spec:
    """The elements of each plane at the places `where`."""
    return Spec(where.shape, x.dtype)
