"""Hands the constant weights of products and convolutions to their kernels as `Weight`s.

Such a weight is read by a `prepared` instruction, which the epilogues' pass takes into the
product's bundle. There the driver asks for the form that it needs, and the instruction never runs.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._backends.native.weights import Weight
from oarlock._core import dtypes
from oarlock._core.dispatch import op
from oarlock._core.sizes import Spec
from oarlock._graph.ir import Graph, Instruction, Var
from oarlock._graph.rewriting import Replacement, literal_of, literals, rewritten, stored

Known = dict[Any, tuple[Weight, bool]]  # by variable: its weight, and whether that is transposed


def _array(*, weight: Weight, transposed: bool) -> Any:
    return weight.array().T if transposed else weight.array()


@op(_array, impure=True, kernel_checks=True, unsaved="is made only by passes")
def prepared(*, weight: Weight, transposed: bool) -> Spec:
    return Spec(weight.shape[:: -1 if transposed else 1], weight.dtype)


def prepared_like(var: Var, weight: Any, *, transposed: bool, line: str) -> Instruction:
    """The instruction that gives `weight` to a new variable, which is like `var`."""
    attrs, own = {"weight": weight, "transposed": transposed}, Var(var.shape, var.dtype, None)
    return Instruction(prepared.op, (), attrs, (), (own,), False, (), line)


def is_served(graph: Graph) -> bool:
    """Whether a simplified graph is that of a Predictor, which alone has prepared weights."""
    return any(step.op is prepared.op for step in graph.instructions)


def held_in(graph: Graph) -> Known:
    """What `hold` needs to know of the graph before its constants are folded."""
    held: Known = {}
    for step in graph.instructions:
        if step.op in (stored.op, prepared.op):
            held[step.outputs[0]] = step.attrs["weight"], step.attrs.get("transposed", False)
        elif (
            step.op is ops.transpose.op and step.inputs[0] in held and step.attrs["perm"] == (1, 0)
        ):
            weight, transposed = held[step.inputs[0]]
            held[step.outputs[0]] = weight, not transposed
    return held


def hold(graph: Graph, held: Known) -> Graph:
    values = literals(graph)
    may_round = any(weight.may_round for weight, _ in held.values() if type(weight) is Weight)

    def rule(step: Instruction) -> Replacement | None:
        if step.op not in (ops.matmul.op, ops.conv.op, ops.conv_input_grad.op):
            return None
        x, var = step.reads()[:2]
        if var not in values or (value := values[var]).dtype != dtypes.FLOAT32 or not value.size:
            return None
        if step.op is ops.matmul.op and value.ndim != 2:
            return None
        if step.op is ops.conv_input_grad.op:  # it has no form of its own, but a best layout
            laid = literal_of(np.moveaxis(np.moveaxis(value, 1, -1).copy(), -1, 1), step.line)
            return [laid, replace(step, inputs=(x, *laid.outputs))], step.outputs
        if step.operands:
            return None
        weight, transposed = held.setdefault(var, (Weight(value, may_round), False))
        read = prepared_like(var, weight, transposed=transposed, line=step.line)
        return [read, replace(step, inputs=(x, *read.outputs, *step.inputs[2:]))], step.outputs

    return rewritten(graph, rule)
