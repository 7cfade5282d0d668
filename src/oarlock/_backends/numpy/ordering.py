"""Sorting, searching and grouping."""

import math

import numpy as np

from oarlock._backends.arrays import Array, array_module, is_narrow_float


def _comparable(x: Array) -> Array:
    return x.astype("float32") if is_narrow_float(x.dtype) else x


def _argsort_by_keys(x: Array, axis: int, descending: bool) -> Array:
    """Each value and its place as one integer, which NumPy sorts with vector instructions."""
    bits = np.where(x != x, np.float32("nan"), x + np.float32(0)).view("int32")  # one NaN, one zero
    ranks = bits ^ (bits >> 31 & 0x7FFFFFFF)
    keys = (~ranks if descending else ranks).astype("int64") << 32
    keys |= np.arange(x.shape[axis]).reshape(-1, *[1] * (x.ndim - axis % x.ndim - 1))
    keys.sort(axis)
    keys &= 0xFFFFFFFF
    return keys


def argsort(x: Array, *, axis: int, descending: bool = False) -> Array:
    if type(x) is np.ndarray and x.dtype == np.float32 and 16 < x.shape[axis] < 2**32:
        return _argsort_by_keys(x, axis, descending)
    if descending:  # sorting backwards and reading backwards keeps equal elements in order
        return x.shape[axis] - 1 - np.flip(argsort(np.flip(x, axis), axis=axis), axis)
    return np.argsort(_comparable(x), axis, kind="stable").astype("int64", copy=False)


def argtopk(x: Array, *, k: int, axis: int, largest: bool) -> Array:
    rows = np.moveaxis(_comparable(x), axis, -1)
    size = rows.shape[-1]
    if not 0 < k * 4 < size or size < 64 or (rows != rows).any():
        return np.moveaxis(argsort(rows, axis=-1, descending=largest)[..., :k], -1, axis).copy()
    # Sort only the k elements that get in. Of those equal to the last one, the first are taken.
    at = size - k if largest else k - 1
    last = np.partition(rows, at, -1)[..., at : at + 1]
    sure, tied = rows > last if largest else rows < last, rows == last
    if (tied.sum(-1) > 1).any():
        tied &= tied.cumsum(-1) <= k - sure.sum(-1, keepdims=True)
    chosen = np.nonzero(sure | tied)[-1].reshape(*rows.shape[:-1], k)
    order = argsort(np.take_along_axis(rows, chosen, -1), axis=-1, descending=largest)
    return np.moveaxis(np.take_along_axis(chosen, order, -1), -1, axis).astype("int64", order="C")


def running_argmax(x: Array, *, axis: int, largest: bool) -> Array:
    x = _comparable(x)
    extreme = (np.maximum if largest else np.minimum).accumulate(x, axis)
    places = array_module(x).arange(x.shape[axis], dtype="int64")
    places = places.reshape(-1, *[1] * (x.ndim - axis - 1))
    return np.maximum.accumulate(np.where((x == extreme) | (x != x), places, 0), axis)


def searchsorted(edges: Array, values: Array, *, right: bool) -> Array:
    edges, values = _comparable(edges), _comparable(values)
    out = array_module(values).empty(values.shape, "int64")
    for row in np.ndindex(edges.shape[:-1]):
        out[row] = np.searchsorted(edges[row], values[row], "right" if right else "left")
    return out


def groups(x: Array, *, consecutive: bool) -> tuple[Array, Array, Array]:
    xp = array_module(x)
    rows = _comparable(x).reshape(len(x), math.prod(x.shape[1:]))
    in_order = consecutive or not rows.size
    order = xp.arange(len(x), dtype="int64") if in_order else np.lexsort(rows.T[::-1])
    rows = rows[order]
    starts = xp.ones(len(x), "bool")
    starts[1:] = (rows[1:] != rows[:-1]).any(1)
    group = xp.empty(len(x), "int64")
    group[order] = starts.cumsum() - 1
    return order[starts].astype("int64"), group, np.bincount(group).astype("int64")


def occurrence(x: Array) -> Array:
    order = np.argsort(x, kind="stable")
    ranks = array_module(x).arange(x.size) - np.searchsorted(x[order], x[order])
    out = np.empty_like(x)
    out[order] = ranks
    return out


def bin_count(x: Array, *, at_least: int) -> Array:
    if x.size and x.min() < 0:
        raise ValueError(f"needs integers that are not negative, got {x.min()}")
    return array_module(x).asarray(max(int(x.max()) + 1 if x.size else 0, at_least), "int64")
