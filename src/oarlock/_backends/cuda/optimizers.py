"""Drivers of optimizer steps. A group of arrays is a parameter, its state and its gradient."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from oarlock._backends.arrays import Array
from oarlock._backends.cuda.launch import Module, dense, read, serves


class _Step(NamedTuple):
    written: int  # how many arrays of a group are updated: all but the gradient
    whole: int  # how many of those have the parameter's shape; the rest are Adam's powers
    numbers: tuple[str, ...]


_OPTIMIZERS = Module(read("optimizers.cu"))
STEPS = {
    "sgd": _Step(1, 1, ("rate",)),
    "momentum": _Step(2, 2, ("rate", "mu", "nesterov", "rescale", "decay")),
    "adam": _Step(5, 3, ("rate", "beta1", "beta2", "epsilon", "decay")),
}


def _serves(step: _Step, group: Sequence[Array]) -> bool:
    grad = group[-1]
    alike = all(x.shape == grad.shape and x.flags.c_contiguous for x in group[: step.whole])
    return alike and serves(*group) and grad.itemsize >= 4


def step(name: str, *arrays: Array, **attrs: Any) -> bool | None:
    """Update any number of groups, which lie one after another in `arrays`."""
    step = STEPS[name]
    groups = [arrays[at : at + step.written + 1] for at in range(0, len(arrays), step.written + 1)]
    if not all(_serves(step, group) for group in groups):
        return None
    numbers = [float(attrs[each]) for each in step.numbers]
    for *written, grad in groups:
        _OPTIMIZERS.each(name, grad.dtype, grad.size, *written, dense(grad), grad.size, *numbers)
        if powers := written[step.whole :]:
            _OPTIMIZERS.each("advance_powers", grad.dtype, 1, *powers, *numbers[1:3])
    return True
