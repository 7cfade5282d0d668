# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

meta_parallel_base: Any
parallel_layers: Any
pipeline_parallel: Any
sharding: Any
sharding_parallel: Any
tensor_parallel: Any
def __getattr__(name: _builtins.str) -> Any: ...
