"""Which steps of a run are recorded."""

from __future__ import annotations

import enum
from collections.abc import Callable
from typing import Any

from oarlock._errors import FailedCheck


class ProfilerState(enum.Enum):
    """What a profiler does in a step. After RECORD_AND_RETURN it hands over its trace."""

    CLOSED = 0
    READY = 1
    RECORD = 2
    RECORD_AND_RETURN = 3


Scheduler = Callable[[int], ProfilerState]


def make_scheduler(
    *, closed: int, ready: int, record: int, repeat: int = 0, skip_first: int = 0
) -> Scheduler:
    """A `Profiler`'s scheduler, which goes in rounds of three phases.

    Args:
        closed: The steps at the start of a round, which are not recorded.
        ready: The steps after those, which in Paddle warm up. They are not recorded either.
        record: The steps that are then recorded, and handed over as one trace.
        repeat: The number of rounds. 0 goes on for ever.
        skip_first: The steps before the first round.
    """
    if min(closed, ready, repeat, skip_first) < 0 or record < 1:
        raise FailedCheck(
            f"make_scheduler: needs record >= 1 and no negative count, got {closed=}, {ready=}, "
            f"{record=}, {repeat=}, {skip_first=}"
        )
    period = closed + ready + record

    def state_of(step: int) -> ProfilerState:
        done, place = divmod(step - skip_first, period)
        if done < 0 or 0 < repeat <= done or place < closed:
            return ProfilerState.CLOSED
        if place < closed + ready:
            return ProfilerState.READY
        return ProfilerState.RECORD if place < period - 1 else ProfilerState.RECORD_AND_RETURN

    return state_of


def as_scheduler(given: Any) -> Scheduler:
    """`given` is a scheduler, the bounds of a range of steps, or None for every step."""
    if given is None:
        return lambda step: ProfilerState.RECORD
    if callable(given):
        return given
    if not (isinstance(given, tuple | list) and len(given) == 2 and max(given[0], 0) < given[1]):
        raise FailedCheck(f"Profiler: scheduler must be a function or (start, end), got {given!r}")
    start = max(given[0], 0)
    ready = min(start, 1)
    return make_scheduler(closed=start - ready, ready=ready, record=given[1] - start, repeat=1)
