"""The optimizers' update rules. Each takes a parameter, its state and its gradient.

It returns new values for the parameter and the state; run it with `writes.update`.
"""

from typing import Any

from oarlock import _ops as ops
from oarlock._core.tensor import Tensor
from oarlock._fused.chains import elementwise_step, squares
from oarlock._fused.declare import fused
from oarlock._ops.chains import Chain


def _blend(average: Tensor, new: Tensor, keep: float) -> Tensor:
    return average * keep + new * (1 - keep)


def _unbias(power: Tensor) -> Tensor:
    """The divisor that corrects a moment's start at zero, from a power of shape [1]."""
    return 1 - ops.reshape(power, shape=())


def _norm(x: Tensor) -> Tensor:
    return ops.sqrt(squares.sum(x))


@fused(writes=1, step=True)
def sgd(param: Tensor, grad: Tensor, *, rate: float) -> Tensor:
    """A step against the gradient."""
    return param - grad * rate


@fused(writes=2, step=True)
def momentum(
    param: Tensor,
    velocity: Tensor,
    grad: Tensor,
    *,
    rate: float,
    mu: float,
    nesterov: bool,
    rescale: float,
    decay: float,
) -> tuple[Tensor, ...]:
    """Momentum `mu`, on the gradient times `rescale` plus the L2 term of `decay`."""
    grad = grad * rescale + param * decay
    velocity = velocity * mu + grad
    return param - (grad + velocity * mu if nesterov else velocity) * rate, velocity


@fused(writes=5, step=True)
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
    moment1, moment2 = _blend(moment1, grad, beta1), _blend(moment2, grad * grad, beta2)
    unbias1, unbias2 = _unbias(beta1_power), _unbias(beta2_power)
    step = moment1 / (ops.sqrt(moment2 / unbias2) + epsilon) * (rate / unbias1)
    param = param * (1 - rate * decay) - step
    return param, moment1, moment2, beta1_power * beta1, beta2_power * beta2


@Chain
def _amsgrad(*operands: Any, beta1: float, beta2: float, epsilon: float) -> tuple[Tensor, ...]:
    param, moment1, moment2, moment2_max, grad, unbias1, unbias2, rate, shrink = operands
    moment1, moment2 = _blend(moment1, grad, beta1), _blend(moment2, grad * grad, beta2)
    moment2_max = ops.maximum(moment2_max, moment2)
    step = moment1 / (ops.sqrt(moment2_max / unbias2) + epsilon)
    return param * shrink - step * rate / unbias1, moment1, moment2, moment2_max


@fused()
def amsgrad(
    param: Tensor,
    moment1: Tensor,
    moment2: Tensor,
    beta1_power: Tensor,
    beta2_power: Tensor,
    moment2_max: Tensor,
    grad: Tensor,
    *,
    rate: float,
    beta1: float,
    beta2: float,
    epsilon: float,
    decay: float,
) -> tuple[Tensor, ...]:
    """`adam`, dividing by the largest second moment so far."""
    param, moment1, moment2, moment2_max = _amsgrad(
        *(param, moment1, moment2, moment2_max, grad),
        *(_unbias(beta1_power), _unbias(beta2_power), rate, 1 - rate * decay),
        beta1=beta1,
        beta2=beta2,
        epsilon=epsilon,
    )
    return param, moment1, moment2, beta1_power * beta1, beta2_power * beta2, moment2_max


@Chain
def _adamax(*operands: Any, beta1: float, beta2: float, epsilon: float) -> tuple[Tensor, ...]:
    param, moment, inf_norm, grad, unbias, rate = operands
    moment = _blend(moment, grad, beta1)
    inf_norm = ops.maximum(ops.absolute(grad), inf_norm * beta2 + epsilon)
    return param - moment / inf_norm * rate / unbias, moment, inf_norm


@fused()
def adamax(
    param: Tensor,
    moment: Tensor,
    inf_norm: Tensor,
    beta1_power: Tensor,
    grad: Tensor,
    *,
    rate: float,
    beta1: float,
    beta2: float,
    epsilon: float,
) -> tuple[Tensor, ...]:
    """Adam with a decaying maximum in place of the second moment."""
    operands = param, moment, inf_norm, grad, _unbias(beta1_power), rate
    return *_adamax(*operands, beta1=beta1, beta2=beta2, epsilon=epsilon), beta1_power * beta1


@Chain
def _lamb(*operands: Any, beta1: float, beta2: float, epsilon: float) -> tuple[Tensor, ...]:
    param, moment1, moment2, grad, unbias1, unbias2, decay = operands
    moment1, moment2 = _blend(moment1, grad, beta1), _blend(moment2, grad * grad, beta2)
    spread = ops.sqrt(moment2 / unbias2) + epsilon
    return moment1 / unbias1 / spread + param * decay, moment1, moment2


@fused()
def lamb(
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
    adapt: bool,
) -> tuple[Tensor, ...]:
    """AdamW's step, scaled to the parameter's own norm if `adapt` is set."""
    operands = param, moment1, moment2, grad, _unbias(beta1_power), _unbias(beta2_power), decay
    step, moment1, moment2 = _lamb(*operands, beta1=beta1, beta2=beta2, epsilon=epsilon)
    if adapt:
        size, length = _norm(param), _norm(step)
        step = step * ops.where((size > 0) & (length > 0), size / length, 1)
    return param - step * rate, moment1, moment2, beta1_power * beta1, beta2_power * beta2


NADAM_BASE = 0.96  # of the momentum schedule in Dozat (2016)


