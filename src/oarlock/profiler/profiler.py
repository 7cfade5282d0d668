"""The profiler: its steps, and what it does with each trace."""

from __future__ import annotations

import datetime
import enum
import json
import os
import platform
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from oarlock._core.context import set_watcher
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._formats.atomic import atomic_write
from oarlock._typing import PathLike
from oarlock.profiler import reports
from oarlock.profiler.recorder import STEP, Event, Log, now
from oarlock.profiler.reports import SortedKeys, SummaryView
from oarlock.profiler.schedule import ProfilerState, Scheduler, as_scheduler

_RECORDING = ProfilerState.RECORD, ProfilerState.RECORD_AND_RETURN


class ProfilerTarget(enum.Enum):
    """A kind of device. An op is timed until its result is ready, wherever it runs."""

    CPU = 0
    GPU = 1
    XPU = 2
    CUSTOM_DEVICE = 3


def export_chrome_tracing(
    dir_name: PathLike, worker_name: str | None = None
) -> Callable[[Profiler], None]:
    """Have each trace written to a new file, in Chrome's format, which Perfetto opens.

    Args:
        dir_name: The folder, which is made if it is missing.
        worker_name: What the names of the files start with. None means the host and the process.

    Returns:
        A function for a `Profiler`'s `on_trace_ready`.

    Example:
        >>> import os
        >>> write = paddle.profiler.export_chrome_tracing("traces", "trainer")
        >>> with paddle.profiler.Profiler(on_trace_ready=write):
        ...     y = paddle.ones([2]) * 2
        >>> [name.partition("_")[0] for name in os.listdir("traces")]
        ['trainer']
    """

    def write(profiler: Profiler) -> None:
        worker = worker_name or f"host_{platform.node()}pid_{os.getpid()}"
        name = f"{worker}_time_{datetime.datetime.now():%Y_%m_%d_%H_%M_%S_%f}.paddle_trace.json"
        profiler.export(os.path.join(dir_name, name))

    return write


