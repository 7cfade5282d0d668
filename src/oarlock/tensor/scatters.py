"""Replacing elements at indices and under masks, or combining them with new values."""

from collections.abc import Callable, Sequence
from math import prod
from typing import Any, TypeVar

from oarlock import _ops as ops
from oarlock._autograd.writes import Target, in_place, partly_in_place, update
from oarlock._core import dtypes
from oarlock._core.sizes import Shape, broadcast_shapes, differ, known
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck, InvalidArgument
from oarlock._fused.scatters import added_at
from oarlock._ops import selection
from oarlock._ops.indexing import are_few, last_mention
from oarlock.tensor._arguments import integers, one_axis
from oarlock.tensor._methods import method, method_and_twin
from oarlock.tensor._spellings import deliver
from oarlock.tensor.gathers import coordinates, index_vector, places_along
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
F = TypeVar("F", bound=Callable[..., Any])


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
    index: Any = None,
    updates: Any = None,
    overwrite: Any = True,
    name: str | None = None,
    out: Tensor | None = None,
    *,
    dim: int | None = None,
    src: Any = None,
    value: Any = None,
    reduce: str | None = None,
) -> Tensor:
    """`x` with `updates` as its rows at `index`. For a repeated index the last stays, or the sum.

    With an axis before the index, as in PyTorch, this is `put_along_axis` without broadcasting.
    """
    if type(index) is int:
        dim, index, reduce = index, updates, reduce or name
    if dim is None:
        return deliver(_scatter_rows(x, index, updates, overwrite), out)
    values = next(given for given in (src, value, overwrite) if given is not None)
    return deliver(put_along_axis(x, index, values, dim, reduce or "assign", broadcast=False), out)


def _scatter_rows(x: Tensor, index: Tensor, updates: Tensor, overwrite: bool) -> Tensor:
    rows, updates = index_vector(index, "scatter"), _like(updates, x)
    if not index.ndim:
        _check_shape(updates, x._shape[1:], "scatter")
        updates = ops.insert_axes(updates, (0,))
    if updates.ndim and differ(updates._shape[0], rows._shape[0]):  # spare rows are not used
        updates = ops.slice_axis(updates, 0, None, rows._shape[0])
    _check_shape(updates, rows._shape + x._shape[1:], "scatter")
    return _combine(x, updates, [rows], "assign" if overwrite else "add", include_self=False)


@method
def scatter_nd(index: Tensor, updates: Tensor, shape: Any, name: str | None = None) -> Tensor:
    """Zeros of `shape`, with `updates` added at the coordinates along the last axis of `index`."""
    places, sizes = coordinates(index, "scatter_nd"), integers(shape)
    _check_shape(updates, index._shape[:-1] + sizes[len(places) :], "scatter_nd")
    if not places:
        return ops.sum_(updates, axes=tuple(range(index.ndim - 1)))
    return ops.scatter_add(updates, *places, shape=sizes)


@method
def scatter_nd_add(x: Tensor, index: Tensor, updates: Tensor, name: str | None = None) -> Tensor:
    """`x` with `updates` added at the coordinates along the last axis of `index`."""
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
    values: Any,
    axis: int,
    reduce: str = "assign",
    include_self: bool = True,
    broadcast: bool = True,
) -> Tensor:
    """`arr` with `values` at the places that `indices` names along `axis`.

    `reduce` is "assign", or combines the values of one place: "add", "mul", "mean", "amax", "amin".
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
def scatter_add(input: Tensor, dim: int, index: Tensor, src: Tensor) -> Tensor:
    """`input` with `src` added at the places that `index` names along `dim`."""
    return put_along_axis(input, index, src, dim, "add", broadcast=False)


@method
def scatter_reduce(
    input: Tensor, dim: int, index: Tensor, src: Tensor, reduce: str, *, include_self: bool = True
) -> Tensor:
    """As `scatter_add`, combining by "sum", "prod", "mean", "amax" or "amin"."""
    reduce = {"sum": "add", "prod": "mul"}.get(reduce, reduce)
    return put_along_axis(input, index, src, dim, reduce, include_self, broadcast=False)


@_changes_a_part
def index_add(
    x: Tensor, index: Tensor, axis: int, value: Tensor, alpha: float = 1, name: str | None = None
) -> Tensor:
    """`x` with `alpha * value` added to its slices along `axis` at `index`."""
    if type(index) is int:  # PyTorch's order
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
def index_fill(x: Tensor, index: Tensor, axis: int, value: Any, name: str | None = None) -> Tensor:
    """`x` with `value` in its slices along `axis` at `index`."""
    if type(index) is int:  # PyTorch's order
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
    value: Tensor,
    accumulate: bool = False,
    name: str | None = None,
) -> Tensor:
    """`x` after `x[indices] = value`, or with `value` added there once for each mention."""
    places = [
        place
        for index in indices
        for place in (ops.nonzero(index) if index._dtype == dtypes.BOOL else [index])
    ]
    return _combine(x, _like(value, x), places, "add" if accumulate else "assign")


@method_and_twin
def masked_fill(x: Tensor, mask: Tensor, value: Any, name: str | None = None) -> Tensor:
    """`x` with `value` wherever `mask` holds. The three broadcast."""
    return ops.where(mask, _like(value, x), x)


@method_and_twin
def masked_scatter(x: Tensor, mask: Tensor, value: Tensor, name: str | None = None) -> Tensor:
    """`x` with the elements of `value`, in order, wherever `mask` holds."""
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
