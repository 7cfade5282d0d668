"""Metrics that accumulate over batches.

Shared arguments:
    preds: The probability of class 1 for each sample.
    labels: The class of each sample, 0 or 1.
"""

from __future__ import annotations

import abc
from collections.abc import Sequence
from typing import Any

import numpy as np

import oarlock
from oarlock._core.docstrings import explain as _explain
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._typing import TensorData

__all__ = ["Accuracy", "Auc", "Metric", "Precision", "Recall", "accuracy"]


class Metric(metaclass=abc.ABCMeta):
    """The base of a figure that is gathered over batches, such as `paddle.Model` reports.

    A subclass defines `reset`, `update`, `accumulate` and `name`. Each batch calls
    `update(*compute(*outputs, *labels))`.

    Example:
        >>> metric = paddle.metric.Accuracy()
        >>> scores, label = paddle.to_tensor([[0.1, 0.9]]), paddle.to_tensor([1])
        >>> [metric.update(metric.compute(x, label)) for x in (scores, -scores)]
        [1.0, 0.0]
        >>> metric.accumulate()
        0.5
    """

    def __init__(self) -> None:  # noqa: B027
        pass

    @abc.abstractmethod
    def reset(self) -> None:
        """Forget all batches so far."""

    @abc.abstractmethod
    def update(self, *args: Any) -> Any:
        """Count a batch."""

    @abc.abstractmethod
    def accumulate(self) -> Any:
        """The figure, or a list of them, over all batches since `reset`."""

    @abc.abstractmethod
    def name(self) -> Any:
        """The name of the figure in logs, or a list of names."""

    def compute(self, *args: Any) -> Any:
        """From a batch's outputs and labels, what `update` takes. By default, those themselves."""
        return args


def _hits(scores: Tensor, label: Tensor, k: int) -> Tensor:
    """For each of the `k` best classes of a sample, whether it is the label."""
    best = scores.topk(min(k, scores.shape[-1]))[1]
    if label.ndim < scores.ndim:
        label = label.unsqueeze(-1)
    elif label.shape[-1] != 1:  # one-hot or soft
        label = label.argmax(-1, keepdim=True)
    sizes = zip(label.shape[:-1], scores.shape[:-1], strict=False)
    if label.ndim != scores.ndim or any(a != b and -1 not in (a, b) for a, b in sizes):
        raise InvalidArgument(
            f"accuracy: needs a label for each row of scores, got {label.shape} for {scores.shape}"
        )
    return (best == label.astype("int64")).astype("float32")


