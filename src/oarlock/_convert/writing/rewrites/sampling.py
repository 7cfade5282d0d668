"""Each distribution from uniform and normal numbers."""

import math
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._convert.writing.rewrites.shared import anywhere, broadcast, clamped, filled, iterate
from oarlock._core.dtypes import FLOAT64, INT64
from oarlock._core.sizes import Shape
from oarlock._core.tensor import Tensor
from oarlock._ops.discrete import signbit
from oarlock._ops.factorisations import qr
from oarlock._ops.matrices import only_diagonal
from oarlock._ops.ordering import argsort, argtopk, searchsorted
from oarlock._ops.transcendental import log1p

_SMALLEST = float(np.finfo("float32").tiny)


def _uniform(shape: Shape, key: Tensor | None = None) -> Tensor:
    return ops.uniform(ops.draw_key() if key is None else key, shape=shape, dtype=FLOAT64)


def _normal(shape: Shape) -> Tensor:
    return ops.normal(ops.draw_key(), shape=shape, dtype=FLOAT64)


def _exponential(shape: Shape) -> Tensor:
    return -ops.log(1 - _uniform(shape))


def _by_rejection(shape: Shape, propose: Any) -> Tensor:
    """`propose()` gives numbers, and whether each passes."""

    def again(found: Tensor) -> list[Tensor]:
        value, passes = propose()
        return [ops.where(passes, value, found)]

    start = filled(shape, math.nan, FLOAT64)
    return iterate(lambda found: anywhere(found != found), again, start)[0]


def _truncated_normal(key: Tensor, *, shape: Shape, dtype: Any, low: float, high: float) -> Tensor:
    """The proposals are those of the NumPy kernel, so a fair share passes in any range."""
    if high < 0:
        return -_truncated_normal(key, shape=shape, dtype=dtype, low=-high, high=-low)
    nearest = max(low, 0.0)

    def propose() -> tuple[Tensor, Tensor]:
        if (high - low) * max(nearest, 1.0) < 2:
            z = _uniform(shape) * (high - low) + low
            return z, _exponential(shape) >= (z - nearest) * (z + nearest) / 2
        if low <= 0:
            z = _normal(shape)
            return z, (z >= low) & (z <= high)
        rate = (low + math.hypot(low, 2)) / 2
        z = _exponential(shape) / rate + low
        return z, (z <= high) & (_exponential(shape) >= (z - rate) ** 2 / 2)

    return _by_rejection(shape, propose)


def _standard_gamma(key: Tensor, concentration: Tensor) -> Tensor:
    """Marsaglia and Tsang's method for a concentration that is greater by 1, scaled back."""
    a, shape = ops.cast(concentration, FLOAT64), concentration._shape
    d = ops.where(ops.isfinite(a) & (a > 0), a, 1) + 2 / 3

    def propose() -> tuple[Tensor, Tensor]:
        z = _normal(shape)
        v = (1 + z / ops.sqrt(9 * d)) ** 3
        return d * v, (v > 0) & (-_exponential(shape) < z * z / 2 + d * (1 - v + ops.log(v)))

    found = _by_rejection(shape, propose) * ops.exp(-_exponential(shape) / a)
    return ops.maximum(found, _SMALLEST)


def _arrivals(limit: Tensor, wait: Any) -> Tensor:
    """How many events come by `limit`, each `wait()` after the last. A round for each."""

    def step(count: Tensor, time: Tensor) -> list[Tensor]:
        return [count + ops.cast(time <= limit, INT64), time + wait()]

    start = filled(limit._shape, 0), wait()
    return iterate(lambda _, time: anywhere(time <= limit), step, *start)[0]


def _poisson(key: Tensor, rate: Tensor) -> Tensor:
    limit = ops.cast(ops.where(ops.isfinite(rate), rate, 0), FLOAT64)
    return _arrivals(limit, lambda: _exponential(rate._shape))


def _binomial(key: Tensor, count: Tensor, p: Tensor) -> Tensor:
    count, p = broadcast(ops.cast(count, FLOAT64), ops.cast(p, FLOAT64))
    rate = abs(log1p(-clamped(p, 0, 1)))
    return _arrivals(count, lambda: ops.floor(_exponential(p._shape) / rate) + 1)


def _multinomial(key: Tensor, weights: Tensor, *, count: int, replacement: bool) -> Tensor:
    weights, last = ops.cast(weights, FLOAT64), weights.ndim - 1
    if not replacement:  # a race of exponential clocks, each at its weight's rate
        times = -ops.log(1 - _uniform(weights._shape, key))
        return argtopk(weights / ops.maximum(times, _SMALLEST), k=count, axis=last, largest=True)
    totals = ops.cumsum(weights, axis=last)
    draws = _uniform((*weights._shape[:-1], count), key)
    return searchsorted(totals / ops.slice_axis(totals, last, -1, None), draws, right=True)


def _orthogonal(key: Tensor, *, shape: Shape, dtype: Any) -> Tensor:
    q, r = qr(_normal((max(shape), min(shape))), complete=False)
    q = ops.where(signbit(ops.sum_(only_diagonal(r), axes=(0,))), -q, q)
    return q if shape[0] >= shape[1] else ops.swap_axes(q)


DEFINITIONS: dict[str, Any] = {
    "bernoulli": lambda key, p: ops.uniform(key, shape=p._shape, dtype=p._dtype) < p,
    "binomial": _binomial,
    "multinomial": _multinomial,
    "orthogonal": _orthogonal,
    "permutation": lambda key, *, count: argsort(_uniform((count,), key), axis=0),
    "poisson": _poisson,
    "random_integers": lambda key, *, shape, low, high: (
        ops.cast(_uniform(shape, key) * (high - low), INT64) + low
    ),
    "standard_gamma": _standard_gamma,
    "truncated_normal": _truncated_normal,
}
