"""Shows every op that runs, in any thread, eagerly or in a graph, to whoever asks.

Note [Observers]
Eager ops test only their thread's mode. While there is an observer, that attribute is a property
which gives our mode in place of None, so with no observer nothing is added to any op. Graphs then
run without passes or plans, one instruction at a time.
"""

import contextlib
import threading
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from oarlock._core.dispatch import Op
from oarlock._core.lines import blame_gradients, user_line
from oarlock._core.state import Mode, state
from oarlock._kernels.arrays import Array


class Event(NamedTuple):
    """An op that has run."""

    op: Op
    inputs: Sequence[Array]
    attrs: dict[str, Any]
    results: Sequence[Array]
    line: str


observers: dict[str, Callable[[Event], None]] = {}


class _Kernel(threading.local):
    running = False


_kernel = _Kernel()


@contextlib.contextmanager
def as_one_op() -> Iterator[None]:
    """Hide the eager ops of a composite that serves as a kernel."""
    previous = _kernel.running
    try:
        _kernel.running = True
        yield
    finally:
        _kernel.running = previous


def announce(event: Event) -> None:
    for observer in list(observers.values()):
        observer(event)


class _Observing(Mode):
    watches = True

    def apply(self, op: Op, inputs: tuple[Any, ...], attrs: dict[str, Any]) -> Any:
        if not observers and state.mode is self:  # put back by a block that outlasted them
            state.mode = None
        if not observers or _kernel.running or self.outer is not None:
            return super().apply(op, inputs, attrs)
        with as_one_op():
            out = op.run(inputs, attrs)
        blame_gradients(out, line := user_line())
        arrays = [x._data for x in inputs if x is not None]
        results = [y._data for y in (out if type(out) is tuple else (out,))]
        announce(Event(op, arrays, attrs, results, line))
        return out


_mode = _Observing()
_mode_or_ours = property(
    lambda state: vars(state)["mode"] or _mode,
    lambda state, mode: vars(state).update(mode=None if mode is _mode else mode),
)


def set_observer(name: str, observer: Callable[[Event], None] | None) -> None:
    """Add or replace the observer of that name; None removes it. See Note [Observers]."""
    kind: Any = type(state)
    if observer is not None:
        observers[name] = observer
        kind.mode = _mode_or_ours
    elif observers.pop(name, None) is not None and not observers:
        del kind.mode
