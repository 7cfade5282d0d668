"""The same elements in another shape, order of axes or type."""

from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.writes import reshaping_in_place
from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck, InvalidArgument
from oarlock._ops import discrete
from oarlock._ops.shapes import read_zeros
from oarlock.tensor._arguments import integers, one_axis
from oarlock.tensor._methods import F, extends_tensor, method, synonym, twin
from oarlock.tensor._spellings import spellings
from oarlock.tensor.construction import to_tensor
from oarlock.tensor.layout import reshaped

__all__ = [
    "atleast_1d",
    "atleast_2d",
    "atleast_3d",
    "cast",
    "flatten",
    "matrix_transpose",
    "moveaxis",
    "numel",
    "permute",
    "rank",
    "ravel",
    "reshape",
    "shape",
    "squeeze",
    "swapaxes",
    "swapdims",
    "t",
    "transpose",
    "unflatten",
    "unsqueeze",
]


def _method_and_reshaping_twin(function: F) -> F:
    twin(spellings(reshaping_in_place(function), **getattr(function, "spelling", {})))
    return method(function)


@spellings
def shape(input: Tensor) -> Tensor:
    """The sizes as an int64 tensor; in a Program, those of each run."""
    sizes = [ops.full(shape=(1,), value=size, dtype=dtypes.INT64) for size in input._shape]
    return (
        ops.concat(*sizes, axis=0) if sizes else ops.full(shape=(0,), value=0, dtype=dtypes.INT64)
    )


@method
def numel(x: Tensor, name: str | None = None) -> Tensor:
    """The number of elements, as a 0-D int64 tensor."""
    return ops.full(shape=(), value=prod(x._shape), dtype=dtypes.INT64)


@method
def rank(input: Tensor) -> Tensor:
    """The number of axes, as a 0-D int32 tensor."""
    return ops.full(shape=(), value=input.ndim, dtype=dtypes.INT32)


def _cast(x: Tensor, dtype: np.dtype) -> Tensor:
    if x._node is None or dtype.kind not in "iu" or not dtypes.is_floating(x._dtype):
        return ops.cast(x, dtype)
    return ops.convert(discrete.trunc(x), dtype=dtype)  # backward reaches `x`, with zeros


@_method_and_reshaping_twin
def cast(x: Tensor, dtype: Any) -> Tensor:
    """`x` in another dtype; `x` itself if it has that one."""
    return _cast(x, dtypes.to_numpy(dtype))


@method
def astype(x: Tensor, dtype: Any) -> Tensor:
    """`x` in another dtype; `x` itself if it has that one."""
    return _cast(x, dtypes.to_numpy(dtype))


@_method_and_reshaping_twin
@spellings(loose="shape")
def reshape(x: Tensor, shape: Any, name: str | None = None) -> Tensor:
    """`x` in `shape`, where -1 takes what is left and 0 keeps that axis."""
    sizes = integers(shape)
    return reshaped(x, read_zeros(x._shape, sizes) if 0 in sizes else sizes)


@_method_and_reshaping_twin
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
def ravel(input: Tensor) -> Tensor:
    """All elements as a vector."""
    return reshaped(input, (prod(input._shape),))


