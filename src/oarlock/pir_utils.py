"""Blocks that choose between Paddle's two IRs. We have one, which serves for both."""

import contextlib
from collections.abc import Iterator

from oarlock._graph.program import disable_static, enable_static, in_static_mode

OldIrGuard = contextlib.nullcontext


@contextlib.contextmanager
def IrGuard() -> Iterator[None]:
    """Static mode within the block."""
    was_static = in_static_mode()
    enable_static()
    try:
        yield
    finally:
        if not was_static:
            disable_static()
