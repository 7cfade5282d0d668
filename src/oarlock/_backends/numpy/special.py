"""Special functions, from SciPy, computed in float64."""

import functools
from typing import Any

import numpy as np

from oarlock._backends.arrays import Array, Kernel


def _scipy() -> Any:
    try:
        import scipy.special
    except ImportError:
        raise ImportError("this function needs SciPy: pip install 'oarlock[special]'") from None
    return scipy.special


def _in_float64(kernel: Kernel) -> Kernel:
    @functools.wraps(kernel)
    def run(*arrays: Array, **attrs: Any) -> Array:
        wide = [array.astype("float64") for array in arrays]
        return np.asarray(kernel(*wide, **attrs)).astype(arrays[0].dtype)

    return run


def named(name: str) -> Kernel:
    """The function of that name in `scipy.special`."""
    return _in_float64(lambda *arrays: getattr(_scipy(), name)(*arrays))


@_in_float64
def lgamma(x: Array) -> Array:
    return np.where(np.isinf(x), np.inf, _scipy().gammaln(x))  # as in C, and so in Paddle


@_in_float64
def polygamma(x: Array, *, n: int) -> Array:
    return _scipy().polygamma(n, x) if n else _scipy().digamma(x)


@_in_float64
def bessel(x: Array, *, order: int, scaled: bool) -> Array:
    suffix = "e" if scaled else ""
    if order < 2:  # these are quicker, and hold for any size of x
        return getattr(_scipy(), f"i{order}{suffix}")(x)
    return getattr(_scipy(), f"iv{suffix}")(order, x)


@_in_float64
def gamma_log_moment(a: Array, x: Array, *, n: int) -> Array:
    if not n:
        return _scipy().gammainc(a, x)
    # Gauss-Legendre over u = log(t), in one panel for the long left tail and one for the peak.
    a, x = a[..., None], x[..., None]
    top = np.log(np.minimum(x, a + 10 * np.sqrt(a) + 50))
    bottom = np.minimum(top, np.log(a)) - 45 / a - 10 / np.sqrt(a)
    middle = np.maximum(bottom, top - 15)
    nodes, weights = np.polynomial.legendre.leggauss(96)
    total = 0.0
    for low, high in ((bottom, middle), (middle, top)):
        u = (low + high + (high - low) * nodes) / 2
        density = np.exp(a * u - np.exp(u) - _scipy().gammaln(a))
        total += (u**n * density * weights * (high - low) / 2).sum(-1)
    return np.where(x[..., 0] == 0, 0, total)
