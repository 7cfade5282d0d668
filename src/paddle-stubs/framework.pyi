# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock._backends.places import CPUPlace as CPUPlace
from oarlock._backends.places import CUDAPinnedPlace as CUDAPinnedPlace
from oarlock._backends.places import CUDAPlace as CUDAPlace
from oarlock.framework.param_attr import ParamAttr as ParamAttr
from oarlock.framework import disable_signal_handler as disable_signal_handler
from oarlock._core.dtypes import get_default_dtype as get_default_dtype
from oarlock.framework.flags import get_flags as get_flags
from oarlock._graph.program import in_dynamic_mode as in_dynamic_mode
from oarlock.framework import in_dynamic_or_pir_mode as in_dynamic_or_pir_mode
from oarlock.framework import in_pir_mode as in_pir_mode
from oarlock._core.dtypes import set_default_dtype as set_default_dtype
from oarlock.framework.flags import set_flags as set_flags
from oarlock.framework import use_pir_api as use_pir_api
dtype: Any
framework: Any
io: Any
random: Any
def __getattr__(name: _builtins.str) -> Any: ...
