"""Optimizers that follow the gradient, its average or its sign."""

from __future__ import annotations

from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.rows import Rows
from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._fused import optimizer_steps as steps
from oarlock.optimizer import _checks
from oarlock.optimizer._accumulators import Slot
from oarlock.optimizer.optimizer import Clip, Decay, Optimizer, Pair, Parameters, Rate
from oarlock.regularizer import L2Decay


class SGD(Optimizer):
    """Stochastic gradient descent: `parameter -= learning_rate * gradient`.

    Example:
        >>> w = paddle.to_tensor([3.0], stop_gradient=False)
        >>> sgd = paddle.optimizer.SGD(learning_rate=0.25, parameters=[w])
        >>> (w * w).backward(); sgd.step()
        >>> w.item()
        1.5
    """

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        parameters: Parameters = None,
        weight_decay: Decay = None,
        grad_clip: Clip = None,
        multi_precision: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        self._multi_precision = multi_precision

    def _keeps_to_rows(self, grad: Rows) -> bool:
        return not grad.was_made_dense

    def _append_optimize_op(self, block: Any, param_and_grad: Pair) -> None:
        self._update(steps.sgd, param_and_grad, (), rate=self._rate_of(param_and_grad[0]))


class Momentum(Optimizer):
    """Gradient descent along `velocity = momentum * velocity + gradient`.

    Args:
        momentum: The share of the velocity that a step keeps.
        use_nesterov: Whether to look ahead, and step along `gradient + momentum * velocity`.
        rescale_grad: A factor on the gradient, such as `1 / batch_size`. It spares an L2 decay.

    Example:
        >>> w = paddle.to_tensor([0.0], stop_gradient=False)
        >>> optimizer = paddle.optimizer.Momentum(1.0, momentum=0.5, parameters=[w])
        >>> w.sum().backward(); optimizer.step(); optimizer.step()
        >>> w.item()  # steps of 1 and of 1.5
        -2.5
    """

    _group_options = ("momentum", "use_nesterov", "rescale_grad")
    _velocity_acc_str = "velocity"

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        momentum: float = 0.9,
        parameters: Parameters = None,
        use_nesterov: bool = False,
        weight_decay: Decay = None,
        grad_clip: Clip = None,
        multi_precision: bool = False,
        rescale_grad: float = 1.0,
        use_multi_tensor: bool = False,
        name: str | None = None,
    ) -> None:
        _checks.not_negative(self, momentum=momentum)
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        self._momentum, self._use_nesterov = momentum, bool(use_nesterov)
        self._rescale_grad, self._multi_precision = rescale_grad, multi_precision
        self._l2_decays: dict[Tensor, float] = {}

    def _slots(self, param: Tensor) -> list[Slot]:
        return [Slot(self._velocity_acc_str)]

    def _create_regularization_of_grad(
        self, param: Tensor, grad: Tensor, regularization: Any = None
    ) -> Tensor:
        # An L2 term is left to the update rule, which adds it after `rescale_grad`.
        regularizer = getattr(param, "regularizer", None) or regularization
        if type(regularizer) is L2Decay:
            self._l2_decays[param] = regularizer._coeff
            return grad
        self._l2_decays[param] = 0.0
        return super()._create_regularization_of_grad(param, grad, regularization)

    def _append_optimize_op(self, block: Any, param_and_grad: Pair) -> None:
        param = param_and_grad[0]
        self._update(
            steps.momentum,
            param_and_grad,
            self._state[param],
            rate=self._rate_of(param),
            mu=self._momentum,
            nesterov=self._use_nesterov,
            rescale=self._rescale_grad,
            decay=self._l2_decays[param],
        )


class ASGD(Optimizer):
    """Descent along the mean of the last `batch_num` gradients, all of which it keeps."""

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        batch_num: int = 1,
        parameters: Parameters = None,
        weight_decay: Decay = None,
        grad_clip: Clip = None,
        multi_precision: bool = False,
        name: str | None = None,
    ) -> None:
        _checks.counts(self, batch_num=batch_num)
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        self._n, self._multi_precision = batch_num, multi_precision

    def _slots(self, param: Tensor) -> list[Slot]:
        return [
            Slot("d"),
            Slot("y", shape=(self._n, *param._shape)),
            Slot("m", 0, (1,), dtypes.INT64),
        ]

    def _append_optimize_op(self, block: Any, param_and_grad: Pair) -> None:
        param = param_and_grad[0]
        total, recent, count = self._state[param]
        row = (count % self._n)._number()
        oldest = ops.reshape(ops.slice_axis(recent, 0, row, row + 1), shape=param._shape)
        self._update(
            steps.asgd,
            param_and_grad,
            (total, oldest, count),
            rate=self._rate_of(param),
            window=self._n,
        )


class Rprop(Optimizer):
    """Resilient backpropagation, for full batches: each element adapts a rate of its own.

    Args:
        learning_rate: The rate that each element starts with.
        learning_rate_range: The least and the greatest rate that an element may reach.
        etas: The factors on an element's rate when its gradient changes sign (below 1), and when it
            keeps it (above 1).
    """

    def __init__(
        self,
        learning_rate: float = 0.001,
        learning_rate_range: tuple[float, float] = (1e-05, 50),
        parameters: Parameters = None,
        etas: tuple[float, float] = (0.5, 1.2),
        grad_clip: Clip = None,
        multi_precision: bool = False,
        name: str | None = None,
    ) -> None:
        (low, high), (shrink, grow) = learning_rate_range, etas
        _checks.require(
            0 < low <= learning_rate <= high,
            self,
            f"a positive learning_rate in [{low}, {high}]",
            learning_rate,
        )
        _checks.require(0 < shrink < 1 < grow, self, "0 < etas[0] < 1 < etas[1]", etas)
        super().__init__(learning_rate, parameters, None, grad_clip, name)
        self._learning_rate_range, self._etas = (low, high), (shrink, grow)
        self._multi_precision = multi_precision

    def _slots(self, param: Tensor) -> list[Slot]:
        return [Slot("prevs"), Slot("learning_rates", self.get_lr())]

    def _append_optimize_op(self, block: Any, param_and_grad: Pair) -> None:
        state = self._state[param_and_grad[0]]
        self._update(
            steps.rprop, param_and_grad, state, limits=self._learning_rate_range, etas=self._etas
        )
