"""Slices, gathers and scatters: pairs of linear maps that are each other's gradient.

A basic `index` is a tuple of ints, slices and None for the leading axes. `indices` are integer
tensors, one for each leading axis, that broadcast together. Both count negatives from the end.
"""

from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np

from oarlock._backends.arrays import array_module
from oarlock._backends.numpy import movement
from oarlock._core import dtypes
from oarlock._core.context import has_values
from oarlock._core.dispatch import OpFunction, op
from oarlock._core.rules import Batch
from oarlock._core.sizes import Shape, Spec, broadcast_shapes, check_broadcasts_to, known, unknown
from oarlock._core.tensor import Tensor
from oarlock._ops.arithmetic import where
from oarlock._ops.operands import constant, full

Index = tuple[Any, ...]


def _sliced_shape(shape: Shape, index: Index) -> Shape:
    if sum(item is not None for item in index) > len(shape):
        raise IndexError(f"shape {list(shape)} has too few axes for the index {index}")
    result, axis = [], 0
    for item in index:
        if item is None:
            result.append(1)
            continue
        size = shape[axis]
        if not isinstance(item, slice):
            if known(item, size) and not -size <= item < size:
                raise IndexError(f"axis {axis} needs an index in [{-size}, {size}), got {item}")
        elif known(size, item.start, item.stop, item.step):
            result.append(len(range(size)[item]))
        else:
            result.append(size if item == slice(None) else unknown())
        axis += 1
    return (*result, *shape[axis:])


@op(
    lambda x, *, index: x[(*index, ...)],
    x=lambda g, x_shape, index: pad_slice(g, index=index, shape=x_shape),
    put_back=lambda base, view, index: set_slice(base, view, index=index),
    part_of=lambda total, x_shape, index: get_slice(total, index=index),
    kernel_checks=True,
    linear=True,
    batch=lambda b, x, index: get_slice(b.whole(x), index=(slice(None), *index)),
)
def get_slice(x: Spec, *, index: Index) -> Spec:
    """A view of `x[index]`."""
    return Spec(_sliced_shape(x.shape, index), x.dtype)


def _batch_padded(b: Batch, x: Tensor, *, index: Index, shape: Shape) -> Tensor:
    x = b.aligned(x, len(_sliced_shape(shape, index)))
    return pad_slice(x, index=(slice(None), *index), shape=(b.count, *shape))


@op(
    movement.pad_slice,
    x=lambda g, index: get_slice(g, index=index),
    kernel_checks=True,
    linear=True,
    batch=_batch_padded,
)
def pad_slice(x: Spec, *, index: Index, shape: Shape) -> Spec:
    """Zeros of `shape`, with `x` at `index`."""
    check_broadcasts_to(x.shape, _sliced_shape(shape, index))
    return Spec(shape, x.dtype)


def _write_zeros(function: OpFunction, x: Tensor, *indices: Tensor, **attrs: Any) -> Any:
    return function.op.write([y._data for y in (x, constant(0, x._dtype), *indices)], attrs)


def _batch_set(b: Batch, x: Tensor, value: Tensor, *, index: Index) -> Tensor:
    value = b.aligned(value, len(_sliced_shape(x._shape, index)))
    return set_slice(b.whole(x), value, index=(slice(None), *index))


@op(
    movement.set_slice,
    x=lambda g, index: set_slice(g, constant(0, g._dtype), index=index),
    value=lambda g, index: get_slice(g, index=index),
    erase=lambda g, index: _write_zeros(set_slice, g, index=index),
    writes=1,
    linear=True,
    batch=_batch_set,
)
def set_slice(x: Spec, value: Spec, *, index: Index) -> Spec:
    """`x` with `value` at `index`."""
    check_broadcasts_to(value.shape, _sliced_shape(x.shape, index))
    return x


def slice_axis(x: Tensor, axis: int, start: Any, stop: Any, step: Any = None) -> Tensor:
    return get_slice(x, index=(*[slice(None)] * (axis % x.ndim), slice(start, stop, step)))


def _gathered_shape(shape: Shape, indices: tuple[Spec, ...]) -> Shape:
    if len(indices) > len(shape):
        raise IndexError(f"shape {list(shape)} has too few axes for {len(indices)} indices")
    for index in indices:
        if index.dtype.kind not in "iu":
            raise TypeError(f"indices must be integers, got {index.dtype}")
    return (*broadcast_shapes(*[index.shape for index in indices]), *shape[len(indices) :])


def _batch_indices(b: Batch, indices: Sequence[Tensor]) -> list[Tensor]:
    """`indices`, after one that keeps each sample to its own part of a batch."""
    rank = max((index.ndim for index in indices), default=0)
    return [arange(shape=(b.count, *[1] * rank)), *[b.aligned(index, rank) for index in indices]]


def _batch_gathered(b: Batch, x: Tensor, *indices: Tensor) -> Tensor:
    if b.maps(x):
        return gather(b.whole(x), *_batch_indices(b, indices))
    return gather(x, *_batch_indices(b, indices)[1:])


