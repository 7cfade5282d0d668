"""The forward variables of CTC and of transducers: log-probabilities summed over alignments."""

from oarlock import _ops as ops
from oarlock._autograd.history import stop_gradient
from oarlock._core.sizes import Spec
from oarlock._core.tensor import Tensor
from oarlock._fused.loops import join_steps, looped, split_steps

IMPOSSIBLE = -1e30  # stands for log(0), whose gradients would be NaN


def log_add(*terms: Tensor) -> Tensor:
    """`log(exp(a) + exp(b) + ...)`."""
    stacked = join_steps(terms)
    peak = ops.max_(stop_gradient(stacked), axes=(0,))
    return peak + ops.log(ops.sum_(ops.exp(stacked - peak), axes=(0,)))


def _advanced(x: Tensor) -> Tensor:
    return ops.shift(x, 1, IMPOSSIBLE)


def _start(steps: Tensor) -> Tensor:
    _, batch, states = steps._shape
    zeros = ops.full(shape=(batch, states), value=0, dtype=steps._dtype)
    return ops.where(ops.arange(shape=(states,)) == 0, zeros, IMPOSSIBLE)


def _one_more_step(steps: Spec, other: Spec) -> Spec:
    return Spec((steps.shape[0] + 1, *steps.shape[1:]), steps.dtype)


def ctc_step(last: Tensor, emitted: Tensor, skips: Tensor) -> Tensor:
    by_one = _advanced(last)
    return log_add(last, by_one, ops.where(skips, _advanced(by_one), IMPOSSIBLE)) + emitted


def transducer_step(last: Tensor, stay: Tensor, advance: Tensor) -> Tensor:
    return log_add(last + stay, _advanced(last + advance))


@looped(infer=_one_more_step)
def ctc_paths(emissions: Tensor, skips: Tensor) -> Tensor:
    """For [time, batch, states]: the log-probability of each state after 0, 1, ... steps.

    A path starts in state 0, and then stays, advances by one, or by two into a state of `skips`.
    """
    found = [_start(emissions)]
    for emitted in split_steps(emissions):
        found.append(ctc_step(found[-1], emitted, skips))
    return join_steps(found)


@looped(infer=_one_more_step)
def transducer_paths(stays: Tensor, advances: Tensor) -> Tensor:
    """The same, for paths that stay in a state or leave it with these log-probabilities."""
    found = [_start(stays)]
    for stay, advance in zip(split_steps(stays), split_steps(advances), strict=True):
        found.append(transducer_step(found[-1], stay, advance))
    return join_steps(found)
