# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.distribution.continuous import Chi2 as Chi2
def __getattr__(name: _builtins.str) -> Any: ...
