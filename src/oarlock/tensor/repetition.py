"""Broadcasting, repeating, reversing and rotating. Each result is a copy.

Shared arguments:
    x, input: A tensor of any shape.
    shape: The sizes of the result, matched with those of `x` from the end. Only a size of 1 can
        grow, and -1 keeps a size as it is.
"""

from __future__ import annotations

import functools
import itertools
import math
from collections.abc import Sequence
from math import prod
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._core import sizes
from oarlock._core.context import has_values
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._fused.padding import rolled
from oarlock._ops.selection import repeat_indices, take
from oarlock._typing import IntLike, IntsLike, ShapeLike
from oarlock.tensor._arguments import integer, integers, one_axis
from oarlock.tensor._methods import method, synonym
from oarlock.tensor._spellings import spellings
from oarlock.tensor.joining import some_tensors, stack
from oarlock.tensor.layout import fresh
from oarlock.tensor.manipulation import ravel

__all__ = [
    "broadcast_shape",
    "broadcast_shapes",
    "broadcast_tensors",
    "broadcast_to",
    "cartesian_prod",
    "combinations",
    "expand",
    "expand_as",
    "flip",
    "repeat_interleave",
    "reverse",
    "roll",
    "rot90",
    "tile",
]


@method
@spellings(loose="shape")
def expand(x: Tensor, shape: ShapeLike, name: str | None = None) -> Tensor:
    """`x` broadcast to `shape`, whose sizes may also be given one by one.

    Returns:
        A tensor of `shape`. Unlike in PyTorch it is a copy, and no view.

    Example:
        >>> column = paddle.to_tensor([[1], [2]])
        >>> paddle.expand(column, [-1, 3]).tolist()
        [[1, 1, 1], [2, 2, 2]]
    """
    wanted = integers(shape)
    own = (-1,) * (len(wanted) - x.ndim) + x._shape
    target = tuple(kept if size == -1 else size for size, kept in zip(wanted, own, strict=False))
    return fresh(ops.broadcast_to(x, shape=target))


@method
def broadcast_to(x: Tensor, shape: ShapeLike, name: str | None = None) -> Tensor:
    """A copy of `x`, broadcast to `shape`."""
    return expand(x, shape)


