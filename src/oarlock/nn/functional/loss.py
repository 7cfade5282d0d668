"""Losses of classification and regression."""

import math
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.history import detach
from oarlock._core import dtypes
from oarlock._core.context import is_recording
from oarlock._core.sizes import positive_axis
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._fused import softmax as fused
from oarlock._fused.chains import Chained
from oarlock._fused.losses import binary_cross_entropy_terms, check_range, huber
from oarlock.nn.functional._shared import at_least, check_choice, check_shape
from oarlock.nn.functional.activation import log_sigmoid, softmax
from oarlock.nn.functional.common import label_smooth, one_hot
from oarlock.tensor._arguments import number

__all__ = [
    "binary_cross_entropy",
    "binary_cross_entropy_with_logits",
    "cross_entropy",
    "dice_loss",
    "gaussian_nll_loss",
    "kl_div",
    "l1_loss",
    "log_loss",
    "mse_loss",
    "multi_label_soft_margin_loss",
    "nll_loss",
    "poisson_nll_loss",
    "sigmoid_focal_loss",
    "smooth_l1_loss",
    "soft_margin_loss",
    "softmax_with_cross_entropy",
    "square_error_cost",
]

REDUCTIONS = ("mean", "sum", "none")


def total(x: Tensor) -> Tensor:
    return ops.sum_(x, axes=tuple(range(x.ndim)))


def reduce(loss: Tensor, reduction: str, caller: str) -> Tensor:
    if reduction == "mean":
        return ops.mean(loss, axes=tuple(range(loss.ndim)))
    check_choice(caller, "reduction", reduction, REDUCTIONS)
    return total(loss) if reduction == "sum" else loss


