"""Spells out the fused ops that a back end lacks, so that the other passes see inside them."""

from oarlock._backends.base import Backend
from oarlock._errors import ValueUnknown
from oarlock._graph.ir import Graph, Instruction
from oarlock._graph.rewriting import Replacement, rewritten, traced


def expand(graph: Graph, backend: Backend, keep_steps: bool) -> Graph:
    """With `keep_steps`, an optimizer's step stays whole if the back end can make it in place."""

    def rule(step: Instruction) -> Replacement | None:
        op = step.op
        served = op.name in backend.drivers or (keep_steps and op.name in backend.in_place)
        # One with a shape rule of its own is a loop, which would be unrolled.
        if op.composite is None or served or not op.kernel_checks:
            return None
        try:
            steps, outputs = traced(op.composite, step.inputs, step)
        except ValueUnknown:
            return None
        inner = rewritten(Graph([], steps, outputs), rule)
        return inner.instructions, inner.outputs

    return rewritten(graph, rule)
