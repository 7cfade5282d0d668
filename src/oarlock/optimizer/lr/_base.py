"""What all schedules share."""

from __future__ import annotations

import math
import numbers
import warnings
from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._graph.training import after_rates
from oarlock.optimizer import _checks


def linear(start: float, end: float, fraction: float) -> float:
    return start + (end - start) * fraction


def cosine(start: float, end: float, fraction: float) -> float:
    return end + (start - end) * (1 + math.cos(math.pi * fraction)) / 2


class LRScheduler:
    """The base of all schedules. A subclass defines `get_lr` from `base_lr` and `last_epoch`.

    Example:
        >>> class Halving(paddle.optimizer.lr.LRScheduler):
        ...     def get_lr(self): return self.base_lr / 2**self.last_epoch
        >>> schedule = Halving(learning_rate=1.0)
        >>> schedule.step(); schedule()
        0.5
    """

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
        """The older name of `set_state_dict`: resume from a `state_dict`."""
        self.set_state_dict(state_dict)
