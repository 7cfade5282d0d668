"""Static graphs: build a Program once, and run it with an Executor."""

from oarlock._core.tensor import Tensor as Variable
from oarlock._graph.program import (
    Program,
    default_main_program,
    default_startup_program,
    program_guard,
)
from oarlock._graph.scope import Scope, global_scope, scope_guard
from oarlock.static import nn
from oarlock.static.backward import append_backward, gradients
from oarlock.static.executor import Executor
from oarlock.static.input_spec import InputSpec
from oarlock.static.inputs import data

__all__ = [
    "Executor",
    "InputSpec",
    "Program",
    "Scope",
    "Variable",
    "append_backward",
    "data",
    "default_main_program",
    "default_startup_program",
    "global_scope",
    "gradients",
    "nn",
    "program_guard",
    "scope_guard",
]
