"""Static graphs: build a Program once, and run it with an Executor.

Shared arguments:
    executor: Has no effect, and may be None.
    no_grad_set: Values, or their names, that no gradient is to pass through.
"""

from oarlock._core.docstrings import explain as _explain
from oarlock._core.tensor import Tensor as Variable
from oarlock._graph.array_calls import Print
from oarlock._graph.program import (
    Program,
    default_main_program,
    default_startup_program,
    program_guard,
)
from oarlock._graph.scope import Scope, global_scope, scope_guard
from oarlock.nn.layer.parameters import create_parameter
from oarlock.optimizer.averages import ExponentialMovingAverage
from oarlock.static import nn
from oarlock.static.backward import append_backward, gradients
from oarlock.static.checkpoints import load, load_program_state, save, set_program_state
from oarlock.static.compiled import BuildStrategy, CompiledProgram
from oarlock.static.devices import cpu_places, cuda_places, device_guard, name_scope
from oarlock.static.executor import Executor
from oarlock.static.input_spec import InputSpec
from oarlock.static.inputs import data
from oarlock.static.metrics import accuracy, auc
from oarlock.static.models import (
    deserialize_persistables,
    deserialize_program,
    load_from_file,
    load_inference_model,
    normalize_program,
    save_inference_model,
    save_to_file,
    serialize_persistables,
    serialize_program,
)
from oarlock.static.nn.callbacks import py_func
from oarlock.static.variables import WeightNormParamAttr, create_global_var, setitem

__all__ = [
    "deserialize_persistables",
    "deserialize_program",
    "load_from_file",
    "load_inference_model",
    "normalize_program",
    "save_inference_model",
    "save_to_file",
    "serialize_persistables",
    "serialize_program",
    "load",
    "load_program_state",
    "save",
    "set_program_state",
    "create_parameter",
    "ExponentialMovingAverage",
    "BuildStrategy",
    "CompiledProgram",
    "cpu_places",
    "cuda_places",
    "device_guard",
    "name_scope",
    "accuracy",
    "auc",
    "Print",
    "py_func",
    "WeightNormParamAttr",
    "create_global_var",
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
    "setitem",
]

_explain(globals())
