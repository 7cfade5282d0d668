"""What CuPy knows of the cards, and of their streams and events."""

import functools
from types import SimpleNamespace
from typing import Any

import cupy

from oarlock._backends.cuda import streams

device = cupy.cuda.Device  # a context manager, which makes a GPU the current one
runtime = cupy.cuda.runtime
current_stream = cupy.cuda.get_current_stream
use_stream = streams.use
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


def processors() -> int:
    """The multiprocessors of the current GPU."""
    return _processors(cupy.cuda.get_device_id())


@functools.cache
def _processors(gpu: int) -> int:
    return runtime.getDeviceProperties(gpu)["multiProcessorCount"]


def empty_cache() -> None:
    streams.release()
    cupy.get_default_memory_pool().free_all_blocks()


def new_stream(urgent: bool) -> Any:
    return cupy.cuda.Stream(priority=-1 if urgent else 0)


def external_stream(pointer: int) -> Any:
    return cupy.cuda.Stream.from_external(SimpleNamespace(__cuda_stream__=lambda: (0, pointer)))


def new_event(timed: bool, blocking: bool, interprocess: bool) -> Any:
    return cupy.cuda.Event(block=blocking, disable_timing=not timed, interprocess=interprocess)
