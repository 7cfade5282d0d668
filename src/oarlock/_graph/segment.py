"""Instructions as native launches on planned memory. See Note [Plans]."""

import bisect
import weakref
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from oarlock._backends.arrays import Array, owner
from oarlock._backends.native import lib
from oarlock._backends.numpy.strides import address
from oarlock._core.context import watchers
from oarlock._core.watching import is_watched
from oarlock._graph.interpreter import Arrays, launch, located
from oarlock._graph.ir import Instruction, Var

_ALIGNMENT = 64


def _layout(array: Array) -> tuple[Any, ...]:
    return array.dtype, array.shape, array.strides


@dataclass(eq=False, slots=True)
class _Buffer:
    layout: tuple[Any, ...]
    address: int  # while the plan is recorded
    nbytes: int
    born: int = -1  # the first launch that uses it
    dies: int = -1  # and the last
    number: int = -1  # of the plan's buffer that holds it: its own, or the arena
    offset: int = 0  # within that buffer


Slot = tuple[_Buffer, int, tuple[Any, ...]]  # a view: its buffer, offset and layout


def _replica(array: Array) -> Array:
    """A copy with the very same strides."""
    reach = [(n - 1) * stride for n, stride in zip(array.shape, array.strides, strict=True)]
    memory = np.empty(sum(map(abs, reach)) + array.itemsize, "uint8")
    start = -sum(step for step in reach if step < 0)
    replica = np.ndarray(array.shape, array.dtype, memory, start, array.strides)
    replica[...] = array
    return replica