def reduce_chain(
    terms: Chained, reduction: str, caller: str, *inputs: Any, **options: Any
) -> Tensor:
    """`reduce` of `terms(*inputs, **options)`, which then need not be stored."""
    check_choice(caller, "reduction", reduction, REDUCTIONS)
    run: Any = {"mean": terms.mean, "sum": terms.sum, "none": terms}[reduction]
    return run(*inputs, **options)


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
    """The cross-entropy of logits, or without `use_softmax` of probabilities, along `axis`.

    `label` holds class numbers, or with `soft_label` distributions. `weight` has one number for
    each class, and the mean divides by the weights of the samples that are not ignored.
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
    """The unreduced `cross_entropy`, with size 1 at `axis`. It is always computed stably."""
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
    """Minus the log-probability of each label, for an input of shape [N, C, ...]."""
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


def _compared(input: Tensor, label: Tensor) -> tuple[Tensor, Tensor | None]:
    """The operands of a loss of the error alone. A gradient then keeps one array, and not both."""
    tracked = is_recording() and not all(getattr(x, "stop_gradient", True) for x in (input, label))
    return (input - label, None) if tracked or label is None else (input, label)


def _error(input: Tensor, label: Tensor | None) -> Tensor:
    return input if label is None else input - label


@Chained
def _squared_error(input: Tensor, label: Tensor | None) -> Tensor:
    return ops.square(_error(input, label))


def square_error_cost(input: Tensor, label: Tensor) -> Tensor:
    """`(input - label) ** 2`."""
    return _squared_error(*_compared(input, label))


def mse_loss(
    input: Tensor, label: Tensor, reduction: str = "mean", name: str | None = None
) -> Tensor:
    """The squared error."""
    return reduce_chain(_squared_error, reduction, "mse_loss", *_compared(input, label))


@Chained
def _l1_loss(input: Tensor, label: Tensor | None) -> Tensor:
    return abs(_error(input, label))


def l1_loss(
    input: Tensor, label: Tensor, reduction: str = "mean", name: str | None = None
) -> Tensor:
    """The absolute error."""
    return reduce_chain(_l1_loss, reduction, "l1_loss", *_compared(input, label))


@Chained
def _smooth_l1_loss(input: Tensor, label: Tensor | None, *, delta: float, is_huber: bool) -> Tensor:
    error = ops.floating(_error(input, label))
    loss = huber(*ops.promote(error, -delta, delta))
    if not is_huber:
        loss = loss / delta if delta else abs(error)
    return loss


def smooth_l1_loss(
    input: Tensor,
    label: Tensor,
    reduction: str = "mean",
    delta: float = 1.0,
    is_huber: bool = True,
    name: str | None = None,
) -> Tensor:
    """Quadratic within `delta` and linear beyond, with slope `delta` if `is_huber`, or else 1."""
    if delta < 0:
        raise InvalidArgument(f"smooth_l1_loss: delta must not be negative, got {delta}")
    return reduce_chain(
        _smooth_l1_loss,
        reduction,
        "smooth_l1_loss",
        *_compared(input, label),
        delta=number(delta),
        is_huber=is_huber,
    )


def binary_cross_entropy(
    input: Tensor,
    label: Tensor,
    weight: Tensor | None = None,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """The cross-entropy of probabilities. Logarithms stop at -100, so the loss stays finite."""
    check_shape("binary_cross_entropy", "label", label, input._shape)
    loss = binary_cross_entropy_terms(*ops.promote(input, label))
    return reduce(loss if weight is None else loss * weight, reduction, "binary_cross_entropy")


@Chained
def _bce_with_logits(logit: Tensor, label: Tensor, weight: Any, pos_weight: Any) -> Tensor:
    positive = label if pos_weight is None else label * pos_weight
    loss = (label - 1) * log_sigmoid(-logit) - positive * log_sigmoid(logit)
    return loss if weight is None else loss * weight


def binary_cross_entropy_with_logits(
    logit: Tensor,
    label: Tensor,
    weight: Tensor | None = None,
    reduction: str = "mean",
    pos_weight: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """`binary_cross_entropy` of `sigmoid(logit)`, stably. `pos_weight` scales the positive term."""
    caller = "binary_cross_entropy_with_logits"
    check_shape(caller, "label", label, logit._shape)
    return reduce_chain(_bce_with_logits, reduction, caller, logit, label, weight, pos_weight)


@Chained
def _sigmoid_focal_loss(
    logit: Tensor, label: Tensor, normalizer: Any, *, alpha: float, gamma: float
) -> Tensor:
    missed = ops.sigmoid(-logit) * label + ops.sigmoid(logit) * (1 - label)
    balance = alpha * label + (1 - alpha) * (1 - label)
    loss = balance * missed**gamma * binary_cross_entropy_with_logits(logit, label, None, "none")
    return loss if normalizer is None else loss / normalizer


def sigmoid_focal_loss(
    logit: Tensor,
    label: Tensor,
    normalizer: Tensor | None = None,
    alpha: float = 0.25,
    gamma: float = 2.0,
    reduction: str = "sum",
    name: str | None = None,
) -> Tensor:
    """Binary cross-entropy, scaled down by `(1 - p) ** gamma` where the label has probability p."""
    return reduce_chain(
        _sigmoid_focal_loss,
        reduction,
        "sigmoid_focal_loss",
        logit,
        label,
        normalizer,
        alpha=alpha,
        gamma=gamma,
    )


@Chained
def _log_loss(input: Tensor, label: Tensor, epsilon: Any) -> Tensor:
    return -label * ops.log(input + epsilon) - (1 - label) * ops.log(1 - input + epsilon)


def log_loss(
    input: Tensor, label: Tensor, epsilon: float = 1e-4, name: str | None = None
) -> Tensor:
    """The binary cross-entropy of each probability, with `epsilon` added under the logarithms."""
    return _log_loss(input, label, epsilon)


@Chained
def _kl_div(input: Tensor, label: Tensor, *, log_target: bool) -> Tensor:
    if log_target:
        return ops.exp(label) * (label - input)
    empty = label <= 0
    return label * ops.where(empty, 0, ops.log(ops.where(empty, 1, label)) - input)


def kl_div(
    input: Tensor,
    label: Tensor,
    reduction: str = "mean",
    log_target: bool = False,
    name: str | None = None,
) -> Tensor:
    """`label * (log(label) - input)`. "batchmean" divides the sum by the first size."""
    check_choice("kl_div", "reduction", reduction, (*REDUCTIONS, "batchmean"))
    if reduction != "batchmean":
        return reduce_chain(_kl_div, reduction, "kl_div", input, label, log_target=log_target)
    loss = _kl_div(input, label, log_target=log_target)
    return total(loss) / (loss._shape[0] if loss.ndim else 1)


@Chained
def _soft_margin_loss(input: Tensor, label: Tensor) -> Tensor:
    return -log_sigmoid(ops.cast(label, input._dtype) * input)


def soft_margin_loss(
    input: Tensor, label: Tensor, reduction: str = "mean", name: str | None = None
) -> Tensor:
    """`log(1 + exp(-label * input))`, for labels of 1 and -1."""
    check_shape("soft_margin_loss", "label", label, input._shape)
    return reduce_chain(_soft_margin_loss, reduction, "soft_margin_loss", input, label)


def multi_label_soft_margin_loss(
    input: Tensor,
    label: Tensor,
    weight: Tensor | None = None,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """The binary cross-entropy of logits, averaged over the last axis."""
    loss = binary_cross_entropy_with_logits(input, label, weight, "none")
    by_sample = ops.mean(loss, axes=tuple(range(loss.ndim))[-1:])
    return reduce(by_sample, reduction, "multi_label_soft_margin_loss")


@Chained
def _poisson_nll_loss(
    input: Tensor, label: Tensor, *, log_input: bool, full: bool, epsilon: float
) -> Tensor:
    loss = ops.exp(input) - label * input if log_input else input - label * ops.log(input + epsilon)
    if full:
        n = at_least(ops.cast(label, loss._dtype), 1)
        loss = loss + ops.where(label > 1, n * ops.log(n) - n + 0.5 * ops.log(2 * math.pi * n), 0)
    return loss


def poisson_nll_loss(
    input: Tensor,
    label: Tensor,
    log_input: bool = True,
    full: bool = False,
    epsilon: float = 1e-8,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """Minus the log-likelihood of counts under a rate. `full` adds Stirling's log(label!)."""
    if epsilon <= 0:
        raise InvalidArgument(f"poisson_nll_loss: epsilon must be positive, got {epsilon}")
    check_shape("poisson_nll_loss", "label", label, input._shape)
    return reduce_chain(
        _poisson_nll_loss,
        reduction,
        "poisson_nll_loss",
        input,
        label,
        log_input=log_input,
        full=full,
        epsilon=epsilon,
    )


