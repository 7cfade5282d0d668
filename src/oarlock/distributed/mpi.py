"""Joining the job's other processes, waiting for them, and leaving.

Note [Departures]
MPI waits for ever on a rank that has left. So each rank counts the operations that it starts on
each line (a group, or a pair within one), and sends the counts to the others when it exits. Who
waits for an operation that the other never started then knows it, and raises.
"""

import atexit
import collections
import contextlib
import functools
import os
import signal
import socket
import sys
import time
from collections.abc import Hashable, Sequence
from typing import Any, NoReturn

from oarlock._backends import gpus
from oarlock._backends.native import lib
from oarlock._backends.native.loading import usable_cores
from oarlock.distributed.launch import rank as ranks

INSTALL = "several processes need MPI; install it with: pip install 'oarlock[mpi]'"
_SPIN_SECONDS = 0.1  # a rank that waits longer than this for the others frees its core

_started: collections.Counter[Hashable] = collections.Counter()
_departed: dict[int, collections.Counter[Hashable]] = {}


def default_timeout() -> float:
    """How many seconds an operation may wait for the other ranks."""
    text = os.environ.get("OARLOCK_DISTRIBUTED_TIMEOUT") or "1800"
    with contextlib.suppress(ValueError):
        if float(text) > 0:
            return float(text)
    raise ValueError(f"OARLOCK_DISTRIBUTED_TIMEOUT must be a number of seconds, got {text!r}")


@functools.cache
def library() -> Any:
    """mpi4py's `MPI`. The first call joins the job, and returns when every rank has made it."""
    try:
        from mpi4py import MPI
    except (ImportError, RuntimeError) as error:  # the latter: mpi4py found no MPI to load
        raise ImportError(f"paddle.distributed: {INSTALL}") from error
    world, expected = MPI.COMM_WORLD, ranks.place().size
    if world.size != expected:
        raise RuntimeError(
            f"paddle.distributed: the environment tells of {expected} processes, and MPI finds "
            f"{world.size}; start the job with paddle.distributed.launch, or with the mpiexec or "
            "`srun --mpi=...` that belongs to the MPI that mpi4py loads"
        )
    _share_host(world)
    atexit.register(_leave, world, os.getpid())
    return MPI


@functools.cache
def _farewells() -> Any:
    from mpi4py import MPI

    return MPI.COMM_WORLD.Dup()


def _share_host(world: Any) -> None:
    """Set Paddle's variables, and divide the cores among the ranks that may run on them."""
    mask = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    everyone = _farewells().allgather(own := (socket.gethostname(), mask))
    hosts = [host for host, _ in everyone]
    for name, value in ranks.job_variables(hosts, len(set(hosts)), hosts.count(own[0])).items():
        os.environ.setdefault(name, value)
    if ranks.SELECTED_GPU not in os.environ:
        os.environ.setdefault(ranks.GPUS, ",".join(map(str, range(gpus.count()))))
    ranks.export_place()
    if not os.environ.get("OMP_NUM_THREADS"):
        threads = max(1, usable_cores() // everyone.count(own))
        os.environ["OMP_NUM_THREADS"] = str(threads)
        lib.set_threads(min(threads, lib.threads()))


def _end_job_on_error() -> None:
    previous, process = sys.excepthook, os.getpid()

    def hook(*error: Any) -> None:
        previous(*error)
        if os.getpid() == process:
            _abort(1)

    sys.excepthook = hook


def _abort(status: int) -> NoReturn:
    sys.stdout.flush()
    sys.stderr.flush()
    if ranks.WATCHED not in os.environ:  # else our launcher reports it, and ends the job
        time.sleep(0.5)  # mpiexec drops the output that it has not passed on yet
        if library.cache_info().currsize:
            library().COMM_WORLD.Abort(status)
        os.kill(os.getpid(), signal.SIGKILL)  # before MPI has started, mpiexec heeds only a signal
    os._exit(status)


def _leave(world: Any, process: int) -> None:
    """See Note [Departures]."""
    if os.getpid() != process or library().Is_finalized():
        return
    if hasattr(sys, "last_value"):  # the program failed, and not through our hook
        code = getattr(sys.last_value, "code", 1)
        _abort(code if isinstance(code, int) else 1)
    sys.stdout.flush()
    others = [rank for rank in range(world.size) if rank != world.rank]
    sent = [_farewells().isend(_started, rank) for rank in others]
    while len(_departures()) < len(others):
        time.sleep(0.005)
    library().Request.waitall(sent)


def _departures() -> dict[int, collections.Counter[Hashable]]:
    status = library().Status()
    while message := _farewells().improbe(status=status):
        _departed[status.source] = message.recv()
    return _departed


class Turn:
    """One operation on a line, in which the ranks `peers` must take part."""

    def __init__(self, what: str, line: Hashable, peers: Sequence[int], timeout: float) -> None:
        _started[line] += 1
        self.what, self._line, self._number = what, line, _started[line]
        self._peers, self._timeout = peers, timeout

    def wait(self, request: Any, moves_data: bool) -> None:
        """Poll, since MPI's own wait would hold the core and see no departure."""
        start = time.monotonic()
        while not request.Test():
            if (waited := time.monotonic() - start) > _SPIN_SECONDS:
                self._check(waited)
                if not moves_data:
                    time.sleep(0.0005)
            os.sched_yield()

    def _check(self, waited: float) -> None:
        for rank, started in _departures().items():
            if rank in self._peers and started[self._line] < self._number:
                raise RuntimeError(f"{self.what}: rank {rank} has exited without taking part")
        if waited > self._timeout:
            raise TimeoutError(
                f"{self.what}: still not complete after {self._timeout:g} s; the limit is the "
                "group's timeout, or else OARLOCK_DISTRIBUTED_TIMEOUT"
            )


if ranks.place().size > 1:
    _end_job_on_error()
