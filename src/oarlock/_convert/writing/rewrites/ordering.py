"""Scans, searches and groups, by sorting and by doubling: none takes more than n log n."""

from collections.abc import Callable
from typing import Any

from oarlock import _ops as ops
from oarlock._convert.writing.rewrites.shared import (
    counting,
    filled,
    greatest,
    iterate,
    merged,
    picked,
    repeat,
    total,
)
from oarlock._core.dtypes import BOOL, INT64
from oarlock._core.sizes import Shape, known
from oarlock._core.tensor import Tensor
from oarlock._ops.discrete import isnan
from oarlock._ops.ordering import argsort, searchsorted, take_along
from oarlock._ops.scans import cumprod
from oarlock._ops.transcendental import logaddexp


def _doubling(length: int, step: Callable[..., Any], *state: Tensor) -> list[Tensor]:
    """`state = step(reach, *state)` for a reach of 1, 2, 4, ... below `length`."""
    if not known(length):
        start = filled((), 1), *state
        return iterate(lambda d, *_: d < length, lambda d, *xs: [d * 2, *step(d, *xs)], *start)[1:]
    for power in range(max(length - 1, 0).bit_length()):
        state = step(2**power, *state)
    return list(state)


def _scan(combine: Callable[..., Any], axis: int, *xs: Tensor) -> list[Tensor]:
    """`combine` takes the earlier ones of `xs`, and then the later. It must be associative."""
    length, trailing = xs[0]._shape[axis], xs[0].ndim - axis - 1

    def step(reach: Any, *later: Tensor) -> list[Tensor]:
        back = ops.maximum(counting(length) - reach, 0)
        joined = combine(*(picked(x, back, axis) for x in later), *later)
        reached = counting(length, trailing) >= reach
        return [ops.where(reached, new, old) for new, old in zip(joined, later, strict=True)]

    return _doubling(length, step, *xs)


def _prod(x: Tensor, *, axes: Shape, keepdim: bool = False) -> Tensor:
    """The last of the running products, which serves for complex numbers."""
    shape = ops.reduced(x._data, axes, keepdim).shape
    for axis in axes:
        ones = filled((*x._shape[:axis], 1, *x._shape[axis + 1 :]), 1, x._dtype)
        x = ops.slice_axis(cumprod(ops.concat(ones, x, axis=axis), axis=axis), axis, -1, None)
    return ops.reshape(x, shape=shape)


def _running_argmax(x: Tensor, *, axis: int, largest: bool) -> Tensor:
    def combine(best: Tensor, place: Tensor, value: Tensor, own: Tensor) -> list[Tensor]:
        wins = (value >= best if largest else value <= best) | isnan(value)
        return [ops.where(wins, value, best), ops.where(wins, own, place)]

    places = ops.broadcast_to(counting(x._shape[axis], x.ndim - axis - 1), shape=x._shape)
    return _scan(combine, axis, x, places)[1]


def _searchsorted(edges: Tensor, values: Tensor, *, right: bool) -> Tensor:
    """A binary search, which gains one bit of the place in each round."""
    last, count = edges.ndim - 1, edges._shape[-1]
    spare = filled((*edges._shape[:-1], 1), 0, edges._dtype)  # so that there is an edge to read
    edges = ops.concat(edges, spare, axis=last)

    def halve(_: Any, low: Tensor, high: Tensor) -> list[Tensor]:
        middle = (low + high) // 2
        edge = take_along(edges, middle, last) if last else ops.gather(edges, middle)
        passed = (edge <= values) | isnan(values) if right else ~((edge >= values) | isnan(edge))
        passed = passed & (low < high)
        return [ops.where(passed, middle + 1, low), ops.where(passed, high, middle)]

    return _doubling(count + 1, halve, filled(values._shape, 0), filled(values._shape, count))[0]


def _sorted(x: Tensor) -> Tensor:
    return ops.gather(x, argsort(x, axis=0))


def _isin(x: Tensor, among: Tensor) -> Tensor:
    edges = _sorted(merged(among))
    return (searchsorted(edges, x, right=True) > searchsorted(edges, x, right=False)) & ~isnan(x)


def _inverse(order: Tensor, values: Tensor) -> Tensor:
    """`values`, which follow `order`, in the order from before."""
    return ops.scatter(ops.zeros_like(values), values, order)


def _groups(x: Tensor, *, consecutive: bool) -> tuple[Tensor, Tensor, Tensor]:
    rows, count = merged(x, 1), x._shape[0]
    order, width = counting(count), rows._shape[1]

    def by_column(i: Tensor, order: Tensor) -> list[Tensor]:
        column = ops.gather(picked(rows, width - 1 - i, 1), order)
        return [ops.gather(order, argsort(column, axis=0))]

    order = order if consecutive else repeat(width, by_column, order)[0]
    rows = ops.gather(rows, order)
    before = ops.gather(rows, ops.maximum(counting(count) - 1, 0))
    is_first = ops.any_(rows != before, axes=(1,)) | (counting(count) == 0)
    (starts,) = ops.nonzero(ops.cast(is_first, BOOL))
    ends = ops.slice_axis(ops.concat(starts, filled((1,), count), axis=0), 0, 1, None)
    group = ops.cumsum(ops.cast(is_first, INT64), axis=0) - 1
    return ops.gather(order, starts), _inverse(order, group), ends - starts


def _occurrence(x: Tensor) -> Tensor:
    order = argsort(x, axis=0)
    rising = ops.gather(x, order)
    return _inverse(order, counting(x._shape[0]) - searchsorted(rising, rising, right=False))


def _repeat_indices(counts: Tensor, *, size: int) -> Tensor:
    counts = ops.cast(counts, INT64)
    return searchsorted(ops.cumsum(counts, axis=0), counting(total(counts)._number()), right=True)


DEFINITIONS: dict[str, Any] = {
    "bin_count": lambda x, *, at_least: filled((), greatest(x + 1, at_least)),
    "cumprod": lambda x, *, axis: _scan(lambda a, b: [a * b], axis, x)[0],
    "groups": _groups,
    "isin": _isin,
    "logcumsumexp": lambda x, *, axis: _scan(lambda a, b: [logaddexp(a, b)], axis, x)[0],
    "occurrence": _occurrence,
    "prod": _prod,
    "recurrence": lambda a, b, *, axis: _scan(
        lambda a, b, c, d: [a * c, b * c + d], axis, ops.broadcast_to(a, shape=b._shape), b
    )[1],
    "repeat_indices": _repeat_indices,
    "running_argmax": _running_argmax,
    "searchsorted": _searchsorted,
}
