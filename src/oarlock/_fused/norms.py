"""Batch and layer normalisation."""

from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.dispatch import REGISTRY
from oarlock._core.sizes import Shape, Spec
from oarlock._core.tensor import Tensor
from oarlock._fused.declare import fused


def at_least_float32(x: Tensor) -> Tensor:
    """Squares overflow in half precision."""
    return ops.cast(x, dtypes.promote(x._dtype, dtypes.FLOAT32))


def moments(x: Tensor, axes: Shape) -> tuple[Tensor, Tensor]:
    """The mean and the biased variance, with `axes` kept."""
    mean = ops.mean(x, axes=axes, keepdim=True)
    return mean, ops.mean(ops.square(x - mean), axes=axes, keepdim=True)


def standardized_grad(g: Tensor, unit: Tensor, axes: Shape, centred: bool = True) -> Tensor:
    """Takes out of `g` what the mean and the variance absorb."""
    along = ops.mean(g * unit, axes=axes, keepdim=True)
    return (g - ops.mean(g, axes=axes, keepdim=True) if centred else g) - unit * along


def _batch_axes(x: Tensor) -> Shape:
    return (0, *range(2, x.ndim))


def _per_channel(vector: Tensor, x: Tensor) -> Tensor:
    return ops.reshape(vector, shape=(x._shape[1], *[1] * (x.ndim - 2)))


def _normalized(x: Tensor, mean: Tensor, slope: Tensor, bias: Tensor) -> Tensor:
    return (x - _per_channel(mean, x)) * _per_channel(slope, x) + _per_channel(bias, x)


@fused()
def channel_affine(x: Tensor, scale: Tensor, shift: Tensor) -> Tensor:
    """Scales and shifts each channel of [N, C, ...]."""
    return x * _per_channel(scale, x) + _per_channel(shift, x)


def _batch_norm_grads(
    g: Any, x: Tensor, weight: Tensor, out_3: Tensor, out_4: Tensor, training: bool, epsilon: float
) -> Any:
    if g[0] is None:
        return ()
    return batch_norm_grad(g[0], x, weight, out_3, out_4, training=training, epsilon=epsilon)


def _batch_norm_specs(x: Spec, *vectors: Spec) -> tuple[Spec, ...] | None:
    alike = all((v.shape, v.dtype) == (x.shape[1:2], x.dtype) for v in vectors)
    return (x, *vectors) if alike and x.ndim > 1 and x.dtype.kind == "f" else None


@fused(grads=_batch_norm_grads, usually=_batch_norm_specs, takes_epilogue=True, widens=True)
def batch_norm(
    x: Tensor,
    weight: Tensor,
    bias: Tensor,
    mean: Tensor,
    variance: Tensor,
    *,
    training: bool,
    momentum: float,
    epsilon: float,
) -> tuple[Tensor, ...]:
    """Normalises [N, C, ...] by channel.

    Gives the result, the next running mean and variance, and for backward the mean and the
    reciprocal deviation that were used. Only the result has a gradient.
    """
    used_mean, used_variance = mean, variance
    if training:
        found = moments(ops.cast(x, mean._dtype), _batch_axes(x))
        used_mean, used_variance = (ops.reshape(v, shape=mean._shape) for v in found)
        mean = mean * momentum + used_mean * (1 - momentum)
        variance = variance * momentum + used_variance * (1 - momentum)
    scale = ops.rsqrt(used_variance + epsilon)
    y = _normalized(x, used_mean, scale * weight, bias)
    return ops.cast(y, x._dtype), mean, variance, used_mean, scale


@fused(widens=True)
def batch_norm_grad(
    g: Tensor,
    x: Tensor,
    weight: Tensor,
    mean: Tensor,
    scale: Tensor,
    *,
    training: bool,
    epsilon: float,
) -> tuple[Tensor, Tensor, Tensor]:
    axes, dtype = _batch_axes(x), x._dtype
    g, x = ops.cast(g, mean._dtype), ops.cast(x, mean._dtype)
    if training:
        mean, variance = moments(x, axes)
        scale = ops.rsqrt(variance + epsilon)
    else:
        mean, scale = _per_channel(mean, x), _per_channel(scale, x)
    unit = (x - mean) * scale
    dx = (standardized_grad(g, unit, axes) if training else g) * (scale * _per_channel(weight, x))
    return ops.cast(dx, dtype), ops.sum_(g * unit, axes=axes), ops.sum_(g, axes=axes)


@fused()
def activated_norm_grad(
    g: Tensor,
    x: Tensor,
    weight: Tensor,
    mean: Tensor,
    scale: Tensor,
    bias: Tensor,
    *,
    slope: str,
    training: bool,
    epsilon: float,
) -> tuple[Tensor, Tensor, Tensor]:
    """`batch_norm_grad` behind an activation whose gradient is the op named `slope`.

    Only the pass `norm_gradients` makes this op, in graphs that are never differentiated.
    """
    g = REGISTRY[slope].call(g, _normalized(x, mean, scale * weight, bias))
    return batch_norm_grad(g, x, weight, mean, scale, training=training, epsilon=epsilon)


@fused(
    grads=lambda g, x, weight, epsilon: layer_norm_grad(
        g, x, weight, epsilon=epsilon, centred=True
    ),
    batch="axes",
    shared_from=1,
    widens=True,
)
def layer_norm(x: Tensor, weight: Tensor, bias: Tensor, *, epsilon: float) -> Tensor:
    """Normalises the last axis."""
    mean, variance = moments(wide := at_least_float32(x), (x.ndim - 1,))
    return ops.cast((wide - mean) * ops.rsqrt(variance + epsilon) * weight + bias, x._dtype)


@fused(widens=True)
def layer_norm_grad(
    g: Tensor, x: Tensor, weight: Tensor, *, epsilon: float, centred: bool
) -> tuple[Tensor, ...]:
    """The gradients of `layer_norm`, or if not `centred` those of the RMS norm."""
    last, rows, dtype = (x.ndim - 1,), tuple(range(x.ndim - 1)), x._dtype
    g, x = at_least_float32(g), at_least_float32(x)
    if centred:
        x = x - ops.mean(x, axes=last, keepdim=True)
    scale = ops.rsqrt(ops.mean(ops.square(x), axes=last, keepdim=True) + epsilon)
    unit = x * scale
    dx = standardized_grad(g * weight, unit, last, centred) * scale
    found = ops.cast(dx, dtype), ops.sum_(g * unit, axes=rows)
    return (*found, ops.sum_(g, axes=rows)) if centred else found
