"""Gamma, Bessel and error functions. Each family is closed under differentiation."""

import math

from oarlock._backends.numpy import special
from oarlock._core import dtypes
from oarlock._core.dispatch import op
from oarlock._core.sizes import Spec, broadcast_shapes
from oarlock._core.tensor import Tensor
from oarlock._ops.arithmetic import exp, log, real_sign, where
from oarlock._ops.pointwise import binary, unary


def _real(x: Spec) -> Spec:
    if not dtypes.is_floating(x.dtype):
        raise TypeError(f"needs real floating numbers, got {x.dtype}")
    return x


def _lgamma_grad(g: Tensor, x: Tensor) -> Tensor:
    return g * polygamma(x, n=0)


def _polygamma_grad(g: Tensor, x: Tensor, n: int) -> Tensor:
    return g * polygamma(x, n=n + 1)


erfinv = unary(
    "erfinv",
    special.named("erfinv"),
    lambda g, out: g * (math.sqrt(math.pi) / 2) * exp(out * out),
    takes="real",
)
lgamma = unary("lgamma", special.lgamma, _lgamma_grad, takes="real")


@op(special.polygamma, x=_polygamma_grad, batch="axes")
def polygamma(x: Spec, *, n: int) -> Spec:
    """The derivative of order `n` + 1 of `lgamma`."""
    if n < 0:
        raise ValueError(f"n must not be negative, got {n}")
    return _real(x)


def _bessel_grad(g: Tensor, x: Tensor, out: Tensor, order: int, scaled: bool) -> Tensor:
    below, above = (bessel(x, order=abs(order + step), scaled=scaled) for step in (-1, 1))
    slope = (below + above) / 2
    return g * (slope - real_sign(x) * out if scaled else slope)


@op(special.bessel, x=_bessel_grad, batch="axes")
def bessel(x: Spec, *, order: int, scaled: bool) -> Spec:
    """The modified Bessel function of the first kind; if `scaled`, times exp(-|x|)."""
    return _real(x)


def _moment_a_grad(g: Tensor, a: Tensor, x: Tensor, n: int) -> Tensor:
    return g * (gamma_log_moment(a, x, n=n + 1) - polygamma(a, n=0) * gamma_log_moment(a, x, n=n))


def _moment_x_grad(g: Tensor, a: Tensor, x: Tensor, n: int) -> Tensor:
    power = where((a == 1) & (x == 0), 0, (a - 1) * log(x))
    slope = g * exp(power - x - lgamma(a))
    return slope * log(x) ** n if n else slope


@op(special.gamma_log_moment, a=_moment_a_grad, x=_moment_x_grad, batch="broadcast")
def gamma_log_moment(a: Spec, x: Spec, *, n: int) -> Spec:
    """The integral from 0 to `x` of log(t) ** n times the gamma density; `gammainc` for n = 0."""
    return _real(Spec(broadcast_shapes(a.shape, x.shape), a.dtype))


# Not 1 - gammainc, which loses the tail.
gammaincc = binary(
    "gammaincc",
    special.named("gammaincc"),
    lambda g, x, y: _moment_a_grad(-g, x, y, 0),
    lambda g, x, y: _moment_x_grad(-g, x, y, 0),
    takes="real",
)
