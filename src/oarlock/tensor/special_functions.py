"""Gamma, Bessel and error functions. All but `lgamma` and `erfinv` need SciPy."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from oarlock import _ops as ops
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._ops import special
from oarlock._typing import IntLike
from oarlock.tensor._arguments import integer
from oarlock.tensor._families import binary, unary
from oarlock.tensor._methods import method_and_twin, synonym

__all__ = [
    "digamma", "erfinv", "gammainc", "gammaincc", "gammaln", "i0", "i0e", "i1", "i1e", "lgamma",
    "multigammaln", "polygamma",
]  # fmt: skip


def _bessel(order: int, scaled: bool) -> Callable[[Tensor], Tensor]:
    return lambda x: special.bessel(ops.floating(x), order=order, scaled=scaled)


def _gammainc(x: Tensor, y: Any) -> Tensor:
    return special.gamma_log_moment(*map(ops.floating, ops.promote(x, y)), n=0)


@method_and_twin
def polygamma(x: Tensor, n: IntLike, name: str | None = None) -> Tensor:
    """A derivative of `digamma`.

    Args:
        n: Its order, where 0 is `digamma` itself.
    """
    return special.polygamma(ops.floating(x), n=integer(n))


@method_and_twin
def multigammaln(x: Tensor, p: int, name: str | None = None) -> Tensor:
    """The logarithm of the multivariate gamma function.

    Args:
        p: The number of dimensions, from 1 up. `x` must be above `(p - 1) / 2`.
    """
    if p < 1:
        raise InvalidArgument(f"multigammaln: p must be at least 1, got {p}")
    total = special.lgamma(x) + p * (p - 1) / 4 * math.log(math.pi)
    return sum((special.lgamma(x - j / 2) for j in range(1, p)), total)


erfinv = unary("erfinv", special.erfinv, "The inverse of `erf`.")
lgamma = unary("lgamma", special.lgamma, "`log(abs(gamma(x)))`.")
gammaln = synonym("gammaln", lgamma)
digamma = unary("digamma", lambda x: polygamma(x, 0), "The derivative of `lgamma`.")
gammainc = binary(
    "gammainc",
    _gammainc,
    "The regularised lower incomplete gamma function of `x`, integrated up to `y`.",
)
gammaincc = binary("gammaincc", special.gammaincc, "`1 - gammainc(x, y)`, accurate in the tail.")
i0 = unary("i0", _bessel(0, False), "The modified Bessel function of the first kind, of order 0.")
i1 = unary("i1", _bessel(1, False), "The modified Bessel function of the first kind, of order 1.")
i0e = unary("i0e", _bessel(0, True), "`i0(x) * exp(-abs(x))`.")
i1e = unary("i1e", _bessel(1, True), "`i1(x) * exp(-abs(x))`.")
