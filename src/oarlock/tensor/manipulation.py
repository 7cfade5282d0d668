"""The same elements in another shape, order of axes or type.

Shared arguments:
    x, input: A tensor of any shape.
    dtype: The type to convert to, or its name, such as "float32". Floats become integers by
        rounding towards zero.
"""

from __future__ import annotations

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
from oarlock._typing import DTypeLike, IntLike, IntsLike, ShapeLike, TensorData
from oarlock.tensor._arguments import integers, one_axis
from oarlock.tensor._methods import TWINS, F, extends_tensor, method, synonym, twin
from oarlock.tensor._spellings import BadArgument, spellings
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
    """The sizes of `input` as a tensor. In a Program they are those of each run.

    There `input.shape` has -1 for a size that is not known yet.

    Returns:
        An int64 vector with an element for each axis.

    Example:
        >>> x = paddle.zeros([2, 3])
        >>> paddle.shape(x).tolist()
        [2, 3]
    """
    sizes = [ops.full(shape=(1,), value=size, dtype=dtypes.INT64) for size in input._shape]
    return (
        ops.concat(*sizes, axis=0) if sizes else ops.full(shape=(0,), value=0, dtype=dtypes.INT64)
    )


@method
def numel(x: Tensor, name: str | None = None) -> Tensor:
    """The number of elements. `x.size` gives it as a Python int.

    Returns:
        A 0-D int64 tensor.

    Example:
        >>> x = paddle.zeros([2, 3])
        >>> x.numel().item()
        6
    """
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
def cast(x: Tensor, dtype: DTypeLike) -> Tensor:
    """`x` in another dtype. Gradients pass between floating types.

    Returns:
        A tensor with the shape of `x`; `x` itself if it has that dtype.

    Example:
        >>> x = paddle.to_tensor([-1.7, 0.0, 2.9])
        >>> paddle.cast(x, "int32").tolist()
        [-1, 0, 2]
    """
    return _cast(x, dtypes.to_numpy(dtype))


@method
def astype(x: Tensor, dtype: DTypeLike) -> Tensor:
    """`x` in another dtype, as `cast` gives it.

    Returns:
        A tensor with the shape of `x`; `x` itself if it has that dtype.

    Example:
        >>> mask = paddle.to_tensor([True, False])
        >>> mask.astype("float32").tolist()
        [1.0, 0.0]
    """
    return _cast(x, dtypes.to_numpy(dtype))


@_method_and_reshaping_twin
@spellings(loose="shape")
def reshape(x: Tensor, shape: ShapeLike, name: str | None = None) -> Tensor:
    """The elements of `x`, in row order, in another shape.

    Args:
        shape: The new sizes: a list of ints or tensors, one tensor, or ints one by one. One may be
            -1, which takes what is left. 0 keeps the size that `x` has at that position.

    Returns:
        A tensor of `shape`: a view of `x` if its strides allow one, and else a copy.

    Example:
        >>> x = paddle.zeros([2, 3, 4])
        >>> paddle.reshape(x, [0, -1]).shape
        paddle.Size([2, 12])
    """
    sizes = integers(shape)
    return reshaped(x, read_zeros(x._shape, sizes) if 0 in sizes else sizes)


TWINS["reshape_"].__doc__ = """`reshape` in place: `x` itself takes the new shape.

    Returns:
        `x`.

    Example:
        >>> x = paddle.arange(6)
        >>> x.reshape_([2, -1]) is x, x.shape
        (True, paddle.Size([2, 3]))
    """


