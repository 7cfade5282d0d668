"""Drivers of random numbers. A key stays on the host, and reaches a kernel as an argument."""

from typing import Any

import cupy
import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.cuda import indexing
from oarlock._backends.cuda.launch import FLOAT32, FLOAT64, Module, dense, is_float, read, wide
from oarlock._backends.numpy import sampling
from oarlock._backends.numpy.random import dropout_scale
from oarlock._backends.windows import Ints

_RANDOM = Module(read("random.cu"))
_DIGITS = {"float64": 53, "float32": 24, "float16": 11}
_FLOAT8_DIGITS = 3


def _drawn(kernel: str, key: Array, shape: Ints, dtype: np.dtype, *numbers: int) -> Array:
    out = cupy.empty(shape, dtype if is_float(dtype) else FLOAT32)
    _RANDOM.each(kernel, out.dtype, out.size, out, out.size, tuple(key.tolist()), *numbers)
    return dense(out, dtype)


def uniform(key: Array, *, shape: Ints, dtype: np.dtype) -> Array:
    digits = _DIGITS.get(dtype.name, 8 if dtype.itemsize == 2 else _FLOAT8_DIGITS)
    return _drawn("uniform", key, shape, dtype, digits)


def normal(key: Array, *, shape: Ints, dtype: np.dtype) -> Array:
    return _drawn("normal", key, shape, dtype)


def integers(key: Array, *, shape: Ints, low: int, high: int) -> Array:
    out = cupy.empty(shape, "int64")
    numbers = out.size, tuple(key.tolist()), int(low), (int(high) + 2**63) % 2**64 - 2**63
    _RANDOM.each("integers", FLOAT32, out.size, out, *numbers)
    return out


def permutation(key: Array, *, count: int) -> Array:
    return cupy.argsort(integers(key, shape=(count,), low=0, high=2**63 - 1))


def bernoulli(key: Array, p: Array) -> Array:
    indexing.check(p, 0, 1, IndexError, "bernoulli: a probability")
    return (uniform(key, shape=p.shape, dtype=FLOAT64) < dense(p, FLOAT64)).astype(p.dtype)


def dropout(x: Array, key: Array, *, p: float, upscale: bool, training: bool) -> Array:
    if not is_float(x.dtype):
        return dense(
            dropout(dense(x, FLOAT64), key, p=p, upscale=upscale, training=training), x.dtype
        )
    out = cupy.empty(x.shape, x.dtype)
    scale = dropout_scale(p, upscale) if training else 1 if upscale else 1 - p
    numbers = x.size, tuple(key.tolist()), int(p * 2**24) if training else 0, float(scale)
    _RANDOM.each("dropout", x.dtype, x.size, out, dense(x), *numbers)
    return out


def _generator(key: Array) -> Any:
    """CuPy's own, for the distributions that take rejection."""
    return cupy.random.default_rng([part % 2**64 for part in key.tolist()])


def poisson(key: Array, rate: Array) -> Array:
    return _generator(key).poisson(dense(rate, FLOAT64), rate.shape).astype(rate.dtype)


def gamma(key: Array, concentration: Array) -> Array:
    dtype = concentration.dtype
    values = _generator(key).standard_gamma(dense(concentration, FLOAT64), concentration.shape)
    tiny = np.finfo(dtype if dtype.kind == "f" else wide(dtype)).tiny
    return cupy.maximum(values, float(tiny)).astype(dtype)


def binomial(key: Array, count: Array, p: Array) -> Array:
    count, p = cupy.broadcast_arrays(count, p)
    return _generator(key).binomial(dense(count, "int64"), dense(p, FLOAT64), p.shape)


def multinomial(key: Array, weights: Array, *, count: int, replacement: bool) -> Array:
    return sampling.choose(_generator(key), weights, count, replacement)
