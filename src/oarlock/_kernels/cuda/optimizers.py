"""Drivers of optimizer steps. Each takes a parameter, its state and its gradient."""

from collections.abc import Callable
from typing import Any

from oarlock._kernels.arrays import Array
from oarlock._kernels.cuda.launch import Module, dense, read, serves

_OPTIMIZERS = Module(read("optimizers.cu"))
# For each kernel: how many of the arrays that it writes have the parameter's shape; its numbers.
_STEPS = {
    "sgd": (1, ("rate",)),
    "momentum": (2, ("rate", "mu", "nesterov", "rescale", "decay")),
    "adam": (3, ("rate", "beta1", "beta2", "epsilon", "decay")),
}


def _step(name: str, written: list[Array], grad: Array, attrs: dict[str, Any]) -> bool:
    whole, names = _STEPS[name]
    if not serves(grad, *written) or grad.itemsize < 4:
        return False
    if any(x.shape != grad.shape or not x.flags.c_contiguous for x in written[:whole]):
        return False
    numbers = [float(attrs[each]) for each in names]
    _OPTIMIZERS.each(name, grad.dtype, grad.size, *written, dense(grad), grad.size, *numbers)
    if name == "adam":
        _OPTIMIZERS.each("advance_powers", grad.dtype, 1, *written[whole:], *numbers[1:3])
    return True


def in_place(name: str) -> Callable[..., int]:
    """The driver that returns how many inputs it wrote."""
    return lambda *arrays, **attrs: _step(name, [*arrays[:-1]], arrays[-1], attrs) * len(arrays[1:])


def on_copies(name: str) -> Callable[..., Any]:
    """The driver for a graph, which leaves its inputs as they are."""

    def driver(*arrays: Array, **attrs: Any) -> Any:
        written = [x.copy() for x in arrays[:-1]]
        if not _step(name, written, arrays[-1], attrs):
            return None
        return tuple(written) if len(written) > 1 else written[0]

    return driver
