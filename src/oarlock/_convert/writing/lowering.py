"""Restates a graph in the ops that a format can spell.

A rewrite has the signature of its op and is written in ops, which are rewritten in turn. It gives
None to leave the op as it is, and `as_is` adds an op without a second look.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any

from oarlock._core.context import current_builder, recording, using
from oarlock._core.dispatch import Op, OpFunction
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported, ValueUnknown
from oarlock._graph import execute
from oarlock._graph.builder import Builder
from oarlock._graph.ir import Graph, sizes_of, substitute
from oarlock._graph.values import Traced

Rewrites = Mapping[str, Callable[..., Any]]


def as_is(function: OpFunction, *inputs: Any, **attrs: Any) -> Any:
    return current_builder().append(function.op, inputs, attrs, "")


def unavailable(like: Tensor, dtype: Any) -> Tensor:
    """A result that a rewrite does not give. A writer refuses the graph if anything reads it."""
    return current_builder().input(sizes_of(like._data), dtype)


class _Lowering(Builder):
    def __init__(self, spelled: Collection[str], rewrites: Rewrites, refused: dict[str, str]):
        super().__init__(value_type=Traced)
        self.spelled, self.rewrites, self.refused, self.line = spelled, rewrites, refused, ""

    def lowered(self, graph: Graph) -> Graph:
        with using(self), recording(False):
            inputs = [self.input(sizes_of(var), var.dtype) for var in graph.inputs]
            outputs = [y._data for y in execute.replay(graph, inputs)]
        return Graph([x._data for x in inputs], self.instructions, outputs).pruned()

    def apply(self, op: Op, inputs: tuple[Any, ...], attrs: dict[str, Any], line: str = "") -> Any:
        self.line = line or self.line
        rewrite, found = self.rewrites.get(op.name), None
        reason = op.unsaved or "has no counterpart"
        try:
            found = rewrite(*inputs, **attrs) if rewrite else None
            if found is None and op.name not in self.spelled and op.composite:
                found = op.composite(*inputs, **attrs)
            if found is not None:
                return found
            if op.name in self.spelled:
                return self.append(op, inputs, substitute(attrs, Graph, self._inner), self.line)
        except ValueUnknown:
            reason = "needs fixed sizes"
        except Unsupported as error:
            reason = error.args[0]
        self.refused.setdefault(op.name, f"{op.name} ({self.line}) {reason}")
        return self.append(op, inputs, attrs, self.line)

    def _inner(self, graph: Graph) -> Graph:
        return _Lowering(self.spelled, self.rewrites, self.refused).lowered(graph)


def lowered(graph: Graph, spelled: Collection[str], rewrites: Rewrites, caller: str) -> Graph:
    """The graph in `spelled` ops alone. Raises with all the ops that stand in the way."""
    refused: dict[str, str] = {}
    result = _Lowering(spelled, rewrites, refused).lowered(replace(graph, constant=frozenset()))
    if refused:
        raise Unsupported(f"{caller}: cannot write these ops: {'; '.join(refused.values())}")
    return result
