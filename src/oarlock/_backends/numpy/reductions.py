"""Sums, extremes and running sums."""

from typing import Any

import numpy as np

from oarlock._backends.arrays import Array, stretched_axes


def total(x: Array, *, axes: tuple[int, ...], keepdim: bool = False) -> Array:
    # NumPy sums pairwise only along the innermost axis, so float32 accumulates in float64.
    wide: Any = np.float64 if x.dtype == np.float32 else x.dtype
    return x.sum(axes, wide, keepdims=keepdim).astype(x.dtype, copy=False)


def sum_to(x: Array, *, shape: tuple[int, ...]) -> Array:
    return total(x, axes=stretched_axes(shape, x.shape)).reshape(shape)


def maximum(x: Array, *, axes: tuple[int, ...], keepdim: bool = False) -> Array:
    return np.max(x, axes, keepdims=keepdim)


def minimum(x: Array, *, axes: tuple[int, ...], keepdim: bool = False) -> Array:
    return np.min(x, axes, keepdims=keepdim)


def cumsum(x: Array, *, axis: int) -> Array:
    return np.cumsum(x, axis, x.dtype)


def argmax(x: Array, *, axis: int, keepdim: bool = False) -> Array:
    """As in Paddle, NaN is passed over."""
    numbers = x if x.dtype.kind in "biu" else np.where(x == x, x, x.dtype.type(-np.inf))
    return np.argmax(numbers, axis, keepdims=keepdim).astype("int64")


def argmin(x: Array, *, axis: int, keepdim: bool = False) -> Array:
    numbers = x if x.dtype.kind in "biu" else np.where(x == x, x, x.dtype.type(np.inf))
    return np.argmin(numbers, axis, keepdims=keepdim).astype("int64")
