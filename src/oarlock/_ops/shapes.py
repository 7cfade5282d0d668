"""Ops that rearrange elements. Axes in attributes are counted from the front."""

import functools
import itertools
from math import prod
from typing import Any, NoReturn

import numpy as np

from oarlock._backends.numpy import movement
from oarlock._core import dtypes
from oarlock._core.dispatch import op
from oarlock._core.sizes import Shape, Spec, check_broadcasts_to, differ, known, unknown
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._ops.indexing import slice_axis
from oarlock._ops.operands import check_shape, full


def _missing_size(old: Shape, given: list[int]) -> int:
    """What -1 stands for, once the sizes on both sides have cancelled."""
    left, divisor = list(old), 1
    for size in given:
        if known(size):
            divisor *= size
        elif size in left:
            left.remove(size)
        else:
            return unknown()
    count = prod(size for size in left if known(size))
    symbols = [size for size in left if not known(size)]
    if not symbols:
        return count // divisor if divisor else -1
    return symbols[0] if len(symbols) == 1 and count == divisor else unknown()


def read_zeros(old: Shape, new: Shape) -> Shape:
    """`new`, in which a 0 keeps that size of `old`, unless there are no elements."""
    if 0 not in old:
        return tuple(old[i] if n == 0 and i < len(old) else n for i, n in enumerate(new))
    # A zero is then a size, and -1 makes up the sizes that are not zero.
    left = prod(n for n in old if n != 0) // prod(n for n in new if n not in (0, -1))
    return tuple(left if n == -1 else n for n in new)


@op(
    lambda x, *, shape: x.reshape(read_zeros(x.shape, shape) if 0 in shape else shape),
    x=lambda g, x_shape: reshape(g, shape=x_shape),
    put_back=lambda base, view, shape: reshape(view, shape=base._shape),
    kernel_checks=True,
    linear=True,
    batch=lambda b, x, shape: reshape(b.whole(x), shape=(b.count, *shape)),
)
def reshape(x: Spec, *, shape: Shape) -> Spec:
    """A view in `shape`, of which one size may be -1. A computed one may turn out to be 0."""
    if 0 in shape and known(*x.shape):
        shape = read_zeros(x.shape, shape)
    given = [size for size in shape if size != -1]
    result = [_missing_size(x.shape, given) if size == -1 else size for size in shape]
    negative = any(known(size) and size < 0 for size in result)
    if negative or len(given) < len(shape) - 1 or differ(prod(result), prod(x.shape)):
        raise ValueError(f"shape {list(x.shape)} must have as many elements as {list(shape)}")
    return Spec(result, x.dtype)


def inverse_permutation(perm: Shape) -> Shape:
    return tuple(sorted(range(len(perm)), key=perm.__getitem__))


@op(
    lambda x, *, perm: x.transpose(perm),
    x=lambda g, perm: transpose(g, perm=inverse_permutation(perm)),
    put_back=lambda base, view, perm: transpose(view, perm=inverse_permutation(perm)),
    kernel_checks=True,
    linear=True,
    batch=lambda b, x, perm: transpose(b.whole(x), perm=(0, *[axis + 1 for axis in perm])),
)
def transpose(x: Spec, *, perm: Shape) -> Spec:
    """A view whose axis i is axis `perm[i]` of `x`."""
    if sorted(perm) != list(range(x.ndim)):
        raise ValueError(f"needs a permutation of {x.ndim} axes, got {list(perm)}")
    return Spec([x.shape[axis] for axis in perm], x.dtype)


def _refuse_write(*_: Any, **__: Any) -> NoReturn:
    raise InvalidArgument("a broadcast view cannot be written to; clone it first")


@op(
    lambda x, *, shape: np.broadcast_to(x, shape),
    x=lambda g: g,
    put_back=_refuse_write,
    kernel_checks=True,
    linear=True,
    batch=lambda b, x, shape: broadcast_to(b.aligned(x, len(shape)), shape=(b.count, *shape)),
)
def broadcast_to(x: Spec, *, shape: Shape) -> Spec:
    """A read-only view that repeats `x`. Copy it before it reaches a user."""
    check_broadcasts_to(x.shape, check_shape(shape))
    return Spec(shape, x.dtype)


def _concat_grads(g: Tensor, needs: list[bool], parts_shape: list[Shape], axis: int) -> list[Any]:
    ends = list(itertools.accumulate(shape[axis] for shape in parts_shape))
    spans = zip(needs, [0, *ends], ends, strict=False)
    return [slice_axis(g, axis, start, end) if need else None for need, start, end in spans]


@op(movement.concat, grads=_concat_grads, kernel_checks=True, linear=True, batch="axes")
def concat(*parts: Spec, axis: int) -> Spec:
    """Tensors of one type, joined along `axis`."""
    shapes = [part.shape for part in parts]
    others = [(*shape[:axis], 0, *shape[axis + 1 :]) for shape in shapes]
    lacks_axis = any(len(shape) <= axis for shape in shapes)
    if lacks_axis or any(differ(others[0], rest) for rest in others):
        raise ValueError(f"shapes must agree except in axis {axis}, got {list(map(list, shapes))}")
    shape = [next(filter(known, sizes), sizes[0]) for sizes in zip(*others, strict=True)]
    shape[axis] = sum(shape[axis] for shape in shapes)
    return Spec(shape, parts[0].dtype)


def _split_grads(g: tuple[Any, ...], x_shape: Shape, sizes: Shape, axis: int) -> list[Tensor]:
    dtype = next(part._dtype for part in g if part is not None)
    parts = [
        full(shape=(*x_shape[:axis], size, *x_shape[axis + 1 :]), value=0, dtype=dtype)
        if part is None
        else part
        for part, size in zip(g, sizes, strict=True)
    ]
    return [concat(*parts, axis=axis)]


@op(movement.split, grads=_split_grads, linear=True, batch="axes")
def split(x: Spec, *, sizes: Shape, axis: int) -> tuple[Spec, ...]:
    """Copies of consecutive parts of `x`, whose sizes along `axis` add up to its own."""
    if differ(sum(check_shape(sizes)), x.shape[axis]):
        raise ValueError(f"sections must add up to {x.shape[axis]}, got {list(sizes)}")
    return tuple(Spec((*x.shape[:axis], size, *x.shape[axis + 1 :]), x.dtype) for size in sizes)


@op(lambda x, *, axis: np.array(x.shape[axis], np.int64))
def size(x: Spec, *, axis: int) -> Spec:
    """One size as a 0-D tensor: how a graph computes a Symbol."""
    return Spec((), dtypes.INT64)


@functools.cache
def _swapped(rank: int, first: int, second: int) -> Shape:
    perm = list(range(rank))
    perm[first], perm[second] = perm[second], perm[first]
    return tuple(perm)


def swap_axes(x: Tensor, first: int = -2, second: int = -1) -> Tensor:
    return transpose(x, perm=_swapped(len(x._data.shape), first, second))


def move_axis(x: Tensor, source: int, destination: int) -> Tensor:
    perm = list(range(x.ndim))
    perm.insert(destination % x.ndim, perm.pop(source))
    return x if perm == sorted(perm) else transpose(x, perm=tuple(perm))


def insert_axes(x: Tensor, axes: Shape) -> Tensor:
    """A view with size 1 at each of `axes`, which count from the front of the result."""
    shape = list(x._shape)
    for axis in sorted(axes):
        shape.insert(axis, 1)
    return reshape(x, shape=tuple(shape))