@method
def expand_as(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """`x` broadcast to the shape of `y`.

    Args:
        y: A tensor of which only the shape is read.

    Returns:
        A copy with the shape of `y` and the dtype of `x`.

    Example:
        >>> row = paddle.to_tensor([1, 2])
        >>> row.expand_as(paddle.zeros([2, 2])).tolist()
        [[1, 2], [1, 2]]
    """
    return fresh(ops.broadcast_to(x, shape=y._shape))


@method
def broadcast_tensors(input: Sequence[Tensor], name: str | None = None) -> list[Tensor]:
    """Each tensor broadcast to the shape that they have in common.

    Args:
        input: A list of tensors.
    """
    parts = some_tensors(input, "broadcast_tensors")
    common = sizes.broadcast_shapes(*[x._shape for x in parts])
    if not sizes.known(*common):  # of two unknown sizes either may be 1, which only an op can tell
        common = functools.reduce(ops.bitwise_and, [ops.equal(x, x) for x in parts])._shape
    return [fresh(ops.broadcast_to(x, shape=common)) for x in parts]


@method
def broadcast_shapes(*shapes: ShapeLike) -> list[int]:
    """The shape that all of these broadcast to. -1 is a size that is not known."""
    given = [tuple(sizes.unknown() if n == -1 else n for n in integers(shape)) for shape in shapes]
    return [n if sizes.known(n) else -1 for n in sizes.broadcast_shapes((), *given)]


@method
def broadcast_shape(x_shape: ShapeLike, y_shape: ShapeLike) -> list[int]:
    """The shape that `x_shape` and `y_shape` broadcast to. -1 is a size that is not known."""
    return broadcast_shapes(x_shape, y_shape)


@method
@spellings(loose="repeat_times")
def tile(x: Tensor, repeat_times: IntsLike, name: str | None = None) -> Tensor:
    """The whole of `x`, repeated along each axis.

    Args:
        repeat_times: The count for each axis, in a list or one by one. Counts and axes are matched
            from the end, and whichever are fewer get ones in front.

    Returns:
        A new tensor, each of whose sizes is that of `x` times its count.

    Example:
        >>> x = paddle.to_tensor([1, 2])
        >>> paddle.tile(x, [2, 2]).tolist()
        [[1, 2, 1, 2], [1, 2, 1, 2]]
    """
    counts = integers(repeat_times)
    counts = (1,) * (x.ndim - len(counts)) + counts
    pairs = list(zip(counts, (1,) * (len(counts) - x.ndim) + x._shape, strict=True))
    spaced = ops.reshape(x, shape=tuple(n for _, size in pairs for n in (1, size)))
    repeated = fresh(ops.broadcast_to(spaced, shape=tuple(itertools.chain(*pairs))))
    return ops.reshape(repeated, shape=tuple(map(prod, pairs)))


@method
@spellings(loose="repeats")
def repeat(input: Tensor, repeats: IntsLike) -> Tensor:
    """The whole of `input`, repeated along each axis: PyTorch's name for `tile`.

    Args:
        repeats: The count for each axis, in a list or one by one, matched from the end.

    Returns:
        A new tensor, each of whose sizes is that of `input` times its count.

    Example:
        >>> x = paddle.to_tensor([1, 2])
        >>> x.repeat(2, 1).tolist()
        [[1, 2], [1, 2]]
    """
    return tile(input, repeats)


@method
def repeat_interleave(
    x: Tensor,
    repeats: IntLike,
    axis: IntLike | None = None,
    name: str | None = None,
    *,
    output_size: IntLike | None = None,
) -> Tensor:
    """`x` with each slice along `axis` repeated in its place.

    Args:
        repeats: One count for all slices, or a tensor with a count for each.
        axis: The axis to repeat along. With None, `x` is flattened first.
        output_size: The size that the result must have along `axis`. It is only checked.

    Returns:
        A new tensor whose size along `axis` is the sum of the counts.

    Example:
        >>> x = paddle.to_tensor([1, 2])
        >>> paddle.repeat_interleave(x, 2).tolist()
        [1, 1, 2, 2]
        >>> x.repeat_interleave(paddle.to_tensor([3, 1])).tolist()
        [1, 1, 1, 2]
    """
    x = ravel(x) if axis is None or not x.ndim else x
    at = one_axis(axis or 0, x.ndim, "repeat_interleave")
    before, size, after = x._shape[:at], x._shape[at], x._shape[at + 1 :]
    if isinstance(repeats, Tensor) and repeats._shape not in ((), (1,)):
        out = take(x, repeat_indices(repeats, size=size), axis=at)
    else:
        count = integer(repeats)
        copies = ops.broadcast_to(
            ops.insert_axes(x, (at + 1,)), shape=(*before, size, count, *after)
        )
        out = ops.reshape(fresh(copies), shape=(*before, size * count, *after))
    if output_size is not None and sizes.differ(out._shape[at], output_size):
        raise InvalidArgument(
            f"repeat_interleave: output_size must be {out._shape[at]}, got {output_size}"
        )
    return out


@method
def flip(x: Tensor, axis: IntsLike, name: str | None = None) -> Tensor:
    """`x` backwards along the given axes.

    Args:
        axis: The axis or axes to reverse. A negative one counts from the end.

    Returns:
        A copy with the shape of `x`.

    Example:
        >>> x = paddle.to_tensor([[1, 2], [3, 4]])
        >>> x.flip(-1).tolist()
        [[2, 1], [4, 3]]
    """
    axes = [one_axis(item, x.ndim, "flip") for item in integers(axis)]
    index = tuple(slice(None, None, -1 if at in axes else None) for at in range(x.ndim))
    return fresh(ops.get_slice(x, index=index))


reverse = synonym("reverse", flip)


@method
def roll(
    x: Tensor, shifts: IntsLike, axis: IntsLike | None = None, name: str | None = None
) -> Tensor:
    """`x` shifted in a ring: what leaves one end of an axis enters at the other.

    Args:
        shifts: How many places elements move towards the end, or if negative towards the start: one
            number for each of `axis`.
        axis: The axis or axes to shift along. With None, the elements shift as if `x` were flat.

    Returns:
        A copy with the shape of `x`.

    Example:
        >>> x = paddle.to_tensor([[1, 2, 3], [4, 5, 6]])
        >>> paddle.roll(x, 1, axis=1).tolist()
        [[3, 1, 2], [6, 4, 5]]
    """
    steps, axes = integers(shifts), () if axis is None else integers(axis)
    if len(steps) != max(len(axes), 1):
        raise InvalidArgument(f"roll: needs one shift for each axis, got {shifts} and {axis}")
    if not axes or not x.ndim:
        return ops.reshape(roll(ravel(x), steps, axes or 0), shape=x._shape)
    pairs = tuple(zip([one_axis(item, x.ndim, "roll") for item in axes], steps, strict=True))
    whole: Any = rolled if has_values() else rolled.op.composite  # whose counts may be unknown
    return whole(x, steps=pairs)


@method
def rot90(x: Tensor, k: int = 1, axes: IntsLike = (0, 1), name: str | None = None) -> Tensor:
    """`x` after `k` quarter turns, from the first of `axes` towards the second."""
    plane = [one_axis(axis, x.ndim, "rot90") for axis in integers(axes)]
    if len(plane) != 2 or plane[0] == plane[1]:
        raise InvalidArgument(f"rot90: needs two distinct axes, got {axes}")
    flipped = ([], plane[:1], plane, plane[1:])[k % 4]
    return flip(ops.swap_axes(x, *plane) if k % 2 else x, flipped)


@spellings
def cartesian_prod(x: Sequence[Tensor], name: str | None = None) -> Tensor:
    """A row for each way to take one element of each vector.

    Args:
        x: A list of vectors.
    """
    vectors = some_tensors(x, "cartesian_prod")
    if any(vector.ndim != 1 for vector in vectors):
        raise InvalidArgument(f"cartesian_prod: needs vectors, got ranks {[v.ndim for v in x]}")
    count, grid = len(vectors), tuple(vector._shape[0] for vector in vectors)
    columns = [
        ravel(expand(ops.insert_axes(vector, tuple(range(1, count - i))), grid))
        for i, vector in enumerate(vectors)
    ]
    return columns[0] if count == 1 else stack(columns, 1)


@method
def combinations(
    x: Tensor, r: int = 2, with_replacement: bool = False, name: str | None = None
) -> Tensor:
    """A row for each way to choose `r` elements of a vector, without regard to their order.

    Args:
        x: The vector.
        with_replacement: Whether an element may be chosen more than once.
    """
    if x.ndim != 1:
        raise TypeError(f"combinations: needs a vector, got shape {list(x._shape)}")
    if r < 0:
        raise InvalidArgument(f"combinations: r must not be negative, got {r}")
    choose = itertools.combinations_with_replacement if with_replacement else itertools.combinations
    count = math.comb(max(x._shape[0] + r - 1, 0) if with_replacement else x._shape[0], r)
    flat = itertools.chain.from_iterable(choose(range(x._shape[0]), r))
    chosen = np.fromiter(flat, "int64", count * r)  # sets the memory aside first
    return ops.gather(x, ops.constant(chosen.reshape((-1, r) if r else 0)))
