"""Gamma, Bessel and error functions, by series and quadrature in float64."""

import math
from typing import Any

import numpy as np
from numpy.polynomial import Polynomial, legendre

from oarlock import _ops as ops
from oarlock._convert.writing.rewrites.shared import counting, total
from oarlock._core.dtypes import FLOAT64
from oarlock._core.tensor import Tensor
from oarlock._ops.matrices import as_column
from oarlock._ops.special import lgamma

_SHIFT = 16  # from here on, the asymptotic series are exact in float64
_BERNOULLI = {2: 1 / 6, 4: -1 / 30, 6: 1 / 42, 8: -1 / 30, 10: 5 / 66, 12: -691 / 2730}

# The coefficients of Giles, "Approximating the erfinv function", from the constant up.
_CENTRE = [1.50140941, 0.246640727, -4.17768164e-3, -1.25372503e-3, 2.1858087e-4]
_CENTRE += [-4.39150654e-6, -3.5233877e-6, 3.43273939e-7, 2.81022636e-8]
_TAILS = [2.83297682, 1.00167406, 9.43887047e-3, -7.6224613e-3, 5.73950773e-3]
_TAILS += [-3.67342844e-3, 1.34934322e-3, 1.00950558e-4, -2.00214257e-4]


def _polynomial(x: Tensor, coefficients: Any) -> Tensor:
    found: Any = float(coefficients[-1])
    for coefficient in reversed(coefficients[:-1]):
        found = found * x + float(coefficient)
    return found


def _erfinv(x: Tensor) -> Tensor:
    """As exact as float32, and so only for numbers that are no nearer to 1 than its own."""
    w = -ops.log((1 - x) * (1 + x))
    ratio = ops.where(w < 5, _polynomial(w - 2.5, _CENTRE), _polynomial(ops.sqrt(w) - 3, _TAILS))
    return x * ops.where(w == math.inf, math.inf, ratio)


def _angle(x: Tensor) -> Tensor:
    """An angle with the sine and cosine of pi * x, but for their common sign."""
    return (x - ops.floor(x + 0.5)) * math.pi


def _lgamma(x: Tensor) -> Tensor:
    x = ops.cast(x, FLOAT64)
    positive = ops.where(x > 0, x, 1 - x)
    z, skipped = positive + _SHIFT, as_column(positive) + counting(_SHIFT, dtype=FLOAT64)
    series = _polynomial(1 / (z * z), [b / (k * (k - 1)) for k, b in _BERNOULLI.items()]) / z
    found = (z - 0.5) * ops.log(z) - z + math.log(2 * math.pi) / 2 + series
    found = found - total(ops.log(skipped))
    mirrored = ops.log(math.pi / abs(ops.sin(_angle(x)))) - found
    return ops.where(abs(x) == math.inf, x, ops.where(x > 0, found, mirrored))


def _polygamma(x: Tensor, *, n: int) -> Tensor:
    x, sign = ops.cast(x, FLOAT64), (-1.0) ** (n + 1)
    positive = ops.where(x < 0, 1 - x, x)
    z, skipped = positive + _SHIFT, as_column(positive) + counting(_SHIFT, dtype=FLOAT64)
    terms = [b * math.factorial(k + n - 1) / math.factorial(k) for k, b in _BERNOULLI.items()]
    series = math.factorial(n) / (2 * z) + _polynomial(1 / (z * z), terms) / (z * z)
    leading = float(math.factorial(n - 1)) / z**n if n else -ops.log(z)
    nearest = total(skipped ** (-n - 1.0)) * float(math.factorial(n))
    found = sign * (leading + series / z**n + nearest)
    slope = Polynomial([0, math.pi])  # each derivative of the cotangent is a polynomial in it
    for _ in range(n):
        slope = slope.deriv() * Polynomial([-math.pi, 0, -math.pi])
    cotangent = ops.cos(_angle(x)) / ops.sin(_angle(x))
    return ops.where(x < 0, -sign * found - _polynomial(cotangent, slope.coef), found)


def _bessel(x: Tensor, *, order: int, scaled: bool) -> Tensor:
    """Poisson's integral by the midpoint rule, over the angles at which it is not negligible."""
    x, count = ops.cast(x, FLOAT64), 48
    size = as_column(abs(x))
    step = ops.minimum((12 + order) / ops.sqrt(size), math.pi) / count
    angle = (counting(count, dtype=FLOAT64) + 0.5) * step
    values = ops.exp(-2 * size * ops.sin(angle / 2) ** 2) * ops.sin(angle) ** (2 * order)
    found = total(values * step) * (x / 2) ** order / (math.sqrt(math.pi) * math.gamma(order + 0.5))
    return found if scaled else found * ops.exp(abs(x))


def _gamma_integral(a: Tensor, x: Tensor, n: int, upper: bool) -> Tensor:
    """Of log(t) ** n times the gamma density, up to `x` or from it on. It runs over log(t)."""
    a, x = (as_column(ops.cast(z, FLOAT64)) for z in (a, x))
    spread = 10 * ops.sqrt(a) + 50
    top = ops.log(ops.maximum(x, a) + spread if upper else ops.minimum(x, a + spread))
    bottom = ops.minimum(top, ops.log(a)) - 45 / a - 10 / ops.sqrt(a)
    bottom = ops.maximum(bottom, ops.log(x)) if upper else bottom
    middle = ops.maximum(bottom, top - 15)  # one panel for the long left tail, one for the peak
    nodes, weights = map(ops.constant, legendre.leggauss(96))
    found: Any = 0
    for low, high in (bottom, middle), (middle, top):
        u = (low + high + (high - low) * nodes) / 2
        found += u**n * ops.exp(a * u - ops.exp(u) - lgamma(a)) * weights * (high - low) / 2
    return total(ops.where(x == (np.inf if upper else 0), 0, found))


DEFINITIONS: dict[str, Any] = {
    "bessel": _bessel,
    "erfinv": _erfinv,
    "gamma_log_moment": lambda a, x, *, n: _gamma_integral(a, x, n, upper=False),
    "gammaincc": lambda a, x: _gamma_integral(a, x, 0, upper=True),
    "lgamma": _lgamma,
    "polygamma": _polygamma,
}
