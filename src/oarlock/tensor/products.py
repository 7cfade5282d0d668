"""Products of vectors and matrices.

Shared arguments:
    beta: The factor for `input`, which must broadcast to the product. With 0, even NaN in it is
        dropped.
    alpha: The factor for the product.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.sizes import Shape, broadcast_shapes, check_broadcasts_to, differ, known
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._ops.operators import bind_operator
from oarlock._typing import IntLike, IntsLike, NumberLike
from oarlock.tensor._arguments import integer, integers, one_axis
from oarlock.tensor._methods import method, method_and_twin
from oarlock.tensor._spellings import spellings
from oarlock.tensor.contraction import contract
from oarlock.tensor.joining import some_tensors, stack, unbind
from oarlock.tensor.manipulation import ravel

__all__ = [
    "addmm",
    "baddbmm",
    "bmm",
    "cross",
    "dot",
    "ger",
    "inner",
    "kron",
    "matmul",
    "mm",
    "multi_dot",
    "mv",
    "outer",
    "tensordot",
    "vecdot",
]

_FIRST_OF_THREE = 9  # Paddle's spelling of "the first axis of size 3"


def _misfit(caller: str, needs: str, *tensors: Tensor) -> InvalidArgument:
    got = " and ".join(str(list(x._shape)) for x in tensors)
    return InvalidArgument(f"{caller}: needs {needs}, got {got}")


@method
def matmul(
    x: Tensor,
    y: Tensor,
    transpose_x: bool = False,
    transpose_y: bool = False,
    name: str | None = None,
) -> Tensor:
    """The matrix product, `x @ y`.

    Args:
        x: Matrices `[..., m, k]`, or a vector `[k]`.
        y: Matrices `[..., k, n]`, or a vector `[k]`.
        transpose_x, transpose_y: Whether the last two axes of that operand are swapped first. A
            vector stays as it is.

    Returns:
        A tensor `[..., m, n]`, whose batch axes are those of `x` and `y`, broadcast together. Where
        an operand is a vector, its m or n is missing.

    Example:
        >>> x = paddle.to_tensor([[1.0, 2.0], [3.0, 4.0]])
        >>> paddle.matmul(x, x, transpose_y=True).tolist()
        [[5.0, 11.0], [11.0, 25.0]]
    """
    x, y = ops.promote(x, y)
    if not x.ndim or not y.ndim:
        raise InvalidArgument(
            f"matmul: both need an axis, got {list(x._shape)} and {list(y._shape)}"
        )
    if x.ndim == 1 and y.ndim == 2:
        return ops.matmul(x, ops.swap_axes(y) if transpose_y else y)
    left = ops.insert_axes(x, (0,)) if x.ndim == 1 else ops.swap_axes(x) if transpose_x else x
    right = ops.insert_axes(y, (1,)) if y.ndim == 1 else ops.swap_axes(y) if transpose_y else y
    out = ops.matmul(left, right)
    if x.ndim > 1 and y.ndim > 1:
        return out
    *batch, rows, columns = out._shape
    return ops.reshape(out, shape=(*batch, *[rows] * (x.ndim > 1), *[columns] * (y.ndim > 1)))


bind_operator("matmul", matmul)


@method
def mm(input: Tensor, mat2: Tensor, name: str | None = None) -> Tensor:
    """The matrix product. Like `matmul`, it also takes batches and vectors.

    Args:
        input: A matrix `[m, k]`.
        mat2: A matrix `[k, n]`.

    Returns:
        A matrix `[m, n]`.

    Example:
        >>> row = paddle.to_tensor([[1.0, 2.0]])
        >>> paddle.mm(row.T, row).tolist()
        [[1.0, 2.0], [2.0, 4.0]]
    """
    return matmul(input, mat2)


@method
def bmm(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The products of two equally long batches of matrices.

    Args:
        x: Matrices, `[batch, m, k]`.
        y: Matrices, `[batch, k, n]`. Unlike in `matmul`, the batch does not broadcast.

    Returns:
        A tensor `[batch, m, n]`.

    Example:
        >>> x, y = paddle.ones([8, 2, 3]), paddle.ones([8, 3, 5])
        >>> paddle.bmm(x, y).shape
        paddle.Size([8, 2, 5])
    """
    if x.ndim != 3 or y.ndim != 3 or differ(x._shape[0], y._shape[0]):
        raise _misfit("bmm", "two batches of as many matrices", x, y)
    return ops.matmul(*ops.promote(x, y))


