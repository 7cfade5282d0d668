"""Initializers that draw random numbers."""

import math

import numpy as np

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.sizes import Shape
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._ops.sampling import orthogonal, truncated_normal
from oarlock.nn.initializer.initializer import Initializer, calculate_gain, fans
from oarlock.tensor.random import gaussian, key_of

__all__ = [
    "KaimingNormal",
    "KaimingUniform",
    "Normal",
    "Orthogonal",
    "TruncatedNormal",
    "Uniform",
    "XavierNormal",
    "XavierUniform",
]


def _uniform(shape: Shape, dtype: np.dtype, low: float, high: float, seed: int) -> Tensor:
    wide = dtypes.FLOAT32 if dtypes.is_floating(dtype) and dtype.itemsize < 4 else dtype
    return ops.uniform(key_of(seed), shape=shape, dtype=wide) * (high - low) + low


class Uniform(Initializer):
    """Uniform in [low, high)."""

    def __init__(self, low: float = -1.0, high: float = 1.0, name: str | None = None) -> None:
        if high < low:
            raise InvalidArgument(f"Uniform: needs low <= high, got {low} and {high}")
        self._low, self._high = low, high

    def _values(self, shape: Shape, dtype: np.dtype) -> Tensor:
        return _uniform(shape, dtype, self._low, self._high, self._seed)


class Normal(Initializer):
    """Normally distributed."""

    def __init__(self, mean: float = 0.0, std: float = 1.0, name: str | None = None) -> None:
        self._mean, self._std_dev = mean, std

    def _values(self, shape: Shape, dtype: np.dtype) -> Tensor:
        return gaussian(shape, self._mean, self._std_dev, self._seed, dtype)


class TruncatedNormal(Initializer):
    """Normal, given that the value lies in [a, b]. The bounds are not multiples of `std`."""

    def __init__(
        self,
        mean: float = 0.0,
        std: float = 1.0,
        a: float = -2.0,
        b: float = 2.0,
        name: str | None = None,
    ) -> None:
        if not (a < b and std >= 0):
            raise InvalidArgument(f"TruncatedNormal: needs a < b and std >= 0, got {a}, {b}, {std}")
        self._mean, self._std_dev, self._a, self._b = mean, std, a, b

    def _values(self, shape: Shape, dtype: np.dtype) -> Tensor:
        mean, std = self._mean, self._std_dev
        if std == 0:
            return ops.full(shape=shape, value=min(max(mean, self._a), self._b), dtype=dtype)
        low, high = (self._a - mean) / std, (self._b - mean) / std
        standard = truncated_normal(
            key_of(self._seed), shape=shape, dtype=dtype, low=low, high=high
        )
        return standard * std + mean


class _ScaledByFan(Initializer):
    """Zero mean, and a variance that depends on the shape."""

    _uniform: bool

    def _variance(self, fan_in: float, fan_out: float) -> float:
        raise NotImplementedError

    def _values(self, shape: Shape, dtype: np.dtype) -> Tensor:
        std = math.sqrt(self._variance(*fans(shape))) if math.prod(shape) else 0.0
        if self._uniform:
            return _uniform(shape, dtype, -math.sqrt(3) * std, math.sqrt(3) * std, self._seed)
        return gaussian(shape, 0.0, std, self._seed, dtype)


class _Xavier(_ScaledByFan):
    def __init__(
        self,
        fan_in: float | None = None,
        fan_out: float | None = None,
        gain: float = 1.0,
        name: str | None = None,
    ) -> None:
        self._fan_in, self._fan_out, self._gain = fan_in, fan_out, gain

    def _variance(self, fan_in: float, fan_out: float) -> float:
        fan_in = fan_in if self._fan_in is None else self._fan_in
        fan_out = fan_out if self._fan_out is None else self._fan_out
        return self._gain**2 * 2 / (fan_in + fan_out)


class XavierNormal(_Xavier):
    """Normal, with variance 2 gain² / (fan_in + fan_out)."""

    _uniform = False


class XavierUniform(_Xavier):
    """Uniform, with variance 2 gain² / (fan_in + fan_out)."""

    _uniform = True


class _Kaiming(_ScaledByFan):
    def __init__(
        self,
        fan_in: float | None = None,
        negative_slope: float = 0.0,
        nonlinearity: str = "relu",
        mode: str = "fan_in",
    ) -> None:
        if mode not in ("fan_in", "fan_out") or (mode == "fan_out" and fan_in is not None):
            raise InvalidArgument(
                f"{type(self).__name__}: mode must be 'fan_in', or 'fan_out' with no fan_in, "
                f"got {mode!r} and {fan_in}"
            )
        self._fan_in, self._mode = fan_in, mode
        self._negative_slope, self._nonlinearity = negative_slope, nonlinearity

    def _variance(self, fan_in: float, fan_out: float) -> float:
        fan = fan_out if self._mode == "fan_out" else self._fan_in or fan_in
        return calculate_gain(self._nonlinearity, self._negative_slope) ** 2 / fan


class KaimingNormal(_Kaiming):
    """Normal, with variance gain² / fan, for the gain of `nonlinearity`."""

    _uniform = False


class KaimingUniform(_Kaiming):
    """Uniform, with variance gain² / fan, for the gain of `nonlinearity`."""

    _uniform = True


class Orthogonal(Initializer):
    """`gain` times a matrix with orthonormal rows or columns; later axes count as one."""

    def __init__(self, gain: float = 1.0, name: str | None = None) -> None:
        self._gain = gain

    def _values(self, shape: Shape, dtype: np.dtype) -> Tensor:
        if len(shape) < 2:
            raise InvalidArgument(f"Orthogonal: needs two axes or more, got shape {list(shape)}")
        matrix = orthogonal(ops.draw_key(), shape=(shape[0], math.prod(shape[1:])), dtype=dtype)
        return ops.reshape(matrix * self._gain, shape=shape)
