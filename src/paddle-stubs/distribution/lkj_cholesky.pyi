# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.distribution.multivariate import LKJCholesky as LKJCholesky
def __getattr__(name: _builtins.str) -> Any: ...
