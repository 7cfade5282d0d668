"""The host with the C++ kernels. What they do not serve is left to NumPy."""

from oarlock._backends.arrays import Array
from oarlock._backends.native import (
    attention,
    detection,
    elementwise,
    lib,
    linear,
    movement,
    norms,
    optimizers,
    pooling,
    recurrent,
    reductions,
    resampling,
    rows,
    weight_only,
)
from oarlock._backends.numpy.backend import Numpy

_FLOATS = ("float32", "float64")
_KNOWN = (*_FLOATS, "bool", "int32", "int64")


class Native(Numpy):
    def __init__(self) -> None:
        super().__init__()
        for module in (detection, pooling, recurrent, reductions, resampling):
            self.drivers.add(module.DRIVERS, _KNOWN)
        for module in (attention, linear, movement, norms, rows, weight_only):
            self.drivers.add(module.DRIVERS)
        loops = lib.LOOPS.keys() - self.drivers.keys()
        self.drivers.add({name: elementwise(name) for name in loops})
        self.drivers.add({"bundle": lambda *arrays, body, driver: driver(*arrays)})
        self.in_place.add(optimizers.IN_PLACE, _FLOATS)
        self.in_place.add({"add": movement.add_into})

    def write(self, target: Array, source: Array) -> None:
        if not movement.copy_into(target, source):
            super().write(target, source)


HOST = Native() if lib.LOOPS else Numpy()
