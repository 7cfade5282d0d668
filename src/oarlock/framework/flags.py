"""Paddle's global switches."""

from typing import Any

import numpy as np

from oarlock._core import dtypes
from oarlock._core.dispatch import Op
from oarlock._core.errors import InvalidArgument, Unsupported
from oarlock._core.state import Mode, state

# These tune Paddle's speed, memory or messages, or ask for a determinism that we always have.
# They are remembered, and have no effect.
_TUNING = {
    "allocator_strategy": "auto_growth",
    "benchmark": False,
    "call_stack_level": 1,
    "conv_workspace_size_limit": 512,
    "cpu_deterministic": False,
    "cudnn_batchnorm_spatial_persistent": False,
    "cudnn_deterministic": False,
    "cudnn_exhaustive_search": False,
    "eager_delete_scope": True,
    "eager_delete_tensor_gb": 0.0,
    "embedding_deterministic": 0,
    "enable_pir_api": True,
    "enable_pir_in_executor": False,
    "fast_eager_deletion_mode": True,
    "fraction_of_cpu_memory_to_use": 1.0,
    "fraction_of_gpu_memory_to_use": 0.92,
    "gemm_use_half_precision_compute_type": False,
    "max_inplace_grad_add": 0,
    "memory_fraction_of_eager_deletion": 1.0,
    "paddle_num_threads": 1,
    "prim_all": False,
    "sort_sum_gradient": False,
    "use_mkldnn": False,
    "use_onednn": False,
    "use_system_allocator": False,
}
# These would change results, and can have only this value.
_FIXED = {"check_nan_inf_level": 0, "set_to_1d": False, "use_stride_kernel": True}
_NAN_CHECK = "FLAGS_check_nan_inf"

_values: dict[str, Any] = {f"FLAGS_{name}": value for name, value in (_TUNING | _FIXED).items()}


class _NanCheck(Mode):
    watches = True

    def apply(self, op: Op, inputs: tuple[Any, ...], attrs: dict[str, Any]) -> Any:
        out = super().apply(op, inputs, attrs)
        for y in out if type(out) is tuple else (out,):
            if y._has_data and dtypes.is_inexact(y._dtype) and not np.isfinite(y._data).all():
                raise RuntimeError(f"{op.name}: gave NaN or infinity, and {_NAN_CHECK} is set")
        return out


_nan_check = _NanCheck()


def _checks_nan() -> bool:
    mode = state.mode
    while mode is not None and mode is not _nan_check:
        mode = mode.outer
    return mode is not None


def _switch_nan_check(on: bool) -> None:
    if on == _checks_nan():
        return
    if state.mode not in (None, _nan_check):
        raise Unsupported(f"set_flags: {_NAN_CHECK} can be switched only in plain eager mode")
    state.mode = _nan_check if on else None


def _check_names(names: Any, caller: str) -> None:
    if unknown := [name for name in names if name not in _values and name != _NAN_CHECK]:
        raise InvalidArgument(f"{caller}: there is no flag {unknown[0]!r}")


def get_flags(flags: Any) -> dict[str, Any]:
    """The value of a flag, or of each in a list, by name."""
    if not isinstance(flags, str | list | tuple):
        raise TypeError(f"get_flags: needs a name or a list of them, got {type(flags).__name__}")
    _check_names(names := [flags] if isinstance(flags, str) else flags, "get_flags")
    return {name: _checks_nan() if name == _NAN_CHECK else _values[name] for name in names}


def set_flags(flags: dict[str, Any]) -> None:
    """Set flags by name. Those that only tune Paddle's speed or memory have no effect.

    `FLAGS_check_nan_inf` makes each eager op of this thread raise if it gives NaN or infinity.
    """
    if not isinstance(flags, dict):
        raise TypeError(f"set_flags: needs a dict, got {type(flags).__name__}")
    _check_names(flags, "set_flags")
    for name, only in _FIXED.items():
        if flags.get(f"FLAGS_{name}", only) != only:
            raise Unsupported(f"set_flags: FLAGS_{name} can only be {only}")
    if _NAN_CHECK in flags:
        _switch_nan_check(bool(flags[_NAN_CHECK]))
    _values.update(flags)
