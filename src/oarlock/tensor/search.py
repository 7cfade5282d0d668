"""Sorting, searching and selecting."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.writes import overwrite
from oarlock._core import dtypes
from oarlock._core.sizes import known
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._ops import ordering
from oarlock.tensor._arguments import index_type, integer, one_axis
from oarlock.tensor._methods import method
from oarlock.tensor._spellings import spellings

__all__ = [
    "argmax", "argmin", "argsort", "argwhere", "bucketize", "isin", "kthvalue", "mode", "msort",
    "nonzero", "searchsorted", "sort", "topk", "unique", "unique_consecutive", "where", "where_",
]  # fmt: skip


class Picked(NamedTuple):
    """Elements, and their places along an axis."""

    values: Tensor
    indices: Tensor


def pick(
    x: Tensor, axis: Any, find: Callable[[Tensor, int], Tensor], caller: str, keepdim: bool = True
) -> Picked:
    """The elements at the places that `find(x, axis)` gives. A 0-D `x` counts as a vector."""
    at = one_axis(-1 if axis is None else axis, x.ndim, caller)
    rows = x if x.ndim else ops.reshape(x, shape=(1,))
    indices = find(rows, at)
    found = Picked(ordering.take_along(rows, indices, at), indices)
    if keepdim and x.ndim:
        return found
    shape = (*x._shape[:at], *x._shape[at + 1 :])
    return Picked(*[ops.reshape(each, shape=shape) for each in found])


def _arg_extreme(find: Any, x: Tensor, axis: Any, keepdim: bool, dtype: Any) -> Tensor:
    caller = find.__name__
    at = 0 if axis is None else one_axis(axis, x.ndim, caller)
    if axis is None or not x.ndim:
        flat = find(ops.reshape(x, shape=(-1,)), axis=0)
        out = ops.reshape(flat, shape=(1,) * x.ndim) if keepdim else flat
    else:
        out = find(x, axis=at, keepdim=keepdim)
    return ops.cast(out, index_type(dtype, caller))


@method
def argmax(
    x: Tensor,
    axis: Any = None,
    keepdim: bool = False,
    dtype: Any = "int64",
    name: str | None = None,
) -> Tensor:
    """The index of the first largest element along `axis`, or in the flattened tensor."""
    return _arg_extreme(ops.argmax, x, axis, keepdim, dtype)


@method
def argmin(
    x: Tensor,
    axis: Any = None,
    keepdim: bool = False,
    dtype: Any = "int64",
    name: str | None = None,
) -> Tensor:
    """The index of the first smallest element along `axis`, or in the flattened tensor."""
    return _arg_extreme(ops.argmin, x, axis, keepdim, dtype)


@method
def argsort(
    x: Tensor,
    axis: int = -1,
    descending: bool = False,
    stable: bool = False,
    name: str | None = None,
) -> Tensor:
    """The indices that sort `x` along `axis`. It is always stable, and NaN is the largest."""
    at = one_axis(axis, x.ndim, "argsort")
    if not x.ndim:
        return ops.where(False, x, False).astype(dtypes.INT64)  # with a gradient, as in Paddle
    return ordering.argsort(x, axis=at, descending=bool(descending))


@method
def sort(
    x: Tensor,
    axis: int = -1,
    descending: bool = False,
    stable: bool = False,
    name: str | None = None,
) -> Tensor:
    """`x` sorted along `axis`. It is always stable, and NaN is the largest."""
    return pick(x, axis, lambda rows, at: argsort(rows, at, descending), "sort").values


@method
def msort(input: Tensor) -> Tensor:
    """`input` sorted along its first axis."""
    return sort(input, 0)


@method
def topk(
    x: Tensor,
    k: Any,
    axis: int | None = None,
    largest: bool = True,
    sorted: bool = True,
    name: str | None = None,
) -> Picked:
    """The `k` largest or smallest elements along `axis`, always in order, and their indices."""

    def find(rows: Tensor, at: int) -> Tensor:
        return ordering.argtopk(rows, k=integer(k), axis=at, largest=bool(largest))

    return pick(x, axis, find, "topk")


@method
def kthvalue(
    x: Tensor, k: int, axis: int | None = None, keepdim: bool = False, name: str | None = None
) -> Picked:
    """The `k`th smallest element along `axis`, counting from 1, and its index."""
    k = integer(k)

    def find(rows: Tensor, at: int) -> Tensor:
        size = rows._shape[at]
        if known(k) and (k < 1 or (known(size) and k > size)):
            raise InvalidArgument(f"kthvalue: k must be in [1, {size}], got {k}")
        return ops.slice_axis(ordering.argtopk(rows, k=k, axis=at, largest=False), at, -1, None)

    return pick(x, axis, find, "kthvalue", keepdim)


@method
def mode(x: Tensor, axis: int = -1, keepdim: bool = False, name: str | None = None) -> Picked:
    """The smallest of the most frequent elements along `axis`, and its last index."""

    def find(rows: Tensor, at: int) -> Tensor:
        order = ordering.argsort(rows, axis=at)
        ordered = ops.move_axis(ordering.take_along(rows, order, at), at, -1)
        first = ordering.searchsorted(ordered, ordered, right=False)
        seen_before = ops.arange(shape=first._shape[-1:]) - first
        best = ops.argmax(ops.move_axis(seen_before, -1, at), axis=at, keepdim=True)
        return ordering.take_along(order, best, at)

    return pick(x, axis, find, "mode", keepdim)


@spellings
def searchsorted(
    sorted_sequence: Tensor,
    values: Tensor,
    out_int32: bool = False,
    right: bool = False,
    name: str | None = None,
    *,
    side: str | None = None,
    sorter: Tensor | None = None,
) -> Tensor:
    """The first, or with `right` the last, place where each value keeps the sequence sorted."""
    if side not in (None, "left", "right") or (side == "left" and right):
        raise InvalidArgument(
            f"searchsorted: side must be 'left' or 'right' and agree with right, got {side!r}"
        )
    if sorter is not None:
        sorted_sequence = ordering.take_along(sorted_sequence, sorter, sorter.ndim - 1)
    places = ordering.searchsorted(
        *ops.promote(sorted_sequence, values), right=bool(right) or side == "right"
    )
    return ops.cast(places, dtypes.INT32 if out_int32 else dtypes.INT64)


@method
def bucketize(
    x: Tensor,
    sorted_sequence: Tensor,
    out_int32: bool = False,
    right: bool = False,
    name: str | None = None,
) -> Tensor:
    """The bucket of each element, among those that a sorted vector bounds."""
    if sorted_sequence.ndim != 1:
        got = list(sorted_sequence._shape)
        raise InvalidArgument(f"bucketize: the boundaries must be a vector, got shape {got}")
    return searchsorted(sorted_sequence, x, out_int32, right)


@method
def isin(
    x: Tensor,
    test_x: Tensor,
    assume_unique: bool = False,
    invert: bool = False,
    name: str | None = None,
) -> Tensor:
    """Whether each element occurs in `test_x`. `assume_unique` is a hint, and has no effect."""
    found = ordering.isin(*ops.promote(x, test_x))
    return ~found if invert else found


@method
def nonzero(x: Tensor, as_tuple: bool = False) -> Any:
    """The indices of the elements that are not zero: a row for each, or a vector for each axis."""
    indices = ops.nonzero(x if x.ndim else ops.reshape(x, shape=(1,)))
    if as_tuple:
        return tuple(indices)
    rows = ops.concat(*[ops.insert_axes(index, (1,)) for index in indices], axis=1)
    return rows if x.ndim else ops.slice_axis(rows, 1, 0, 0)


@method
def argwhere(input: Tensor) -> Tensor:
    """The indices of the elements that are not zero, a row for each."""
    return nonzero(input)


@method
def where(condition: Tensor, x: Any = None, y: Any = None, name: str | None = None) -> Any:
    """`x` where the condition holds and `y` elsewhere; with neither, where it holds."""
    if x is None and y is None:
        return nonzero(condition, as_tuple=True)
    if x is None or y is None:
        raise InvalidArgument("where: needs both x and y or neither, got one")
    return ops.where(condition, x, y)


@method
def where_(condition: Tensor, x: Any = None, y: Any = None, name: str | None = None) -> Tensor:
    """`where`, written over `x`, which is returned."""
    if not isinstance(x, Tensor) or y is None:
        raise InvalidArgument("where_: needs a tensor x to write to, and y")
    return overwrite(x, ops.where(condition, x, y))


def _grouped(
    x: Tensor, axis: Any, consecutive: bool, wanted: tuple[bool, ...], dtype: np.dtype, caller: str
) -> Any:
    """One slice of each group, then those of (first index, inverse, counts) that are wanted."""
    at = 0 if axis is None else one_axis(axis, x.ndim, caller)
    rows = ops.reshape(x, shape=(-1,)) if axis is None or not x.ndim else ops.move_axis(x, at, 0)
    found = ordering.groups(rows, consecutive=consecutive)
    values = ops.move_axis(ops.gather(rows, found[0]), 0, at)
    extras = [ops.cast(each, dtype) for each, want in zip(found, wanted, strict=True) if want]
    return (values, *extras) if extras else values


@method
def unique(
    x: Tensor,
    return_index: bool = False,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: int | None = None,
    dtype: Any = "int64",
    sorted: bool = True,
    name: str | None = None,
) -> Any:
    """The distinct elements, or slices along `axis`, always in order.

    On request also the first index of each, the place of each input among them, and their counts.
    """
    wanted = (return_index, return_inverse, return_counts)
    return _grouped(x, axis, False, wanted, index_type(dtype, "unique"), "unique")


@method
def unique_consecutive(
    x: Tensor,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: int | None = None,
    dtype: Any = "int64",
    name: str | None = None,
) -> Any:
    """One element, or slice along `axis`, of each run of equal ones; the rest as in `unique`."""
    caller, wanted = "unique_consecutive", (False, return_inverse, return_counts)
    return _grouped(x, axis, True, wanted, index_type(dtype, caller), caller)
