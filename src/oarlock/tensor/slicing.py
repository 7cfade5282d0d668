"""Slices and diagonals by name: reading them, and replacing them.

Shared arguments:
    axes: The axes to slice. The others stay whole.
    starts: The first position along each of `axes`. A negative one counts from the end.
    ends: The position before which each slice stops. As in Python, it may lie beyond the end.
    strides: The step along each of `axes`. A negative one goes backwards.
    offset: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.
    axis1, dim1: The axis that counts the rows of each matrix.
    axis2, dim2: The axis that counts the columns.
"""

from __future__ import annotations

import builtins
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.writes import overwrite, update
from oarlock._core.calls import public
from oarlock._core.sizes import Symbol, differ, known, larger, smaller
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck, InvalidArgument
from oarlock._ops.strides import restride
from oarlock._typing import IntLike, IntsLike, NumberLike, ShapeLike
from oarlock.tensor._arguments import existing_axis, integer, integers, number, one_axis
from oarlock.tensor._methods import method, method_and_twin
from oarlock.tensor.layout import fresh

__all__ = [
    "crop",
    "diagonal",
    "diagonal_scatter",
    "narrow",
    "select_scatter",
    "slice",
    "slice_scatter",
    "strided_slice",
    "trace",
]


def _index(x: Tensor, axes: Any, *bounds: Any, caller: str) -> ops.Index:
    """The basic index for starts, ends and perhaps strides along `axes`."""
    columns = [integers(column) for column in (axes, *bounds)]
    if len(set(map(len, columns))) > 1:
        raise InvalidArgument(
            f"{caller}: needs bounds for each axis, got {list(map(list, columns))}"
        )
    index = [builtins.slice(None)] * x.ndim
    for axis, *span in zip(*columns, strict=True):
        index[one_axis(axis, x.ndim, caller)] = builtins.slice(*span)
    return tuple(index)


@method
def slice(input: Tensor, axes: IntsLike, starts: IntsLike, ends: IntsLike) -> Tensor:
    """The part of `input` from `starts` to `ends` along `axes`, as `input[start:end]` gives it.

    Args:
        input: A tensor of any shape.

    Returns:
        A view with as many axes as `input`.

    Example:
        >>> x = paddle.to_tensor([[1, 2, 3], [4, 5, 6]])
        >>> paddle.slice(x, axes=[1], starts=[1], ends=[100]).tolist()
        [[2, 3], [5, 6]]
    """
    return ops.get_slice(input, index=_index(input, axes, starts, ends, caller="slice"))


@method
def strided_slice(
    x: Tensor,
    axes: IntsLike,
    starts: IntsLike,
    ends: IntsLike,
    strides: IntsLike,
    name: str | None = None,
) -> Tensor:
    """A view from `starts` to `ends` along `axes`, in steps of `strides`."""
    return ops.get_slice(x, index=_index(x, axes, starts, ends, strides, caller="strided_slice"))


@method
def narrow(input: Tensor, dim: IntLike, start: IntLike, length: IntLike) -> Tensor:
    """A view of `length` slices along `dim`, from `start`."""
    at, start, length = existing_axis(input, dim, "narrow"), integer(start), integer(length)
    size = input._shape[at]
    first = start + size if known(start) and start < 0 else start
    if known(first, length, size) and not 0 <= first <= first + length <= size:
        raise FailedCheck(f"narrow: needs a range within {size}, got {length} from {start}")
    return ops.slice_axis(input, at, first, first + length)


@public
def crop(
    x: Tensor,
    shape: ShapeLike | None = None,
    offsets: IntsLike | None = None,
    name: str | None = None,
) -> Tensor:
    """A copy of a block of `x`.

    Args:
        shape: The block's size along each axis, where -1 reaches to the end. None means -1 for all.
        offsets: Where it starts along each axis. None means 0 for all.
    """
    sizes = (-1,) * x.ndim if shape is None else integers(shape)
    starts = (0,) * x.ndim if offsets is None else integers(offsets)
    if not len(sizes) == len(starts) == x.ndim or any(known(n) and n < 0 for n in starts):
        raise InvalidArgument(
            f"crop: needs {x.ndim} sizes and offsets from zero up, got {shape} and {offsets}"
        )
    for axis, (start, size) in enumerate(zip(starts, sizes, strict=True)):
        rest = x._shape[axis] - start
        if isinstance(size, Symbol) and size.kind == "item":  # it may be fed as -1
            size -= smaller(size, 0) * (rest + 1)
        x = narrow(x, axis, start, rest if size == -1 else size)
    return fresh(x)


@method
def slice_scatter(
    x: Tensor,
    value: Tensor,
    axes: IntsLike,
    starts: IntsLike,
    ends: IntsLike,
    strides: IntsLike,
    name: str | None = None,
) -> Tensor:
    """A copy of `x` with `value` in place of the part that `strided_slice` would give."""
    index = _index(x, axes, starts, ends, strides, caller="slice_scatter")
    return ops.set_slice(x, ops.cast(value, x._dtype), index=index)


