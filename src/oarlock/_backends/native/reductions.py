"""Drivers of reductions, and of running values along an axis."""

import functools
import itertools
from math import prod
from typing import Any

from oarlock._backends.arrays import Array, stretched_axes
from oarlock._backends.native import lib
from oarlock._backends.native.movement import (
    ADD,
    LARGEST,
    MULTIPLY,
    PLACES,
    SMALLEST,
    Ints,
    holds_numbers,
    laid_out,
    memory_order,
)


@functools.lru_cache(maxsize=256)
def _passes(shape: Ints, axes: Ints, order: Ints) -> list[tuple[Ints, tuple[int, int, int]]]:
    """A kernel reduces the middle of [outer, count, inner], so it takes a run of axes at once.

    For each such pass, this gives the shape that it leaves, and those three sizes.
    """
    sizes, passes = [shape[axis] for axis in order], []
    places = [place for place, size in enumerate(sizes) if size > 1]
    for summed, run in itertools.groupby(places, lambda place: order[place] in axes):
        if summed:
            members = list(run)
            start, stop = members[0], members[-1] + 1
            split = prod(sizes[:start]), prod(sizes[start:stop]), prod(sizes[stop:])
            sizes[start:stop] = [1] * (stop - start)
            passes.append((tuple(sizes[order.index(axis)] for axis in range(len(shape))), split))
    ones = tuple(1 if axis in axes else size for axis, size in enumerate(shape))
    return passes or [(ones, (1, 1, prod(shape)))]


def _reduced(kernel: str, x: Array, axes: Ints, keepdim: bool, first: float, later: float) -> Array:
    """The kernel's last argument is `first` in the first pass, and `later` in any others."""
    if not holds_numbers(x) or (axes and not 0 <= min(axes) <= max(axes) < x.ndim):
        return None
    order, number = memory_order(x), first
    x = laid_out(x, order)
    for shape, split in _passes(x.shape, tuple(axes), order):
        out = lib.empty(shape, x.dtype, order)
        getattr(lib, kernel)(out.transpose(order), x.transpose(order), *split, number)
        x, number = out, later
    return x if keepdim else x.squeeze(tuple(axes))


def total(x: Array, *, axes: Ints, keepdim: bool = False, scale: float = 1) -> Array:
    if x.dtype.kind == "i":
        return _folded(ADD, x, axes=axes, keepdim=keepdim)
    return _reduced("sum", x, axes, keepdim, scale, 1)


def _folded(how: int, x: Array, *, axes: Ints, keepdim: bool = False) -> Array:
    return _reduced("reduce", x, axes, keepdim, how, how)


def sum_to(x: Array, *, shape: Ints) -> Array:
    out = total(x, axes=stretched_axes(shape, x.shape), keepdim=True)
    return None if out is None else out.reshape(shape)


def _along(
    kernel: str, axis: int, size: Any, dtype: Any, arrays: list[Array], *numbers: Any
) -> Array:
    """Launches a kernel on [outer, count, inner]. Its result has `size` along the axis."""
    x = arrays[0]
    if not (holds_numbers(*arrays) and 0 <= axis < x.ndim and x.shape == arrays[-1].shape):
        return None
    order, count = memory_order(x), x.shape[axis]
    out = lib.empty((*x.shape[:axis], size or count, *x.shape[axis + 1 :]), dtype, order)
    outer = prod([x.shape[other] for other in order[: order.index(axis)]])
    dense = [laid_out(each, order).transpose(order) for each in arrays]
    split = outer, count, x.size // (outer * count)
    getattr(lib, kernel)(out.transpose(order), *dense, *split, *numbers)
    return out


def _arg_extreme(largest: bool, x: Array, *, axis: int, keepdim: bool = False) -> Array:
    out = _along("arg_extreme", axis, 1, PLACES, [x], largest) if x.size < 2**31 else None
    return out if out is None or keepdim else out.squeeze(axis)


def cumsum(x: Array, *, axis: int) -> Array:
    return _along("running_total", axis, None, x.dtype, [x], False)


def cumprod(x: Array, *, axis: int) -> Array:
    return _along("running_total", axis, None, x.dtype, [x], True)


def logcumsumexp(x: Array, *, axis: int) -> Array:
    return _along("running_log_sum", axis, None, x.dtype, [x]) if lib.serves(x) else None


def recurrence(a: Array, b: Array, *, axis: int) -> Array:
    return _along("recurrence", axis, None, b.dtype, [b, a]) if lib.serves(a, b) else None


def running_argmax(x: Array, *, axis: int, largest: bool) -> Array:
    return _along("running_argmax", axis, None, PLACES, [x], largest)


DRIVERS: dict[str, Any] = {
    "sum": total,
    "sum_to": sum_to,
    "max": functools.partial(_folded, LARGEST),
    "min": functools.partial(_folded, SMALLEST),
    "prod": functools.partial(_folded, MULTIPLY),
    "argmax": functools.partial(_arg_extreme, True),
    "argmin": functools.partial(_arg_extreme, False),
    "cumsum": cumsum,
    "cumprod": cumprod,
    "logcumsumexp": logcumsumexp,
    "recurrence": recurrence,
    "running_argmax": running_argmax,
}
