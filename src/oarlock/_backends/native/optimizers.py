"""Drivers of optimizer steps in place. Each takes the arrays of any number of parameters."""

from collections.abc import Callable

from oarlock._backends.arrays import Array
from oarlock._backends.native import lib
from oarlock._backends.native.movement import laid_out, memory_order


def _step(kernel: str, group: int, *names: str) -> Callable[..., bool | None]:
    """`group` counts a parameter, its state and its gradient; `names` orders the numbers."""

    def run(*arrays: Array, **attrs: float) -> bool | None:
        if not lib.serves(*arrays):
            return None
        operands = list(arrays)
        for at in range(group - 1, len(arrays), group):
            param, grad = arrays[at - group + 1], arrays[at]
            if grad.strides != param.strides:
                operands[at] = laid_out(grad, memory_order(param))
        try:
            getattr(lib, kernel)(*operands, *[attrs[name] for name in names])
        except ValueError:  # state in another layout; the kernel checks all before it writes
            return None
        return True

    return run


IN_PLACE = {
    "adagrad": _step("adagrad", 3, "rate", "epsilon"),
    "rmsprop": _step("rmsprop", 5, "rate", "rho", "epsilon", "mu", "centered"),
    "adam": _step("adam", 6, "rate", "beta1", "beta2", "epsilon", "decay"),
    "momentum": _step("momentum", 3, "rate", "mu", "nesterov", "rescale", "decay"),
    "sgd": _step("sgd", 2, "rate"),
}
