"""What `paddle.Model` calls at the start and end of each run, epoch and batch.

Shared arguments:
    logs: The latest loss and metrics by name, with "step" and "batch_size". Before an evaluation or
        a prediction, it has the number of "steps" instead.
    epoch: The number of the epoch, from 0.
    step: The number of the batch within its pass over the data, from 0.
    monitor: The name of the value to follow in each evaluation: "loss", or that of a metric.
    mode: "min" if a lower value is better, or "max". "auto" is "max" where the name holds "acc",
        "auc", "precision" or "recall".
    min_delta: The margin by which a value must beat the best so far.
    patience: How many evaluations in a row without improvement it takes to act.
    verbose: 0 acts in silence, and any other number prints a line.
"""

from __future__ import annotations

import math
import numbers
import os
import sys
import time
import warnings
from typing import Any

import numpy as np

from oarlock._core.docstrings import explain as _explain
from oarlock._errors import InvalidArgument
from oarlock._typing import PathLike
from oarlock.optimizer import lr

__all__ = [
    "Callback",
    "EarlyStopping",
    "LRScheduler",
    "ModelCheckpoint",
    "ProgBarLogger",
    "ReduceLROnPlateau",
    "VisualDL",
]

Logs = dict[str, Any]


class Callback:
    """Does nothing; a subclass overrides the events that it needs."""

    model: Any = None
    params: dict[str, Any] = {}

    def __init__(self) -> None:
        self.params = {}

    def set_params(self, params: dict[str, Any]) -> None:
        """Keep `params`: the names of the "metrics", and such settings of the run as "epochs"."""
        self.params = params

    def set_model(self, model: object) -> None:
        """Keep `model`, the `paddle.Model` that sends the events."""
        self.model = model

    def on_train_begin(self, logs: Logs | None = None) -> None:
        """Called before the epochs of `fit`."""

    def on_train_end(self, logs: Logs | None = None) -> None:
        """Called after the epochs of `fit`."""

    def on_eval_begin(self, logs: Logs | None = None) -> None:
        """Called before each evaluation."""

    def on_eval_end(self, logs: Logs | None = None) -> None:
        """Called after each evaluation."""

    def on_predict_begin(self, logs: Logs | None = None) -> None:
        """Called before the batches of `predict`."""

    def on_predict_end(self, logs: Logs | None = None) -> None:
        """Called after the batches of `predict`."""

    def on_epoch_begin(self, epoch: int, logs: Logs | None = None) -> None:
        """Called before the training of each epoch."""

    def on_epoch_end(self, epoch: int, logs: Logs | None = None) -> None:
        """Called after the training of each epoch."""

    def on_train_batch_begin(self, step: int, logs: Logs | None = None) -> None:
        """Called before each batch of training."""

    def on_train_batch_end(self, step: int, logs: Logs | None = None) -> None:
        """Called after each batch of training."""

    def on_eval_batch_begin(self, step: int, logs: Logs | None = None) -> None:
        """Called before each batch of an evaluation."""

    def on_eval_batch_end(self, step: int, logs: Logs | None = None) -> None:
        """Called after each batch of an evaluation."""

    def on_predict_batch_begin(self, step: int, logs: Logs | None = None) -> None:
        """Called before each batch of a prediction."""

    def on_predict_batch_end(self, step: int, logs: Logs | None = None) -> None:
        """Called after each batch of a prediction."""


class _Progress:
    """One pass over a loader. Only a terminal gets a bar that is redrawn; a file gets lines."""

    def __init__(self, total: int | None, names: list[str], every: int, verbose: int) -> None:
        self.total, self.names, self.every, self.verbose = total, names, every, verbose
        self.redraws = verbose == 1 and sys.stdout.isatty()
        self.steps = self.samples = self.shown = 0
        self.start = time.perf_counter()

    def advance(self, logs: Any) -> None:
        self.steps += 1
        self.samples += logs.get("batch_size", 1)
        if self.steps % self.every == 0 and (self.redraws or self.verbose > 1):
            self._show(logs)

    def finish(self, logs: Any) -> None:
        if self.verbose and self.shown != self.steps:
            self._show(logs)
        if self.redraws:
            print()

    def _show(self, logs: Logs) -> None:
        head = f"step {self.steps}/{self.total or '?'}"
        if self.verbose == 1 and self.total:
            head += f" [{'=' * (30 * self.steps // self.total):.<30}]"
        values = [
            f"{name}: {' '.join(map(_formatted, np.ravel(logs[name])))}"
            for name in self.names
            if name in logs
        ]
        pace = f"{1000 * (time.perf_counter() - self.start) / self.steps:.0f}ms/step"
        line, self.shown = " - ".join([head, *values, pace]), self.steps
        print(f"\r{line}\x1b[K" if self.redraws else f"{line}\n", end="", flush=True)


