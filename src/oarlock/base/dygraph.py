"""Eager mode under its legacy name."""

import contextlib
from collections.abc import Iterator
from typing import Any

from oarlock._graph.program import disable_static, enable_static, in_static_mode


@contextlib.contextmanager
def guard(place: Any = None) -> Iterator[None]:
    """Run ops at once within the block."""
    was_static = in_static_mode()
    disable_static(place)
    try:
        yield
    finally:
        if was_static:
            enable_static()
