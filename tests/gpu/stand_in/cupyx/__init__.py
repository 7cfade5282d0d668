"""The stand-in for CuPy's extensions."""

import contextlib as _contextlib

import numpy as _np


def empty_pinned(shape, dtype=float):
    return _np.ndarray(shape, dtype, bytearray(int(_np.prod(shape)) * _np.dtype(dtype).itemsize))


def errstate(*, linalg=None):
    return _contextlib.nullcontext()