@method
def select_scatter(
    x: Tensor, values: Tensor, axis: IntLike, index: IntLike, name: str | None = None
) -> Tensor:
    """A copy of `x` with `values` in place of slice `index` along `axis`, which they lack."""
    before = [builtins.slice(None)] * one_axis(axis, x.ndim, "select_scatter")
    return ops.set_slice(x, ops.cast(values, x._dtype), index=(*before, integer(index)))


def _diagonal(x: Tensor, offset: Any, axis1: Any, axis2: Any, caller: str) -> dict[str, Any]:
    """The attributes with which `restride` shows a diagonal."""
    first, second = one_axis(axis1, x.ndim, caller), one_axis(axis2, x.ndim, caller)
    if first == second:
        raise InvalidArgument(
            f"{caller}: needs two distinct axes, got {axis1} and {axis2} of shape {list(x._shape)}"
        )
    offset = integer(offset)
    starts = {first: larger(-offset, 0), second: larger(offset, 0)}
    length = larger(smaller(*[x._shape[axis] - start for axis, start in starts.items()]), 0)
    others = [axis for axis in range(x.ndim) if axis not in starts]
    return {
        "shape": (*[x._shape[axis] for axis in others], length),
        "steps": tuple(
            (*[int(axis == other) for other in others], int(axis in starts))
            for axis in range(x.ndim)
        ),
        "starts": tuple(starts.get(axis, 0) for axis in range(x.ndim)),
    }


@method
def diagonal(
    x: Tensor, offset: IntLike = 0, axis1: IntLike = 0, axis2: IntLike = 1, name: str | None = None
) -> Tensor:
    """A view of the diagonals of two axes. Those axes go, and the diagonal is the last one."""
    return restride(x, **_diagonal(x, offset, axis1, axis2, "diagonal"))


@method
def trace(
    x: Tensor, offset: IntLike = 0, axis1: IntLike = 0, axis2: IntLike = 1, name: str | None = None
) -> Tensor:
    """The sum along each diagonal of two axes."""
    return ops.sum_(restride(x, **_diagonal(x, offset, axis1, axis2, "trace")), axes=(x.ndim - 2,))


@method
def diagonal_scatter(
    x: Tensor,
    y: Tensor,
    offset: IntLike = 0,
    axis1: IntLike = 0,
    axis2: IntLike = 1,
    name: str | None = None,
) -> Tensor:
    """A copy of `x` with `y` in place of its diagonals.

    Args:
        y: The new values, in the shape that `diagonal` gives.
    """
    attrs = _diagonal(x, offset, axis1, axis2, "diagonal_scatter")
    if differ(y._shape, attrs["shape"]) and differ(y._shape, (1, *attrs["shape"])):
        raise InvalidArgument(
            f"diagonal_scatter: needs values of shape {list(attrs['shape'])}, got {list(y._shape)}"
        )
    values = ops.reshape(ops.cast(y, x._dtype), shape=attrs["shape"])
    return restride.op.put_back(x, values, **attrs)  # type: ignore[misc]


@method_and_twin
def fill_diagonal_tensor(
    x: Tensor,
    y: Tensor,
    offset: IntLike = 0,
    dim1: IntLike = 0,
    dim2: IntLike = 1,
    name: str | None = None,
) -> Tensor:
    """A copy of `x` with `y` in place of its diagonals.

    Args:
        y: The new values, in the shape that `diagonal` gives.
    """
    return diagonal_scatter(x, y, offset, dim1, dim2)


@method
def fill_diagonal_(
    x: Tensor, value: NumberLike, offset: IntLike = 0, wrap: bool = False, name: str | None = None
) -> Tensor:
    """Write the number `value` on a diagonal of `x`, and return `x`.

    Args:
        x: A matrix, or with no `offset` a tensor of more axes that all have one size.
        wrap: Whether the diagonal of a tall matrix starts again further down, after a gap of one
            row.
    """
    fill = ops.full(shape=(), value=number(value), dtype=x._dtype)
    if x.ndim == 2:
        rows, columns = x._shape
        row = ops.arange(shape=(rows, 1))
        turn = row % (columns + 1) if wrap else row
        on_it = (ops.arange(shape=(columns,)) == turn + offset) & (turn < columns)
        return overwrite(x, ops.where(on_it, fill, x))
    if x.ndim < 2 or offset or any(differ(size, x._shape[0]) for size in x._shape):
        raise InvalidArgument(
            f"fill_diagonal_: needs a matrix, or equal sizes and no offset, got {list(x._shape)}"
        )
    update(ops.scatter, x, fill, *[ops.arange(shape=x._shape[:1])] * x.ndim)
    return x
