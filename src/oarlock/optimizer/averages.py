"""Averages of the parameters over the steps of training, to evaluate with.

Shared arguments:
    executor: Not used: the values are written straight into the scope.
    loss, startup_program, no_grad_set: Not used.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Iterator
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.writes import overwrite
from oarlock._core import dtypes
from oarlock._core.context import recording, using
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._graph.program import Program, default_main_program, in_dynamic_mode, in_static_mode
from oarlock._graph.scope import stored
from oarlock.optimizer._accumulators import Slot
from oarlock.optimizer.optimizer import Optimizer


class _Average(Optimizer):
    """Keeps state for each parameter as an optimizer does, but leaves the parameter alone."""

    def __init__(self, parameters: Iterable[Tensor] | None, name: str | None) -> None:
        super().__init__(0.0, parameters, name=name)
        self._originals: dict[Tensor, Tensor] = {}

    def _include(self, param: Tensor, *state: Tensor) -> None:
        raise NotImplementedError

    def _average(self, param: Tensor, *state: Tensor) -> Tensor:
        raise NotImplementedError

    def _averaged(self) -> list[Tensor]:
        everything = self._parameter_list is None
        params = default_main_program().all_parameters() if everything else self._all_parameters()
        return [
            x
            for x in params
            if not x.stop_gradient and getattr(x, "do_model_average", None) is not False
        ]

    def _include_all(self) -> None:
        self._prepare(params := self._averaged())
        with recording(False):
            for param in params:
                self._include(param, *self._state[param])

    @contextlib.contextmanager
    def apply(self, executor: object = None, need_restore: bool = True) -> Iterator[None]:
        """Give the parameters their averages within a `with` block.

        Args:
            need_restore: Whether the block's end undoes that. If not, it lasts until `restore`.
        """
        with using(None), recording(False):
            for param, state in self._state.items():
                held = stored(param)
                self._originals[held] = ops.copy(held)
                overwrite(held, self._average(held, *map(stored, state)))
        try:
            yield
        finally:
            if need_restore:
                self.restore(executor)

    def restore(self, executor: object = None) -> None:
        """Give the parameters the values that they had before `apply`."""
        with using(None), recording(False):
            while self._originals:
                overwrite(*self._originals.popitem())


class ModelAverage(_Average):
    """The mean of the parameters over the present window of steps and the one before.

    Args:
        average_window_rate: A window ends when it holds this share of all steps so far.
        parameters: The tensors to average. In static mode None means all of the Program's.
        min_average_window, max_average_window: The limits on the steps in a window.
    """

    def __init__(
        self,
        average_window_rate: float,
        parameters: Iterable[Tensor] | None = None,
        min_average_window: int = 10000,
        max_average_window: int = 10000,
        name: str | None = None,
    ) -> None:
        if min_average_window > max_average_window:
            raise InvalidArgument(
                f"ModelAverage: the shortest window must not exceed the longest, "
                f"got {min_average_window} and {max_average_window}"
            )
        super().__init__(parameters, name)
        self.average_window = average_window_rate
        self.min_average_window, self.max_average_window = min_average_window, max_average_window
        if in_static_mode():
            self._include_all()

    def _slots(self, param: Tensor) -> list[Slot]:
        sums = [Slot(name, dtype=dtypes.FLOAT64) for name in ("sum", "old_sum")]
        counts = "num_accumulates", "old_num_accumulates", "num_updates"
        return [*sums, *(Slot(name, 0, (), dtypes.INT64) for name in counts)]

    def _include(self, param: Tensor, *state: Tensor) -> None:
        total, old_total, count, old_count, steps = state
        overwrite(steps, steps + 1)
        share = ops.floor(ops.cast(steps, dtypes.FLOAT64) * self.average_window)
        window = ops.maximum(ops.minimum(share, self.max_average_window), self.min_average_window)
        ends = count + 1 >= window
        for present, old, new in (total, old_total, total + param), (count, old_count, count + 1):
            overwrite(old, ops.where(ends, new, old))
            overwrite(present, ops.where(ends, 0, new))

    def _average(self, param: Tensor, *state: Tensor) -> Tensor:
        total, old_total, count, old_count, steps = state
        return ops.where(steps > 0, (total + old_total) / (count + old_count), param)

    def step(self) -> None:
        """Add the present values to the window."""
        self._include_all()

    def minimize(
        self,
        loss: Tensor,
        startup_program: Program | None = None,
        parameters: Iterable[Tensor | str] | None = None,
        no_grad_set: Iterable[Tensor | str] | None = None,
    ) -> Any:
        """Eagerly, `step`. A Program already does that, from where this was made in it.

        Args:
            parameters: Not used.
        """
        if in_dynamic_mode():
            self.step()


class ExponentialMovingAverage(_Average):
    """A fading mean of a Program's parameters, corrected for starting from zero.

    Args:
        decay: The share of the mean that an update keeps.
        thres_steps: A tensor that counts the steps. With it, the decay is at most
            `(1 + thres_steps) / (10 + thres_steps)`.
    """

    def __init__(
        self, decay: float = 0.999, thres_steps: Tensor | None = None, name: str | None = None
    ) -> None:
        super().__init__(None, name)
        self._decay, self._thres_steps = decay, thres_steps

    def _slots(self, param: Tensor) -> list[Slot]:
        return [Slot("ema"), Slot("ema_weight", 0.0, (), dtypes.FLOAT64)]

    def _include(self, param: Tensor, *state: Tensor) -> None:
        decay: Any = self._decay
        if self._thres_steps is not None:
            steps = ops.cast(ops.reshape(self._thres_steps, shape=()), dtypes.FLOAT64)
            decay = ops.minimum((steps + 1) / (steps + 10), decay)
        for mean, value in zip(state, (param, 1.0), strict=True):
            overwrite(mean, mean * decay + value * (1 - decay))

    def _average(self, param: Tensor, *state: Tensor) -> Tensor:
        mean, weight = state
        return ops.where(weight > 0, mean / weight, param)

    def update(self) -> None:
        """Add the update of the means to the Program, after the optimizer's."""
        self._include_all()
