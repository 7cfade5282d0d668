"""New tensors in the pattern of a triangle, a diagonal or a grid.

Shared arguments:
    diagonal, offset: Which diagonal: 0 is the main one, 1 the next above it, and -1 the next below.
    row: The height of the matrix.
    col: Its width. None makes it square.
    dtype: The type of the indices: int32 or int64.
"""

from __future__ import annotations

from typing import Any

from oarlock import _ops as ops
from oarlock._core.sizes import known, larger, smaller
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._ops import matrices
from oarlock._typing import DTypeLike, IntLike, NumberLike, TensorData, Tensors
from oarlock.tensor._arguments import index_type, integer, one_axis
from oarlock.tensor._methods import method, method_and_twin
from oarlock.tensor.construction import to_tensor
from oarlock.tensor.layout import fresh

__all__ = [
    "diag", "diag_embed", "diagflat", "meshgrid", "tril", "tril_indices", "triu", "triu_indices",
    "vander",
]  # fmt: skip


def _check_matrix(sizes: tuple[int, ...], caller: str) -> None:
    if len(sizes) < 2 or any(known(size) and size < 0 for size in sizes):
        raise InvalidArgument(f"{caller}: needs the shape of a matrix, got {list(sizes)}")


def _offsets(sizes: tuple[int, ...], caller: str) -> Tensor:
    """For each place of a matrix, the diagonal that it is on: its column minus its row."""
    _check_matrix(sizes, caller)
    return matrices.offsets(*sizes[-2:])


@method_and_twin
def tril(x: Tensor, diagonal: IntLike = 0, name: str | None = None) -> Tensor:
    """The matrices `x` with zeros above that diagonal."""
    _check_matrix(x._shape, "tril")
    return matrices.lower(x, integer(diagonal))


@method_and_twin
def triu(x: Tensor, diagonal: IntLike = 0, name: str | None = None) -> Tensor:
    """The matrices `x` with zeros below that diagonal.

    Args:
        x: Matrices, `[..., m, n]`.

    Returns:
        A copy with the shape and dtype of `x`.

    Example:
        >>> x = paddle.ones([3, 3], "int64")
        >>> paddle.triu(x, diagonal=1).tolist()
        [[0, 1, 1], [0, 0, 1], [0, 0, 0]]
    """
    _check_matrix(x._shape, "triu")
    return matrices.upper(x, integer(diagonal))


def _places(mask: Tensor, dtype: Any, caller: str) -> Tensor:
    rows, columns = ops.nonzero(mask)
    return ops.cast(ops.concat(rows[None], columns[None], axis=0), index_type(dtype, caller))


def tril_indices(
    row: IntLike, col: IntLike | None, offset: IntLike = 0, dtype: DTypeLike = "int64"
) -> Tensor:
    """The places that `tril` keeps, as `[2, count]`: their rows, then their columns."""
    sizes = integer(row), integer(row if col is None else col)
    return _places(_offsets(sizes, "tril_indices") <= integer(offset), dtype, "tril_indices")


def triu_indices(
    row: IntLike, col: IntLike | None = None, offset: IntLike = 0, dtype: DTypeLike = "int64"
) -> Tensor:
    """The places that `triu` keeps, as `[2, count]`: their rows, then their columns."""
    sizes = integer(row), integer(row if col is None else col)
    return _places(_offsets(sizes, "triu_indices") >= integer(offset), dtype, "triu_indices")


def _diagonal(length: int, offset: int) -> tuple[Tensor, Tensor]:
    """The rows and columns of a diagonal."""
    steps = ops.arange(shape=(length,))
    return steps + larger(-offset, 0), steps + larger(offset, 0)


@method
def diag_embed(
    input: TensorData, offset: IntLike = 0, dim1: IntLike = -2, dim2: IntLike = -1
) -> Tensor:
    """Square matrices of zeros that hold the last axis of `input` on a diagonal.

    Args:
        dim1: The axis of the result that counts the rows.
        dim2: The one that counts the columns.
    """
    input = input if isinstance(input, Tensor) else to_tensor(input)
    first, second = (one_axis(axis, input.ndim + 1, "diag_embed") for axis in (dim1, dim2))
    if first == second:
        raise InvalidArgument(
            f"diag_embed: needs an axis in the input and two distinct ones in the result, "
            f"got shape {list(input._shape)} and axes {dim1} and {dim2}"
        )
    *batch, length = input._shape
    offset = integer(offset)
    size = length + abs(offset)
    values = ops.move_axis(input, -1, 0)
    out = ops.scatter_add(values, *_diagonal(length, offset), shape=(size, size, *batch))
    if (first, second, batch) == (0, 1, []):
        return out
    others = [axis for axis in range(out.ndim) if axis not in (first, second)]
    moved = ops.transpose(out, perm=ops.inverse_permutation((first, second, *others)))
    return fresh(moved)


