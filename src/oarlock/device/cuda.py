"""NVIDIA GPUs: what they are, their memory, their streams and their random state."""

from __future__ import annotations

from collections.abc import Sequence

from oarlock._core.docstrings import explain as _explain
from oarlock._core.random import GeneratorState, default_generator
from oarlock._errors import InvalidArgument
from oarlock.device._cards import (
    device_count,
    get_device_capability,
    get_device_name,
    get_device_properties,
    synchronize,
)
from oarlock.device._memory import (
    empty_cache,
    max_memory_allocated,
    max_memory_reserved,
    memory_allocated,
    memory_reserved,
    memory_summary,
    reset_max_memory_allocated,
    reset_max_memory_reserved,
    vmm_compact,
)
from oarlock.device._streams import Event, Stream, current_stream, stream_guard

__all__ = [
    "Event", "Stream", "current_stream", "device_count", "empty_cache", "get_device_capability",
    "get_device_name", "get_device_properties", "max_memory_allocated", "max_memory_reserved",
    "memory_allocated", "memory_reserved", "memory_summary", "reset_max_memory_allocated",
    "reset_max_memory_reserved", "stream_guard", "synchronize", "vmm_compact",
]  # fmt: skip


def get_cuda_rng_state() -> list[GeneratorState]:
    """The random state of each GPU. All devices draw from one generator, so they are equal."""
    return [default_generator.get_state()] * device_count()


def set_cuda_rng_state(state_list: Sequence[GeneratorState]) -> None:
    """Return to `state_list`, which `get_cuda_rng_state` gave."""
    if len(state_list) != device_count():
        raise InvalidArgument(
            f"set_cuda_rng_state: needs a state for each of {device_count()} GPUs, "
            f"got {len(state_list)}"
        )
    if state_list:
        default_generator.set_state(state_list[0])


_explain(globals())
