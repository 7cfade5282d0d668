"""Paddle's linear quantization, which is symmetric: `limit` is the value of the level `top`.

`limit` has one element if `axis` is negative, and otherwise one for each slice along that axis.
It takes no gradient.
"""

from oarlock import _ops as ops
from oarlock._core.tensor import Tensor
from oarlock._fused.declare import fused
from oarlock._ops import discrete


def along(limit: Tensor, x: Tensor, axis: int) -> Tensor:
    """`limit`, in a shape that broadcasts with `x`."""
    return ops.reshape(limit, shape=() if axis < 0 else (-1, *[1] * (x.ndim - axis - 1)))


def nonzero_limit(limit: Tensor) -> Tensor:
    return ops.where(limit <= 1e-30, limit + 1e-6, limit)


def _within(x: Tensor, low: Tensor | int, high: Tensor | int) -> Tensor:
    x, low, high = ops.promote(x, low, high)
    return ops.minimum(ops.maximum(x, low), high)


@fused(x=lambda g, limit, axis, top: g * (top / nonzero_limit(along(limit, g, axis))))
def quantize(x: Tensor, limit: Tensor, *, axis: int, top: int, round_type: int) -> Tensor:
    """The levels of `x`, as floats. The gradient passes straight through rounding and clipping.

    For the `round_type` 0, halves go to the even level, and the lowest level is `-top - 1`.
    For 1, halves go away from zero, and the lowest is `-top`.
    """
    limit = along(limit, x, axis)
    factor = top * (1 / nonzero_limit(limit))
    if round_type == 0:
        return _within(discrete.rint(factor * x), -top - 1, top)
    exact = factor * _within(x, -limit, limit)
    whole = discrete.trunc(exact)
    return whole + discrete.trunc(2 * (exact - whole))


@fused(levels=lambda g, limit, axis, top: g * along(limit, g, axis) / top)
def dequantize(levels: Tensor, limit: Tensor, *, axis: int, top: int) -> Tensor:
    """The values of `levels`, which are integers or floats, in the dtype of `limit`."""
    return ops.cast(levels, limit._dtype) * along(limit, levels, axis) / top


@fused(x=lambda g: g)
def fake_quantize(x: Tensor, limit: Tensor, *, axis: int, top: int, round_type: int) -> Tensor:
    """`x`, moved to the value of its level. Its gradient is unchanged, even for a limit of zero."""
    levels = quantize(x, limit, axis=axis, top=top, round_type=round_type)
    return dequantize(levels, limit, axis=axis, top=top)


def top_level(bits: int) -> int:
    return 2 ** (bits - 1) - 1


def largest_magnitude(x: Tensor, axis: int) -> Tensor:
    """The limit that clips nothing, as a vector."""
    others = tuple(at for at in range(x.ndim) if at != axis)
    return ops.reshape(ops.max_(abs(x), axes=others, keepdim=False), shape=(-1,))
