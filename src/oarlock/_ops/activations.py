"""The activations that have native loops, each with its derivative as one op.

`f_grad(g, v)` is `g` times the slope of `f`, given its input or its result `v`. Being linear in
`g`, each is its own rule for `g`.
"""

import math

import numpy as np

from oarlock._core.tensor import Tensor
from oarlock._kernels.arrays import Array
from oarlock._ops.arithmetic import exp, where
from oarlock._ops.pointwise import binary, unary

_ROOT_HALF = math.sqrt(0.5)
_NORMAL_PEAK = 1 / math.sqrt(2 * math.pi)
_scalar_erfc = np.frompyfunc(math.erfc, 1, 1)
_scalar_erf = np.frompyfunc(math.erf, 1, 1)


def _normal_cdf(x: Array) -> Array:
    return 0.5 * np.asarray(_scalar_erfc(x * -_ROOT_HALF), x.dtype)


def _sigmoid(x: Array) -> Array:
    return 1 / (1 + np.exp(-x))


def _silu_slope(x: Array) -> Array:
    s = _sigmoid(x)
    return s * (1 + x * (1 - s))


def _silu_curvature(x: Tensor) -> Tensor:
    s = sigmoid(x)
    return s * (1 - s) * (2 + x * (1 - 2 * s))


tanh = unary("tanh", np.tanh, lambda g, out: tanh_grad(g, out))
tanh_grad = binary(
    "tanh_grad",
    lambda g, out: g * (1 - out * out),
    lambda g, y: tanh_grad(g, y),
    lambda g, x, y: g * x * (y * -2.0),
)

sigmoid = unary("sigmoid", _sigmoid, lambda g, out: sigmoid_grad(g, out))
sigmoid_grad = binary(
    "sigmoid_grad",
    lambda g, out: g * out * (1 - out),
    lambda g, y: sigmoid_grad(g, y),
    lambda g, x, y: g * x * (1 - 2 * y),
)

relu = unary("relu", lambda x: np.maximum(x, 0), lambda g, out: relu_grad(g, out), takes="ordered")
relu_grad = binary(
    "relu_grad",
    lambda g, out: np.where(out > 0, g, 0),
    lambda g, y: relu_grad(g, y),
)

erf = unary(
    "erf",
    lambda x: np.asarray(_scalar_erf(x), x.dtype),
    lambda g, x: g * (2 / math.sqrt(math.pi)) * exp(-(x * x)),
    takes="real",
)

gelu = unary("gelu", lambda x: x * _normal_cdf(x), lambda g, x: gelu_grad(g, x), takes="real")
gelu_grad = binary(
    "gelu_grad",
    lambda g, x: g * (_normal_cdf(x) + x * _NORMAL_PEAK * np.exp(-0.5 * x * x)),
    lambda g, y: gelu_grad(g, y),
    lambda g, x, y: g * x * (2 - y * y) * _NORMAL_PEAK * exp(-0.5 * y * y),
)

silu = unary("silu", lambda x: x * _sigmoid(x), lambda g, x: silu_grad(g, x))
silu_grad = binary(
    "silu_grad",
    lambda g, x: g * _silu_slope(x),
    lambda g, y: silu_grad(g, y),
    lambda g, x, y: g * x * _silu_curvature(y),
)

hardswish = unary(
    "hardswish",
    lambda x: x * np.clip(x + 3, 0, 6) / 6,
    lambda g, x: hardswish_grad(g, x),
    takes="real",
)
hardswish_grad = binary(
    "hardswish_grad",
    lambda g, x: np.where(x <= -3, 0, np.where(x >= 3, g, g * (x / 3 + 0.5))),
    lambda g, y: hardswish_grad(g, y),
    lambda g, x, y: where(abs(y) < 3, g * x / 3, 0),
)
