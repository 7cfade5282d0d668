"""Computes, once, what depends on no input."""

from math import prod

import numpy as np

from oarlock import _ops as ops
from oarlock._core.errors import Tagged
from oarlock._core.sizes import known
from oarlock._graph.ir import Graph, Instruction, Var, substitute
from oarlock._graph.passes.rewriting import Replacement, is_pure, literal, rewritten
from oarlock._kernels.arrays import Array

MOST_ELEMENTS = 2**16  # a result that is larger than this and than its inputs is not kept


def _worth_keeping(step: Instruction, arrays: list[Array]) -> bool:
    most = max([MOST_ELEMENTS, *(x.size for x in arrays if x is not None and all(x.strides))])
    return step.shares() is not None or all(
        known(*var.shape) and prod(var.shape) <= most for var in step.outputs
    )


def fold(graph: Graph) -> Graph:
    values: dict[Var | None, Array] = {None: None}

    def results_of(step: Instruction) -> list[Array] | None:
        arrays = [values[var] for var in step.inputs]
        attrs = substitute(step.attrs, Var, lambda var: values[var].item())
        if step.op is ops.from_array.op:
            return [attrs["value"]]
        if step.op is ops.full.op and not _worth_keeping(step, arrays):
            element = step.op.compute([], {**attrs, "shape": ()})
            return [np.broadcast_to(element, attrs["shape"])] if min(attrs["shape"]) > 0 else None
        if not _worth_keeping(step, arrays):
            return None
        try:
            result = step.op.compute(arrays, attrs)
        except Tagged:  # to be raised when the graph runs, with the user's line
            return None
        return list(result) if step.several else [result]

    def rule(step: Instruction) -> Replacement | None:
        foldable = all(var in values for var in step.reads()) and is_pure(step)
        if not foldable or (results := results_of(step)) is None:
            return None
        values.update(zip(step.outputs, results, strict=True))
        return [
            Instruction(literal.op, (), {"value": values[var]}, (), (var,), False, (), step.line)
            for var in step.outputs
        ], step.outputs

    return rewritten(graph, rule)
