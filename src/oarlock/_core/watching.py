"""Tells the watchers, such as the profiler and the NaN check, of the work that is done.

A watcher gives a context manager for each event, within which the work runs. So it can look before
and after, and raise, but has no say in what runs.
"""

import contextlib
import enum
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from oarlock._backends.arrays import Array
from oarlock._core.context import context, watchers


class Work(enum.Enum):
    OP = "an eager op"
    IN_PLACE = "an op that writes its results over its inputs"
    LAUNCH = "an instruction of a graph, interpreted or in a plan"
    RULE = "the gradient rules of one op"
    BACKWARD = "a whole backward pass"


@dataclass(eq=False)
class Event:
    work: Work
    name: str = ""
    op: Any = None
    inputs: Sequence[Array] = ()  # with None for one that is absent
    attrs: dict[str, Any] = field(default_factory=dict)
    line: str = ""
    results: Sequence[Array] | None = None  # of an op, once it has run; None if it has declined


def is_watched() -> bool:
    return bool(watchers) and not context.hidden


def watched(event: Event, run: Callable[[], Any]) -> Any:
    """`run()`, which does the work of `event`."""
    with contextlib.ExitStack() as stack:
        for watcher in list(watchers.values()):
            stack.enter_context(watcher(event))
        out = run()
        event.results = out if out is None or isinstance(out, tuple | list) else [out]
    return out
