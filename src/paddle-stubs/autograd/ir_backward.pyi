# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.base.ir import calc_gradient as calc_gradient
from oarlock.base.ir import grad as grad
def __getattr__(name: _builtins.str) -> Any: ...
