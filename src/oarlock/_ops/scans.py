"""Running sums and products along one axis."""

from math import inf, prod

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.numpy import reductions
from oarlock._core.dispatch import op
from oarlock._core.sizes import Shape, Spec
from oarlock._core.tensor import Tensor
from oarlock._ops.arithmetic import exp, where
from oarlock._ops.indexing import slice_axis
from oarlock._ops.operands import full
from oarlock._ops.shapes import concat, inverse_permutation, reshape, transpose


def reverse(x: Tensor, axis: int) -> Tensor:
    """A view of `x` backwards along `axis`."""
    return slice_axis(x, axis, None, None, -1)


def shift(x: Tensor, axis: int, fill: float) -> Tensor:
    """`x` moved one place along `axis`, with `fill` coming in at the front."""
    front = full(shape=(*x._shape[:axis], 1, *x._shape[axis + 1 :]), value=fill, dtype=x._dtype)
    return slice_axis(concat(front, x, axis=axis), axis, None, -1)


def _cumsum_grad(g: Tensor, axis: int) -> Tensor:
    return reverse(cumsum(reverse(g, axis), axis=axis), axis)


@op(reductions.cumsum, x=_cumsum_grad, widens=True, amp="full", linear=True, batch="axes")
def cumsum(x: Spec, *, axis: int) -> Spec:
    return x


def _recurrence(a: Array, b: Array, *, axis: int) -> Array:
    out = b.copy()
    factors, rows = np.moveaxis(a, axis, 0), np.moveaxis(out, axis, 0)
    for i in range(1, len(rows)):
        rows[i] += factors[i] * rows[i - 1]
    return out


def _carried_back(g: Tensor, a: Tensor, axis: int) -> Tensor:
    return reverse(recurrence(shift(reverse(a, axis), axis, 0), reverse(g, axis), axis=axis), axis)


@op(
    _recurrence,
    a=lambda g, a, out, axis: _carried_back(g, a, axis) * shift(out, axis, 0),
    b=_carried_back,
    widens=True,
    batch="axes",
)
def recurrence(a: Spec, b: Spec, *, axis: int) -> Spec:
    """out[i] = a[i] * out[i - 1] + b[i]. It differentiates products without dividing by a zero."""
    return b


@op(
    lambda x, *, axis: np.cumprod(x, axis, x.dtype),
    x=lambda g, x, out, axis: _carried_back(g, x, axis) * shift(out, axis, 1),
    widens=True,
    batch="axes",
)
def cumprod(x: Spec, *, axis: int) -> Spec:
    return x


def product_of_others(x: Tensor, axes: Shape) -> Tensor:
    """For each element, the product of all the others along `axes`."""
    perm = (*axes, *(axis for axis in range(x.ndim) if axis not in axes))
    moved = transpose(x, perm=perm)
    rows = reshape(moved, shape=(prod(moved._shape[: len(axes)]), *moved._shape[len(axes) :]))
    before = shift(cumprod(rows, axis=0), 0, 1)
    after = reverse(shift(cumprod(reverse(rows, 0), axis=0), 0, 1), 0)
    return transpose(reshape(before * after, shape=moved._shape), perm=inverse_permutation(perm))


def _logcumsumexp_grad(g: Tensor, x: Tensor, out: Tensor, axis: int) -> Tensor:
    total = where(out == -inf, 0, out)  # where nothing has been added yet, no gradient passes
    return _carried_back(g, exp(shift(out, axis, -inf) - total), axis) * exp(x - total)


@op(
    lambda x, *, axis: np.logaddexp.accumulate(x, axis),
    x=_logcumsumexp_grad,
    widens=True,
    batch="axes",
)
def logcumsumexp(x: Spec, *, axis: int) -> Spec:
    return x
