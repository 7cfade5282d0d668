"""Static mode: the Program under construction, and tensors that outlive a run."""

from __future__ import annotations

import contextlib
import copy
import dataclasses
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import numpy as np

from oarlock._autograd.writes import overwrite, store
from oarlock._backends import placement, places
from oarlock._core.context import changed, current_builder, recording, using
from oarlock._core.outside import outside_graphs
from oarlock._core.parameter import EagerParamBase, Parameter
from oarlock._core.sizes import Shape
from oarlock._core.tensor import Tensor, wrap
from oarlock._errors import FailedCheck, InvalidArgument
from oarlock._graph import text
from oarlock._graph.builder import Builder
from oarlock._graph.ir import Graph, Instruction, Var
from oarlock._graph.scope import Scope, global_scope, scope_guard, stored
from oarlock._graph.values import AsEager, StaticParameter, Traced, Value
from oarlock._ops.operands import full
from oarlock._typing import PlaceLike


class Program:
    """A static graph with named feeds. Ops go to the default one while static mode is on."""

    def __init__(self) -> None:
        self.builder = Builder()
        self.feeds: dict[str, Var] = {}
        self.lengths: dict[Any, Tensor] = {}  # see `static/sequences.py`
        self.runs: dict[Any, Any] = {}  # the Executor's graphs, by version and fetches

    @property
    def version(self) -> tuple[int, int]:
        """Changes whenever the Program does."""
        return len(self.builder.instructions), sum(owner.writes for owner in self.builder.owners)

    @property
    def num_blocks(self) -> int:
        """One, and one more for each branch and loop body."""
        return _count_graphs(self.builder.instructions)

    def clone(self, for_test: bool = False) -> Program:
        """A copy on the same parameters, from which this Program's values can be fetched.

        With `for_test`, dropout and batch norm are in inference mode, and no optimizer runs.
        """
        made, ours = Program(), self.builder
        theirs, made.feeds = made.builder, dict(self.feeds)
        made.lengths = dict(self.lengths)
        theirs.owners |= ours.owners
        theirs.named, theirs.backward_at = dict(ours.named), ours.backward_at
        theirs.instructions = (
            [*map(for_inference, ours.instructions)] if for_test else [*ours.instructions]
        )
        training = ours.instructions[ours.backward_at :] if for_test and ours.backward_at else []
        updates = {var for step in training for var in step.outputs}
        for key, capture in ours.captures.items():
            stand_in = copy.copy(capture.stand_in)
            stand_in._data = capture.var if stand_in._data in updates else stand_in._data
            stand_in._family = None
            theirs.captures[key] = capture._replace(stand_in=stand_in)
        return made

    def drop_updates(self) -> None:
        """Leave all state as it is from now on."""
        for capture in self.builder.captures.values():
            capture.stand_in._data = capture.var

    def _whole(self) -> tuple[Graph, dict[Var, str]]:
        """All of the Program with its updates as outputs, and the names that it has given."""
        captures = self.builder.captures.values()
        names = {x._data: name for name, x in self.builder.named.items()}
        names.update({var: name for name, var in self.feeds.items()})
        names.update({c.var: c.source.name for c in captures})
        updates = {c.stand_in._data: f"{c.source.name}'" for c in captures if c.written}
        graph = Graph([], self.builder.instructions, list(updates))
        read = graph.reads()
        graph.inputs = [*self.feeds.values(), *(c.var for c in captures if c.var in read)]
        return graph, updates | names

    def __str__(self) -> str:
        return text.listing(*self._whole())

    def to_graphviz(self) -> str:
        """The Program in Graphviz's DOT language."""
        return text.graphviz(*self._whole())

    def global_block(self) -> Program:
        """The Program itself, which is its own only block."""
        return self

    def list_vars(self) -> list[Tensor]:
        """The named values, and what the Program reads from outside."""
        captured = [capture.source for capture in self.builder.captures.values()]
        return [*self.builder.named.values(), *captured]

    def all_parameters(self) -> list[Tensor]:
        """The parameters that the Program reads."""
        return [x for x in self.list_vars() if isinstance(x, Parameter)]

    def persistables(self) -> dict[str, Tensor]:
        """What lasts from run to run, by name."""
        sources = (capture.source for capture in self.builder.captures.values())
        return {x.name: x for x in sources if x.persistable}

    def state_dict(self, mode: str = "all", scope: Scope | None = None) -> dict[str, Tensor]:
        """The values that last from run to run, by name.

        Args:
            mode: "param" for the parameters, "opt" for the other state, or "all".
            scope: Where they are kept; by default the global scope.
        """
        if mode not in ("all", "param", "opt"):
            raise InvalidArgument(f"state_dict: mode must be all, param or opt, got {mode!r}")
        with scope_guard(scope or global_scope()):
            return {  # a run writes over the scope's memory, so that is copied
                name: x if x._has_data else wrap(stored(x)._data.copy())
                for name, x in self.persistables().items()
                if mode in ("all", "param" if isinstance(x, Parameter) else "opt")
            }

    def set_state_dict(self, state_dict: Mapping[str, Any], scope: Scope | None = None) -> None:
        """Give the parameters and other state new values, all or none.

        Args:
            state_dict: Arrays or tensors by name. It warns of those that the Program has no use
                for.
            scope: Where they are kept; by default the global scope.
        """
        own, arrays = self.persistables(), {}
        for name in own.keys() & state_dict.keys():
            x, array = own[name], np.array(state_dict[name])
            if array.dtype == np.uint16 and x._dtype.name == "bfloat16":
                array = array.view(x._dtype)
            if (array.shape, array.dtype) != (x._shape, x._dtype):
                raise FailedCheck(
                    f"set_state_dict: {name} must be {x._dtype}{list(x._shape)}, "
                    f"got {array.dtype}{list(array.shape)}"
                )
            arrays[name] = array
        for name, array in arrays.items():
            if own[name]._has_data:
                store(own[name], array)
            else:
                (scope or global_scope()).var(name).tensor = wrap(array)
        if unused := [name for name in state_dict if name not in own]:
            warnings.warn(f"set_state_dict: the Program has no {', '.join(unused)}", stacklevel=2)

    def var(self, name: str) -> Tensor:
        """The value that is called `name`."""
        for x in self.list_vars():
            if x._name == name:
                return x
        raise InvalidArgument(f"the Program has no variable named {name!r}")


