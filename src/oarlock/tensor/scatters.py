"""Replacing elements at indices and under masks, or combining them with new values.

Shared arguments:
    axis, dim: The axis that the indices count along. A negative one counts from the end.
    src: The new values, with as many axes as `index` and at least its sizes.
    include_self: Whether the old value of a place is among those that are combined there.
    mask: A bool tensor, which broadcasts with `x`.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.writes import Target, in_place, partly_in_place, update
from oarlock._core import dtypes
from oarlock._core.sizes import Shape, broadcast_shapes, differ, known
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck, InvalidArgument
from oarlock._fused.scatters import added_at
from oarlock._ops import selection
from oarlock._ops.indexing import are_few, last_mention
from oarlock._typing import IntLike, NumberLike, ShapeLike, TensorLike
from oarlock.tensor._arguments import integers, one_axis
from oarlock.tensor._methods import F, method, method_and_twin
from oarlock.tensor._spellings import deliver
from oarlock.tensor.gathers import checked_index, coordinates, index_vector, places_along
from oarlock.tensor.manipulation import ravel

__all__ = [
    "index_add",
    "index_fill",
    "index_put",
    "masked_fill",
    "masked_scatter",
    "put_along_axis",
    "scatter",
    "scatter_add",
    "scatter_nd",
    "scatter_nd_add",
    "scatter_reduce",
]

_REDUCTIONS = ("assign", "add", "mul", "multiply", "mean", "amax", "amin")


def _changes_a_part(function: F) -> F:
    return method_and_twin(function, partly_in_place)


def _like(value: Any, x: Tensor) -> Tensor:
    return ops.cast(ops.operand(value, x._dtype), x._dtype)


def _check_shape(values: Tensor, shape: Shape, caller: str) -> None:
    if differ(values._shape, shape):
        raise InvalidArgument(
            f"{caller}: needs values of shape {list(shape)}, got {list(values._shape)}"
        )


@_changes_a_part
def scatter(
    x: Tensor,
    index: Tensor | int | None = None,
    updates: Tensor | None = None,
    overwrite: TensorLike = True,
    name: str | None = None,
    out: Tensor | None = None,
    *,
    dim: IntLike | None = None,
    src: TensorLike | None = None,
    value: TensorLike | None = None,
    reduce: str | None = None,
) -> Tensor:
    """A copy of `x` with `updates` as its rows at `index`.

    With `dim`, or as `scatter(x, dim, index, src)` in PyTorch's order, it writes single elements:
    it is then `put_along_axis` without broadcasting.

    Args:
        x: A tensor with one axis or more. Its rows are the slices along axis 0.
        index: The numbers of the rows, as a vector, a column or a 0-D tensor.
        updates: A row for each index, `[len(index), *x.shape[1:]]`; for a 0-D index, that row
            alone.
        overwrite: Whether the last row stays where an index repeats. Else their sum does. The old
            row is dropped either way.
        dim: The axis of PyTorch's form, in which `index` has as many axes as `x`.
        src, value: The tensor or the number that PyTorch's form writes.
        reduce: How PyTorch's form combines them with the old values, such as "add" or "multiply".
            None replaces those.

    Returns:
        A tensor with the shape and dtype of `x`.

    Example:
        >>> x, index = paddle.to_tensor([1, 2, 3]), paddle.to_tensor([0, 0])
        >>> updates = paddle.to_tensor([10, 20])
        >>> paddle.scatter(x, index, updates, overwrite=False).tolist()
        [30, 2, 3]
    """
    if type(index) is int:  # PyTorch's order: `overwrite` then holds the values, and `name` reduces
        dim, index, reduce = index, updates, reduce or name
    if dim is None:
        return deliver(_scatter_rows(x, index, updates, overwrite), out)
    index = checked_index(index, "scatter")
    values = next(given for given in (src, value, overwrite) if given is not None)
    return deliver(put_along_axis(x, index, values, dim, reduce or "assign", broadcast=False), out)


def _scatter_rows(x: Tensor, index: Any, updates: Any, overwrite: Any) -> Tensor:
    rows, updates = index_vector(index, "scatter"), _like(updates, x)
    if not index.ndim:
        _check_shape(updates, x._shape[1:], "scatter")
        updates = ops.insert_axes(updates, (0,))
    if updates.ndim and differ(updates._shape[0], rows._shape[0]):  # spare rows are not used
        updates = ops.slice_axis(updates, 0, None, rows._shape[0])
    _check_shape(updates, rows._shape + x._shape[1:], "scatter")
    return _combine(x, updates, [rows], "assign" if overwrite else "add", include_self=False)


@method
def scatter_nd(index: Tensor, updates: Tensor, shape: ShapeLike, name: str | None = None) -> Tensor:
    """Zeros of `shape`, with `updates` added at the coordinates in `index`.

    Args:
        index: Integers, `[..., k]`. Each k of them name a place in the first k axes of the result.
        updates: The values, of shape `index.shape[:-1] + shape[k:]`.
    """
    places, sizes = coordinates(index, "scatter_nd"), integers(shape)
    _check_shape(updates, index._shape[:-1] + sizes[len(places) :], "scatter_nd")
    if not places:
        return ops.sum_(updates, axes=tuple(range(index.ndim - 1)))
    return ops.scatter_add(updates, *places, shape=sizes)


@method
def scatter_nd_add(x: Tensor, index: Tensor, updates: Tensor, name: str | None = None) -> Tensor:
    """A copy of `x` with `updates` added at the coordinates in `index`.

    Args:
        index: Integers, `[..., k]`. Each k of them name a place in the first k axes of `x`.
        updates: The values, of shape `index.shape[:-1] + x.shape[k:]`.
    """
    return x + scatter_nd(index, _like(updates, x), x._shape)


def _scatter_product(x: Tensor, values: Tensor, places: list[Tensor]) -> Tensor:
    """Values bound for one place go to different layers of ones, which are then multiplied."""
    flat = ravel(ops.gather(ops.arange(shape=x._shape), *places))
    layer = selection.occurrence(flat)
    depth = ops.max_(ops.concat(layer, ops.constant([0]), axis=0), axes=(0,))._number() + 1
    ones = ops.full(shape=(depth, prod(x._shape)), value=1, dtype=x._dtype)
    product = ops.prod_(ops.scatter(ones, ravel(values), layer, flat), axes=(0,))
    return x * ops.reshape(product, shape=x._shape)


def _write(
    x: Tensor, values: Tensor, places: list[Tensor], reduce: str, include_self: bool = True
) -> Tensor:
    """`_combine` in place, at a cost that follows the places and not the size of `x`."""
    if reduce == "assign":
        update(ops.scatter, x, values, *places)
    elif are_few(places, x._shape):
        present, last = ops.gather(x, *places), last_mention(*places, shape=x._shape)
        rows = ops.reshape(present, shape=(prod(last._shape), *x._shape[len(places) :]))
        combined = _combine(rows, values, [last], reduce, include_self)
        update(ops.scatter, x, ops.gather(combined, last), *places)
    else:
        in_place(_combine)(x, values, places, reduce, include_self)
    return x


def _combine(
    x: Tensor, values: Tensor, places: list[Tensor], reduce: str, include_self: bool = True
) -> Tensor:
    if type(x) is Target:
        return _write(x.tensor, values, places, reduce, include_self)
    if reduce == "assign":
        return ops.scatter(x, values, *places)
    if reduce in ("amax", "amin"):
        largest = reduce == "amax"
        if not include_self:  # start from a value that loses, or at least changes nothing
            loser = _like(-float("inf") if largest else float("inf"), x)
            x = ops.scatter(x, loser if dtypes.is_inexact(x._dtype) else values, *places)
        return selection.scatter_extreme(x, values, *places, largest=largest)
    multiplies = reduce.startswith("mul")
    start = x if include_self else ops.scatter(x, _like(int(multiplies), x), *places)
    if multiplies:
        return _scatter_product(start, values, places)
    total = added_at(start, values, *places)
    if reduce == "add":
        return total
    counts = ops.scatter_add(ops.constant(1), *places, shape=x._shape) + int(include_self)
    divisor = ops.cast(ops.maximum(counts, 1), x._dtype)
    return total / divisor if dtypes.is_inexact(x._dtype) else total // divisor


@_changes_a_part
def put_along_axis(
    arr: Tensor,
    indices: Tensor,
    values: TensorLike,
    axis: IntLike,
    reduce: str = "assign",
    include_self: bool = True,
    broadcast: bool = True,
) -> Tensor:
    """A copy of `arr` with `values` at the places that `indices` names along `axis`.

    For matrices and axis 1, `out[i, indices[i, j]] = values[i, j]`.

    Args:
        arr: The tensor whose elements are replaced.
        indices: Integers with as many axes as `arr`.
        values: A number, or a tensor that broadcasts to `indices`.
        reduce: "assign" replaces. "add", "mul" or "multiply", "mean", "amax" and "amin" combine all
            the values that are bound for one place.
        broadcast: Whether `indices` broadcasts with `arr` along the other axes. Else it may have
            any size there up to that of `arr`, and spare values are not used.
    """
    if reduce not in _REDUCTIONS:
        raise InvalidArgument(f"put_along_axis: reduce must be in {_REDUCTIONS}, got {reduce!r}")
    at, values = one_axis(axis, arr.ndim, "put_along_axis"), _like(values, arr)
    if not arr.ndim:
        out = put_along_axis(ravel(arr), ravel(indices), values, 0, reduce, include_self)
        return ops.reshape(out, shape=())
    places = places_along(arr, indices, at, broadcast, "put_along_axis")
    shape = places[at]._shape
    if not broadcast and values.ndim == len(shape):  # spare values are not used
        values = ops.get_slice(values, index=tuple(map(slice, shape)))
    return _combine(arr, ops.broadcast_to(values, shape=shape), places, reduce, include_self)


@_changes_a_part
def scatter_add(input: Tensor, dim: IntLike, index: Tensor, src: Tensor) -> Tensor:
    """A copy of `input` with `src` added at the places that `index` names along `dim`.

    Args:
        index: Integers with as many axes as `input`. For matrices and axis 1, `src[i, j]` goes to
            `[i, index[i, j]]`.
    """
    return put_along_axis(input, index, src, dim, "add", broadcast=False)


@method
def scatter_reduce(
    input: Tensor,
    dim: IntLike,
    index: Tensor,
    src: Tensor,
    reduce: str,
    *,
    include_self: bool = True,
) -> Tensor:
    """A copy of `input` with `src` combined into the places that `index` names along `dim`.

    Args:
        index: Integers with as many axes as `input`, read as in `scatter_add`.
        reduce: How the values of one place combine: "sum", "prod", "mean", "amax" or "amin".
    """
    reduce = {"sum": "add", "prod": "mul"}.get(reduce, reduce)
    return put_along_axis(input, index, src, dim, reduce, include_self, broadcast=False)


@_changes_a_part
def index_add(
    x: Tensor,
    index: Tensor | int,
    axis: IntLike,
    value: Tensor,
    alpha: NumberLike = 1,
    name: str | None = None,
) -> Tensor:
    """A copy of `x` with `alpha * value` added to its slices along `axis` at `index`.

    Args:
        index: A vector of integers. One that repeats adds each time.
        value: A tensor with the shape of `x`, except that `axis` has the length of `index`.
        alpha: A factor for `value`.
    """
    if isinstance(axis, Tensor) and type(index) is int:  # PyTorch's order
        index, axis = axis, index
    at, index = one_axis(axis, x.ndim, "index_add"), index_vector(index, "index_add")
    _check_shape(value, (*x._shape[:at], *index._shape, *x._shape[at + 1 :]), "index_add")
    added = _like(value if alpha == 1 else value * alpha, x)
    if type(x) is Target:
        return _write(ops.move_axis(x.tensor, at, 0), ops.move_axis(added, at, 0), [index], "add")
    return ops.move_axis(
        added_at(ops.move_axis(x, at, 0), ops.move_axis(added, at, 0), index), 0, at
    )


@_changes_a_part
def index_fill(
    x: Tensor, index: Tensor | int, axis: IntLike, value: TensorLike, name: str | None = None
) -> Tensor:
    """A copy of `x` with `value` all over its slices along `axis` at `index`.

    Args:
        index: A vector of integers.
        value: A number, or a tensor of one element.
    """
    if isinstance(axis, Tensor) and type(index) is int:  # PyTorch's order
        index, axis = axis, index
    at = one_axis(axis, x.ndim, "index_fill")
    rows, value = index_vector(index, "index_fill"), ops.reshape(_like(value, x), shape=())
    if type(x) is Target:
        return _write(ops.move_axis(x.tensor, at, 0), value, [rows], "assign")
    none = ops.full(shape=(x._shape[at], *[1] * (x.ndim - at - 1)), value=False, dtype=dtypes.BOOL)
    return ops.where(ops.scatter(none, ops.constant(True), rows), value, x)


@_changes_a_part
def index_put(
    x: Tensor,
    indices: Sequence[Tensor],
    value: TensorLike,
    accumulate: bool = False,
    name: str | None = None,
) -> Tensor:
    """A copy of `x` as it is after `x[indices] = value`.

    Args:
        indices: Tensors of integers or masks for the leading axes, which broadcast together.
        value: The new values, which broadcast to `x[indices]`.
        accumulate: Whether they are added to the old ones, each time that a place is named.
    """
    places = [
        place
        for index in indices
        for place in (ops.nonzero(index) if index._dtype == dtypes.BOOL else [index])
    ]
    return _combine(x, _like(value, x), places, "add" if accumulate else "assign")


@method_and_twin
def masked_fill(x: Tensor, mask: Tensor, value: TensorLike, name: str | None = None) -> Tensor:
    """A copy of `x` with `value` wherever `mask` is true.

    Args:
        value: A number, or a tensor that broadcasts with `x`.
    """
    return ops.where(mask, _like(value, x), x)


@method_and_twin
def masked_scatter(x: Tensor, mask: Tensor, value: Tensor, name: str | None = None) -> Tensor:
    """A copy of `x` with the elements of `value`, one after another, wherever `mask` is true.

    Args:
        value: A tensor of any shape, with an element for each such place. Spare ones are not used.
    """
    if mask._dtype != dtypes.BOOL:
        raise InvalidArgument(f"masked_scatter: the mask must be bool, got {mask._dtype}")
    common = broadcast_shapes(x._shape, mask._shape)
    (places,) = ops.nonzero(ravel(ops.broadcast_to(mask, shape=common)))
    needed, given = places._shape[0], prod(value._shape)
    if known(needed, given) and needed > given:
        raise FailedCheck(f"masked_scatter: needs {needed} values, got {given}")
    values = ops.gather(ravel(_like(value, x)), ops.arange(shape=(needed,)))
    out = ops.scatter(ravel(ops.broadcast_to(x, shape=common)), values, places)
    return ops.reshape(out, shape=common)
