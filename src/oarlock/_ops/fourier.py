"""Discrete Fourier transforms along one axis, none of them normalised."""

import numpy as np

from oarlock._backends.numpy import fourier
from oarlock._core import dtypes
from oarlock._core.dispatch import op
from oarlock._core.sizes import Shape, Spec
from oarlock._core.tensor import Tensor
from oarlock._ops.arithmetic import conj, where
from oarlock._ops.indexing import arange
from oarlock._ops.operands import constant


def _complex(dtype: np.dtype) -> np.dtype:
    return np.promote_types(dtype, "complex64")


def _resized(x: Spec, axis: int, size: int, dtype: np.dtype) -> Spec:
    return Spec((*x.shape[:axis], size, *x.shape[axis + 1 :]), dtype)


@op(
    fourier.fft,
    x=lambda g, axis, inverse: fft(g, axis=axis, inverse=inverse),
    linear=True,
    batch="axes",
)
def fft(x: Spec, *, axis: int, inverse: bool) -> Spec:
    return Spec(x.shape, _complex(x.dtype))


def _is_own_image(like: Tensor, count: int, axis: int, size: int) -> Tensor:
    """Which of the first `count` frequencies of a signal of `size` are their own mirror images."""
    k = arange(shape=(count, *[1] * (like.ndim - axis - 1)))
    return (k == 0) | (2 * k == size)


def _rfft_grad(g: Tensor, x_shape: Shape, axis: int) -> Tensor:
    """`irfft` counts the mirror image of each frequency too, unless it is its own."""
    alone = _is_own_image(g, g._shape[axis], axis, x_shape[axis])
    halves = where(alone, 1, constant(0.5, dtypes.real_part(g._dtype)))
    return irfft(conj(g) * halves, axis=axis, size=x_shape[axis])


@op(fourier.rfft, x=_rfft_grad, linear=True, batch="axes")
def rfft(x: Spec, *, axis: int) -> Spec:
    """The frequencies from zero up of a real signal."""
    if x.dtype.kind == "c":
        raise TypeError(f"needs real numbers, got {x.dtype}")
    return _resized(x, axis, x.shape[axis] // 2 + 1, _complex(x.dtype))


def _irfft_grad(g: Tensor, x_shape: Shape, axis: int, size: int) -> Tensor:
    """Each frequency stands for its mirror image too, unless it is its own."""
    spectrum = conj(rfft(g, axis=axis))
    return where(_is_own_image(g, x_shape[axis], axis, size), spectrum, 2 * spectrum)


@op(fourier.irfft, x=_irfft_grad, linear=True, batch="axes")
def irfft(x: Spec, *, axis: int, size: int) -> Spec:
    """The real signal of `size` for `size // 2 + 1` frequencies."""
    return _resized(x, axis, size, dtypes.real_part(x.dtype))
