"""Turns a batch norm for inference that follows a convolution into a scale and a shift.

The convolution then takes those into its epilogue. They are found again at each run, from vectors
of one number per channel, so no copy of a weight can go stale.
"""

from typing import Any

from oarlock import _ops as ops
from oarlock._core.tensor import Tensor
from oarlock._fused.norms import batch_norm, channel_affine
from oarlock._graph.ir import Graph, Instruction
from oarlock._graph.rewriting import Replacement, read_counts, rewritten, traced


def _as_affine(
    x: Tensor, weight: Tensor, bias: Tensor, mean: Tensor, variance: Tensor, **attrs: Any
) -> Tensor:
    scale = weight * ops.rsqrt(variance + attrs["epsilon"])
    return channel_affine(x, scale, bias - mean * scale)


def fold(graph: Graph) -> Graph:
    reads = read_counts(graph)
    convolved = {step.outputs[0] for step in graph.instructions if step.op is ops.conv.op}

    def rule(step: Instruction) -> Replacement | None:
        if step.op is not batch_norm.op or step.attrs["training"] is not False:
            return None
        x, statistics = step.inputs[0], step.outputs[1:]
        if x not in convolved or reads[x] > 1 or any(reads[var] for var in statistics):
            return None
        if any(var is None or var.dtype != x.dtype for var in step.inputs):
            return None
        steps, outputs = traced(_as_affine, step.inputs, step)
        return steps, [*outputs, *statistics]

    return rewritten(graph, rule)
