"""The host with NumPy alone. It needs no drivers: each op is declared with its NumPy kernel."""

import functools
from collections.abc import Sequence

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.base import Backend, Drivers
from oarlock._backends.numpy import movement


class Numpy(Backend):
    array, module = np.ndarray, np

    @functools.cached_property
    def in_place(self) -> Drivers:
        return self._writers(Drivers())

    def _writers(self, table: Drivers) -> Drivers:
        table.add({"set_slice": self.write_slice, "scatter": self.write_scatter})
        return table

    def upload(self, array: np.ndarray) -> Array:
        return array.copy()

    download = upload

    def write(self, target: Array, source: Array) -> None:
        np.copyto(target, source, casting="unsafe")

    def write_slice(self, x: Array, value: Array, *, index: tuple) -> bool:
        self.write(x[(*index, ...)], value)
        return True

    def write_scatter(self, *arrays: Array) -> bool:
        return movement.write_scatter(*arrays)

    def zeros(self, shape: Sequence[int], dtype: np.dtype) -> Array:
        return np.zeros(shape, dtype)
