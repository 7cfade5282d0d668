"""Slow weights that follow those of another optimizer."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.writes import overwrite
from oarlock._core import dtypes
from oarlock._core.context import recording
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock.optimizer._accumulators import Slot
from oarlock.optimizer.optimizer import Optimizer


class LookAhead(Optimizer):
    """Steps with another optimizer, and every `k` steps keeps only a share of the way.

    As in Paddle, the first stretch is measured from the end of the first step.

    Args:
        inner_optimizer: The one that makes the steps.
        alpha: That share, from 0 to 1.
        k: The number of steps in a stretch.
    """

    def __init__(
        self, inner_optimizer: Optimizer, alpha: float = 0.5, k: int = 5, name: str | None = None
    ) -> None:
        if not 0 <= alpha <= 1 or not isinstance(k, int) or k < 1:
            raise InvalidArgument(
                f"LookAhead: needs alpha in [0, 1] and a positive integer k, got {alpha} and {k}"
            )
        everything = inner_optimizer._parameter_list is None
        super().__init__(
            alpha, None if everything else inner_optimizer._all_parameters(), name=name
        )
        self.inner_optimizer, self.alpha, self.k = inner_optimizer, alpha, k

    def _slots(self, param: Tensor) -> list[Slot]:
        return [Slot("slow"), Slot("lookahead_step", 0, (), dtypes.INT64)]

    def set_state_dict(self, state_dict: dict[str, Any]) -> None:
        """Resume from `state_dict`. Paddle's has no count of steps, which then starts again."""
        steps = {
            f"{key.removesuffix('_slow_0')}_lookahead_step_0": ops.constant(0, "int64")
            for key in state_dict
            if key.endswith("_slow_0")
        }
        super().set_state_dict(steps | state_dict)

    def _follow(self, params: list[Tensor]) -> None:
        self._prepare(params)
        with recording(False):
            for param in params:
                (slow, steps), fast = self._state[param], self.inner_optimizer._master_of(param)
                overwrite(steps, steps + 1)
                start, due = ops.where(steps == 1, fast, slow), steps % self.k == 0
                overwrite(slow, ops.where(due, start + (fast - start) * self.alpha, start))
                for target in {param, fast}:
                    overwrite(target, ops.where(due, slow, target))

    def step(self) -> None:
        """One step of the inner optimizer, and every `k` of them the move back."""
        self.inner_optimizer.step()
        self._follow([param for param, _ in self._with_gradients(self._all_parameters())])

    def apply_gradients(self, params_grads: Iterable[tuple[Tensor, Tensor | None]]) -> list[Any]:
        """`step` for `params_grads`, which are pairs of a parameter and its gradient."""
        pairs = [(param, grad) for param, grad in params_grads if grad is not None]
        self.inner_optimizer.apply_gradients(pairs)
        self._follow([param for param, _ in pairs])
        return []
