# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

distributed_strategy: Any
role_maker: Any
from . import topology as topology
def __getattr__(name: _builtins.str) -> Any: ...
