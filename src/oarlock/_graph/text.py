"""A graph as text: a listing to read, and Graphviz source to draw."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from oarlock._core.sizes import known
from oarlock._graph.ir import Graph, Instruction, Var


class _Names(dict[Any, str]):
    """The names of variables. Those that have none are numbered as they come."""

    numbered = 0

    def __missing__(self, var: Var) -> str:
        self[var] = f"%{self.numbered}"
        self.numbered += 1
        return self[var]


def _type(var: Var) -> str:
    return f"{var.dtype}[{', '.join(str(n) if known(n) else '?' for n in var.shape)}]"


def _attribute(value: Any, names: _Names) -> str:
    if isinstance(value, Var):
        return names[value]
    if isinstance(value, np.ndarray):
        return str(value.tolist()) if value.size <= 4 else "..."
    if isinstance(value, slice):
        parts = [value.start, value.stop] + ([] if value.step is None else [value.step])
        return ":".join("" if part is None else _attribute(part, names) for part in parts)
    if isinstance(value, list | tuple):
        return f"[{', '.join(_attribute(item, names) for item in value)}]"
    return getattr(value, "__name__", "...") if callable(value) else str(value)


def _attributes(step: Instruction, names: _Names) -> list[str]:
    shown = {} if step.graphs() else step.attrs
    return [f"{name}={_attribute(value, names)}" for name, value in shown.items()]


def _lines(graph: Graph, names: _Names) -> Iterator[str]:
    yield f"graph({', '.join(f'{names[var]}: {_type(var)}' for var in graph.inputs)}):"
    for step in graph.instructions:
        given = [
            *("None" if v is None else names[v] for v in step.inputs),
            *_attributes(step, names),
        ]
        made = ", ".join(f"{names[var]}: {_type(var)}" for var in step.outputs)
        yield f"  {made}{' = ' if made else ''}{step.op.name}({', '.join(given)})"
        yield from (f"    {line}" for inner in step.graphs() for line in _lines(inner, names))
    if graph.outputs:
        yield f"  return {', '.join(names[var] for var in graph.outputs)}"


def listing(graph: Graph, names: Mapping[Var, str] | None = None) -> str:
    """One line for each instruction, with sub-graphs indented below their op."""
    return "\n".join(_lines(graph, _Names(names or {})))


def _quoted(text: str) -> str:
    """A label that Graphviz shows as it is."""
    for special, escaped in (
        ("\\", "\\\\"),
        ('"', '\\"'),
        ("&", "&amp;"),
        ("\n", "\\n"),
        ("\r", ""),
    ):
        text = text.replace(special, escaped)
    return f'"{text}"'


def graphviz(graph: Graph, names: Mapping[Var, str] | None = None) -> str:
    """A node for each input and each instruction, and a cluster for each sub-graph."""
    labels, lines = _Names(names or {}), ["digraph {"]

    def node(label: str, shape: str) -> str:
        lines.append(f"  n{len(lines)} [label={_quoted(label)}, shape={shape}];")
        return f"n{len(lines) - 1}"

    def draw(part: Graph) -> dict[Var, str]:
        makers = {var: node(f"{labels[var]}\n{_type(var)}", "ellipse") for var in part.inputs}
        for step in part.instructions:
            made = [f"{labels[var]}: {_type(var)}" for var in step.outputs]
            own = node("\n".join([step.op.name, *made]), "box")
            lines.extend(f"  {makers[var]} -> {own};" for var in step.reads())
            makers.update(dict.fromkeys(step.outputs, own))
            for inner in step.graphs():
                lines.append(f"  subgraph cluster_{len(lines)} {{")
                found = draw(inner)
                lines.append("  }")
                lines.extend(f"  {found[var]} -> {own} [style=dashed];" for var in inner.outputs)
        return makers

    draw(graph)
    return "\n".join([*lines, "}"])
