# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock._backends.places import CPUPlace as CPUPlace
from oarlock._backends.places import CUDAPinnedPlace as CUDAPinnedPlace
from oarlock._backends.places import CUDAPlace as CUDAPlace
from oarlock._backends.places import CustomPlace as CustomPlace
from oarlock.base.core import DataType as DataType
from oarlock._core.storage import DenseTensor as DenseTensor
from oarlock.base.core import GeneratorState as GeneratorState
from oarlock._backends.places import Place as Place
from oarlock.base.core import VarDesc as VarDesc
from oarlock.base.core import eager as eager
from oarlock.device import get_all_custom_device_type as get_all_custom_device_type
from oarlock.base.core import is_compiled_with_avx as is_compiled_with_avx
from oarlock.device import is_compiled_with_cuda as is_compiled_with_cuda
from oarlock.device import is_compiled_with_custom_device as is_compiled_with_custom_device
from oarlock.base.core import is_compiled_with_dist as is_compiled_with_dist
def __getattr__(name: _builtins.str) -> Any: ...
