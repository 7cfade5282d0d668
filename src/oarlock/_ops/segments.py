"""Reductions over the rows that share a number, and the search for such rows. All composites."""

import math
from collections.abc import Sequence

from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._ops.indexing import arange, gather, get_slice, scatter, scatter_add
from oarlock._ops.operands import cast, full
from oarlock._ops.ordering import groups
from oarlock._ops.scans import cumsum
from oarlock._ops.selection import repeat_indices, scatter_extreme
from oarlock._ops.shapes import concat, insert_axes


def for_each_row(vector: Tensor, rows: Tensor) -> Tensor:
    """`vector` in the shape that gives one element to each of `rows`."""
    return insert_axes(vector, tuple(range(1, rows.ndim)))


def sizes(ids: Tensor, count: int) -> Tensor:
    """How often `ids` holds each number below `count`."""
    return scatter_add(full(shape=(), value=1, dtype=dtypes.INT64), ids, shape=(count,))


def total(rows: Tensor, ids: Tensor, count: int) -> Tensor:
    """For each number below `count`, the sum of the rows that have it in `ids`."""
    return scatter_add(rows, ids, shape=(count, *rows._shape[1:]))


def extreme(rows: Tensor, ids: Tensor, count: int, largest: bool) -> Tensor:
    """As `total`, the largest or the smallest element. A number with no rows gets zeros."""
    zeros = full(shape=(count, *rows._shape[1:]), value=0, dtype=rows._dtype)
    if rows._dtype.kind in "iu":  # no infinity to start from, so start from any member
        start = scatter(zeros, rows, ids)
    else:
        worst = full(shape=(), value=-math.inf if largest else math.inf, dtype=rows._dtype)
        start = scatter(zeros, worst, ids)
    return scatter_extreme(start, rows, ids, largest=largest)


def distinct(keys: Sequence[Tensor]) -> tuple[list[Tensor], Tensor]:
    """The distinct tuples among vectors of integers, sorted, and the number of each given tuple."""
    columns = [insert_axes(cast(key, dtypes.INT64), (1,)) for key in keys]
    first, ids, _ = groups(concat(*columns, axis=1), consecutive=False)
    return [gather(key, first) for key in keys], ids


def spans(starts: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
    """For ranges laid end to end: the range of each place, and the number at that place."""
    owners = repeat_indices(lengths, size=lengths._shape[0])
    shifts = starts - (cumsum(lengths, axis=0) - lengths)
    return owners, arange(shape=owners._shape) + gather(shifts, owners)


def differences(ends: Tensor) -> Tensor:
    """The lengths between neighbours along the last axis."""
    leading = (slice(None),) * (ends.ndim - 1)
    later, earlier = (*leading, slice(1, None)), (*leading, slice(None, -1))
    return get_slice(ends, index=later) - get_slice(ends, index=earlier)
