"""Copies between devices, page-locked memory, and how much memory is in use."""

import weakref
from collections import Counter
from typing import Any

import cupy
import cupyx
import numpy as np

from oarlock._kernels import arrays
from oarlock._kernels.arrays import Array, on_gpu, owner
from oarlock._kernels.cuda import faults

_pinned: weakref.WeakValueDictionary[int, np.ndarray] = weakref.WeakValueDictionary()
_constants: dict[int, dict[Any, Array]] = {}  # by the host array's id, then by GPU and stream


def download(array: Array) -> np.ndarray:
    """A row-major copy on the host. See Note [Faults]."""
    with array.device:
        faults.check()
        return array.get()


def upload(array: Array) -> Array:
    """A row-major copy on the current GPU, of an array on any device."""
    if on_gpu(array):
        return cupy.array(array, order="C")
    if array.size == 1 and array.dtype.kind in "biufc":  # as a kernel's argument, it needs no copy
        return cupy.full(array.shape, array.reshape(())[()], array.dtype)
    return cupy.array(np.asarray(array, order="C"), blocking=True)


def constant(array: Array) -> Array:
    """The current GPU's copy of an array that never changes, made once. Nothing may write to it."""
    if id(array) not in _constants:
        _constants[id(array)] = {}
        weakref.finalize(array, _constants.pop, id(array), None)
    copies, key = (
        _constants[id(array)],
        (cupy.cuda.get_device_id(), cupy.cuda.get_current_stream().ptr),
    )
    if key not in copies:
        distinct = array[(*[slice(None if step else 1) for step in array.strides], ...)]
        copies[key] = cupy.broadcast_to(upload(distinct), array.shape)
    return copies[key]


def copy_into(target: Array, source: Array) -> None:
    """Broadcast `source` into `target`, of which at least one is on a GPU."""
    if not on_gpu(target):
        np.copyto(target, download(source), casting="unsafe")
        return
    with target.device:
        beside = on_gpu(source) and source.device.id == target.device.id
        if not beside or cupy.may_share_memory(target, source):
            source = upload(source)
        cupy.copyto(target, source, casting="unsafe")


def pin(array: np.ndarray) -> np.ndarray:
    """A copy in page-locked memory."""
    out = cupyx.empty_pinned((max(array.size, 1),), array.dtype)
    _pinned[id(owner(out))] = owner(out)
    out = out[: array.size].reshape(array.shape)
    out[...] = array
    return out


def is_pinned(array: np.ndarray) -> bool:
    return id(owner(array)) in _pinned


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


def install() -> None:
    """Make CuPy's arrays known to the NumPy kernels, and start watching its allocator."""
    arrays.GPU_MODULES[cupy.ndarray] = cupy
    allocate = cupy.cuda.get_allocator()

    def watched(size: int) -> Any:
        pointer = allocate(size)
        for usage in USAGE.values():
            usage.allocated(pointer.mem.size)
        return pointer

    cupy.cuda.set_allocator(watched)
