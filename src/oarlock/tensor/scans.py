"""Running sums, products and extremes, differences and integrals along one axis.

Shared arguments:
    axis, dim: The axis to run along. With None, where that is allowed, `x` is flattened first.
    dtype: The type that `x` is converted to first, which is also the result's.
    dx: The distance between neighbouring points, if `x` is not given. With neither, it is 1.
"""

from __future__ import annotations

from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.writes import in_place
from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._ops import ordering
from oarlock._typing import DTypeLike, IntLike, NumberLike
from oarlock.tensor._arguments import existing_axis, index_type, number, one_axis
from oarlock.tensor._methods import method, twin
from oarlock.tensor.search import Picked, pick

__all__ = [
    "cummax", "cummin", "cumprod", "cumsum", "cumulative_trapezoid", "diff", "logcumsumexp",
    "trapezoid",
]  # fmt: skip


def _scan(scan: Any, x: Tensor, axis: Any) -> Tensor:
    """`scan` along `axis`, or over the flattened tensor."""
    if axis is None:
        return scan(ops.reshape(x, shape=(-1,)), axis=0)
    at = one_axis(axis, x.ndim, scan.__name__)
    return scan(x, axis=at) if x.ndim else ops.copy(x)


@method
def cumsum(
    x: Tensor, axis: IntLike | None = None, dtype: DTypeLike | None = None, name: str | None = None
) -> Tensor:
    """The running sum along `axis`. Integers and bools add up in int64.

    Args:
        x: A tensor of any shape.
        axis: The axis to run along. With None, `x` is flattened first.

    Returns:
        A tensor with the shape of `x`, or with no `axis` a vector.

    Example:
        >>> x = paddle.to_tensor([[1, 2], [3, 4]])
        >>> paddle.cumsum(x, axis=1).tolist(), x.cumsum().tolist()
        ([[1, 3], [3, 7]], [1, 3, 6, 10])
    """
    wide = dtypes.to_numpy(dtype, x._dtype if dtypes.is_inexact(x._dtype) else dtypes.INT64)
    return _scan(ops.cumsum, ops.cast(x, wide), axis)


@method
def cumprod(
    x: Tensor, dim: IntLike | None = None, dtype: DTypeLike | None = None, name: str | None = None
) -> Tensor:
    """The running product along `dim`, or of the flattened tensor."""
    return _scan(ops.cumprod, ops.cast(x, dtypes.to_numpy(dtype, x._dtype)), dim)


@twin
def cumsum_(
    x: Tensor, axis: IntLike | None = None, dtype: DTypeLike | None = None, name: str | None = None
) -> Tensor:
    """`cumsum`, written over `x`, which with no `axis` is flattened."""
    return in_place(cumsum)(x.flatten_() if axis is None else x, axis, dtype)


@twin
def cumprod_(
    x: Tensor, dim: IntLike | None = None, dtype: DTypeLike | None = None, name: str | None = None
) -> Tensor:
    """`cumprod`, written over `x`, which with no `dim` is flattened."""
    return in_place(cumprod)(x.flatten_() if dim is None else x, dim, dtype)


@method
def logcumsumexp(
    x: Tensor, axis: IntLike | None = None, dtype: DTypeLike | None = None, name: str | None = None
) -> Tensor:
    """`log(cumsum(exp(x)))` without overflow."""
    x = ops.floating(ops.cast(x, dtypes.to_numpy(dtype, x._dtype)))
    return _scan(ops.logcumsumexp, x, axis)


def _running_extreme(x: Tensor, axis: Any, dtype: Any, largest: bool, caller: str) -> Picked:
    def find(rows: Tensor, at: int) -> Tensor:
        return ordering.running_argmax(rows, axis=at, largest=largest)

    values, indices = pick(ops.reshape(x, shape=(-1,)) if axis is None else x, axis, find, caller)
    return Picked(values, ops.cast(indices, index_type(dtype, caller)))


@method
def cummax(
    x: Tensor, axis: IntLike | None = None, dtype: DTypeLike = "int64", name: str | None = None
) -> Picked:
    """The running maximum along `axis`, and the index at which it last occurred.

    Args:
        dtype: The type of the indices: int32 or int64.
    """
    return _running_extreme(x, axis, dtype, True, "cummax")


@method
def cummin(
    x: Tensor, axis: IntLike | None = None, dtype: DTypeLike = "int64", name: str | None = None
) -> Picked:
    """The running minimum along `axis`, and the index at which it last occurred.

    Args:
        dtype: The type of the indices: int32 or int64.
    """
    return _running_extreme(x, axis, dtype, False, "cummin")


def _neighbours(x: Tensor, axis: int) -> tuple[Tensor, Tensor]:
    return ops.slice_axis(x, axis, None, -1), ops.slice_axis(x, axis, 1, None)


@method
def diff(
    x: Tensor,
    n: int = 1,
    axis: IntLike = -1,
    prepend: Tensor | None = None,
    append: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """Each element minus the one before it; for bools, whether they differ.

    Args:
        n: How many times over. Each time makes the axis shorter by one.
        axis: The axis to take differences along.
        prepend: A tensor that is first joined to the start of `x` along `axis`.
        append: One that is joined to its end.
    """
    if n < 1:
        raise InvalidArgument(f"diff: n must be at least 1, got {n}")
    at = existing_axis(x, axis, "diff")
    if prepend is not None or append is not None:
        x = ops.concat(*ops.promote(*[p for p in (prepend, x, append) if p is not None]), axis=at)
    for _ in range(n):
        before, after = _neighbours(x, at)
        x = after ^ before if x._dtype == dtypes.BOOL else after - before
        if x._shape[at] == 0:
            break
    return x


def _trapezoids(y: Tensor, x: Tensor | None, dx: Any, axis: Any, caller: str) -> tuple[Tensor, int]:
    """The area of each trapezoid, and the axis counted from the front."""
    if x is not None and dx is not None:
        raise InvalidArgument(f"{caller}: needs either x or dx, got both")
    at = existing_axis(y, axis, caller)
    if x is None:
        width = 1 if dx is None else dx if isinstance(dx, Tensor) and not dx.ndim else number(dx)
    elif x.ndim == 1:
        width = ops.insert_axes(diff(x), tuple(range(1, y.ndim - at)))
    else:
        width = diff(x, axis=at - y.ndim)
    before, after = _neighbours(y, at)
    return (before + after) * width / 2, at


@method
def trapezoid(
    y: Tensor,
    x: Tensor | None = None,
    dx: NumberLike | None = None,
    axis: IntLike = -1,
    name: str | None = None,
) -> Tensor:
    """The integral of the samples `y` along `axis`, by the trapezoidal rule.

    Args:
        x: The points at which `y` was sampled: a vector, or a tensor with the shape of `y`.
        axis: The axis that counts the samples.
    """
    areas, at = _trapezoids(y, x, dx, axis, "trapezoid")
    return ops.sum_(areas, axes=(at,))


@method
def cumulative_trapezoid(
    y: Tensor,
    x: Tensor | None = None,
    dx: NumberLike | None = None,
    axis: IntLike = -1,
    name: str | None = None,
) -> Tensor:
    """`trapezoid` from the first point to each of the others, so `axis` is shorter by one.

    Args:
        x: The points at which `y` was sampled: a vector, or a tensor with the shape of `y`.
        axis: The axis that counts the samples.
    """
    areas, at = _trapezoids(y, x, dx, axis, "cumulative_trapezoid")
    return ops.cumsum(areas, axis=at)
