"""Drivers of products and convolution in 8-bit integers, and the weights that they take.

Note [Saturation]
Without VNNI, x86 adds two neighbouring products of bytes in 16 bits, and clips the sum. That cannot
happen while two weights of one sign have at most 128 together. So a pair that has more is halved,
and the other halves make an extra row of its panel. Sums are then exact on every processor, and a
weight with few such pairs costs little more.
"""

import functools
from typing import Any, NamedTuple

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.native import Epilogue, lib, table
from oarlock._backends.native.linear import convolved, serves_windows
from oarlock._backends.native.movement import row_major
from oarlock._backends.native.prepared import serves_product
from oarlock._backends.native.weights import Held
from oarlock._backends.windows import Window

DEEPEST = 2**15  # products in one sum, which then fits 32 bits at every step
MOST_IN_A_PAIR = 128
_POINTWISE = Window((1, 1), (1, 1), (0, 0), (0, 0)).numbers((1, 1))


class Rounding(NamedTuple):
    """An input's levels are `clip(round(x * factors + zeros), lowest, highest)`, by channel."""

    factors: Array
    zeros: Array
    lowest: int
    highest: int


def words_of(levels: Array) -> Array:
    """[outputs, inputs, *size] as [outputs, depth, 4], with each tap's inputs in whole words."""
    rows = np.moveaxis(levels, 1, -1)
    rows = np.pad(rows, [(0, 0)] * (rows.ndim - 1) + [(0, -rows.shape[-1] % 4)])
    return np.ascontiguousarray(rows).reshape(len(rows), -1, 4)


def _in_panels(words: Array) -> Array:
    """[panels, depth, PANEL], of int32."""
    columns = np.pad(words.view("int32")[..., 0], [(0, -len(words) % lib.PANEL), (0, 0)])
    return np.ascontiguousarray(columns.reshape(-1, lib.PANEL, columns.shape[1]).swapaxes(1, 2))


def _split(panels: Array) -> tuple[Array, Array, Array]:
    """Halves the rows of `panels` that might saturate, in place. See Note [Saturation].

    Gives the other halves, the place of each in the depth, and where each panel's begin.
    """
    levels = panels.view("int8")
    if lib.DOTS_SATURATE:
        sums = np.add(levels[..., ::2], levels[..., 1::2], dtype="int16")
        heavy = (np.abs(sums, out=sums) > MOST_IN_A_PAIR).any(-1)
    else:
        heavy = np.zeros(panels.shape[:2], bool)
    extra = levels[heavy] >> 1
    levels[heavy] -= extra
    return extra.view("int32"), heavy.nonzero()[1], np.cumsum([0, *heavy.sum(1)])


class IntegerWeight:
    """The weight `levels * steps`, of a layer whose input is its levels less their zeros.

    `levels` are int8 of shape [outputs, inputs, *size], and there is a step for each output.
    """

    dtype = np.dtype("float32")

    def __init__(self, levels: Array, steps: Array, rounding: Rounding) -> None:
        self.shape, self.ndim = levels.shape, levels.ndim
        self._levels, self._steps, self._rounding = levels, steps, rounding

    def array(self) -> Array:
        """The floats that give the same, but for the rounding of the input."""
        scales = np.outer(self._steps, self._rounding.factors).astype(self.dtype)
        return self._levels * scales.reshape(*scales.shape, *[1] * (self.ndim - 2))

    @functools.cached_property
    def operands(self) -> tuple[tuple[Array, ...], tuple[int, int]]:
        """The kernel's arrays and numbers. Being read-only tells a plan that they are constant."""
        factors, zeros, lowest, highest = self._rounding
        offset = 0 if lib.DOTS_ARE_SIGNED else 128
        words = words_of(self._levels)
        taps = words.reshape(len(words), -1, -(-len(zeros) // 4) * 4)[..., : len(zeros)]
        # What the zeros add to each result, which the kernel takes off again.
        excess = self._steps * np.einsum("otc,c->o", taps, zeros + offset, dtype="float64")
        panels = _in_panels(words)
        extra = _split(panels)
        floats = (table(x, self.dtype) for x in (self._steps, -excess, factors, zeros + offset))
        return (*map(table, (panels, *extra)), *floats), (lowest + offset, highest + offset)


def _launch(out: Array, x: Array, weight: Any, bias: Array, *rest: Any) -> None:
    """`rest` has the epilogue's arguments, and then the window's numbers."""
    arrays, bounds = weight.operands
    last, window = rest[: len(Epilogue._fields)], rest[len(Epilogue._fields) :]
    lib.integer_conv(out, x, *arrays, row_major(bias), *last, *bounds, *window)


def _as_image(x: Array) -> Array:
    return None if x is None else x.reshape(1, -1, 1, x.shape[-1]).transpose(0, 3, 1, 2)


def matmul(x: Array, y: Held, bias: Array = None, *, epilogue: Epilogue) -> Array:
    if not serves_product(x, y, bias):
        return None
    out = lib.empty((*x.shape[:-1], y.shape[1]), x.dtype)
    if (last := epilogue.arguments(out, row_major)) is None:
        return None
    scale, shift, residual, *rest = last
    last = scale, shift, _as_image(residual), *rest
    _launch(_as_image(out), _as_image(row_major(x)), y.weight, bias, *last, *_POINTWISE)
    return out


def conv(
    x: Array, held: Held, bias: Array = None, *, window: Window, groups: int, epilogue: Epilogue
) -> Array:
    if not serves_windows(x, window, bias):
        return None
    return convolved(_launch, x, [held.weight, bias], held.shape, window, epilogue)


WITH_INTEGERS: dict[str, Any] = {"matmul": matmul, "conv": conv}
