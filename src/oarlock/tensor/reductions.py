"""Sums, products and extremes over axes."""

from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.history import detach
from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock.tensor._arguments import axes_of, one_axis
from oarlock.tensor._methods import method

__all__ = ["argmax", "logsumexp", "max", "mean", "prod", "sum"]


@method
def sum(
    x: Tensor, axis: Any = None, dtype: Any = None, keepdim: bool = False, name: str | None = None
) -> Tensor:
    """The sum over `axis`, or over all. Integers and bools add up in int64."""
    wide = dtypes.to_numpy(dtype, x._dtype if dtypes.is_inexact(x._dtype) else dtypes.INT64)
    return ops.sum_(ops.cast(x, wide), axes=axes_of(axis, x.ndim, "sum"), keepdim=keepdim)


@method
def mean(x: Tensor, axis: Any = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """The mean over `axis`, or over all; NaN over nothing."""
    return ops.mean(ops.floating(x), axes=axes_of(axis, x.ndim, "mean"), keepdim=keepdim)


@method
def prod(
    x: Tensor, axis: Any = None, keepdim: bool = False, dtype: Any = None, name: str | None = None
) -> Tensor:
    """The product over `axis`, or over all."""
    x = ops.cast(x, dtypes.to_numpy(dtype, x._dtype))
    return ops.prod_(x, axes=axes_of(axis, x.ndim, "prod"), keepdim=keepdim)


@method
def max(x: Tensor, axis: Any = None, keepdim: bool = False, name: str | None = None) -> Tensor:
    """The largest element over `axis`, or over all. Ties share the gradient."""
    return ops.max_(x, axes=axes_of(axis, x.ndim, "max"), keepdim=keepdim)


@method
def logsumexp(
    x: Tensor, axis: Any = None, keepdim: bool = False, name: str | None = None
) -> Tensor:
    """`log(sum(exp(x)))` without overflow."""
    axes = axes_of(axis, x.ndim, "logsumexp")
    peak = ops.max_(detach(x), axes=axes, keepdim=True)
    peak = ops.where(ops.isfinite(peak), peak, 0)
    total = ops.log(ops.sum_(ops.exp(x - peak), axes=axes, keepdim=keepdim))
    return total + ops.reshape(peak, shape=total._shape)


@method
def argmax(
    x: Tensor,
    axis: Any = None,
    keepdim: bool = False,
    dtype: Any = "int64",
    name: str | None = None,
) -> Tensor:
    """The index of the first largest element along `axis`, or in the flattened tensor."""
    at = 0 if axis is None else one_axis(axis, x.ndim, "argmax")
    if axis is None or not x.ndim:
        flat = ops.argmax(ops.reshape(x, shape=(-1,)), axis=0)
        out = ops.reshape(flat, shape=(1,) * (x.ndim if keepdim else 0))
    else:
        out = ops.argmax(x, axis=at, keepdim=keepdim)
    return ops.cast(out, dtypes.to_numpy(dtype))