@method
def unflatten(x: Tensor, axis: int, shape: Any, name: str | None = None) -> Tensor:
    """`x` with one axis split into `shape`, of which one size may be -1."""
    at, sizes = one_axis(axis, x.ndim, "unflatten"), integers(shape)
    given = prod(size for size in sizes if size != -1)
    if sizes.count(-1) == 1 and given != 0:
        sizes = tuple(x._shape[at] // given if size == -1 else size for size in sizes)
    return ops.reshape(x, shape=(*x._shape[:at], *sizes, *x._shape[at + 1 :]))


@_method_and_reshaping_twin
def squeeze(x: Tensor, axis: Any = None, name: str | None = None) -> Tensor:
    """A view without the axes of size 1, among those given or else among all.

    A Program fixes ranks: a free size that is named must be 1 when it runs, and any other stays.
    """
    axes = [one_axis(item, x.ndim, "squeeze") for item in (() if axis is None else integers(axis))]
    among = (axes or range(x.ndim)) if x.ndim else ()
    ones = [at for at in among if ops.same_size(x._shape[at], 1, presumed=bool(axes))]
    return ops.reshape(x, shape=tuple(n for at, n in enumerate(x._shape) if at not in ones))


@_method_and_reshaping_twin
def unsqueeze(x: Tensor, axis: Any, name: str | None = None) -> Tensor:
    """A view with axes of size 1 inserted, one after the other."""
    sizes = list(x._shape)
    for item in integers(axis):
        sizes.insert(one_axis(item, len(sizes) + 1, "unsqueeze"), 1)
    return ops.reshape(x, shape=tuple(sizes))


def _each_with_axes(inputs: tuple[Any, ...], new_axes: Callable[[int], tuple[int, ...]]) -> Any:
    listed = inputs[0] if len(inputs) == 1 and isinstance(inputs[0], list | tuple) else ()
    if listed and all(isinstance(x, Tensor) for x in listed):
        inputs = tuple(listed)
    tensors = [x if isinstance(x, Tensor) else to_tensor(x) for x in inputs]
    results = [ops.insert_axes(x, axes) if (axes := new_axes(x.ndim)) else x for x in tensors]
    return results[0] if len(results) == 1 else results


@method
def atleast_1d(*inputs: Any, name: str | None = None) -> Any:
    """Each input with one axis or more; a list, if there are several."""
    return _each_with_axes(inputs, lambda rank: tuple(range(1 - rank)))


@method
def atleast_2d(*inputs: Any, name: str | None = None) -> Any:
    """Each input with two axes or more, a vector as a row; a list, if there are several."""
    return _each_with_axes(inputs, lambda rank: tuple(range(2 - rank)))


@method
def atleast_3d(*inputs: Any, name: str | None = None) -> Any:
    """Each input with three axes or more, as in NumPy; a list, if there are several."""
    return _each_with_axes(inputs, lambda rank: {0: (0, 1, 2), 1: (0, 2), 2: (2,)}.get(rank, ()))


@_method_and_reshaping_twin
def transpose(
    x: Tensor, perm: Any = None, name: Any = None, *, dim0: Any = None, dim1: Any = None
) -> Tensor:
    """A view whose axis i is axis `perm[i]` of `x`. Two ints in place of `perm` swap those axes.

    Axes beyond the end of `perm` stay where they are.
    """
    if not isinstance(perm, list | tuple):
        pair = [axis for axis in (perm, name, dim0, dim1) if isinstance(axis, int | np.integer)]
        if len(pair) == 2:
            first, second = (one_axis(axis, x.ndim, "transpose") for axis in pair)
            return ops.swap_axes(x, first, second) if x.ndim else ops.transpose(x, perm=())
    named = [one_axis(axis, x.ndim, "transpose") for axis in perm]
    return ops.transpose(x, perm=(*named, *range(len(named), x.ndim)))


swapaxes, swapdims = synonym("swapaxes", transpose), synonym("swapdims", transpose)


@method
@spellings(loose="dims")
def permute(input: Tensor, dims: Any) -> Tensor:
    """A view whose axis i is axis `dims[i]` of `input`."""
    return transpose(input, integers(dims))


@method
def moveaxis(x: Tensor, source: Any, destination: Any, name: str | None = None) -> Tensor:
    """A view with the axes `source` at the places `destination`, and the others in order."""
    try:
        sources, places = (
            [one_axis(axis, x.ndim, "moveaxis") for axis in integers(axes)]
            for axes in (source, destination)
        )
    except InvalidArgument as error:
        raise FailedCheck(*error.args) from None
    if not len(sources) == len(places) == len(set(sources)) == len(set(places)):
        raise FailedCheck(
            f"moveaxis: needs as many distinct sources as places, got {source} and {destination}"
        )
    perm = [axis for axis in range(x.ndim) if axis not in sources]
    for place, axis in sorted(zip(places, sources, strict=True)):
        perm.insert(place, axis)
    return ops.transpose(x, perm=tuple(perm[: x.ndim]))


@_method_and_reshaping_twin
def t(input: Tensor, name: str | None = None) -> Tensor:
    """The transpose of a matrix; a vector or a number as it is."""
    if input.ndim > 2:
        raise InvalidArgument(f"t: needs two axes at most, got shape {list(input._shape)}")
    return input.T


@method
def matrix_transpose(x: Tensor, name: str | None = None) -> Tensor:
    """A view with the last two axes swapped."""
    if x.ndim < 2:
        raise InvalidArgument(f"matrix_transpose: needs two axes, got shape {list(x._shape)}")
    return ops.swap_axes(x)


@extends_tensor
class _Axes(Tensor):
    mT = property(matrix_transpose)

    @property
    def T(self) -> Tensor:
        """A view with all axes reversed."""
        return self if self.ndim < 2 else ops.transpose(self, perm=tuple(range(self.ndim))[::-1])

    def dim(self) -> int:
        """The number of axes."""
        return self.ndim

    ndimension = dim
