"""What is known about writes to each block of memory.

Note [Versions]
Tape nodes and writes draw their times from one clock. A node is stale if memory that it saved has
a later write, so saving a tensor costs nothing, and every alias of the memory counts, however it
came about. Only memory that was written to, or has a mirror, has a record.

Note [Mirrors]
A view may have to be a copy: a reshape of channels-last memory, or any view on a device that has no
driver for it. The copy and its source mirror each other: a write to one is repeated in the other.
"""

import collections
import itertools
import weakref
from collections.abc import Callable
from typing import Any

import numpy as np

from oarlock._backends.arrays import Array, owner
from oarlock._backends.placement import copy_into, on_host
from oarlock._errors import Overwritten

now = itertools.count(1).__next__
REMEMBERED_WRITES = 64  # for each block


class _Clock:
    last_write = 0


clock = _Clock()


class _Record:
    __slots__ = ("copies", "keeper", "source", "times", "version", "view")

    def __init__(self, array: Array) -> None:
        key, records = id(array), _records
        self.keeper = weakref.ref(array, lambda _: records.pop(key, None))
        self.version = 0
        self.times: collections.deque[int] = collections.deque(maxlen=REMEMBERED_WRITES)
        self.source: Array = None
        self.view: Any = None  # gives the part of the source, on the host, that this is a copy of
        self.copies: Any = ()  # once it has one, its mirrors by id, held weakly


_records: dict[int, _Record] = {}


def _record(array: Array) -> _Record:
    root = owner(array)
    return _records.get(id(root)) or _records.setdefault(id(root), _Record(root))


def version(array: Array) -> int:
    """How often the memory was written to."""
    record = _records.get(id(owner(array)))
    return record.version if record else 0


def last_written(array: Array) -> int:
    """The time of the latest write to memory that has had one."""
    return _record(array).times[-1]


def writes_since(array: Array, time: int) -> int:
    """How many of the remembered writes came after `time`."""
    record = _records.get(id(owner(array)))
    if record is None or not record.times or record.times[-1] < time:
        return 0
    return sum(written > time for written in record.times)


def check_unwritten(array: Array, time: int, caller: str) -> None:
    """Refuse an array that was saved for backward at `time`, and has been written to since."""
    if writes := writes_since(array, time):
        present = version(array)
        raise Overwritten(
            f"{caller}: backward needs a tensor of shape {list(array.shape)} that was written to "
            f"after the forward pass, received tensor_version:{present} != "
            f"wrapper_version_snapshot:{present - writes}"
        )


def take_versions(new: Array, old: Array) -> None:
    """Count the past writes to `old` as writes to `new`, which replaces it."""
    record = _record(new)
    record.version, record.times = _record(old).version, _record(old).times.copy()


def alias(base: Array, view: Array) -> None:
    """Count the writes to `view` as writes to `base`, although it does not name its owner."""
    _records[id(view)] = _record(base)
    weakref.finalize(view, lambda key, _base: _records.pop(key, None), id(view), base)


def mirror(source: Array, copy: Array, view: Callable[[Array], Array]) -> None:
    """`copy` holds `view(source)`, or is a view of a whole copy of it. See Note [Mirrors]."""
    own, record = _record(copy), _record(source)
    if own is record:
        return
    own.source = source
    own.view = view if owner(copy) is copy else np.ravel
    record.copies = record.copies or weakref.WeakValueDictionary()
    record.copies[id(owner(copy))] = owner(copy)


def mark_written(*arrays: Array, origin: _Record | None = None) -> None:
    """Count a write to each array, and repeat it in its mirrors other than `origin`."""
    clock.last_write = time = now()
    for array in arrays:
        record = _records.get(id(array)) or _record(array)
        record.version += 1
        record.times.append(time)
        if record.copies or record.source is not None:
            _repeat_in_mirrors(array, record, origin)


def _repeat_in_mirrors(array: Array, record: _Record, origin: _Record | None) -> None:
    if record.source is not None and _record(record.source) is not origin:
        part = record.view(whole := on_host(record.source).copy())
        part[...] = on_host(owner(array)).reshape(part.shape)
        copy_into(record.source, whole)
        mark_written(record.source, origin=record)
    for copy in [*record.copies.values()] if record.copies else ():
        if _record(copy) is not origin:
            part = _record(copy).view(on_host(_record(copy).source))
            copy_into(copy, part.reshape(copy.shape))
            mark_written(copy, origin=record)


def mirror_count(array: Array) -> int:
    """How many mirrors the memory has. For a mirror, how many its first source has."""
    record = _records.get(id(owner(array)))
    while record is not None and record.source is not None:
        record = _record(record.source)
    return len(record.copies) if record else 0


def is_mirror(array: Array) -> bool:
    record = _records.get(id(owner(array)))
    return record is not None and (record.source is not None or bool(record.copies))
