"""Complex numbers to and from their parts."""

from __future__ import annotations

import math

from oarlock import _ops as ops
from oarlock._backends.arrays import is_narrow_float
from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._ops import complex_parts
from oarlock._ops.transcendental import atan2
from oarlock.tensor._families import unary
from oarlock.tensor._methods import method
from oarlock.tensor._spellings import spellings

__all__ = [
    "angle", "as_complex", "as_real", "complex", "conj", "imag", "polar", "real",
    "view_as_complex", "view_as_real",
]  # fmt: skip


def _angle(x: Tensor) -> Tensor:
    if x._dtype.kind == "c":
        return atan2(complex_parts.imag(x), complex_parts.real(x))
    sign = ops.real_sign(ops.floating(x))  # it passes NaN on
    return ops.where(sign < 0, math.pi, sign - sign)


angle = unary("angle", _angle, "The argument of a complex number, in radians.")
conj = unary("conj", ops.conjugate, "The complex conjugate.")


@method
def real(x: Tensor, name: str | None = None) -> Tensor:
    """The real part; a real `x` itself."""
    return complex_parts.real(x)


@method
def imag(x: Tensor, name: str | None = None) -> Tensor:
    """The imaginary part; zeros for a real `x`."""
    return complex_parts.imag(x) if x._dtype.kind == "c" else ops.where(False, x, False)


@spellings
def complex(real: Tensor, imag: Tensor, name: str | None = None) -> Tensor:
    """`real + 1j * imag`."""
    return complex_parts.from_parts(real, imag)


@method
def polar(abs: Tensor, angle: Tensor, name: str | None = None) -> Tensor:
    """The complex numbers of magnitude `abs` at `angle` radians: `abs * exp(1j * angle)`."""
    return complex(abs * ops.cos(angle), abs * ops.sin(angle))


@method
def as_complex(x: Tensor, name: str | None = None) -> Tensor:
    """A view of the pairs along the last axis as complex numbers."""
    return complex_parts.as_complex(ops.cast(x, dtypes.FLOAT32) if is_narrow_float(x._dtype) else x)


@method
def as_real(x: Tensor, name: str | None = None) -> Tensor:
    """A view of the real and imaginary parts along a new last axis."""
    return complex_parts.as_pairs(x)


@method
def view_as_complex(input: Tensor) -> Tensor:
    """PyTorch's name for `as_complex`."""
    return as_complex(input)


@method
def view_as_real(input: Tensor) -> Tensor:
    """PyTorch's name for `as_real`."""
    return as_real(input)
