"""Metrics as ops of a Program."""

from __future__ import annotations

from typing import Any

from oarlock import _ops as ops
from oarlock import metric
from oarlock._autograd.writes import overwrite
from oarlock._core import dtypes
from oarlock._core.context import recording
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock.static.variables import create_global_var


def accuracy(
    input: Tensor,
    label: Tensor,
    k: int = 1,
    correct: Tensor | None = None,
    total: Tensor | None = None,
) -> Tensor:
    """The share of samples whose label is among the `k` best.

    Args:
        input: The scores, [samples, classes].
        correct: A tensor to which the number of hits is written.
        total: A tensor to which the number of samples is written.
    """
    return metric.accuracy(input, label, k, correct, total)


def _area(positives: Tensor, negatives: Tensor) -> Tensor:
    """The chance that a positive sample is in a higher bucket than a negative; ties count half."""
    hits, misses = (counts.astype("float64").sum(0) for counts in (positives, negatives))
    pairs = hits.sum() * misses.sum()
    return (hits * (misses.cumsum(0) - misses / 2)).sum() / ops.maximum(pairs, 1)


def auc(
    input: Tensor,
    label: Tensor,
    curve: str = "ROC",
    num_thresholds: int = 4095,
    topk: int = 1,
    slide_steps: int = 1,
    ins_tag_weight: Tensor | None = None,
) -> tuple[Tensor, Tensor, list[Any]]:
    """The area under the ROC curve, from counts that last from run to run.

    Args:
        input: A row for each sample, whose last column is the chance of label 1.
        label: 0 or 1 for each sample.
        curve: Must be "ROC".
        num_thresholds: Into how many steps the chances from 0 to 1 are cut.
        topk: Must be 1.
        slide_steps: Over how many of the latest runs the second area is taken; 0 means all.
        ins_tag_weight: Must be None.

    Returns:
        The area over all runs, that over the latest, and a list of the counts: the positives and
        negatives of the latest runs, and those of all.
    """
    if curve != "ROC" or topk != 1 or ins_tag_weight is not None:
        raise Unsupported("auc: curve must be 'ROC', topk 1 and ins_tag_weight None")
    buckets, recent, overall = num_thresholds + 1, [], []
    with recording(False):
        places = ops.cast(input[:, -1] * num_thresholds, dtypes.INT64)
        positive = label.reshape([-1]) != 0
        for chosen in (positive, ~positive):
            counts = ops.scatter_add(ops.cast(chosen, dtypes.INT64), places, shape=(buckets,))[None]
            window = create_global_var([slide_steps or 1, buckets], 0, "int64", True)
            moved = ops.concat(window[1:], counts, axis=0) if slide_steps else window + counts
            recent.append(overwrite(window, moved))
            total = create_global_var([1, buckets], 0, "int64", True)
            overall.append(overwrite(total, total + counts))
        return _area(*overall), _area(*recent), [*recent, *overall]