def pack(buffers: Iterable[_Buffer]) -> int:
    """Give each buffer the lowest offset that is free during its life. Returns the total size."""
    events = [(b.born, 0, b) for b in buffers]
    events += [(b.dies, 1, b) for *_, b in events]
    taken: list[tuple[int, int]] = []  # stretches in use, with those that adjoin merged
    total = 0
    for _, dying, buffer in sorted(events, key=lambda event: event[:2]):
        size = -(-buffer.nbytes // _ALIGNMENT) * _ALIGNMENT
        if dying:  # cut it out of the stretch that holds it
            at = bisect.bisect(taken, (buffer.offset, total + 1)) - 1
            sides = (taken[at][0], buffer.offset), (buffer.offset + size, taken[at][1])
            taken[at : at + 1] = [side for side in sides if side[0] < side[1]]
            continue
        at = start = 0
        while at < len(taken) and taken[at][0] - start < size:
            start, at = taken[at][1], at + 1
        buffer.offset, total = start, max(total, start + size)
        if at:
            taken[at - 1] = taken[at - 1][0], start + size
        else:
            taken.insert(0, (0, size))
    return total


class Segment:
    """Built by `admit` and `add` for each instruction, and then `close`. Afterwards it runs."""

    def __init__(self, fixed: Arrays) -> None:
        self.steps: list[Instruction] = []
        self.made: set[Var] = set()
        self.inputs: list[Var] = []
        self.outputs: list[Var] = []
        self._fixed = fixed
        self._slots: dict[Any, Slot] = {}
        self._replicas: Arrays = {}
        self._owners: dict[int, tuple[weakref.ref[Array], _Buffer]] = {}
        self._constants: dict[_Buffer, Array] = {}
        self._temporaries: list[_Buffer] = []
        self._launches: list[tuple[int, list[Slot | None], list[float]]] = []
        self._ends: dict[Instruction, int] = {}  # how many launches there are up to each one's last

    def _buffer_of(self, array: Array) -> _Buffer | None:
        root = owner(array)
        ref, buffer = self._owners.get(id(root), (None, None))
        return buffer if ref is not None and ref() is root else None

    def _register(self, array: Array) -> _Buffer:
        buffer, root = _Buffer(_layout(array), address(array), array.nbytes), owner(array)
        self._owners[id(root)] = weakref.ref(root), buffer
        return buffer

    def _slot(self, array: Array) -> Slot | None:
        """None for memory that did not come from an input or a launch."""
        buffer = self._buffer_of(array) if lib.knows(array) else None
        root = owner(array)
        if buffer is None and root.base is None and not root.flags.writeable:  # a table, or weight
            self._constants[buffer := self._register(root)] = root
        if buffer is None:
            return None
        return buffer, address(array) - buffer.address, _layout(array)

    def admit(self, var: Var, array: Array) -> Array:
        """The array that an instruction is to get for `var`."""
        if var not in self._slots:
            # Inputs that are views of one array now need not be so at the next run.
            if self._buffer_of(array) is not None:
                self._replicas[var] = _replica(array)
            buffer = self._register(self._replicas.get(var, array))
            self._slots[var] = buffer, 0, buffer.layout
            if var in self._fixed:
                self._constants[buffer] = array
        return self._replicas.get(var, array)

    def keep(self, step: Instruction) -> None:
        """Take an instruction, without launches."""
        self.steps.append(step)
        self.made.update(step.outputs)

    def add(self, step: Instruction, results: list[Array], journal: list[Any]) -> bool:
        """Take an instruction that ran, unless it did more than the journal shows."""
        allocated = [self._register(entry) for entry in journal if type(entry) is not tuple]
        launches = [entry for entry in journal if type(entry) is tuple]
        touched = [*results, *(x for _, arrays, _ in launches for x in arrays if x is not None)]
        slots = {id(x): slot for x in touched if (slot := self._slot(x)) is not None}
        if any(id(x) not in slots for x in touched):
            for entry in journal:  # as results of a call to Python, these come from outside
                self._owners.pop(id(entry), None)
            return False
        for kernel, arrays, numbers in launches:
            used = [slots.get(id(x)) for x in arrays]
            for buffer, _, _ in filter(None, used):
                buffer.dies = len(self._launches)
                buffer.born = buffer.dies if buffer.born < 0 else buffer.born
            self._launches.append((kernel, used, numbers))
        if launches:
            self._ends[step] = len(self._launches)
        self._temporaries += allocated
        self._slots.update(
            {var: slots[id(y)] for var, y in zip(step.outputs, results, strict=True)}
        )
        self.keep(step)
        return True

    def reads(self) -> list[Var]:
        """What its launches and views take from outside."""
        read = dict.fromkeys(var for step in self.steps for var in step.reads())
        outside = (var for var in read if var not in self.made and var not in self._fixed)
        return [var for var in outside if var in self._slots]

    def close(self, inputs: list[Var], outputs: list[Var]) -> None:
        """Make the native plan, and let go of the records."""
        self.inputs, self.outputs = inputs, outputs
        given = [self._slots[var][0] for var in inputs]
        results = [self._slots[var] for var in outputs]
        leaving = {buffer for buffer, _, _ in results}
        fresh = [buffer for buffer in self._temporaries if buffer in leaving]
        listed = [*given, *self._constants, *fresh]
        for buffer in self._temporaries:
            buffer.number = len(listed)  # the arena
        for number, buffer in enumerate(listed):
            buffer.number = number
        arena_bytes = pack(b for b in self._temporaries if b not in leaving and b.nbytes)

        def placed(slot: Slot | None) -> Any:
            return slot and (slot[0].number, slot[0].offset + slot[1], slot[2])

        self._plan = lib.make_plan(
            [buffer.layout for buffer in given],
            list(self._constants.values()),
            [buffer.layout for buffer in fresh],
            arena_bytes,
            [(kernel, [*map(placed, used)], numbers) for kernel, used, numbers in self._launches],
            [*map(placed, results)],
        )
        self._shown = {
            step: [
                [placed(self._slots.get(var)) for var in own] for own in (step.inputs, step.outputs)
            ]
            for step in self._ends
        }
        del self._slots, self._replicas, self._owners, self._temporaries, self._launches

    def run(self, arrays: list[Array]) -> list[Array]:
        try:
            if not watchers or not is_watched():
                return lib.run_plan(self._plan, arrays)
            return lib.step_plan(self._plan, arrays, self._lead)
        except (ValueError, IndexError) as error:
            if not hasattr(error, "launch"):  # it is a signal handler's
                raise
            step = next(step for step, end in self._ends.items() if error.launch < end)
            raise located(step.op.worded(error), step) from None

    def _lead(self, advance: Callable[[int], Any], view: Callable[[Any], Array]) -> None:
        """Run the launches of one instruction at a time, for the watchers."""
        for step, end in self._ends.items():
            inputs, outputs = ([slot and view(slot) for slot in own] for own in self._shown[step])
            launch(step, inputs, lambda: advance(end) or outputs)  # noqa: B023 (called at once)
