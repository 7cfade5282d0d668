"""Merges instructions that must give the same results."""

from typing import Any

import numpy as np

from oarlock._graph.ir import Graph, Instruction
from oarlock._graph.rewriting import Replacement, is_pure, rewritten


def key_of(attr: Any) -> Any:
    """Tells apart what Python calls equal: 1, 1.0 and True, or 0.0 and -0.0."""
    if isinstance(attr, dict):
        return tuple((name, key_of(item)) for name, item in attr.items())
    if isinstance(attr, tuple | list):
        return tuple, *map(key_of, attr)
    if isinstance(attr, slice):
        return slice, *map(key_of, (attr.start, attr.stop, attr.step))
    if isinstance(attr, np.ndarray) and attr.size <= 64:
        return attr.dtype, attr.shape, attr.tobytes()
    if isinstance(attr, int | float | complex | str | np.generic):
        return type(attr), repr(attr)
    return (np.dtype, attr) if isinstance(attr, np.dtype) else id(attr)


def merge(graph: Graph) -> Graph:
    seen: dict[Any, Instruction] = {}

    def rule(step: Instruction) -> Replacement | None:
        if not is_pure(step):
            return None
        first = seen.setdefault((step.op, step.inputs, key_of(step.attrs)), step)
        return None if first is step else ([], first.outputs)

    return rewritten(graph, rule)
