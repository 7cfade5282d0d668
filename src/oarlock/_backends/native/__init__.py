"""The door to the C++ kernels.

The other files here are their drivers. A driver allocates results with `lib.empty`, arranges views
and launches kernels, or returns None for arrays that it does not serve.

Note [Drivers only launch]
A plan replays what a driver launched and nothing else. So a driver never reads or writes elements
itself, and never lets NumPy copy: `lib.empty` memory is written by kernels alone. The
exceptions are `unplanned`.
"""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from oarlock._backends.native.loading import INSTRUCTION_SET, lib

Driver = Callable[..., Any]

# Only the host's epilogues and eager chains have these.
LOOPS_WITHOUT_OPS = {"multiply_add", "first_if_less", "second_if_less"}


def one_step(name: str) -> Any:
    """The program that runs that loop on its operands, into one result."""
    operands = [min(number, lib.ARITIES[name]) for number in (1, 2, 3)]
    return table([[lib.LOOPS[name], 0, *operands]])


def elementwise(name: str) -> Driver:
    """The native loop of that name. It returns None for arrays that it does not serve."""
    if name not in lib.LOOPS:
        # Without the C++ kernels, `serves` declines too, and warns once that they are missing.
        return (lambda *arrays: None) if lib.LOOPS else lib.serves
    return lib.bind_loop(one_step(name))


def table(rows: Any, dtype: Any = np.int32) -> Any:
    """Numbers for a kernel. Being read-only tells a plan that they are constant."""
    array = np.array(rows, dtype, order="C")
    array.flags.writeable = False
    return array


def unplanned(driver: Driver) -> Driver:
    """For a driver that must read elements. No plan notes its launches, so each run calls it."""
    return functools.wraps(driver)(
        lambda *arrays, **attrs: lib.lasting(lambda: driver(*arrays, **attrs))
    )


def drop_scratch() -> None:
    """After work that is done once, such as making a weight: its buffers will not be asked for."""
    if lib.LOOPS and lib.idle_bytes() > 4 << 20:
        lib.drop_idle_buffers()


class Epilogue(NamedTuple):
    """What a kernel does to its result in the same pass. See `csrc/kernels/epilogue.h`."""

    scale: Any = None
    shift: Any = None
    residual: Any = None
    steps: Any = None  # of the tail
    constants: Any = None
    adds: bool = False  # the residual, before the tail
    relu: bool = False

    def arguments(self, out: Any, layout: Driver) -> tuple[Any, ...] | None:
        """As a kernel takes them; None if they do not fit `out`, which is in that layout."""
        scale, shift, residual, *rest = self
        if not lib.serves(out, scale, shift, residual):
            return None
        for x in () if scale is None else (scale, shift):
            if x.shape != out.shape[1:2] or not x.flags.c_contiguous:
                return None
        if residual is None:
            return self
        return (scale, shift, layout(residual), *rest) if residual.shape == out.shape else None


NO_EPILOGUE = Epilogue()
