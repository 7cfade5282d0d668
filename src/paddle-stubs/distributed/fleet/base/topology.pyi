# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.distributed.topology import CommunicateTopology as CommunicateTopology
from oarlock.distributed.topology import HybridCommunicateGroup as HybridCommunicateGroup
def __getattr__(name: _builtins.str) -> Any: ...
