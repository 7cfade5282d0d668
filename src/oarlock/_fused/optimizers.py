"""Optimizer steps. Each returns new values for its leading inputs; run it with `writes.update`."""

from oarlock import _ops as ops
from oarlock._core.tensor import Tensor
from oarlock._fused.declare import fused
from oarlock._kernels.native import optimizers as native


@fused(in_place=native.adam)
def adam(
    param: Tensor,
    moment1: Tensor,
    moment2: Tensor,
    beta1_power: Tensor,
    beta2_power: Tensor,
    grad: Tensor,
    *,
    rate: float,
    beta1: float,
    beta2: float,
    epsilon: float,
    decay: float,
) -> tuple[Tensor, ...]:
    """Adam, after AdamW's decoupled `decay`. The powers have shape [1] and start at the betas."""
    moment1 = moment1 * beta1 + grad * (1 - beta1)
    moment2 = moment2 * beta2 + grad * grad * (1 - beta2)
    unbias1, unbias2 = (1 - ops.reshape(power, shape=()) for power in (beta1_power, beta2_power))
    step = moment1 / (ops.sqrt(moment2 / unbias2) + epsilon) * (rate / unbias1)
    return (
        param * (1 - rate * decay) - step,
        moment1,
        moment2,
        beta1_power * beta1,
        beta2_power * beta2,
    )
