"""Complex numbers to and from their parts. The rules have no conjugate: see `_core/rules.py`."""

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._core import dtypes
from oarlock._core.dispatch import op
from oarlock._core.sizes import Spec, differ
from oarlock._core.tensor import Tensor
from oarlock._ops.arithmetic import conjugate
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
    "imag",
    lambda x: x.imag.copy(),
    lambda g: g * -1j,
    takes="any",
    gives=dtypes.real_part,
    linear=True,
)
from_parts = binary(
    "complex",
    _join,
    lambda g: real(g),
    lambda g: -imag(g),
    takes="real",
    gives=_complex_type,
    linear=True,
)


def _dense_rows(x: Array) -> Array:
    """`x`, or a copy if the elements along its last axis are not neighbours."""
    return x if x.strides[-1] == x.itemsize or x.shape[-1] == 1 else x.copy()


@op(
    lambda x: _dense_rows(x).view(_complex_type(x.dtype))[..., 0],
    x=lambda g: as_pairs(conjugate(g)),
    put_back=lambda base, view: as_pairs(view),
    linear=True,
    batch="axes",
)
def as_complex(x: Spec) -> Spec:
    """A view of the pairs along the last axis as complex numbers."""
    if not x.shape or differ(x.shape[-1], 2):
        raise ValueError(f"the last size must be 2, got shape {list(x.shape)}")
    if x.dtype not in (dtypes.FLOAT32, dtypes.FLOAT64):
        raise TypeError(f"needs float32 or float64, got {x.dtype}")
    return Spec(x.shape[:-1], _complex_type(x.dtype))


@op(
    lambda x: x[..., None].view(dtypes.real_part(x.dtype)),
    x=lambda g: conjugate(as_complex(g)),
    put_back=lambda base, view: as_complex(view),
    linear=True,
    batch="axes",
)
def as_pairs(x: Spec) -> Spec:
    """A view of the real and imaginary parts along a new last axis."""
    if x.dtype.kind != "c":
        raise TypeError(f"needs complex numbers, got {x.dtype}")
    return Spec((*x.shape, 2), dtypes.real_part(x.dtype))
