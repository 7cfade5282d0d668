# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.hapi.model import Model as Model
from oarlock.hapi.inspection import flops as flops
from oarlock.hapi.inspection import summary as summary
callbacks: Any
dynamic_flops: Any
hub: Any
model_summary: Any
