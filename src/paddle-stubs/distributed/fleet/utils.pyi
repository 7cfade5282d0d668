# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.distributed.recompute import recompute as recompute
fs: Any
hybrid_parallel_inference: Any
hybrid_parallel_util: Any
log_util: Any
mix_precision_utils: Any
sequence_parallel_utils: Any
tensor_fusion_helper: Any
tensor_parallel_utils: Any
timer_helper: Any
def __getattr__(name: _builtins.str) -> Any: ...
