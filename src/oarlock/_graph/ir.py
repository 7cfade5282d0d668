"""A graph: instructions in order, over variables that are each assigned once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.history import graft
from oarlock._core.dispatch import Op
from oarlock._core.sizes import Spec, Symbol, known


class Var(Spec):
    """One array of a graph. Each unknown size is a Symbol that names where it can be read."""

    __slots__ = ("hooks", "number", "owner")

    def __init__(self, shape: Sequence[Any], dtype: np.dtype, owner: Any) -> None:
        self.dtype, self.owner = dtype, owner
        self.number: Symbol | None = None  # the Symbol that this 0-D variable was made from
        self.hooks: dict[int, Any] | None = None  # on its gradient, for whoever replays the graph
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
    caller: str = ""  # the public call that did

    def reads(self) -> list[Var]:
        return [*filter(None, self.inputs), *self.operands]

    def graphs(self) -> list[Graph]:
        """The sub-graphs that it owns: each is an attribute, or in a tuple that is one."""
        return [
            item
            for attr in self.attrs.values()
            for item in (attr if type(attr) is tuple else (attr,))
            if type(item) is Graph
        ]

    def with_graphs(self, change: Callable[[Graph], Graph]) -> Instruction:
        """The instruction with `change` applied to each sub-graph."""
        return replace(self, attrs=substitute(self.attrs, Graph, change)) if self.graphs() else self

    def has_effects(self) -> bool:
        inner = (step for graph in self.graphs() for step in graph.instructions)
        return self.attrs.get("effects", self.op.effects) or any(
            step.has_effects() for step in inner
        )

    def title(self) -> str:
        """The op's name, or for several that run as one kernel, theirs."""
        if "driver" not in self.attrs:
            return self.op.name
        steps = self.attrs["body"].kernels()
        if len(steps) > 1 and any("driver" in step.attrs for step in steps):  # a region of layers
            layers = [step for step in steps if step.outputs[0].ndim]
            names, joint = [step.title().partition("+")[0] for step in layers], ", "
        else:
            names, joint = [step.title() for step in steps], "+"
        return joint.join(names if len(names) <= 6 else [*names[:5], f"{len(names) - 5} more"])

    def shares(self) -> Var | None:
        """The input whose memory the result may share."""
        if self.op.put_back is not None:
            return self.inputs[0]
        return self.inputs[1] if self.op is graft.op else None


@dataclass(eq=False)
class Graph:
    """A closed function: it reads nothing but its inputs. It never changes once it has run."""

    inputs: list[Var]
    instructions: list[Instruction]
    outputs: list[Var]
    constant: frozenset[int] = frozenset()  # the places of the outputs that pass no gradient
    # By the place of an output, that of an input whose memory the caller gives up for it.
    replaces: dict[int, int] = field(default_factory=dict)
    cache: dict[Any, Any] = field(default_factory=dict, init=False, repr=False)  # for its runners

    def pruned(self, keep_effects: bool = True) -> Graph:
        """The graph without the instructions that no output and no effect depends on.

        An input may be a variable that an instruction makes; it is then not made again.
        """
        given, kept = set(self.inputs), []
        live = set(self.outputs) - given
        for step in reversed(self.instructions):
            if not live.isdisjoint(step.outputs) or (keep_effects and step.has_effects()):
                kept.append(step if keep_effects else step.with_graphs(lambda g: g.pruned(False)))
                live.update(var for var in step.reads() if var not in given)
        return replace(self, instructions=kept[::-1])

    def kernels(self) -> list[Instruction]:
        """Those of its instructions that are no constants."""
        return [step for step in self.instructions if step.inputs]

    def makers(self) -> dict[Any, Instruction]:
        """For each variable that is no input, the instruction that makes it."""
        return {var: step for step in self.instructions for var in step.outputs}

    def reads(self) -> set[Var]:
        return {*self.outputs, *(var for step in self.instructions for var in step.reads())}

    def roots(self) -> dict[Var, Var]:
        """For each view, the variable that owns its memory."""
        roots: dict[Var, Var] = {}
        for step in self.instructions:
            if (base := step.shares()) is not None:
                roots[step.outputs[0]] = roots.get(base, base)
        return roots

    def unshared(self) -> Graph:
        """The graph with the copies that give each output writable memory of its own."""
        roots, taken = self.roots(), set(self.inputs)
        taken.update(roots[s.outputs[0]] for s in self.instructions if s.op is ops.broadcast_to.op)
        steps, outputs = list(self.instructions), []
        for var in self.outputs:
            if (root := roots.get(var, var)) in taken:
                steps.append(copying(var))
                outputs.append(steps[-1].outputs[0])
            else:
                taken.add(root)
                outputs.append(var)
        return replace(self, instructions=steps, outputs=outputs)


def copying(var: Var) -> Instruction:
    """An instruction that copies `var` to a new variable."""
    own = Var(var.shape, var.dtype, var.owner)
    return Instruction(ops.copy.op, (var,), {}, (), (own,), False, (True,), "")


def sizes_of(spec: Any) -> list[int | None]:
    """A shape with None for each unknown size."""
    return [size if known(size) else None for size in spec.shape]


def substitute(attr: Any, kind: type, change: Callable[[Any], Any]) -> Any:
    """`attr` with each instance of `kind` in it replaced."""
    if isinstance(attr, kind):
        return change(attr)
    if isinstance(attr, dict):
        return {name: substitute(item, kind, change) for name, item in attr.items()}
    if isinstance(attr, slice):
        return slice(*substitute((attr.start, attr.stop, attr.step), kind, change))
    if isinstance(attr, tuple | list):
        items = [substitute(item, kind, change) for item in attr]
        return getattr(attr, "_make", type(attr))(items)
    return attr
