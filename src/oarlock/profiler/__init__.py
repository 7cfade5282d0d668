"""Where the time goes: a table by op, forward and backward, and a trace that Perfetto opens."""

from oarlock._core.docstrings import explain as _explain
from oarlock.profiler.profiler import Profiler, ProfilerTarget, export_chrome_tracing
from oarlock.profiler.recorder import RecordEvent, TracerEventType
from oarlock.profiler.reports import SortedKeys, SummaryView
from oarlock.profiler.schedule import ProfilerState, make_scheduler

__all__ = [
    "Profiler",
    "ProfilerState",
    "ProfilerTarget",
    "RecordEvent",
    "SortedKeys",
    "SummaryView",
    "TracerEventType",
    "export_chrome_tracing",
    "make_scheduler",
]

_explain(globals())
