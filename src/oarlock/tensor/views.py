"""Other ways to look at a tensor's memory.

Shared arguments:
    shape: The size of each axis of the result.
    stride: For each axis, the step in memory from one element to the next, counted in elements.
    offset: Where in that memory the first element lies, counted in bytes.
"""

from __future__ import annotations

from math import prod

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.history import detach
from oarlock._autograd.writes import rebind
from oarlock._core import dtypes
from oarlock._core.context import resolve
from oarlock._core.sizes import Shape, differ, known
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._ops.strides import reinterpret, restride
from oarlock._typing import DTypeLike, IntLike, IntsLike, ShapeLike
from oarlock.tensor._arguments import integer, integers, one_axis
from oarlock.tensor._methods import method
from oarlock.tensor._spellings import spellings
from oarlock.tensor.layout import can_view, has_foreign_strides, root_of
from oarlock.tensor.manipulation import ravel

__all__ = ["as_strided", "unfold", "view", "view_as"]


def _in_other_type(x: Tensor, dtype: np.dtype) -> Tensor:
    if dtype == x._dtype:
        return ops.reshape(x, shape=x._shape)
    if dtype.itemsize == x._dtype.itemsize:
        return reinterpret(x, dtype=dtype)
    if not x.ndim or differ((width := x._shape[-1] * x._dtype.itemsize) % dtype.itemsize, 0):
        raise InvalidArgument(
            f"view: the last axis must hold whole {dtype} numbers, got {x._dtype}{list(x._shape)}"
        )
    flat = reinterpret(ravel(x), dtype=dtype)
    return ops.reshape(flat, shape=(*x._shape[:-1], width // dtype.itemsize))


@method
@spellings(loose="shape_or_dtype")
def view(x: Tensor, shape_or_dtype: ShapeLike | DTypeLike, name: str | None = None) -> Tensor:
    """The same memory in another shape, or its bytes as another dtype.

    Args:
        x: The tensor to look at. If its strides do not allow the shape, this raises where `reshape`
            would copy.
        shape_or_dtype: The new sizes, in a list or one by one, of which one may be -1. Or a dtype,
            whose width rescales the last axis.

    Returns:
        A tensor that shares the memory of `x`, so that a write to either shows in both.

    Example:
        >>> x = paddle.zeros([4], "int32")
        >>> x.view([2, 2])[1] = 7
        >>> x.tolist(), x.view("uint8").shape
        ([0, 0, 7, 7], paddle.Size([16]))
    """
    if isinstance(shape_or_dtype, str | type | np.dtype | dtypes.DType | dtypes.VarType):
        return _in_other_type(x, dtypes.to_numpy(shape_or_dtype))
    x, shape = resolve(x), integers(shape_or_dtype)
    if x._link is not None and known(*x._shape, *shape) and not can_view(x, shape):
        raise InvalidArgument(
            f"view: shape {list(shape)} does not fit the strides of {list(x._shape)}; use reshape"
        )
    return ops.reshape(x, shape=shape)


@method
def view_as(x: Tensor, other: Tensor, name: str | None = None) -> Tensor:
    """The same memory in the shape of `other`."""
    return view(x, other._shape)


@method
def as_strided(
    x: Tensor, shape: ShapeLike, stride: IntsLike, offset: IntLike = 0, name: str | None = None
) -> Tensor:
    """A view of the memory behind `x`, with any shape and strides. Its elements may overlap."""
    sizes, steps = integers(shape), integers(stride)
    start, spare = divmod(integer(offset), x._dtype.itemsize)
    if len(sizes) != len(steps) or spare:
        raise InvalidArgument(
            f"as_strided: needs a stride for each size and an offset of whole elements, "
            f"got {list(sizes)}, {list(steps)} and {offset}"
        )
    x = resolve(x)
    root, _ = root_of(x)
    is_whole = x.is_contiguous() and prod(x._shape) == prod(root._shape)
    if is_whole or (root.stop_gradient and not x.stop_gradient):  # so that `x` gets a gradient
        root = x
    return restride(ravel(root), shape=sizes, steps=(steps,), starts=(start,))


@method
def unfold(
    x: Tensor, axis: IntLike, size: IntLike, step: IntLike, name: str | None = None
) -> Tensor:
    """A view of sliding windows. `axis` then counts the windows, and a new last axis runs in each.

    Args:
        axis: The axis to slide along.
        size: The length of a window.
        step: The distance from the start of one window to that of the next.
    """
    x = x if x.ndim else ravel(x)
    at, size, step = one_axis(axis, x.ndim, "unfold"), integer(size), integer(step)
    length = x._shape[at]
    if step < 1 or size < 0 or (known(length) and size > length):
        raise InvalidArgument(
            f"unfold: needs a size up to {length} and a positive step, got {size} and {step}"
        )
    steps = tuple(
        (*[(step if a == at else 1) * (a == b) for b in range(x.ndim)], int(a == at))
        for a in range(x.ndim)
    )
    shape = (*x._shape[:at], (length - size) // step + 1, *x._shape[at + 1 :], size)
    return restride(x, shape=shape, steps=steps, starts=(0,) * x.ndim)


def _row_major(shape: Shape) -> Shape:
    return tuple(prod(shape[axis + 1 :]) for axis in range(len(shape)))


@method
def set_(
    x: Tensor,
    source: Tensor | None = None,
    shape: ShapeLike | None = None,
    stride: IntsLike | None = None,
    offset: IntLike = 0,
    name: str | None = None,
) -> Tensor:
    """Make `x` show the memory of another tensor, as `as_strided` would, and return `x`.

    Args:
        source: That tensor, with the dtype of `x`. With None, `x` becomes empty.
        shape: The new shape. None means that of `source`.
        stride: The step along each axis, in elements. None means row order if `shape` is given, and
            else the strides of `source`.
    """
    if source is None:
        return rebind(x, lambda _: ops.full(shape=(0,), value=0, dtype=x._dtype))
    if not isinstance(source, Tensor) or source._dtype != x._dtype:
        raise InvalidArgument(f"set_: needs a tensor of {x._dtype}, got {source!r:.80}")
    if shape is None and stride is None and has_foreign_strides(source):
        return rebind(x, lambda _: detach(source))
    sizes = source._shape if shape is None else integers(shape)
    if stride is None:
        stride = source.strides if shape is None else _row_major(sizes)
    if shape is None:
        offset = offset or source.offset
    return rebind(x, lambda _: as_strided(detach(root_of(source)[0]), sizes, stride, offset))


@method
def resize_(
    x: Tensor, shape: ShapeLike, fill_zero: bool = False, name: str | None = None
) -> Tensor:
    """Give `x` any shape: its leading elements stay, and new ones are zero.

    Args:
        fill_zero: No effect: new elements are always zero.
    """
    sizes = integers(shape)
    count, present = prod(sizes), prod(x._shape)

    def resized(old: Tensor) -> Tensor:
        if count <= present:
            return ops.reshape(ops.slice_axis(ravel(old), 0, None, count), shape=sizes)
        padded = ops.pad_slice(ravel(old), index=(slice(present),), shape=(count,))
        return ops.reshape(padded, shape=sizes)

    return rebind(x, resized)
