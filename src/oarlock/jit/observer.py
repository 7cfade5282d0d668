"""Follows one run of a function line by line, to find its reach. See Note [Reach]."""

import gc
import sys
import threading
import types
from collections.abc import Callable, Iterable
from typing import Any

from oarlock._core.outside import OUTSIDE
from oarlock._graph.training import after_rates, rate_from
from oarlock.jit import mentions, trust
from oarlock.jit.reach import Reach

Line = tuple[types.CodeType, int | None]


class Stopped(BaseException):
    """Ends a trace before it does what could not be undone."""


class _Active(threading.local):
    observer: "Observer | None" = None
    is_collecting = False  # finalizers may be running, which are no part of the run


_active = _Active()


def is_observed() -> bool:
    return _active.observer is not None and _active.observer.is_on()


def _before_collection(phase: str, _: Any) -> None:
    if phase == "start":
        _active.is_collecting = True


def _after_collection(phase: str, _: Any) -> None:
    if phase == "stop":
        _active.is_collecting = False


def _enclose_collections() -> None:
    """Put our two callbacks around those of other parties.

    They come in one step and they stay, since a collection that met only the first would never end.
    """
    others = [x for x in gc.callbacks if x is not _before_collection and x is not _after_collection]
    gc.callbacks[:] = [_before_collection, *others, _after_collection]


class Observer:
    """At the first obstacle it stops looking, and lets the run go on."""

    def __init__(self, roots: Iterable[Any]) -> None:
        self.reach = Reach(roots)
        self.lines: dict[Line, None] = {}  # that have run, in order
        self.where = ""  # the line of the obstacle
        self._unwatched: set[int] = set()  # a quick answer for our own code, by its id
        self._entered = self._on_call  # one bound method, which `is` can recognise
        self._is_interrupted = False  # by what is no part of the run, such as a signal's handler
        self._has_read_rate = False

    def is_on(self) -> bool:
        return sys.gettrace() is self._entered

    def run(self, function: Callable[..., Any], args: Any, kwargs: dict[str, Any]) -> Any:
        self._outer, outer_observer = sys.gettrace(), _active.observer  # it may be a debugger
        try:
            _active.observer = self
            _enclose_collections()
            if not (self.reach.obstacle and self._obstructed()):
                sys.settrace(self._entered)
            return function(*args, **kwargs)
        finally:
            if not self.is_on():
                self.reach.obstruct("a debugger or the like took over")
            if self.is_on() or sys.gettrace() is None:
                sys.settrace(self._outer)
            _active.observer = outer_observer

    def last_naming(self, name: str) -> str:
        """The last of the user's lines that mentions `name`."""
        for code, number in reversed(self.lines):
            line = mentions.by_line(code).get(number, mentions.Mentions())
            names = line.globals | line.variables | line.attributes
            if name in names and not trust.is_library(code.co_filename):
                return f"{code.co_filename}:{number}"
        return ""

    def _obstructed(self) -> bool:
        """Whether to stop looking."""
        sys.settrace(self._outer)
        return True

    def _check(self, frame: Any) -> Any:
        """The tracer of the frame's next lines, or None if an obstacle has ended the looking."""
        if self.reach.obstacle and not self.where:
            while frame.f_back is not None and trust.is_library(frame.f_code.co_filename):
                frame = frame.f_back
            self.where = f"{frame.f_code.co_filename}:{frame.f_lineno}"
            if self._obstructed():
                return None
        return self._on_line

    def _on_call(self, frame: types.FrameType, *_: Any) -> Any:
        code = frame.f_code
        if id(code) in self._unwatched or self._is_interrupted or _active.is_collecting:
            return None
        if code is rate_from.__code__ or (code is after_rates.__code__ and self._has_read_rate):
            self._has_read_rate = self._is_interrupted = True  # see Note [Training in a trace]
            return self._in_handler
        caller, reach, filename = frame.f_back, self.reach, trust.file_of(frame)
        if code in OUTSIDE:
            reach.obstruct(f"it uses {code.co_name.lstrip('_')}, which no graph can stand for")
            self._check(frame)
        if trust.is_trusted(filename) or code.co_name == "_handle_fromlist":  # `from a import b`
            self._unwatched.update(
                [] if code in OUTSIDE or code is after_rates.__code__ else [id(code)]
            )
            return None
        by_user = caller is not None and caller.f_trace == self._on_line
        if code not in reach.codes:
            if not by_user and (trust.is_helper(filename) or _is_import(frame)):
                return None
            if _is_handler(frame):
                self._is_interrupted = True
                return self._in_handler
            reach.name({code.co_name})  # a method that our own code calls
            if code not in reach.codes:
                reach.obstruct(f"it calls {code.co_name} by a way that cannot be followed")
        reach.codes.update(x for x in code.co_consts if isinstance(x, types.CodeType))
        self._reach_line(frame, None)
        return self._check(frame)

    def _on_line(self, frame: types.FrameType, event: str, _: Any) -> Any:
        if event != "line" or (frame.f_code, frame.f_lineno) in self.lines or not self.is_on():
            return self._on_line
        self._reach_line(frame, frame.f_lineno)
        return self._check(frame)

    def _in_handler(self, frame: types.FrameType, event: str, _: Any) -> Any:
        self._is_interrupted = event != "return"
        return self._in_handler

    def _reach_line(self, frame: types.FrameType, line: int | None) -> None:
        self.lines[frame.f_code, line] = None
        if (found := mentions.by_line(frame.f_code).get(line)) is not None:
            self.reach.mention(found, frame)


class Strict(Observer):
    """For a trace that will be undone. It raises at the first obstacle."""

    def _obstructed(self) -> bool:
        raise Stopped


class Lenient(Observer):
    """For a trace that may read Python's state once. It looks on past any obstacle."""

    def _obstructed(self) -> bool:
        return False


def _is_handler(frame: types.FrameType) -> bool:
    """A signal's handler is given the frame that it interrupts."""
    given = (x if type(x) is tuple else [x] for x in frame.f_locals.values())
    return any(x is frame.f_back for group in given for x in group)


def _is_import(frame: types.FrameType | None) -> bool:
    """Whether this runs because code of ours loads a module that it needs."""
    while frame is not None and not trust.is_trusted(frame.f_code.co_filename):
        if frame.f_code.co_filename.startswith("<frozen importlib"):
            return True
        frame = frame.f_back
    return False
