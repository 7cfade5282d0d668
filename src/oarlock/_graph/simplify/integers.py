"""Gives the integer kernels each product and convolution whose input and weight are quantized.

Files spell that in many ways, so it goes by what is computed. The input must be the levels of a
`quantize`, less a zero for each channel, times one step. The weight must be integers of 8 bits
times a step for each output. The kernel rounds its own input, and takes over a scale and a shift
before the `quantize` too, which is how `oarlock quantize` evens out the channels.
"""

from collections.abc import Iterator
from dataclasses import replace
from math import prod
from typing import Any, NamedTuple

import numpy as np

from oarlock import _ops as ops
from oarlock._backends.arrays import Array
from oarlock._backends.native.backend import HOST
from oarlock._backends.native.integers import DEEPEST, IntegerWeight, Rounding
from oarlock._core import dtypes
from oarlock._core.sizes import known
from oarlock._fused.quantization import dequantize, fake_quantize, quantize
from oarlock._graph.ir import Graph, Instruction, Var
from oarlock._graph.rewriting import Replacement, read_counts, rewritten, traced
from oarlock._graph.simplify.constants import Constants
from oarlock._graph.simplify.weights import prepared_like

_MOVES = ops.reshape.op, ops.transpose.op
_AFFINE = ops.multiply.op, ops.divide.op, ops.add.op, ops.subtract.op, dequantize.op


class _Affine(NamedTuple):
    """A value as `source * scale + shift`. All three have its rank."""

    source: Any
    scale: Array
    shift: Array


def _along(x: Array, axis: int | None, size: int) -> Array:
    """`x` as a vector of `size` along `axis`, or None if it differs along another axis."""
    fits = x.size == 1 or (axis is not None and x.size == x.shape[axis])
    return np.broadcast_to(x.reshape(-1), size) if fits else None


def _reshaped(steps: Array, old: Any, new: Any) -> Array:
    """The steps of a weight that is reshaped, with a size of 1 where they do not differ."""
    steps = np.broadcast_to(steps, old).reshape(new)
    for axis in range(steps.ndim):
        first = steps.take([0], axis)
        if (steps == first).all():
            steps = first
    return steps


def _limits(step: Instruction, limit: Array) -> Array:
    axis, rank = step.attrs["axis"], step.outputs[0].ndim
    return limit.reshape([-1 if at == axis else 1 for at in range(rank)]).astype("float64")


