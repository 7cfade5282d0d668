"""Exponentials, logarithms, and the trigonometric and hyperbolic functions."""

from __future__ import annotations

import math
from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._fused import softmax as fused
from oarlock._fused.chains import Chained
from oarlock._ops import transcendental
from oarlock._typing import DTypeLike, IntLike, NumberLike
from oarlock.tensor._arguments import one_axis
from oarlock.tensor._families import Example, binary, unary
from oarlock.tensor._methods import method, method_and_twin
from oarlock.tensor._spellings import BadArgument

__all__ = [
    "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cos", "cosh", "deg2rad", "erf",
    "exp", "expm1", "hypot", "log", "log10", "log1p", "log2", "logaddexp", "logit", "rad2deg",
    "sigmoid", "sin", "sinc", "sinh", "softmax", "stanh", "tan", "tanh",
]  # fmt: skip


@Chained
def _sinc(x: Tensor) -> Tensor:
    # Near zero the quotient's derivatives cancel to noise, so a series takes over.
    t = ops.floating(x) * math.pi
    near = abs(t) < 0.5
    small, large = ops.where(near, t, 0), ops.where(near, 1, t)
    series = ops.ones_like(t)
    for n in range(16, 0, -2):
        series = 1 - series * small * small / (n * (n + 1))
    return ops.where(near, series, ops.sin(large) / large)


def _atan2(x: Tensor, y: Any) -> Tensor:
    x, y = ops.promote(x, y)
    if not dtypes.is_inexact(x._dtype):
        x, y = ops.cast(x, dtypes.FLOAT64), ops.cast(y, dtypes.FLOAT64)
    return transcendental.atan2(x, y)


exp = unary("exp", ops.exp, "e to the power of `x`.", Example(x=[0.0, 1.0], gives=[1.0, 2.718]))
expm1 = unary("expm1", transcendental.expm1, "`exp(x) - 1`, accurate near zero.")
log = unary("log", ops.log, "The natural logarithm.", Example(x=[1.0, 10.0], gives=[0.0, 2.303]))
log1p = unary("log1p", transcendental.log1p, "`log(1 + x)`, accurate near zero.")
log2 = unary("log2", transcendental.log2, "The logarithm to base 2.")
log10 = unary("log10", transcendental.log10, "The logarithm to base 10.")
sigmoid = unary("sigmoid", ops.sigmoid, "`1 / (1 + exp(-x))`.")
erf = unary("erf", ops.erf, "The error function.", Example(x=[0.0, 1.0], gives=[0.0, 0.843]))

sin = unary("sin", ops.sin, "The sine of radians.", Example(x=[0.0, 1.571], gives=[0.0, 1.0]))
cos = unary("cos", ops.cos, "The cosine of radians.", Example(x=[0.0, 3.142], gives=[1.0, -1.0]))
tan = unary("tan", transcendental.tan, "The tangent of radians.")
asin = unary("asin", transcendental.asin, "The inverse sine.")
acos = unary("acos", transcendental.acos, "The inverse cosine.")
atan = unary("atan", transcendental.atan, "The inverse tangent.")
sinh = unary("sinh", transcendental.sinh, "The hyperbolic sine.")
cosh = unary("cosh", transcendental.cosh, "The hyperbolic cosine.")
tanh = unary(
    "tanh", ops.tanh, "The hyperbolic tangent.", Example(x=[-1.0, 20.0], gives=[-0.762, 1.0])
)
asinh = unary("asinh", transcendental.asinh, "The inverse hyperbolic sine.")
acosh = unary("acosh", transcendental.acosh, "The inverse hyperbolic cosine.")
atanh = unary("atanh", transcendental.atanh, "The inverse hyperbolic tangent.")
sinc = unary("sinc", _sinc, "`sin(pi x) / (pi x)`, and 1 at zero.")
deg2rad = unary("deg2rad", lambda x: ops.multiply(x, math.pi / 180), "Degrees as radians.")
rad2deg = unary("rad2deg", lambda x: ops.multiply(x, 180 / math.pi), "Radians as degrees.")

atan2 = binary("atan2", _atan2, "`atan(x / y)` in the quadrant of their signs, from -pi to pi.")
hypot = binary("hypot", transcendental.hypot, "`sqrt(x ** 2 + y ** 2)` without overflow.")
logaddexp = binary(
    "logaddexp", transcendental.logaddexp, "`log(exp(x) + exp(y))` without overflow."
)


@Chained
def _logit(x: Tensor, *, eps: Any) -> Tensor:
    x = ops.floating(x)
    if eps:
        x = ops.where(x < eps, eps, ops.where(x > 1 - eps, 1 - eps, x))
    return ops.log(x / (1 - x))


@method_and_twin
def logit(x: Tensor, eps: float | None = None, name: str | None = None) -> Tensor:
    """`log(x / (1 - x))`, the inverse of `sigmoid`.

    Args:
        eps: If given, `x` is first limited to `[eps, 1 - eps]`, which keeps the result finite.
    """
    return _logit(x, eps=eps)


@Chained
def _stanh(x: Tensor, scale_a: Any, scale_b: Any) -> Tensor:
    return scale_b * ops.tanh(scale_a * x)


@method
def stanh(
    x: Tensor, scale_a: NumberLike = 0.67, scale_b: NumberLike = 1.7159, name: str | None = None
) -> Tensor:
    """`scale_b * tanh(scale_a * x)`."""
    return _stanh(x, scale_a, scale_b)


@method
def softmax(
    input: Tensor,
    dim: IntLike | None = None,
    dtype: DTypeLike | None = None,
    *,
    axis: IntLike | None = None,
) -> Tensor:
    """Softmax with PyTorch's parameters. `paddle.nn.functional.softmax` has Paddle's.

    Args:
        dim: The axis along which the results add up to 1. None means 0 for a tensor of 0, 1 or 3
            axes, and else 1.
        dtype: The type that `input` is converted to first.
        axis: Another name for `dim`.
    """
    if dim is not None and axis is not None:
        raise BadArgument("softmax: needs either dim or its alias axis, got both")
    dim = axis if dim is None else dim
    x = ops.floating(ops.cast(input, dtypes.to_numpy(dtype, input._dtype)))
    axis = one_axis(int(x.ndim not in (0, 1, 3)) if dim is None else dim, x.ndim, "softmax")
    return fused.softmax(x, axis=axis) if x.ndim else fused.softmax(x[None], axis=0)[0]
