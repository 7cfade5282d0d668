"""Losses that sum over all alignments of labels with a sequence.

Shared arguments:
    input_lengths: How many steps of time each sample has, of shape `[batch]`.
    label_lengths: How many labels each sample has, of shape `[batch]`.
    blank: The class that stands for no label.
"""

from __future__ import annotations

import math
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.history import detach
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._fused.alignment import IMPOSSIBLE, ctc_paths, log_add, transducer_paths
from oarlock._fused.losses import check_range
from oarlock._fused.sample_norms import at_least_float32
from oarlock._fused.softmax import check_classes, log_softmax
from oarlock.nn.functional._shared import at_least, check_shape
from oarlock.nn.functional.loss import reduce

__all__ = ["ctc_loss", "rnnt_loss"]


def _gradient_scaled(x: Tensor, factor: Any) -> Tensor:
    return detach(x) + (x - detach(x)) * factor


def _lengths(caller: str, what: str, given: Tensor, batch: int, low: int, high: int) -> Tensor:
    lengths = ops.reshape(given, shape=given._shape[:1]) if given._shape[1:] == (1,) else given
    check_shape(caller, what, lengths, (batch,))
    return check_range(lengths, low=low, high=high, what=f"each of {what}")


def _label_rows(labels: Tensor, lengths: Tensor, classes: int, blank: int) -> Tensor:
    """`labels` with one more column, and `blank` in place of whatever pads them."""
    batch, width = labels._shape
    rows = ops.pad_slice(labels, index=(slice(None), slice(-1)), shape=(batch, width + 1))
    used = ops.arange(shape=(width + 1,)) < ops.insert_axes(lengths, (1,))
    return check_classes(ops.where(used, rows, blank), count=classes, ignored=None)


def _check_ranks(caller: str, scores: Tensor, rank: int, labels: Tensor) -> None:
    if scores.ndim != rank or labels.ndim != 2:
        raise InvalidArgument(
            f"{caller}: needs {rank}-D scores and 2-D labels, got {list(scores._shape)} "
            f"and {list(labels._shape)}"
        )


def ctc_loss(
    log_probs: Tensor,
    labels: Tensor,
    input_lengths: Tensor,
    label_lengths: Tensor,
    blank: int = 0,
    reduction: str = "mean",
    norm_by_times: bool = False,
    zero_infinity: bool = False,
) -> Tensor:
    """The loss of connectionist temporal classification.

    A sample whose labels are too many for its input has a loss of zero.

    Args:
        log_probs: Logits, despite the name, of shape `[time, batch, classes]`.
        labels: Class numbers, padded to the shape `[batch, longest]`.
        reduction: "sum", "none" for each sample's loss, or "mean", which first divides each by its
            number of labels.
        norm_by_times: Whether the gradient, but not the loss, is divided by the input's length.
        zero_infinity: Whether an infinite loss counts as zero.
    """
    _check_ranks("ctc_loss", log_probs, 3, labels)
    (time, batch, classes), width = log_probs._shape, labels._shape[1]
    check_shape("ctc_loss", "labels", labels, (batch, width))
    steps = _lengths("ctc_loss", "input_lengths", input_lengths, batch, 0, time)
    lengths = _lengths("ctc_loss", "label_lengths", label_lengths, batch, 0, width)
    samples, states = ops.arange(shape=(batch,)), ops.arange(shape=(2 * width + 1,))
    by_sample = ops.insert_axes(samples, (1,))
    # The states are the labels, with a blank before, between and after them.
    rows = _label_rows(labels, lengths, classes, blank)
    tokens = ops.where(states % 2 == 1, ops.gather(rows, by_sample, states // 2), blank)
    skips = (states % 2 == 1) & (tokens != ops.shift(ops.shift(tokens, 1, 0), 1, 0))
    logs = ops.move_axis(log_softmax(at_least_float32(log_probs), axis=2), 0, -1)
    emissions = at_least(ops.move_axis(ops.gather(logs, by_sample, tokens), -1, 0), IMPOSSIBLE)
    paths = ctc_paths(emissions, skips)
    on_label = ops.where(
        lengths > 0, ops.gather(paths, steps, samples, 2 * lengths - 1), IMPOSSIBLE
    )
    loss = -log_add(ops.gather(paths, steps, samples, 2 * lengths), on_label)
    if norm_by_times:
        loss = _gradient_scaled(loss, 1 / ops.cast(at_least(steps, 1), loss._dtype))
    loss = ops.where(loss > -IMPOSSIBLE / 2, 0 if zero_infinity else math.inf, loss)
    repeats = (tokens != blank) & ~skips & (states > 1)  # each needs a blank before it
    needed = lengths + ops.sum_(ops.cast(repeats, lengths._dtype), axes=(1,))
    loss = ops.where(needed > steps, 0, loss)
    if reduction == "mean":
        loss = loss / at_least(lengths, 1)
    return ops.cast(reduce(loss, reduction, "ctc_loss"), log_probs._dtype)


def rnnt_loss(
    input: Tensor,
    label: Tensor,
    input_lengths: Tensor,
    label_lengths: Tensor,
    blank: int = 0,
    fastemit_lambda: float = 0.001,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """The loss of a recurrent transducer.

    Args:
        input: Log-probabilities, of shape `[batch, time, longest + 1, classes]`.
        label: Class numbers, padded to the shape `[batch, longest]`.
        fastemit_lambda: The share that is added to the gradient of emitting a label, so that the
            model learns to emit earlier.
    """
    _check_ranks("rnnt_loss", input, 4, label)
    batch, time, states, classes = input._shape
    check_shape("rnnt_loss", "label", label, (batch, states - 1))
    steps = _lengths("rnnt_loss", "input_lengths", input_lengths, batch, 1, time)
    lengths = _lengths("rnnt_loss", "label_lengths", label_lengths, batch, 0, states - 1)
    tokens = _label_rows(label, lengths, classes, blank)
    # A path that has made d moves and emitted u labels is at frame d - u.
    samples, emitted = ops.arange(shape=(batch,)), ops.arange(shape=(states,))
    frames = ops.arange(shape=(time + states - 1, 1, 1)) - emitted
    inside = (frames >= 0) & (frames < ops.insert_axes(steps, (1,)))
    places = ops.insert_axes(samples, (1,)), ops.where(inside, frames, 0), emitted
    stays, advances = (
        at_least(ops.where(inside, at_least_float32(logs), IMPOSSIBLE), IMPOSSIBLE)
        for logs in (ops.gather(input, *places, k) for k in (ops.constant(blank), tokens))
    )
    paths = transducer_paths(stays, _gradient_scaled(advances, 1 + fastemit_lambda))
    loss = -ops.gather(paths, steps + lengths, samples, lengths)
    return ops.cast(reduce(loss, reduction, "rnnt_loss"), input._dtype)
