"""Random numbers that take rejection or a factorisation."""

import math

import numpy as np

from oarlock._kernels.arrays import Array
from oarlock._kernels.random import generator


def _accepted(rng: np.random.Generator, count: int, low: float, high: float) -> Array:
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
