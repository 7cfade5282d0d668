"""The names of Paddle's compiled core."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any

import numpy as np

from oarlock._autograd.listening import after_next_backward
from oarlock._backends.native import loading
from oarlock._backends.places import CPUPlace, CUDAPinnedPlace, CUDAPlace, CustomPlace, Place
from oarlock._core import dtypes
from oarlock._core.context import is_recording, recording, set_recording
from oarlock._core.dtypes import DType as DataType
from oarlock._core.dtypes import VarType
from oarlock._core.random import Generator, GeneratorState, default_generator
from oarlock._core.storage import DenseTensor
from oarlock._core.tensor import EagerTensor, Tensor, wrap
from oarlock._errors import Unsupported
from oarlock._typing import DTypeLike
from oarlock.device import (
    _memory,
    get_all_custom_device_type,
    get_available_custom_device,
    is_compiled_with_cuda,
    is_compiled_with_custom_device,
)
from oarlock.device import is_compiled_with_distribute as is_compiled_with_dist
from oarlock.framework.flags import get_flags, set_flags
from oarlock.tensor import interchange
from oarlock.tensor.math import scale


class Flags:
    """`get_flags` and `set_flags` as a mapping."""

    def __getitem__(self, name: str) -> Any:
        return get_flags(name)[name]

    def __setitem__(self, name: str, value: Any) -> None:
        set_flags({name: value})


__all__ = [
    "CPUPlace",
    "CUDAPinnedPlace",
    "CUDAPlace",
    "CustomPlace",
    "get_all_custom_device_type",
    "is_compiled_with_custom_device",
    "DataType",
    "DenseTensor",
    "GeneratorState",
    "Place",
    "VarDesc",
    "eager",
    "is_compiled_with_avx",
    "is_compiled_with_cuda",
    "is_compiled_with_dist",
]


def is_float16_supported(place: Place) -> bool:
    """As in Paddle, whether it is worth using there. It works on the CPU too."""
    return place.is_gpu_place()


def is_bfloat16_supported(place: Place | None = None) -> bool:
    return True


def supports_bfloat16() -> bool:
    """Whether `auto_cast` casts to it on the CPU."""
    return dtypes.cpu_casts.on


def supports_avx512f() -> bool:
    """Whether the kernels for AVX-512 are in use."""
    return "avx512" in loading.INSTRUCTION_SET


def is_compiled_with_avx() -> bool:
    """Whether the kernels for AVX2 or AVX-512 are in use."""
    return "avx" in loading.INSTRUCTION_SET


def op_support_gpu(name: str) -> bool:
    """Every op runs on a GPU, if there is one."""
    return is_compiled_with_cuda()


def globals() -> Flags:
    """The flags, to read and set by name."""
    return Flags()


def default_cpu_generator() -> Generator:
    return default_generator


def default_cuda_generator(device_id: int) -> Generator:
    """All devices draw their keys from one generator."""
    CUDAPlace(device_id)
    return default_generator


def default_custom_device_generator(place: Place) -> Generator:
    if not place.is_custom_place():
        raise Unsupported(f"default_custom_device_generator: needs a plug-in's device, got {place}")
    return default_generator


def device_memory_stat_current_value(stat_type: str, device_id: int) -> int:
    """The bytes that are "Allocated" or "Reserved" on a GPU."""
    return _memory.figure(stat_type, "now", device_id)


def device_memory_stat_peak_value(stat_type: str, device_id: int) -> int:
    """The most that `device_memory_stat_current_value` has been."""
    return _memory.figure(stat_type, "peak", device_id)


def get_custom_device_count(device_type: str) -> int:
    return sum(name.startswith(f"{device_type}:") for name in get_available_custom_device())


def from_dlpack(capsule: Any) -> DenseTensor:
    return DenseTensor(interchange.from_dlpack(capsule))


def frombuffer(buffer: Any, dtype: DTypeLike, count: int = -1, offset: int = 0) -> Tensor:
    """A flat tensor on the memory of `buffer`, or on a copy if that cannot be written to."""
    array = np.frombuffer(buffer, dtypes.to_numpy(dtype), count, offset)
    return wrap(np.require(array, requirements=["ALIGNED", "WRITEABLE"]))


def size_of_dtype(dtype: DTypeLike) -> int:
    """The bytes of one element."""
    return dtypes.to_numpy(dtype).itemsize


def set_prim_eager_enabled(value: bool, print_flag: bool = False) -> None:
    """Has no effect: every gradient rule is written in primitives already."""


_set_prim_all_enabled = _set_prim_backward_enabled = set_prim_eager_enabled
_set_prim_forward_enabled = set_prim_eager_enabled


def _scale(
    x: Tensor, factor: float, bias: float, bias_after_scale: bool, trace_backward: bool
) -> Tensor:
    with recording(trace_backward):
        return scale(x, factor, bias, bias_after_scale)


_has_grad, _set_has_grad, LoDTensor = is_recording, set_recording, DenseTensor
VarDesc = SimpleNamespace(VarType=VarType)
eager = SimpleNamespace(
    Tensor=EagerTensor, scale=_scale, _add_backward_final_hook=after_next_backward.append
)
