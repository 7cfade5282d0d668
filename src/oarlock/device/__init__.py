"""Which devices there are, and which one tensors are made on.

Shared arguments:
    device: A place, a name such as "cpu" or "gpu:1", or the number of a GPU. None means the current
        device.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

from oarlock._backends import gpus, places, plugins
from oarlock._backends.places import Device, XPUPlace
from oarlock._core.callable_modules import make_callable
from oarlock._core.docstrings import explain as _explain
from oarlock._core.random import GeneratorState, default_generator
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import PlaceLike
from oarlock.device import cuda
from oarlock.device._cards import (
    get_device_capability,
    get_device_name,
    get_device_properties,
    ipc_collect,
)
from oarlock.device._memory import (
    empty_cache,
    max_memory_allocated,
    max_memory_reserved,
    memory_allocated,
    memory_reserved,
    reset_max_memory_allocated,
    reset_max_memory_reserved,
    reset_peak_memory_stats,
)
from oarlock.device._streams import (
    Event,
    Stream,
    StreamContext,
    current_stream,
    get_stream_from_external,
    is_current_stream_capturing,
    set_stream,
    stream_guard,
)
from oarlock.tensor.attribute import (
    BFloat16Tensor,
    BoolTensor,
    ByteTensor,
    CharTensor,
    DoubleTensor,
    FloatTensor,
    HalfTensor,
    IntTensor,
    LongTensor,
    ShortTensor,
)

__all__ = [
    "BFloat16Tensor", "BoolTensor", "ByteTensor", "CharTensor", "DoubleTensor", "Event",
    "FloatTensor", "HalfTensor", "IntTensor", "LongTensor", "ShortTensor", "Stream",
    "StreamContext", "XPUPlace", "cuda", "current_stream", "device", "device_count", "device_guard",
    "get_all_custom_device_type", "get_all_device_type", "get_available_custom_device",
    "get_available_device", "get_cudnn_version", "get_device", "get_device_capability",
    "get_device_name", "get_device_properties", "get_rng_state", "get_stream_from_external",
    "ipc_collect", "is_available", "is_bf16_supported", "is_compiled_with_cinn",
    "is_compiled_with_cuda", "is_compiled_with_custom_device", "is_compiled_with_distribute",
    "is_compiled_with_ipu", "is_compiled_with_rocm", "is_compiled_with_xpu",
    "is_current_stream_capturing", "manual_seed", "max_memory_allocated", "max_memory_reserved",
    "reset_max_memory_allocated", "reset_max_memory_reserved", "reset_peak_memory_stats",
    "set_device", "set_rng_state", "set_stream", "stream_guard", "synchronize",
]  # fmt: skip


def set_device(device: PlaceLike | None) -> places.Place:
    """Make new tensors on `device` from now on, in all threads. One that is not there raises.

    Returns:
        Its place.

    Example:
        >>> previous = paddle.get_device()
        >>> paddle.set_device("cpu")
        Place(cpu)
        >>> _ = paddle.set_device(previous)
    """
    if (place := places.to_place(device)).is_cuda_pinned_place():
        raise InvalidArgument("set_device: needs a device, got gpu_pinned")
    places.set_current_place(place)
    return place


def get_device(input: Tensor | None = None) -> Any:
    """The device on which new tensors are made.

    Args:
        input: A tensor to ask about instead.

    Returns:
        A name such as "cpu" or "gpu:0". For a tensor, the number of its GPU, or -1.

    Example:
        >>> paddle.get_device(), paddle.get_device(paddle.ones([2]))
        ('cpu', -1)
    """
    return places.current_place()._name if input is None else input.get_device()


def set_default_device(device: PlaceLike | None) -> None:
    """`set_device`, under PyTorch's name."""
    set_device(device)


def get_default_device() -> Device:
    """The current device."""
    return Device(get_device())


@contextlib.contextmanager
def device_guard(device: PlaceLike | None) -> Iterator[None]:
    """Make new tensors on `device` within the block."""
    previous = places.current_place()
    set_device(device)
    try:
        yield
    finally:
        set_device(previous)


def device(device: PlaceLike | None = None) -> contextlib.AbstractContextManager[None]:
    """`device_guard`, where None stays on the current device."""
    return device_guard(device)


def synchronize(device: PlaceLike | None = None) -> None:
    """Wait for the device's work. The CPU's is complete when a function returns."""
    with places.placed_on(place := places.to_place(device)):
        place._backend().synchronize()


def manual_seed(seed: int) -> None:
    """Start the random numbers, which all devices share, again from `seed`."""
    default_generator.manual_seed(seed)


def get_rng_state(device: PlaceLike | None = None) -> GeneratorState:
    """The state of a device's random numbers."""
    places.to_place(device)
    return default_generator.get_state()


def set_rng_state(new_state: GeneratorState, device: PlaceLike | None = None) -> None:
    """Continue a device's random numbers from `new_state`, which `get_rng_state` gave."""
    places.to_place(device)
    default_generator.set_state(new_state)


def device_count() -> int:
    """How many accelerators there are. The CPU does not count."""
    return len(get_available_device())


def is_available() -> bool:
    """Whether there is an accelerator."""
    return device_count() > 0


def is_bf16_supported(including_emulation: bool = True) -> bool:
    """Whether there is an accelerator that computes in bfloat16.

    Without `including_emulation`, that takes a compute capability of at least 8.0.
    """
    return gpus.count() > 0 and (including_emulation or get_device_capability() >= (8, 0))


def get_available_device() -> list[str]:
    """The names of the accelerators."""
    return [f"gpu:{index}" for index in range(gpus.count())] + get_available_custom_device()


def get_all_device_type() -> list[str]:
    """The kinds of the accelerators."""
    return sorted({name.partition(":")[0] for name in get_available_device()})


def get_available_custom_device() -> list[str]:
    """The names of the devices that installed plug-ins offer."""
    kinds = get_all_custom_device_type()
    return [f"{kind}:{index}" for kind in kinds for index in range(plugins.backend(kind).count())]


def get_all_custom_device_type() -> list[str]:
    """The kinds of device that installed plug-ins offer."""
    return sorted(plugins.offered())


def get_cudnn_version() -> int | None:
    """That of the cuDNN which convolutions use, or None."""
    found = gpus.count() and gpus.kernels("cudnn").library()
    return found.cudnnGetVersion() if found else None


def is_compiled_with_cuda() -> bool:
    """Whether a GPU can be used.

    Returns:
        True if CuPy is installed and finds a card.

    Example:
        >>> device = "gpu" if paddle.is_compiled_with_cuda() else "cpu"
        >>> paddle.ones([2]).to(device).tolist()
        [1.0, 1.0]
    """
    return gpus.count() > 0


def is_compiled_with_custom_device(device_type: str) -> bool:
    """Whether a plug-in is installed for the kind of device `device_type`, such as "npu"."""
    return device_type in get_all_custom_device_type()


def is_compiled_with_distribute() -> bool:
    """True: `paddle.distributed` is there."""
    return True


def is_compiled_with_xpu() -> bool:
    """False: there is no such back end."""
    return False


is_compiled_with_rocm = is_compiled_with_ipu = is_compiled_with_cinn = is_compiled_with_xpu


make_callable(__name__, Device)


_convert_to_place = places.to_place

_explain(globals())
