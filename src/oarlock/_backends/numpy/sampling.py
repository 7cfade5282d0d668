"""Random numbers that take rejection or a factorisation."""

import math

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.numpy.ordering import argtopk, searchsorted
from oarlock._backends.numpy.random import generator


def _accepted(rng: "np.random.Generator", count: int, low: float, high: float) -> Array:
    """Those of `count` proposals that pass: a fair share, however narrow or remote the range."""
    if high < 0:
        return -_accepted(rng, count, -high, -low)
    nearest = max(low, 0.0)
    if (high - low) * max(nearest, 1.0) < 2:
        z = rng.uniform(low, high, count)
        return z[rng.exponential(size=count) >= (z - nearest) * (z + nearest) / 2]
    if low <= 0:
        z = rng.standard_normal(count)
        return z[(low <= z) & (z <= high)]
    rate = (low + math.hypot(low, 2)) / 2  # the exponential that fits the tail best
    z = low + rng.exponential(1 / rate, count)
    return z[(z <= high) & (rng.exponential(size=count) >= (z - rate) ** 2 / 2)]


def truncated_normal(
    key: Array, *, shape: tuple[int, ...], dtype: np.dtype, low: float, high: float
) -> Array:
    rng, out, filled = generator(key), np.empty(math.prod(shape), dtype), 0
    while filled < out.size:
        part = _accepted(rng, min(out.size - filled, 2**20), low, high)
        out[filled : filled + part.size] = part
        filled += part.size
    return out.reshape(shape)


def orthogonal(key: Array, *, shape: tuple[int, int], dtype: np.dtype) -> Array:
    q, r = np.linalg.qr(generator(key).standard_normal((max(shape), min(shape))))
    q *= np.copysign(1, np.diagonal(r))  # QR's choice of signs would bias the distribution
    return (q if shape[0] >= shape[1] else q.T).astype(dtype, order="C")


def integers(key: Array, *, shape: tuple[int, ...], low: int, high: int) -> Array:
    return np.asarray(generator(key).integers(low, high, shape, np.int64))


def permutation(key: Array, *, count: int) -> Array:
    return generator(key).permutation(count).astype("int64", copy=False)


def poisson(key: Array, rate: Array) -> Array:
    rates = np.fmax(rate.astype("float64"), 0)  # as in Paddle, any other rate gives zero
    return np.asarray(generator(key).poisson(rates)).astype(rate.dtype)


def gamma(key: Array, concentration: Array) -> Array:
    values = generator(key).standard_gamma(concentration.astype("float64"))
    # A small concentration gives values that round to zero, which is outside the support.
    tiny = np.finfo("float32" if concentration.dtype.kind != "f" else concentration.dtype).tiny
    return np.asarray(np.maximum(values, tiny)).astype(concentration.dtype)


def binomial(key: Array, count: Array, p: Array) -> Array:
    return np.asarray(generator(key).binomial(count.astype("int64"), p.astype("float64")), "int64")


def bernoulli(key: Array, p: Array) -> Array:
    if not ((p >= 0) & (p <= 1)).all():
        raise IndexError(f"probabilities must be in [0, 1], got {p.min()} to {p.max()}")
    return np.asarray(generator(key).random(p.shape) < p.astype("float64")).astype(p.dtype)


def multinomial(key: Array, weights: Array, *, count: int, replacement: bool) -> Array:
    rng, weights = generator(key), weights.astype("float64")
    if not (np.isfinite(weights) & (weights >= 0)).all():
        raise ValueError("weights must be finite and not negative")
    needed = 1 if replacement else count
    if ((weights > 0).sum(-1) < needed).any():
        raise ValueError(f"each row needs at least {needed} weights above zero")
    if not replacement and count > 1:  # a race of exponential clocks, each at its weight's rate
        times = np.log(rng.exponential(size=weights.shape)) - np.log(weights)
        return argtopk(times, k=count, axis=weights.ndim - 1, largest=False)
    totals = weights.cumsum(-1)
    draws = rng.random((*weights.shape[:-1], count))
    return searchsorted(totals / totals[..., -1:], draws, right=True)
