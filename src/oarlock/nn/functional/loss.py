"""Losses that compare element by element, and the reductions of all losses.

Shared arguments:
    input: The predictions.
    logit: The predictions, as logits.
    weight: A factor on each element's loss, which broadcasts to the predictions' shape.
"""

from __future__ import annotations

import math
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.history import detach
from oarlock._core.context import is_recording
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._fused.chains import Chained
from oarlock._fused.losses import binary_cross_entropy_terms, check_range, huber
from oarlock.nn.functional._shared import at_least, check_choice, check_shape
from oarlock.nn.functional.activation import log_sigmoid
from oarlock.nn.functional.common import one_hot
from oarlock.tensor._arguments import number

__all__ = [
    "binary_cross_entropy",
    "binary_cross_entropy_with_logits",
    "dice_loss",
    "gaussian_nll_loss",
    "kl_div",
    "l1_loss",
    "log_loss",
    "mse_loss",
    "multi_label_soft_margin_loss",
    "poisson_nll_loss",
    "sigmoid_focal_loss",
    "smooth_l1_loss",
    "soft_margin_loss",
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
    """The squared error, `(input - label) ** 2`.

    Args:
        label: The true values, which broadcast with `input`.

    Returns:
        A 0-D tensor, or with "none" a loss for each element.

    Example:
        >>> input, label = paddle.to_tensor([1.0, 5.0]), paddle.to_tensor([2.0, 2.0])
        >>> paddle.nn.functional.mse_loss(input, label).item()
        5.0
    """
    return reduce_chain(_squared_error, reduction, "mse_loss", *_compared(input, label))


@Chained
def _l1_loss(input: Tensor, label: Tensor | None) -> Tensor:
    return abs(_error(input, label))


def l1_loss(
    input: Tensor, label: Tensor, reduction: str = "mean", name: str | None = None
) -> Tensor:
    """The absolute error, `abs(input - label)`.

    Args:
        label: The true values, which broadcast with `input`.

    Returns:
        A 0-D tensor, or with "none" a loss for each element.

    Example:
        >>> input, label = paddle.to_tensor([1.0, 5.0]), paddle.to_tensor([2.0, 2.0])
        >>> paddle.nn.functional.l1_loss(input, label, reduction="none").tolist()
        [1.0, 3.0]
    """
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
    """A loss that is quadratic in small errors and linear in large ones.

    Args:
        delta: The size of error at which the two parts meet.
        is_huber: True gives `error ** 2 / 2` within `delta`, and the slope `delta` beyond. False
            divides that by `delta`, so that the slope is 1.
    """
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
    """`-label * log(input) - (1 - label) * log(1 - input)`.

    The logarithms stop at -100, so the loss stays finite.

    Args:
        input: The predicted probabilities.
        label: The true probabilities, often 0 or 1, in the shape of `input`.

    Returns:
        A 0-D tensor, or with "none" a loss for each element.

    Example:
        >>> input, label = paddle.to_tensor([0.5, 0.5]), paddle.to_tensor([0.0, 1.0])
        >>> round(paddle.nn.functional.binary_cross_entropy(input, label).item(), 3)  # log(2)
        0.693
    """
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
    """`binary_cross_entropy` of `sigmoid(logit)`, exact for large logits too.

    Args:
        label: The true probabilities, often 0 or 1, in the shape of `logit`.
        pos_weight: A further factor on the term of the positive label, as a rule one for each class
            of the last axis.

    Returns:
        A 0-D tensor, or with "none" a loss for each element.

    Example:
        >>> logit, label = paddle.to_tensor([500.0]), paddle.to_tensor([0.0])
        >>> round(paddle.nn.functional.binary_cross_entropy_with_logits(logit, label).item())
        500
    """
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
    """The binary cross-entropy of logits, scaled down where they are already right.

    Args:
        normalizer: A tensor of one element that divides the loss, such as the number of positives.
        alpha: The weight of the positive labels. The negative ones have `1 - alpha`.
        gamma: The factor is `(1 - p) ** gamma`, where the true label has the probability `p`.
    """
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
    """The Kullback-Leibler divergence, whose terms are `label * (log(label) - input)`.

    Args:
        input: The predicted log-probabilities, with the batch first.
        label: The true probabilities, in the shape of `input`.
        reduction: "mean" or "sum" of all terms, "none" for each, or "batchmean" for the sum over
            the size of the batch, which is the mean divergence.
        log_target: Whether `label` holds log-probabilities too.

    Returns:
        A 0-D tensor, or with "none" a term for each element.

    Example:
        >>> input, label = paddle.to_tensor([[0.5, 0.5]]).log(), paddle.to_tensor([[1.0, 0.0]])
        >>> round(paddle.nn.functional.kl_div(input, label, "batchmean").item(), 3)  # log(2)
        0.693
    """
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
    """Minus the log-likelihood of the counts `label` under Poisson distributions.

    Args:
        input: The rates, or their logarithms.
        log_input: Whether the input holds the logarithms of the rates.
        full: Whether to add `log(label!)`, by Stirling's formula. The input has no part in it.
        epsilon: Added to a rate before its logarithm is taken.
    """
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
    """Minus the log-likelihood of `label` under normal distributions.

    Args:
        input: The means.
        variance: In the shape of `input`, or with one value for all of its last axis.
        full: Whether to add the constant `log(2 * pi) / 2`.
        epsilon: The least that a variance counts as.
    """
    if variance.ndim == input.ndim - 1:
        variance = ops.insert_axes(variance, (variance.ndim,))
    variance = check_range(variance, low=0, high=math.inf, what="a variance")
    caller, inputs = "gaussian_nll_loss", (input, label, variance, detach(variance))
    return reduce_chain(_gaussian_nll_loss, reduction, caller, *inputs, epsilon=epsilon, full=full)


def dice_loss(
    input: Tensor, label: Tensor, epsilon: float = 1e-5, name: str | None = None
) -> Tensor:
    """One minus the mean Dice overlap of predicted and true classes.

    Args:
        input: Probabilities, of shape `[N, ..., C]`.
        label: Class numbers, of shape `[N, ..., 1]`.
        epsilon: Added to the denominator.
    """
    check_shape("dice_loss", "label", label, (*input._shape[:-1], 1))
    hits = ops.reshape(one_hot(label, input._shape[-1]), shape=input._shape)
    axes = tuple(range(1, input.ndim))
    overlap = 2 * ops.sum_(input * hits, axes=axes) / (ops.sum_(input + hits, axes=axes) + epsilon)
    return reduce(1 - overlap, "mean", "dice_loss")
