"""`paddle.device` under the names of `torch.cuda`."""

from __future__ import annotations

from typing import Any

from oarlock import device as _device
from oarlock._backends import gpus, places
from oarlock._core.docstrings import explain as _explain
from oarlock._errors import Unsupported
from oarlock._typing import PlaceLike
from oarlock.device import (
    BFloat16Tensor,
    BoolTensor,
    ByteTensor,
    CharTensor,
    DoubleTensor,
    Event,
    FloatTensor,
    HalfTensor,
    IntTensor,
    LongTensor,
    ShortTensor,
    Stream,
    StreamContext,
    current_stream,
    empty_cache,
    get_device_capability,
    get_device_name,
    get_device_properties,
    get_rng_state,
    get_stream_from_external,
    ipc_collect,
    is_bf16_supported,
    is_current_stream_capturing,
    manual_seed,
    max_memory_allocated,
    max_memory_reserved,
    memory_allocated,
    memory_reserved,
    reset_peak_memory_stats,
    set_rng_state,
    set_stream,
)
from oarlock.device._cards import card, device_count, synchronize
from oarlock.device._memory import mem_get_info

__all__ = [
    "BFloat16Tensor", "BoolTensor", "ByteTensor", "CharTensor", "DoubleTensor", "Event",
    "FloatTensor", "HalfTensor", "IntTensor", "LongTensor", "ShortTensor", "Stream",
    "StreamContext", "check_error", "cudart", "current_device", "current_stream", "device",
    "device_count", "empty_cache", "get_device_capability", "get_device_name",
    "get_device_properties", "get_rng_state", "get_stream_from_external", "ipc_collect",
    "is_available", "is_bf16_supported", "is_initialized", "manual_seed", "manual_seed_all",
    "max_memory_allocated", "mem_get_info", "memory_allocated", "memory_reserved",
    "reset_peak_memory_stats", "set_device", "set_rng_state", "set_stream", "stream", "synchronize",
]  # fmt: skip

manual_seed_all = manual_seed  # all devices draw from one generator
device, stream = _device.device, StreamContext


class CudaError(RuntimeError):
    """A call of the CUDA runtime failed."""


def current_device() -> int:
    """The number of the current GPU; 0 while tensors are made on the CPU."""
    return places.current_place().gpu_device_id()


def is_available() -> bool:
    """Whether there is a GPU."""
    return device_count() > 0


def set_device(device: PlaceLike | None) -> None:
    """Make new tensors on `device`, which is the number, the name or the place of a GPU."""
    _device.set_device(device)


def is_initialized() -> bool:
    """Whether a GPU has been asked for."""
    return gpus.started()


def cudart() -> Any:
    """CuPy's bindings of the CUDA runtime. They raise for an error, rather than return its code."""
    with card(None) as cards:
        if cards is None:
            raise Unsupported("cudart: there is no CUDA runtime under OARLOCK_DEVICE=cpu")
        return cards.runtime


def check_error(res: int) -> None:
    """Raise unless `res` is the CUDA runtime's code for success."""
    if res:
        raise CudaError(f"the CUDA runtime returned the error {int(res)}")


_explain(globals())
