# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.static.compiled import BuildStrategy as BuildStrategy
from oarlock.static.compiled import CompiledProgram as CompiledProgram
from oarlock.static.executor import Executor as Executor
from oarlock.optimizer.averages import ExponentialMovingAverage as ExponentialMovingAverage
from oarlock.static.input_spec import InputSpec as InputSpec
from oarlock._graph.array_calls import Print as Print
from oarlock._graph.program import Program as Program
from oarlock._graph.scope import Scope as Scope
from oarlock._core.tensor import Tensor as Tensor
Variable = Tensor
from oarlock.static.variables import WeightNormParamAttr as WeightNormParamAttr
from oarlock.static.metrics import accuracy as accuracy
from oarlock.static.backward import append_backward as append_backward
from oarlock.static.metrics import auc as auc
from oarlock.static.devices import cpu_places as cpu_places
from oarlock.static.variables import create_global_var as create_global_var
from oarlock.nn.layer.parameters import create_parameter as create_parameter
from oarlock.static.devices import cuda_places as cuda_places
from oarlock.static.inputs import data as data
from oarlock._graph.program import default_main_program as default_main_program
from oarlock._graph.program import default_startup_program as default_startup_program
from oarlock.static.models import deserialize_persistables as deserialize_persistables
from oarlock.static.models import deserialize_program as deserialize_program
from oarlock.static.devices import device_guard as device_guard
from oarlock._graph.scope import global_scope as global_scope
from oarlock.static.backward import gradients as gradients
from oarlock.static.checkpoints import load as load
from oarlock.static.models import load_from_file as load_from_file
from oarlock.static.models import load_inference_model as load_inference_model
from oarlock.static.checkpoints import load_program_state as load_program_state
from oarlock.static.devices import name_scope as name_scope
from oarlock.static.models import normalize_program as normalize_program
from oarlock._graph.program import program_guard as program_guard
from oarlock.static.nn.callbacks import py_func as py_func
from oarlock.static.checkpoints import save as save
from oarlock.static.models import save_inference_model as save_inference_model
from oarlock.static.models import save_to_file as save_to_file
from oarlock._graph.scope import scope_guard as scope_guard
from oarlock.static.models import serialize_persistables as serialize_persistables
from oarlock.static.models import serialize_program as serialize_program
from oarlock.static.checkpoints import set_program_state as set_program_state
from oarlock.static.variables import setitem as setitem
amp: Any
input: Any
io: Any
from . import nn as nn
quantization: Any
