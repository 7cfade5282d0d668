"""Devices, memory, streams and events. All work is done at once."""

import collections as _collections
import threading as _threading
import time as _time
import types as _types

_CARDS = 2
_PROCESSORS = 132
_CAPACITY = 2**28
_counts = _collections.Counter()  # of "waits", "uploads", "launches", and kernels by name
_blocks = {}  # of each kernel's last launch


class _Current(_threading.local):
    def __init__(self):
        self.gpu, self.streams = 0, {}


_current = _Current()


def get_device_id():
    return _current.gpu


class Device:
    compute_capability = "80"
    cublas_handle = property(lambda self: 1000 + self.id)

    def __init__(self, device=None):
        self.id = _current.gpu if device is None else device
        self._outer = []

    def use(self):
        assert 0 <= self.id < _CARDS
        _current.gpu = self.id

    def __enter__(self):
        self._outer.append(_current.gpu)
        self.use()

    def __exit__(self, *error):
        _current.gpu = self._outer.pop()

    def synchronize(self):
        _counts["waits"] += 1


class _Block:
    def __init__(self, size):
        self.size, self._gpu, self._pool, self.ptr = size, _current.gpu, _pool, size and id(self)
        _pool._used[self._gpu] += size
        _pool._held[self._gpu] = max(_pool._held[self._gpu], _pool._used[self._gpu])

    def __del__(self):
        self._pool._used[self._gpu] -= self.size


class UnownedMemory:
    def __init__(self, ptr, size, owner, device_id=-1):
        self.ptr, self.size, self._owner = ptr, size, owner


class MemoryPointer:
    def __init__(self, mem, offset):
        self.mem, self.ptr = mem, mem.ptr + offset


class MemoryPool:
    def __init__(self):
        self._used, self._held = [0] * _CARDS, [0] * _CARDS
        self._limit = _CAPACITY

    def malloc(self, size):
        if self.used_bytes() + size > self._limit:
            raise MemoryError(f"Out of memory allocating {size:,} bytes")
        return MemoryPointer(_Block(-(-size // 512) * 512), 0)

    def used_bytes(self):
        return self._used[_current.gpu]

    def total_bytes(self):
        return self._held[_current.gpu]

    def free_all_blocks(self):
        self._held[_current.gpu] = self.used_bytes()

    def set_limit(self, size=None):
        self._limit = size or _CAPACITY


_pool = MemoryPool()
_allocators = [_pool.malloc]


def get_allocator():
    return _allocators[-1]


def set_allocator(allocator=None):
    _allocators.append(allocator)


class Event:
    _stream = None
    done = property(lambda self: self._stream is None or self._stream.done)

    def __init__(self, block=False, disable_timing=False, interprocess=False):
        self._timed = not disable_timing

    def record(self, stream=None):
        assert isinstance(stream, Stream | None)
        self._at, self._stream = _time.perf_counter(), stream

    def synchronize(self):
        self._stream = None
        _counts["waits"] += 1


def get_elapsed_time(start_event, end_event):
    assert start_event._timed and end_event._timed
    return 1e3 * (end_event._at - start_event._at)


class Stream:
    done = True  # a test may say otherwise

    def __init__(self, null=False, *, priority=None):
        self.ptr = 0 if null else id(self)

    @classmethod
    def from_external(cls, obj):
        stream = cls()
        _, stream.ptr = obj.__cuda_stream__()
        return stream

    def use(self):
        _current.streams[_current.gpu] = self

    def record(self, event=None):
        (event := event or Event()).record(self)
        return event

    def wait_event(self, event):
        assert isinstance(event, Event)

    def is_capturing(self):
        return False

    def synchronize(self):
        _counts["waits"] += 1


def get_current_stream():
    return _current.streams.get(_current.gpu) or Stream(null=True)


runtime = _types.SimpleNamespace(
    CUDA_R_32F=0,
    CUDA_R_64F=1,
    CUDA_R_16F=2,
    CUDA_R_16BF=14,
    getDeviceCount=lambda: _CARDS,
    memGetInfo=lambda: (_CAPACITY - _pool.total_bytes(), _CAPACITY),
    getDeviceProperties=lambda device: {
        "name": b"Stand-in",
        "major": 8,
        "minor": 0,
        "totalGlobalMem": _CAPACITY,
        "multiProcessorCount": _PROCESSORS,
    },
)
