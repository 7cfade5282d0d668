"""Drivers of optimizer steps in place. Each takes the arrays of any number of parameters."""

from collections.abc import Callable

from oarlock._kernels.arrays import Array
from oarlock._kernels.native import lib
from oarlock._kernels.native.movement import laid_out, memory_order


def _step(kernel: str, group: int, *names: str) -> Callable[..., int]:
    """`group` counts a parameter, its state and its gradient; `names` orders the numbers."""

    def run(*arrays: Array, **attrs: float) -> int:
        if not lib.serves(*arrays):
            return 0
        operands = list(arrays)
        for at in range(group - 1, len(arrays), group):
            param, grad = arrays[at - group + 1], arrays[at]
            if grad.strides != param.strides:
                operands[at] = laid_out(grad, memory_order(param))
        try:
            getattr(lib, kernel)(*operands, *[attrs[name] for name in names])
        except ValueError:  # state in another layout; the kernel checks all before it writes
            return 0
        return group - 1

    return run


adam = _step("adam", 6, "rate", "beta1", "beta2", "epsilon", "decay")
momentum = _step("momentum", 3, "rate", "mu", "nesterov", "rescale", "decay")
sgd = _step("sgd", 2, "rate")
