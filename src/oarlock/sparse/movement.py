"""Functions that give the stored elements other places."""

from __future__ import annotations

import builtins

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.calls import publish
from oarlock._core.sizes import Spec, differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import DTypeLike, IntsLike, ShapeLike
from oarlock.sparse._tensor import Coo, Csr, checked, merged, raveled, unraveled
from oarlock.tensor._arguments import axes_of, integers, one_axis

__all__ = ["coalesce", "reshape", "slice", "sum", "transpose"]


def coalesce(x: Tensor, name: str | None = None) -> Tensor:
    """A COO tensor that stores each place once, in order."""
    return checked(x, Coo).coalesce()


def transpose(x: Tensor, perm: IntsLike, name: str | None = None) -> Tensor:
    """`x` with its axes in the order `perm`. Sparse axes must stay in front of dense ones."""
    x = checked(x)
    order, rank = [one_axis(axis, x.ndim, "transpose") for axis in integers(perm)], x._sparse_rank
    if sorted(order[:rank]) + sorted(order[rank:]) != list(range(x.ndim)):
        raise InvalidArgument(
            f"perm must order {rank} sparse axes and then {x.dense_dim()} dense ones, got {order}"
        )
    where = x._coordinates()
    values = ops.transpose(x._values, perm=(0, *(axis - rank + 1 for axis in order[rank:])))
    shape = tuple(x._shape[axis] for axis in order)
    return x._like([where[axis] for axis in order[:rank]], ops.copy(values), shape)


def reshape(x: Tensor, shape: ShapeLike, name: str | None = None) -> Tensor:
    """`x` with other sparse axes. In `shape`, one size may be -1, and 0 keeps that of its axis."""
    x = checked(x)
    sizes = [x._shape[at] if n == 0 and at < x.ndim else n for at, n in enumerate(integers(shape))]
    new = ops.reshape.op.check([Spec(x._shape, x._dtype)], {"shape": tuple(sizes)}).shape
    rank, dense = len(new) - x.dense_dim(), x._values._shape[1:]
    if rank < 1 or differ(new[rank:], dense):
        raise InvalidArgument(f"the shape must be sparse sizes and then {list(dense)}, got {sizes}")
    numbers = raveled(x._coordinates(), x._shape[: x._sparse_rank])
    return x._like(unraveled(numbers, new[:rank]), ops.copy(x._values), new)


def slice(
    x: Tensor, axes: IntsLike, starts: IntsLike, ends: IntsLike, name: str | None = None
) -> Tensor:
    """The part of `x` from `starts` up to `ends` along `axes`."""
    x = checked(x)
    axes, starts, ends = integers(axes), integers(starts), integers(ends)
    if not len(axes) == len(starts) == len(ends):
        raise InvalidArgument(f"needs a start and an end for each of the axes {list(axes)}")
    where, values, shape = x._coordinates(), x._values, list(x._shape)
    inside = ops.full(shape=values._shape[:1], value=True, dtype=dtypes.BOOL)
    for given, start, end in zip(axes, starts, ends, strict=True):
        axis = one_axis(given, x.ndim, "slice")
        kept = range(shape[axis])[builtins.slice(start, end)]
        shape[axis] = len(kept)
        if axis < len(where):
            where[axis] = where[axis] - kept.start
            inside = inside & (where[axis] >= 0) & (where[axis] < len(kept))
        else:
            values = ops.slice_axis(values, axis - len(where) + 1, start, end)
    (chosen,) = ops.nonzero(inside)
    where = [ops.gather(along, chosen) for along in where]
    return x._like(where, ops.gather(values, chosen), tuple(shape))


def sum(
    x: Tensor,
    axis: IntsLike | None = None,
    dtype: DTypeLike | None = None,
    keepdim: bool = False,
    name: str | None = None,
) -> Tensor:
    """The sums along `axis`, or over all, as a sparse tensor.

    Axes of size 1 make up what its format needs: one sparse axis for COO, and two for CSR.

    Args:
        dtype: The type that the values are converted to first. Integers add up in int64 by default.
        keepdim: Whether the summed axes stay, with size 1.
    """
    x = checked(x)
    axes, rank = axes_of(axis, x.ndim, "sum"), x._sparse_rank
    dense_axes = tuple(at - rank + 1 for at in axes if at >= rank)
    natural = dtypes.INT64 if x._dtype.kind in "biu" else x._dtype
    values = ops.cast(x._values, dtypes.to_numpy(dtype, natural))
    values = ops.sum_(values, axes=dense_axes, keepdim=keepdim)
    zeros = ops.full(shape=values._shape[:1], value=0, dtype=dtypes.INT64)
    kept = [
        (zeros, 1) if at in axes else (along, x._shape[at])
        for at, along in enumerate(x._coordinates())
        if keepdim or at not in axes
    ]
    kept += [(zeros, 1)] * ((2 if isinstance(x, Csr) else 1) - len(kept))
    where, sizes = zip(*kept, strict=True)
    return merged(x, where, values, (*sizes, *values._shape[1:]))


publish(globals(), __all__)
