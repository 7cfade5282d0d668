"""Restates a graph in the ops that a format can spell.

Note [Lowering]
A rewrite and a definition each have the signature of their op, and are written in ops, which are
lowered in turn. For each op, the first of these serves:

1. A rewrite that does not give None. It brings an op into the form that spellings expect, or finds
   a better op. `as_is` adds an op without a second look.
2. The format's spelling, if the op is within its limit. Operands of a dtype that it lacks are cast.
3. The op's definition, or else its composite.

Any of them may raise `Unsupported`. That counts only if something needs the op's results.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._core.context import current_builder, recording, resolve, using
from oarlock._core.dispatch import Op, OpFunction, declare
from oarlock._core.rules import Signature
from oarlock._core.sizes import Spec, Symbol, known
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported, ValueUnknown
from oarlock._graph import execute
from oarlock._graph.builder import Builder
from oarlock._graph.ir import Graph, Instruction, Var, sizes_of, substitute
from oarlock._graph.values import Traced

Table = Mapping[str, Callable[..., Any]]  # by the name of an op

# The reason of an op that fails only because another does. An error names just that other one.
FOLLOWS = "serves an op that cannot be written"


@dataclass
class Format:
    """See Note [Lowering]."""

    rewrites: Sequence[Table]
    spelled: Collection[str]
    limits: Table
    computes_in: Callable[[str, np.dtype], np.dtype]  # for an op, and the dtype of its operands
    definitions: Table


def idiom(infer: Callable[..., Any]) -> OpFunction:
    """Declares by its shape rule an op that only files have. It has no kernel, so never folds."""
    traits = {"impure": True, "unsaved": "is made only by writers"}
    return declare(infer.__name__, None, infer, Signature(infer), **traits)


def _lowering() -> Any:
    return current_builder()


def as_is(function: OpFunction, *inputs: Any, **attrs: Any) -> Any:
    """Add the op for its spelling, with no rewrite and no test of its limit."""
    return _lowering().spell(function.op, inputs, attrs)


def refused(reason: str, function: OpFunction, *inputs: Any, **attrs: Any) -> Any:
    """The op's results, marked as unwritable. It is an error only if something reads them."""
    return _lowering().unwritable(function.op, inputs, attrs, reason)


def made_by(x: Tensor, *functions: OpFunction) -> list[Any] | None:
    """The inputs of the op that gave `x`, if it is one of these."""
    step = _lowering().makers.get(resolve(x)._data)
    if step is None or all(step.op is not function.op for function in functions):
        return None
    return [var and Traced(var) for var in step.inputs]


def is_stored(x: Tensor) -> bool:
    """Whether `x` is an input of the graph or a constant, as opposed to computed."""
    step = _lowering().makers.get(resolve(x)._data)
    return step is None or (step.op in (ops.from_array.op, ops.full.op) and not step.operands)


def number_in(x: Tensor) -> Any:
    """The number that is all through `x`, if it is a constant, and else None."""
    step = _lowering().makers.get(var := resolve(x)._data)
    if step is not None and step.op is ops.full.op and not isinstance(step.attrs["value"], Var):
        return step.attrs["value"]
    array = None if var.shape else _lowering().fold(var)
    return None if array is None else array.item()


def as_line(number: Any, size: Any) -> tuple[int, int] | None:
    """The slope and the offset, if a number or a Symbol is `slope * size + offset` for any size."""
    if known(number):
        return 0, number
    if number is size:
        return 1, 0
    kind, parts = number.kind, number.operands
    if kind == "item" and (step := _lowering().makers.get(parts[0])) is not None:
        if step.op is ops.size.op:
            return as_line(step.reads()[0].shape[step.attrs["axis"]], size)
        if (value := number_in(Traced(parts[0]))) is not None:
            return 0, value
        kind, parts = step.op.name, [Symbol("item", var) for var in step.inputs]
    if kind not in ("add", "subtract", "multiply"):
        return None
    first, second = (as_line(part, size) for part in parts)
    if first is None or second is None:
        return None
    (a, b), (c, d) = first, second
    if kind == "multiply":
        return None if a and c else (a * d + b * c, b * d)
    return (a + c, b + d) if kind == "add" else (a - c, b - d)


def unlowered(function: Callable[..., Any], *inputs: Tensor | None) -> tuple[Tensor, ...]:
    """`function(*inputs)`, traced whole before any of it is lowered.

    A function that takes gradients needs this, or it would differentiate the rewritten ops.
    """
    builder, given = Builder(value_type=Traced), [x for x in inputs if x is not None]
    values = [None if x is None else builder.input(sizes_of(x._data), x._dtype) for x in inputs]
    variables = [x._data for x in values if x is not None]
    with using(builder):
        graph = builder.graph(variables, function(*values))
    return execute.replay(graph, given)


