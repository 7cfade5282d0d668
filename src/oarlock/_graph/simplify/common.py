"""Merges instructions that must give the same results."""

from dataclasses import replace
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._graph.ir import Graph, Instruction
from oarlock._graph.rewriting import Replacement, is_pure, rewritten

_COMMUTATIVE = {ops.add.op, ops.multiply.op}


def key_of(attr: Any) -> Any:
    """A key that two attributes share only if they are the same in every respect.

    It tells apart what Python calls equal, such as 1, 1.0 and True, or 0.0 and -0.0.
    """
    if isinstance(attr, dict):
        return tuple((name, key_of(item)) for name, item in attr.items())
    if isinstance(attr, tuple | list):
        return tuple, *map(key_of, attr)
    if isinstance(attr, slice):
        return slice, *map(key_of, (attr.start, attr.stop, attr.step))
    if isinstance(attr, np.ndarray) and attr.size <= 64:
        return attr.dtype, attr.shape, attr.tobytes()
    if isinstance(attr, np.ndarray) and not any(attr.strides):
        return attr.shape, key_of(attr.flat[:1])
    if isinstance(attr, int | float | complex | str | np.generic):
        return type(attr), repr(attr)
    return (np.dtype, attr) if isinstance(attr, np.dtype) else id(attr)


def merge(graph: Graph, differentiable: bool = False) -> Graph:
    """If `differentiable`, only instructions that also pass the same gradients are merged."""
    seen: dict[Any, Instruction] = {}

    def rule(step: Instruction) -> Replacement | None:
        if not is_pure(step) or (differentiable and any(var.hooks for var in step.outputs)):
            return None
        inputs: Any = zip(step.inputs, step.tracked, strict=True) if differentiable else step.inputs
        inputs = frozenset(inputs) if step.op in _COMMUTATIVE else tuple(inputs)
        first = seen.setdefault((step.op, inputs, key_of(step.attrs)), step)
        return None if first is step else ([], first.outputs)

    return replace(rewritten(graph, rule), constant=graph.constant)
