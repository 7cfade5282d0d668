"""Adam and its relatives.

Shared arguments:
    lazy_mode: Whether a sparse gradient moves only its own rows and their moments.
    amsgrad: Whether to divide by the largest second moment so far (Reddi and others, 2018).
"""

from __future__ import annotations

import numbers
from collections.abc import Callable
from typing import Any

from oarlock._autograd.rows import Rows
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock._fused import optimizer_steps as steps
from oarlock._typing import NumberLike
from oarlock.optimizer import _checks
from oarlock.optimizer._accumulators import Slot, is_half
from oarlock.optimizer.optimizer import Clip, Decay, Optimizer, Pair, Parameters, Rate


def _value(x: NumberLike) -> Any:
    return x._number() if isinstance(x, Tensor) else x


class _TwoMoments(Optimizer):
    """Keeps averages of the gradient and of its size, which decay by `beta1` and `beta2`."""

    _group_options: tuple[str, ...] = ("beta1", "beta2", "epsilon")
    _moment1_acc_str, _moment2_acc_str = "moment1", "moment2"
    _beta1_pow_acc_str, _beta2_pow_acc_str = "beta1_pow_acc", "beta2_pow_acc"

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        beta1: NumberLike = 0.9,
        beta2: NumberLike = 0.999,
        epsilon: NumberLike = 1e-08,
        parameters: Parameters = None,
        weight_decay: Decay = None,
        grad_clip: Clip = None,
        name: str | None = None,
    ) -> None:
        _checks.fractions(self, beta1=beta1, beta2=beta2)
        _checks.not_negative(self, epsilon=epsilon)
        super().__init__(learning_rate, parameters, weight_decay, grad_clip, name)
        self._beta1, self._beta2, self._epsilon = beta1, beta2, epsilon

    def _slots(self, param: Tensor) -> list[Slot]:
        return [
            Slot(self._moment1_acc_str),
            Slot(self._moment2_acc_str),
            Slot(self._beta1_pow_acc_str, self._beta1, (1,)),
            Slot(self._beta2_pow_acc_str, self._beta2, (1,)),
        ]

    def _step(self, rule: Any, pair: Pair, rate: Any, /, **attrs: Any) -> None:
        self._update(
            rule,
            pair,
            self._state[pair[0]],
            rate=rate,
            beta1=_value(self._beta1),
            beta2=_value(self._beta2),
            epsilon=_value(self._epsilon),
            **attrs,
        )


class Adam(_TwoMoments):
    """Divides the gradient's running mean by the root of its running mean square.

    See Kingma and Ba, 2014. Both means are corrected for starting at zero.

    Example:
        >>> w = paddle.to_tensor([1.0, 1.0], stop_gradient=False)
        >>> adam = paddle.optimizer.Adam(learning_rate=0.1, parameters=[w])
        >>> (1000 * w[0] - w[1]).backward(); adam.step()
        >>> [round(x, 3) for x in w.tolist()]  # the first step is the rate, whatever the slope
        [0.9, 1.1]
    """

    _group_options = (*_TwoMoments._group_options, "lazy_mode")

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        beta1: NumberLike = 0.9,
        beta2: NumberLike = 0.999,
        epsilon: NumberLike = 1e-08,
        parameters: Parameters = None,
        weight_decay: Decay = None,
        grad_clip: Clip = None,
        lazy_mode: bool = False,
        multi_precision: bool = False,
        use_multi_tensor: bool = False,
        amsgrad: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__(
            learning_rate, beta1, beta2, epsilon, parameters, weight_decay, grad_clip, name
        )
        self._lazy_mode, self._multi_precision, self._amsgrad = lazy_mode, multi_precision, amsgrad

    def _create_accumulators(self, block: Any, parameters: list[Tensor]) -> None:
        for param in parameters:
            has_master = self._multi_precision and is_half(param)
            self._add_moments_pows(self._create_master_weight(param) if has_master else param)

    def _add_moments_pows(self, p: Tensor) -> None:
        self._add_slots(p)

    def _keeps_to_rows(self, grad: Rows) -> bool:
        return self._lazy_mode

    def _slots(self, param: Tensor) -> list[Slot]:
        return super()._slots(param) + ([Slot("moment2_max")] if self._amsgrad else [])

    def _append_optimize_op(self, block: Any, param_and_grad: Pair) -> None:
        rate = self._rate_of(param_and_grad[0])
        self._step(steps.amsgrad if self._amsgrad else steps.adam, param_and_grad, rate, decay=0.0)


