"""Places, and the blocks that label a part of a Program."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from typing import Any

from oarlock._backends import places


def cpu_places(device_count: int | None = None) -> list[Any]:
    """That many CPU places: by default `$CPU_NUM`, or one."""
    count = int(os.environ.get("CPU_NUM", 1)) if device_count is None else device_count
    return [places.CPUPlace()] * count


def cuda_places(device_ids: Sequence[int] | int | None = None) -> list[Any]:
    """The places of these GPUs, or of the first. It raises for one that is not there."""
    ids = [device_ids or 0] if isinstance(device_ids, int | None) else device_ids
    return [places.to_place(f"gpu:{index}") for index in ids]


@contextlib.contextmanager
def device_guard(device: str | None = None) -> Iterator[None]:
    """Checks that the device is there. A Program runs on one device, so it has no other effect."""
    places.to_place(device or None)
    yield


@contextlib.contextmanager
def name_scope(prefix: str | None = None) -> Iterator[None]:
    """A label for Paddle's debugging tools. It has no effect: each op has its line of source."""
    if not isinstance(prefix, str | None):
        raise TypeError(f"name_scope: prefix must be a string, got {type(prefix).__name__}")
    yield
