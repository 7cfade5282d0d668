"""Operations on arrays among some ranks, and the tasks that stand for them while they run.

Note [Headers]
MPI checks nothing: ranks that disagree on an operation or a size hang, or read garbage. So a line
of text that describes each operation goes ahead of its data, and is compared.
"""

from __future__ import annotations

import itertools
import os
import time
import weakref
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._core.context import current_builder
from oarlock._errors import InvalidArgument
from oarlock._graph.values import Untraceable
from oarlock.distributed import mpi
from oarlock.distributed.messages import raw

_HEADER = np.dtype("S128")
_numbers = itertools.count()


class Task:
    """An operation that has been started. Its results are there once it is complete.

    Args:
        turn: What waits for the other ranks. A task without one has nothing to wait for.
    """

    def __init__(self, turn: mpi.Turn | None = None) -> None:
        self._turn: Any = turn
        self._stages: list[tuple[Any, bool, Callable[[], object]]] = []

    def then(self, request: object, moves_data: bool, finish: Callable[[], object]) -> None:
        """Add a stage.

        Args:
            request: MPI's handle of it.
            moves_data: Whether waiting must keep calling MPI, and so may not sleep.
            finish: What to call once it is complete.
        """
        self._stages.append((request, moves_data, finish))

    def wait(self) -> bool:
        """Return when it is complete."""
        while self._stages:
            request, moves_data, _ = self._stages[0]
            self._turn.wait(request, moves_data)
            self._stages.pop(0)[2]()
        return True

    synchronize = wait

    def is_completed(self) -> bool:
        """Whether it is complete. Asking also lets MPI move the data on."""
        while self._stages and self._stages[0][0].Test():
            self._stages.pop(0)[2]()
        return not self._stages


def described(caller: str, array: Array) -> str:
    return f"{caller} of {array.dtype}{list(array.shape)}"


def _nothing() -> None:
    pass


def _free(comm: Any, process: int) -> None:
    if os.getpid() == process:  # and not a forked worker
        comm.free()


class Channel:
    """Ranks that start the same operations in the same order. With one, `comm` is None.

    An operation raises once it has waited for `timeout` seconds.
    """

    def __init__(self, comm: Any, ranks: Sequence[int], timeout: float | None = None) -> None:
        self.comm, self.ranks = comm, list(ranks)
        self._timeout = mpi.default_timeout() if timeout is None else timeout
        self._key = comm and comm.bcast((self.ranks[0], next(_numbers)))
        self._pending: list[tuple[Task, Any]] = []  # each with what must outlive it
        if comm is not None:  # MPI has about 2,000, and collects none by itself
            weakref.finalize(self, _free, comm, os.getpid()).atexit = False

    def __deepcopy__(self, memo: Any) -> Channel:
        return self

    def close(self) -> None:
        """Finish what was started, and give the communicator back."""
        self.drain()
        if self.comm is not None:
            self.comm.free()
            self.comm = None

    def duplicate(self, caller: str) -> Channel:
        """The same ranks, for operations with an order of their own."""
        self.meet(caller)
        return Channel(self.comm.Dup(), self.ranks, self._timeout)

    def meet(self, what: str) -> None:
        """Wait until all have come to `what`; then a blocking call of `comm` is safe."""
        if len(self.ranks) > 1:
            self._announce(what).wait()

    def collective(
        self,
        what: str,
        begin: Callable[[Any], Any],
        finish: Callable[[], object] = _nothing,
        sync: bool = True,
    ) -> Task:
        """`begin(comm)` gives MPI's request, and holds its arrays; `finish` delivers the result."""
        task = self._announce(what)
        if sync:
            task.wait()
        task.then(begin(self.comm), True, finish)
        return self._started(task, begin, sync)

    def send(self, array: Array, peer: int, sync: bool) -> Task:
        """Send a row-major array to the member with the place `peer`."""
        header = np.array([described("send", array)], _HEADER)
        task = self._task("send", peer)
        for part in (header, array):
            task.then(self.comm.Isend(raw(part), peer), part is array, _nothing)
        return self._started(task, (header, array), sync)

    def receive(self, array: Array, peer: int, finish: Callable[[], object], sync: bool) -> Task:
        """Fill a row-major array from the member with the place `peer`."""
        header = np.empty(1, _HEADER)

        def check() -> None:
            if (sent := header[0].decode()) != described("send", array):
                raise InvalidArgument(
                    f"recv: rank {self.ranks[peer]} called {sent}, "
                    f"and this rank {described('recv', array)}"
                )

        task = self._task("recv", peer)
        task.then(self.comm.Irecv(raw(header), peer), False, check)
        task.then(self.comm.Irecv(raw(array), peer), True, finish)
        return self._started(task, array, sync)

    def advance(self) -> None:
        """Let the unfinished operations move on."""
        self._pending = [pair for pair in self._pending if not pair[0].is_completed()]

    def catch_up(self, seconds: float) -> bool:
        """`drain`, or False after `seconds`: the others may need this rank elsewhere first."""
        deadline = time.monotonic() + seconds
        while self._pending and time.monotonic() < deadline:
            self.advance()
            os.sched_yield()
        return not self._pending

    def drain(self) -> None:
        """Wait for the unfinished operations."""
        for task, _ in self._pending:
            task.wait()
        self._pending.clear()

    def _task(self, what: str, peer: int | None = None) -> Task:
        if current_builder() is not None:
            raise Untraceable(f"{what} cannot be part of a graph")
        if self.comm is None:
            raise InvalidArgument(f"{what}: its group was destroyed, or is not from new_group")
        if peer is None:
            return Task(mpi.Turn(what, self._key, self.ranks, self._timeout))
        pair = (self.comm.rank, peer) if what == "send" else (peer, self.comm.rank)
        return Task(mpi.Turn(what, (self._key, pair), [self.ranks[peer]], self._timeout))

    def _announce(self, what: str) -> Task:
        """See Note [Headers]."""
        task = self._task(what)
        own, everyone = np.array([what.encode()], _HEADER), np.empty(len(self.ranks), _HEADER)

        def check() -> None:
            if (everyone != own).any():
                other = int((everyone != everyone[0]).argmax())
                raise InvalidArgument(
                    f"the ranks must make the same calls: rank {self.ranks[0]} is at "
                    f"{everyone[0].decode()}, and rank {self.ranks[other]} at "
                    f"{everyone[other].decode()}"
                )

        task.then(self.comm.Iallgather(raw(own), raw(everyone, len(everyone))), False, check)
        return task

    def _started(self, task: Task, kept: Any, sync: bool) -> Task:
        self._pending.append((task, kept))
        if sync:
            task.wait()
        self.advance()
        return task
