"""Drops the work on derivatives that are known to be zero, such as the second one of `relu`.

The rule of a step function gives zeros that still depend on the gradient, so that `paddle.grad`
finds a path. Such a zero stands for no term at all, and stays zero beside an infinity. A zero that
the user wrote does not, and is left alone.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._core.lines import is_in_gradient
from oarlock._core.sizes import known
from oarlock._graph.ir import Graph, Instruction, Var
from oarlock._graph.rewriting import Replacement, literal, literal_of, rewritten


def drop(graph: Graph) -> Graph:
    plain: set[Any] = set()  # constants that are zero or False
    absent: set[Any] = set()  # derivatives that stand for no term at all

    def vanishes(step: Instruction) -> bool:
        op, inputs = step.op, step.inputs
        if op is ops.select.op and inputs[0] in plain and inputs[2] in plain:  # `arithmetic.flat`
            return is_in_gradient(step.line)
        if absent.isdisjoint(inputs):
            return False
        if op.bilinear:
            return not absent.isdisjoint(inputs[:2]) and not any(inputs[2:])
        if op is ops.divide.op or (op.activation and len(inputs) == 2):
            return inputs[0] in absent
        moving = inputs if op.joint else [inputs[at] for at, _ in op.ruled]
        return op.linear and all(x in absent or x in plain for x in moving)

    def zeros(step: Instruction, var: Var) -> Instruction:
        return literal_of(np.broadcast_to(np.zeros((), var.dtype), var.shape), step.line, var)

    def rule(step: Instruction) -> Replacement | None:
        if step.op is literal.op and not (value := step.attrs["value"]).ndim and not value:
            plain.update(step.outputs)
        elif vanishes(step) and all(known(*var.shape) for var in step.outputs):
            absent.update(step.outputs)
            return [zeros(step, var) for var in step.outputs], step.outputs
        elif step.op in (ops.add.op, ops.subtract.op) and not absent.isdisjoint(step.inputs):
            first, second = step.inputs
            kept: Any = first if second in absent else second
            if kept.shape == step.outputs[0].shape:
                if kept is first or step.op is ops.add.op:
                    return [], [kept]
                return [replace(step, op=ops.negative.op, inputs=(kept,))], step.outputs
        return None

    return rewritten(graph, rule)