def _formatted(value: Any) -> str:
    if not isinstance(value, numbers.Real):
        return str(value)
    return f"{value:.4e}" if 0 < abs(float(value)) < 1e-3 else f"{value:.4f}"


class ProgBarLogger(Callback):
    """Prints the loss and the metrics.

    Args:
        log_freq: The steps between two reports.
        verbose: 0 prints nothing, 1 a bar, and 2 a line for each report.
    """

    def __init__(self, log_freq: int = 1, verbose: int = 2) -> None:
        super().__init__()
        self.log_freq, self.verbose = log_freq, verbose

    def _say(self, text: str) -> None:
        if self.verbose:
            print(text, flush=True)

    def _begin(self, title: str, run: Any) -> _Progress:
        self._say(title)
        return _Progress(run["steps"], run.get("metrics", []), self.log_freq, self.verbose)

    def on_epoch_begin(self, epoch: int, logs: Logs | None = None) -> None:
        self._training = self._begin(f"Epoch {epoch + 1}/{self.params['epochs']}", self.params)

    def on_train_batch_end(self, step: int, logs: Logs | None = None) -> None:
        self._training.advance(logs)

    def on_epoch_end(self, epoch: int, logs: Logs | None = None) -> None:
        self._training.finish(logs)

    def on_eval_begin(self, logs: Logs | None = None) -> None:
        self._testing = self._begin("Eval begin...", logs)

    def on_eval_batch_end(self, step: int, logs: Logs | None = None) -> None:
        self._testing.advance(logs)

    def on_eval_end(self, logs: Logs | None = None) -> None:
        self._testing.finish(logs)
        self._say(f"Eval samples: {self._testing.samples}")

    def on_predict_begin(self, logs: Logs | None = None) -> None:
        self._testing = self._begin("Predict begin...", logs)

    on_predict_batch_end = on_eval_batch_end

    def on_predict_end(self, logs: Logs | None = None) -> None:
        self._testing.finish(logs)
        self._say(f"Predict samples: {self._testing.samples}")


class ModelCheckpoint(Callback):
    """Saves into `save_dir` every `save_freq` epochs, under the epoch's number, and as `final`."""

    def __init__(self, save_freq: int = 1, save_dir: PathLike | None = None) -> None:
        super().__init__()
        self.save_freq, self.save_dir = save_freq, save_dir

    def on_epoch_end(self, epoch: int, logs: Logs | None = None) -> None:
        if self.save_dir and epoch % self.save_freq == 0:
            self.model.save(os.path.join(self.save_dir, str(epoch)))

    def on_train_end(self, logs: Logs | None = None) -> None:
        if self.save_dir:
            self.model.save(os.path.join(self.save_dir, "final"))


class LRScheduler(Callback):
    """Steps the optimizer's scheduler: after each batch `by_step`, or each epoch `by_epoch`."""

    def __init__(self, by_step: bool = True, by_epoch: bool = False) -> None:
        super().__init__()
        if by_step and by_epoch:
            raise InvalidArgument("LRScheduler: needs one of by_step and by_epoch, got both")
        self.by_step, self.by_epoch = by_step, by_epoch

    def _step_if(self, wanted: bool) -> None:
        schedule = getattr(self.model._optimizer, "_learning_rate", None)
        if wanted and isinstance(schedule, lr.LRScheduler):
            schedule.step()

    def on_train_batch_end(self, step: int, logs: Logs | None = None) -> None:
        self._step_if(self.by_step)

    def on_epoch_end(self, epoch: int, logs: Logs | None = None) -> None:
        self._step_if(self.by_epoch)


class _Monitor(Callback):
    """Follows one value of the evaluations, and counts those since it last improved."""

    def __init__(
        self, monitor: str, mode: str, min_delta: float, patience: int, verbose: int
    ) -> None:
        super().__init__()
        if mode not in ("auto", "min", "max"):
            raise InvalidArgument(
                f"{type(self).__name__}: mode must be auto, min or max, got {mode!r}"
            )
        self.monitor, self.min_delta = monitor, abs(min_delta)
        self.patience, self.verbose = patience, verbose
        rises = any(word in monitor for word in ("acc", "auc", "precision", "recall"))
        self._sign = 1 if mode == "max" or (mode == "auto" and rises) else -1
        self._restart()

    def _restart(self, baseline: float | None = None) -> None:
        self.best_value = -self._sign * math.inf if baseline is None else baseline
        self.wait_epoch = 0

    def _improved(self, logs: Any) -> bool | None:
        """None if the value is not there."""
        if self.monitor not in logs:
            warnings.warn(
                f"{type(self).__name__}: {self.monitor!r} is not among {list(logs)}", stacklevel=2
            )
            return None
        value = float(np.ravel(logs[self.monitor])[0])
        improved = self._sign * (value - self.best_value) > self.min_delta
        self.wait_epoch = 0 if improved else self.wait_epoch + 1
        if improved:
            self.best_value = value
        return improved


