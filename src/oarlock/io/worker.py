"""A loader's worker process, from the inside and from the outside."""

import contextlib
import dataclasses
import itertools
import multiprocessing
import os
import queue
import random
import signal
import sys
import threading
import time
import weakref
from collections.abc import Callable
from multiprocessing import connection
from typing import Any

import numpy as np

from oarlock._backends.native import lib
from oarlock._core.random import default_generator
from oarlock.io.collate import Fetcher
from oarlock.io.transport import Failure, Slot, make_slots, pack, unpack

_CHECK_SECONDS = 0.5  # between two looks at whether the other side is still alive


@dataclasses.dataclass(frozen=True)
class WorkerInfo:
    """A worker's place among the workers, its copy of the dataset, and the seed common to all."""

    id: int
    num_workers: int
    dataset: Any
    seed: int


_info: WorkerInfo | None = None


def get_worker_info() -> WorkerInfo | None:
    """In a DataLoader's worker, its `id`, `num_workers`, `dataset` and `seed`; elsewhere None."""
    return _info


def _seed(info: WorkerInfo) -> None:
    random.seed(info.seed + info.id)
    default_generator.manual_seed(info.seed + info.id)
    entropy = [info.id, info.seed & 0xFFFFFFFF, info.seed >> 32, 0]
    np.random.seed(np.random.SeedSequence(entropy).generate_state(4))


def _exit_with_parent() -> None:
    # Siblings inherit the parent's ends of our pipes, so its death need not close them.
    parent, first_parent = multiprocessing.parent_process(), os.getppid()
    while parent is not None and parent.is_alive() and os.getppid() == first_parent:
        parent.join(_CHECK_SECONDS)
    os._exit(1)


def _send_all(outbox: "queue.SimpleQueue[bytes]", pipe: Any) -> None:
    with contextlib.suppress(OSError):
        while True:
            pipe.send_bytes(outbox.get())


def _serve(
    info: WorkerInfo,
    fetcher: Fetcher,
    initialize: Callable[[int], Any] | None,
    requests: Any,
    answers: Any,
    slots: list[Slot],
) -> None:
    global _info
    _info = info
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the training process to handle
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # an inherited handler may save a checkpoint
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    # A thread sends, so that a full pipe stops neither the next batch nor the next request.
    outbox: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_send_all, args=(outbox, answers), daemon=True).start()
    lib.set_threads(1)  # the workers are many, and the training process has all cores already
    _seed(info)
    for slot in itertools.cycle(slots or [None]):
        try:
            request = requests.recv()
        except EOFError:
            return
        if request is None:
            return
        starts_epoch, indices = request
        try:
            if initialize is not None:
                initialize(info.id)
                initialize = None
            if starts_epoch:
                fetcher.restart()
            outbox.put(pack(fetcher.fetch(indices), slot))
        except Exception as error:
            outbox.put(pack(Failure.of(error, info.id), None))


def _context() -> Any:
    """The program's start method, if it chose one. Linux forks: scripts there lack a main guard."""
    chosen = multiprocessing.get_start_method(allow_none=True)
    # Any use of `multiprocessing` fixes Python's default, which from 3.14 on is not to fork.
    if chosen in (None, multiprocessing.get_all_start_methods()[0]):
        chosen = "fork" if sys.platform == "linux" else "spawn"
    return multiprocessing.get_context(chosen)


class Worker:
    """A process that answers each request with one batch, in order."""

    def __init__(
        self,
        info: WorkerInfo,
        fetcher: Fetcher,
        initialize: Callable[[int], Any] | None,
        slot_count: int,
    ) -> None:
        context = _context()
        self.id, self.pending, self.starts_epoch = info.id, 0, True
        self._slots = make_slots(slot_count)
        self._next_slot = itertools.cycle(self._slots or [None])
        requests, self._requests = context.Pipe(duplex=False)
        self._answers, answers = context.Pipe(duplex=False)
        arguments = (info, fetcher, initialize, requests, answers, self._slots)
        self._process = context.Process(target=_serve, args=arguments, daemon=True)
        try:
            with requests, answers:
                self._process.start()
        except BaseException:
            self._release()
            raise

    def request(self, indices: Any) -> None:
        with contextlib.suppress(BrokenPipeError):  # `receive` reports the death
            self._requests.send((self.starts_epoch, indices))
        self.pending, self.starts_epoch = self.pending + 1, False

    def receive(self, timeout: float) -> Any:
        """The oldest batch asked for, or a `Failure`. A timeout of 0 waits for ever."""
        deadline = time.monotonic() + (timeout or float("inf"))
        while not connection.wait([self._answers], min(_CHECK_SECONDS, timeout or _CHECK_SECONDS)):
            if not self._process.is_alive():
                raise self._death()
            if time.monotonic() >= deadline:
                raise RuntimeError(f"DataLoader: worker {self.id} gave no batch in {timeout} s")
        try:
            message = self._answers.recv_bytes()
        except (EOFError, OSError):
            raise self._death() from None
        self.pending -= 1
        return unpack(message, next(self._next_slot))

    def _death(self) -> RuntimeError:
        self._process.join(_CHECK_SECONDS)
        code = self._process.exitcode
        how = f"exited with status {code}"
        if code is not None and code < 0:
            how = f"was ended by signal {-code} ({signal.strsignal(-code)})"
            how += ", perhaps for lack of memory" if code == -9 else ""
        return RuntimeError(f"DataLoader: worker {self.id} (pid {self._process.pid}) {how}")

    def stop(self) -> None:
        """Ask an idle worker to leave, so that it flushes its output, and end a busy one."""
        if self.pending:
            self._process.kill()
        else:
            with contextlib.suppress(OSError):
                self._requests.send(None)

    def close(self) -> None:
        self._process.join(2 * _CHECK_SECONDS)
        self._process.kill()
        self._process.join()
        self._release()

    def _release(self) -> None:
        for held in (self._requests, self._answers, *self._slots):
            held.close()


def _close_all(workers: list[Worker], owner: int) -> None:
    if os.getpid() == owner:  # a forked copy of the pool must leave them alone
        for worker in workers:
            worker.stop()
        for worker in workers:
            worker.close()


class Pool:
    """Workers that end when `close` is called or nothing refers to the pool any more."""

    def __init__(
        self,
        fetcher: Fetcher,
        count: int,
        seed: int,
        initialize: Callable[[int], Any] | None,
        slot_count: int,
    ) -> None:
        self.workers: list[Worker] = []
        self.owner = os.getpid()
        self.close = weakref.finalize(self, _close_all, self.workers, self.owner)
        for number in range(count):
            info = WorkerInfo(number, count, fetcher.dataset, seed)
            self.workers.append(Worker(info, fetcher, initialize, slot_count))

    def restart(self, timeout: float) -> None:
        """Drop what an abandoned epoch had asked for."""
        for worker in self.workers:
            while worker.pending:
                worker.receive(timeout)
            worker.starts_epoch = True
