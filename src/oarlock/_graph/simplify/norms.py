"""Turns a batch norm for inference that follows a convolution into a scale and a shift.

The convolution then takes those into its epilogue. They are found again at each run, from vectors
of one number per channel, so no copy of a weight can go stale.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._core.tensor import Tensor
from oarlock._fused.norms import batch_norm, channel_affine
from oarlock._graph.ir import Graph, Instruction
from oarlock._graph.rewriting import (
    Replacement,
    literal_of,
    literals,
    read_counts,
    rewritten,
    traced,
)
from oarlock._graph.simplify import constants


def _as_affine(
    x: Tensor, weight: Tensor, bias: Tensor, mean: Tensor, variance: Tensor, **attrs: Any
) -> Tensor:
    scale = weight * ops.rsqrt(variance + attrs["epsilon"])
    return channel_affine(x, scale, bias - mean * scale)


def _computed_now(
    step: Instruction, weight: Any, bias: Any, mean: Any, variance: Any
) -> Replacement:
    """`_as_affine` of constants. To trace and fold it would be a tenth of loading a small model."""
    with np.errstate(all="ignore"):
        scale = weight / np.sqrt(variance + np.array(step.attrs["epsilon"], variance.dtype))
        vectors = [literal_of(value, step.line) for value in (scale, bias - mean * scale)]
    inputs = step.inputs[0], *(vector.outputs[0] for vector in vectors)
    affine = replace(step, op=channel_affine.op, inputs=inputs, attrs={}, several=False)
    affine.outputs = step.outputs[:1]
    return [*vectors, affine], affine.outputs


def _is_vector(var: Any) -> bool:
    return sum(size != 1 for size in var.shape) <= 1


def fold(graph: Graph) -> Graph:
    graph = graph.pruned()
    reads, values = read_counts(graph), literals(graph)
    convolved: set[Any] = set()
    for step in graph.instructions:
        biased = (
            step.op is ops.add.op and step.inputs[0] in convolved and _is_vector(step.inputs[1])
        )
        if biased or step.op in (ops.conv.op, ops.conv_input_grad.op):
            convolved.add(step.outputs[0])

    def rule(step: Instruction) -> Replacement | None:
        if step.op is not batch_norm.op or step.attrs["training"] is not False:
            return None
        x, statistics = step.reads()[0], step.outputs[1:]
        if x not in convolved or reads[x] > 1 or any(reads[var] for var in statistics):
            return None
        if any(var is None or var.dtype != x.dtype for var in step.inputs):
            return None
        if all(var in values for var in step.inputs[1:]) and not step.operands:
            steps, outputs = _computed_now(step, *map(values.get, step.reads()[1:]))
        else:
            steps, outputs = traced(_as_affine, step.inputs, step)
        return steps, [*outputs, *statistics]

    graph = rewritten(graph, rule)
    # Tracing `_as_affine` makes new constants, which must become literals too.
    has_new_constants = any(s.op is ops.from_array.op for s in graph.instructions)
    return constants.fold(graph) if has_new_constants else graph