@method
def diag(
    x: Tensor, offset: IntLike = 0, padding_value: NumberLike = 0, name: str | None = None
) -> Tensor:
    """A matrix with the vector `x` on a diagonal, or a copy of a diagonal of the matrix `x`.

    Args:
        x: A vector or a matrix.
        padding_value: What a new matrix holds off that diagonal.

    Returns:
        For a vector of length n, a square matrix of size `n + abs(offset)`. For a matrix, a vector.

    Example:
        >>> square = paddle.diag(paddle.to_tensor([1, 2]))
        >>> square.tolist(), paddle.diag(square).tolist()
        ([[1, 0], [0, 2]], [1, 2])
    """
    if x.ndim > 2:
        raise InvalidArgument(f"diag: needs a vector or a matrix, got shape {list(x._shape)}")
    offset = integer(offset)
    if x.ndim == 2:
        length = smaller(x._shape[0] + min(offset, 0), x._shape[1] - max(offset, 0))
        return ops.gather(x, *_diagonal(larger(length, 0), offset))
    out = diagflat(x, offset)
    if not padding_value:
        return out
    padding = ops.constant(padding_value, x._dtype)
    return ops.where(_offsets(out._shape, "diag") == offset, out, padding)


@method
def diagflat(x: Tensor, offset: IntLike = 0, name: str | None = None) -> Tensor:
    """A matrix with all elements of `x` on a diagonal."""
    return diag_embed(ops.reshape(x, shape=(-1,)), offset)


def meshgrid(*args: Tensors, indexing: str | None = "ij", name: str | None = None) -> list[Tensor]:
    """The coordinates of each point of the grid that some vectors span.

    Args:
        args: The vectors, one by one or in a list.
        indexing: With "ij", vector i runs along axis i. With "xy", the first two axes change
            places, so that the first vector runs along each row.

    Returns:
        A list with a tensor for each vector. All have one shape: the lengths of the vectors.

    Example:
        >>> rows, columns = paddle.meshgrid(paddle.arange(2), paddle.arange(3))
        >>> rows.tolist(), columns.tolist()
        ([[0, 0, 0], [1, 1, 1]], [[0, 1, 2], [0, 1, 2]])
    """
    vectors: list[Any] = list(
        args[0] if len(args) == 1 and isinstance(args[0], list | tuple) else args
    )
    if indexing not in (None, "ij", "xy"):
        raise InvalidArgument(f"meshgrid: indexing must be 'ij' or 'xy', got {indexing!r}")
    if not vectors or any(not isinstance(x, Tensor) or x.ndim > 1 for x in vectors):
        raise InvalidArgument("meshgrid: needs one or more tensors, each 0-D or a vector")
    axes = list(range(len(vectors)))
    if indexing == "xy":
        axes[:2] = reversed(axes[:2])
    shape = tuple((*vectors[axis]._shape, 1)[0] for axis in axes)
    lines = [
        ops.reshape(x, shape=(shape[axis], *[1] * (len(shape) - axis - 1)))
        for x, axis in zip(vectors, axes, strict=True)
    ]
    return [fresh(ops.broadcast_to(line, shape=shape)) for line in lines]


@method
def vander(
    x: Tensor, n: IntLike | None = None, increasing: bool = False, name: str | None = None
) -> Tensor:
    """The Vandermonde matrix, whose columns are powers of the vector `x`.

    Args:
        n: The number of columns. None means the length of `x`.
        increasing: Whether the exponents rise from 0 to n - 1. Else they fall to 0.
    """
    if x.ndim != 1 or (n is not None and n < 0):
        raise InvalidArgument(f"vander: needs a vector and n >= 0, got {list(x._shape)} and {n}")
    factors = ops.broadcast_to(x[:, None], shape=(x._shape[0], x._shape[0] if n is None else n))
    powers = ops.shift(ops.cumprod(factors, axis=1), 1, 1)
    return fresh(powers if increasing else ops.reverse(powers, 1))
