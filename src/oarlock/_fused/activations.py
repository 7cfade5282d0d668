"""Activations that are one native loop. Slopes and bounds are 0-D constants."""

from oarlock import _ops as ops
from oarlock._core.tensor import Tensor
from oarlock._fused.declare import fused
from oarlock._ops.activations import relu_grad
from oarlock._ops.arithmetic import flat
from oarlock._ops.transcendental import log1p


@fused(x=lambda g, x, slope: leaky_relu_grad(g, x, slope), elementwise=True)
def leaky_relu(x: Tensor, slope: Tensor) -> Tensor:
    return ops.where(x > 0, x, x * slope)


@fused(upstream=lambda g, x, slope: leaky_relu_grad(g, x, slope), elementwise=True)
def leaky_relu_grad(upstream: Tensor, x: Tensor, slope: Tensor) -> Tensor:
    return ops.where(x > 0, upstream, upstream * slope)


@fused(x=lambda g, x, low, high: relu_grad(g, inside(x, low, high)), elementwise=True)
def clamp(x: Tensor, low: Tensor, high: Tensor) -> Tensor:
    """`x` within the bounds, with no gradient at them."""
    return ops.where(x <= low, low, ops.where(x >= high, high, x))


@fused(x=flat, elementwise=True)
def inside(x: Tensor, low: Tensor, high: Tensor) -> Tensor:
    return ops.cast(~((x <= low) | (x >= high)), x._dtype)


@fused(x=lambda g, x: g * ops.sigmoid(-x), elementwise=True)
def log_sigmoid(x: Tensor) -> Tensor:
    # Not minimum and abs, whose kinks at zero would spoil the higher derivatives there.
    negative = x < 0
    return ops.where(negative, x, 0) - log1p(ops.exp(ops.where(negative, x, -x)))
