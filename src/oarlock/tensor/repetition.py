"""Broadcasting, repeating, reversing and rotating. Each result is a copy."""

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
def expand(x: Tensor, shape: Any, name: str | None = None) -> Tensor:
    """`x` broadcast to `shape`, where -1 keeps that axis."""
    wanted = integers(shape)
    own = (-1,) * (len(wanted) - x.ndim) + x._shape
    target = tuple(kept if size == -1 else size for size, kept in zip(wanted, own, strict=False))
    return fresh(ops.broadcast_to(x, shape=target))


@method
def broadcast_to(x: Tensor, shape: Any, name: str | None = None) -> Tensor:
    """`x` broadcast to `shape`, where -1 keeps that axis."""
    return expand(x, shape)


@method
def expand_as(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """`x` broadcast to the shape of `y`."""
    return fresh(ops.broadcast_to(x, shape=y._shape))


@method
def broadcast_tensors(input: Sequence[Tensor], name: str | None = None) -> list[Tensor]:
    """Each tensor broadcast to the shape that they have in common."""
    parts = some_tensors(input, "broadcast_tensors")
    common = sizes.broadcast_shapes(*[x._shape for x in parts])
    if not sizes.known(*common):  # of two unknown sizes either may be 1, which only an op can tell
        common = functools.reduce(ops.bitwise_and, [ops.equal(x, x) for x in parts])._shape
    return [fresh(ops.broadcast_to(x, shape=common)) for x in parts]


@method
def broadcast_shapes(*shapes: Sequence[int]) -> list[int]:
    """The shape that all of these broadcast to. -1 is a size that is not known."""
    given = [tuple(sizes.unknown() if n == -1 else n for n in integers(shape)) for shape in shapes]
    return [n if sizes.known(n) else -1 for n in sizes.broadcast_shapes((), *given)]


@method
def broadcast_shape(x_shape: Sequence[int], y_shape: Sequence[int]) -> list[int]:
    """The shape that both broadcast to. -1 is a size that is not known."""
    return broadcast_shapes(x_shape, y_shape)


@method
@spellings(loose="repeat_times")
def tile(x: Tensor, repeat_times: Any, name: str | None = None) -> Tensor:
    """`x` repeated along each axis. The counts and the axes are matched from the end."""
    counts = integers(repeat_times)
    counts = (1,) * (x.ndim - len(counts)) + counts
    pairs = list(zip(counts, (1,) * (len(counts) - x.ndim) + x._shape, strict=True))
    spaced = ops.reshape(x, shape=tuple(n for _, size in pairs for n in (1, size)))
    repeated = fresh(ops.broadcast_to(spaced, shape=tuple(itertools.chain(*pairs))))
    return ops.reshape(repeated, shape=tuple(map(prod, pairs)))


@method
@spellings(loose="repeats")
def repeat(input: Tensor, repeats: Any) -> Tensor:
    """`tile`, under PyTorch's name."""
    return tile(input, repeats)


@method
def repeat_interleave(
    x: Tensor,
    repeats: Any,
    axis: int | None = None,
    name: str | None = None,
    *,
    output_size: int | None = None,
) -> Tensor:
    """Each slice along `axis`, or each element, repeated in its place: by one count, or its own."""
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
def flip(x: Tensor, axis: Any, name: str | None = None) -> Tensor:
    """`x` backwards along the given axes."""
    axes = [one_axis(item, x.ndim, "flip") for item in integers(axis)]
    index = tuple(slice(None, None, -1 if at in axes else None) for at in range(x.ndim))
    return fresh(ops.get_slice(x, index=index))


reverse = synonym("reverse", flip)


@method
def roll(x: Tensor, shifts: Any, axis: Any = None, name: str | None = None) -> Tensor:
    """`x` shifted along axes, or along all its elements; what leaves one end enters the other."""
    steps, axes = integers(shifts), () if axis is None else integers(axis)
    if len(steps) != max(len(axes), 1):
        raise InvalidArgument(f"roll: needs one shift for each axis, got {shifts} and {axis}")
    if not axes or not x.ndim:
        return ops.reshape(roll(ravel(x), steps, axes or 0), shape=x._shape)
    pairs = tuple(zip([one_axis(item, x.ndim, "roll") for item in axes], steps, strict=True))
    whole: Any = rolled if has_values() else rolled.op.composite  # whose counts may be unknown
    return whole(x, steps=pairs)


@method
def rot90(x: Tensor, k: int = 1, axes: Sequence[int] = (0, 1), name: str | None = None) -> Tensor:
    """`x` after `k` quarter turns, from the first of `axes` towards the second."""
    plane = [one_axis(axis, x.ndim, "rot90") for axis in axes]
    if len(plane) != 2 or plane[0] == plane[1]:
        raise InvalidArgument(f"rot90: needs two distinct axes, got {axes}")
    flipped = ([], plane[:1], plane, plane[1:])[k % 4]
    return flip(ops.swap_axes(x, *plane) if k % 2 else x, flipped)


@spellings
def cartesian_prod(x: Sequence[Tensor], name: str | None = None) -> Tensor:
    """A row for each way to take one element of each vector."""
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
    """A row for each way to choose `r` elements of a vector."""
    if x.ndim != 1:
        raise TypeError(f"combinations: needs a vector, got shape {list(x._shape)}")
    if r < 0:
        raise InvalidArgument(f"combinations: r must not be negative, got {r}")
    choose = itertools.combinations_with_replacement if with_replacement else itertools.combinations
    count = math.comb(max(x._shape[0] + r - 1, 0) if with_replacement else x._shape[0], r)
    flat = itertools.chain.from_iterable(choose(range(x._shape[0]), r))
    chosen = np.fromiter(flat, "int64", count * r)  # sets the memory aside first
    return ops.gather(x, ops.constant(chosen.reshape((-1, r) if r else 0)))