class Profiler:
    """Times the ops and kernels of the thread that starts it, in the steps that `scheduler` picks.

    Use it as a `with` block, or from `start` to `stop`, and call `step` after each batch.

    Args:
        targets: The kinds of device. An op is timed wherever it runs, and only XPU raises.
        scheduler: A function from a step's number to its `ProfilerState`, as `make_scheduler`
            gives; or `(start, end)` for the steps from `start` up to before `end`. None records
            all.
        on_trace_ready: Gets the profiler after each run of recorded steps. None writes the trace to
            `profiler_log/`.
        record_shapes: Whether ops are told apart by the shapes of their inputs.
        profile_memory: Whether the tables show the size of the results.
        timer_only: Whether to record no ops, so that there is only `step_info`.
        emit_nvtx, with_flops: Must be False.
        custom_device_types: Must be empty.

    Example:
        >>> from paddle.profiler import Profiler
        >>> traces = []
        >>> with Profiler(scheduler=(1, 3), on_trace_ready=traces.append) as profiler:
        ...     for _ in range(5):
        ...         profiler.step()
        >>> len(traces)  # one, of steps 1 and 2
        1
    """

    def __init__(
        self,
        *,
        targets: Iterable[ProfilerTarget] | None = None,
        scheduler: Scheduler | Sequence[int] | None = None,
        on_trace_ready: Callable[[Profiler], object] | None = None,
        record_shapes: bool = False,
        profile_memory: bool = False,
        timer_only: bool = False,
        emit_nvtx: bool = False,
        custom_device_types: Sequence[str] = (),
        with_flops: bool = False,
    ) -> None:
        self.targets = set(targets or [ProfilerTarget.CPU])
        if others := self.targets & {ProfilerTarget.XPU}:
            raise Unsupported(f"Profiler: there is no such device, got {others.pop()}")
        if emit_nvtx or custom_device_types or with_flops:
            raise Unsupported("Profiler: has no emit_nvtx, custom_device_types or with_flops")
        self.scheduler = as_scheduler(scheduler)
        self.on_trace_ready = on_trace_ready or export_chrome_tracing("profiler_log")
        self.record_shapes, self.profile_memory = record_shapes, profile_memory
        self.timer_only = timer_only
        self.step_num, self.current_state = 0, ProfilerState.CLOSED
        self._started = False
        self._log: Log | None = None
        self._trace: list[Event] = []
        self._step_start = 0
        self._steps, self._samples, self._seconds = 0, 0, 0.0  # since the last `step_info`

    def __enter__(self) -> Profiler:
        self.start()
        return self

    def __exit__(self, *error: Any) -> None:
        self.stop()

    def start(self) -> None:
        """Begin the first step."""
        if self._started:
            raise RuntimeError("Profiler.start: it has been started already")
        self._begin_step()
        self._started = True

    def step(self, num_samples: int | None = None) -> None:
        """End a step, which handled `num_samples`, and begin the next."""
        if not self._started:
            return
        self._seconds += self._end_step()
        self._steps, self._samples = self._steps + 1, self._samples + (num_samples or 0)
        self.step_num += 1
        is_last = self.current_state is ProfilerState.RECORD_AND_RETURN
        if is_last or self.scheduler(self.step_num) not in _RECORDING:
            self._hand_over()
        self._begin_step()

    def stop(self) -> None:
        """End the last step, and hand over what is recorded."""
        if not self._started:
            return
        self._end_step()
        self._started, self.current_state = False, ProfilerState.CLOSED
        self._hand_over()

    def _begin_step(self) -> None:
        self.current_state = self.scheduler(self.step_num)
        if self.current_state in _RECORDING and not self.timer_only and self._log is None:
            if Log.open is not None:
                raise RuntimeError("Profiler: another one is recording; stop that first")
            Log.open = self._log = Log(self.record_shapes)
            set_watcher("profiler", self._log)
        self._step_start = now()

    def _end_step(self) -> float:
        end = now()
        if self._log is not None:
            self._log.add(f"ProfileStep#{self.step_num}", STEP, self._step_start, end)
        return (end - self._step_start) / 1e9

    def _hand_over(self) -> None:
        if self._log is not None:
            self._trace, self._log, Log.open = self._log.events, None, None
            set_watcher("profiler", None)
            self.on_trace_ready(self)

    def step_info(self, unit: str | None = None) -> str:
        """The mean time of the steps since the last call, and the samples or steps a second.

        `unit` is the word to print for the samples, such as "images".
        """
        steps, samples, seconds = self._steps, self._samples, self._seconds
        self._steps, self._samples, self._seconds = 0, 0, 0.0
        if not seconds:
            return ""
        count, unit = (samples, unit or "samples") if samples else (steps, "steps")
        return f" batch_cost: {seconds / steps:.5f} s ips: {count / seconds:.3f} {unit}/s"

    def export(self, path: PathLike = "", format: str = "json") -> None:
        """Write the last trace to `path` for Chrome or Perfetto. `format` must be "json"."""
        if format != "json":
            raise Unsupported(f"Profiler.export: the format must be 'json', got {format!r}")
        if not os.path.basename(path):
            raise InvalidArgument(f"Profiler.export: needs the name of a file, got {path!r}")
        with atomic_write(os.fspath(path)) as file:
            file.write(json.dumps(reports.chrome_trace(self._trace)).encode())

    def summary(
        self,
        sorted_by: SortedKeys = SortedKeys.CPUTotal,
        op_detail: bool = True,
        thread_sep: bool = False,
        time_unit: str = "ms",
        views: SummaryView | Sequence[SummaryView] | None = None,
    ) -> None:
        """Print the last trace as tables.

        Args:
            sorted_by: The measure that orders the rows, largest first.
            op_detail: Whether an op has a row for each set of shapes that was recorded.
            thread_sep: Whether each thread has its own rows.
            time_unit: "s", "ms", "us" or "ns".
            views: The tables to print, of `OverView`, `OperatorView`, `KernelView` and `UDFView`.
                None means all four.
        """
        events = self._trace if op_detail else [x._replace(shapes=None) for x in self._trace]
        summary = reports.Summary(events, sorted_by, time_unit, thread_sep, self.profile_memory)
        text = summary.text([views] if isinstance(views, SummaryView) else views or reports.VIEWS)
        if events:
            print(text)