class AdamW(Adam):
    """Adam whose weight decay shrinks the weights directly, not through the gradient.

    Args:
        weight_decay: Each step multiplies a parameter by `1 - rate * weight_decay`.
        use_lowprecision_moment: Must be False: the moments have at least 32 bits.
        lr_ratio: A function from a parameter to a factor on its learning rate.
        apply_decay_param_fun: A function from a parameter's `name` to whether it decays. None lets
            all decay.

    Example:
        >>> w = paddle.to_tensor([8.0], stop_gradient=False)
        >>> adamw = paddle.optimizer.AdamW(0.5, parameters=[w], weight_decay=0.5)
        >>> (0 * w).backward(); adamw.step()
        >>> w.item()  # it shrinks even where the gradient is zero
        6.0
    """

    _group_options = (*Adam._group_options, "weight_decay")
    _use_lowprecision_moment = False

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        beta1: NumberLike = 0.9,
        beta2: NumberLike = 0.999,
        epsilon: NumberLike = 1e-08,
        parameters: Parameters = None,
        weight_decay: NumberLike = 0.01,
        use_lowprecision_moment: bool = False,
        lr_ratio: Callable[[Tensor], float] | None = None,
        apply_decay_param_fun: Callable[[str], bool] | None = None,
        grad_clip: Clip = None,
        lazy_mode: bool = False,
        multi_precision: bool = False,
        amsgrad: bool = False,
        name: str | None = None,
    ) -> None:
        if not isinstance(weight_decay, numbers.Real | Tensor):
            raise TypeError(f"AdamW: weight_decay must be a float or a tensor, got {weight_decay}")
        if use_lowprecision_moment:
            raise Unsupported("AdamW: use_lowprecision_moment must be False")
        super().__init__(
            learning_rate,
            beta1,
            beta2,
            epsilon,
            parameters,
            None,
            grad_clip,
            lazy_mode,
            multi_precision,
            amsgrad=amsgrad,
            name=name,
        )
        self._weight_decay, self._lr_ratio = weight_decay, lr_ratio
        self._apply_decay_param_fun = apply_decay_param_fun

    def _append_optimize_op(self, block: Any, param_and_grad: Pair) -> None:
        param = param_and_grad[0]
        rate, chooses = self._rate_of(param), self._apply_decay_param_fun
        if self._lr_ratio is not None:
            rate = rate * self._lr_ratio(param)
        decays = chooses is None or chooses(str(param._name))  # `name` would keep a trace eager
        decay = _value(self._weight_decay) if decays else 0.0
        self._step(
            steps.amsgrad if self._amsgrad else steps.adam, param_and_grad, rate, decay=decay
        )


class Adamax(_TwoMoments):
    """Adam with a decaying maximum of the gradient in place of its second moment.

    Args:
        beta2: The share of that maximum that a step keeps, in [0, 1).
    """

    def _slots(self, param: Tensor) -> list[Slot]:
        return [Slot("moment"), Slot("inf_norm"), Slot(self._beta1_pow_acc_str, self._beta1, (1,))]

    def _append_optimize_op(self, block: Any, param_and_grad: Pair) -> None:
        self._step(steps.adamax, param_and_grad, self._rate_of(param_and_grad[0]))


class NAdam(_TwoMoments):
    """Adam with Nesterov momentum, which `momentum_decay` warms up."""

    _group_options = (*_TwoMoments._group_options, "momentum_decay")

    def __init__(
        self,
        learning_rate: Rate = 0.002,
        beta1: NumberLike = 0.9,
        beta2: NumberLike = 0.999,
        epsilon: NumberLike = 1e-08,
        momentum_decay: float = 0.004,
        parameters: Parameters = None,
        weight_decay: Decay = None,
        grad_clip: Clip = None,
        name: str | None = None,
    ) -> None:
        _checks.not_negative(self, momentum_decay=momentum_decay)
        super().__init__(
            learning_rate, beta1, beta2, epsilon, parameters, weight_decay, grad_clip, name
        )
        self._momentum_decay = momentum_decay

    def _slots(self, param: Tensor) -> list[Slot]:
        products = [Slot(name, 1.0) for name in ("momentum_decay_pow", "beta2_pow", "mu_product")]
        return [*products, Slot("moment1"), Slot("moment2")]

    def _append_optimize_op(self, block: Any, param_and_grad: Pair) -> None:
        rate = self._rate_of(param_and_grad[0])
        self._step(steps.nadam, param_and_grad, rate, momentum_decay=self._momentum_decay)


class RAdam(_TwoMoments):
    """Rectified Adam: plain momentum until the second moment can be trusted."""

    def _slots(self, param: Tensor) -> list[Slot]:
        products = [Slot(name, 1.0) for name in ("beta1_pow", "beta2_pow", "rho")]
        return [*products, Slot("moment1"), Slot("moment2")]

    def _append_optimize_op(self, block: Any, param_and_grad: Pair) -> None:
        self._step(steps.radam, param_and_grad, self._rate_of(param_and_grad[0]))


class Lamb(_TwoMoments):
    """AdamW with each step scaled to its parameter's norm, for large batches.

    Args:
        lamb_weight_decay: The multiple of a parameter that is added to its step before the scaling.
        exclude_from_weight_decay_fn: A function from a parameter to whether it is spared the decay.
        always_adapt: Whether to scale the steps of the parameters that do not decay too.
    """

    _group_options = (
        *_TwoMoments._group_options,
        "lamb_weight_decay",
        "exclude_from_weight_decay_fn",
    )

    def __init__(
        self,
        learning_rate: Rate = 0.001,
        lamb_weight_decay: float = 0.01,
        beta1: NumberLike = 0.9,
        beta2: NumberLike = 0.999,
        epsilon: NumberLike = 1e-06,
        parameters: Parameters = None,
        grad_clip: Clip = None,
        exclude_from_weight_decay_fn: Callable[[Tensor], bool] | None = None,
        multi_precision: bool = False,
        always_adapt: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__(learning_rate, beta1, beta2, epsilon, parameters, None, grad_clip, name)
        self._lamb_weight_decay = lamb_weight_decay
        self._exclude_from_weight_decay_fn = exclude_from_weight_decay_fn
        self._multi_precision, self.always_adapt = multi_precision, always_adapt

    def _append_optimize_op(self, block: Any, param_and_grad: Pair) -> None:
        param = param_and_grad[0]
        excludes = self._exclude_from_weight_decay_fn
        decay = 0.0 if excludes is not None and excludes(param) else self._lamb_weight_decay
        adapt = decay > 0 or self.always_adapt
        self._step(steps.lamb, param_and_grad, self._rate_of(param), decay=decay, adapt=adapt)
