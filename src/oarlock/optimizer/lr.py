"""Learning-rate schedules. Pass one as an optimizer's `learning_rate`, and call its `step()`."""

import bisect
import itertools
import math
import numbers
import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from oarlock._core.docstrings import explain as _explain
from oarlock._core.tensor import Tensor
from oarlock._graph.training import after_rates
from oarlock.optimizer import _checks

__all__ = [
    "CosineAnnealingDecay",
    "CosineAnnealingWarmRestarts",
    "CyclicLR",
    "ExponentialDecay",
    "InverseTimeDecay",
    "LRScheduler",
    "LambdaDecay",
    "LinearLR",
    "LinearWarmup",
    "MultiStepDecay",
    "MultiplicativeDecay",
    "NaturalExpDecay",
    "NoamDecay",
    "OneCycleLR",
    "PiecewiseDecay",
    "PolynomialDecay",
    "ReduceOnPlateau",
    "StepDecay",
]


def _linear(start: float, end: float, fraction: float) -> float:
    return start + (end - start) * fraction


def _cosine(start: float, end: float, fraction: float) -> float:
    return end + (start - end) * (1 + math.cos(math.pi * fraction)) / 2


class LRScheduler:
    """The base of all schedules. A subclass defines `get_lr` from `base_lr` and `last_epoch`."""

    def __init__(
        self, learning_rate: float = 0.1, last_epoch: int = -1, verbose: bool = False
    ) -> None:
        self._start(learning_rate, last_epoch, verbose)
        self.step()

    def _start(self, learning_rate: Any, last_epoch: int, verbose: bool) -> None:
        if not isinstance(learning_rate, numbers.Real):
            raise TypeError(
                f"{type(self).__name__}: learning_rate must be a float, got {learning_rate!r}"
            )
        _checks.not_negative(self, learning_rate=learning_rate)
        self.base_lr = self.last_lr = float(learning_rate)
        self.last_epoch, self.verbose = last_epoch, verbose

    def __call__(self) -> float:
        """The present rate."""
        return self.last_lr

    def get_lr(self) -> float:
        """The rate at `last_epoch`."""
        raise NotImplementedError(f"{type(self).__name__} must define get_lr")

    def step(self, epoch: int | None = None) -> None:
        """Move to the next epoch, or to `epoch`."""
        after_rates(self, "_advance", epoch)

    def _advance(self, epoch: int | None) -> None:
        self.last_epoch = self.last_epoch + 1 if epoch is None else epoch
        # A subclass whose `get_lr` builds on the last rate may offer a way to jump.
        jump = None if epoch is None else getattr(self, "_get_closed_form_lr", None)
        self._set((jump or self.get_lr)())

    def _set(self, rate: float) -> None:
        self.last_lr = rate
        if self.verbose:
            print(f"Epoch {self.last_epoch}: {type(self).__name__} set learning rate to {rate}.")

    def state_keys(self) -> None:
        """Set `keys` to the names of the attributes that `state_dict` holds."""
        self.keys = ["last_epoch", "last_lr"]

    def state_dict(self) -> dict[str, Any]:
        """Where the schedule stands."""
        self.state_keys()
        state = {key: vars(self)[key] for key in self.keys if key in vars(self)}
        return {key: x.item() if isinstance(x, Tensor) else x for key, x in state.items()}

    def set_state_dict(self, state_dict: dict[str, Any]) -> None:
        """Resume from a `state_dict`."""
        self.state_keys()
        if missing := [key for key in self.keys if key not in state_dict]:
            raise RuntimeError(f"{type(self).__name__}: the state lacks {', '.join(missing)}")
        if unused := [key for key in state_dict if key not in self.keys]:
            warnings.warn(f"{type(self).__name__} has no use for {', '.join(unused)}", stacklevel=2)
        vars(self).update({key: state_dict[key] for key in self.keys})

    def set_dict(self, state_dict: dict[str, Any]) -> None:
        """The older name of `set_state_dict`."""
        self.set_state_dict(state_dict)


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
    """The Transformer's schedule: a linear rise, then the inverse square root of the epoch."""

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
    """Falls to `end_lr` over `decay_steps`; with `cycle`, again over each multiple of them."""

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
        return _linear(
            self.end_lr, self.base_lr, (1 - min(self.last_epoch / span, 1)) ** self.power
        )


class LinearLR(LRScheduler):
    """Scales the rate by a factor that moves from `start_factor` to `end_factor`."""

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
        return self.base_lr * _linear(self.start_factor, self.end_factor, fraction)


class LinearWarmup(LRScheduler):
    """Rises from `start_lr` to `end_lr`, then follows `learning_rate`, a number or a schedule."""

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
            return _linear(self.start_lr, self.end_lr, self.last_epoch / self.warmup_steps)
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


class CosineAnnealingDecay(LRScheduler):
    """Follows a cosine that reaches `eta_min` after `T_max` epochs."""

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
        return _cosine(self.base_lr, self.eta_min, self.last_epoch / self.T_max)


class CosineAnnealingWarmRestarts(LRScheduler):
    """Cosine falls to `eta_min`: the first takes `T_0` epochs, each next `T_mult` times as many."""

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
        return _cosine(self.base_lr, self.eta_min, self.T_cur / self.T_i)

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
    """Rises to `max_learning_rate` over `phase_pct` of the steps, then falls below its start."""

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
        self.anneal_func = _cosine if anneal_strategy == "cos" else _linear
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
    """Triangles between two rates, whose height `mode` or `scale_fn` changes over time."""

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
        return _linear(self.base_lr, self.max_lr, height)


class ReduceOnPlateau(LRScheduler):
    """Multiplies the rate by `factor` once a metric has not improved for over `patience` epochs."""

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

    def step(self, metrics: Any, epoch: int | None = None) -> None:  # type: ignore[override]
        """Take this epoch's metric: a number, or a tensor or an array of one element."""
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


_explain(globals())
