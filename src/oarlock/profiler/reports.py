"""Events as tables of text, and in Chrome's trace format."""

import collections
import enum
import os
import statistics
from collections.abc import Sequence
from typing import Any

from oarlock._core.tables import aligned
from oarlock._errors import InvalidArgument, Unsupported
from oarlock.profiler.recorder import BACKWARD, FORWARD, STEP, USER, Event


class SortedKeys(enum.Enum):
    """The order of a table's rows. An op has one time, so each GPU key sorts as its CPU key."""

    CPUTotal = 0
    CPUAvg = 1
    CPUMax = 2
    CPUMin = 3
    GPUTotal = 4
    GPUAvg = 5
    GPUMax = 6
    GPUMin = 7


class SummaryView(enum.Enum):
    """The tables of `Profiler.summary`. Those of `VIEWS` exist."""

    DeviceView = 0
    OverView = 1
    ModelView = 2
    DistributedView = 3
    KernelView = 4
    OperatorView = 5
    MemoryView = 6
    MemoryManipulationView = 7
    UDFView = 8


VIEWS = (
    SummaryView.OverView,
    SummaryView.OperatorView,
    SummaryView.KernelView,
    SummaryView.UDFView,
)
_NANOSECONDS = {"s": 1e9, "ms": 1e6, "us": 1e3, "ns": 1.0}
_MEASURES = (sum, statistics.fmean, max, min)  # in the order of SortedKeys


class Summary:
    def __init__(
        self, events: list[Event], order: SortedKeys, unit: str, by_thread: bool, memory: bool
    ) -> None:
        if unit not in _NANOSECONDS:
            raise InvalidArgument(f"summary: time_unit must be s, ms, us or ns, got {unit!r}")
        self.events, self.unit, self.by_thread, self.memory = events, unit, by_thread, memory
        self.measure: Any = _MEASURES[order.value % len(_MEASURES)]
        self.whole = self.total(STEP)

    def total(self, kind: str) -> int:
        return sum(event.duration for event in self.events if event.kind == kind)

    def time(self, nanoseconds: float) -> str:
        return f"{nanoseconds / _NANOSECONDS[self.unit]:.3f}"

    def share(self, nanoseconds: float) -> str:
        return f"{nanoseconds / max(self.whole, 1):.1%}"

    def text(self, views: Sequence[SummaryView]) -> str:
        if unknown := [view for view in views if view not in VIEWS]:
            names = ", ".join(view.name for view in VIEWS)
            raise Unsupported(f"summary: the views are {names}, got {unknown[0]}")
        tables = (
            self.overview(),
            self.by_name("Op", [x for x in self.events if x.kind in (FORWARD, BACKWARD)]),
            self.by_name("Kernel", [x for x in self.events if x.launched]),
            self.by_name("Span", [x for x in self.events if x.kind == USER]),
        )
        chosen = [table for view, table in zip(VIEWS, tables, strict=True) if view in views]
        return "\n\n".join(filter(None, chosen))

    def overview(self) -> str:
        parts = {kind: self.total(kind) for kind in (FORWARD, BACKWARD)}
        parts |= {"outside ops": self.whole - sum(parts.values()), "all": self.whole}
        rows = [[name, self.time(time), self.share(time)] for name, time in parts.items()]
        return aligned([["Part", f"Total ({self.unit})", "Share"], *rows])

    def by_name(self, title: str, events: list[Event]) -> str:
        groups = collections.defaultdict(list)
        for event in events:
            name = f"{event.name} (backward)" if event.kind == BACKWARD else event.name
            name += f" {event.shapes}" if event.shapes else ""
            groups[f"thread {event.thread}: {name}" if self.by_thread else name].append(event)
        times = {name: [event.duration for event in group] for name, group in groups.items()}
        rows = [[title, "Calls", f"Total ({self.unit})", "Mean", "Max", "Min", "Share", "New MB"]]
        for name in sorted(times, key=lambda name: -self.measure(times[name])):
            measures = [self.time(measure(times[name])) for measure in _MEASURES]
            size = f"{sum(event.allocated for event in groups[name]) / 1e6:.3f}"
            rows.append(
                [name, str(len(times[name])), *measures, self.share(sum(times[name])), size]
            )
        with_sizes = self.memory and title != "Span"
        return aligned([row if with_sizes else row[:-1] for row in rows]) if groups else ""


def chrome_trace(events: list[Event]) -> dict[str, Any]:
    """Complete events, in microseconds. A span comes before those that it holds."""
    origin = min((event.start for event in events), default=0)
    spans = [
        {
            "name": event.name,
            "cat": event.kind,
            "ph": "X",
            "ts": (event.start - origin) / 1e3,
            "dur": event.duration / 1e3,
            "pid": os.getpid(),
            "tid": event.thread,
            "args": {"input_shapes": event.shapes} if event.shapes else {},
        }
        for event in sorted(events, key=lambda event: (event.start, -event.duration))
    ]
    return {"displayTimeUnit": "ms", "traceEvents": spans}
