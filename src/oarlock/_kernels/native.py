"""The door to the C++ kernels."""

from collections.abc import Callable
from typing import Any


def use_buffer_cache() -> None:
    """Make NumPy allocate from the buffer cache in the current context."""


def elementwise(name: str) -> Callable[..., Any]:
    """The native loop of that name. It returns None for arrays that it does not serve."""
    return lambda *arrays: None
