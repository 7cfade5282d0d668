"""Finds the back ends that installed packages offer."""

import functools
from typing import Any

from oarlock._backends.arrays import BACKENDS
from oarlock._backends.base import Backend


@functools.cache
def offered() -> dict[str, Any]:
    """The entry points, by the name of their kind of device."""
    import importlib.metadata  # slow to import, and most programs never ask

    entries = importlib.metadata.entry_points(group="oarlock.backends")
    return {entry.name: entry for entry in entries}


@functools.cache
def backend(kind: str) -> Backend:
    made = offered()[kind].load()()
    made.kind = kind
    return BACKENDS.setdefault(made.array, made)
