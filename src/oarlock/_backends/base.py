"""What a back end is. NumPy, the native kernels and CUDA are three, and a plug-in is one more."""

import contextlib
import functools
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from oarlock._backends.arrays import BACKENDS, Array, Kernel
from oarlock._backends.native import lib


class Drivers(dict[str, list[tuple[frozenset[np.dtype], Kernel]]]):
    """A table from the name of an op, and the dtypes of its operands, to a driver.

    A driver takes the op's arrays and attributes. It may still decline them, by returning None.
    """

    def add(self, drivers: Mapping[str, Kernel], dtypes: Iterable[Any] = ()) -> None:
        """These serve operands that all have one of `dtypes`; with none given, any operands."""
        served = frozenset(map(np.dtype, dtypes))
        lib.forget_shortcuts()
        for name, driver in drivers.items():
            self.setdefault(name, []).append((served, driver))

    def find(self, name: str, arrays: Sequence[Array]) -> Kernel | None:
        for dtypes, driver in self.get(name, ()):
            for x in arrays if dtypes else ():  # a plain loop, since every op passes here
                if x is not None and x.dtype not in dtypes:
                    break
            else:
                return driver
        return None


class Backend:
    """A kind of device. A subclass names its `array` type and has `upload`, `download` and `write`.

    An op that no driver serves runs through its composite, or else through the host.
    """

    array: type
    kind = "cpu"  # as in the name of a place; a plug-in gets that of its entry point
    module: Any = None  # if its arrays speak NumPy's protocols, the module that allocates them

    @functools.cached_property
    def drivers(self) -> Drivers:
        """Each gives the op's results, in fresh memory unless it is a view."""
        return Drivers()

    @functools.cached_property
    def in_place(self) -> Drivers:
        """Each writes the op's results over the leading operands, and gives True."""
        return Drivers()

    def upload(self, array: np.ndarray) -> Array:
        """A copy of an array of the host, on the current device."""
        raise NotImplementedError

    def download(self, array: Array) -> np.ndarray:
        """A copy on the host."""
        raise NotImplementedError

    def write(self, target: Array, source: Array) -> None:
        """Give `target` the elements of `source`, which has its shape, dtype and device."""
        raise NotImplementedError

    def zeros(self, shape: Sequence[int], dtype: np.dtype) -> Array:
        """A new array on the current device."""
        return self.upload(np.zeros(shape, dtype))

    def copy(self, array: Array) -> Array:
        """A copy on the current device, of an array on any device of this kind."""
        return self.upload(self.download(array))

    def constant(self, array: np.ndarray) -> Array:
        """`upload` of an array that never changes, so that its copy may be kept."""
        return self.upload(array)

    def count(self) -> int:
        """How many devices there are."""
        return 1

    def index_of(self, array: Array) -> int:
        """The number of the device that holds `array`."""
        return 0

    def selected(self, index: int) -> contextlib.AbstractContextManager[Any]:
        """Makes that device the current one of this thread, for a block."""
        return contextlib.nullcontext()

    def synchronize(self) -> None:
        """Wait for the work of the current device."""

    def runs_numpy_kernel(self, name: str) -> bool:
        """Whether the NumPy kernel of that op can take this back end's arrays."""
        return self.module is not None


class DeviceArray:
    """The base of a plug-in's array type: a shape and a dtype, on memory that the subclass adds.

    If a driver gives a view that shares memory, the view's `base` must be the array that it shows.
    """

    base: Any = None

    def __init__(self, shape: Sequence[int], dtype: np.dtype) -> None:
        self.shape, self.dtype = tuple(shape), dtype
        self.ndim, self.size, self.itemsize = len(shape), math.prod(shape), dtype.itemsize
        self.nbytes = self.size * self.itemsize
        self.strides = tuple(
            (math.prod(shape[at + 1 :]) or 1) * self.itemsize for at in range(self.ndim)
        )

    def copy(self, order: str = "K") -> Array:
        backend = BACKENDS[type(self)]
        with backend.selected(backend.index_of(self)):
            return backend.copy(self)

    def item(self) -> Any:
        return BACKENDS[type(self)].download(self).item()
