"""Softmax, its logarithm, and the cross-entropy of class numbers."""

from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.history import stop_gradient
from oarlock._backends.arrays import Array
from oarlock._core.dispatch import op
from oarlock._core.sizes import Spec, known
from oarlock._core.tensor import Tensor
from oarlock._fused.declare import fused


def _sum(x: Tensor, axis: int) -> Tensor:
    return ops.sum_(x, axes=(axis,), keepdim=True)


def _below_peak(x: Tensor, axis: int) -> Tensor:
    if known(x._shape[axis]) and x._shape[axis] == 0:
        return x
    return x - ops.max_(stop_gradient(x), axes=(axis,), keepdim=True)


@fused(
    x=lambda g, out, axis: softmax_grad(g, out, axis=axis), amp="full", batch="axes", widens=True
)
def softmax(x: Tensor, *, axis: int) -> Tensor:
    e = ops.exp(_below_peak(x, axis))
    return e / _sum(e, axis)


@fused(batch="axes", widens=True)
def softmax_grad(g: Tensor, y: Tensor, *, axis: int) -> Tensor:
    return y * (g - _sum(g * y, axis))


@fused(
    x=lambda g, out, axis: log_softmax_grad(g, out, axis=axis),
    amp="full",
    batch="axes",
    widens=True,
)
def log_softmax(x: Tensor, *, axis: int) -> Tensor:
    shifted = _below_peak(x, axis)
    return shifted - ops.log(_sum(ops.exp(shifted), axis))


@fused(batch="axes", widens=True)
def log_softmax_grad(g: Tensor, y: Tensor, *, axis: int) -> Tensor:
    return g - ops.exp(y) * _sum(g, axis)


def _checked_classes(labels: Array, *, count: int, ignored: int | None) -> Array:
    kept = labels != ignored
    if (wrong := kept & ((labels < 0) | (labels >= count))).any():
        raise IndexError(f"a class number must be in [0, {count}), got {labels[wrong][0]}")
    return labels * kept


@op(_checked_classes, batch="axes")
def check_classes(labels: Spec, *, count: int, ignored: int | None) -> Spec:
    """`labels` with 0 for those equal to `ignored`. Any other outside [0, count) raises."""
    if labels.dtype.kind not in "iu":
        raise TypeError(f"class numbers must be integers, got {labels.dtype}")
    return labels


def _places(logits: Tensor, labels: Tensor, ignore_index: int) -> tuple[Tensor, Tensor]:
    rows = ops.arange(shape=logits._shape[:1])
    return rows, check_classes(labels, count=logits._shape[1], ignored=ignore_index)


def _cross_entropy_grads(g: Tensor, logits: Tensor, labels: Tensor, ignore_index: int) -> Any:
    return cross_entropy_grad(g, logits, labels, ignore_index=ignore_index)


@fused(logits=_cross_entropy_grads, amp="full", batch="samples", widens=True)
def cross_entropy(logits: Tensor, labels: Tensor, *, ignore_index: int) -> Tensor:
    """The loss of each row of [N, C] logits for [N] class numbers; zero for an ignored one."""
    picked = ops.gather(log_softmax(logits, axis=1), *_places(logits, labels, ignore_index))
    return ops.where(labels == ignore_index, 0, -picked)


@fused(batch="samples", widens=True)
def cross_entropy_grad(g: Tensor, logits: Tensor, labels: Tensor, *, ignore_index: int) -> Tensor:
    g = ops.where(labels == ignore_index, 0, g)
    hits = ops.scatter_add(g, *_places(logits, labels, ignore_index), shape=logits._shape)
    return softmax(logits, axis=1) * ops.insert_axes(g, (1,)) - hits
