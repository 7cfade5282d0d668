"""A weight that never changes, in the form that its kernel reads fastest."""

import enum
import threading
from collections.abc import Callable
from math import prod

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.native import drop_scratch, lib
from oarlock._backends.native.movement import Ints, row_major


class Form(enum.IntEnum):
    """How a weight is stored. The earlier a form, the easier it is to make the array from it."""

    PLAIN, PACKED, PAIRED, TRANSFORMED = range(4)


class Weight:
    """It takes its form when a kernel first asks, and then lets go of the array that it was given.

    `array` makes that again from a form. It is exact, unless the weight `may_round` and was kept
    only in bfloat16. Any thread may use it.
    """

    def __init__(self, array: Array, may_round: bool = False) -> None:
        self.shape, self.dtype, self.ndim = array.shape, array.dtype, array.ndim
        self.may_round = may_round and lib.HAS_PAIR_DOT and array.dtype == np.float32
        self._given = array
        self._forms: dict[tuple[Ints, Form], Array] = {}  # with the order of the axes
        self._lock = threading.RLock()

    def array(self) -> Array:
        """With its own shape, in any layout. Nothing may write to it."""
        with self._lock:
            if self._given is not None:
                return self._given
            (order, kind), form = min(self._forms.items(), key=lambda item: item[0][1])
        shape = [self.shape[axis] for axis in order]
        if kind is Form.PAIRED:
            pairs = np.stack([form << 16, form >> 16 << 16], 2).view(self.dtype)
            form = pairs.reshape(len(form), -1, lib.PANEL)
        if kind is not Form.PLAIN:
            form = form.swapaxes(0, 1).reshape(form.shape[1], -1)[:, : shape[-1]]
        return form.reshape(shape).transpose(np.argsort(order))

    def laid_out(self, order: Ints) -> Array:
        """The weight transposed to that order of the axes, and row-major."""
        return self._form(order, Form.PLAIN, _plain)

    def packed(self, order: Ints) -> Array:
        """The panels of the matrix whose columns are the last axis of `order`."""
        return self._form(order, Form.PACKED, _packed)

    def paired(self, order: Ints) -> Array:
        """Those panels in bfloat16, two rows to a word. The last axis of the rows must be even."""
        return self._form(order, Form.PAIRED, _paired)

    def transformed(self) -> Array:
        """For Winograd's method. This form cannot be turned back, so ask for a plain one first."""
        return self._form((0, 1, 2, 3), Form.TRANSFORMED, _transformed)

    def _form(self, order: Ints, kind: Form, make: Callable[[Array], Array]) -> Array:
        if (form := self._forms.get((order, kind))) is not None:
            return form
        with self._lock:
            if (order, kind) not in self._forms:
                form = lib.lasting(lambda: make(self.array().transpose(order)))
                form.flags.writeable = False  # which tells a plan that it is constant
                self._forms[order, kind], self._given = form, None
        drop_scratch()
        return self._forms[order, kind]


def _plain(weight: Array) -> Array:
    lib.copy(form := lib.empty(weight.shape, weight.dtype), weight)
    return form


def _panels_for(weight: Array, dtype: np.dtype) -> Array:
    *rows, columns = weight.shape
    return lib.empty((-(-columns // lib.PANEL), prod(rows), lib.PANEL), dtype)


def _packed(weight: Array) -> Array:
    lib.pack_whole(form := _panels_for(weight, weight.dtype), weight)
    return form


def _paired(weight: Array) -> Array:
    words = np.moveaxis(in_pairs(np.moveaxis(weight, -1, 0)), 0, -1)
    lib.pack_whole(form := _panels_for(words, np.dtype("int32")), words)
    return form


def _transformed(weight: Array) -> Array:
    outputs, inputs, *_ = weight.shape
    form = lib.empty((lib.transformed_size(inputs, outputs),), weight.dtype)
    lib.transform_weight(form, weight[None])
    return form


def in_pairs(x: Array) -> Array:
    """`x` in bfloat16, with each two of its last axis as one float32. See Note [Words]."""
    words = lib.empty((*x.shape[:-1], x.shape[-1] // 2), x.dtype)
    lib.round_to_pairs(words, x if x.strides[-1] == x.itemsize else row_major(x))
    return words


class Held:
    """What a driver gets in the place of an array: a `Weight`, or the transpose of a matrix."""

    def __init__(self, weight: Weight, transposed: bool) -> None:
        self.weight, self.transposed = weight, transposed
        self.shape = weight.shape[:: -1 if transposed else 1]
        self.dtype, self.ndim = weight.dtype, weight.ndim