@elementwise_step
@fused(writes=6, step=True)
def nadam(
    param: Tensor,
    base_power: Tensor,
    beta2_power: Tensor,
    mu_product: Tensor,
    moment1: Tensor,
    moment2: Tensor,
    grad: Tensor,
    *,
    rate: float,
    beta1: float,
    beta2: float,
    epsilon: float,
    momentum_decay: float,
) -> tuple[Tensor, ...]:
    """Adam with Nesterov momentum. The powers and the product start at 1."""
    base_power, beta2_power = base_power * NADAM_BASE, beta2_power * beta2
    fading = ops.power(base_power, momentum_decay) * 0.5
    mu, next_mu = (1 - fading) * beta1, (1 - fading * NADAM_BASE**momentum_decay) * beta1
    mu_product = mu_product * mu
    moment1, moment2 = _blend(moment1, grad, beta1), _blend(moment2, grad * grad, beta2)
    ahead = next_mu * moment1 / (1 - mu_product * next_mu) + (1 - mu) * grad / (1 - mu_product)
    param = param - ahead / (ops.sqrt(moment2 / (1 - beta2_power)) + epsilon) * rate
    return param, base_power, beta2_power, mu_product, moment1, moment2


@elementwise_step
@fused(writes=6, step=True)
def radam(
    param: Tensor,
    beta1_power: Tensor,
    beta2_power: Tensor,
    rho: Tensor,
    moment1: Tensor,
    moment2: Tensor,
    grad: Tensor,
    *,
    rate: float,
    beta1: float,
    beta2: float,
    epsilon: float,
) -> tuple[Tensor, ...]:
    """Rectified Adam. The powers start at 1, and `rho` holds t * beta2^t / (1 - beta2^t)."""
    beta1_power, beta2_power = beta1_power * beta1, beta2_power * beta2
    rho = (rho * (beta2 - beta2_power) + beta2_power) / (1 - beta2_power)
    moment1, moment2 = _blend(moment1, grad, beta1), _blend(moment2, grad * grad, beta2)
    # `length` is a small difference, so `beta2` must be rounded here as it is in `rho`.
    limit = 2 / (1 - ops.operand(beta2, rho._dtype)) - 1
    length = limit - rho * 2
    rectifier = ops.sqrt((length - 4) * (length - 2) * limit / (length * (limit - 4) * (limit - 2)))
    adaptive = rectifier * ops.sqrt(1 - beta2_power) / (ops.sqrt(moment2) + epsilon)
    param = param - moment1 / (1 - beta1_power) * ops.where(length > 5, adaptive, 1) * rate
    return param, beta1_power, beta2_power, rho, moment1, moment2


@fused(writes=2, step=True)
def adagrad(
    param: Tensor, total: Tensor, grad: Tensor, *, rate: float, epsilon: float
) -> tuple[Tensor, ...]:
    """A step divided by the root of the `total` of all squared gradients."""
    total = total + grad * grad
    return param - grad / (ops.sqrt(total) + epsilon) * rate, total


@elementwise_step
@fused(writes=3, step=True)
def adadelta(
    param: Tensor,
    squared_grad: Tensor,
    squared_step: Tensor,
    grad: Tensor,
    *,
    rate: float,
    rho: float,
    epsilon: float,
) -> tuple[Tensor, ...]:
    """A step scaled by the ratio of recent steps to recent gradients."""
    squared_grad = _blend(squared_grad, grad * grad, rho)
    step = ops.sqrt((squared_step + epsilon) / (squared_grad + epsilon)) * grad
    return param - step * rate, squared_grad, _blend(squared_step, step * step, rho)


@fused(writes=4, step=True)
def rmsprop(
    param: Tensor,
    velocity: Tensor,
    mean_square: Tensor,
    mean_grad: Tensor,
    grad: Tensor,
    *,
    rate: float,
    rho: float,
    epsilon: float,
    mu: float,
    centered: bool,
) -> tuple[Tensor, ...]:
    """Momentum `mu`, on the gradient divided by its recent root mean square."""
    variance = mean_square = _blend(mean_square, grad * grad, rho)
    if centered:
        mean_grad = _blend(mean_grad, grad, rho)
        variance = mean_square - mean_grad * mean_grad
    velocity = velocity * mu + grad * rate / ops.sqrt(variance + epsilon)
    return param - velocity, velocity, mean_square, mean_grad


@elementwise_step
@fused(writes=3, step=True)
def rprop(
    param: Tensor,
    previous: Tensor,
    rates: Tensor,
    grad: Tensor,
    *,
    limits: tuple[float, float],
    etas: tuple[float, float],
) -> tuple[Tensor, ...]:
    """Each element's rate grows while its gradient keeps its sign, and shrinks when that turns."""
    agreement = grad * previous
    rates = ops.where(
        agreement < 0, rates * etas[0], ops.where(agreement > 0, rates * etas[1], rates)
    )
    rates = ops.minimum(ops.maximum(rates, limits[0]), limits[1])
    grad = ops.where(agreement < 0, 0, grad)
    return param - ops.sign(grad) * rates, grad, rates


@fused()
def asgd(
    param: Tensor,
    total: Tensor,
    oldest: Tensor,
    count: Tensor,
    grad: Tensor,
    *,
    rate: float,
    window: int,
) -> tuple[Tensor, ...]:
    """A step against the mean of the last `window` gradients, of which `grad` replaces `oldest`."""
    total, count = total - oldest + grad, count + 1
    seen = ops.cast(ops.reshape(ops.minimum(count, window), shape=()), total._dtype)
    return param - total / seen * rate, total, grad, count
