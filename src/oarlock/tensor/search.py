"""Sorting, searching and selecting.

Shared arguments:
    x: A tensor of any shape.
    axis: The axis to work along. A negative one counts from the end.
    dtype: The type of the indices: int32 or int64.
    descending: Whether the largest comes first.
    stable: No effect: equal elements always keep their order.
    sorted: No effect: the result is always in order.
    out_int32: Whether the result is int32, rather than int64.
    right: Whether a value goes after the elements that equal it, rather than before them.
    return_inverse: Whether to give, for each element or slice of `x`, its place in the result.
    return_counts: Whether to give how often each occurs.
"""

from __future__ import annotations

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
from oarlock._typing import DTypeLike, IntLike, TensorLike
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
    axis: IntLike | None = None,
    keepdim: bool = False,
    dtype: DTypeLike = "int64",
    name: str | None = None,
) -> Tensor:
    """The index of the largest element along `axis`. Of equal ones, it is the first.

    Args:
        axis: The axis to search along. With None, the index counts through the flattened `x`.

    Returns:
        Indices with the shape of `x`, less that axis.

    Example:
        >>> scores = paddle.to_tensor([[1, 9, 3], [7, 2, 7]])
        >>> paddle.argmax(scores, axis=-1).tolist(), scores.argmax().item()
        ([1, 0], 1)
    """
    return _arg_extreme(ops.argmax, x, axis, keepdim, dtype)


@method
def argmin(
    x: Tensor,
    axis: IntLike | None = None,
    keepdim: bool = False,
    dtype: DTypeLike = "int64",
    name: str | None = None,
) -> Tensor:
    """The index of the smallest element along `axis`. Of equal ones, it is the first.

    Args:
        axis: The axis to search along. With None, the index counts through the flattened `x`.
    """
    return _arg_extreme(ops.argmin, x, axis, keepdim, dtype)


@method
def argsort(
    x: Tensor,
    axis: IntLike = -1,
    descending: bool = False,
    stable: bool = False,
    name: str | None = None,
) -> Tensor:
    """The indices that sort `x` along `axis`. NaN counts as the largest.

    Returns:
        An int64 tensor with the shape of `x`, with which `take_along_axis` sorts.

    Example:
        >>> x = paddle.to_tensor([30, 10, 20])
        >>> x.argsort().tolist(), x.argsort(descending=True).tolist()
        ([1, 2, 0], [0, 2, 1])
    """
    at = one_axis(axis, x.ndim, "argsort")
    if not x.ndim:
        return ops.where(False, x, False).astype(dtypes.INT64)  # with a gradient, as in Paddle
    return ordering.argsort(x, axis=at, descending=bool(descending))


@method
def sort(
    x: Tensor,
    axis: IntLike = -1,
    descending: bool = False,
    stable: bool = False,
    name: str | None = None,
) -> Tensor:
    """`x` sorted along `axis`, with NaN as the largest. `argsort` gives the indices."""
    return pick(x, axis, lambda rows, at: argsort(rows, at, descending), "sort").values


@method
def msort(input: Tensor) -> Tensor:
    """`input` sorted along its first axis."""
    return sort(input, 0)


@method
def topk(
    x: Tensor,
    k: IntLike,
    axis: IntLike | None = None,
    largest: bool = True,
    sorted: bool = True,
    name: str | None = None,
) -> Picked:
    """The `k` largest elements along `axis`, from the largest down, and their indices.

    Args:
        k: How many, up to the size of that axis.
        axis: The axis to search along. None means the last.
        largest: With False it gives the smallest, from the smallest up.

    Returns:
        The named pair `values` and `indices`, of which the second is int64. Both have the shape of
        `x`, with `k` along `axis`.

    Example:
        >>> values, indices = paddle.topk(paddle.to_tensor([1, 9, 3, 7]), k=2)
        >>> values.tolist(), indices.tolist()
        ([9, 7], [1, 3])
    """

    def find(rows: Tensor, at: int) -> Tensor:
        return ordering.argtopk(rows, k=integer(k), axis=at, largest=bool(largest))

    return pick(x, axis, find, "topk")


