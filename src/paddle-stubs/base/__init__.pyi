# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock._backends.places import CPUPlace as CPUPlace
from oarlock._core.storage import Tensor as Tensor
from oarlock.base import in_dygraph_mode as in_dygraph_mode
backward: Any
compiler: Any
from . import core as core
dygraph: Any
executor: Any
from . import framework as framework
initializer: Any
io: Any
layer_helper: Any
layers: Any
libpaddle: Any
lod_tensor: Any
param_attr: Any
unique_name: Any
def __getattr__(name: _builtins.str) -> Any: ...
