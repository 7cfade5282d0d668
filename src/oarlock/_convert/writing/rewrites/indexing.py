"""Shapes, gathers and scatters. Spellings get them along one axis, with a vector of places."""

import itertools
from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._convert.writing.lowering import as_is, made_by
from oarlock._convert.writing.rewrites.shared import filled, merged, picked
from oarlock._core.context import current_builder, resolve
from oarlock._core.dtypes import INT32, INT64
from oarlock._core.sizes import Shape, known
from oarlock._core.tensor import Tensor
from oarlock._ops import strides
from oarlock._ops.ordering import argsort


def _size(x: Tensor, *, axis: int) -> Tensor:
    """Stays the Symbol that it was, so that sizes which were known to be equal still are."""
    x = resolve(x)
    size: Any = x._shape[axis]
    if known(size) or size.operands[0] is not x._data:
        return current_builder().number(size)
    found = as_is(ops.size, x, axis=axis)
    found._data.number = size
    return found


def _reshape(x: Tensor, *, shape: Shape) -> Tensor | None:
    """To add or drop axes of size 1, no size need be computed."""
    if x._shape == shape:
        return x
    index, left = list[Any](), list(x._shape)
    for size in shape:
        while left[:1] == [1] and size != 1:
            index.append(left.pop(0) - 1)
        if left[:1] == [size]:
            index.append(slice(None))
            del left[0]
        elif size == 1:
            index.append(None)
        else:
            return None
    if any(size != 1 for size in left):
        return None
    return ops.get_slice(x, index=(*index, *[0] * len(left)))


def _broadcast_to(x: Tensor, *, shape: Shape) -> Tensor | None:
    if x._shape == shape:
        return x
    # onnxruntime's optimiser drops an `Expand` from 1 to a fixed size of 0.
    return filled(shape, 0, x._dtype) if 0 in shape else None


def _sum_to(x: Tensor, *, shape: Shape) -> Tensor:
    new = x.ndim - len(shape)
    x = ops.sum_(x, axes=tuple(range(new)))
    ones = tuple(at for at, size in enumerate(shape) if size == 1 != x._shape[at])
    x = ops.sum_(x, axes=ones, keepdim=True)
    for axis, size in enumerate(shape):
        if not known(size) and size != (length := x._shape[axis]):  # it is 1, or else `length`
            parts = (*x._shape[:axis], length - size + 1, size, *x._shape[axis + 1 :])
            x = ops.sum_(ops.reshape(x, shape=parts), axes=(axis,))
    return x


def _counts_up(index: Tensor) -> bool:
    """Whether it is known to hold no negative number."""
    source = made_by(index, ops.reshape, ops.get_slice)
    return _counts_up(source[0]) if source else made_by(index, ops.arange) is not None


def _rows(shape: Shape, indices: tuple[Tensor, ...]) -> Tensor:
    """The row numbers of `indices`, once the axes that they index are merged."""
    total = None
    for size, index in zip(shape, indices, strict=False):
        index = ops.cast(index, INT64)
        if not _counts_up(index):
            index = index + ops.cast(index < 0, INT64) * size
        total = index if total is None else total * size + index
    return filled((), 0) if total is None else total


def _scattered(shape: Shape, values: Tensor, indices: tuple[Tensor, ...]) -> tuple[Tensor, Tensor]:
    """A whole row of values for each of a vector of row numbers, and that vector."""
    rows = _rows(shape, indices)
    values = ops.broadcast_to(values, shape=(*rows._shape, *shape[len(indices) :]))
    return merged(values, 0, rows.ndim), merged(rows)


def _scatter(x: Tensor, values: Tensor, *indices: Tensor) -> Tensor:
    given = _scattered(x._shape, ops.cast(values, x._dtype), indices)
    return ops.reshape(as_is(ops.scatter, merged(x, 0, len(indices)), *given), shape=x._shape)


def _scatter_add(values: Tensor, *indices: Tensor, shape: Shape) -> Tensor:
    flat = prod(shape[: len(indices)]), *shape[len(indices) :]
    total = as_is(ops.scatter_add, *_scattered(shape, values, indices), shape=flat)
    return ops.reshape(total, shape=shape)


def _scatter_extreme(x: Tensor, values: Tensor, *indices: Tensor, largest: bool) -> Tensor:
    """Scatters single elements with the most extreme last, since the last that is sent stays."""
    places = ops.gather(ops.arange(shape=x._shape), *indices)
    values = merged(ops.broadcast_to(ops.cast(values, x._dtype), shape=places._shape))
    order = argsort(values, axis=0, descending=not largest)
    sent = ops.scatter(merged(x), ops.gather(values, order), ops.gather(merged(places), order))
    return (ops.maximum if largest else ops.minimum)(x, ops.reshape(sent, shape=x._shape))


def _set_slice(x: Tensor, value: Tensor, *, index: Any) -> Tensor:
    places = ops.get_slice(ops.arange(shape=x._shape), index=index)
    return ops.reshape(ops.scatter(merged(x), value, places), shape=x._shape)


def _split(x: Tensor, *, sizes: Shape, axis: int) -> list[Tensor]:
    ends = list(itertools.accumulate(sizes))
    return [ops.slice_axis(x, axis, *span) for span in zip([0, *ends], ends, strict=False)]


def _concat(*parts: Tensor, axis: int) -> Tensor | None:
    """Runtimes mishandle empty parts."""
    kept = [x for x in parts if x._shape[axis] != 0] or [parts[0]]
    if len(kept) == 1:
        return kept[0]
    return None if len(kept) == len(parts) else ops.concat(*kept, axis=axis)


def _reduction(x: Tensor, *, axes: Shape, keepdim: bool = False) -> Tensor | None:
    """Over no axes, ours changes nothing, while both formats would reduce over all of them."""
    return None if axes else x


REWRITES: dict[str, Any] = {
    **dict.fromkeys(("sum", "max", "min", "prod"), _reduction),
    "arange": lambda *, shape: ops.reshape(as_is(ops.arange, shape=(prod(shape),)), shape=shape),
    "broadcast_to": _broadcast_to,
    "concat": _concat,
    "reshape": _reshape,
    "scatter": _scatter,
    "scatter_add": _scatter_add,
    "size": _size,
    "transpose": lambda x, *, perm: x if list(perm) == sorted(perm) else None,
}

DEFINITIONS: dict[str, Any] = {
    "any": lambda x, **attrs: ops.sum_(ops.cast(x != 0, INT32), **attrs) > 0,
    "gather": lambda x, *indices: picked(merged(x, 0, len(indices)), _rows(x._shape, indices), 0),
    "pad_slice": lambda x, *, index, shape: ops.set_slice(
        filled(shape, 0, x._dtype), x, index=index
    ),
    "restride": lambda x, **attrs: ops.gather(x, *strides.places(**attrs)),
    "scatter_extreme": _scatter_extreme,
    "set_slice": _set_slice,
    "split": _split,
    "sum_to": _sum_to,
}
