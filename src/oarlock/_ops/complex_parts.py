"""Complex numbers to and from their parts. The rules have no conjugate: see `_core/rules.py`."""

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._ops.operands import cast
from oarlock._ops.pointwise import binary, unary


def _complex_type(dtype: np.dtype) -> np.dtype:
    return dtypes.promote(dtype, dtypes.COMPLEX64)


def _join(x: Array, y: Array) -> Array:
    # `x + 1j * y` would turn the real part into NaN beside an infinite imaginary one.
    x, y = np.broadcast_arrays(x, y)
    out = x.astype(_complex_type(x.dtype))
    out.imag = y
    return out


def real(x: Tensor) -> Tensor:
    """The real part; a real `x` itself."""
    return cast(x, dtypes.real_part(x._dtype))


imag = unary(
    "imag", lambda x: x.imag.copy(), lambda g: g * -1j, takes="any", gives=dtypes.real_part
)
from_parts = binary(
    "complex", _join, lambda g: real(g), lambda g: -imag(g), takes="real", gives=_complex_type
)
