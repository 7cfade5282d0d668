"""Copies, gathers and scatters."""

import itertools
from typing import Any

import numpy as np

from oarlock._kernels.arrays import Array, array_module, on_gpu
from oarlock._kernels.native import movement as native
from oarlock._kernels.native import only_launches, preferred


@preferred(native.copy_into)
def copy_into(target: Array, source: Array) -> None:
    """Broadcast `source` into `target`; the two may overlap."""
    if on_gpu(target) or on_gpu(source):
        from oarlock._kernels.cuda import memory

        memory.copy_into(target, source)
    else:
        np.copyto(target, source, casting="unsafe")


@preferred(native.copy)
def copy(x: Array, *, order: str = "K") -> Array:
    return x.copy(order)


@preferred(native.cast)
def cast(x: Array, *, dtype: np.dtype) -> Array:
    if x.dtype.kind == "c" and dtype.kind not in "cb":
        x = x.real
    return x.astype(dtype)


@preferred(native.full)
def full(*, shape: tuple[int, ...], value: Any, dtype: np.dtype) -> Array:
    return array_module().full(shape, value, dtype)


def reshape(x: Array, *, shape: tuple[int, ...]) -> Array:
    return x.reshape(shape) if x.flags.c_contiguous else native.reshape(x, shape=shape)


@preferred(native.concat)
def concat(*parts: Array, axis: int) -> Array:
    return np.concatenate(parts, axis)


@only_launches
def split(x: Array, *, sizes: tuple[int, ...], axis: int) -> tuple[Array, ...]:
    before, ends = [slice(None)] * axis, itertools.accumulate(sizes)
    spans = (slice(end - size, end) for size, end in zip(sizes, ends, strict=True))
    return tuple([copy(x[(*before, span)]) for span in spans])


def write_slice(x: Array, value: Array, *, index: tuple[Any, ...]) -> None:
    copy_into(x[(*index, ...)], value)


@preferred(native.set_slice)
def set_slice(x: Array, value: Array, *, index: tuple[Any, ...]) -> Array:
    out = copy(x)
    write_slice(out, value, index=index)
    return out


@preferred(native.pad_slice)
def pad_slice(x: Array, *, index: tuple[Any, ...], shape: tuple[int, ...]) -> Array:
    out = array_module(x).zeros(shape, x.dtype)
    write_slice(out, x, index=index)
    return out


@preferred(native.gather)
def gather(x: Array, *indices: Array) -> Array:
    out = x[(*indices, ...)]
    return out if any(index.ndim for index in indices) else out.copy()


def write_scatter(x: Array, values: Array, *indices: Array) -> None:
    x[(*indices, ...)] = values.copy() if np.may_share_memory(x, values) else values


def scatter(x: Array, values: Array, *indices: Array) -> Array:
    out = copy(x)
    out[(*indices, ...)] = values
    return out


@preferred(native.scatter_add)
def scatter_add(values: Array, *indices: Array, shape: tuple[int, ...]) -> Array:
    out = array_module(values).zeros(shape, values.dtype)
    np.add.at(out, indices, values)
    return out
