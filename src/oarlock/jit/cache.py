"""The traces of one function, and when it is worth making another."""

import threading
import weakref
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from oarlock.jit.arguments import Signature, is_weak
from oarlock.jit.trace import Trace

MOST_TRACES = 32  # and kinds of calls that are remembered
FREE_AFTER = 3  # a size or a float that has had so many values is left free


@dataclass
class Kind:
    """The calls with one key."""

    traces: list[Trace] = field(default_factory=list)  # the newest is first
    seen: list[set[Any]] = field(default_factory=list)  # the values that each number has had
    needs_exact: bool = False  # the function cannot be traced with free numbers
    watches: list[Any] = field(default_factory=list)  # weak references to the objects in the key

    def changing(self, numbers: list[Any]) -> set[int]:
        """The places of the numbers that keep changing, counting these."""
        self.seen = self.seen or [set() for _ in numbers]
        for values, number in zip(self.seen, numbers, strict=True):
            values.update([number] if len(values) < FREE_AFTER else [])
        return {at for at, values in enumerate(self.seen) if len(values) >= FREE_AFTER}


class Cache:
    """Forgets the oldest traces first, and at once those for an object that has died."""

    def __init__(self) -> None:
        self.kinds: dict[Any, Kind] = {}
        self._order: list[weakref.ref[Trace]] = []
        self._lock = threading.RLock()

    def __iter__(self) -> Iterator[Trace]:
        return (trace for kind in list(self.kinds.values()) for trace in kind.traces)

    def kind_of(self, call: Signature) -> Kind:
        with self._lock:
            if (kind := self.kinds.get(key := call.key)) is None:
                kinds = self.kinds
                kind = kinds[key] = Kind()
                mortal = filter(is_weak, call.objects)
                kind.watches = [weakref.ref(x, lambda _: kinds.pop(key, None)) for x in mortal]
                if len(kinds) > MOST_TRACES:
                    idle = (key for key, old in list(kinds.items())[:-1] if not old.traces)
                    kinds.pop(next(idle, next(iter(kinds))), None)
            return kind

    def add(self, kind: Kind, trace: Trace) -> None:
        with self._lock:  # each list is made anew, since other threads may be reading it
            kind.traces = [trace, *kind.traces]
            self._order = [*(ref for ref in self._order if ref()), weakref.ref(trace)]
            if len(self._order) > MOST_TRACES:
                oldest = self._order.pop(0)()
                for each in list(self.kinds.values()):
                    each.traces = [x for x in each.traces if x is not oldest]


class Patience:
    """Spaces out the attempts to trace a function whose traces fail, or are not used again.

    Each attempt adds one to a debt, and each eight replays take one off. Three attempts are free.
    After the next ones, 16, 256 and at most 4,096 calls pass before another.
    """

    def __init__(self) -> None:
        self.rest = 0  # the calls to let pass before the next attempt
        self.replays = 0  # since the last one
        self.has_traces = False
        self._debt = 0

    def attempt(self) -> None:
        self._debt, self.replays = min(max(self._debt - self.replays // 8, 0) + 1, 6), 0
        self.rest = 16 ** (self._debt - 3) if self._debt > 3 else 0

    def is_resting(self) -> bool:
        """Count a call that no trace serves, and say whether it is too early to trace it."""
        self.rest = 0 if self.replays >= 8 else self.rest - 1
        return self.rest > 0