@_method_and_reshaping_twin
def flatten(
    x: Tensor, start_axis: IntLike = 0, stop_axis: IntLike = -1, name: str | None = None
) -> Tensor:
    """`x` with the axes from `start_axis` to `stop_axis` merged into one.

    Args:
        start_axis: The first of the axes to merge.
        stop_axis: The last of them, which is included. Negative axes count from the end.

    Returns:
        A tensor with the product of those sizes in their place: a view of `x` if its strides allow
        one. A 0-D `x` gives shape `[1]`.

    Example:
        >>> images = paddle.zeros([8, 3, 4, 4])
        >>> paddle.flatten(images, start_axis=1).shape
        paddle.Size([8, 48])
    """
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
def unflatten(x: Tensor, axis: IntLike, shape: ShapeLike, name: str | None = None) -> Tensor:
    """`x` with the axis `axis` split into several.

    Args:
        shape: Their sizes, whose product is the size of that axis. One may be -1.
    """
    at, sizes = one_axis(axis, x.ndim, "unflatten"), integers(shape)
    given = prod(size for size in sizes if size != -1)
    if sizes.count(-1) == 1 and given != 0:
        sizes = tuple(x._shape[at] // given if size == -1 else size for size in sizes)
    return ops.reshape(x, shape=(*x._shape[:at], *sizes, *x._shape[at + 1 :]))


@_method_and_reshaping_twin
def squeeze(x: Tensor, axis: IntsLike | None = None, name: str | None = None) -> Tensor:
    """`x` without axes of size 1.

    A Program must know the number of axes while it is built. So an axis whose size it does not know
    yet stays, unless `axis` names it: then its size must be 1 in each run.

    Args:
        axis: The axis or axes to drop, of which any with another size stays. None means all.

    Returns:
        A view of `x` with the remaining sizes.

    Example:
        >>> x = paddle.zeros([1, 3, 1])
        >>> x.squeeze().shape, x.squeeze(-1).shape
        (paddle.Size([3]), paddle.Size([1, 3]))
    """
    axes = [one_axis(item, x.ndim, "squeeze") for item in (() if axis is None else integers(axis))]
    among = (axes or range(x.ndim)) if x.ndim else ()
    ones = [at for at in among if ops.same_size(x._shape[at], 1, presumed=bool(axes))]
    return ops.reshape(x, shape=tuple(n for at, n in enumerate(x._shape) if at not in ones))


@_method_and_reshaping_twin
def unsqueeze(x: Tensor, axis: IntsLike, name: str | None = None) -> Tensor:
    """`x` with new axes of size 1.

    Args:
        axis: Where the new axis stands, with -1 for the end. Several are inserted one after the
            other, each into the result of the one before.

    Returns:
        A view of `x` with that many more axes.

    Example:
        >>> x = paddle.zeros([3])
        >>> x.unsqueeze(0).shape, x.unsqueeze([0, -1]).shape
        (paddle.Size([1, 3]), paddle.Size([1, 3, 1]))
    """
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
def atleast_1d(*inputs: TensorData, name: str | None = None) -> Any:
    """Each input with one axis or more; a list, if there are several."""
    return _each_with_axes(inputs, lambda rank: tuple(range(1 - rank)))


@method
def atleast_2d(*inputs: TensorData, name: str | None = None) -> Any:
    """Each input with two axes or more, a vector as a row; a list, if there are several."""
    return _each_with_axes(inputs, lambda rank: tuple(range(2 - rank)))


@method
def atleast_3d(*inputs: TensorData, name: str | None = None) -> Any:
    """Each input with three axes or more, as in NumPy; a list, if there are several."""
    return _each_with_axes(inputs, lambda rank: {0: (0, 1, 2), 1: (0, 2), 2: (2,)}.get(rank, ()))


@_method_and_reshaping_twin
def transpose(
    x: Tensor,
    perm: IntsLike | None = None,
    name: str | IntLike | None = None,
    *,
    dim0: IntLike | None = None,
    dim1: IntLike | None = None,
) -> Tensor:
    """`x` with its axes in another order. `x.transpose(0, 1)` swaps two, as in PyTorch.

    Args:
        perm: For each axis of the result, the axis of `x` that it is. Axes beyond its end stay
            where they are.
        name: Not used, unless it and `perm` are ints: those are then the axes to swap.
        dim0, dim1: One of two axes to swap, in place of `perm`.

    Returns:
        A view whose size i is `x.shape[perm[i]]`.

    Example:
        >>> images = paddle.zeros([8, 3, 4, 5])
        >>> paddle.transpose(images, [0, 2, 3, 1]).shape
        paddle.Size([8, 4, 5, 3])
    """
    if perm is None or isinstance(perm, int | np.integer):
        pair = [axis for axis in (perm, name, dim0, dim1) if isinstance(axis, int | np.integer)]
        if len(pair) != 2:
            raise BadArgument(f"transpose: needs a list of axes, or two to swap, got {pair}")
        first, second = (one_axis(axis, x.ndim, "transpose") for axis in pair)
        return ops.swap_axes(x, first, second) if x.ndim else ops.transpose(x, perm=())
    named = [one_axis(axis, x.ndim, "transpose") for axis in perm]
    return ops.transpose(x, perm=(*named, *range(len(named), x.ndim)))


swapaxes, swapdims = synonym("swapaxes", transpose), synonym("swapdims", transpose)


@method
@spellings(loose="dims")
def permute(input: Tensor, dims: IntsLike) -> Tensor:
    """A view whose axis i is axis `dims[i]` of `input`."""
    return transpose(input, integers(dims))


@method
def moveaxis(x: Tensor, source: IntsLike, destination: IntsLike, name: str | None = None) -> Tensor:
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
    """The transpose of a matrix; a vector or a number as it is.

    Args:
        input: A tensor with two axes at most.

    Returns:
        A view `[n, m]` of a matrix `[m, n]`, or else `input` itself.

    Example:
        >>> x = paddle.to_tensor([[1, 2, 3]])
        >>> x.t().tolist()
        [[1], [2], [3]]
    """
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
        """The number of axes.

        Returns:
            A Python int, the same as `ndim`.

        Example:
            >>> x = paddle.zeros([2, 3])
            >>> x.dim(), x.sum().dim()
            (2, 0)
        """
        return self.ndim

    ndimension = dim
