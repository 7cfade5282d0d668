"""Real signals, by way of what takes complex ones."""

from typing import Any

from oarlock import _ops as ops
from oarlock._convert.writing.rewrites.shared import counting, picked
from oarlock._core.tensor import Tensor
from oarlock._ops.complex_parts import from_parts, imag, real
from oarlock._ops.fourier import fft


def _rfft(x: Tensor, *, axis: int) -> Tensor:
    spectrum = fft(x, axis=axis, inverse=False)
    return ops.slice_axis(spectrum, axis, 0, x._shape[axis] // 2 + 1)


def _irfft(x: Tensor, *, axis: int, size: int) -> Tensor:
    """Each frequency beyond the middle is the conjugate of its mirror image."""
    whole = picked(x, ops.minimum(counting(size), size - counting(size)), axis)
    beyond = 2 * counting(size, x.ndim - axis - 1) > size
    return real(fft(ops.where(beyond, ops.conj(whole), whole), axis=axis, inverse=True))


def _fft(x: Tensor, **attrs: Any) -> Tensor | None:
    return None if x._dtype.kind == "c" else fft(from_parts(x, ops.zeros_like(x)), **attrs)


REWRITES: dict[str, Any] = {
    "conj": lambda x: None if x._dtype.kind == "c" else x,
    "fft": _fft,
    "imag": lambda x: None if x._dtype.kind == "c" else ops.zeros_like(x),
}

DEFINITIONS: dict[str, Any] = {
    "as_complex": lambda x: from_parts(x[..., 0], x[..., 1]),
    "as_pairs": lambda x: ops.concat(real(x)[..., None], imag(x)[..., None], axis=x.ndim),
    "irfft": _irfft,
    "rfft": _rfft,
}
