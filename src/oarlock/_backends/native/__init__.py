"""The door to the C++ kernels.

The other files here are their drivers. A driver allocates results with `lib.empty`, arranges views
and launches kernels, or returns None for arrays that it does not serve.

Note [Drivers only launch]
A plan replays what a driver launched and nothing else. So a driver never reads or writes elements
itself, and never lets NumPy copy: `lib.empty` memory is written by kernels alone.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from oarlock._backends.native.loading import INSTRUCTION_SET, lib

Driver = Callable[..., Any]


def one_step(name: str) -> Any:
    """The program that runs that loop on its operands, into one result."""
    operands = [min(number, lib.ARITIES[name]) for number in (1, 2, 3)]
    return table([[lib.LOOPS[name], 0, *operands]])


def elementwise(name: str) -> Driver:
    """The native loop of that name. It returns None for arrays that it does not serve."""
    if name not in lib.LOOPS:
        return (lambda *arrays: None) if lib.LOOPS else lib.serves
    return lib.bind_loop(one_step(name))


def table(rows: Any, dtype: Any = np.int32) -> Any:
    """Numbers for a kernel. Being read-only tells a plan that they are constant."""
    array = np.array(rows, dtype, order="C")
    array.flags.writeable = False
    return array


class Epilogue(NamedTuple):
    """What a kernel does to its result in the same pass: f(out * scale + shift + residual)."""

    scale: Any = None
    shift: Any = None
    residual: Any = None
    activation: str | None = None

    def arguments(self, out: Any, layout: Driver) -> tuple[Any, ...] | None:
        """As a kernel takes them; None if they do not fit `out`, which is in that layout."""
        if not lib.serves(out, *self[:3]) or any(
            x is not None and (x.shape != out.shape[1:2] or not x.flags.c_contiguous)
            for x in self[:2]
        ):
            return None
        if self.residual is not None and self.residual.shape != out.shape:
            return None
        residual = None if self.residual is None else layout(self.residual)
        return *self[:2], residual, lib.LOOPS.get(self.activation, -1)


NO_EPILOGUE = (None, None, None, -1)
