# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.amp.scaler import GradScaler as GradScaler
from oarlock.amp.casting import auto_cast as auto_cast
from oarlock.amp.casting import decorate as decorate
from oarlock.amp.casting import get_autocast_cpu_dtype as get_autocast_cpu_dtype
from oarlock.amp.casting import get_autocast_dtype as get_autocast_dtype
from oarlock.amp.casting import get_autocast_gpu_dtype as get_autocast_gpu_dtype
from oarlock.amp.casting import is_autocast_enabled as is_autocast_enabled
from oarlock.amp.casting import is_bfloat16_supported as is_bfloat16_supported
from oarlock.amp.casting import is_float16_supported as is_float16_supported
from . import debugging as debugging
grad_scaler: Any
