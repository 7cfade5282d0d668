# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock._core.parameter import EagerParamBase as EagerParamBase
from oarlock._core.parameter import Parameter as Parameter
from oarlock.base.data_feeder import convert_dtype as convert_dtype
from oarlock.base.data_feeder import convert_np_dtype_to_dtype_ as convert_np_dtype_to_dtype_
from oarlock.base.framework import in_dygraph_mode as in_dygraph_mode
from oarlock._graph.program import switch_main_program as switch_main_program
from oarlock._graph.program import switch_startup_program as switch_startup_program
def __getattr__(name: _builtins.str) -> Any: ...