@Chained
def _gaussian_nll_loss(
    input: Tensor, label: Tensor, variance: Tensor, held: Tensor, *, epsilon: float, full: bool
) -> Tensor:
    # The floor changes the value alone, so that a small variance can still grow.
    variance = at_least(held, epsilon) + (variance - held)
    loss = 0.5 * (ops.log(variance) + ops.square(input - label) / variance)
    return loss + 0.5 * math.log(2 * math.pi) if full else loss


def gaussian_nll_loss(
    input: Tensor,
    label: Tensor,
    variance: Tensor,
    full: bool = False,
    epsilon: float = 1e-6,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """Minus the log-likelihood of `label` under a normal distribution. `full` adds the constant."""
    if variance.ndim == input.ndim - 1:
        variance = ops.insert_axes(variance, (variance.ndim,))
    variance = check_range(variance, low=0, high=math.inf, what="a variance")
    caller, inputs = "gaussian_nll_loss", (input, label, variance, detach(variance))
    return reduce_chain(_gaussian_nll_loss, reduction, caller, *inputs, epsilon=epsilon, full=full)


def dice_loss(
    input: Tensor, label: Tensor, epsilon: float = 1e-5, name: str | None = None
) -> Tensor:
    """One minus the mean Dice overlap of probabilities [N, ..., C] and classes [N, ..., 1]."""
    check_shape("dice_loss", "label", label, (*input._shape[:-1], 1))
    hits = ops.reshape(one_hot(label, input._shape[-1]), shape=input._shape)
    axes = tuple(range(1, input.ndim))
    overlap = 2 * ops.sum_(input * hits, axes=axes) / (ops.sum_(input + hits, axes=axes) + epsilon)
    return reduce(1 - overlap, "mean", "dice_loss")
