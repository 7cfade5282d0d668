"""Drivers of sums, extremes and running sums."""

import functools
import itertools
from math import prod

from oarlock._backends.arrays import Array, stretched_axes
from oarlock._backends.native import lib
from oarlock._backends.native.movement import Ints, laid_out, memory_order


@functools.lru_cache(maxsize=256)
def _passes(shape: Ints, axes: Ints, order: Ints) -> list[tuple[Ints, tuple[int, int, int]]]:
    """For each run of summed axes in memory: the shape after it, and [outer, count, inner]."""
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
    """The two numbers are the kernel's last, in the first pass and in the later ones."""
    if not lib.serves(x) or (axes and not 0 <= min(axes) <= max(axes) < x.ndim):
        return None
    order, number = memory_order(x), first
    x = laid_out(x, order)
    for shape, split in _passes(x.shape, tuple(axes), order):
        out = lib.empty(shape, x.dtype, order)
        getattr(lib, kernel)(out.transpose(order), x.transpose(order), *split, number)
        x, number = out, later
    return x if keepdim else x.squeeze(tuple(axes))


def total(x: Array, *, axes: Ints, keepdim: bool = False, scale: float = 1) -> Array:
    return _reduced("sum", x, axes, keepdim, scale, 1)


def maximum(x: Array, *, axes: Ints, keepdim: bool = False) -> Array:
    return _reduced("extreme", x, axes, keepdim, 1, 1)


def minimum(x: Array, *, axes: Ints, keepdim: bool = False) -> Array:
    return _reduced("extreme", x, axes, keepdim, -1, -1)


def cumsum(x: Array, *, axis: int) -> Array:
    if not lib.serves(x) or not 0 <= axis < x.ndim:
        return None
    order = memory_order(x)
    out, rows, at = (
        lib.empty(x.shape, x.dtype, order),
        laid_out(x, order).transpose(order),
        order.index(axis),
    )
    split = prod(rows.shape[:at]), rows.shape[at], prod(rows.shape[at + 1 :])
    lib.running_sum(out.transpose(order), rows, *split)
    return out


def sum_to(x: Array, *, shape: Ints) -> Array:
    out = total(x, axes=stretched_axes(shape, x.shape), keepdim=True)
    return None if out is None else out.reshape(shape)


DRIVERS = {"sum_to": sum_to, "cumsum": cumsum, "sum": total, "max": maximum, "min": minimum}
