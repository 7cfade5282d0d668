"""Fourier transforms, by SciPy's pocketfft where it is installed: it has vectors and threads."""

from typing import Any

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.native import lib
from oarlock._backends.numpy.lapack import scipy_module

_FEWEST = 4096  # elements that are worth SciPy's import
_FOR_EACH_THREAD = 2**15


def _transformed(name: str, x: Array, size: Any, axis: int, norm: str, dtype: Any) -> Array:
    if type(x) is np.ndarray and x.size >= _FEWEST and (scipy := scipy_module("fft")):
        workers = min(lib.threads(), 1 + x.size // _FOR_EACH_THREAD)
        out = getattr(scipy, name)(x, size, axis, norm, workers=workers)
    else:
        out = getattr(np.fft, name)(x, size, axis, norm)
    return out.astype(dtype, copy=False)


def fft(x: Array, *, axis: int, inverse: bool) -> Array:
    name, norm = ("ifft", "forward") if inverse else ("fft", "backward")
    return _transformed(name, x, None, axis, norm, np.promote_types(x.dtype, "complex64"))


def rfft(x: Array, *, axis: int) -> Array:
    return _transformed("rfft", x, None, axis, "backward", np.promote_types(x.dtype, "complex64"))


def irfft(x: Array, *, axis: int, size: int) -> Array:
    return _transformed("irfft", x, size, axis, "forward", np.finfo(x.dtype).dtype)
