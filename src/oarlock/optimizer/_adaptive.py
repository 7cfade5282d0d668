"""Optimizers that divide the gradient by its past size."""

from __future__ import annotations

from typing import Any

from oarlock._autograd.rows import Rows
from oarlock._core.tensor import Tensor
from oarlock._fused import optimizer_steps as steps
from oarlock.optimizer import _checks
from oarlock.optimizer._accumulators import Slot
from oarlock.optimizer.optimizer import Clip, Decay, Optimizer, Pair, Parameters, Rate


class Adagrad(Optimizer):
    """Divides by the root of the sum of all squared gradients so far.

    Each element's sum starts at `initial_accumulator_value`.
    """

    _group_options = ("epsilon", "initial_accumulator_value")

    def __init__(
        self,
        learning_rate: Rate,
        epsilon: float = 1e-06,
        parameters: Parameters = None,
        weight_decay: Decay = None,
        grad_clip: Clip = None,
        name: str | None = None,
        initial_accumulator_value: float = 0.0,
    ) -> None:
        _checks.not_negative(self, epsilon=epsilon)
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        self._epsilon, self._initial_accumulator_value = epsilon, initial_accumulator_value

    def _keeps_to_rows(self, grad: Rows) -> bool:
        return not grad.was_made_dense

    def _slots(self, param: Tensor) -> list[Slot]:
        return [Slot("moment", self._initial_accumulator_value)]

    def _append_optimize_op(self, block: Any, param_and_grad: Pair) -> None:
        param = param_and_grad[0]
        self._update(
            steps.adagrad,
            param_and_grad,
            self._state[param],
            rate=self._rate_of(param),
            epsilon=self._epsilon,
        )


class Adadelta(Optimizer):
    """Scales the gradient by the ratio of recent steps to recent gradients.

    Args:
        rho: The share of the running means of their squares that a step keeps.
    """

    _group_options = ("epsilon", "rho")

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        epsilon: float = 1e-06,
        rho: float = 0.95,
        parameters: Parameters = None,
        weight_decay: Decay = None,
        grad_clip: Clip = None,
        name: str | None = None,
    ) -> None:
        _checks.not_negative(self, epsilon=epsilon, rho=rho)
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        self._epsilon, self._rho = epsilon, rho

    def _slots(self, param: Tensor) -> list[Slot]:
        return [Slot("_avg_squared_grad"), Slot("_avg_squared_update")]

    def _append_optimize_op(self, block: Any, param_and_grad: Pair) -> None:
        param = param_and_grad[0]
        self._update(
            steps.adadelta,
            param_and_grad,
            self._state[param],
            rate=self._rate_of(param),
            rho=self._rho,
            epsilon=self._epsilon,
        )


class RMSProp(Optimizer):
    """Divides the gradient by its recent root mean square.

    Args:
        rho: The share of the running mean square that a step keeps.
        momentum: The share of the previous step that is added to the next.
        centered: Whether to divide by the gradient's standard deviation instead.
    """

    _group_options = ("rho", "epsilon", "momentum", "centered")

    def __init__(
        self,
        learning_rate: Rate,
        rho: float = 0.95,
        epsilon: float = 1e-06,
        momentum: float = 0.0,
        centered: bool = False,
        parameters: Parameters = None,
        weight_decay: Decay = None,
        grad_clip: Clip = None,
        name: str | None = None,
    ) -> None:
        _checks.not_negative(self, rho=rho, epsilon=epsilon, momentum=momentum)
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        self._rho, self._epsilon, self._momentum, self._centered = rho, epsilon, momentum, centered

    def _slots(self, param: Tensor) -> list[Slot]:
        return [Slot("momentum"), Slot("mean_square"), Slot("mean_grad")]

    def _append_optimize_op(self, block: Any, param_and_grad: Pair) -> None:
        param = param_and_grad[0]
        self._update(
            steps.rmsprop,
            param_and_grad,
            self._state[param],
            rate=self._rate_of(param),
            rho=self._rho,
            epsilon=self._epsilon,
            mu=self._momentum,
            centered=self._centered,
        )