class EarlyStopping(_Monitor):
    """Ends `fit` when the evaluations stop improving.

    Args:
        baseline: The value that the first improvement must beat.
        save_best_model: Whether each improvement is saved as `best_model` in the `save_dir` of
            `fit`.
    """

    def __init__(
        self,
        monitor: str = "loss",
        mode: str = "auto",
        patience: int = 0,
        verbose: int = 1,
        min_delta: float = 0,
        baseline: float | None = None,
        save_best_model: bool = True,
    ) -> None:
        super().__init__(monitor, mode, min_delta, patience, verbose)
        self.baseline, self.save_best_model = baseline, save_best_model
        self.save_dir: PathLike | None = None
        self.stopped_epoch = 0

    def on_train_begin(self, logs: Logs | None = None) -> None:
        self._restart(self.baseline)

    def on_epoch_begin(self, epoch: int, logs: Logs | None = None) -> None:
        self.stopped_epoch = epoch

    def on_eval_end(self, logs: Logs | None = None) -> None:
        improved = self._improved(logs)
        if improved and self.save_best_model and self.save_dir:
            self.model.save(os.path.join(self.save_dir, "best_model"))
        if improved is False and self.wait_epoch >= self.patience:
            self.model.stop_training = True
            if self.verbose:
                print(f"Epoch {self.stopped_epoch + 1}: stopping early.")


class ReduceLROnPlateau(_Monitor):
    """Lowers a fixed learning rate when the evaluations stop improving.

    Args:
        factor: What the rate is multiplied by, below 1.
        cooldown: After a lowering, the count towards `patience` starts again this many evaluations
            later.
        min_lr: The rate never falls below this.
    """

    def __init__(
        self,
        monitor: str = "loss",
        factor: float = 0.1,
        patience: int = 10,
        verbose: int = 1,
        mode: str = "auto",
        min_delta: float = 1e-4,
        cooldown: int = 0,
        min_lr: float = 0,
    ) -> None:
        super().__init__(monitor, mode, min_delta, patience, verbose)
        if factor >= 1:
            raise InvalidArgument(f"ReduceLROnPlateau: factor must be below 1, got {factor}")
        self.factor, self.cooldown, self.min_lr, self.cooldown_counter = factor, cooldown, min_lr, 0

    def on_train_begin(self, logs: Logs | None = None) -> None:
        self._restart()
        self.cooldown_counter = 0

    def on_eval_end(self, logs: Logs | None = None) -> None:
        optimizer = self.model._optimizer
        if isinstance(optimizer._learning_rate, lr.LRScheduler):
            warnings.warn("ReduceLROnPlateau: needs a fixed rate, got a scheduler", stacklevel=2)
            return
        improved = self._improved(logs)
        self.cooldown_counter = max(self.cooldown_counter - 1, 0)
        if self.cooldown_counter:
            self.wait_epoch = 0
        elif (
            improved is False
            and self.wait_epoch >= self.patience
            and optimizer.get_lr() > self.min_lr
        ):
            optimizer.set_lr(float(max(optimizer.get_lr() * self.factor, self.min_lr)))
            self.cooldown_counter, self.wait_epoch = self.cooldown, 0
            if self.verbose:
                print(f"Reducing the learning rate to {optimizer.get_lr():g}.")


class VisualDL(Callback):
    """Writes the loss and the metrics to `log_dir`. Needs the package `visualdl`."""

    def __init__(self, log_dir: str) -> None:
        super().__init__()
        self.log_dir, self.steps = log_dir, {"train": 0, "eval": 0}
        self.writer: Any = None

    def _write(self, mode: str, logs: Any) -> None:
        if self.writer is None:
            from visualdl import LogWriter

            self.writer = LogWriter(self.log_dir)
        for name in self.params["metrics"]:
            if name in logs:
                value = float(np.ravel(logs[name])[0])
                self.writer.add_scalar(tag=f"{mode}/{name}", step=self.steps[mode], value=value)
        self.steps[mode] += 1

    def on_train_batch_end(self, step: int, logs: Logs | None = None) -> None:
        self._write("train", logs)

    def on_eval_end(self, logs: Logs | None = None) -> None:
        self._write("eval", logs)
        self.writer.flush()

    def on_train_end(self, logs: Logs | None = None) -> None:
        if self.writer is not None:
            self.writer.close()
            self.writer = None


_explain(globals())
