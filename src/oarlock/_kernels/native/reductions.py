"""The driver of sums."""

import functools
import itertools
from math import prod

from oarlock._kernels.native import lib
from oarlock._kernels.native.movement import Array, Ints, laid_out, memory_order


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
    return passes or [(ones, (prod(shape), 1, 1))]


def total(x: Array, *, axes: Ints, keepdim: bool = False, scale: float = 1) -> Array:
    if not lib.serves(x) or not all(0 <= axis < x.ndim for axis in axes):
        return None
    order = memory_order(x)
    x = laid_out(x, order)
    for shape, split in _passes(x.shape, tuple(axes), order):
        out = lib.empty(shape, x.dtype, order)
        lib.sum(out.transpose(order), x.transpose(order), *split, scale)
        x, scale = out, 1
    return x if keepdim else x.squeeze(tuple(axes))


@functools.lru_cache(maxsize=256)
def stretched_axes(shape: Ints, target: Ints) -> Ints:
    """The axes along which a broadcast from `shape` repeats."""
    extra = len(target) - len(shape)
    return *range(extra), *[
        extra + axis for axis, n in enumerate(shape) if n != target[extra + axis]
    ]


def sum_to(x: Array, *, shape: Ints) -> Array:
    out = total(x, axes=stretched_axes(shape, x.shape), keepdim=True)
    return None if out is None else out.reshape(shape)
