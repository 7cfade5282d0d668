"""Sums, products and extremes over axes.

Shared arguments:
    x: A tensor of any shape.
    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.
    dtype: The type that `x` is converted to first, which is also the result's.
"""

from __future__ import annotations

from oarlock import _ops as ops
from oarlock._autograd.history import detach
from oarlock._backends.arrays import is_narrow_float
from oarlock._core import dtypes
from oarlock._core.sizes import check_broadcasts_to
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._fused.chains import Chained
from oarlock._ops.discrete import isnan
from oarlock._typing import DTypeLike, IntsLike
from oarlock.tensor._arguments import axes_of
from oarlock.tensor._methods import method
from oarlock.tensor._spellings import deliver

__all__ = [
    "all", "amax", "amin", "any", "count_nonzero", "logsumexp", "max", "mean", "min", "nanmean",
    "nansum", "prod", "reduce_as", "sum",
]  # fmt: skip


@method
def sum(
    x: Tensor,
    axis: IntsLike | None = None,
    dtype: DTypeLike | bool | None = None,
    keepdim: bool = False,
    name: str | None = None,
) -> Tensor:
    """The sum over `axis`, or over all. Integers and bools add up in int64.

    Returns:
        A tensor with the shape of `x`, less the reduced axes. A sum over all is 0-D.

    Example:
        >>> x = paddle.to_tensor([[1, 2, 3], [4, 5, 6]])
        >>> x.sum().item(), paddle.sum(x, axis=1).tolist()
        (21, [6, 15])
    """
    if isinstance(dtype, bool):  # PyTorch's order: sum(x, dim, keepdim)
        keepdim, dtype = dtype, None
    wide = dtypes.to_numpy(dtype, x._dtype if dtypes.is_inexact(x._dtype) else dtypes.INT64)
    return ops.sum_(ops.cast(x, wide), axes=axes_of(axis, x.ndim, "sum"), keepdim=bool(keepdim))


@method
def mean(
    x: Tensor,
    axis: IntsLike | None = None,
    keepdim: bool = False,
    name: str | None = None,
    *,
    dtype: DTypeLike | None = None,
) -> Tensor:
    """The mean over `axis`, or over all; NaN over nothing. That of integers is truncated.

    Returns:
        A tensor with the shape of `x`, less the reduced axes. A mean over all is 0-D.

    Example:
        >>> x = paddle.to_tensor([[1.0, 2.0], [3.0, 6.0]])
        >>> x.mean().item(), paddle.mean(x, axis=1, keepdim=True).tolist()
        (3.0, [[1.5], [4.5]])
    """
    x, axes = ops.cast(x, dtypes.to_numpy(dtype, x._dtype)), axes_of(axis, x.ndim, "mean")
    if x._dtype in (dtypes.INT32, dtypes.INT64):
        return ops.cast(ops.mean(ops.cast(x, dtypes.FLOAT64), axes=axes, keepdim=keepdim), x._dtype)
    return ops.mean(ops.floating(x), axes=axes, keepdim=keepdim)


