"""Discrete Fourier transforms along one axis, none of them normalised."""

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._core import dtypes
from oarlock._core.dispatch import op
from oarlock._core.sizes import Shape, Spec
from oarlock._core.tensor import Tensor
from oarlock._ops.arithmetic import conj, where
from oarlock._ops.indexing import arange, pad_slice


def _complex(dtype: np.dtype) -> np.dtype:
    return np.promote_types(dtype, "complex64")


def _resized(x: Spec, axis: int, size: int, dtype: np.dtype) -> Spec:
    return Spec((*x.shape[:axis], size, *x.shape[axis + 1 :]), dtype)


def _fft(x: Array, *, axis: int, inverse: bool) -> Array:
    out = np.fft.ifft(x, axis=axis, norm="forward") if inverse else np.fft.fft(x, axis=axis)
    return out.astype(_complex(x.dtype), copy=False)


@op(_fft, x=lambda g, axis, inverse: fft(g, axis=axis, inverse=inverse), linear=True, batch="axes")
def fft(x: Spec, *, axis: int, inverse: bool) -> Spec:
    return Spec(x.shape, _complex(x.dtype))


def _rfft_grad(g: Tensor, x_shape: Shape, axis: int) -> Tensor:
    index = (*[slice(None)] * axis, slice(g._shape[axis]))
    return fft(pad_slice(g, index=index, shape=x_shape), axis=axis, inverse=False)


@op(
    lambda x, *, axis: np.fft.rfft(x, axis=axis).astype(_complex(x.dtype), copy=False),
    x=_rfft_grad,
    linear=True,
    batch="axes",
)
def rfft(x: Spec, *, axis: int) -> Spec:
    """The frequencies from zero up of a real signal."""
    if x.dtype.kind == "c":
        raise TypeError(f"needs real numbers, got {x.dtype}")
    return _resized(x, axis, x.shape[axis] // 2 + 1, _complex(x.dtype))


def _irfft_grad(g: Tensor, x_shape: Shape, axis: int, size: int) -> Tensor:
    """Each frequency stands for its mirror image too, unless it is its own."""
    k = arange(shape=(x_shape[axis], *[1] * (g.ndim - axis - 1)))
    spectrum = conj(rfft(g, axis=axis))
    return where((k == 0) | (2 * k == size), spectrum, 2 * spectrum)


def _irfft(x: Array, *, axis: int, size: int) -> Array:
    return np.fft.irfft(x, size, axis, "forward").astype(dtypes.real_part(x.dtype), copy=False)


@op(_irfft, x=_irfft_grad, linear=True, batch="axes")
def irfft(x: Spec, *, axis: int, size: int) -> Spec:
    """The real signal of `size` for `size // 2 + 1` frequencies."""
    return _resized(x, axis, size, dtypes.real_part(x.dtype))
