"""Keeps memory from being reused while another stream may still read it.

Note [Memory and streams]
CuPy's pool gives a freed block to the next array of the stream that it was made on, whatever the
others are doing. That is safe if either of them is the default stream, which CUDA orders with ours.
So a block that was made on another goes back only when the rest have done what they had been given.
"""

import collections
import weakref
from typing import Any

import cupy

_used: dict[int, Any] = collections.defaultdict(weakref.WeakValueDictionary)  # by GPU, then by id
_held: collections.deque[tuple[list[Any], Any]] = collections.deque()  # events, and what they hold


def use(stream: Any) -> None:
    """Send this thread's ops to `stream`, which is of the current GPU."""
    if (previous := cupy.cuda.get_current_stream()).ptr:  # it counts until its work is done
        _held.append(([previous.record()], previous))
    if stream.ptr:
        _used[cupy.cuda.get_device_id()][id(stream)] = stream
    stream.use()


class _Lease:
    def __init__(self, block: Any, stream: int) -> None:
        self.block, self.stream, self.gpu = block, stream, cupy.cuda.get_device_id()

    def __del__(self) -> None:
        if others := [each for each in _used[self.gpu].values() if each.ptr != self.stream]:
            with cupy.cuda.Device(self.gpu):
                _held.append(([each.record() for each in others], self.block))


def guarded(block: Any) -> Any:
    """A pointer to a block that the pool has just given. See Note [Memory and streams]."""
    if not _used or not block.ptr or not (stream := cupy.cuda.get_current_stream().ptr):
        return block
    lease = _Lease(block, stream)
    memory = cupy.cuda.UnownedMemory(block.ptr, block.mem.size, lease, lease.gpu)
    return cupy.cuda.MemoryPointer(memory, 0)


def release(wait: bool = False) -> None:
    """Give the pool the blocks that no stream can be reading."""
    while _held:
        try:
            events, _ = oldest = _held.popleft()
        except IndexError:  # another thread took it
            return
        if wait:
            for event in events:
                event.synchronize()
        elif not all(event.done for event in events):
            return _held.appendleft(oldest)