@method
def prod(
    x: Tensor,
    axis: IntsLike | None = None,
    keepdim: bool = False,
    dtype: DTypeLike | None = None,
    out: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """The product over `axis`, or over all.

    Returns:
        A tensor with the shape of `x`, less the reduced axes. A product over all is 0-D.

    Example:
        >>> x = paddle.to_tensor([[1, 2], [3, 4]])
        >>> x.prod().item(), x.prod(axis=0).tolist()
        (24, [3, 8])
    """
    x = ops.cast(x, dtypes.to_numpy(dtype, x._dtype))
    return deliver(ops.prod_(x, axes=axes_of(axis, x.ndim, "prod"), keepdim=bool(keepdim)), out)


@method
def max(
    x: Tensor, axis: IntsLike | None = None, keepdim: bool = False, name: str | None = None
) -> Tensor:
    """The largest element over `axis`, or over all. Ties share the gradient.

    Returns:
        The values alone, with the shape of `x` less the reduced axes. `argmax` gives the indices.

    Example:
        >>> x = paddle.to_tensor([[1, 5], [4, 2]])
        >>> x.max().item(), paddle.max(x, axis=1).tolist()
        (5, [5, 4])
    """
    return ops.max_(x, axes=axes_of(axis, x.ndim, "max"), keepdim=keepdim)


@method
def min(
    x: Tensor, axis: IntsLike | None = None, keepdim: bool = False, name: str | None = None
) -> Tensor:
    """The smallest element over `axis`, or over all. Ties share the gradient.

    Returns:
        The values alone, with the shape of `x` less the reduced axes. `argmin` gives the indices.

    Example:
        >>> x = paddle.to_tensor([[1, 5], [4, 2]])
        >>> x.min().item(), paddle.min(x, axis=1).tolist()
        (1, [1, 2])
    """
    return ops.min_(x, axes=axes_of(axis, x.ndim, "min"), keepdim=keepdim)


@method
def amax(
    x: Tensor, axis: IntsLike | None = None, keepdim: bool = False, name: str | None = None
) -> Tensor:
    """The same as `max`. Unlike that, it also takes PyTorch's keywords, such as `dim`."""
    return max(x, axis, keepdim)


@method
def amin(
    x: Tensor, axis: IntsLike | None = None, keepdim: bool = False, name: str | None = None
) -> Tensor:
    """The same as `min`. Unlike that, it also takes PyTorch's keywords, such as `dim`."""
    return min(x, axis, keepdim)


@method
def any(
    x: Tensor, axis: IntsLike | None = None, keepdim: bool = False, name: str | None = None
) -> Tensor:
    """Whether some element over `axis`, or over all, is true or not zero.

    Returns:
        A bool tensor with the shape of `x`, less the reduced axes.

    Example:
        >>> x = paddle.to_tensor([[True, False], [False, False]])
        >>> x.any().item(), paddle.any(x, axis=1).tolist()
        (True, [True, False])
    """
    return ops.any_(ops.cast(x, dtypes.BOOL), axes=axes_of(axis, x.ndim, "any"), keepdim=keepdim)


@method
def all(
    x: Tensor, axis: IntsLike | None = None, keepdim: bool = False, name: str | None = None
) -> Tensor:
    """Whether every element over `axis`, or over all, is true or not zero.

    Returns:
        A bool tensor with the shape of `x`, less the reduced axes.

    Example:
        >>> x = paddle.to_tensor([[True, True], [True, False]])
        >>> x.all().item(), paddle.all(x, axis=1).tolist()
        (False, [True, False])
    """
    return ~ops.any_(~ops.cast(x, dtypes.BOOL), axes=axes_of(axis, x.ndim, "all"), keepdim=keepdim)


@method
def count_nonzero(
    x: Tensor, axis: IntsLike | None = None, keepdim: bool = False, name: str | None = None
) -> Tensor:
    """How many elements over `axis`, or over all, are not zero."""
    return sum(ops.cast(x, dtypes.BOOL), axis, keepdim=keepdim)


@Chained
def _without_nan(x: Tensor) -> Tensor:
    return ops.where(isnan(x), 0, x)


@method
def nansum(
    x: Tensor,
    axis: IntsLike | None = None,
    dtype: DTypeLike | None = None,
    keepdim: bool = False,
    name: str | None = None,
) -> Tensor:
    """The sum of the elements that are not NaN."""
    return sum(_without_nan(x), axis, dtype, keepdim)


@method
def nanmean(
    x: Tensor, axis: IntsLike | None = None, keepdim: bool = False, name: str | None = None
) -> Tensor:
    """The mean of the elements that are not NaN."""
    x = ops.floating(x)
    total = nansum(x, axis, dtypes.promote(x._dtype, dtypes.FLOAT32), keepdim)
    return ops.cast(total / sum(~isnan(x), axis, keepdim=keepdim), x._dtype)


@Chained
def _below_peak(x: Tensor, peak: Tensor) -> Tensor:
    return ops.exp(x - peak)


@method
def logsumexp(
    x: Tensor, axis: IntsLike | None = None, keepdim: bool = False, name: str | None = None
) -> Tensor:
    """`log(sum(exp(x)))` without overflow; -inf over nothing."""
    if is_narrow_float(x._dtype):
        return ops.cast(logsumexp(ops.cast(x, dtypes.FLOAT32), axis, keepdim), x._dtype)
    x, axes = ops.floating(x), axes_of(axis, x.ndim, "logsumexp")
    if 0 in x._shape:
        return ops.log(ops.sum_(x, axes=axes, keepdim=keepdim))
    peak = ops.max_(detach(x), axes=axes, keepdim=True)
    peak = ops.where(ops.isfinite(peak), peak, 0)
    total = ops.log(_below_peak.sum(x, peak, axes=axes, keepdim=keepdim))
    return total + ops.reshape(peak, shape=total._shape)


@method
def reduce_as(x: Tensor, target: Tensor, name: str | None = None) -> Tensor:
    """`x` summed down to the shape of `target`, which must broadcast to its own."""
    try:
        check_broadcasts_to(target._shape, x._shape)
    except ValueError as error:
        raise InvalidArgument(f"reduce_as: {error}") from None
    wide = x if dtypes.is_inexact(x._dtype) else ops.cast(x, dtypes.INT64)
    return ops.sum_to(wide, shape=target._shape)
