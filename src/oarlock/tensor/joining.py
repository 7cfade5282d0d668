"""Joining tensors, and cutting them into parts.

Shared arguments:
    axis, dim: The axis to cut along. A negative one counts from the end.
    num_or_indices: A number of parts, of which the first ones are longer by one if it does not
        divide the size. Or a list of the positions at which to cut.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import Any

from oarlock import _ops as ops
from oarlock._core.sizes import differ, known
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._graph.arrays import TensorArray
from oarlock._typing import IntLike, IntsLike, Tensors
from oarlock.tensor._arguments import existing_axis, integer, integers, one_axis
from oarlock.tensor._methods import method
from oarlock.tensor._spellings import spellings
from oarlock.tensor.layout import fresh
from oarlock.tensor.manipulation import atleast_1d, atleast_2d, atleast_3d

__all__ = [
    "block_diag",
    "cat",
    "chunk",
    "column_stack",
    "concat",
    "concatenate",
    "dsplit",
    "dstack",
    "hsplit",
    "hstack",
    "row_stack",
    "split",
    "stack",
    "tensor_split",
    "unbind",
    "unstack",
    "vsplit",
    "vstack",
]


def some_tensors(x: Any, caller: str) -> list[Tensor]:
    """`x` as a list, once it is known to hold tensors alone, and at least one."""
    parts = list(x)
    if not parts or not all(isinstance(part, Tensor) for part in parts):
        got = ", ".join(type(part).__name__ for part in parts) or "none"
        raise InvalidArgument(f"{caller}: needs one tensor or more, got {got}")
    return parts


@method
def concat(x: Tensors, axis: IntLike = 0, name: str | None = None) -> Tensor:
    """The tensors joined along an axis that they have. A 0-D one counts as a vector.

    Args:
        x: A list or tuple of tensors whose shapes differ only along `axis`. Dtypes are promoted.
        axis: The axis to join along. A negative one counts from the end.

    Returns:
        A new tensor, whose size along `axis` is the sum of theirs.

    Example:
        >>> a, b = paddle.to_tensor([[1, 2]]), paddle.to_tensor([[3, 4]])
        >>> paddle.concat([a, b]).tolist(), paddle.concat([a, b], axis=1).tolist()
        ([[1, 2], [3, 4]], [[1, 2, 3, 4]])
    """
    if isinstance(x, TensorArray):
        return x.concat(integer(axis))
    parts = [part if part.ndim else atleast_1d(part) for part in some_tensors(x, "concat")]
    return ops.concat(*ops.promote(*parts), axis=one_axis(axis, parts[0].ndim, "concat"))


cat = concatenate = concat


@method
def stack(x: Tensors, axis: IntLike = 0, name: str | None = None) -> Tensor:
    """The tensors joined along a new axis.

    Args:
        x: A list or tuple of tensors of one shape. Dtypes are promoted.
        axis: Where the new axis stands in the result. -1 is the end.

    Returns:
        A new tensor with their shape, and an axis of size `len(x)` inserted.

    Example:
        >>> a, b = paddle.to_tensor([1, 2]), paddle.to_tensor([3, 4])
        >>> paddle.stack([a, b]).tolist(), paddle.stack([a, b], axis=-1).tolist()
        ([[1, 2], [3, 4]], [[1, 3], [2, 4]])
    """
    if isinstance(x, TensorArray):
        return x.stack(integer(axis))
    parts = some_tensors(x, "stack")
    if any(differ(part._shape, parts[0]._shape) for part in parts):
        raise InvalidArgument(
            f"stack: needs tensors of one shape, got {[list(part._shape) for part in parts]}"
        )
    at = one_axis(axis, parts[0].ndim + 1, "stack")
    return ops.concat(*ops.promote(*[ops.insert_axes(part, (at,)) for part in parts]), axis=at)


@spellings
def hstack(x: Sequence[Tensor], name: str | None = None) -> Tensor:
    """The tensors side by side: along axis 1, or end to end if they are vectors."""
    parts = some_tensors([atleast_1d(part) for part in x], "hstack")
    return concat(parts, int(parts[0].ndim > 1))


@spellings
def vstack(x: Sequence[Tensor], name: str | None = None) -> Tensor:
    """The tensors along axis 0, with vectors as rows."""
    return concat([atleast_2d(part) for part in x], 0)


row_stack = vstack


@spellings
def dstack(x: Sequence[Tensor], name: str | None = None) -> Tensor:
    """The tensors along axis 2."""
    return concat([atleast_3d(part) for part in x], 2)


@spellings
def column_stack(x: Sequence[Tensor], name: str | None = None) -> Tensor:
    """The tensors along axis 1, with vectors as columns."""
    return concat([part if part.ndim > 1 else atleast_2d(part).T for part in x], 1)


@method
def block_diag(inputs: Sequence[Tensor], name: str | None = None) -> Tensor:
    """A matrix with the matrices `inputs` along its diagonal, and zeros elsewhere."""
    blocks = [atleast_2d(x) for x in some_tensors(inputs, "block_diag")]
    if any(block.ndim > 2 for block in blocks):
        raise InvalidArgument(f"block_diag: needs two axes at most, got {[x.ndim for x in blocks]}")
    ends = list(itertools.accumulate(block._shape[1] for block in blocks))
    rows = [
        ops.pad_slice(x, index=(slice(None), slice(start, end)), shape=(x._shape[0], ends[-1]))
        for x, start, end in zip(blocks, [0, *ends], ends, strict=False)
    ]
    return concat(rows)


def _is_count(value: Any) -> bool:
    return not isinstance(value, list | tuple | range) and not getattr(value, "ndim", 0)


def _section_sizes(num_or_sections: Any, size: int) -> tuple[int, ...]:
    if _is_count(num_or_sections):
        count = integer(num_or_sections)
        if count < 1 or differ(size % count, 0):
            raise InvalidArgument(f"split: needs a count that divides the size {size}, got {count}")
        return (size // count,) * count
    sizes = integers(num_or_sections)
    rest = size - sum(n for n in sizes if n != -1)
    filled = tuple(rest if n == -1 else n for n in sizes)
    if sizes.count(-1) > 1 or differ(sum(filled), size) or any(known(n) and n < 0 for n in filled):
        raise InvalidArgument(
            f"split: sections must add up to {size}, with one -1 at most, got {list(sizes)}"
        )
    return filled


@method
def split(
    x: Tensor, num_or_sections: IntsLike, axis: IntLike = 0, name: str | None = None
) -> list[Tensor]:
    """`x` cut into parts along an axis.

    Args:
        x: A tensor with one axis or more.
        num_or_sections: The number of equal parts, which must divide the size; unlike in PyTorch,
            it is not the size of a part. Or a list of the parts' sizes, of which one may be -1 for
            the rest.

    Returns:
        A list of copies, whose shapes are that of `x` except along `axis`.

    Example:
        >>> x = paddle.arange(6)
        >>> [part.tolist() for part in paddle.split(x, 2)]
        [[0, 1, 2], [3, 4, 5]]
        >>> [part.tolist() for part in paddle.split(x, [2, -1])]
        [[0, 1], [2, 3, 4, 5]]
    """
    at = existing_axis(x, axis, "split")
    return list(ops.split(x, sizes=_section_sizes(num_or_sections, x._shape[at]), axis=at))


@method
def chunk(x: Tensor, chunks: IntLike, axis: IntLike = 0, name: str | None = None) -> list[Tensor]:
    """`x` cut into equal parts along an axis. `tensor_split` allows unequal ones.

    Args:
        x: A tensor with one axis or more.
        chunks: The number of parts, which must divide the size.

    Returns:
        A list of copies, whose shapes are that of `x` except along `axis`.

    Example:
        >>> q, k, v = paddle.zeros([8, 12]).chunk(3, axis=-1)
        >>> q.shape
        paddle.Size([8, 4])
    """
    return split(x, integer(chunks), axis)


@method
def split_with_sizes(x: Tensor, split_sizes: Sequence[IntLike], dim: IntLike = 0) -> list[Tensor]:
    """Copies of the parts of `x` along `dim`.

    Args:
        split_sizes: The size of each part. They must add up to that of the axis.
    """
    if -1 in integers(split_sizes):
        raise InvalidArgument(f"split_with_sizes: sizes must not be negative, got {split_sizes}")
    return split(x, list(split_sizes), dim)


@method
def tensor_split(
    x: Tensor, num_or_indices: IntsLike, axis: IntLike = 0, name: str | None = None
) -> list[Tensor]:
    """Copies of nearly equal parts of `x`, or of the parts between the given indices."""
    at = existing_axis(x, axis, "tensor_split")
    if _is_count(num_or_indices):
        count, size = integer(num_or_indices), x._shape[at]
        if not 1 <= count <= 2**20:
            raise InvalidArgument(f"tensor_split: needs a positive count up to 2^20, got {count}")
        sizes = [(size + count - 1 - i) // count for i in range(count - 1)]
        num_or_indices = list(itertools.accumulate(sizes))
    cuts = [None, *integers(num_or_indices), None]
    return [fresh(ops.slice_axis(x, at, start, stop)) for start, stop in itertools.pairwise(cuts)]


@method
def hsplit(x: Tensor, num_or_indices: IntsLike, name: str | None = None) -> list[Tensor]:
    """`tensor_split` along axis 1, or along a vector."""
    return tensor_split(x, num_or_indices, int(x.ndim > 1))


@method
def vsplit(x: Tensor, num_or_indices: IntsLike, name: str | None = None) -> list[Tensor]:
    """`tensor_split` along the rows."""
    if x.ndim < 2:
        raise InvalidArgument(f"vsplit: needs two axes or more, got shape {list(x._shape)}")
    return tensor_split(x, num_or_indices, 0)


@method
def dsplit(x: Tensor, num_or_indices: IntsLike, name: str | None = None) -> list[Tensor]:
    """`tensor_split` along axis 2."""
    return tensor_split(x, num_or_indices, 2)


@method
def unbind(input: Tensor, axis: IntLike = 0) -> list[Tensor]:
    """A view of each slice along `axis`, without that axis.

    Args:
        input: A tensor with one axis or more.

    Returns:
        A list as long as that axis, of tensors that share the memory of `input`.

    Example:
        >>> left, right = paddle.to_tensor([[1, 2], [3, 4]]).unbind(axis=1)
        >>> left.tolist(), right.tolist()
        ([1, 3], [2, 4])
    """
    at = existing_axis(input, axis, "unbind")
    return [ops.get_slice(input, index=(*[slice(None)] * at, i)) for i in range(input._shape[at])]


@method
def unstack(x: Tensor, axis: IntLike = 0, num: IntLike | None = None) -> list[Tensor]:
    """A copy of each slice along `axis`, without that axis.

    Args:
        num: The size of that axis. Only a Program that does not know the size needs it.
    """
    at = existing_axis(x, axis, "unstack")
    count = x._shape[at] if num is None else integer(num)
    if differ(count, x._shape[at]):
        raise InvalidArgument(f"unstack: num must be the size {x._shape[at]}, got {num}")
    parts = ops.split(x, sizes=(1,) * count, axis=at) if count else ()
    return [ops.reshape(part, shape=x._shape[:at] + x._shape[at + 1 :]) for part in parts]
