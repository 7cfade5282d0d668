"""Logarithms, and the trigonometric and hyperbolic functions."""

import math

import numpy as np

from oarlock._core.dispatch import OpFunction
from oarlock._core.tensor import Tensor
from oarlock._ops.arithmetic import exp, rsqrt, sqrt, where
from oarlock._ops.pointwise import binary, unary

log1p = unary("log1p", np.log1p, lambda g, x: g / (x + 1))
expm1 = unary("expm1", np.expm1, lambda g, x: g * exp(x))
log2 = unary("log2", np.log2, lambda g, x: g / (x * math.log(2)))
log10 = unary("log10", np.log10, lambda g, x: g / (x * math.log(10)))

tan = unary("tan", np.tan, lambda g, out: g * (1 + out * out))
asin = unary("asin", np.arcsin, lambda g, x: g * rsqrt((1 - x) * (1 + x)))
acos = unary("acos", np.arccos, lambda g, x: -g * rsqrt((1 - x) * (1 + x)))
atan = unary("atan", np.arctan, lambda g, x: g / (1 + x * x))
sinh = unary("sinh", np.sinh, lambda g, x: g * cosh(x))
cosh: OpFunction = unary("cosh", np.cosh, lambda g, x: g * sinh(x))
asinh = unary("asinh", np.arcsinh, lambda g, out: g / cosh(out))
acosh = unary("acosh", np.arccosh, lambda g, x: g / (sqrt(x - 1) * sqrt(x + 1)))
atanh = unary("atanh", np.arctanh, lambda g, x: g / ((1 - x) * (1 + x)))


def _nonzero(x: Tensor) -> Tensor:
    """A divisor that gives a gradient of zero at the origin, where there is none."""
    return where(x == 0, 1, x)


def _over_radius_squared(g: Tensor, numerator: Tensor, other: Tensor) -> Tensor:
    radius = _nonzero(hypot(numerator, other))
    return g * (numerator / radius) / radius


def _weight(x: Tensor, y: Tensor, out: Tensor) -> Tensor:
    """exp(x - out), also where both are infinite."""
    infinite = abs(out) == math.inf
    limit = where(x == y, 0.5, where(x == out, 1.0, 0.0))
    return where(infinite, limit, exp(where(infinite, 0, x - out)))


hypot = binary(
    "hypot",
    np.hypot,
    lambda g, x, out: g * (x / _nonzero(out)),
    lambda g, y, out: g * (y / _nonzero(out)),
    takes="real",
)
atan2 = binary(
    "atan2",
    np.arctan2,
    lambda g, x, y: _over_radius_squared(g, y, x),
    lambda g, x, y: -_over_radius_squared(g, x, y),
    takes="real",
)
logaddexp = binary(
    "logaddexp",
    np.logaddexp,
    lambda g, x, y, out: g * _weight(x, y, out),
    lambda g, x, y, out: g * _weight(y, x, out),
    takes="real",
)
