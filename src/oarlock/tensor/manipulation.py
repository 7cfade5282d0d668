"""The same elements in another shape, order or type."""

from collections.abc import Sequence
from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.errors import InvalidArgument
from oarlock._core.sizes import broadcast_shapes, differ
from oarlock._core.tensor import Tensor
from oarlock.tensor._arguments import integers, one_axis
from oarlock.tensor._methods import method
from oarlock.tensor.layout import reshaped

__all__ = [
    "cast",
    "concat",
    "expand",
    "flatten",
    "masked_select",
    "reshape",
    "shape",
    "stack",
    "transpose",
    "unsqueeze",
]


def shape(input: Tensor) -> Tensor:
    """The sizes as an int64 tensor; in a Program, those of each run."""
    sizes = [ops.full(shape=(1,), value=size, dtype=dtypes.INT64) for size in input._shape]
    return (
        ops.concat(*sizes, axis=0) if sizes else ops.full(shape=(0,), value=0, dtype=dtypes.INT64)
    )


@method
def cast(x: Tensor, dtype: Any) -> Tensor:
    """`x` in another dtype; `x` itself if it has that one."""
    return ops.cast(x, dtypes.to_numpy(dtype))


@method
def astype(x: Tensor, dtype: Any) -> Tensor:
    """`x` in another dtype; `x` itself if it has that one."""
    return cast(x, dtype)


@method
def reshape(x: Tensor, shape: Any, name: str | None = None) -> Tensor:
    """`x` in `shape`, where -1 takes what is left and 0 keeps that axis."""
    sizes = integers(shape)
    if 0 in sizes and 0 not in x._shape:
        sizes = tuple(
            x._shape[i] if size == 0 and i < x.ndim else size for i, size in enumerate(sizes)
        )
    return reshaped(x, sizes)


@method
def flatten(x: Tensor, start_axis: int = 0, stop_axis: int = -1, name: str | None = None) -> Tensor:
    """`x` with the axes from `start_axis` to `stop_axis` merged into one."""
    start, stop = (one_axis(axis, x.ndim, "flatten") for axis in (start_axis, stop_axis))
    if start > stop:
        raise InvalidArgument(
            f"flatten: start_axis must not follow stop_axis, got {start} and {stop}"
        )
    sizes = x._shape
    return reshaped(x, (*sizes[:start], prod(sizes[start : stop + 1]), *sizes[stop + 1 :]))


@method
def unsqueeze(x: Tensor, axis: Any, name: str | None = None) -> Tensor:
    """A view with axes of size 1 inserted, one after the other."""
    sizes = list(x._shape)
    for item in integers(axis):
        sizes.insert(one_axis(item, len(sizes) + 1, "unsqueeze"), 1)
    return ops.reshape(x, shape=tuple(sizes))


@method
def transpose(x: Tensor, perm: Any, name: str | None = None) -> Tensor:
    """A view whose axis i is axis `perm[i]` of `x`."""
    return ops.transpose(x, perm=tuple(one_axis(axis, x.ndim, "transpose") for axis in perm))


@method
def expand(x: Tensor, shape: Any, name: str | None = None) -> Tensor:
    """A copy of `x` broadcast to `shape`, where -1 keeps that axis."""
    sizes = integers(shape)
    own = (-1,) * (len(sizes) - x.ndim) + x._shape
    target = tuple(kept if size == -1 else size for size, kept in zip(sizes, own, strict=False))
    return ops.copy(ops.broadcast_to(x, shape=target), order="C")


def concat(x: Sequence[Tensor], axis: Any = 0, name: str | None = None) -> Tensor:
    """The tensors joined along an axis that they have."""
    if not len(x):
        raise InvalidArgument("concat: needs at least one tensor, got none")
    return ops.concat(*ops.promote(*x), axis=one_axis(axis, x[0].ndim, "concat"))


def stack(x: Sequence[Tensor], axis: int = 0, name: str | None = None) -> Tensor:
    """The tensors joined along a new axis."""
    if not len(x) or any(differ(part._shape, x[0]._shape) for part in x):
        raise InvalidArgument(
            f"stack: needs tensors of one shape, got {[list(part._shape) for part in x]}"
        )
    at = one_axis(axis, x[0].ndim + 1, "stack")
    return concat([ops.insert_axes(part, (at,)) for part in x], at)


@method
def masked_select(x: Tensor, mask: Tensor, name: str | None = None) -> Tensor:
    """The elements where `mask` holds, as a vector. The two broadcast."""
    if mask._dtype != dtypes.BOOL:
        raise InvalidArgument(f"masked_select: the mask must be bool, got {mask._dtype}")
    common = broadcast_shapes(x._shape, mask._shape, (1,))
    return ops.gather(
        ops.broadcast_to(x, shape=common), *ops.nonzero(ops.broadcast_to(mask, shape=common))
    )
