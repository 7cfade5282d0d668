"""Group and RMS normalisation, which take their statistics from one sample at a time."""

from typing import Any

from oarlock import _ops as ops
from oarlock._core.tensor import Tensor
from oarlock._fused.declare import fused, through_composite
from oarlock._fused.norms import at_least_float32, layer_norm_grad, moments
from oarlock._kernels.native import norms as native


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


def _rms_norm_grads(g: Any, needs: list[bool], inputs: Any, attrs: dict[str, Any]) -> Any:
    if g[1] is not None:
        return through_composite(rms_norm.op, g, needs, inputs, attrs)
    return layer_norm_grad(g[0], *inputs, **attrs, centred=False)


@fused(native.rms_norm, grads=_rms_norm_grads)
def rms_norm(x: Tensor, weight: Tensor, *, epsilon: float) -> tuple[Tensor, Tensor]:
    """Divides the last axis by its root mean square. Also gives the reciprocal of that."""
    wide, last = at_least_float32(x), (x.ndim - 1,)
    scale = ops.rsqrt(ops.mean(ops.square(wide), axes=last) + epsilon)
    return ops.cast(wide * ops.insert_axes(scale, last) * weight, x._dtype), scale
