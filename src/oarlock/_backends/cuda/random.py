"""Drivers of random numbers. A key stays on the host, and reaches a kernel as an argument."""

from typing import Any

import cupy
import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.cuda import indexing, library
from oarlock._backends.cuda.launch import (
    FLOAT32,
    FLOAT64,
    Module,
    dense,
    holdable,
    is_float,
    read,
    wide,
)
from oarlock._backends.numpy.random import dropout_scale
from oarlock._backends.windows import Ints

_RANDOM = Module(read("random.cu"))
_DIGITS = {"float64": 53, "float32": 24, "float16": 11, "bfloat16": 8}
_MOST_STATES = 2**16


def _drawn(kernel: str, key: Array, shape: Ints, dtype: np.dtype, *numbers: int) -> Array:
    out = cupy.empty(shape, holdable(dtype))
    _RANDOM.each(kernel, dtype, out.size, out, out.size, tuple(key.tolist()), *numbers)
    return out


def uniform(key: Array, *, shape: Ints, dtype: np.dtype) -> Array:
    return _drawn("uniform", key, shape, dtype, _DIGITS[holdable(dtype).name])


def normal(key: Array, *, shape: Ints, dtype: np.dtype) -> Array:
    return _drawn("normal", key, shape, dtype)


def integers(key: Array, *, shape: Ints, low: int, high: int) -> Array:
    out = cupy.empty(shape, "int64")
    end = (int(high) + 2**63) % 2**64 - 2**63  # 2**63 wraps around, as it does in the kernel
    numbers = out.size, tuple(key.tolist()), int(low), end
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
    if training:
        threshold, scale = int(p * 2**24), dropout_scale(p, upscale)
    else:
        threshold, scale = 0, 1 if upscale else 1 - p
    numbers = x.size, tuple(key.tolist()), threshold, float(scale)
    _RANDOM.each("dropout", x.dtype, x.size, out, dense(x), *numbers)
    return out


def _generator(key: Array, like: Array) -> Any:
    """CuPy's own, for the distributions that take rejection. Each of its states must be seeded."""
    seed = [part % 2**64 for part in key.tolist()]
    states = min((like.size // 256 + 1) * 256, _MOST_STATES)  # it reads them in whole blocks
    return cupy.random.Generator(cupy.random.XORWOW(seed, size=states))


def poisson(key: Array, rate: Array) -> Array:
    return (
        _generator(key, rate)
        .poisson(cupy.fmax(dense(rate, FLOAT64), 0), rate.shape)
        .astype(rate.dtype)
    )


def gamma(key: Array, concentration: Array) -> Array:
    dtype = concentration.dtype
    values = _generator(key, concentration).standard_gamma(
        dense(concentration, FLOAT64), concentration.shape
    )
    tiny = np.finfo(dtype if dtype.kind == "f" else wide(dtype)).tiny
    return cupy.maximum(values, float(tiny)).astype(dtype)


def binomial(key: Array, count: Array, p: Array) -> Array:
    count, p = cupy.broadcast_arrays(count, p)
    return _generator(key, p).binomial(dense(count, "int64"), dense(p, FLOAT64), p.shape)


def multinomial(key: Array, weights: Array, *, count: int, replacement: bool) -> Array:
    """As on the CPU. See Note [Faults] for bad weights."""
    weights, needed = dense(weights, FLOAT64), 1 if replacement else count
    is_weight = cupy.isfinite(weights) & (weights >= 0)
    indexing.require(is_weight, "multinomial: weights must be finite and not negative")
    enough = (weights > 0).sum(-1) >= needed
    indexing.require(enough, f"multinomial: each row needs at least {needed} weights above zero")
    if not replacement and count > 1:
        waits = -cupy.log1p(-uniform(key, shape=weights.shape, dtype=FLOAT64))
        times = cupy.where(weights > 0, cupy.log(waits) - cupy.log(weights), np.inf)
        return library.argtopk(times, k=count, axis=weights.ndim - 1, largest=False)
    draws = uniform(key, shape=(*weights.shape[:-1], count), dtype=FLOAT64)
    totals = weights.cumsum(-1)
    if not totals.size:
        return cupy.zeros(draws.shape, "int64")
    return indexing.searchsorted(totals / totals[..., -1:], draws, right=True)
