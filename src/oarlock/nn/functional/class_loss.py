"""Losses over an axis of classes, of which each sample has one, or a distribution.

Shared arguments:
    weight: A factor for each class, of shape `[C]`. The mean then divides by the sum of the
        samples' factors.
    ignore_index: A class number whose samples have no loss, and do not count in the mean.
    soft_label: Whether `label` holds a distribution over the classes for each sample.
    axis: The axis of the classes.
"""

from __future__ import annotations

import math
from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.sizes import positive_axis
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._fused import softmax as fused
from oarlock._fused.chains import Chained
from oarlock.nn.functional._shared import check_choice, check_shape
from oarlock.nn.functional.activation import softmax
from oarlock.nn.functional.common import label_smooth, one_hot
from oarlock.nn.functional.loss import REDUCTIONS, reduce, total

__all__ = ["cross_entropy", "nll_loss", "softmax_with_cross_entropy"]


def _weighted_mean(loss: Tensor, weights: Tensor) -> Tensor:
    """The sum of `loss` over that of `weights`; zero if no sample counts."""
    wide = dtypes.promote(loss._dtype, dtypes.FLOAT32)  # float16 cannot count far
    count = total(ops.cast(weights, wide))
    return ops.cast(total(ops.cast(loss, wide)) / (count + (count == 0)), loss._dtype)


def _class_rows(scores: Tensor, axis: int) -> Tensor:
    if scores.ndim == 2 and axis == 1:
        return scores
    moved = ops.move_axis(scores, axis, -1)
    return ops.reshape(moved, shape=(math.prod(moved._shape[:-1]), moved._shape[-1]))


def _check_labels(caller: str, scores: Tensor, label: Tensor, axis: int) -> None:
    """Class numbers have the shape of the scores, with size 1 or nothing at `axis`."""
    before, after = scores._shape[:axis], scores._shape[axis + 1 :]
    kept = (1,) if label.ndim == scores.ndim else ()
    check_shape(caller, "label", label, (*before, *kept, *after))


def _picked(rows: Tensor, labels: Tensor, ignore_index: int) -> Tensor:
    classes = fused.check_classes(labels, count=rows._shape[1], ignored=ignore_index)
    return ops.gather(rows, ops.arange(shape=rows._shape[:1]), classes)


def _reduce_by_class(
    loss: Tensor, label: Tensor, weight: Tensor | None, ignore_index: int, reduction: str
) -> Tensor:
    """Weighs the flat `loss` by class, and reduces it or gives it the labels' shape."""
    labels = label if label.ndim == 1 else ops.reshape(label, shape=loss._shape)
    weights = labels != ignore_index
    if weight is not None:
        classes = fused.check_classes(labels, count=weight._shape[0], ignored=ignore_index)
        weights = ops.where(weights, ops.gather(weight, classes), 0)
        loss = loss * weights
    if reduction == "none":
        return ops.reshape(loss, shape=label._shape)
    return total(loss) if reduction == "sum" else _weighted_mean(loss, weights)


def cross_entropy(
    input: Tensor,
    label: Tensor,
    weight: Tensor | None = None,
    ignore_index: int = -100,
    reduction: str = "mean",
    soft_label: bool = False,
    axis: int = -1,
    use_softmax: bool = True,
    label_smoothing: float = 0.0,
    name: str | None = None,
) -> Tensor:
    """The cross-entropy of predicted classes with the true ones.

    Args:
        input: Logits, with the `C` classes along `axis`.
        label: Class numbers, in the shape of `input` without `axis` or with size 1 there. Or
            distributions, as floats in the shape of `input`.
        use_softmax: False takes the input for probabilities, and not for logits.
        label_smoothing: The share of each label that is spread evenly over all classes.

    Returns:
        A 0-D tensor. With "none", a loss for each sample: in the shape of `label` for class
        numbers, and with size 1 at `axis` for distributions or with smoothing.

    Example:
        >>> logits, label = paddle.zeros([2, 4]), paddle.to_tensor([3, -100])
        >>> round(paddle.nn.functional.cross_entropy(logits, label).item(), 3)  # log(4)
        1.386
    """
    check_choice("cross_entropy", "reduction", reduction, REDUCTIONS)
    if not isinstance(input, Tensor) or not isinstance(label, Tensor):
        raise fused.cross_entropy.op.not_tensors([input, label])
    if not input.ndim:
        raise InvalidArgument("cross_entropy: the input needs an axis of classes, got a 0-D one")
    axis = positive_axis(axis, input.ndim, "cross_entropy")
    classes = input._shape[axis]
    if weight is not None:
        check_shape("cross_entropy", "weight", weight, (classes,))
    floats = dtypes.is_inexact(label._dtype)
    alike = floats and label.ndim == input.ndim
    if soft_label or label_smoothing or (alike and ops.same_size(label._shape[axis], classes)):
        counted = None
        if not floats and (label.ndim != input.ndim or label._shape[axis] == 1):
            if 0 < label_smoothing < 1 and use_softmax and weight is None:
                return _smoothed(input, label, axis, label_smoothing, ignore_index, reduction)
            label, counted = _as_distributions(input, label, axis, ignore_index)
        check_shape("cross_entropy", "a soft label", label, input._shape)
        label = ops.cast(label, input._dtype)
        if label_smoothing:
            smoothed = label_smooth(ops.move_axis(label, axis, -1), epsilon=label_smoothing)
            label = ops.move_axis(smoothed, -1, axis)
        logs = fused.log_softmax(input, axis=axis) if use_softmax else ops.log(input)
        return _soft_cross_entropy(logs, label, counted, weight, reduction, axis)
    _check_labels("cross_entropy", input, label, axis)
    rows = _class_rows(input, axis)
    labels = label if label.ndim == 1 else ops.reshape(label, shape=rows._shape[:1])
    if use_softmax:
        loss = fused.cross_entropy(rows, labels, ignore_index=ignore_index)
    else:
        loss = -ops.log(ops.where(labels == ignore_index, 1, _picked(rows, labels, ignore_index)))
    shaped = label if reduction == "none" else labels
    return _reduce_by_class(loss, shaped, weight, ignore_index, reduction)


