"""Paddle's global switches."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import Any

from oarlock._backends import gpus
from oarlock._backends.native import lib
from oarlock._core import dtypes
from oarlock._core.context import set_watcher, watchers
from oarlock._errors import InvalidArgument, Unsupported
from oarlock.framework.numerics import Checker, DebugMode

# These tune Paddle's speed, memory or messages, or ask for a determinism that we always have.
# They are remembered, and have no effect.
_TUNING = {
    "allocator_strategy": "auto_growth",
    "auto_growth_chunk_size_in_mb": 0,
    "benchmark": False,
    "call_stack_level": 1,
    "conv_workspace_size_limit": 512,
    "cpu_deterministic": False,
    "cudnn_batchnorm_spatial_persistent": False,
    "cudnn_deterministic": False,
    "cudnn_exhaustive_search": False,
    "dataloader_use_file_descriptor": False,
    "eager_delete_scope": True,
    "eager_delete_tensor_gb": 0.0,
    "einsum_opt": False,
    "embedding_deterministic": 0,
    "enable_api_kernel_fallback": True,
    "enable_auto_layout_pass": True,
    "enable_cse_in_dy2st": True,
    "enable_pir_in_executor": False,
    "enable_pir_with_pt_in_dy2st": True,
    "fast_eager_deletion_mode": True,
    "fraction_of_cpu_memory_to_use": 1.0,
    "fraction_of_cuda_pinned_memory_to_use": 0.5,
    "fraction_of_gpu_memory_to_use": 0.92,
    "fuse_parameter_groups_size": 1,
    "fuse_parameter_memory_size": -1.0,
    "gemm_use_half_precision_compute_type": False,
    "gpu_memory_limit_mb": 0,
    "initial_cpu_memory_in_mb": 500,
    "initial_gpu_memory_in_mb": 0,
    "inner_op_parallelism": 0,
    "max_inplace_grad_add": 0,
    "memory_fraction_of_eager_deletion": 1.0,
    "new_executor_sequential_run": False,
    "new_executor_serial_run": False,
    "new_executor_static_build": False,
    "new_executor_use_inplace": False,
    "paddle_num_threads": 1,
    "pir_apply_inplace_pass": True,
    "prim_all": False,
    "prim_backward": False,
    "prim_enable_dynamic": False,
    "prim_forward": False,
    "reallocate_gpu_memory_in_mb": 0,
    "sort_sum_gradient": False,
    "use_autotune": False,
    "use_cuda_managed_memory": False,
    "use_mkldnn": False,
    "use_onednn": False,
    "use_pinned_memory": True,
    "use_shm_cache": False,
    "use_stream_safe_cuda_allocator": True,
    "use_stride_compute_kernel": True,
    "use_system_allocator": False,
}
# These would change results, and can have only this value.
_FIXED = {"set_to_1d": False, "use_stride_kernel": True}
NAN_CHECK, _NAN_LEVEL = "FLAGS_check_nan_inf", "FLAGS_check_nan_inf_level"
_NEW_FORMAT, _WINOGRAD = "FLAGS_enable_pir_api", "FLAGS_use_winograd"
_CPU_BFLOAT16 = "FLAGS_use_cpu_bfloat16"
# With their defaults.
_SWITCHES = {_NEW_FORMAT: True, _WINOGRAD: True, _CPU_BFLOAT16: False, **gpus.switches}

_values: dict[str, Any] = {f"FLAGS_{name}": value for name, value in (_TUNING | _FIXED).items()}
_values |= {_NAN_LEVEL: 0, **_SWITCHES}


def _check_names(names: Any, caller: str) -> None:
    if unknown := [name for name in names if name not in _values and name != NAN_CHECK]:
        raise InvalidArgument(f"{caller}: there is no flag {unknown[0]!r}")


def get_flags(flags: str | Sequence[str]) -> dict[str, Any]:
    """The values of `flags`, a name such as "FLAGS_check_nan_inf" or a list of them, by name."""
    if not isinstance(flags, str | list | tuple):
        raise TypeError(f"get_flags: needs a name or a list of them, got {type(flags).__name__}")
    _check_names(names := [flags] if isinstance(flags, str) else flags, "get_flags")
    values = _values | {NAN_CHECK: NAN_CHECK in watchers}
    return {name: values[name] for name in names}


def set_flags(flags: dict[str, Any]) -> None:
    """Set global switches from the dict `flags`. An unknown name raises.

    Those that only tune Paddle's speed or memory have no effect. These have one:

    - `FLAGS_check_nan_inf` makes the first op that gives NaN or infinity raise, with the user's
      line. `FLAGS_check_nan_inf_level` is the number of an `amp.debugging.DebugMode`.
    - With `FLAGS_enable_pir_api` off, models are saved as `.pdmodel`.
    - With `FLAGS_use_winograd` off, no bit of a convolution's result on the CPU depends on what
      lies outside its window.
    - With `FLAGS_use_cpu_bfloat16` on, `amp` casts to bfloat16 on the CPU too.
    - On a GPU, `FLAGS_cublas_allow_tf32` and `FLAGS_cudnn_allow_tf32` let products and convolutions
      of float32 round their operands, and `FLAGS_conv2d_disable_cudnn` keeps convolutions from
      cuDNN.
    """
    if not isinstance(flags, dict):
        raise TypeError(f"set_flags: needs a dict, got {type(flags).__name__}")
    _check_names(flags, "set_flags")
    for name, only in _FIXED.items():
        if flags.get(f"FLAGS_{name}", only) != only:
            raise Unsupported(f"set_flags: FLAGS_{name} can only be {only}")
    if (level := flags.get(_NAN_LEVEL, _values[_NAN_LEVEL])) not in range(len(DebugMode)):
        raise InvalidArgument(f"set_flags: {_NAN_LEVEL} must be 0, 1, 2 or 3, got {level!r}")
    flags = flags | {name: _is_on(name, flags[name]) for name in _SWITCHES if name in flags}
    if NAN_CHECK in flags or _NAN_LEVEL in flags:
        on = _is_on(NAN_CHECK, flags.get(NAN_CHECK, NAN_CHECK in watchers))
        set_watcher(NAN_CHECK, Checker(DebugMode(level)) if on else None)
    _values.update(flags)
    dtypes.cpu_casts.on = _values[_CPU_BFLOAT16]
    lib.allow_winograd(_values[_WINOGRAD])
    gpus.switches.update({name: _values[name] for name in gpus.switches})


def saves_old_format() -> bool:
    return not _values[_NEW_FORMAT]


def _is_on(name: str, value: Any) -> bool:
    if (word := str(value).strip().lower()) not in ("1", "true", "on", "0", "false", "off", ""):
        raise InvalidArgument(f"set_flags: {name} must be true or false, got {value!r}")
    return word in ("1", "true", "on")


def read_environment() -> None:
    """Take the flags that have an effect from the variables of their names."""
    level = os.environ.get(_NAN_LEVEL, "").strip() or "0"
    number = int(level) if level.isdecimal() else level
    set_flags({NAN_CHECK: os.environ.get(NAN_CHECK, False), _NAN_LEVEL: number})
    set_flags({name: os.environ.get(name, "").strip() or on for name, on in _SWITCHES.items()})
