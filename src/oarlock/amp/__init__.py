"""Mixed precision. On a CPU it does nothing, so scripts written for a GPU run and converge.

`FLAGS_use_cpu_bfloat16` makes it cast there too, where the dtype is bfloat16.
"""

from oarlock._core.docstrings import explain as _explain
from oarlock.amp import debugging
from oarlock.amp.casting import (
    auto_cast,
    autocast,
    decorate,
    get_autocast_cpu_dtype,
    get_autocast_dtype,
    get_autocast_gpu_dtype,
    is_autocast_enabled,
    is_bfloat16_supported,
    is_float16_supported,
)
from oarlock.amp.scaler import GradScaler

__all__ = [
    "GradScaler", "auto_cast", "debugging", "decorate", "get_autocast_cpu_dtype",
    "get_autocast_dtype", "get_autocast_gpu_dtype", "is_autocast_enabled", "is_bfloat16_supported",
    "is_float16_supported",
]  # fmt: skip

# Paddle's inner names, which libraries import.
amp_guard, amp_decorate, amp_state, AmpScaler = auto_cast, decorate, is_autocast_enabled, GradScaler

_explain(globals())
