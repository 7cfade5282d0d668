"""A graph: instructions in order, over variables that are each assigned once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from oarlock._core.dispatch import Op
from oarlock._core.sizes import Spec, Symbol, known


class Var(Spec):
    """One array of a graph. Each unknown size is a Symbol that names where it can be read."""

    __slots__ = ("number", "owner")

    def __init__(self, shape: Sequence[Any], dtype: np.dtype, owner: Any) -> None:
        self.dtype, self.owner = dtype, owner
        self.number: Symbol | None = None  # the Symbol that this 0-D variable was made from
        self.shape = tuple(
            size if known(size) or size.kind == "size" else Symbol("size", self, axis)  # type: ignore[misc]
            for axis, size in enumerate(shape)
        )


@dataclass(eq=False, slots=True)
class Instruction:
    op: Op
    inputs: tuple[Var | None, ...]
    attrs: dict[str, Any]  # a Var in here stands for its one element
    operands: tuple[Var, ...]  # the Vars in `attrs`
    outputs: tuple[Var, ...]
    several: bool  # the op returns a tuple
    tracked: tuple[bool, ...]  # for each input, whether a gradient passes to it
    line: str  # where the user's code added it

    def reads(self) -> list[Var]:
        return [*(var for var in self.inputs if var is not None), *self.operands]

    def graphs(self) -> list[Graph]:
        """The sub-graphs that it owns."""
        found: list[Graph] = []
        substitute(self.attrs, Graph, found.append)
        return found

    def has_effects(self) -> bool:
        inner = (step for graph in self.graphs() for step in graph.instructions)
        return self.op.effects or any(step.has_effects() for step in inner)


@dataclass(eq=False)
class Graph:
    """A closed function: it reads nothing but its inputs."""

    inputs: list[Var]
    instructions: list[Instruction]
    outputs: list[Var]

    def pruned(self, keep_effects: bool = True) -> Graph:
        """The graph without the instructions that no output and no effect depends on."""
        live, kept = set(self.outputs), []
        for step in reversed(self.instructions):
            if not live.isdisjoint(step.outputs) or (keep_effects and step.has_effects()):
                kept.append(step)
                live.update(step.reads())
        return Graph(self.inputs, kept[::-1], self.outputs)


def substitute(attr: Any, kind: type, replace: Callable[[Any], Any]) -> Any:
    """`attr` with each instance of `kind` in it replaced."""
    if isinstance(attr, kind):
        return replace(attr)
    if isinstance(attr, dict):
        return {name: substitute(item, kind, replace) for name, item in attr.items()}
    if isinstance(attr, slice):
        return slice(*substitute((attr.start, attr.stop, attr.step), kind, replace))
    if isinstance(attr, tuple | list):
        items = [substitute(item, kind, replace) for item in attr]
        return getattr(attr, "_make", type(attr))(items)
    return attr
