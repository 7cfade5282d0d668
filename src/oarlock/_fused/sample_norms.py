"""Group and RMS normalisation, which take their statistics from one sample at a time."""

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._fused.declare import fused
from oarlock._fused.norms import moments


def at_least_float32(x: Tensor) -> Tensor:
    """Squares overflow in half precision."""
    return ops.cast(x, dtypes.promote(x._dtype, dtypes.FLOAT32))


@fused()
def group_norm(x: Tensor, weight: Tensor, bias: Tensor, *, groups: int, epsilon: float) -> Tensor:
    """Normalises each group of channels of [N, C, ...], then scales and shifts by channel."""
    # Splitting the channel axis alone is a view in any memory layout.
    split = (groups, x._shape[1] // groups)
    parts = ops.reshape(at_least_float32(x), shape=(x._shape[0], *split, *x._shape[2:]))
    weight, bias = (ops.reshape(v, shape=(*split, *[1] * (x.ndim - 2))) for v in (weight, bias))
    mean, variance = moments(parts, tuple(range(2, parts.ndim)))
    y = (parts - mean) * (ops.rsqrt(variance + epsilon) * weight) + bias
    return ops.cast(ops.reshape(y, shape=x._shape), x._dtype)


@fused()
def rms_norm(x: Tensor, weight: Tensor, *, epsilon: float) -> tuple[Tensor, Tensor]:
    """Divides the last axis by its root mean square. Also gives the reciprocal of that."""
    wide, last = at_least_float32(x), (x.ndim - 1,)
    scale = ops.rsqrt(ops.mean(ops.square(wide), axes=last) + epsilon)
    return ops.cast(wide * ops.insert_axes(scale, last) * weight, x._dtype), scale