def batch_sent(b: Batch, values: Tensor, indices: Sequence[Tensor], shape: Shape) -> list[Tensor]:
    """The values and indices of a scatter into a batch of tensors of `shape`."""
    places = _batch_indices(b, indices)
    return [b.aligned(values, places[0].ndim - 1 + len(shape) - len(indices)), *places]


def _add_gathered(total: Tensor, g: Tensor, indices: Sequence[Tensor], shape: Shape) -> Any:
    """Add the gradient of a gather to `total` in place, touching only the places that it read."""
    if not are_few(indices, shape):
        return None
    # A scatter keeps the last value sent to a place, so each mention gets the sum of them all.
    last = last_mention(*indices, shape=shape)
    sums = gather(scatter_add(g, last, shape=(prod(last._shape), *shape[len(indices) :])), last)
    return scatter.op.write(
        [x._data for x in (total, gather(total, *indices) + sums, *indices)], {}
    )


@op(
    movement.gather,
    x=lambda g, indices, x_shape: scatter_add(g, *indices, shape=x_shape),
    add_back=_add_gathered,
    linear=True,
    batch=_batch_gathered,
)
def gather(x: Spec, *indices: Spec) -> Spec:
    """`x[indices]`."""
    return Spec(_gathered_shape(x.shape, indices), x.dtype)


@op(
    movement.scatter_add,
    values=lambda g, indices: gather(g, *indices),
    linear=True,
    batch=lambda b, values, *indices, shape: scatter_add(
        *batch_sent(b, values, indices, shape), shape=(b.count, *shape)
    ),
    widens=True,
)
def scatter_add(values: Spec, *indices: Spec, shape: Shape) -> Spec:
    """Zeros of `shape`, with `values` added at `indices`."""
    check_broadcasts_to(values.shape, _gathered_shape(shape, indices))
    return Spec(shape, values.dtype)


@op(movement.last_mention, unsaved="is made only by eager mode")
def last_mention(*indices: Spec, shape: Shape) -> Spec:
    """For each place that `indices` name in `shape`, the number of the last that names it too."""
    return Spec(_gathered_shape(shape[: len(indices)], indices), dtypes.INT64)


def are_few(indices: Sequence[Tensor], shape: Shape) -> bool:
    """Whether sorting these costs less than a pass over all places of `shape`."""
    count = prod(broadcast_shapes(*[index._shape for index in indices]))
    return bool(indices) and 16 * count < prod(shape[: len(indices)])


def _scatter_values_grad(g: Tensor, indices: tuple[Tensor, ...]) -> Tensor:
    # Of the values sent to one place only the last stays, so scatter their numbers to find it.
    picked = gather(g, *indices)
    shape = picked._shape[: picked.ndim - g.ndim + len(indices)]
    numbers = arange(shape=shape)
    if has_values() and are_few(indices, g._shape):
        stayed = last_mention(*indices, shape=g._shape) == numbers
    else:
        board = full(shape=g._shape[: len(indices)], value=0, dtype=dtypes.INT64)
        stayed = gather(scatter(board, numbers, *indices), *indices) == numbers
    trailing = (*[slice(None)] * len(shape), *[None] * (g.ndim - len(indices)))
    return where(get_slice(stayed, index=trailing), picked, 0)


@op(
    movement.scatter,
    x=lambda g, indices: scatter(g, constant(0, g._dtype), *indices),
    values=_scatter_values_grad,
    erase=lambda g, indices: _write_zeros(scatter, g, *indices),
    writes=1,
    linear=True,
    batch=lambda b, x, values, *indices: scatter(
        b.whole(x), *batch_sent(b, values, indices, x._shape)
    ),
)
def scatter(x: Spec, values: Spec, *indices: Spec) -> Spec:
    """`x` with `values` at `indices`; where an index repeats, the last value stays."""
    check_broadcasts_to(values.shape, _gathered_shape(x.shape, indices))
    return x


@op(lambda *, shape: array_module().arange(prod(shape), dtype="int64").reshape(shape))
def arange(*, shape: Shape) -> Spec:
    """0, 1, 2, ... in row-major order."""
    return Spec(shape, dtypes.INT64)


@op(lambda x: tuple(index.astype("int64") for index in np.nonzero(x)))
def nonzero(x: Spec) -> tuple[Spec, ...]:
    """The indices of the elements that are not zero, one tensor for each axis."""
    if not x.shape:
        raise ValueError("needs a tensor with an axis, got a 0-D one")
    return (Spec((unknown(),), dtypes.INT64),) * x.ndim


def along_axis(index: Tensor, axis: int) -> list[Tensor]:
    """The `indices` that take `index` along `axis` and each element's own place elsewhere."""
    return [
        index if at == axis else arange(shape=(size, *[1] * (index.ndim - at - 1)))
        for at, size in enumerate(index._shape)
    ]
