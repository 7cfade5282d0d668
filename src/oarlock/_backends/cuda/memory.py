"""Copies between devices, page-locked memory, and how much memory is in use."""

import weakref
from collections import Counter
from typing import Any

import cupy
import cupyx
import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.cuda import faults, streams
from oarlock._backends.cuda.launch import holdable

_MOST_STAGED_BYTES = 2**28
_constants: dict[int, dict[Any, Array]] = {}  # by the host array's id, then by GPU and stream


def download(array: Array) -> np.ndarray:
    """A row-major copy on the host. See Note [Faults]."""
    with array.device:
        faults.check()
        return array.get()


def upload(array: Array) -> Array:
    """A row-major copy on the current GPU, of an array on any device."""
    if isinstance(array, cupy.ndarray):
        return cupy.array(array, order="C")
    if array.size == 1 and array.dtype.kind in "biufc":  # as a kernel's argument, it needs no copy
        return cupy.full(array.shape, array.reshape(())[()], array.dtype)
    holdable(array.dtype)
    if 0 < array.nbytes <= _MOST_STAGED_BYTES:
        # Nobody else can write to a pinned copy of our own, so the transfer need not be waited for.
        return cupy.array(pin(array))
    return cupy.array(np.asarray(array, order="C"), blocking=True)


def constant(array: Array) -> Array:
    """The current GPU's copy of an array that never changes, made once. Nothing may write to it."""
    if id(array) not in _constants:
        _constants[id(array)] = {}
        weakref.finalize(array, _constants.pop, id(array), None)
    copies = _constants[id(array)]
    key = cupy.cuda.get_device_id(), cupy.cuda.get_current_stream().ptr
    if key not in copies:
        distinct = array[(*[slice(None if step else 1) for step in array.strides], ...)]
        copies[key] = cupy.broadcast_to(upload(distinct), array.shape)
    return copies[key]


def write(target: Array, source: Array) -> None:
    overlaps = cupy.may_share_memory(target, source)
    cupy.copyto(target, source.copy() if overlaps else source, casting="unsafe")


def write_slice(x: Array, value: Array, *, index: tuple[Any, ...]) -> bool:
    write(x[(*index, ...)], value)
    return True


def pin(array: np.ndarray) -> np.ndarray:
    """A copy in page-locked memory."""
    out = cupyx.empty_pinned((max(array.size, 1),), array.dtype)
    out = out[: array.size].reshape(array.shape)
    out[...] = array
    return out


class Usage:
    """The bytes that CuPy's pool has handed out, or holds, on the current GPU; and their peak."""

    def __init__(self, measure: str) -> None:
        self.now = getattr(cupy.get_default_memory_pool(), measure)
        self._peaks: Counter[int] = Counter()
        self._bounds: dict[int, int] = {}

    def allocated(self, size: int) -> None:
        # Measuring walks the pool, so it is put off while the peak cannot have been passed.
        gpu = cupy.cuda.get_device_id()
        self._bounds[gpu] = self._bounds.get(gpu, self._peaks[gpu]) + size
        if self._bounds[gpu] > self._peaks[gpu]:
            self.peak()

    def peak(self) -> int:
        gpu = cupy.cuda.get_device_id()
        self._bounds[gpu] = self.now()
        self._peaks[gpu] = max(self._peaks[gpu], self._bounds[gpu])
        return self._peaks[gpu]

    def reset_peak(self) -> None:
        self._peaks[cupy.cuda.get_device_id()] = 0
        self.peak()


USAGE = {"allocated": Usage("used_bytes"), "reserved": Usage("total_bytes")}


def set_allocator() -> None:
    """Wrap CuPy's allocator to count and guard its blocks. See Note [Memory and streams]."""
    allocate = cupy.cuda.get_allocator()

    def counted(size: int) -> Any:
        streams.release()
        try:
            pointer = allocate(size)
        except MemoryError:
            streams.release(wait=True)
            pointer = allocate(size)
        for usage in USAGE.values():
            usage.allocated(pointer.mem.size)
        return streams.guarded(pointer)

    cupy.cuda.set_allocator(counted)
