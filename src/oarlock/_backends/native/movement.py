"""Drivers of copies, and the layouts that other drivers need."""

from typing import Any

import numpy as np

from oarlock._backends.arrays import Array, repeats_elements
from oarlock._backends.native import lib, one_step
from oarlock._backends.numpy.movement import parts_of

Ints = tuple[int, ...]

PLACES = np.dtype("int64")  # of the indices that kernels take and give
ADD, LARGEST, SMALLEST, MULTIPLY = 0, 1, -1, 2  # how `reduce` and `combine_rows` combine values
MOST_AXES = 8
_FLOATS = (np.dtype("float32"), np.dtype("float64"))
_TARGETS = (*_FLOATS, *map(np.dtype, ("int64", "int32", "bool")))  # of casts
_ADD_PROGRAM = one_step("add") if lib.LOOPS else None
_RESHAPE_TAKES_COPY = np.lib.NumpyVersion(np.__version__) >= "2.1.0"
CHANNELS_LAST = {rank: (0, *range(2, rank), 1) for rank in range(2, MOST_AXES + 1)}


def memory_order(x: Array) -> Ints:
    """The axes from the slowest in memory to the fastest; in order, if any repeats elements."""
    strides = x.strides
    if x.flags.c_contiguous or (0 in strides and repeats_elements(x)):
        return tuple(range(x.ndim))
    return tuple(sorted(range(x.ndim), key=lambda axis: -abs(strides[axis])))


def has_gaps(x: Array) -> bool:
    return not (x.flags.c_contiguous or x.transpose(memory_order(x)).flags.c_contiguous)


def laid_out(x: Array, order: Ints) -> Array:
    """`x`, or a copy of it, with no gaps and its axes in that order in memory."""
    if x.transpose(order).flags.c_contiguous:
        return x
    out = lib.empty(x.shape, x.dtype, order)
    lib.copy(out, x)
    return out


def row_major(x: Array) -> Array:
    """`x`, or a copy of it, in row-major order. None stays None."""
    return x if x is None or x.flags.c_contiguous else laid_out(x, tuple(range(x.ndim)))


def channels_last(x: Array) -> Array:
    return laid_out(x, CHANNELS_LAST[x.ndim])


def holds_indices(x: Array) -> bool:
    return lib.knows(x) and x.dtype == np.int64 and x.ndim < MOST_AXES


def holds_numbers(*arrays: Array) -> bool:
    """As `lib.serves`, which takes float32 and float64, but also for int32 and int64."""
    return bool(lib.moves(*arrays)) and arrays[0].itemsize >= 4


def _fits(shape: Ints) -> bool:
    return len(shape) <= MOST_AXES and all(type(n) is int and n > 0 for n in shape)


def _may_write(target: Array, source: Array) -> bool:
    if not (lib.moves(target, source) and target.flags.writeable and source.ndim <= target.ndim):
        return False
    if target.base is None and source.base is None:
        return target is not source
    return not np.may_share_memory(target, source)


def copy_into(target: Array, source: Array) -> bool | None:
    if not _may_write(target, source):
        return None
    lib.copy(target, source)
    return True


def add_into(target: Array, source: Array) -> bool | None:
    """`target += source`. None where that is not served, as for a target with gaps."""
    if not (lib.serves_halves_too(target) and _may_write(target, source)):
        return None
    if has_gaps(target):
        return None
    lib.elementwise(target, target, source, _ADD_PROGRAM, 1, 3)  # one result, three registers
    return True


def copy(x: Array, *, order: str = "K") -> Array:
    if not lib.moves(x):
        return None
    out = lib.empty(x.shape, x.dtype, memory_order(x) if order == "K" else range(x.ndim))
    lib.copy(out, x)
    return out


def is_half(dtype: np.dtype) -> bool:
    return dtype.itemsize == 2 and dtype.kind not in "iu"


def _converts(source: np.dtype, target: np.dtype) -> bool:
    """A half converts only to and from float32: through that, a wider number would round twice."""
    if is_half(source) or is_half(target):
        return all(is_half(dtype) or dtype.char == "f" for dtype in (source, target))
    return target in _TARGETS


def cast(x: Array, *, dtype: np.dtype) -> Array:
    if not (lib.moves(x) and _converts(x.dtype, dtype)):
        return None
    out = lib.empty(x.shape, dtype, memory_order(x))
    lib.copy(out, x)
    return out


def full(*, shape: Ints, value: Any, dtype: np.dtype) -> Array:
    if not (type(value) in (int, float) and _fits(shape)):
        return None
    if dtype not in _FLOATS and not (is_half(dtype) and value in (0, 1)):
        return None
    out = lib.empty(tuple(shape), dtype)
    lib.fill(out, value)
    return out


def _reshapes_in_place(x: Array, shape: Ints) -> bool:
    try:
        if _RESHAPE_TAKES_COPY:
            x.reshape(shape, copy=False)
        else:
            x.view().shape = shape
    except (AttributeError, ValueError):
        return False
    return True


def reshape(x: Array, *, shape: Ints) -> Array:
    if 0 in shape and (x.size or -1 in shape):  # the op's own kernel knows what that means
        return None
    if x.flags.c_contiguous or not lib.moves(x) or _reshapes_in_place(x, shape):
        return x.reshape(shape)
    return row_major(x).reshape(shape)


def concat(*parts: Array, axis: int) -> Array:
    first = parts[0]
    rest = first.shape[:axis], first.shape[axis + 1 :], first.ndim
    alike = all((x.shape[:axis], x.shape[axis + 1 :], x.ndim) == rest for x in parts)
    if not alike or not 0 <= axis < first.ndim or not lib.moves(*parts):
        return None
    shape = (*rest[0], sum(x.shape[axis] for x in parts), *rest[1])
    out = lib.empty(shape, first.dtype, memory_order(max(parts, key=np.size)))
    before, start = [slice(None)] * axis, 0
    for x in parts:
        stop = start + x.shape[axis]
        lib.copy(out[(*before, slice(start, stop))], x)
        start = stop
    return out


def split(x: Array, *, sizes: Ints, axis: int) -> list[Array] | None:
    if not lib.moves(x) or 0 in sizes:
        return None
    return list(map(copy, parts_of(x, sizes, axis)))


def pad_slice(x: Array, *, index: tuple[Any, ...], shape: Ints) -> Array:
    if (
        not lib.serves_halves_too(x)
        or not _fits(shape)
        or len(shape) + index.count(None) > MOST_AXES
    ):
        return None
    out = lib.empty(tuple(shape), x.dtype, memory_order(x) if x.ndim == len(shape) else None)
    lib.fill(out, 0)
    lib.copy(out[(*index, ...)], x)
    return out


def set_slice(x: Array, value: Array, *, index: tuple[Any, ...]) -> Array:
    if not lib.moves(x, value) or x.ndim + index.count(None) > MOST_AXES:
        return None
    out = copy(x)
    return out if copy_into(out[(*index, ...)], value) else None


DRIVERS: dict[str, Any] = {
    "copy": copy,
    "full": full,
    "reshape": reshape,
    "concat": concat,
    "split": split,
    "pad_slice": pad_slice,
    "set_slice": set_slice,
    "convert": cast,
    "from_array": lambda *, value: copy(value),
}
