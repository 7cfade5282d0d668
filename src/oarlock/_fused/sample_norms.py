"""Group and RMS normalisation, which take their statistics from one sample at a time."""

from typing import Any

from oarlock import _ops as ops
from oarlock._core.tensor import Tensor
from oarlock._fused.declare import fused, through_composite
from oarlock._fused.norms import at_least_float32, layer_norm_grad, moments, standardized_grad


def _by_group(x: Tensor, groups: int) -> Tensor:
    """`x` as [N, groups, C / groups, ...]. Splitting one axis alone is a view in any layout."""
    batch, channels, *rest = x._shape
    return ops.reshape(at_least_float32(x), shape=(batch, groups, channels // groups, *rest))


def _by_channel(vector: Tensor, parts: Tensor) -> Tensor:
    return ops.reshape(vector, shape=(*parts._shape[1:3], *[1] * (parts.ndim - 3)))


@fused(
    grads=lambda g, x, weight, attrs: group_norm_grad(g, x, weight, **attrs),
    batch="samples",
    shared_from=1,
    widens=True,
)
def group_norm(x: Tensor, weight: Tensor, bias: Tensor, *, groups: int, epsilon: float) -> Tensor:
    """Normalises each group of channels of [N, C, ...], then scales and shifts by channel."""
    parts = _by_group(x, groups)
    mean, variance = moments(parts, tuple(range(2, parts.ndim)))
    slope = ops.rsqrt(variance + epsilon) * _by_channel(weight, parts)
    y = (parts - mean) * slope + _by_channel(bias, parts)
    return ops.cast(ops.reshape(y, shape=x._shape), x._dtype)


@fused(widens=True)
def group_norm_grad(
    g: Tensor, x: Tensor, weight: Tensor, *, groups: int, epsilon: float
) -> tuple[Tensor, ...]:
    parts = _by_group(x, groups)
    within, across = tuple(range(2, parts.ndim)), (0, *range(3, parts.ndim))
    mean, variance = moments(parts, within)
    scale, g = ops.rsqrt(variance + epsilon), _by_group(g, groups)
    unit = (parts - mean) * scale
    dx = standardized_grad(g * _by_channel(weight, parts), unit, within) * scale
    sums = (ops.reshape(ops.sum_(v, axes=across), shape=weight._shape) for v in (g * unit, g))
    return ops.cast(ops.reshape(dx, shape=x._shape), x._dtype), *sums


def _rms_norm_grads(g: Any, needs: list[bool], inputs: Any, attrs: dict[str, Any]) -> Any:
    if g[1] is not None:
        return through_composite(rms_norm.op, g, needs, inputs, attrs)
    return layer_norm_grad(g[0], *inputs, **attrs, centred=False)


@fused(grads=_rms_norm_grads, batch="axes", shared_from=1, widens=True)
def rms_norm(x: Tensor, weight: Tensor, *, epsilon: float) -> tuple[Tensor, Tensor]:
    """Divides the last axis by its root mean square. Also gives the reciprocal of that."""
    wide, last = at_least_float32(x), (x.ndim - 1,)
    scale = ops.rsqrt(ops.mean(ops.square(wide), axes=last) + epsilon)
    return ops.cast(wide * ops.insert_axes(scale, last) * weight, x._dtype), scale
