# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.nn.layer.layers import Layer as Layer
from oarlock.nn.layer.layers import Module as Module
def __getattr__(name: _builtins.str) -> Any: ...