class _Lowering(Builder):
    def __init__(self, target: Format, problems: dict[str, str]) -> None:
        super().__init__(value_type=Traced)
        self.target, self.problems, self.line = target, problems, ""
        self.makers: dict[Var, Instruction] = {}
        self.reasons: dict[Instruction, str] = {}

    def lowered(self, graph: Graph) -> Graph:
        with using(self), recording(False):
            inputs = [self.input(sizes_of(var), var.dtype) for var in graph.inputs]
            outputs = [self.resolve(y)._data for y in execute.replay(graph, inputs)]
        steps = list(map(_with_inferred_size, self.instructions))
        whole = Graph([x._data for x in inputs], steps, outputs).pruned()
        for step in filter(self.reasons.__contains__, whole.instructions):
            self.problems.setdefault(step.op.name, self.reasons[step])
        return whole

    def apply(self, op: Op, inputs: tuple[Any, ...], attrs: dict[str, Any], line: str = "") -> Any:
        self.line = line or self.line
        try:
            return self._restated(op, inputs, attrs)
        except ValueUnknown:
            return self.unwritable(op, inputs, attrs, "needs fixed sizes")
        except Unsupported as error:
            return self.unwritable(op, inputs, attrs, error.args[0])

    def _restated(self, op: Op, inputs: tuple[Any, ...], attrs: dict[str, Any]) -> Any:
        target, name = self.target, op.name
        for table in target.rewrites:
            if name in table and (found := table[name](*inputs, **attrs)) is not None:
                return found
        limit = target.limits.get(name)
        if name in target.spelled and (limit is None or limit(*inputs, **attrs)):
            return self.spell(op, inputs, attrs)
        if (definition := target.definitions.get(name, op.composite)) is None:
            raise Unsupported(op.unsaved or "has no counterpart")
        return _as_declared(definition(*inputs, **attrs), op, inputs, attrs)

    def spell(self, op: Op, inputs: tuple[Any, ...], attrs: dict[str, Any]) -> Any:
        at = int(op is ops.select.op)  # a condition keeps its dtype
        dtype = inputs[at]._dtype if inputs else None
        if dtype is not None and (wide := self.target.computes_in(op.name, dtype)) != dtype:
            data = [
                ops.cast(x, wide) if x is not None and x._dtype == dtype else x for x in inputs[at:]
            ]
            return _as_declared(self.spell(op, (*inputs[:at], *data), attrs), op, inputs, attrs)
        inner = substitute(attrs, Graph, lambda g: _Lowering(self.target, self.problems).lowered(g))
        return self.append(op, inputs, inner, self.line)

    def append(self, op: Op, inputs: tuple[Any, ...], attrs: dict[str, Any], line: str) -> Any:
        results = super().append(op, inputs, attrs, line)
        self.makers.update(dict.fromkeys(self.instructions[-1].outputs, self.instructions[-1]))
        return results

    def unwritable(
        self, op: Op, inputs: tuple[Any, ...], attrs: dict[str, Any], reason: str
    ) -> Any:
        results = self.append(op, inputs, attrs, self.line)
        step = self.instructions[-1]
        within = f"in {step.caller}, " if step.caller not in ("", op.name) else ""
        self.reasons[step] = f"{op.name} ({within}{self.line}) {reason}"
        return results


def _as_declared(found: Any, op: Op, inputs: tuple[Any, ...], attrs: dict[str, Any]) -> Any:
    """`found`, with the dtypes and the fixed sizes of the op's results. A loop may forget sizes."""

    def fitted(y: Tensor, spec: Spec) -> Tensor:
        shape = tuple(n if known(n) else m for n, m in zip(spec.shape, y._shape, strict=True))
        return ops.cast(y if shape == y._shape else ops.reshape(y, shape=shape), spec.dtype)

    specs = op.check([None if x is None else x._data for x in inputs], attrs)
    return tuple(map(fitted, found, specs)) if type(specs) is tuple else fitted(found, specs)


def _with_inferred_size(step: Instruction) -> Instruction:
    """A reshape with one free size need not compute it: -1 says the same."""
    if step.op is not ops.reshape.op or len(step.operands) != 1:
        return step
    shape = tuple(-1 if isinstance(n, Var) else n for n in step.attrs["shape"])
    if 0 in shape or shape.count(-1) > 1:
        return step
    return replace(step, attrs={"shape": shape}, operands=())


def lowered(graph: Graph, target: Format, caller: str) -> Graph:
    """The graph in spelled ops alone. Raises with all the ops that stand in the way."""
    problems: dict[str, str] = {}
    result = _Lowering(target, problems).lowered(replace(graph, constant=frozenset()))
    if problems:
        causes = [text for text in problems.values() if not text.endswith(FOLLOWS)]
        listed = "; ".join(causes or problems.values())
        raise Unsupported(f"{caller}: cannot write these ops: {listed}")
    return result
