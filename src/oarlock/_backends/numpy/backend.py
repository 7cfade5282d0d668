"""The host with NumPy alone. It needs no drivers: each op is declared with its NumPy kernel."""

from collections.abc import Sequence

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.base import Backend
from oarlock._backends.numpy import movement


class Numpy(Backend):
    array, module = np.ndarray, np

    def __init__(self) -> None:
        super().__init__()
        self.in_place.add({"set_slice": self.write_slice, "scatter": self.write_scatter})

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
