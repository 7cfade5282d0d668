"""Drivers of gathers and scatters."""

import functools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from oarlock._backends.arrays import Array, may_overlap, repeats_elements
from oarlock._backends.native import lib, table
from oarlock._backends.native.movement import (
    ADD,
    LARGEST,
    MOST_AXES,
    PLACES,
    SMALLEST,
    Ints,
    cast,
    copy,
    holds_numbers,
    laid_out,
    memory_order,
)

_MOST_KEPT = 2**16  # places in a table that is kept for later calls


class _Pairing(NamedTuple):
    """A table and its indices as the kernels take them, with rows that have no gaps."""

    table: Array
    indices: list[Array]
    shape: Ints  # of the values
    order: Ints  # their axes, as the kernels walk them
    row_rank: int  # how many of the last of those make a row

    def arranged(self, values: Array) -> Array:
        """Values that broadcast to `shape`, with rows that are dense or one repeated number."""
        if values.shape != self.shape:
            values = np.broadcast_to(values, self.shape)
        turned = values.transpose(self.order)
        row = turned[(*[0] * (turned.ndim - self.row_rank), ...)]
        if row.flags.c_contiguous or not any(row.strides):
            return turned
        return laid_out(values, self.order).transpose(self.order)


@functools.lru_cache(maxsize=64)
def _kept_counting(size: int) -> Array:
    return table(np.arange(size), PLACES)


def _counting(size: int) -> Array:
    return _kept_counting(size) if size <= _MOST_KEPT else table(np.arange(size), PLACES)


def _paired(x: Array, indices: Sequence[Array]) -> _Pairing | None:
    """The kernels move rows that have no gaps, and need an index for every other axis of `x`.

    So of the axes that `indices` leave, the fastest in memory make the row, as far as they have no
    gaps. Each of the others is "loose", and gets an index that counts 0, 1, 2 and so on. To follow
    memory, the kernels walk the loose axes that are slower than the indexed ones first.
    """
    if any(index.dtype.kind not in "iu" for index in indices):
        return None
    indices = [index if index.dtype == PLACES else cast(index, dtype=PLACES) for index in indices]
    if not indices or any(index is None for index in indices) or not lib.moves(*indices):
        return None
    count, shapes = len(indices), {index.shape for index in indices}
    common = np.broadcast_shapes(*shapes) if len(shapes) > 1 else indices[0].shape
    shape, rank = (*common, *x.shape[count:]), len(common)
    if len(shape) > MOST_AXES:
        return None
    if x.flags.c_contiguous or count == x.ndim:
        return _Pairing(x, indices, shape, tuple(range(len(shape))), x.ndim - count)
    loose = sorted(range(count, x.ndim), key=lambda axis: -abs(x.strides[axis]))
    row, width = list[int](), x.itemsize
    while loose and (x.strides[loose[-1]] == width or x.shape[loose[-1]] == 1):
        row.insert(0, loose.pop())
        width *= x.shape[row[0]]
    slowest = max(abs(x.strides[axis]) for axis in range(count))
    outer = [axis for axis in loose if abs(x.strides[axis]) > slowest]
    inner = loose[len(outer) :]
    walked = [a - count + rank for a in loose + row]
    order = (*walked[: len(outer)], *range(rank), *walked[len(outer) :])
    indices = [
        index.reshape(*index.shape, *[1] * len(inner)) if inner else index for index in indices
    ]
    for at, axis in enumerate(loose):
        later_axes = len(loose) - at - 1 + (rank if axis in outer else 0)
        indices.append(_counting(x.shape[axis]).reshape(-1, *[1] * later_axes))
    return _Pairing(x.transpose(*range(count), *loose, *row), indices, shape, order, len(row))


def gather(x: Array, *indices: Array) -> Array:
    if not lib.moves(x) or (rows := _paired(x, indices)) is None:
        return None
    out = lib.empty(rows.shape, x.dtype, rows.order)
    lib.take_rows(out.transpose(rows.order), rows.table, *rows.indices)
    return out


def take(x: Array, index: Array, *, axis: int) -> Array:
    if not axis:
        return gather(x, index)
    out = gather(x.transpose(axis, *range(axis), *range(axis + 1, x.ndim)), index)
    return None if out is None else out.transpose(*range(1, axis + 1), 0, *range(axis + 1, x.ndim))


def _send(kernel: str, number: int, x: Array, values: Array, indices: Sequence[Array]) -> Array:
    """Writes the values to `x`, and gives it. `number` is the kernel's last argument."""
    if (rows := _paired(x, indices)) is None:
        return None
    getattr(lib, kernel)(rows.table, rows.arranged(values), *rows.indices, number)
    return x


def scatter(x: Array, values: Array, *indices: Array) -> Array:
    return _send("put_rows", False, copy(x), values, indices) if lib.moves(x, values) else None


def write_scatter(x: Array, values: Array, *indices: Array) -> bool:
    """A bad index leaves `x` as it was."""
    if not (lib.moves(x, values) and x.flags.writeable) or repeats_elements(x):
        return False
    if any(may_overlap(x, other) for other in (values, *indices)):
        return False
    return _send("put_rows", True, x, values, indices) is not None


def _combined(how: int, x: Array, values: Array, *indices: Array) -> Array:
    if not holds_numbers(x, values) or len(indices) > x.ndim:
        return None
    return _send("combine_rows", how, copy(x), values, indices)


def scatter_extreme(x: Array, values: Array, *indices: Array, largest: bool) -> Array:
    return _combined(LARGEST if largest else SMALLEST, x, values, *indices)


def scatter_add(values: Array, *indices: Array, shape: Ints) -> Array:
    if not holds_numbers(values) or 0 in shape or len(shape) > MOST_AXES:
        return None
    # Where the axes of the values match those of the result, the result takes their layout.
    alike = values.ndim == len(shape) > len(indices) == max([0, *(x.ndim for x in indices)])
    out = lib.empty(tuple(shape), values.dtype, memory_order(values) if alike else None)
    lib.copy(out, table(0, values.dtype))
    return _send("combine_rows", ADD, out, values, indices)


DRIVERS: dict[str, Any] = {
    "gather": gather,
    "take": take,
    "scatter": scatter,
    "scatter_add": scatter_add,
    "added_at": functools.partial(_combined, ADD),
    "scatter_extreme": scatter_extreme,
}
