"""Drops what changes no value, of which graphs of derivatives are full. Each rule is exact."""

from dataclasses import replace
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.history import graft, stop_gradient
from oarlock._graph.ir import Graph, Instruction, Var
from oarlock._graph.rewriting import Replacement, literal, rewritten

_SAME_IF_SHAPE_IS = {ops.reshape.op, ops.broadcast_to.op, ops.sum_to.op}


def _is_one(maker: Instruction | None) -> bool:
    if maker is None or maker.op is not literal.op:
        return False
    value = maker.attrs["value"]
    if value.dtype.kind != "f" or not value.size:  # a complex infinity times one is NaN
        return False
    return bool((value == 1).all() if any(value.strides) else value.flat[0] == 1)


def _equal_input(step: Instruction, makers: dict[Any, Instruction]) -> Var | None:
    """The variable that the result equals, if their shapes agree."""
    op, inputs = step.op, step.inputs
    if op is graft.op:
        return inputs[1]
    if op is stop_gradient.op or op in _SAME_IF_SHAPE_IS or op is ops.copy.op:
        return inputs[0]
    if op is ops.get_slice.op:
        forwards = all(type(x) is slice and x.step in (None, 1) for x in step.attrs["index"])
        return inputs[0] if forwards else None
    if op is ops.concat.op and len(inputs) == 1:
        return inputs[0]
    if op in (ops.multiply.op, ops.divide.op) and _is_one(makers.get(inputs[1])):
        return inputs[0]
    if op is ops.multiply.op and _is_one(makers.get(inputs[0])):
        return inputs[1]
    maker = makers.get(inputs[0]) if inputs else None
    if maker is not None and maker.op is op:
        if op is ops.negative.op:
            return maker.inputs[0]
        if op is ops.transpose.op:
            twice = [maker.attrs["perm"][axis] for axis in step.attrs["perm"]]
            return maker.inputs[0] if twice == sorted(twice) else None
    return None


def simplify(graph: Graph) -> Graph:
    makers: dict[Any, Instruction] = {}

    def rule(step: Instruction) -> Replacement | None:
        same = _equal_input(step, makers)
        if same is not None and same.shape == step.outputs[0].shape:
            return [], [same]
        is_number = step.op is ops.full.op and step.operands and not step.attrs["shape"]
        if is_number and not step.operands[0].shape:
            # A number that is read from a 0-D tensor only to become one again is a cast of it.
            attrs = {"dtype": step.attrs["dtype"]}
            step = replace(step, op=ops.convert.op, inputs=step.operands, attrs=attrs, operands=())
        makers.update(dict.fromkeys(step.outputs, step))
        return [step], step.outputs

    return rewritten(graph, rule)
