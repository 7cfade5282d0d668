"""Initializers that draw random numbers.

Shared arguments:
    mean: The centre of the normal distribution.
    std: Its standard deviation.
    fan_in: The number of inputs of a unit. None takes it from the shape: the rows of a matrix, or
        the size of one filter of a convolution.
    fan_out: The number of outputs of a unit. None takes the columns of a matrix, or a convolution's
        first axis times its window.
    gain: A factor on all values.
    negative_slope: The slope of "leaky_relu" below zero. It counts for no other `nonlinearity`.
    nonlinearity: The activation after the layer, from which `calculate_gain` finds the gain.
    mode: Which fan counts: "fan_in" keeps the variance of the values, and "fan_out" that of the
        gradients. The latter raises if `fan_in` is given.
"""

from __future__ import annotations

import math

import numpy as np

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.sizes import Shape
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._ops.sampling import orthogonal, truncated_normal
from oarlock._typing import NumberLike
from oarlock.nn.initializer.initializer import Initializer, calculate_gain, fans
from oarlock.tensor._arguments import number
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


def _uniform(shape: Shape, dtype: np.dtype, low: NumberLike, high: NumberLike, seed: int) -> Tensor:
    wide = dtypes.FLOAT32 if dtypes.is_floating(dtype) and dtype.itemsize < 4 else dtype
    return ops.uniform(key_of(seed), shape=shape, dtype=wide) * (high - low) + low


class Uniform(Initializer):
    """Uniform in `[low, high)`.

    Args:
        low: The least value.
        high: The bound that values stay below.

    Example:
        >>> x = paddle.zeros([100])
        >>> paddle.nn.initializer.Uniform(2.0, 3.0)(x)
        >>> bool(x.min() >= 2), bool(x.max() <= 3)
        (True, True)
    """

    def __init__(
        self, low: NumberLike = -1.0, high: NumberLike = 1.0, name: str | None = None
    ) -> None:
        if high < low:
            raise InvalidArgument(f"Uniform: needs low <= high, got {low} and {high}")
        self._low, self._high = low, high

    def _values(self, shape: Shape, dtype: np.dtype) -> Tensor:
        return _uniform(shape, dtype, self._low, self._high, self._seed)


class Normal(Initializer):
    """Normally distributed.

    Example:
        >>> normal = paddle.nn.initializer.Normal(mean=1.0, std=0.02)
        >>> weight = paddle.nn.Linear(100, 100, weight_attr=normal).weight
        >>> round(weight.mean().item(), 2), round(weight.std().item(), 2)
        (1.0, 0.02)
    """

    def __init__(
        self, mean: NumberLike = 0.0, std: NumberLike = 1.0, name: str | None = None
    ) -> None:
        self._mean, self._std_dev = mean, std

    def _values(self, shape: Shape, dtype: np.dtype) -> Tensor:
        return gaussian(shape, self._mean, self._std_dev, self._seed, dtype)


class TruncatedNormal(Initializer):
    """Normally distributed, given that the value lies in `[a, b]`.

    Args:
        a, b: A bound of the values themselves, and not a multiple of `std`.

    Example:
        >>> x = paddle.zeros([100])
        >>> paddle.nn.initializer.TruncatedNormal(std=10.0)(x)
        >>> bool(x.abs().max() < 2.01)
        True
    """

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
        fan_in: NumberLike | None = None,
        fan_out: NumberLike | None = None,
        gain: float = 1.0,
        name: str | None = None,
    ) -> None:
        self._fan_in, self._fan_out, self._gain = number(fan_in), number(fan_out), gain

    def _variance(self, fan_in: float, fan_out: float) -> float:
        fan_in = fan_in if self._fan_in is None else self._fan_in
        fan_out = fan_out if self._fan_out is None else self._fan_out
        return self._gain**2 * 2 / (fan_in + fan_out)


class XavierNormal(_Xavier):
    """Normal, with mean 0 and variance `2 * gain ** 2 / (fan_in + fan_out)`.

    Example:
        >>> weight = paddle.nn.Linear(50, 150, paddle.nn.initializer.XavierNormal()).weight
        >>> round(weight.var().item(), 2)  # 2 / (50 + 150)
        0.01
    """

    _uniform = False


class XavierUniform(_Xavier):
    """Uniform around 0, with variance `2 * gain ** 2 / (fan_in + fan_out)`.

    The bound is `gain * sqrt(6 / (fan_in + fan_out))`. Most layers' weights start this way.

    Example:
        >>> weight = paddle.nn.Linear(200, 400, paddle.nn.initializer.XavierUniform()).weight
        >>> round(weight.max().item(), 2)  # sqrt(6 / 600)
        0.1
    """

    _uniform = True


class _Kaiming(_ScaledByFan):
    def __init__(
        self,
        fan_in: NumberLike | None = None,
        negative_slope: float = 0.0,
        nonlinearity: str = "relu",
        mode: str = "fan_in",
    ) -> None:
        if mode not in ("fan_in", "fan_out") or (mode == "fan_out" and fan_in is not None):
            raise InvalidArgument(
                f"{type(self).__name__}: mode must be 'fan_in', or 'fan_out' with no fan_in, "
                f"got {mode!r} and {fan_in}"
            )
        self._fan_in, self._mode = number(fan_in), mode
        self._negative_slope, self._nonlinearity = negative_slope, nonlinearity

    def _variance(self, fan_in: float, fan_out: float) -> float:
        fan = fan_out if self._mode == "fan_out" else self._fan_in or fan_in
        return calculate_gain(self._nonlinearity, self._negative_slope) ** 2 / fan


class KaimingNormal(_Kaiming):
    """Normal, with mean 0 and variance `gain ** 2 / fan`, for the gain of `nonlinearity`.

    Example:
        >>> weight = paddle.nn.Linear(100, 100, paddle.nn.initializer.KaimingNormal()).weight
        >>> round(weight.var().item(), 2)  # 2 / 100
        0.02
    """

    _uniform = False


class KaimingUniform(_Kaiming):
    """Uniform around 0, with variance `gain ** 2 / fan`, for the gain of `nonlinearity`.

    The bound is `gain * sqrt(3 / fan)`.

    Example:
        >>> weight = paddle.nn.Linear(24, 400, paddle.nn.initializer.KaimingUniform()).weight
        >>> round(weight.max().item(), 2)  # sqrt(2 * 3 / 24)
        0.5
    """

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