@method
def mv(x: Tensor, vec: Tensor, name: str | None = None) -> Tensor:
    """The product of the matrix `x`, `[m, n]`, and the vector `vec`, `[n]`."""
    if x.ndim != 2 or vec.ndim != 1:
        raise _misfit("mv", "a matrix and a vector", x, vec)
    return matmul(x, vec)


@method
def dot(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The dot product of two vectors, or of each pair of rows of two matrices.

    Args:
        x: A vector `[n]`, or a matrix `[batch, n]`.
        y: A tensor of the same shape.

    Returns:
        A 0-D tensor for vectors, and `[batch]` for matrices.

    Example:
        >>> x = paddle.to_tensor([[1, 2], [3, 4]])
        >>> x[0].dot(x[1]).item(), x.dot(x).tolist()
        (11, [5, 25])
    """
    if x.ndim not in (1, 2) or differ(x._shape, y._shape):
        raise _misfit("dot", "vectors or matrices of one shape", x, y)
    return ops.sum_(x * y, axes=(x.ndim - 1,))


@spellings
def vecdot(x: Tensor, y: Tensor, axis: IntLike = -1, name: str | None = None) -> Tensor:
    """The sum of `conj(x) * y` along `axis`."""
    return (ops.conj(x) * y).sum(axis)


@method
def inner(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The dot product of each vector along the last axis of `x` with each of `y`."""
    if not x.ndim or not y.ndim:
        return x * y
    if differ(x._shape[-1], y._shape[-1]):
        raise _misfit("inner", "last axes of one size", x, y)
    return tensordot(x, y, [[-1], [-1]])


@method
def outer(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The matrix of each element of `x` times each of `y`."""
    return ops.insert_axes(ravel(x), (1,)) * ravel(y)


ger = outer


@method
def kron(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """The Kronecker product: a block `x[i] * y` in place of each element of `x`."""
    rank = max(x.ndim, y.ndim)
    left, right = ((1,) * (rank - z.ndim) + z._shape for z in (x, y))
    blocks = ops.reshape(x, shape=tuple(n for size in left for n in (size, 1))) * ops.reshape(
        y, shape=tuple(n for size in right for n in (1, size))
    )
    return ops.reshape(blocks, shape=tuple(map(prod, zip(left, right, strict=True))))


@method
def cross(
    x: Tensor, y: Tensor, axis: IntLike | None = _FIRST_OF_THREE, name: str | None = None
) -> Tensor:
    """The cross product of vectors of three elements. `x` and `y` broadcast together.

    Args:
        axis: The axis that holds the vectors. None and 9 both mean the first of size 3.
    """
    common = broadcast_shapes(x._shape, y._shape)
    if axis is None or axis == _FIRST_OF_THREE:
        return _cross_along_first_three(x, y, common, 0)
    at = one_axis(axis, len(common), "cross")
    if differ(common[at : at + 1], (3,)):
        raise _misfit("cross", f"size 3 along axis {axis}", x, y)
    common = (*common[:at], 3, *common[at + 1 :])
    a, b = (unbind(ops.broadcast_to(z, shape=common), at) for z in (x, y))
    return stack([a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)], at)


def _cross_along_first_three(x: Tensor, y: Tensor, shape: Shape, start: int) -> Tensor:
    """A free size may turn out to be 3, so a graph chooses when it runs."""
    at, *later = [at for at in range(start, len(shape)) if not differ(shape[at], 3)] or [start]
    if not later or known(shape[at]):
        return cross(x, y, at)
    from oarlock._graph import conditional  # it loads the compiler

    return conditional.cond(
        ops.operand(shape[at], dtypes.INT64) == 3,
        lambda: cross(x, y, at),
        lambda: _cross_along_first_three(x, y, shape, at + 1),
    )


def _scaled_sum(input: Tensor, product: Tensor, beta: Any, alpha: Any) -> Tensor:
    check_broadcasts_to(input._shape, product._shape)
    # As in BLAS, a beta of zero also drops NaN.
    return alpha * product + (ops.where(False, input, 0) if beta == 0 else beta * input)


@method_and_twin
def addmm(
    input: Tensor,
    x: Tensor,
    y: Tensor,
    beta: NumberLike = 1.0,
    alpha: NumberLike = 1.0,
    name: str | None = None,
) -> Tensor:
    """`beta * input + alpha * (x @ y)`, for matrices."""
    if x.ndim != 2 or y.ndim != 2:
        raise _misfit("addmm", "two matrices", x, y)
    return _scaled_sum(input, matmul(x, y), beta, alpha)


@method_and_twin
def baddbmm(
    input: Tensor,
    x: Tensor,
    y: Tensor,
    beta: NumberLike = 1.0,
    alpha: NumberLike = 1.0,
    name: str | None = None,
) -> Tensor:
    """`beta * input + alpha * (x @ y)`, for batches of matrices."""
    return _scaled_sum(input, bmm(x, y), beta, alpha)


def _paired_axes(axes: Any, x: Tensor, y: Tensor) -> list[list[int]]:
    axes = axes.tolist() if isinstance(axes, Tensor) else axes
    if not isinstance(axes, list | tuple):
        if not 0 <= (count := integer(axes)) <= min(x.ndim, y.ndim):
            raise _misfit("tensordot", f"{count} axes on each side, and not fewer than 0", x, y)
        return [list(range(x.ndim - count, x.ndim)), list(range(count))]
    nested = axes and (isinstance(axes[0], list | tuple) or getattr(axes[0], "ndim", 0) > 0)
    left, right = map(integers, (*axes, *axes)[:2] if nested else (axes, axes))
    left, right = left + right[len(left) :], right + left[len(right) :]
    return [[one_axis(a, z.ndim, "tensordot") for a in side] for side, z in ((left, x), (right, y))]


@method
def tensordot(
    x: Tensor, y: Tensor, axes: IntsLike | Sequence[IntsLike] = 2, name: str | None = None
) -> Tensor:
    """The sum of products over pairs of axes. The other axes of `x` stay, then those of `y`.

    Args:
        axes: A count n pairs the last n axes of `x` with the first n of `y`. A list names the same
            axes in both. Two lists name those of `x` and those of `y`; the shorter is continued
            from the longer.
    """
    left, right = _paired_axes(axes, x, y)
    if len(set(left)) < len(left) or len(set(right)) < len(right):
        raise InvalidArgument(f"tensordot: axes must be distinct, got {axes}")
    own = [left[right.index(axis)] if axis in right else x.ndim + axis for axis in range(y.ndim)]
    kept = [label for label in (*range(x.ndim), *own) if label not in left]
    return contract([(x, list(range(x.ndim))), (y, own)], kept, "tensordot")


def _cheapest_cuts(sizes: Sequence[int]) -> dict[tuple[int, int], int]:
    """For each run of a chain of matrices, where to cut it for the fewest multiplications."""
    count = len(sizes) - 1
    cost, cuts = {(i, i + 1): 0 for i in range(count)}, {}
    for length in range(2, count + 1):
        for i in range(count - length + 1):
            k = i + length
            cost[i, k], cuts[i, k] = min(
                (cost[i, j] + cost[j, k] + sizes[i] * sizes[j] * sizes[k], j)
                for j in range(i + 1, k)
            )
    return cuts


@method
def multi_dot(x: Sequence[Tensor], name: str | None = None) -> Tensor:
    """The product of matrices in the cheapest order. The first and the last may be vectors."""
    chain = some_tensors(x, "multi_dot")
    if len(chain) < 2 or any(m.ndim != 2 for m in chain[1:-1]) or any(m.ndim > 2 for m in chain):
        raise _misfit("multi_dot", "two matrices or more", *chain)
    rows = [prod(chain[0]._shape[:-1]), *[prod(m._shape[:1]) for m in chain[1:]]]
    cuts = _cheapest_cuts([n if known(n) else 1 for n in (*rows, prod(chain[-1]._shape[1:]))])

    def run(i: int, k: int) -> Tensor:
        return chain[i] if k == i + 1 else matmul(run(i, cuts[i, k]), run(cuts[i, k], k))

    return run(0, len(chain))