def for_inference(step: Instruction) -> Instruction:
    """The instruction with `training` off, also in its sub-graphs."""
    if step.attrs.get("training"):
        return dataclasses.replace(step, attrs={**step.attrs, "training": False})
    return step.with_graphs(
        lambda g: dataclasses.replace(g, instructions=list(map(for_inference, g.instructions)))
    )


def _count_graphs(steps: list[Instruction]) -> int:
    return 1 + sum(_count_graphs(graph.instructions) for step in steps for graph in step.graphs())


class _Defaults(threading.local):
    main, startup = Program(), Program()  # shared by all threads until one sets its own
    static = False


_defaults = _Defaults()


def default_main_program() -> Program:
    """The Program that ops are added to in static mode."""
    return _defaults.main


def default_startup_program() -> Program:
    """The Program that initialises parameters in static mode."""
    return _defaults.startup


@outside_graphs
def enable_static() -> None:
    """Add ops to the default Program from now on, instead of running them.

    `static.Executor` runs a Program, and `disable_static` goes back to eager mode.

    Example:
        >>> paddle.enable_static()
        >>> paddle.in_dynamic_mode()
        False
        >>> paddle.disable_static()
    """
    _defaults.static = True
    changed(builder=_defaults.main.builder).swap()


def disable_static(place: PlaceLike | None = None) -> None:
    """Run ops at once from now on; on `place`, if one is given."""
    if place is not None:
        places.set_current_place(places.to_place(place))
    if _defaults.static:
        _defaults.static = False
        changed(builder=None).swap()


def in_static_mode() -> bool:
    """Whether `enable_static` is in force."""
    return _defaults.static


def in_dynamic_mode() -> bool:
    """Whether ops run at once, or seem to.

    Returns:
        False after `enable_static`, and while `jit.save` or `to_static(full_graph=True)` traces.
        The default mode of `to_static` passes for eager, and gives True.

    Example:
        >>> paddle.in_dynamic_mode()
        True
    """
    return (builder := current_builder()) is None or builder.value_type is AsEager


def in_to_static_mode() -> bool:
    """Whether `to_static` is tracing."""
    return (builder := current_builder()) is not None and builder.value_type is Traced


@contextlib.contextmanager
def program_guard(main_program: Program, startup_program: Program | None = None) -> Iterator[None]:
    """Make these the default Programs within the block.

    Args:
        main_program: The one that ops are added to.
        startup_program: The one that initialises new parameters. None leaves it as it is.
    """
    for program in (main_program, startup_program or main_program):
        if not isinstance(program, Program):
            raise TypeError(f"program_guard: needs a Program, got {type(program).__name__}")
    previous = _defaults.main, _defaults.startup
    try:
        _switch(main_program, startup_program or _defaults.startup)
        yield
    finally:
        _switch(*previous)


def switch_main_program(program: Program) -> Program:
    """Make `program` the default one, and return the former."""
    previous = _defaults.main
    _switch(program, _defaults.startup)
    return previous


def switch_startup_program(program: Program) -> Program:
    """Make `program` the default startup Program, and return the former."""
    previous, _defaults.startup = _defaults.startup, program
    return previous


def _switch(main: Program, startup: Program) -> None:
    _defaults.main, _defaults.startup = main, startup
    if _defaults.static:
        changed(builder=main.builder).swap()


@outside_graphs
def create_persistent(
    name: str,
    shape: Shape,
    dtype: np.dtype,
    initialize: Callable[[Tensor], Any],
    parameter: dict[str, Any] | None = None,
) -> Tensor:
    """A tensor that lasts from step to step, filled by `initialize(tensor)`.

    That happens now, or in static mode when the startup Program runs. With the options of
    `Parameter._configure` in `parameter`, it is a parameter.
    """
    x: Tensor
    if _defaults.static:
        x = (Value if parameter is None else StaticParameter)(Var(shape, dtype, None))
        if parameter is not None:
            x._configure(**parameter)
    else:
        x = (
            wrap(placement.zeros(shape, dtype))
            if parameter is None
            else EagerParamBase(shape, dtype, **parameter)
        )
    x.name, x.persistable = name, True
    with using(_defaults.startup.builder if _defaults.static else None), recording(False):
        if _defaults.static:  # so that the startup Program does not read what it is to make
            overwrite(x, full(shape=shape, value=0, dtype=dtype))
        initialize(x)
    if _defaults.static:
        _defaults.main.builder.resolve(x)
    return x
