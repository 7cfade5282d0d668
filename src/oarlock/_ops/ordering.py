"""Ops that find places by comparing elements. None has a gradient: values are gathered after."""

from math import prod

import numpy as np

from oarlock._backends.numpy import ordering
from oarlock._core import dtypes
from oarlock._core.dispatch import op
from oarlock._core.rules import Batch
from oarlock._core.sizes import Shape, Spec, differ, known, unknown
from oarlock._core.tensor import Tensor
from oarlock._ops.indexing import along_axis, gather
from oarlock._ops.shapes import reshape


def _places(x: Spec, shape: Shape) -> Spec:
    if x.dtype.kind == "c":
        raise TypeError(f"needs real numbers, got {x.dtype}")
    return Spec(shape, dtypes.INT64)


@op(ordering.argsort, batch="axes")
def argsort(x: Spec, *, axis: int, descending: bool = False) -> Spec:
    """Equal elements keep their order, and NaN counts as the largest."""
    return _places(x, x.shape)


@op(ordering.argtopk, batch="axes")
def argtopk(x: Spec, *, k: int, axis: int, largest: bool) -> Spec:
    """The first `k` of `argsort`."""
    size = x.shape[axis]
    if known(k) and (k < 0 or (known(size) and k > size)):
        raise ValueError(f"k must be in [0, {size}], got {k}")
    return _places(x, (*x.shape[:axis], k, *x.shape[axis + 1 :]))


@op(ordering.running_argmax, batch="axes")
def running_argmax(x: Spec, *, axis: int, largest: bool) -> Spec:
    """The place of the last extreme so far; a NaN is more extreme than any number."""
    return _places(x, x.shape)


def _batch_searched(b: Batch, edges: Tensor, values: Tensor, *, right: bool) -> Tensor:
    if edges.ndim > 1 or not b.maps(edges):
        edges = b.whole(edges) if edges.ndim > 1 else edges
        return searchsorted(edges, b.whole(values), right=right)
    rows = reshape(b.whole(values), shape=(b.count, prod(values._shape)))
    return reshape(searchsorted(b.whole(edges), rows, right=right), shape=(b.count, *values._shape))


@op(ordering.searchsorted, batch=_batch_searched)
def searchsorted(edges: Spec, values: Spec, *, right: bool) -> Spec:
    """Where `values` belong in `edges`: one sorted vector, or one for each row of `values`."""
    if edges.ndim != 1 and (not edges.ndim or differ(edges.shape[:-1], values.shape[:-1])):
        raise ValueError(
            "needs a sorted vector, or one for each row of the values, "
            f"got shapes {list(edges.shape)} and {list(values.shape)}"
        )
    return _places(values, values.shape)


@op(lambda x, among: np.isin(x, among), batch="axes", shared_from=1)
def isin(x: Spec, among: Spec) -> Spec:
    return Spec(x.shape, dtypes.BOOL)


@op(ordering.groups)
def groups(x: Spec, *, consecutive: bool) -> tuple[Spec, Spec, Spec]:
    """Groups equal rows, in sorted order or as runs.

    Gives the first row of each group, the group of each row, and the size of each group.
    """
    each_group = Spec((unknown(),), dtypes.INT64)
    return each_group, _places(x, x.shape[:1]), each_group


@op(ordering.bin_count)
def bin_count(x: Spec, *, at_least: int) -> Spec:
    """How many bins the integers `x` need."""
    return Spec((), dtypes.INT64)


def take_along(x: Tensor, index: Tensor, axis: int) -> Tensor:
    """The elements of `x` at `index` along `axis`; the other sizes are the same in both."""
    return gather(x, *along_axis(index, axis))
