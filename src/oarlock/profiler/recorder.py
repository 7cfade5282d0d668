"""Times ops, their gradient rules and the user's own spans.

Note [Backward belongs to the forward op]
A gradient rule is made of ops, but people ask what the backward of `softmax` costs. So the rules of
an op are timed as a whole, under that op's name. What the walk runs besides, such as adding two
gradients, counts as backward under its own name.
"""

from __future__ import annotations

import contextlib
import enum
import threading
from collections.abc import Iterator
from time import perf_counter_ns
from typing import Any, NamedTuple

from oarlock._backends.arrays import BACKENDS
from oarlock._core import watching
from oarlock._core.watching import Work

FORWARD, BACKWARD, STEP, USER = "forward", "backward", "step", "user"
INNER = "inner"  # work within a gradient rule or an op, whose event already holds its time


class Event(NamedTuple):
    name: str
    kind: str
    start: int  # in nanoseconds
    duration: int
    thread: int
    shapes: list[list[int]] | None = None  # of the inputs
    allocated: int = 0  # bytes of new results
    launched: bool = False  # by a graph


def now() -> int:
    """The time once the work so far is done: a device runs behind its host."""
    for backend in BACKENDS.values():
        backend.synchronize()
    return perf_counter_ns()


class Log:
    """The events of a run of recorded steps. It watches the thread that makes it."""

    open: Log | None = None  # the one that is being written

    def __init__(self, with_shapes: bool) -> None:
        self.with_shapes = with_shapes
        self.events: list[Event] = []
        self._thread, self._allocated = threading.get_ident(), 0
        self._kind = FORWARD  # of the next event

    def add(self, name: str, kind: str, start: int, end: int, *details: Any) -> None:
        thread = threading.get_native_id()
        self.events.append(Event(name, kind, start, end - start, thread, *details))

    @contextlib.contextmanager
    def __call__(self, event: watching.Event) -> Iterator[None]:
        if threading.get_ident() != self._thread:
            yield
            return
        kind, before, is_pass = self._kind, self._allocated, event.work is Work.BACKWARD
        try:
            self._kind = BACKWARD if is_pass and kind != INNER else INNER
            start = 0 if is_pass else now()
            yield
        finally:
            self._kind = kind
        if event.work is Work.RULE:
            self.add(event.name, kind, start, now(), None, self._allocated - before)
        elif not is_pass and event.results is not None:
            end, is_new = now(), event.work is not Work.IN_PLACE and not event.op.put_back
            self._allocated += (size := sum(y.nbytes for y in event.results) if is_new else 0)
            shapes = [list(x.shape) for x in event.inputs if x is not None and self.with_shapes]
            self.add(event.name, kind, start, end, shapes, size, event.work is Work.LAUNCH)


class TracerEventType(enum.IntEnum):
    """What a `RecordEvent` marks. Spans of all types are listed together."""

    Operator = 0
    Dataloader = 1
    ProfileStep = 2
    UserDefined = 7
    Forward = 9
    Backward = 10
    Optimization = 11
    Communication = 12
    PythonOp = 13
    PythonUserDefined = 14


class RecordEvent(contextlib.ContextDecorator):
    """A named span in the profile: a `with` block, a decorator, or from `begin` to `end`.

    Args:
        name: What the tables and the trace call it.
        event_type: Has no effect: spans of all types are listed together.
    """

    def __init__(
        self, name: str, event_type: TracerEventType = TracerEventType.PythonUserDefined
    ) -> None:
        self.name, self.event_type = name, event_type
        self._begun: list[tuple[Log | None, int]] = []  # a decorated function may call itself

    def begin(self) -> None:
        """Start the span. It is left out unless a profiler is recording."""
        self._begun.append((Log.open, now() if Log.open else 0))

    def end(self) -> None:
        """End the span."""
        log, start = self._begun.pop() if self._begun else (None, 0)
        if log is not None:
            log.add(self.name, USER, start, now())

    def __enter__(self) -> RecordEvent:
        self.begin()
        return self

    def __exit__(self, *error: Any) -> None:
        self.end()
