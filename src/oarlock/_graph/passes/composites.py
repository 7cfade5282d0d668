"""Spells out fused ops that have no native kernel, so that the other passes see inside them."""

from oarlock._core.errors import ValueUnknown
from oarlock._graph.ir import Graph, Instruction
from oarlock._graph.passes.rewriting import Replacement, rewritten, traced


def _expanded(step: Instruction) -> Replacement | None:
    # One with a shape rule of its own is a loop, which would be unrolled.
    if step.op.composite is None or step.op.driver or not step.op.kernel_checks:
        return None
    try:
        steps, outputs = traced(step.op.composite, step.inputs, step)
    except ValueUnknown:
        return None
    inner = expand(Graph([], steps, outputs))
    return inner.instructions, inner.outputs


def expand(graph: Graph) -> Graph:
    return rewritten(graph, _expanded)