def accuracy(
    input: Tensor,
    label: Tensor,
    k: int = 1,
    correct: Tensor | None = None,
    total: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """The share of samples whose label is among the classes of the highest scores.

    Args:
        input: The scores, `[N, classes]`.
        label: The classes, `[N]` or `[N, 1]`, or one-hot rows like `input`.
        k: How many of the best classes count.
        correct: A tensor of one element, which is set to the number of such samples.
        total: Another, which is set to `N`.

    Returns:
        A 0-D float32 tensor.

    Example:
        >>> scores, label = paddle.to_tensor([[3.0, 2, 1], [3, 2, 1]]), paddle.to_tensor([0, 1])
        >>> [paddle.metric.accuracy(scores, label, k).item() for k in (1, 2)]
        [0.5, 1.0]
    """
    hits = _hits(input, label, k).sum(-1)
    for target, counted in ((correct, hits), (total, oarlock.ones_like(hits))):
        if target is not None:
            oarlock.assign(counted.sum().astype(target.dtype).reshape(target.shape), target)
    return hits.mean()


def _ratio(part: Any, whole: float) -> float:
    return float(part / whole) if whole else 0.0


class Accuracy(Metric):
    """The share of samples whose label is among the best `k` classes, for each `k` of `topk`.

    Args:
        name: What logs call it, "acc" by default. Unless the only `k` is 1, each gets an ending
            such as `_top5`.
    """

    def __init__(self, topk: Sequence[int] = (1,), name: str | None = None) -> None:
        self.topk, self.maxk, name = topk, max(topk), name or "acc"
        self._name = [name] if self.maxk == 1 else [f"{name}_top{k}" for k in topk]
        self.reset()

    def compute(self, pred: Tensor, label: Tensor, *args: Any) -> Tensor:
        """For the best classes of the scores `pred`, 1 where one is the `label` and else 0."""
        return _hits(pred, label, self.maxk)

    def update(self, correct: TensorData, *args: Any) -> Any:
        """Count `correct`, the result of `compute`, and return the accuracy of this batch."""
        correct = np.asarray(correct, np.float64)
        count, shares = int(np.prod(correct.shape[:-1])), []
        for i, k in enumerate(self.topk):
            right = float(correct[..., :k].sum())
            self.total[i] += right
            self.count[i] += count
            shares.append(_ratio(right, count))
        return shares[0] if len(shares) == 1 else shares

    def reset(self) -> None:
        self.total, self.count = [0.0] * len(self.topk), [0] * len(self.topk)

    def accumulate(self) -> Any:
        shares = list(map(_ratio, self.total, self.count))
        return shares[0] if len(shares) == 1 else shares

    def name(self) -> list[str]:
        return self._name


def _binary(caller: str, chances: Any, labels: Any) -> tuple[np.ndarray, np.ndarray]:
    chances, labels = np.ravel(np.asarray(chances)), np.ravel(np.asarray(labels))
    if chances.size != labels.size:
        raise InvalidArgument(
            f"{caller}: needs a label for each prediction, got {labels.size} for {chances.size}"
        )
    return chances, labels == 1


class _Confusion(Metric):
    """Counts of true and false positives, and of false negatives."""

    _name: str

    def _count(self, predicted: np.ndarray, positive: np.ndarray) -> None:
        self.tp += int(np.sum(predicted & positive))
        self.fp += int(np.sum(predicted & ~positive))
        self.fn += int(np.sum(~predicted & positive))

    def reset(self) -> None:
        self.tp: int = 0
        self.fp: int = 0
        self.fn: int = 0

    def name(self) -> str:
        return self._name


class Precision(_Confusion):
    """The share of the predictions of at least 0.5 whose label is 1.

    Args:
        name: What logs call it.
    """

    def __init__(self, name: str = "precision") -> None:
        self._name = name
        self.reset()

    def update(self, preds: TensorData, labels: TensorData) -> None:
        """Count a batch."""
        chances, positive = _binary("Precision", preds, labels)
        self._count(chances >= 0.5, positive)

    def accumulate(self) -> float:
        return _ratio(self.tp, self.tp + self.fp)


class Recall(_Confusion):
    """The share of the samples of label 1 whose prediction is above 0.5.

    Args:
        name: What logs call it.
    """

    def __init__(self, name: str = "recall") -> None:
        self._name = name
        self.reset()

    def update(self, preds: TensorData, labels: TensorData) -> None:
        """Count a batch."""
        chances, positive = _binary("Recall", preds, labels)
        self._count(chances > 0.5, positive)

    def accumulate(self) -> float:
        return _ratio(self.tp, self.tp + self.fn)


class Auc(Metric):
    """The area under the ROC curve, from the probabilities of two classes sorted into bins.

    Args:
        curve: Must be "ROC".
        num_thresholds: The number of equal bins between 0 and 1. More are more exact.
        name: What logs call it.
    """

    def __init__(self, curve: str = "ROC", num_thresholds: int = 4095, name: str = "auc") -> None:
        if curve != "ROC":
            raise Unsupported(f"Auc: curve must be 'ROC', got {curve!r}")
        self._num_thresholds, self._name = num_thresholds, name
        self.reset()

    def update(self, preds: TensorData, labels: TensorData) -> None:
        """Count a batch.

        Args:
            preds: The probabilities of the two classes, `[N, 2]`.
        """
        preds = np.asarray(preds)
        if preds.ndim != 2 or preds.shape[1] < 2 or not np.all((preds >= 0) & (preds <= 1)):
            raise InvalidArgument(
                f"Auc: needs probabilities from 0 to 1 of shape [N, 2], got {list(preds.shape)}"
            )
        chances, positive = _binary("Auc", preds[:, 1], labels)
        bins = (chances * self._num_thresholds).astype(np.int64)
        np.add.at(self._stat_pos, bins[positive], 1)
        np.add.at(self._stat_neg, bins[~positive], 1)

    def accumulate(self) -> float:
        lower_negatives = np.cumsum(self._stat_neg) - self._stat_neg / 2  # a tie counts half
        return _ratio(self._stat_pos @ lower_negatives, self._stat_pos.sum() * self._stat_neg.sum())

    def reset(self) -> None:
        self._stat_pos, self._stat_neg = np.zeros((2, self._num_thresholds + 1))

    def name(self) -> str:
        return self._name


_explain(globals())
