"""Streams, which are queues of a GPU's work, and events, which are moments in them.

Under `OARLOCK_DEVICE=cpu` work is done when it is asked for, and there is nothing to wait for.

Shared arguments:
    device: A GPU's place, name or number. None means the current GPU, or else the first.
"""

from __future__ import annotations

import contextlib
import time
from typing import Any

from oarlock._backends import gpus, places
from oarlock._errors import InvalidArgument
from oarlock._typing import PlaceLike
from oarlock.device._cards import card


class Event:
    """A moment in a stream.

    Args:
        enable_timing: Whether it keeps the time, which `elapsed_time` needs.
        blocking: Whether a wait for it sleeps, rather than spins.
        interprocess: Whether CUDA may share it with other processes, which rules out timing.
    """

    def __init__(
        self, enable_timing: bool = False, blocking: bool = False, interprocess: bool = False
    ) -> None:
        self.enable_timing = enable_timing
        self._recorded_at: float | None = None
        with card(None) as cards:
            self._event = cards and cards.new_event(enable_timing, blocking, interprocess)

    def record(self, stream: Stream | None = None) -> None:
        """Mark the present end of `stream`, or of the current one."""
        self._recorded_at = time.perf_counter()
        if self._event is not None:
            self._event.record((stream or current_stream())._stream)

    def query(self) -> bool:
        """Whether the work before the mark is done."""
        return self._event is None or self._event.done

    def synchronize(self) -> None:
        """Wait for the work before the mark."""
        if self._event is not None:
            self._event.synchronize()

    def elapsed_time(self, end_event: Event) -> float:
        """The milliseconds from this event to `end_event`, which is waited for."""
        start, end = self._recorded_at, end_event._recorded_at
        if start is None or end is None or not (self.enable_timing and end_event.enable_timing):
            raise InvalidArgument("elapsed_time: needs two recorded events with enable_timing=True")
        if self._event is None:
            return 1e3 * (end - start)
        end_event.synchronize()
        return gpus.kernels("cards").elapsed_time(self._event, end_event._event)


class Stream:
    """A queue of work on a GPU.

    Args:
        priority: 1 for high, or 2 for normal.
        stream_base: A stream of CuPy's to use, in place of a new one.
    """

    def __init__(
        self, device: PlaceLike | None = None, priority: int = 2, stream_base: object = None
    ) -> None:
        if priority not in (1, 2):
            raise InvalidArgument(f"Stream: priority must be 1 or 2, got {priority}")
        self.device = places.to_gpu(device)
        with card(self.device) as cards:
            fresh = cards and stream_base is None
            self._stream: Any = cards.new_stream(urgent=priority == 1) if fresh else stream_base

    @property
    def cuda_stream(self) -> int:
        """CUDA's handle."""
        return 0 if self._stream is None else self._stream.ptr

    def __cuda_stream__(self) -> tuple[int, int]:
        return 0, self.cuda_stream

    def __eq__(self, other: object) -> bool:
        same = isinstance(other, Stream) and self.device == other.device
        return same and self.cuda_stream == other.cuda_stream  # type: ignore[attr-defined]

    def __hash__(self) -> int:
        return hash((self.device, self.cuda_stream))

    def record_event(self, event: Event | None = None) -> Event:
        """Mark the present end of this stream with `event`, or with a new one."""
        with card(self.device):
            event = event or Event()
            event.record(self)
        return event

    def wait_event(self, event: Event) -> None:
        """Hold back later work in this stream until `event`."""
        if self._stream is not None:
            self._stream.wait_event(event._event)

    def wait_stream(self, stream: Stream) -> None:
        """Hold back later work in this stream until the present work of `stream` is done."""
        self.wait_event(stream.record_event())

    def query(self) -> bool:
        """Whether all its work is done."""
        return self._stream is None or self._stream.done

    def synchronize(self) -> None:
        """Wait for all its work."""
        if self._stream is not None:
            self._stream.synchronize()


def current_stream(device: PlaceLike | None = None) -> Stream:
    """The stream that this thread's ops on the GPU go to."""
    with card(device) as cards:
        return Stream(stream_base=cards and cards.current_stream())


def set_stream(stream: Stream) -> Stream:
    """Send this thread's ops to `stream`. Returns the stream that they went to before."""
    with card(stream.device) as cards:
        previous = current_stream()
        if cards:
            cards.use_stream(stream._stream)
    return previous


def get_stream_from_external(data_ptr: int, device: PlaceLike | None = None) -> Stream:
    """A stream for `data_ptr`, the CUDA handle of another library, which must keep it alive."""
    with card(device) as cards:
        return Stream(stream_base=cards and cards.external_stream(data_ptr))


def is_current_stream_capturing() -> bool:
    """Whether the current stream is recording a CUDA graph."""
    return gpus.started() and current_stream()._stream.is_capturing()


class StreamContext:
    """Within the block, ops go to `stream`, and its GPU is current. None changes nothing."""

    def __init__(self, stream: Stream | None = None) -> None:
        self.stream = stream
        self._undo = contextlib.ExitStack()

    def __enter__(self) -> None:
        if self.stream is not None:
            self._undo.enter_context(card(self.stream.device))
            self._undo.callback(set_stream, set_stream(self.stream))

    def __exit__(self, *error: object) -> None:
        self._undo.close()


stream_guard = StreamContext
