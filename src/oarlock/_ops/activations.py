"""The activations that have native loops, each with its derivative as a fused op.

`f_grad(g, v)` is `g` times the slope of `f`, given its input or its result `v`. Being linear in
`g`, each is its own rule for `g`.
"""

import math
from typing import Any

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._core.dispatch import OpFunction
from oarlock._core.tensor import Tensor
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


def _silu_grad(g: Tensor, x: Tensor) -> Tensor:
    s = sigmoid(x)
    return g * s * (1 + x * (1 - s))


def _silu_curvature(x: Tensor) -> Tensor:
    s = sigmoid(x)
    return s * (1 - s) * (2 + x * (1 - 2 * s))


def _slope(name: str, composite: Any, second: Any = None) -> OpFunction:
    """The fused op `f_grad`, whose rule for `v` is `second`.

    In that rule, as in those of any binary op, `x` and `y` name the op's two inputs.
    """
    declared: Any = binary(
        name, None, lambda g, y: declared(g, y), second, composite=composite, activation=True
    )
    return declared


tanh = unary("tanh", np.tanh, lambda g, out: tanh_grad(g, out), activation=True)
tanh_grad = _slope(
    "tanh_grad", lambda g, out: g * (1 - out * out), lambda g, x, y: g * x * (y * -2.0)
)

sigmoid = unary("sigmoid", _sigmoid, lambda g, out: sigmoid_grad(g, out), activation=True)
sigmoid_grad = _slope(
    "sigmoid_grad", lambda g, out: g * out * (1 - out), lambda g, x, y: g * x * (1 - 2 * y)
)

relu = unary(
    "relu",
    lambda x: np.maximum(x, 0),
    lambda g, out: relu_grad(g, out),
    takes="ordered",
    activation=True,
)
relu_grad = _slope("relu_grad", lambda g, out: where(out > 0, g, 0))

erf = unary(
    "erf",
    lambda x: np.asarray(_scalar_erf(x), x.dtype),
    lambda g, x: g * (2 / math.sqrt(math.pi)) * exp(-(x * x)),
    takes="real",
)

gelu = unary(
    "gelu",
    lambda x: x * _normal_cdf(x),
    lambda g, x: gelu_grad(g, x),
    takes="real",
    activation=True,
)
gelu_grad = _slope(
    "gelu_grad",
    lambda g, x: g * (0.5 + 0.5 * erf(x * _ROOT_HALF) + x * _NORMAL_PEAK * exp(-0.5 * x * x)),
    lambda g, x, y: g * x * (2 - y * y) * _NORMAL_PEAK * exp(-0.5 * y * y),
)

silu = unary("silu", lambda x: x * _sigmoid(x), lambda g, x: silu_grad(g, x), activation=True)
silu_grad = _slope("silu_grad", _silu_grad, lambda g, x, y: g * x * _silu_curvature(y))

hardswish = unary(
    "hardswish",
    lambda x: x * np.clip(x + 3, 0, 6) / 6,
    lambda g, x: hardswish_grad(g, x),
    takes="real",
    activation=True,
)
hardswish_grad = _slope(
    "hardswish_grad",
    lambda g, x: where(x <= -3, 0, where(x >= 3, g, g * (x / 3 + 0.5))),
    lambda g, x, y: where(abs(y) < 3, g * x / 3, 0),
)
