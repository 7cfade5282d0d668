"""A traced function as a static Program, for the exporters that look into one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._graph.ir import Graph
from oarlock._graph.program import Program
from oarlock.jit.export import export
from oarlock.jit.tracing import Given
from oarlock.static.models import fill


class Operation(NamedTuple):
    """A feed has Paddle's name. All other ops have ours."""

    title: str
    attributes: dict[str, Any]

    def name(self) -> str:
        return self.title

    def attrs(self) -> dict[str, Any]:
        return dict(self.attributes)


class TracedProgram(Program):
    inputs: Sequence[Tensor] = ()
    outputs: Sequence[Tensor] = ()

    @classmethod
    def of(cls, function: Callable[..., Any], given: Given | None) -> TracedProgram:
        if given is None:
            raise InvalidArgument("main_program: needs an input_spec, or a function that has run")
        made, program = export(function, *given), cls()
        feeds = [str(spec.name) for spec in made.inputs]
        program.inputs, results = fill(program, made.graph, feeds, made.state.values())
        program.outputs = results[: len(results) - len(made.updates)]
        return program

    @property
    def ops(self) -> list[Operation]:
        feeds = [Operation("pd_op.data", {"name": name}) for name in self.feeds]
        return feeds + [Operation(step.op.name, step.attrs) for step in self.builder.instructions]

    def clone(self, for_test: bool = False) -> TracedProgram:
        made = TracedProgram()
        vars(made).update(vars(super().clone(for_test)))
        return made

    def _prune(self, targets: Any) -> TracedProgram:
        """What `targets` need. As in Paddle, a clone has none of its original's values."""
        listed = targets if isinstance(targets, list | tuple) else [targets]
        own = [y._data for y in listed if y._data.owner is self.builder]
        graph, made = Graph([], self.builder.instructions, own).pruned(False), self.clone()
        made.builder.instructions = graph.instructions
        made.feeds = {name: var for name, var in self.feeds.items() if var in graph.reads()}
        return made
