"""Schedules that fall, and the warm-up before one."""

from __future__ import annotations

import bisect
import math
import numbers
from collections.abc import Callable, Sequence
from typing import Any

from oarlock.optimizer import _checks
from oarlock.optimizer.lr._base import LRScheduler, linear


class _ByGamma(LRScheduler):
    def __init__(
        self, learning_rate: float, gamma: float, last_epoch: int = -1, verbose: bool = False
    ) -> None:
        _checks.not_negative(self, gamma=gamma)
        self.gamma = gamma
        super().__init__(learning_rate, last_epoch, verbose)


class _ByFunction(LRScheduler):
    def __init__(
        self,
        learning_rate: float,
        lr_lambda: Callable[[int], float],
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        if not callable(lr_lambda):
            raise TypeError(
                f"{type(self).__name__}: lr_lambda must be a function, got {lr_lambda!r}"
            )
        self.lr_lambda = lr_lambda
        super().__init__(learning_rate, last_epoch, verbose)


class ExponentialDecay(_ByGamma):
    """`learning_rate * gamma ** epoch`."""

    def get_lr(self) -> float:
        return self.base_lr * self.gamma**self.last_epoch


class NaturalExpDecay(_ByGamma):
    """`learning_rate * exp(-gamma * epoch)`."""

    def get_lr(self) -> float:
        return self.base_lr * math.exp(-self.gamma * self.last_epoch)


class InverseTimeDecay(_ByGamma):
    """`learning_rate / (1 + gamma * epoch)`."""

    def get_lr(self) -> float:
        return self.base_lr / (1 + self.gamma * self.last_epoch)


class LambdaDecay(_ByFunction):
    """`learning_rate * lr_lambda(epoch)`."""

    def get_lr(self) -> float:
        return self.base_lr * self.lr_lambda(self.last_epoch)


class MultiplicativeDecay(_ByFunction):
    """`learning_rate * lr_lambda(1) * ... * lr_lambda(epoch)`."""

    def get_lr(self) -> float:
        return math.prod(map(self.lr_lambda, range(1, self.last_epoch + 1)), start=self.base_lr)


class StepDecay(LRScheduler):
    """Multiplies the rate by `gamma` every `step_size` epochs."""

    def __init__(
        self,
        learning_rate: float,
        step_size: int,
        gamma: float = 0.1,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        _checks.counts(self, step_size=step_size)
        _checks.fractions(self, gamma=gamma)
        self.step_size, self.gamma = step_size, gamma
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        return self.base_lr * self.gamma ** (self.last_epoch // self.step_size)


class MultiStepDecay(LRScheduler):
    """Multiplies the rate by `gamma` at each of the `milestones`."""

    def __init__(
        self,
        learning_rate: float,
        milestones: Sequence[int],
        gamma: float = 0.1,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        _checks.require(
            list(milestones) == sorted(set(milestones)), self, "rising milestones", milestones
        )
        _checks.fractions(self, gamma=gamma)
        self.milestones, self.gamma = milestones, gamma
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        return self.base_lr * self.gamma ** bisect.bisect_right(self.milestones, self.last_epoch)


class PiecewiseDecay(LRScheduler):
    """`values[i]` before the epoch `boundaries[i]`, and the last value after them all."""

    def __init__(
        self,
        boundaries: Sequence[int],
        values: Sequence[float],
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        _checks.require(
            len(values) > len(boundaries), self, f"{len(boundaries) + 1} values", values
        )
        self.boundaries, self.values = boundaries, values
        super().__init__(0.1, last_epoch, verbose)

    def get_lr(self) -> float:
        ahead = (i for i, boundary in enumerate(self.boundaries) if self.last_epoch < boundary)
        return self.values[next(ahead, -1)]


class NoamDecay(LRScheduler):
    """The Transformer's schedule: a linear rise, then the inverse square root of the epoch.

    Args:
        d_model: The width of the model. The rate is divided by its square root.
        warmup_steps: The epoch of the peak, which is
            `learning_rate / sqrt(d_model * warmup_steps)`.
        learning_rate: A factor on the whole curve.
    """

    def __init__(
        self,
        d_model: int,
        warmup_steps: int,
        learning_rate: float = 1.0,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        _checks.require(
            min(d_model, warmup_steps) > 0,
            self,
            "positive d_model and warmup_steps",
            (d_model, warmup_steps),
        )
        self.d_model, self.warmup_steps = d_model, warmup_steps
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        rise, fall = self.last_epoch * self.warmup_steps**-1.5, max(self.last_epoch, 1) ** -0.5
        return self.base_lr * self.d_model**-0.5 * min(rise, fall)


class PolynomialDecay(LRScheduler):
    """`end_lr + (learning_rate - end_lr) * (1 - epoch / decay_steps) ** power`, then `end_lr`.

    Args:
        cycle: Whether to go on instead: each time that the end is reached, the span of the fall
            grows by another `decay_steps`.
    """

    def __init__(
        self,
        learning_rate: float,
        decay_steps: int,
        end_lr: float = 0.0001,
        power: float = 1.0,
        cycle: bool = False,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        _checks.counts(self, decay_steps=decay_steps)
        _checks.require(power > 0, self, "power > 0", power)
        self.decay_steps, self.end_lr, self.power, self.cycle = decay_steps, end_lr, power, cycle
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        span = self.decay_steps
        if self.cycle:
            span *= max(math.ceil(self.last_epoch / span), 1)
        return linear(self.end_lr, self.base_lr, (1 - min(self.last_epoch / span, 1)) ** self.power)


class LinearLR(LRScheduler):
    """Scales the rate by a factor that moves linearly, and then stays.

    Args:
        learning_rate: The rate that is scaled.
        total_steps: The epoch at which the factor reaches its end.
        start_factor: The factor at epoch 0, in (0, 1].
        end_factor: The factor at the end, in [0, 1].
    """

    def __init__(
        self,
        learning_rate: float,
        total_steps: int,
        start_factor: float = 1 / 3,
        end_factor: float = 1.0,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        _checks.require(total_steps > 0, self, "total_steps > 0", total_steps)
        _checks.require(0 < start_factor <= 1, self, "start_factor in (0, 1]", start_factor)
        _checks.require(0 <= end_factor <= 1, self, "end_factor in [0, 1]", end_factor)
        self.total_steps, self.start_factor, self.end_factor = total_steps, start_factor, end_factor
        super().__init__(learning_rate, last_epoch, verbose)

    def get_lr(self) -> float:
        fraction = min(self.last_epoch / self.total_steps, 1)
        return self.base_lr * linear(self.start_factor, self.end_factor, fraction)


class LinearWarmup(LRScheduler):
    """Rises in a straight line, and then hands over to another rate.

    Args:
        learning_rate: What follows the rise: a number, or a schedule that then begins at epoch 0.
        warmup_steps: The epochs that the rise takes.
        start_lr: The rate at epoch 0.
        end_lr: The rate that the line would reach at `warmup_steps`.

    Example:
        >>> schedule = paddle.optimizer.lr.LinearWarmup(1.0, warmup_steps=4, start_lr=0, end_lr=1)
        >>> schedule.step(); schedule()
        0.25
        >>> schedule.step(100); schedule()
        1.0
    """

    def __init__(
        self,
        learning_rate: float | LRScheduler,
        warmup_steps: int,
        start_lr: float,
        end_lr: float,
        last_epoch: int = -1,
        verbose: bool = False,
    ) -> None:
        if not isinstance(learning_rate, numbers.Real | LRScheduler):
            raise TypeError(f"LinearWarmup: needs a float or an LRScheduler, got {learning_rate!r}")
        _checks.not_negative(self, warmup_steps=warmup_steps)
        self.learning_rate, self.warmup_steps = learning_rate, warmup_steps
        self.start_lr, self.end_lr = start_lr, end_lr
        super().__init__(start_lr, last_epoch, verbose)

    def get_lr(self) -> float:
        if self.last_epoch < self.warmup_steps:
            return linear(self.start_lr, self.end_lr, self.last_epoch / self.warmup_steps)
        if not isinstance(self.learning_rate, LRScheduler):
            return self.learning_rate
        self.learning_rate.step(self.last_epoch - self.warmup_steps)
        return self.learning_rate()

    def state_dict(self) -> dict[str, Any]:
        state = super().state_dict()
        if isinstance(self.learning_rate, LRScheduler):
            state["LinearWarmup_LR"] = self.learning_rate.state_dict()
        return state

    def set_state_dict(self, state_dict: dict[str, Any]) -> None:
        own = dict(state_dict)
        if isinstance(self.learning_rate, LRScheduler):
            self.learning_rate.set_state_dict(own.pop("LinearWarmup_LR", {}))
        super().set_state_dict(own)
