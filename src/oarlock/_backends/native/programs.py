"""The driver of a chain of elementwise loops, which runs as a program over registers."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.native import lib, table
from oarlock._backends.native.movement import Ints

# The name of a loop, the value that it makes, and those that it reads.
Formula = tuple[str, Hashable, Sequence[Hashable]]


def shortened(formulas: Sequence[Formula], zero: Hashable) -> list[Formula]:
    """The formulas, with each common pair of `less` and `select` as one loop.

    The comparison stays in the list, though nothing may read it any more.
    """
    made = {result: (name, *reads) for name, result, reads in formulas}
    found: list[Formula] = []
    for name, result, reads in formulas:
        if name == "select" and (test := made.get(reads[0], ("",)))[0] == "less":
            (_, a, b), (_, yes, no) = test, reads
            if (yes, no) in ((a, b), (b, a)):
                name, reads = "first_if_less" if yes == a else "second_if_less", (a, b)
            elif (a, no) == (zero, zero):
                name, reads = "relu_grad", (yes, b)
            elif a == zero and (scaled := made.get(no, ()))[:2] == ("multiply", yes):
                name, reads = "leaky_relu_grad", (yes, b, scaled[2])
        found.append((name, result, reads))
    return found


def encoded(formulas: Sequence[Formula], given: dict[Any, int], reserved: int) -> tuple[Array, int]:
    """The steps, and how many registers they use. Those below `reserved` are `given`."""
    registers, count = dict(given), reserved
    last = {x: at for at, (_, _, operands) in enumerate(formulas) for x in operands}
    free: list[int] = []
    steps = []
    for at, (name, result, operands) in enumerate(formulas):
        read = [registers[x] for x in operands]
        free += {registers[x] for x in operands if last[x] == at and registers[x] >= reserved}
        if result not in registers:
            if not free:
                free.append(count)
                count += 1
            registers[result] = free.pop()
        # A step always names three operands. A loop that takes fewer ignores the repeats.
        steps.append([lib.LOOPS[name], registers[result], *(read * 3)[:3]])
    return table(steps), count


class Program:
    """Computes `outputs`, which have a `dtype`, from `inputs`, in the float type `dtype`.

    `total` asks for one more result, the sum of the last formula's value: its shape with the
    summed axes kept, and the shape to give it.
    """

    def __init__(
        self,
        formulas: Sequence[Formula],
        inputs: list[Any],
        outputs: list[Any],
        dtype: np.dtype,
        total: tuple[Ints, Ints] | None = None,
    ) -> None:
        self.formulas, self.inputs, self.outputs = formulas, inputs, outputs
        self.dtype, self.total = dtype, total
        registers = {x: at for at, x in enumerate([*outputs, *inputs])}
        code, count = encoded(formulas, registers, len(registers))
        self._code = code, len(outputs), count

    def __call__(self, *arrays: Array) -> list[Array] | None:
        results = [lib.empty_result(y.dtype, *arrays) for y in self.outputs]
        if any(y is None for y in results):
            return None
        if self.total is None:
            lib.elementwise(*results, *arrays, *self._code)
            return results
        try:
            shape = np.broadcast_shapes(*{x.shape for x in arrays})
        except ValueError:
            return None
        whole = [at for at, x in enumerate([*results, *arrays]) if x.shape == shape]
        if not whole or 0 in shape or not all(map(lib.knows, arrays)):
            return None
        total = lib.empty(self.total[0], self.dtype)
        lib.elementwise_sum(total, *results, *arrays, *self._code, whole[0])
        return [*results, total.reshape(self.total[1])]
