"""Reading elements at indices and under masks.

Shared arguments:
    x, arr: The tensor to read from.
    axis: The axis that the indices count along. A negative one counts from the end.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.sizes import broadcast_shapes, differ, known
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._ops import selection
from oarlock._typing import IntLike
from oarlock.tensor._arguments import one_axis
from oarlock.tensor._methods import method, synonym
from oarlock.tensor._spellings import deliver
from oarlock.tensor.joining import stack
from oarlock.tensor.manipulation import ravel

__all__ = [
    "gather",
    "gather_nd",
    "index_sample",
    "index_select",
    "masked_select",
    "multiplex",
    "shard_index",
    "take",
    "take_along_axis",
    "take_along_dim",
]


def checked_index(index: Any, caller: str) -> Tensor:
    """`index`, once it is known to be a tensor of integers."""
    if not isinstance(index, Tensor) or index._dtype.kind not in "iu":
        got = index._dtype if isinstance(index, Tensor) else type(index).__name__
        raise InvalidArgument(f"{caller}: needs an index tensor of integers, got {got}")
    return index


def index_vector(index: Any, caller: str) -> Tensor:
    """An index that is 0-D, a vector or a column, as a vector."""
    if checked_index(index, caller).ndim == 1:
        return index
    if index.ndim and differ(index._shape[1:], (1,)):
        raise InvalidArgument(
            f"{caller}: the index must be a vector or a column, got shape {list(index._shape)}"
        )
    return ravel(index)


def coordinates(index: Tensor, caller: str) -> list[Tensor]:
    """An index whose last axis holds coordinates, as one tensor for each of them."""
    if not checked_index(index, caller).ndim:
        raise InvalidArgument(f"{caller}: the index needs an axis of coordinates, got a 0-D one")
    return index.unbind(-1)


def places_along(x: Tensor, index: Tensor, axis: int, broadcast: bool, caller: str) -> list[Tensor]:
    """The indices into `x` that follow `index` along `axis`, and their own place elsewhere."""
    if checked_index(index, caller).ndim != x.ndim:
        raise InvalidArgument(f"{caller}: the index must have {x.ndim} axes, got {index.ndim}")
    others = [
        (n, m) for at, (n, m) in enumerate(zip(index._shape, x._shape, strict=True)) if at != axis
    ]
    if not broadcast and any(known(n, m) and n > m for n, m in others):
        raise InvalidArgument(
            f"{caller}: the index must fit in shape {list(x._shape)}, got {list(index._shape)}"
        )
    if not broadcast:
        return ops.along_axis(index, axis)
    common = broadcast_shapes(index._shape, (*x._shape[:axis], 1, *x._shape[axis + 1 :]))
    index = ops.broadcast_to(index, shape=common)
    return [
        index if at == axis else ops.arange(shape=(size, *[1] * (x.ndim - at - 1)))
        for at, size in enumerate(x._shape)
    ]


@method
def index_select(
    x: Tensor, index: Tensor | int, axis: IntLike = 0, name: str | None = None
) -> Tensor:
    """The slices of `x` along `axis` at `index`. PyTorch's order, `(x, axis, index)`, works too.

    Args:
        index: A vector of integers, which may repeat.

    Returns:
        A copy with the shape of `x`, except that `axis` has the length of `index`.

    Example:
        >>> x = paddle.to_tensor([[1, 2, 3], [4, 5, 6]])
        >>> paddle.index_select(x, paddle.to_tensor([2, 0]), axis=1).tolist()
        [[3, 1], [6, 4]]
    """
    if isinstance(axis, Tensor) and type(index) is int:  # PyTorch's order
        index, axis = axis, index
    at = one_axis(axis, x.ndim, "index_select")
    return selection.take(x if x.ndim else ravel(x), index_vector(index, "index_select"), axis=at)


@method
def gather(
    x: Tensor,
    index: Tensor | int,
    axis: IntLike | None = None,
    name: str | None = None,
    out: Tensor | None = None,
    *,
    dim: IntLike | None = None,
    sparse_grad: bool = False,
) -> Tensor:
    """The slices of `x` along `axis` at `index`.

    With `dim`, or with the axis before the index as in PyTorch, it picks single elements: it is
    then `take_along_axis` without broadcasting.

    Args:
        index: Integers, as a vector, a column or a 0-D tensor.
        axis: The axis that the indices count along. None means 0.
        dim: The axis of PyTorch's form, in which `index` has as many axes as `x`.
        sparse_grad: True is not supported, and raises.

    Returns:
        A copy with the shape of `x`, except that `axis` has the length of `index`. A 0-D index
        drops the axis. PyTorch's form gives the shape of `index`.

    Example:
        >>> x = paddle.to_tensor([[1, 2], [3, 4], [5, 6]])
        >>> paddle.gather(x, paddle.to_tensor([2, 0])).tolist()
        [[5, 6], [1, 2]]
    """
    if sparse_grad:
        raise Unsupported("gather: there are no sparse gradients")
    if isinstance(index, int):  # PyTorch's order
        index, dim = checked_index(axis, "gather"), index
    if dim is not None:
        return deliver(take_along_axis(x, index, dim, broadcast=False), out)
    at = one_axis(0 if axis is None else axis, x.ndim, "gather")
    taken = selection.take(x if x.ndim else ravel(x), index_vector(index, "gather"), axis=at)
    if not index.ndim:
        taken = ops.reshape(taken, shape=x._shape[:at] + x._shape[at + 1 :])
    return deliver(taken, out)


@method
def gather_nd(x: Tensor, index: Tensor, name: str | None = None) -> Tensor:
    """The elements or slices of `x` at the coordinates along the last axis of `index`.

    Args:
        index: Integers, `[..., k]`. Each k of them name a place in the first k axes of `x`.

    Returns:
        A copy of shape `index.shape[:-1] + x.shape[k:]`.

    Example:
        >>> x = paddle.to_tensor([[1, 2], [3, 4]])
        >>> paddle.gather_nd(x, paddle.to_tensor([[0, 1], [1, 0]])).tolist()
        [2, 3]
    """
    if places := coordinates(index, "gather_nd"):
        return ops.gather(x, *places)
    return x.expand(index._shape[:-1] + x._shape)


@method
def take_along_axis(arr: Tensor, indices: Tensor, axis: IntLike, broadcast: bool = True) -> Tensor:
    """For each place of `indices`, the element that it names along `axis`.

    For matrices and axis 1, `out[i, j] = arr[i, indices[i, j]]`.

    Args:
        indices: Integers with as many axes as `arr`, such as `argsort` and `topk` give.
        broadcast: Whether `indices` broadcasts with `arr` along the other axes. Else it may have
            any size there up to that of `arr`.

    Returns:
        A copy with the shape of `indices`, after any broadcasting.

    Example:
        >>> scores = paddle.to_tensor([[1, 2, 3], [4, 5, 6]])
        >>> paddle.take_along_axis(scores, paddle.to_tensor([[2], [0]]), axis=1).tolist()
        [[3], [4]]
    """
    at = one_axis(axis, arr.ndim, "take_along_axis")
    if not arr.ndim:
        return ops.gather(ravel(arr), checked_index(indices, "take_along_axis"))
    return ops.gather(arr, *places_along(arr, indices, at, broadcast, "take_along_axis"))


take_along_dim = synonym("take_along_dim", take_along_axis)


@method
def index_sample(x: Tensor, index: Tensor) -> Tensor:
    """From each row of the matrix `x`, the elements that the same row of `index` names.

    Args:
        index: A matrix of integers with as many rows as `x`. The result has its shape.
    """
    if x.ndim != 2 or differ(x._shape[:1], index._shape[:1]):
        raise InvalidArgument(
            f"index_sample: needs matrices of one height, got {list(x._shape)} and "
            f"{list(index._shape)}"
        )
    return ops.gather(x, *places_along(x, index, 1, False, "index_sample"))


@method
def take(x: Tensor, index: Tensor, mode: str = "raise", name: str | None = None) -> Tensor:
    """The elements of the flattened `x` at `index`.

    Args:
        index: Integers of any shape, which the result has too.
        mode: For an index out of range: "raise" refuses it, "wrap" takes it modulo the number of
            elements, and "clip" takes the nearer end. Only under "clip" does a negative index not
            count from the end.
    """
    if mode not in ("raise", "wrap", "clip"):
        raise InvalidArgument(f"take: mode must be 'raise', 'wrap' or 'clip', got {mode!r}")
    index, count = checked_index(index, "take"), prod(x._shape)
    if mode != "raise":
        index = index % count if mode == "wrap" else ops.minimum(ops.maximum(index, 0), count - 1)
    return ops.gather(ravel(x), index)


@method
def masked_select(x: Tensor, mask: Tensor, name: str | None = None) -> Tensor:
    """The elements of `x` where `mask` is true.

    Args:
        mask: A bool tensor. It and `x` broadcast together.

    Returns:
        A vector, in row order, whose length depends on the values of `mask`.

    Example:
        >>> x = paddle.to_tensor([[1, -2], [-3, 4]])
        >>> paddle.masked_select(x, x > 0).tolist()
        [1, 4]
    """
    if mask._dtype != dtypes.BOOL:
        raise InvalidArgument(f"masked_select: the mask must be bool, got {mask._dtype}")
    common = broadcast_shapes(x._shape, mask._shape, (1,))
    return ops.gather(
        ops.broadcast_to(x, shape=common), *ops.nonzero(ops.broadcast_to(mask, shape=common))
    )


@method
def multiplex(inputs: Sequence[Tensor], index: Tensor, name: str | None = None) -> Tensor:
    """A tensor whose row i is row i of `inputs[index[i]]`.

    Args:
        inputs: Tensors of one shape.
        index: For each row, the number of the tensor to take it from: a vector or a column.
    """
    chosen = index_vector(index, "multiplex")
    return ops.gather(stack(inputs), chosen, ops.arange(shape=chosen._shape))


@method
def shard_index(
    input: Tensor, index_num: int, nshards: int, shard_id: int, ignore_value: int = -1
) -> Tensor:
    """Indices into a table that is cut into shards, as one of those shards counts them.

    Args:
        input: Integers in `[0, index_num)`.
        index_num: The size of the whole table.
        nshards: The number of shards. Each covers `ceil(index_num / nshards)` indices.
        shard_id: The shard from whose start the results count.
        ignore_value: The result for an index that lies in another shard.
    """
    if not 0 <= shard_id < nshards:
        raise InvalidArgument(f"shard_index: shard_id must be in [0, {nshards}), got {shard_id}")
    size = -(-index_num // nshards)
    # A gather from one repeated zero refuses the indices that lie beyond `index_num`.
    zeros = ops.broadcast_to(ops.constant(0, input._dtype), shape=(index_num,))
    index = input + ops.gather(
        zeros, ops.where(checked_index(input, "shard_index") < 0, index_num, input)
    )
    return ops.where(index // size == shard_id, index % size, ignore_value)
