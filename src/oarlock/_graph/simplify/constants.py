"""Computes, once, what depends on no input, and finds the sizes that follow from that."""

from dataclasses import replace
from math import prod
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._backends.arrays import Array
from oarlock._core.sizes import known
from oarlock._errors import Tagged, ValueUnknown
from oarlock._graph.ir import Graph, Instruction, Var, substitute
from oarlock._graph.rewriting import Replacement, is_pure, literal, literal_of, rewritten, stored

MOST_ELEMENTS = 2**16  # a result that is larger than this and than its inputs is not kept


def _worth_keeping(step: Instruction, arrays: list[Array]) -> bool:
    most = max([MOST_ELEMENTS, *(x.size for x in arrays if x is not None and all(x.strides))])
    return step.shares() is not None or all(
        known(*var.shape) and prod(var.shape) <= most for var in step.outputs
    )


class Constants:
    """The variables that depend on no input. Unlike `fold`, it computes just those asked for."""

    def __init__(self, graph: Graph) -> None:
        self._makers: dict[Var | None, Instruction] = {}
        for step in graph.instructions:
            if is_pure(step) and not step.operands and all(x in self._makers for x in step.reads()):
                self._makers.update(dict.fromkeys(step.outputs, step))

    def __contains__(self, var: Var | None) -> bool:
        return var in self._makers

    def __getitem__(self, var: Var | None) -> Array:
        if (step := self._makers[var]).op is ops.from_array.op:
            return step.attrs["value"]
        if step.op is stored.op:
            return step.attrs["weight"].array()
        result = step.op.compute([x and self[x] for x in step.inputs], step.attrs)
        return result[step.outputs.index(var)] if step.several else result


def _sized(step: Instruction, values: dict[Any, Array]) -> Instruction:
    """The instruction with the operands that are known, and with as many sizes as they give."""
    if any(var in values for var in step.operands):
        attrs = substitute(step.attrs, Var, lambda v: values[v].item() if v in values else v)
        operands = tuple(var for var in step.operands if var not in values)
        step = replace(step, attrs=attrs, operands=operands)
    if step.operands or all(known(*var.shape) for var in step.outputs):
        return step
    try:
        found = step.op.check(step.inputs, step.attrs)
    except (Tagged, ValueUnknown):  # to be raised when the graph runs, with the user's line
        return step
    pairs = zip(found if step.several else [found], step.outputs, strict=True)
    return replace(step, outputs=tuple(Var(y.shape, old.dtype, old.owner) for y, old in pairs))


def fold(graph: Graph, inputs: list[Var] | None = None) -> Graph:
    """The graph with literals for its constants.

    `inputs`, whose sizes are known, take the places of the graph's own.
    """
    values: dict[Var | None, Array] = {None: None}

    def results_of(step: Instruction) -> list[Array] | None:
        arrays = [values[var] for var in step.inputs]
        attrs = substitute(step.attrs, Var, lambda var: values[var].item())
        if step.op in (ops.from_array.op, literal.op):
            return [attrs["value"]]
        if step.op is stored.op:
            return [attrs["weight"].array()]
        if step.op is ops.full.op and not _worth_keeping(step, arrays):  # one element will do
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
        step = _sized(step, values) if inputs else step
        if step.op is ops.size.op and known(size := step.reads()[0].shape[step.attrs["axis"]]):
            results: Any = [np.array(size, "int64")]
        else:
            foldable = all(var in values for var in step.reads()) and is_pure(step)
            if not foldable or (results := results_of(step)) is None:
                return [step], step.outputs
        values.update(zip(step.outputs, results, strict=True))
        return [literal_of(values[var], step.line, var) for var in step.outputs], step.outputs

    return rewritten(graph, rule, inputs)
