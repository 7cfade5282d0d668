"""Schedules that follow a cosine, or that rise and fall."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable

from oarlock.optimizer import _checks
from oarlock.optimizer.lr._base import LRScheduler, cosine, linear


class CosineAnnealingDecay(LRScheduler):
    """Falls along half a cosine. If it is stepped further, it rises again.

    Args:
        T_max: The epoch at which the rate is lowest.

    Example:
        >>> schedule = paddle.optimizer.lr.CosineAnnealingDecay(learning_rate=0.1, T_max=10)
        >>> schedule.step(5); round(schedule(), 6)
        0.05
    """

    def __init__(
        self,
        learning_rate: float,
        T_max: int,
        eta_min: float = 0,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        _checks.counts(self, T_max=T_max)
        self.T_max, self.eta_min = T_max, float(eta_min)
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        return cosine(self.base_lr, self.eta_min, self.last_epoch / self.T_max)


class CosineAnnealingWarmRestarts(LRScheduler):
    """Falls along half a cosine, jumps back to `learning_rate`, and falls again.

    Args:
        T_0: The epochs of the first fall.
        T_mult: Each further fall takes this many times as long as the one before.
    """

    def __init__(
        self,
        learning_rate: float,
        T_0: int,
        T_mult: int = 1,
        eta_min: float = 0,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        _checks.counts(self, T_0=T_0, T_mult=T_mult)
        self.T_0, self.T_mult, self.eta_min = T_0, T_mult, eta_min
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        return cosine(self.base_lr, self.eta_min, self.T_cur / self.T_i)

    def _advance(self, epoch: float | None) -> None:
        """`epoch` may be fractional."""
        epoch = self.last_epoch + 1 if epoch is None else epoch
        _checks.not_negative(self, epoch=epoch)
        self.T_cur: float = epoch % self.T_0 if self.T_mult == 1 else epoch
        self.T_i = self.T_0
        while self.T_cur >= self.T_i:
            self.T_cur, self.T_i = self.T_cur - self.T_i, self.T_i * self.T_mult
        super()._advance(math.floor(epoch))


class OneCycleLR(LRScheduler):
    """Rises to a peak, and then falls to a last rate.

    Args:
        total_steps: The length of the whole schedule. Stepping beyond it raises.
        divide_factor: The first rate is `max_learning_rate / divide_factor`.
        end_learning_rate: The last rate.
        phase_pct: The share of the steps that the rise takes.
        anneal_strategy: The shape of each phase, "cos" or "linear".
        three_phase: Whether to fall back to the first rate as fast as it rose, before the last
            fall. `phase_pct` must then be below 0.5.
    """

    def __init__(
        self,
        max_learning_rate: float,
        total_steps: int,
        divide_factor: float = 25.0,
        end_learning_rate: float = 0.0001,
        phase_pct: float = 0.3,
        anneal_strategy: str = "cos",
        three_phase: bool = False,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        _checks.counts(self, total_steps=total_steps)
        _checks.not_negative(self, end_learning_rate=end_learning_rate)
        _checks.one_of(self, "anneal_strategy", anneal_strategy, "cos", "linear")
        fits = 0 <= phase_pct < 0.5 if three_phase else 0 <= phase_pct <= 1
        _checks.require(
            fits, self, "phase_pct in [0, 1], and below 0.5 for three phases", phase_pct
        )
        initial, peak = max_learning_rate / divide_factor, phase_pct * total_steps - 1
        self.total_steps = total_steps
        self.anneal_func = cosine if anneal_strategy == "cos" else linear
        self._corners = [  # pairs of a step and its rate
            (0, initial),
            (peak, max_learning_rate),
            *([(2 * peak, initial)] if three_phase else []),
            (total_steps - 1, end_learning_rate),
        ]
        super().__init__(initial, last_epoch, verbose)

    def get_lr(self) -> float:
        now = self.last_epoch
        _checks.require(now <= self.total_steps, self, f"at most {self.total_steps} steps", now)
        phases = list(itertools.pairwise(self._corners))
        (start, first), (end, last) = next((x for x in phases if now <= x[1][0]), phases[-1])
        return (
            self.anneal_func(first, last, (now - start) / (end - start)) if end != start else last
        )


class CyclicLR(LRScheduler):
    """Rises and falls in triangles between two rates.

    Args:
        base_learning_rate: The rate at the foot of each triangle.
        step_size_up: The steps of a rise.
        step_size_down: The steps of a fall. None means as many.
        mode: How the height changes: "triangular" keeps it, "triangular2" halves it with each
            cycle, and "exp_range" multiplies it by `exp_gamma` with each step.
        exp_gamma: The factor of "exp_range".
        scale_fn: A function that gives the factor on the height, in place of `mode`.
        scale_mode: What `scale_fn` is called with: the number of the "cycle" from 1, or of the step
            for "iterations".
    """

    def __init__(
        self,
        base_learning_rate: float,
        max_learning_rate: float,
        step_size_up: int,
        step_size_down: int | None = None,
        mode: str = "triangular",
        exp_gamma: float = 1.0,
        scale_fn: Callable[[float], float] | None = None,
        scale_mode: str = "cycle",
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        down = step_size_up if step_size_down is None else step_size_down
        _checks.counts(self, step_size_up=step_size_up, step_size_down=down)
        _checks.not_negative(self, max_learning_rate=max_learning_rate)
        _checks.one_of(self, "scale_mode", scale_mode, "cycle", "iterations")
        if scale_fn is None:
            _checks.one_of(self, "mode", mode, "triangular", "triangular2", "exp_range")
        self.step_size_up, self.step_size_down, self.max_lr = step_size_up, down, max_learning_rate
        self.mode, self.gamma, self.scale_fn, self.scale_mode = (
            mode,
            exp_gamma,
            scale_fn,
            scale_mode,
        )
        super().__init__(base_learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        up, down = self.step_size_up, self.step_size_down
        cycles, position = divmod(self.last_epoch, up + down)
        height = min(position / up, (up + down - position) / down)
        if self.scale_fn is not None:
            height *= self.scale_fn(cycles + 1 if self.scale_mode == "cycle" else self.last_epoch)
        elif self.mode == "triangular2":
            height *= 0.5**cycles
        elif self.mode == "exp_range":
            height *= self.gamma**self.last_epoch
        return linear(self.base_lr, self.max_lr, height)
