"""Rounding, and the elementwise functions of integers and of a float's bits."""

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._core import dtypes
from oarlock._ops.arithmetic import flat, rounding, where
from oarlock._ops.pointwise import binary, predicate, unary


def _shift_zeros_in(x: Array, y: Array) -> Array:
    unsigned = f"u{x.dtype.itemsize}"
    return np.right_shift(x.astype(unsigned), y.astype(unsigned))


def _gcd(x: Array, y: Array) -> Array:
    if x.dtype.kind != "f":
        return np.gcd(x, y)
    x, y = np.broadcast_arrays(abs(x), abs(y))
    while (y > 0).any():  # Euclid's steps are exact in floats too
        x, y = np.where(y > 0, y, x), np.where(y > 0, np.fmod(x, y), y)
    return x + y  # which passes NaN on


def _lcm(x: Array, y: Array) -> Array:
    if x.dtype.kind != "f":
        return np.lcm(x, y)
    return np.where(x * y == 0, 0, abs(x / _gcd(x, y) * y))


ceil = unary("ceil", rounding(np.ceil), flat, takes="ordered")
trunc = unary("trunc", rounding(np.trunc), flat, takes="ordered")
rint = unary("round", rounding(np.rint), flat, takes="any")

isnan = predicate("isnan", np.isnan, arity=1)
isinf = predicate("isinf", np.isinf, arity=1)
signbit = unary("signbit", np.signbit, takes="ordered", gives=lambda _: dtypes.BOOL)
copysign = binary(
    "copysign",
    np.copysign,
    lambda g, x, y: where(x == 0, 0, where(signbit(x) == signbit(y), g, -g)),
    flat,
    takes="ordered",
)
nextafter = binary("nextafter", np.nextafter, takes="real")
binary_exponent = unary("binary_exponent", lambda x: np.frexp(x)[1], takes="real")

gcd = binary("gcd", _gcd, takes="ordered")
lcm = binary("lcm", _lcm, takes="ordered")
left_shift = binary("left_shift", np.left_shift, takes="integer")
right_shift = binary("right_shift", np.right_shift, takes="integer")
logical_right_shift = binary("logical_right_shift", _shift_zeros_in, takes="integer")
