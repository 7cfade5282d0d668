"""The values that `set_value` replaced, for a backward pass that still needs them.

Note [Undoing writes]
Saving a tensor leaves no mark on it, so nobody knows whether the tape holds what `set_value` is
about to replace. Its latest old values are therefore kept, up to a fixed size. Backward winds a
saved tensor back through them, and raises as for any write if one is not there.
"""

import collections
import threading
from typing import Any, NamedTuple

from oarlock._autograd.writes import overwrite
from oarlock._backends.arrays import Array, owner
from oarlock._backends.placement import copy_into
from oarlock._core import memory
from oarlock._core.context import has_values, recording
from oarlock._core.tensor import Tensor, wrap

MAX_BYTES = 2**26
_ENTRY_BYTES = 2**12  # so that many small entries are bounded too


class _Entry(NamedTuple):
    time: int
    array: Array
    old: Array

    @property
    def cost(self) -> int:
        return owner(self.array).nbytes + _ENTRY_BYTES  # it keeps all of that memory alive


class _Log(collections.deque[_Entry]):
    size = 0


_log, _lock = _Log(), threading.Lock()


def overwrite_undoably(x: Tensor, new: Tensor) -> None:
    """Give `x` the value of `new`, off the tape, and keep what that replaces."""
    with recording(False):
        if not (x._has_data and has_values()) or owner(x._data).nbytes > MAX_BYTES:
            overwrite(x, new)
            return
        old = x._data.copy("K")
        overwrite(x, new)
    entry = _Entry(memory.last_written(x._data), x._data, old)
    with _lock:
        _log.append(entry)
        _log.size += entry.cost
        while _log.size > MAX_BYTES:
            _log.size -= _log.popleft().cost


def array_as_saved(array: Array, time: int, caller: str) -> Array:
    """What `array` held at `time`. Raises if a later write cannot be undone."""
    if not (writes := memory.writes_since(array, time)):
        return array
    with _lock:
        later = [x for x in _log if x.time > time and owner(x.array) is owner(array)]
        if len(later) != writes or writes == memory.REMEMBERED_WRITES:
            memory.check_unwritten(array, time, caller)
        # The writes went through other views of the memory, so it is wound back in place.
        present = [entry.array.copy("K") for entry in later]
        try:
            for entry in reversed(later):
                copy_into(entry.array, entry.old)
            return array.copy("K")
        finally:
            for entry, value in zip(later, present, strict=True):
                copy_into(entry.array, value)


def as_saved(x: Any, time: int, caller: str) -> Any:
    """`x`, or if it is a tensor that was written to after `time`, its value at that time."""
    if not isinstance(x, Tensor) or not x._has_data:
        return x
    array = array_as_saved(x._data, time, caller)
    return x if array is x._data else wrap(array, x._node)
