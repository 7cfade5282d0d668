"""What CuPy knows of the cards, and of their streams and events."""

from types import SimpleNamespace
from typing import Any

import cupy

device = cupy.cuda.Device  # a context manager, which makes a GPU the current one
runtime = cupy.cuda.runtime
current_stream = cupy.cuda.get_current_stream
elapsed_time = cupy.cuda.get_elapsed_time
from_dlpack = cupy.from_dlpack
shared_array = cupy.asarray


def properties() -> dict[str, Any]:
    found = runtime.getDeviceProperties(cupy.cuda.get_device_id())
    return {
        "name": found["name"].decode(),
        "major": found["major"],
        "minor": found["minor"],
        "total_memory": found["totalGlobalMem"],
        "multi_processor_count": found["multiProcessorCount"],
    }


def empty_cache() -> None:
    cupy.get_default_memory_pool().free_all_blocks()


def new_stream(urgent: bool) -> Any:
    return cupy.cuda.Stream(priority=-1 if urgent else 0)


def external_stream(pointer: int) -> Any:
    return cupy.cuda.Stream.from_external(SimpleNamespace(__cuda_stream__=lambda: (0, pointer)))


def new_event(timed: bool, blocking: bool, interprocess: bool) -> Any:
    return cupy.cuda.Event(block=blocking, disable_timing=not timed, interprocess=interprocess)
