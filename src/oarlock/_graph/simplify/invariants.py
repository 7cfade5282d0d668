"""Moves the work that is the same in each round of a served model's loop before the loop.

Only arithmetic moves, which no values can make fail in a loop that would not have run.
"""

import functools
from dataclasses import replace
from typing import Any

from oarlock import _ops as ops
from oarlock._core.sizes import known
from oarlock._graph.ir import Graph, Instruction, Var
from oarlock._graph.rewriting import Replacement, is_pure, renamed, rewritten, traced


def _may_move(step: Instruction) -> bool:
    arithmetic = step.op.elementwise or step.op.bilinear or step.op.put_back or not step.inputs
    is_float = all(y.dtype.kind == "f" and known(*y.shape) for y in step.outputs)
    return bool(is_pure(step) and (is_float or not step.inputs) and arithmetic)


def _apart_from_bias(same: set[Var], step: Instruction) -> Replacement | None:
    """Part a product of factors that stay the `same` from its bias, which may change."""
    if step.op is not ops.matmul.op or not any(step.inputs[2:]) or not same >= {*step.inputs[:2]}:
        return None
    return traced(lambda x, y, bias: ops.matmul(x, y) + bias, step.inputs, step)


def hoist(graph: Graph) -> Graph:
    def rule(step: Instruction) -> Replacement | None:
        if step.op.name != "loop":
            return None
        body: Graph = step.attrs["body"]
        # For each variable of the body that is the same in all rounds, its like outside the loop.
        outer: dict[Any, Var] = dict(zip(body.inputs[1:], step.reads()[1:], strict=True))
        copies = {s.outputs[0]: s.inputs[0] for s in body.instructions if s.op is ops.copy.op}
        # Paddle's files carry much through a loop that it never changes.
        for var, new in zip(body.inputs[1:], body.outputs[:-1], strict=False):
            while new in copies:
                new = copies[new]  # type: ignore[assignment]
            if new is not var:
                del outer[var]
        body = rewritten(body, functools.partial(_apart_from_bias, {*outer}))
        moved, costly = [], set[Var]()  # only what follows from a product is worth handing in
        for inner in body.instructions:
            if _may_move(inner) and all(var in outer for var in inner.reads()):
                own = tuple(Var(y.shape, y.dtype, None) for y in inner.outputs)
                moved.append(replace(renamed(inner, outer), outputs=own))
                outer.update(zip(inner.outputs, own, strict=True))
                if inner.op in (ops.matmul.op, ops.conv.op) or not costly.isdisjoint(inner.reads()):
                    costly.update(inner.outputs)
        if not costly:
            return None
        given = [y for inner in body.instructions for y in inner.outputs if y in costly]
        rest = replace(body, inputs=[*body.inputs, *given]).pruned().unshared()
        inputs = (*step.inputs, *map(outer.get, given))
        return [*moved, replace(step, inputs=inputs, attrs={"body": rest})], step.outputs

    return rewritten(graph, rule)
