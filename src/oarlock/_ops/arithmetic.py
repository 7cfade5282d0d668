"""Arithmetic, comparisons and selection."""

from typing import Any

import numpy as np

from oarlock._backends.arrays import Array, Kernel
from oarlock._core import dtypes
from oarlock._core.dispatch import op
from oarlock._core.sizes import Spec, broadcast_shapes
from oarlock._core.tensor import Tensor
from oarlock._ops.operands import cast, promote, zeros_like
from oarlock._ops.pointwise import binary, predicate, unary


def rounding(kernel: Kernel) -> Kernel:
    # NumPy 1 rounds an integer by way of float64, which loses its low bits.
    return lambda x: x.copy() if x.dtype.kind in "biu" else kernel(x)


def flat(g: Tensor) -> Tensor:
    """The rule of a step function: zero, but still a function of `g`."""
    return where(False, g, 0)


def _refusing_zero(divide: Kernel) -> Kernel:
    def kernel(x: Array, y: Array) -> Array:
        if y.dtype.kind in "biu" and x.size and not y.all():
            raise ValueError("an integer divisor must not be zero")
        return divide(x, y)

    return kernel


def _remainder(x: Array, y: Array) -> Array:
    if x.dtype.kind != "c":
        return np.remainder(x, y)
    # Of the nearest whole multiple, where a half rounds away from zero.
    real, imag = (np.trunc(part + np.copysign(0.5, part)) for part in ((x / y).real, (x / y).imag))
    return x - (real + 1j * imag) * y


def _power(x: Array, y: Array) -> Array:
    if x.dtype.kind != "i":
        return np.power(x, y)
    # NumPy refuses negative integer powers, which truncate to zero unless the base is 1 or -1.
    return np.where((y < 0) & (abs(x) != 1), 0, np.power(x, abs(y)))


def _share(g: Tensor, x: Tensor, y: Tensor) -> Tensor:
    """`g` where x is the larger, and half of it at a tie."""
    return where(x < y, 0, where(x == y, g * 0.5, g))


add = binary("add", np.add, lambda g: g, lambda g: g, writes=1, linear=True)
subtract = binary("subtract", np.subtract, lambda g: g, lambda g: negative(g), linear=True)
multiply = binary("multiply", np.multiply, lambda g, y: g * y, lambda g, x: g * x, bilinear=True)
divide = binary(
    "divide", np.divide, lambda g, y: g / y, lambda g, y, out: -(g * out) / y, takes="inexact"
)
floor_divide = binary("floor_divide", _refusing_zero(np.floor_divide), flat, flat, takes="ordered")
remainder = binary(
    "remainder",
    _refusing_zero(_remainder),
    lambda g: g,
    lambda g, x, y: -g * (x // y),
)
# The rules take 1 for a base of 0, where 0 * inf would otherwise stand for a derivative of zero.
power = binary(
    "power",
    _power,
    lambda g, x, y: g * y * power(where((x == 0) & (y == 0), 1, x), y - 1),
    lambda g, x, out: g * out * log(where(x == 0, 1, x)),
    amp="full",
)
maximum = binary("maximum", np.maximum, _share, lambda g, x, y: _share(g, y, x), takes="ordered")
minimum = binary("minimum", np.minimum, lambda g, x, y: _share(g, y, x), _share, takes="ordered")

negative = unary("negative", np.negative, lambda g: negative(g), takes="any", linear=True)
absolute = unary("abs", np.abs, lambda g, x: g * conj(sign(x)), takes="any", gives=dtypes.real_part)
square = unary("square", np.square, lambda g, x: g * (x + x), takes="any", amp="full")
sqrt = unary("sqrt", np.sqrt, lambda g, out: g / (out + out))
rsqrt = unary("rsqrt", lambda x: 1 / np.sqrt(x), lambda g, out: g * -0.5 * (out * out * out))
exp = unary("exp", np.exp, lambda g, out: g * out, amp="full")
log = unary("log", np.log, lambda g, x: g / x, amp="full")
sin = unary("sin", np.sin, lambda g, x: g * cos(x))
cos = unary("cos", np.cos, lambda g, x: -g * sin(x))
floor = unary("floor", rounding(np.floor), flat, takes="ordered")
real_sign = unary("sign", np.sign, flat, takes="ordered")
conjugate = unary("conj", np.conj, lambda g: conjugate(g), takes="any", linear=True)

equal = predicate("equal", np.equal)
not_equal = predicate("not_equal", np.not_equal)
less = predicate("less", np.less)
less_equal = predicate("less_equal", np.less_equal)
isfinite = predicate("isfinite", np.isfinite, arity=1)

bitwise_and = binary("bitwise_and", np.bitwise_and, takes="integer")
bitwise_or = binary("bitwise_or", np.bitwise_or, takes="integer")
bitwise_xor = binary("bitwise_xor", np.bitwise_xor, takes="integer")
bitwise_not = unary("bitwise_not", np.invert, takes="integer")


def _select(condition: Array, x: Array, y: Array) -> Array:
    out: Array = np.where(condition, x, y)
    return out.astype(x.dtype, copy=False)


@op(
    _select,
    x=lambda g, condition: where(condition, g, 0),
    y=lambda g, condition: where(condition, 0, g),
    kernel_checks=True,
    elementwise=True,
    linear=True,
)
def select(condition: Spec, x: Spec, y: Spec) -> Spec:
    return Spec(broadcast_shapes(condition.shape, x.shape, y.shape), x.dtype)


def where(condition: Any, x: Any, y: Any) -> Tensor:
    """`x` where the condition holds and `y` elsewhere; each may be a number."""
    return select(cast(promote(condition)[0], dtypes.BOOL), *promote(x, y))


def conj(x: Tensor) -> Tensor:
    """The complex conjugate; a real `x` itself."""
    return conjugate(x) if x._data.dtype.kind == "c" else x


def sign(x: Tensor) -> Tensor:
    """x / |x|, and zero at zero."""
    if x._dtype.kind != "c":
        return real_sign(x)
    return where(x == 0, zeros_like(x), x / absolute(where(x == 0, 1, x)))
