"""The functions that read or change something which no graph holds."""

from collections.abc import Callable
from types import CodeType
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., Any])

OUTSIDE: set[CodeType] = set()


def outside_graphs(function: F) -> F:
    """Declare that a graph cannot stand for a call of `function`, so `to_static` replays none."""
    OUTSIDE.add(function.__code__)
    return function