@method
def kthvalue(
    x: Tensor,
    k: IntLike,
    axis: IntLike | None = None,
    keepdim: bool = False,
    name: str | None = None,
) -> Picked:
    """The element of rank `k` along `axis`, and its index.

    Args:
        k: The rank, where 1 is the smallest.
        axis: The axis to search along. None means the last.
    """
    k = integer(k)

    def find(rows: Tensor, at: int) -> Tensor:
        size = rows._shape[at]
        if known(k) and (k < 1 or (known(size) and k > size)):
            raise InvalidArgument(f"kthvalue: k must be in [1, {size}], got {k}")
        return ops.slice_axis(ordering.argtopk(rows, k=k, axis=at, largest=False), at, -1, None)

    return pick(x, axis, find, "kthvalue", keepdim)


@method
def mode(x: Tensor, axis: IntLike = -1, keepdim: bool = False, name: str | None = None) -> Picked:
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
    """For each value, the position at which it would go into a sorted sequence.

    Args:
        sorted_sequence: Numbers that rise along the last axis: a vector, or a sequence for each row
            of `values`.
        values: The numbers to place. The result has their shape.
        side: "left" or "right", as another way to set `right`.
        sorter: The indices that sort `sorted_sequence`, if that is not in order itself.
    """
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
    """The number of the bucket that each element falls into. Bucket 0 lies below all bounds.

    Args:
        sorted_sequence: The bounds between the buckets, as a rising vector.
    """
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
    """Whether each element of `x` occurs in `test_x`, as bools in the shape of `x`.

    Args:
        test_x: The values to look among, in any shape.
        assume_unique: A hint for speed, which has no effect.
        invert: Whether to give the opposite answer.
    """
    found = ordering.isin(*ops.promote(x, test_x))
    return ~found if invert else found


@method
def nonzero(x: Tensor, as_tuple: bool = False) -> Any:
    """The indices of the elements that are not zero, in row order.

    Args:
        as_tuple: Whether to give a vector of indices for each axis, so that `x[result]` reads those
            elements.

    Returns:
        An int64 matrix `[count, x.ndim]`, or a tuple of `x.ndim` vectors `[count]`.

    Example:
        >>> x = paddle.to_tensor([[0, 5], [7, 0]])
        >>> paddle.nonzero(x).tolist()
        [[0, 1], [1, 0]]
    """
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
def where(
    condition: Tensor,
    x: TensorLike | None = None,
    y: TensorLike | None = None,
    name: str | None = None,
) -> Any:
    """`x` where `condition` is true, and `y` elsewhere.

    Args:
        condition: A bool tensor.
        x, y: A tensor or a number. Give both, or neither.

    Returns:
        A tensor of the shape that all three broadcast to. With neither `x` nor `y`, the places
        where `condition` is true, as a tuple with a vector of indices for each axis.

    Example:
        >>> x = paddle.to_tensor([-1.0, 2.0])
        >>> paddle.where(x > 0, x, 0.0).tolist()
        [0.0, 2.0]
    """
    if x is None and y is None:
        return nonzero(condition, as_tuple=True)
    if x is None or y is None:
        raise InvalidArgument("where: needs both x and y or neither, got one")
    return ops.where(condition, x, y)


@method
def where_(
    condition: Tensor, x: Tensor | None = None, y: TensorLike | None = None, name: str | None = None
) -> Tensor:
    """Write `y` over `x` wherever `condition` is false, and return `x`."""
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
    axis: IntLike | None = None,
    dtype: DTypeLike = "int64",
    sorted: bool = True,
    name: str | None = None,
) -> Any:
    """The distinct elements in rising order.

    With any of the three options that ask for more, it returns a tuple, in their order.

    Args:
        return_index: Whether to give the index at which each first occurs.
        axis: The axis whose whole slices are compared. With None, `x` is flattened.
        dtype: The type of the indices and the counts: int32 or int64.
    """
    wanted = (return_index, return_inverse, return_counts)
    return _grouped(x, axis, False, wanted, index_type(dtype, "unique"), "unique")


@method
def unique_consecutive(
    x: Tensor,
    return_inverse: bool = False,
    return_counts: bool = False,
    axis: IntLike | None = None,
    dtype: DTypeLike = "int64",
    name: str | None = None,
) -> Any:
    """One element of each run of equal neighbours.

    With either of the two options that ask for more, it returns a tuple, in their order.

    Args:
        return_counts: Whether to give the length of each run.
        axis: The axis whose whole slices are compared. With None, `x` is flattened.
        dtype: The type of the indices and the counts: int32 or int64.
    """
    caller, wanted = "unique_consecutive", (False, return_inverse, return_counts)
    return _grouped(x, axis, True, wanted, index_type(dtype, caller), caller)
