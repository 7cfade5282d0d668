"""The transforms of real signals, by way of the complex one."""

from typing import Any

from oarlock import _ops as ops
from oarlock._convert.writing.rewrites.shared import counting, picked
from oarlock._core.tensor import Tensor
from oarlock._ops.complex_parts import from_parts, real
from oarlock._ops.fourier import fft


def _rfft(x: Tensor, *, axis: int) -> Tensor:
    spectrum = fft(from_parts(x, ops.zeros_like(x)), axis=axis, inverse=False)
    return ops.slice_axis(spectrum, axis, 0, x._shape[axis] // 2 + 1)


def _irfft(x: Tensor, *, axis: int, size: int) -> Tensor:
    """Each frequency beyond the middle is the conjugate of its mirror image."""
    whole = picked(x, ops.minimum(counting(size), size - counting(size)), axis)
    beyond = 2 * counting(size, x.ndim - axis - 1) > size
    return real(fft(ops.where(beyond, ops.conj(whole), whole), axis=axis, inverse=True))


DEFINITIONS: dict[str, Any] = {"irfft": _irfft, "rfft": _rfft}
