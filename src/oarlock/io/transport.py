"""How a batch or an exception crosses from a worker to the training process.

Note [Slots]
A worker has one slot of shared memory for each batch that it may have under way, and fills them in
turn. The training process asks for a batch only after it has copied an earlier one out, so no slot
is ever used from both sides at once. Slots have no names: however the processes end, the system
takes the memory back.
"""

import contextlib
import os
import pickle
import traceback
from multiprocessing import reduction
from typing import Any, NamedTuple

import numpy as np


class Slot:
    """Shared memory that grows to fit a batch. See Note [Slots]."""

    def __init__(self, inherited: Any = None) -> None:
        self.descriptor = inherited.detach() if inherited else os.memfd_create("oarlock-batch")

    def __reduce__(self) -> tuple[Any, ...]:
        return Slot, (reduction.DupFd(self.descriptor),)

    def write(self, buffers: list[memoryview]) -> None:
        with open(self.descriptor, "wb", closefd=False) as file:
            file.seek(0)
            file.writelines(buffers)

    def read(self, sizes: list[int]) -> list[np.ndarray]:
        buffers = [np.empty(size, np.uint8) for size in sizes]
        with open(self.descriptor, "rb", closefd=False) as file:
            file.seek(0)
            for buffer in buffers:
                file.readinto(buffer.data)
        return buffers

    def close(self) -> None:
        os.ftruncate(self.descriptor, 0)  # processes forked since then hold it open too
        os.close(self.descriptor)


def make_slots(count: int) -> list[Slot]:
    """`count` slots, or none where the system has no nameless shared memory."""
    with contextlib.suppress(AttributeError, OSError):
        return [Slot() for _ in range(count)]
    return []


def pack(batch: Any, slot: Slot | None) -> bytes:
    """The message for the pipe. The data of arrays goes into `slot` instead, if it fits."""
    if slot is not None:
        buffers: list[pickle.PickleBuffer] = []
        outline = pickle.dumps(batch, 5, buffer_callback=buffers.append)
        views = [buffer.raw() for buffer in buffers]
        with contextlib.suppress(OSError):
            slot.write(views)
            return pickle.dumps((outline, [view.nbytes for view in views]))
    return pickle.dumps((batch, None), 5)


def unpack(message: bytes, slot: Slot | None) -> Any:
    content, sizes = pickle.loads(message)
    if slot is None or sizes is None:
        return content
    return pickle.loads(content, buffers=slot.read(sizes))


class WorkerTraceback(Exception):
    """The cause of an exception that came from a worker: where it was raised there."""


class Failure(NamedTuple):
    """An exception on its way from a worker."""

    pickled: bytes
    summary: str
    trace: str

    @classmethod
    def of(cls, error: BaseException, worker: int) -> "Failure":
        pickled = b""
        with contextlib.suppress(Exception):
            pickled = pickle.dumps(error)
        trace = f"in DataLoader worker {worker}:\n{''.join(traceback.format_exception(error))}"
        return cls(pickled, f"{type(error).__name__}: {error}", trace)

    def exception(self) -> BaseException:
        """The exception itself, or a RuntimeError with its words if pickle cannot rebuild it."""
        try:
            error = pickle.loads(self.pickled)
        except Exception:
            error = RuntimeError(self.summary)
        error.__cause__ = WorkerTraceback(self.trace)
        return error
