"""Static mode: the Program under construction, and tensors that outlive a run."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from oarlock._autograd.writes import overwrite
from oarlock._core.errors import InvalidArgument
from oarlock._core.parameter import EagerParamBase, Parameter
from oarlock._core.sizes import Shape
from oarlock._core.state import recording, state, using
from oarlock._core.tensor import Tensor, wrap
from oarlock._graph.builder import Builder, current_builder
from oarlock._graph.ir import Var
from oarlock._graph.values import StaticParameter, Value
from oarlock._ops.operands import full


class Program:
    """A static graph with named feeds. Ops go to the default one while static mode is on."""

    def __init__(self) -> None:
        self.builder = Builder()
        self.feeds: dict[str, Var] = {}

    def global_block(self) -> Program:
        return self

    def list_vars(self) -> list[Tensor]:
        """The named values, and what the Program reads from outside."""
        captured = [capture.source for capture in self.builder.captures.values()]
        return [*self.builder.named.values(), *captured]

    def all_parameters(self) -> list[Tensor]:
        return [x for x in self.list_vars() if isinstance(x, Parameter)]

    def var(self, name: str) -> Tensor:
        for x in self.list_vars():
            if x._name == name:
                return x
        raise InvalidArgument(f"the Program has no variable named {name!r}")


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


def enable_static() -> None:
    """Add ops to the default Program from now on, instead of running them."""
    _defaults.static, state.mode = True, _defaults.main.builder


def disable_static(place: Any = None) -> None:
    """Run ops at once from now on."""
    if _defaults.static:
        _defaults.static, state.mode = False, None


def in_static_mode() -> bool:
    return _defaults.static


def in_dynamic_mode() -> bool:
    """Whether ops run at once."""
    return current_builder() is None


@contextlib.contextmanager
def program_guard(main_program: Program, startup_program: Program | None = None) -> Iterator[None]:
    """Make these the default Programs within the block."""
    for program in (main_program, startup_program or main_program):
        if not isinstance(program, Program):
            raise TypeError(f"program_guard: needs a Program, got {type(program).__name__}")
    previous = _defaults.main, _defaults.startup
    try:
        _switch(main_program, startup_program or _defaults.startup)
        yield
    finally:
        _switch(*previous)


def _switch(main: Program, startup: Program) -> None:
    _defaults.main, _defaults.startup = main, startup
    if _defaults.static:
        state.mode = main.builder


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
            wrap(np.zeros(shape, dtype))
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
