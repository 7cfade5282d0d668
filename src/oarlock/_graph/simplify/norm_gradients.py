"""Lets the gradient of a batch norm take over that of the activation which follows the norm.

It finds the activation's input again from the norm's own, which it reads anyway. So the forward
pass neither writes nor saves that array, and the norm can take the activation as its epilogue.
"""

from dataclasses import replace
from typing import Any

from oarlock import _ops as ops
from oarlock._fused.norms import activated_norm_grad, batch_norm, batch_norm_grad
from oarlock._graph.ir import Graph, Instruction
from oarlock._graph.rewriting import read_counts


def _norm_before(slope: Instruction, makers: dict[Any, Instruction]) -> Instruction | None:
    """The batch norm whose result goes into the activation that has the gradient `slope`."""
    value = slope.inputs[1]
    if slope.op is ops.relu_grad.op and value in makers and makers[value].op is ops.relu.op:
        value = makers[value].inputs[0]  # it is positive where the result is
    norm = makers.get(value)
    return norm if norm and norm.op is batch_norm.op and norm.outputs[0] is value else None


def fuse(graph: Graph) -> Graph:
    """Each instruction keeps its place; those that are no longer read are left to be pruned."""
    if all(step.op is not batch_norm_grad.op for step in graph.instructions):
        return graph
    counts = read_counts(graph)
    makers = graph.makers()

    def fused(step: Instruction) -> Instruction:
        slope = makers.get(step.inputs[0]) if step.op is batch_norm_grad.op else None
        if slope is None or not slope.op.activation or len(slope.inputs) != 2:
            return step
        if counts[slope.outputs[0]] > 1:
            return step
        norm = _norm_before(slope, makers)
        if norm is None or step.inputs[1:] != (*norm.inputs[:2], *norm.outputs[3:]):
            return step
        inputs: Any = slope.inputs[0], *step.inputs[1:], norm.inputs[2]
        if inputs[0].shape != inputs[1].shape or len({var.dtype for var in inputs}) > 1:
            return step
        attrs, tracked = {**step.attrs, "slope": slope.op.name}, (False,) * len(inputs)
        return replace(step, op=activated_norm_grad.op, inputs=inputs, attrs=attrs, tracked=tracked)

    return replace(graph, instructions=list(map(fused, graph.instructions)))
