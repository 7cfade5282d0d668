"""Copies, gathers and scatters."""

import itertools
from typing import Any

import numpy as np

from oarlock._backends.arrays import Array, array_module


def copy(x: Array, *, order: str = "K") -> Array:
    return x.copy(order)


def cast(x: Array, *, dtype: np.dtype) -> Array:
    if x.dtype.kind == "c" and dtype.kind not in "cb":
        x = x.real
    if dtype.itemsize == 1 and dtype.name.startswith("float8"):  # these saturate, as in Paddle
        largest = 448.0 if dtype.name == "float8_e4m3fn" else 57344.0
        x = x.astype("float32").clip(-largest, largest)
    return x.astype(dtype)


def full(*, shape: tuple[int, ...], value: Any, dtype: np.dtype) -> Array:
    return array_module().full(shape, value, dtype)


def concat(*parts: Array, axis: int) -> Array:
    return np.concatenate(parts, axis)


def parts_of(x: Array, sizes: tuple[int, ...], axis: int) -> list[Array]:
    """Views of consecutive parts."""
    before, ends = [slice(None)] * axis, itertools.accumulate(sizes)
    return [x[(*before, slice(end - size, end))] for size, end in zip(sizes, ends, strict=True)]


def split(x: Array, *, sizes: tuple[int, ...], axis: int) -> list[Array]:
    return list(map(copy, parts_of(x, sizes, axis)))


def set_slice(x: Array, value: Array, *, index: tuple[Any, ...]) -> Array:
    out = copy(x)
    np.copyto(out[(*index, ...)], value, casting="unsafe")
    return out


def pad_slice(x: Array, *, index: tuple[Any, ...], shape: tuple[int, ...]) -> Array:
    out = array_module(x).zeros(shape, x.dtype)
    np.copyto(out[(*index, ...)], x)
    return out


def gather(x: Array, *indices: Array) -> Array:
    out = x[(*indices, ...)]
    return out if any(index.ndim for index in indices) else out.copy()


def write_scatter(x: Array, values: Array, *indices: Array) -> bool:
    x[(*indices, ...)] = values.copy() if np.may_share_memory(x, values) else values
    return True


def scatter(x: Array, values: Array, *indices: Array) -> Array:
    out = copy(x)
    out[(*indices, ...)] = values
    return out


def last_mention(*indices: Array, shape: tuple[int, ...]) -> Array:
    places: Any = 0
    for index, size in zip(indices, shape, strict=False):
        places = places * size + index.astype("int64") % size
    flat = places.ravel()
    order = np.argsort(flat, kind="stable")
    return order[np.searchsorted(flat[order], flat, "right") - 1].reshape(places.shape)


def scatter_add(values: Array, *indices: Array, shape: tuple[int, ...]) -> Array:
    out = array_module(values).zeros(shape, values.dtype)
    np.add.at(out, indices, values)
    return out


def scatter_extreme(x: Array, values: Array, *indices: Array, largest: bool) -> Array:
    out = x.copy()
    (np.maximum if largest else np.minimum).at(out, indices, values)
    return out
