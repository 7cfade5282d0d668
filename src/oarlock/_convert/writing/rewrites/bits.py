"""The functions of integers and of a float's bits, in arithmetic."""

import math
from typing import Any

import ml_dtypes
import numpy as np

from oarlock import _ops as ops
from oarlock._convert.writing.rewrites.shared import anywhere, broadcast, clamped, iterate
from oarlock._core.dtypes import FLOAT64, INT64, is_inexact
from oarlock._core.tensor import Tensor
from oarlock._ops.discrete import binary_exponent, gcd, isnan, right_shift, signbit

_POWERS = np.append(1 << np.arange(64, dtype="uint64"), np.uint64(0)).view("int64")


def _two_to(count: Tensor) -> Tensor:
    """As int64, which wraps around: 0 from 64 on, and for a negative count."""
    count = ops.cast(count, INT64)
    return ops.gather(ops.constant(_POWERS), ops.where((count < 0) | (count > 64), 64, count))


def _right_shift(x: Tensor, y: Tensor) -> Tensor:
    x, far = ops.cast(x, INT64), (y < 0) | (y > 62)
    return ops.where(far, -ops.cast(x < 0, INT64), x // _two_to(clamped(y, 0, 62)))


def _logical_right_shift(x: Tensor, y: Tensor) -> Tensor:
    """What comes in from the left of a negative number is ones, which adding a power undoes."""
    width = 8 * x._dtype.itemsize
    found = right_shift(x, y) + ops.cast(x < 0, INT64) * _two_to(width - ops.cast(y, INT64))
    return ops.where((y < 0) | (y >= width), 0, found)


def _gcd(x: Tensor, y: Tensor) -> Tensor:
    def step(a: Tensor, b: Tensor) -> list[Tensor]:
        return [ops.where(b == 0, a, b), a % ops.where(b == 0, 1, b)]

    return iterate(lambda a, b: anywhere(b != 0), step, *broadcast(abs(x), abs(y)))[0]


def _lcm(x: Tensor, y: Tensor) -> Tensor:
    common = gcd(x, y)
    return abs(x) // ops.where(common == 0, 1, common) * abs(y)


def _binary_exponent(x: Tensor) -> Tensor:
    size = abs(ops.cast(x, FLOAT64))
    guess = ops.floor(ops.log(size) / math.log(2) + 0.5).clip(max=1023)
    return ops.where((size == 0) | ~ops.isfinite(size), 0, guess + (size >= 2.0**guess))


def _nextafter(x: Tensor, y: Tensor) -> Tensor:
    info, dtype = ml_dtypes.finfo(x._dtype), x._dtype
    x, y = ops.cast(x, FLOAT64), ops.cast(y, FLOAT64)
    finite = clamped(x, float(info.min), float(info.max))
    inwards, exponent = (y < x) == (x > 0), binary_exponent(finite) - 1
    # Just below a power of two the numbers lie twice as close.
    exponent = exponent - ops.cast(inwards & (abs(x) == 2.0**exponent), FLOAT64)
    exponent = ops.where(x == 0, info.minexp, ops.maximum(exponent, info.minexp))
    moved = ops.where(finite == x, x + ops.sign(y - x) * 2.0 ** (exponent - info.nmant), finite)
    return ops.cast(ops.where(isnan(x) | isnan(y), math.nan, ops.where(x == y, y, moved)), dtype)


DEFINITIONS: dict[str, Any] = {
    "binary_exponent": _binary_exponent,
    "copysign": lambda x, y: ops.where(signbit(y), -abs(x), abs(x)),
    "gcd": _gcd,
    "lcm": _lcm,
    "left_shift": lambda x, y: ops.cast(x, INT64) * _two_to(y),
    "logical_right_shift": _logical_right_shift,
    "nextafter": _nextafter,
    "right_shift": _right_shift,
    "signbit": lambda x: (x < 0) | (1 / x < 0) if is_inexact(x._dtype) else x < 0,
}
