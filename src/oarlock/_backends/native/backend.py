"""The host with the C++ kernels. What they do not serve is left to NumPy."""

from typing import Any

from oarlock._backends.arrays import Array
from oarlock._backends.native import (
    alignment,
    attention,
    detection,
    elementwise,
    indexed,
    integer_loops,
    lib,
    linear,
    margins,
    matrices,
    movement,
    norms,
    optimizers,
    ordering,
    pooling,
    random,
    recurrent,
    reductions,
    resampling,
    rows,
    weight_only,
)
from oarlock._backends.numpy.backend import Numpy

_FLOATS = ("float32", "float64")
_KNOWN = (*_FLOATS, "bool", "int32", "int64")
_LOOP_GRADS: dict[str, Any] = {
    "grid_sample": resampling.grid_sample_grad,
    "ctc_paths": alignment.ctc_paths_grad,
    "simple_rnn": recurrent.simple_rnn_grad,
}


def _loop_grad(*arrays: Array, of: str, **attrs: Any) -> Any:
    return _LOOP_GRADS[of](*arrays, **attrs) if of in _LOOP_GRADS else None


class Native(Numpy):
    def __init__(self) -> None:
        super().__init__()
        for module in (detection, pooling, recurrent, reductions, resampling):
            self.drivers.add(module.DRIVERS, _KNOWN)
        for module in (attention, linear, movement, norms, rows, weight_only):
            self.drivers.add(module.DRIVERS)
        for module in (alignment, indexed, margins, matrices, ordering, random):
            self.drivers.add(module.DRIVERS)
        self.drivers.add({"loop_grad": _loop_grad}, _KNOWN)
        loops = lib.LOOPS.keys() - self.drivers.keys()
        self.drivers.add(integer_loops.DRIVERS, integer_loops.DTYPES)
        self.drivers.add({name: elementwise(name) for name in loops})
        self.drivers.add({"bundle": lambda *arrays, body, driver: driver(*arrays)})
        self.in_place.add(optimizers.IN_PLACE, _FLOATS)
        self.in_place.add({"add": movement.add_into})

    def write(self, target: Array, source: Array) -> None:
        if not movement.copy_into(target, source):
            super().write(target, source)

    def write_scatter(self, *arrays: Array) -> bool:
        return indexed.write_scatter(*arrays) or super().write_scatter(*arrays)


HOST = Native() if lib.LOOPS else Numpy()
