"""Reads each unknown size from the latest array that has it.

A trace reads it from the first, which is often the result of a convolution. That second reader
would keep the array alive, and keep the ops after it out of the convolution's kernel.
"""

from dataclasses import replace
from typing import Any

from oarlock import _ops as ops
from oarlock._core.sizes import known
from oarlock._graph.ir import Graph, Instruction, Var
from oarlock._graph.rewriting import Replacement, rewritten


def read_late(graph: Graph) -> Graph:
    latest: dict[Any, tuple[Var, int]] = {}  # by symbol

    def rule(step: Instruction) -> Replacement | None:
        for var in step.outputs[:1]:  # any others are mostly unused, and cheaper if they stay so
            latest.update({n: (var, axis) for axis, n in enumerate(var.shape) if not known(n)})
        if step.op is not ops.size.op:
            return None
        if (found := latest.get(step.reads()[0].shape[step.attrs["axis"]])) is None:
            return None
        return [replace(step, inputs=found[:1], attrs={"axis": found[1]})], step.outputs

    return rewritten(graph.pruned(), rule)
