# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.profiler.profiler import Profiler as Profiler
from oarlock.profiler.schedule import ProfilerState as ProfilerState
from oarlock.profiler.profiler import ProfilerTarget as ProfilerTarget
from oarlock.profiler.recorder import RecordEvent as RecordEvent
from oarlock.profiler.reports import SortedKeys as SortedKeys
from oarlock.profiler.reports import SummaryView as SummaryView
from oarlock.profiler.recorder import TracerEventType as TracerEventType
from oarlock.profiler.profiler import export_chrome_tracing as export_chrome_tracing
from oarlock.profiler.schedule import make_scheduler as make_scheduler
profiler: Any
profiler_statistic: Any
utils: Any
