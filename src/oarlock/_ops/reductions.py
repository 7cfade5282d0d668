"""Reductions. `axes` is a sorted tuple, counted from the front; an empty one reduces nothing."""

from math import prod

import numpy as np

from oarlock._backends.arrays import is_narrow_float
from oarlock._backends.numpy import reductions
from oarlock._core import dtypes
from oarlock._core.dispatch import op
from oarlock._core.rules import Batch
from oarlock._core.sizes import Shape, Spec, check_broadcasts_to
from oarlock._core.tensor import Tensor
from oarlock._ops.activations import relu_grad
from oarlock._ops.chains import Chain
from oarlock._ops.operands import cast
from oarlock._ops.scans import product_of_others
from oarlock._ops.shapes import broadcast_to, insert_axes, reshape


def reduced(x: Spec, axes: Shape, keepdim: bool, dtype: np.dtype | None = None) -> Spec:
    shape = [
        1 if axis in axes else size
        for axis, size in enumerate(x.shape)
        if keepdim or axis not in axes
    ]
    return Spec(shape, dtype or x.dtype)


def _reduced_nonempty(x: Spec, axes: Shape, keepdim: bool, dtype: np.dtype | None = None) -> Spec:
    if any(x.shape[axis] == 0 for axis in axes):
        raise ValueError(
            f"needs at least one element along axes {list(axes)}, got shape {list(x.shape)}"
        )
    if x.dtype.kind == "c":
        raise TypeError(f"needs real numbers, got {x.dtype}")
    return reduced(x, axes, keepdim, dtype)


def restore_axes(x: Tensor, axes: Shape, keepdim: bool) -> Tensor:
    """A reduction's result as if `keepdim` had been set."""
    return x if keepdim or not x._shape else insert_axes(x, axes)


@op(
    reductions.total,
    x=lambda g, x_shape, axes, keepdim: broadcast_to(restore_axes(g, axes, keepdim), shape=x_shape),
    kernel_checks=True,
    widens=True,
    amp="full",
    linear=True,
    batch="axes",
)
def sum_(x: Spec, *, axes: Shape, keepdim: bool = False) -> Spec:
    return reduced(x, axes, keepdim)


def _batch_summed_to(b: Batch, x: Tensor, *, shape: Shape) -> Tensor:
    total = sum_to(b.whole(x), shape=(b.count, *[1] * (x.ndim - len(shape)), *shape))
    return total if x.ndim == len(shape) else reshape(total, shape=(b.count, *shape))


@op(
    reductions.sum_to,
    x=lambda g, x_shape: broadcast_to(g, shape=x_shape),
    kernel_checks=True,
    widens=True,
    linear=True,
    batch=_batch_summed_to,
)
def sum_to(x: Spec, *, shape: Shape) -> Spec:
    """Undoes a broadcast from `shape`."""
    check_broadcasts_to(shape, x.shape)
    return Spec(shape, x.dtype)


@Chain
def _hits(x: Tensor, extreme: Tensor) -> Tensor:
    return cast((x == extreme) | (x != x), x._dtype)


def _extreme_grad(g: Tensor, x: Tensor, out: Tensor, axes: Shape, keepdim: bool) -> Tensor:
    """Ties share the gradient."""
    hits = _hits(x, restore_axes(out, axes, keepdim))
    share = restore_axes(g, axes, keepdim) / sum_(hits, axes=axes, keepdim=True)
    return relu_grad(share, hits)  # it selects, where a product would make NaN of an infinite share


@op(reductions.maximum, x=_extreme_grad, batch="axes")
def max_(x: Spec, *, axes: Shape, keepdim: bool = False) -> Spec:
    return _reduced_nonempty(x, axes, keepdim)


@op(reductions.minimum, x=_extreme_grad, batch="axes")
def min_(x: Spec, *, axes: Shape, keepdim: bool = False) -> Spec:
    return _reduced_nonempty(x, axes, keepdim)


@op(reductions.argmax, batch="axes")
def argmax(x: Spec, *, axis: int, keepdim: bool = False) -> Spec:
    return _reduced_nonempty(x, (axis,), keepdim, dtypes.INT64)


@op(reductions.argmin, batch="axes")
def argmin(x: Spec, *, axis: int, keepdim: bool = False) -> Spec:
    return _reduced_nonempty(x, (axis,), keepdim, dtypes.INT64)


@op(
    lambda x, *, axes, keepdim=False: np.any(x, axes, keepdims=bool(keepdim)),
    kernel_checks=True,
    batch="axes",
)
def any_(x: Spec, *, axes: Shape, keepdim: bool = False) -> Spec:
    return reduced(x, axes, keepdim, dtypes.BOOL)


def _prod_grad(g: Tensor, x: Tensor, axes: Shape, keepdim: bool) -> Tensor:
    return restore_axes(g, axes, keepdim) * product_of_others(x, axes)


@op(
    lambda x, *, axes, keepdim=False: np.prod(x, axes, x.dtype, keepdims=keepdim),
    x=_prod_grad,
    widens=True,
    batch="axes",
)
def prod_(x: Spec, *, axes: Shape, keepdim: bool = False) -> Spec:
    return reduced(x, axes, keepdim)


def mean(x: Tensor, *, axes: Shape, keepdim: bool = False) -> Tensor:
    if is_narrow_float(x._dtype):  # the sum, and the count, could overflow
        return cast(mean(cast(x, dtypes.FLOAT32), axes=axes, keepdim=keepdim), x._dtype)
    return sum_(x, axes=axes, keepdim=keepdim) / prod([x._shape[axis] for axis in axes])
