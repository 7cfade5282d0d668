"""Times ops, their gradient rules and the user's own spans.

Note [Backward belongs to the forward op]
A gradient rule is made of ops, but people ask what the backward of `softmax` costs. So each rule of
a recorded op is wrapped, and timed as a whole under that op's name. What the walk runs besides,
such as adding two gradients, counts as backward under its own name.
"""

import contextlib
import enum
import inspect
import threading
from collections.abc import Callable
from time import perf_counter_ns
from typing import Any, NamedTuple

from oarlock._autograd import walk
from oarlock._core import gpus
from oarlock._core.dispatch import Op
from oarlock._core.state import Mode, state
from oarlock._core.tape import wrap_rules
from oarlock._graph.builder import current_builder, modes_above
from oarlock.device import synchronize

FORWARD, BACKWARD, STEP, USER = "forward", "backward", "step", "user"
INNER = "inner"  # an op within a gradient rule, whose time the rule's event already holds


class Event(NamedTuple):
    name: str
    kind: str
    start: int  # in nanoseconds
    duration: int
    thread: int
    shapes: list[list[int]] | None = None  # of the inputs
    allocated: int = 0  # bytes of new results


def now() -> int:
    """The time once the work so far is done: a GPU runs behind its host."""
    if gpus.started():
        synchronize()
    return perf_counter_ns()


class Log:
    """The events of a run of recorded steps."""

    open: "Log | None" = None  # the one that is being written

    def __init__(self, with_shapes: bool) -> None:
        self.with_shapes = with_shapes
        self.events: list[Event] = []
        self.rule_depth = 0
        self.allocated = 0

    def add(self, name: str, kind: str, start: int, end: int, *details: Any) -> None:
        thread = threading.get_native_id()
        self.events.append(Event(name, kind, start, end - start, thread, *details))


class Recorder(Mode):
    """Writes the ops that pass through it to the open log."""

    retired = False

    @property
    def watches(self) -> bool:  # type: ignore[override]
        return Log.open is not None

    def attach(self) -> None:
        if self not in modes_above() and current_builder() is None:
            self.outer, state.mode = state.mode, self

    def detach(self) -> None:
        """Within a block such as `auto_cast` it has to stay, since the block will put it back."""
        if state.mode is self:
            state.mode = self.outer

    def apply(self, op: Op, inputs: tuple[Any, ...], attrs: dict[str, Any]) -> Any:
        if self.retired:
            self.detach()
        if self.retired or (log := Log.open) is None:
            return super().apply(op, inputs, attrs)
        start = now()
        out = super().apply(op, inputs, attrs)
        end = now()
        results = out if type(out) is tuple else (out,)
        if all(y._has_data for y in results):  # a graph's op has only been noted
            size = 0 if op.put_back else sum(y._data.nbytes for y in results)
            shapes = [list(x._shape) for x in inputs if x is not None] if log.with_shapes else None
            kind = INNER if log.rule_depth else BACKWARD if _in_backward() else FORWARD
            log.allocated += size
            log.add(op.name, kind, start, end, shapes, size)
            _time_rules(op.name, results)
        return out


def _in_backward() -> bool:
    """Read from the stack, so that the walk pays nothing for a profiler that is off."""
    frame = inspect.currentframe()
    while frame is not None and frame.f_globals is not vars(walk):
        frame = frame.f_back
    return frame is not None


def _time_rules(name: str, results: tuple[Any, ...]) -> None:
    """See Note [Backward belongs to the forward op]."""
    if node := next((y._node for y in results if y._node is not None), None):
        wrap_rules(node, lambda rule: _timed(name, rule))


def _timed(name: str, rule: Callable[..., Any]) -> Callable[..., Any]:
    def run(*args: Any) -> Any:
        if (log := Log.open) is None or log.rule_depth:
            return rule(*args)
        before, start = log.allocated, now()
        log.rule_depth += 1
        try:
            return rule(*args)
        finally:
            log.rule_depth -= 1
            log.add(name, BACKWARD, start, now(), None, log.allocated - before)

    return run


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
    """A named span in the profile: a `with` block, a decorator, or from `begin` to `end`."""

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

    def __enter__(self) -> "RecordEvent":
        self.begin()
        return self

    def __exit__(self, *error: Any) -> None:
        self.end()