def _smoothed(
    logits: Tensor, label: Tensor, axis: int, share: float, ignore_index: int, reduction: str
) -> Tensor:
    """Of class numbers that give `share` to all classes alike, with no one-hot rows."""
    _check_labels("cross_entropy", logits, label, axis)
    logs = fused.log_softmax(_class_rows(logits, axis), axis=1)
    labels = ops.reshape(label, shape=logs._shape[:1])
    loss = _picked(logs, labels, ignore_index) * (share - 1) - ops.mean(logs, axes=(1,)) * share
    loss = ops.where(labels == ignore_index, 0, loss)
    if reduction == "none":
        return ops.reshape(loss, shape=(*logits._shape[:axis], 1, *logits._shape[axis + 1 :]))
    return _reduce_by_class(loss, labels, None, ignore_index, reduction)


def _as_distributions(
    scores: Tensor, label: Tensor, axis: int, ignore_index: int
) -> tuple[Tensor, Tensor]:
    """Class numbers as one-hot rows along `axis`, and which of them are not ignored."""
    _check_labels("cross_entropy", scores, label, axis)
    count, shape = scores._shape[axis], scores._shape
    label = ops.reshape(label, shape=(*shape[:axis], *shape[axis + 1 :]))
    rows = one_hot(fused.check_classes(label, count=count, ignored=ignore_index), count)
    return ops.move_axis(rows, -1, axis), ops.insert_axes(label != ignore_index, (axis,))


@Chained
def _weighted_logs(logs: Tensor, label: Tensor) -> Tensor:
    # A class that is masked with -inf and has no mass adds nothing.
    return label * ops.where((label == 0) & (logs == -math.inf), 0, logs)


def _soft_cross_entropy(
    logs: Tensor,
    label: Tensor,
    counted: Tensor | None,
    weight: Tensor | None,
    reduction: str,
    axis: int,
) -> Tensor:
    loss = -_weighted_logs.sum(logs, label, axes=(axis,), keepdim=True)
    weights = counted
    if weight is not None:
        by_class = ops.reshape(weight, shape=(-1, *[1] * (logs.ndim - axis - 1)))
        weights = ops.sum_(label * by_class, axes=(axis,), keepdim=True)
        weights = weights if counted is None else weights * counted
    if weights is None:
        return reduce(loss, reduction, "cross_entropy")
    if reduction == "mean":
        return _weighted_mean(loss * weights, weights)
    return reduce(loss * weights, reduction, "cross_entropy")


def softmax_with_cross_entropy(
    logits: Tensor,
    label: Tensor,
    soft_label: bool = False,
    ignore_index: int = -100,
    numeric_stable_mode: bool = True,
    return_softmax: bool = False,
    axis: int = -1,
) -> Any:
    """The `cross_entropy` of each sample's `logits`, with size 1 at `axis`.

    Args:
        numeric_stable_mode: Has no effect: the loss is always computed stably.
        return_softmax: Whether to give a pair of the loss and the probabilities.
    """
    if label.ndim < logits.ndim:
        label = ops.insert_axes(label, (positive_axis(axis, logits.ndim, "cross_entropy"),))
    loss = cross_entropy(logits, label, None, ignore_index, "none", soft_label, axis)
    return (loss, softmax(logits, axis)) if return_softmax else loss


def nll_loss(
    input: Tensor,
    label: Tensor,
    weight: Tensor | None = None,
    ignore_index: int = -100,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """Minus the log-probability of each label.

    Args:
        input: Log-probabilities, of shape `[N, C, ...]`.
        label: Class numbers, of shape `[N, ...]`.
    """
    check_choice("nll_loss", "reduction", reduction, REDUCTIONS)
    if input.ndim < 2:
        raise InvalidArgument(f"nll_loss: the input must be [N, C, ...], got {list(input._shape)}")
    _check_labels("nll_loss", input, label, 1)
    if weight is not None:
        check_shape("nll_loss", "weight", weight, input._shape[1:2])
    rows = _class_rows(input, 1)
    labels = ops.reshape(label, shape=rows._shape[:1])
    loss = ops.where(labels == ignore_index, 0, -_picked(rows, labels, ignore_index))
    label = ops.reshape(label, shape=(input._shape[0], *input._shape[2:]))
    return _reduce_by_class(loss, label, weight, ignore_index, reduction)
