"""Drivers of gathers, scatters, searches and checks.

CuPy's own indexing wraps a bad index around, and keeps any one of the values sent to a place.
"""

from math import prod
from typing import Any

import cupy
import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.cuda import faults
from oarlock._backends.cuda.launch import FLOAT32, FLOAT64, Module, dense, read, serves
from oarlock._backends.cuda.rows import BAD_CLASS
from oarlock._backends.windows import Ints

_PLACES, _MOVES, _SUMS = (Module(read(f"{name}.cu")) for name in ("places", "moves", "sums"))
_SEARCHES = Module(read("searches.cu"))


def _spread(x: Array, shape: Ints, dtype: Any = None) -> Array:
    return dense(x if x.shape == shape else cupy.broadcast_to(x, shape), dtype)


def _places(caller: str, sizes: Ints, indices: tuple[Array, ...]) -> Array:
    """The row that each set of indices names. See Note [Faults]."""
    shape = np.broadcast_shapes(*[index.shape for index in indices])
    places = (cupy.empty if indices else cupy.zeros)(shape, "int64")
    message = caller + ": an index must be in [{low}, {high}), got {value}"
    for axis, index in enumerate(indices):
        arguments = places, _spread(index, shape, "int64"), places.size, int(sizes[axis]), axis == 0
        _PLACES.each("locate", FLOAT32, places.size, *arguments, *faults.watch(IndexError, message))
    return places


def _move(kernel: str, moved: Array, places: Array, *arrays: Array) -> None:
    """Moves the elements of `moved`, as words, so that one kernel serves every type."""
    word = np.dtype(f"u{min(moved.itemsize, 8)}")
    if count := moved.nbytes // word.itemsize:
        _MOVES.each(kernel, word, count, *arrays, count, count // places.size)


def gather(x: Array, *indices: Array) -> Array:
    places = _places("gather", x.shape, indices)
    out = cupy.empty((*places.shape, *x.shape[len(indices) :]), x.dtype)
    _move("take_rows", out, places, out, dense(x), places)
    return out


def take(x: Array, index: Array, *, axis: int) -> Array:
    return gather(x.swapaxes(0, axis), index).swapaxes(0, axis)


def scatter(x: Array, values: Array, *indices: Array) -> Array:
    places, out = _places("scatter", x.shape, indices), x.copy()
    last = cupy.zeros(prod(x.shape[: len(indices)]), "uint64")
    _PLACES.each("last_sent", FLOAT32, places.size, last, places, places.size)
    values = _spread(values, (*places.shape, *x.shape[len(indices) :]), x.dtype)
    _move("put_rows", values, places, out, values, places, last)
    return out


def _summed(values: Array, places: Array, shape: Ints) -> Array:
    """Atomic adds take floats, doubles, and 64-bit words, which wrap around as integers do."""
    dtype: np.dtype = values.dtype
    held: np.dtype
    word: np.dtype
    if dtype.kind in "biu":
        held, word = np.dtype("int64"), np.dtype("uint64")
    else:
        held = dtype if dtype.itemsize >= 4 else FLOAT32
        word = FLOAT64 if held.char in "dD" else FLOAT32
    out, values = cupy.zeros(shape, held), dense(values, held)
    if count := values.nbytes // word.itemsize:
        _SUMS.each("add_rows", word, count, out, values, places, count, count // places.size)
    return dense(out, dtype)


def scatter_add(values: Array, *indices: Array, shape: Ints) -> Array:
    places = _places("scatter_add", shape, indices)
    return _summed(_spread(values, (*places.shape, *shape[len(indices) :])), places, shape)


def pool_scatter(g: Array, where: Array, *, size: Ints) -> Array:
    planes, plane = prod(g.shape[:2]), prod(size)
    starts = (cupy.arange(planes) * plane).reshape(*g.shape[:2], *[1] * (g.ndim - 2))
    if where.size and plane:  # `max_unpool` gets its places from the user
        check(where, -1, plane - 1, IndexError, "max_unpool: an index")
    places = cupy.where((where < 0) | (where >= plane), -1, where + starts)
    return _summed(g, dense(places), (*g.shape[:2], *size))


def _check(x: Array, low: float, high: float, error: type[Exception], message: str) -> None:
    arguments = dense(x, FLOAT64), x.size, float(low), float(high), *faults.watch(error, message)
    _PLACES.each("check_range", FLOAT32, x.size, *arguments)


def check(x: Array, low: float, high: float, error: type[Exception], what: str) -> None:
    _check(x, low, high, error, what + " must be in [{low}, {high}], got {value}")


def require(condition: Array, message: str) -> None:
    """A ValueError, unless all of `condition` is true. See Note [Faults]."""
    _check(condition, 1, 1, ValueError, message)


def searchsorted(edges: Array, values: Array, *, right: bool) -> Array:
    if not serves(edges, values):
        return None
    out, width = cupy.empty(values.shape, "int64"), edges.shape[-1]
    numbers = out.size, out.size // (edges.size // width), width, bool(right)
    _SEARCHES.each("search", edges.dtype, out.size, out, dense(edges), dense(values), *numbers)
    return out


def check_range(x: Array, *, low: float, high: float, what: str) -> Array:
    check(x, low, high, ValueError, f"check_range: {what}")
    return x.copy()


def check_classes(labels: Array, *, count: int, ignored: int | None) -> Array:
    out = cupy.empty(labels.shape, "int64")
    numbers = out.size, int(count), ignored is not None, int(ignored or 0)
    fault = faults.watch(IndexError, f"check_classes: {BAD_CLASS}")
    _PLACES.each("check_classes", FLOAT32, out.size, out, dense(labels, "int64"), *numbers, *fault)
    return dense(out, labels.dtype)


def restride(x: Array, *, shape: Ints, steps: tuple[Ints, ...], starts: Ints) -> Array:
    if 0 in shape:
        return cupy.empty(shape, x.dtype)
    strides = tuple(int(np.dot(along, x.strides)) for along in zip(*steps, strict=True))
    return cupy.ndarray(shape, x.dtype, x.data + int(np.dot(starts, x.strides)), strides)