class _Finder:
    def __init__(self, graph: Graph) -> None:
        self.counts, self.constants = read_counts(graph), Constants(graph)
        self.makers = graph.makers()

    def _undone(self, step: Instruction) -> tuple[Any, Any, Any] | None:
        """The step as a variable, a constant that multiplies it, and one that is added."""
        if step.op is ops.convert.op and step.outputs[0].dtype == dtypes.FLOAT32:
            return step.inputs[0], 1, 0
        if step.op not in _AFFINE:
            return None
        x, other = step.reads()[:2]
        backwards = other not in self.constants or x.shape != step.outputs[0].shape
        if step.op in (ops.multiply.op, ops.add.op) and backwards:
            x, other = other, x
        if other not in self.constants or x.shape != step.outputs[0].shape or step.operands:
            return None
        value = self.constants[other].astype("float64")
        if step.op is dequantize.op:
            return x, _limits(step, value) / step.attrs["top"], 0
        if step.op in (ops.add.op, ops.subtract.op):
            return x, 1, value if step.op is ops.add.op else -value
        return x, value if step.op is ops.multiply.op else 1 / value, 0

    def sources(self, var: Var) -> Iterator[_Affine]:
        """`var` in terms of itself, and then of earlier and earlier variables."""
        scale = np.ones((1,) * var.ndim)
        shift = 0 * scale
        while True:
            yield _Affine(var, scale, shift)
            if var not in self.makers or (found := self._undone(self.makers[var])) is None:
                return
            var, scale, shift = found[0], scale * found[1], shift + scale * found[2]

    def weight(self, var: Var) -> tuple[Array, Array] | None:
        """The int8 levels of a weight and the value of their steps, or None if it has none."""
        *_, (source, scale, shift) = self.sources(var)
        if source not in self.constants or shift.any():
            return None
        if (maker := self.makers[source]).op in _MOVES:
            if (found := self.weight(maker.reads()[0])) is None:
                return None
            if maker.op is ops.reshape.op:
                steps = _reshaped(found[1], found[0].shape, source.shape)
                return found[0].reshape(source.shape), steps * scale
            levels, steps = (x.transpose(maker.attrs["perm"]) for x in found)
            return levels, steps * scale
        value = self.constants[source]
        levels = value.astype("int8", copy=False)
        return (levels, scale) if levels is value or np.array_equal(levels, value) else None

    def input(
        self, var: Var, axis: int | None, channels: int, padded: bool
    ) -> tuple[Var, Rounding, float] | None:
        """Of a quantized input: the floats it comes from, their rounding, and a step's value."""
        *_, (levels, steps, shift) = self.sources(var)
        step = self.makers.get(levels)
        if step is None or step.op is not quantize.op or step.inputs[1] not in self.constants:
            return None
        top, limit = step.attrs["top"], _limits(step, self.constants[step.inputs[1]])
        lowest, zeros = -top - (step.attrs["round_type"] == 0), -shift / steps
        if top > 127 or limit.min() <= 1e-30 or steps.size > 1:
            return None
        if padded and not np.allclose(zeros, np.rint(zeros).clip(lowest, top), 0, 1e-3):
            return None  # no level stands for the padding
        found = None
        for x, scale, shift in self.sources(step.reads()[0]):
            vectors = [_along(v, axis, channels) for v in (scale * top / limit, zeros)]
            usable = x.dtype == dtypes.FLOAT32 and all(v is not None for v in vectors)
            if usable and np.allclose(shift * top / limit, zeros, 0, 1e-3):
                found = x, Rounding(vectors[0], vectors[1], lowest, top), steps.item()
            if self.counts[x] > 1:  # it is computed in any case
                break
        return found

    def rule(self, step: Instruction) -> Replacement | None:
        if step.op not in (ops.matmul.op, ops.conv.op) or step.attrs.get("groups", 1) != 1:
            return None
        x, var = step.reads()[:2]
        product = step.op is ops.matmul.op
        if step.operands or x.dtype != dtypes.FLOAT32 or (product and var.ndim != 2):
            return None
        shape = var.shape[::-1] if product else var.shape
        if not known(*shape) or not shape[0] or not 0 < prod(shape[1:]) <= DEEPEST:
            return None
        padded = not product and step.attrs["window"].pads
        axis, moves = x.ndim - 1 if product else 1, list[Instruction]()
        while x in self.makers and self.makers[x].op in _MOVES:  # these go before the rounding
            moves.insert(0, self.makers[x])
            x = moves[0].reads()[0]
        if not (given := self.input(x, None if moves else axis, shape[1], padded)):
            return None
        x, rounding, input_step = given
        if not (weight := self.weight(var)):
            return None
        levels, steps = (array.T if product else array for array in weight)
        if (steps := _along(steps, 0, shape[0])) is None:
            return None
        held = IntegerWeight(levels, steps * input_step, rounding)
        read = prepared_like(var, held, transposed=product, line=step.line)
        made = [read]
        for move in moves:
            moved = Var(move.outputs[0].shape, x.dtype, None)
            made.append(replace(move, inputs=(x,), outputs=(moved,)))
            x = moved
        return [*made, replace(step, inputs=(x, *read.outputs, *step.inputs[2:]))], step.outputs


def _in_two_steps(step: Instruction) -> Replacement | None:
    composite: Any = fake_quantize.op.composite
    return traced(composite, step.inputs, step) if step.op is fake_quantize.op else None


def lower(graph: Graph) -> Graph:
    """A served model's graph with integer weights. This comes before it is simplified."""
    if "bundle" not in HOST.drivers:
        return graph
    graph = rewritten(graph, _in_two_steps).pruned()
    with np.errstate(all="ignore"):
        return rewritten(graph, _Finder(graph).rule).pruned()
