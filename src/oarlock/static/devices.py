"""Places, and the blocks that label a part of a Program."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Iterator, Sequence

from oarlock._backends import places


def cpu_places(device_count: int | None = None) -> list[places.Place]:
    """A list of `device_count` CPU places: by default `$CPU_NUM`, or one."""
    count = int(os.environ.get("CPU_NUM", 1)) if device_count is None else device_count
    return [places.CPUPlace()] * count


def cuda_places(device_ids: Sequence[int] | int | None = None) -> list[places.Place]:
    """The places of the GPUs `device_ids`, or of the first. It raises for one that is not there."""
    ids = [device_ids or 0] if isinstance(device_ids, int | None) else device_ids
    return [places.to_place(f"gpu:{index}") for index in ids]


@contextlib.contextmanager
def device_guard(device: str | None = None) -> Iterator[None]:
    """Checks that `device`, such as "cpu" or "gpu:0", is there.

    It has no other effect, since a Program runs on one device.
    """
    places.to_place(device or None)
    yield


@contextlib.contextmanager
def name_scope(prefix: str | None = None) -> Iterator[None]:
    """A block whose ops Paddle's debugging tools label with `prefix`.

    It has no effect here, where each op knows its line of source.
    """
    if not isinstance(prefix, str | None):
        raise TypeError(f"name_scope: prefix must be a string, got {type(prefix).__name__}")
    yield
