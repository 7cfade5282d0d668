"""The host with the C++ kernels. What they do not serve is left to NumPy."""

import functools

from oarlock._backends.arrays import Array
from oarlock._backends.base import Drivers
from oarlock._backends.native import indexed, lib, movement
from oarlock._backends.numpy.backend import Numpy


class Native(Numpy):
    """Its drivers are loaded when they are first needed, which keeps `import paddle` short."""

    @functools.cached_property
    def drivers(self) -> Drivers:
        from oarlock._backends.native import tables

        return tables.drivers()

    @functools.cached_property
    def in_place(self) -> Drivers:
        from oarlock._backends.native import tables

        return self._writers(tables.writers())

    def write(self, target: Array, source: Array) -> None:
        if not movement.copy_into(target, source):
            super().write(target, source)

    def write_scatter(self, *arrays: Array) -> bool:
        return indexed.write_scatter(*arrays) or super().write_scatter(*arrays)


HOST = Native() if lib.LOOPS else Numpy()
