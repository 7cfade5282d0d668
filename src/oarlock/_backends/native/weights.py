"""A weight that never changes, in the form that its kernel reads fastest."""

import threading
from collections.abc import Callable
from math import prod

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.native import lib
from oarlock._backends.native.movement import Ints

_MOST_IDLE = 4 << 20  # bytes of former forms that may wait in the cache of buffers


class Weight:
    """It takes its form when a kernel first asks, and then lets go of the array that it was given.

    No form loses anything, so the array can be made again. Any thread may use it.
    """

    def __init__(self, array: Array) -> None:
        self.shape, self.dtype, self.ndim = array.shape, array.dtype, array.ndim
        self._given = array
        self._forms: dict[tuple[Ints, bool], Array] = {}  # by the order of the axes, and if packed
        self._lock = threading.RLock()

    def array(self) -> Array:
        """With its own shape, in any layout. Nothing may write to it."""
        with self._lock:
            if self._given is not None:
                return self._given
            (order, packed), form = min(self._forms.items(), key=lambda item: item[0][1])
        shape = [self.shape[axis] for axis in order]
        if packed:
            form = form.swapaxes(0, 1).reshape(form.shape[1], -1)[:, : shape[-1]]
        return form.reshape(shape).transpose(np.argsort(order))

    def laid_out(self, order: Ints) -> Array:
        """With no gaps, and its axes in that order: in its shape too."""
        if (form := self._forms.get((order, False))) is None:
            form = self._made(order, False, tuple(self.shape[axis] for axis in order), lib.copy)
        return form

    def packed(self, order: Ints) -> Array:
        """The panels of the matrix whose columns are the last axis of `order`."""
        if (form := self._forms.get((order, True))) is None:
            *rows, columns = (self.shape[axis] for axis in order)
            shape = -(-columns // lib.PANEL), prod(rows), lib.PANEL
            form = self._made(order, True, shape, lib.pack_whole)
        return form

    def _made(self, order: Ints, packed: bool, shape: Ints, fill: Callable[..., None]) -> Array:
        def make() -> Array:
            fill(form := lib.empty(shape, self.dtype), self.array().transpose(order))
            form.flags.writeable = False  # which tells a plan that it is constant
            return form

        with self._lock:
            if (order, packed) not in self._forms:
                self._forms[order, packed], self._given = lib.lasting(make), None
        if lib.idle_bytes() > _MOST_IDLE:
            lib.drop_idle_buffers()
        return self._forms[order, packed]


class Held:
    """What a driver gets in the place of an array: a `Weight`, or the transpose of a matrix."""

    def __init__(self, weight: Weight, transposed: bool) -> None:
        self.weight, self.transposed = weight, transposed
        self.shape = weight.shape[:: -1 if transposed else 1]
        self.dtype, self.ndim = weight.dtype, weight.ndim
