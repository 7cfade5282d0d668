"""The door to the C++ kernels.

The other files here are their drivers. A driver allocates results with `lib.empty`, arranges views
and launches kernels, or returns None for arrays that it does not serve.

Note [Drivers only launch]
A plan replays what a driver launched and nothing else. So a driver never reads or writes elements
itself, and never lets NumPy copy: `lib.empty` memory is written by kernels alone.
"""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from oarlock._kernels.native.loading import INSTRUCTION_SET, lib

Driver = Callable[..., Any]
NO_ACTIVATION = -1


def preferred(driver: Driver) -> Callable[[Driver], Driver]:
    """Decorates a NumPy kernel, which then runs only where `driver` returns None."""

    def decorate(reference: Driver) -> Driver:
        @functools.wraps(reference)
        def kernel(*arrays: Any, **attrs: Any) -> Any:
            out = driver(*arrays, **attrs)
            return reference(*arrays, **attrs) if out is None else out

        return kernel

    return decorate


def elementwise(name: str, arity: int) -> Driver:
    """The native loop of that name. It returns None for arrays that it does not serve."""
    if name not in lib.LOOPS:
        return (lambda *arrays: None) if lib.LOOPS else lib.serves
    operands = [min(number, arity) for number in (1, 2, 3)]
    return lib.bind_loop(np.array([[lib.LOOPS[name], 0, *operands]], np.int32))


def activation_number(name: str | None) -> int:
    """How a kernel's epilogue is told to apply the unary op of that name."""
    return NO_ACTIVATION if name is None else lib.LOOPS[name]
