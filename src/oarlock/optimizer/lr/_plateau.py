"""The schedule that follows a metric."""

from __future__ import annotations

import math
import numbers

import numpy as np

from oarlock._core.tensor import Tensor
from oarlock._typing import NumberLike
from oarlock.optimizer import _checks
from oarlock.optimizer.lr._base import LRScheduler


class ReduceOnPlateau(LRScheduler):
    """Lowers the rate when the metric that `step` is given stops improving.

    Args:
        mode: "min" if a lower metric is better, or "max".
        factor: What the rate is multiplied by, below 1.
        patience: The epochs without improvement that are borne. The next one lowers the rate.
        threshold: The margin by which a metric must beat the best so far.
        threshold_mode: "rel" if that margin is a share of the best, or "abs".
        cooldown: The epochs after a lowering whose metrics are passed over.
        min_lr: The rate never falls below this.
        epsilon: A change of the rate that is no larger than this is not made.
    """

    def __init__(
        self,
        learning_rate: float,
        mode: str = "min",
        factor: float = 0.1,
        patience: int = 10,
        threshold: float = 0.0001,
        threshold_mode: str = "rel",
        cooldown: int = 0,
        min_lr: float = 0,
        epsilon: float = 1e-08,
        verbose: bool = False,
    ) -> None:
        self.mode, self.threshold_mode = mode.lower(), threshold_mode.lower()
        _checks.one_of(self, "mode", self.mode, "min", "max")
        _checks.one_of(self, "threshold_mode", self.threshold_mode, "rel", "abs")
        _checks.fractions(self, factor=factor)
        self.factor, self.patience, self.threshold = factor, patience, threshold
        self.cooldown, self.min_lr, self.epsilon = cooldown, min_lr, epsilon
        self.cooldown_counter = self.num_bad_epochs = 0
        self.best: float | None = None
        self._start(learning_rate, 0, verbose)

    def state_keys(self) -> None:
        self.keys = ["cooldown_counter", "best", "num_bad_epochs", "last_epoch", "last_lr"]

    def get_lr(self) -> float:
        return self.last_lr

    def step(self, metrics: NumberLike | np.ndarray, epoch: int | None = None) -> None:  # type: ignore[override]
        """Judge an epoch.

        Args:
            metrics: Its metric: a number, or a tensor or an array of one element.
            epoch: Its number. None means the next.
        """
        if not isinstance(metrics, numbers.Real | Tensor | np.ndarray):
            raise TypeError(f"ReduceOnPlateau: the metric must be a number, got {metrics!r}")
        shape = list(getattr(metrics, "shape", ()))
        _checks.require(math.prod(shape) == 1, self, "a metric of one element", shape)
        value = float(metrics if isinstance(metrics, numbers.Real) else metrics.item())
        self.last_epoch = self.last_epoch + 1 if epoch is None else epoch
        if self.cooldown_counter > 0:
            self.cooldown_counter -= 1
        elif self.best is None or self._is_better(value, self.best):
            self.best, self.num_bad_epochs = value, 0
        else:
            self.num_bad_epochs += 1
        if self.num_bad_epochs > self.patience:
            self.cooldown_counter, self.num_bad_epochs = self.cooldown, 0
            lower = max(self.last_lr * self.factor, self.min_lr)
            if self.last_lr - lower > self.epsilon:
                self._set(lower)

    def _is_better(self, current: float, best: float) -> bool:
        margin = self.threshold * (best if self.threshold_mode == "rel" else 1)
        return current < best - margin if self.mode == "min" else current > best + margin
