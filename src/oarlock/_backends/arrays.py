"""What all kernels share: the array module, the way they are called, and who owns memory.

NumPy's functions hand foreign arrays to the library that owns them, so a kernel may call
`np.f(x)` freely. Only allocation has no array to go by: it asks `array_module`.
"""

import contextvars
import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from oarlock._backends.native import lib

Array = Any  # a NumPy array, or one that speaks its protocols
Kernel = Callable[..., Any]


BACKENDS: dict[type, Any] = {}  # of the devices that were asked for, by their type of array


def array_module(like: Array = None) -> Any:
    """The module that allocates beside `like`, or on the host."""
    return BACKENDS[type(like)].module if type(like) in BACKENDS else np


def beside(like: Array, constant: np.ndarray) -> Array:
    """An array of the host that never changes, on the device of `like`. It is copied only once."""
    return BACKENDS[type(like)].constant(constant) if type(like) in BACKENDS else constant


def repeats_elements(array: Array) -> bool:
    """Whether this is a broadcast view. CuPy has no flag for what must not be written to."""
    return any(n > 1 and not step for n, step in zip(array.shape, array.strides, strict=True))


def is_row_major(array: Array) -> bool:
    """A plug-in's arrays have no flags, and are always row-major."""
    return not hasattr(array, "flags") or array.flags.c_contiguous


def is_writable(array: Array) -> bool:
    return array.flags.writeable if isinstance(array, np.ndarray) else not repeats_elements(array)


def _prepare_context() -> contextvars.Context:
    context = contextvars.Context()
    if _ERRORS_LIVE_IN_CONTEXT:
        context.run(np.seterr, all="ignore")
    context.run(lib.use_buffer_cache)
    return context


_ERRORS_LIVE_IN_CONTEXT = int(np.__version__.partition(".")[0]) >= 2
_CONTEXT = _prepare_context()


def run_kernel(kernel: Kernel, arrays: Any, attrs: dict[str, Any]) -> Any:
    """Call a kernel with floating-point warnings off and the buffer cache on."""
    # Entering a copy of a prepared context costs a tenth of np.errstate.
    if _ERRORS_LIVE_IN_CONTEXT:
        return _CONTEXT.copy().run(kernel, *arrays, **attrs)
    with np.errstate(all="ignore"):
        return _CONTEXT.copy().run(kernel, *arrays, **attrs)


def is_narrow_float(dtype: np.dtype) -> bool:
    """Whether this is a floating type of fewer than 32 bits."""
    return dtype.itemsize < 4 and dtype.kind not in "biu"


@functools.lru_cache(maxsize=256)
def stretched_axes(shape: tuple[int, ...], target: tuple[int, ...]) -> tuple[int, ...]:
    """The axes along which a broadcast from `shape` repeats."""
    extra = len(target) - len(shape)
    return *range(extra), *[at for at, n in enumerate(shape, extra) if n != target[at]]


def owner(array: Array) -> Array:
    """The array that owns the memory of `array`."""
    while type(array.base) is type(array):
        array = array.base
    return array


def may_overlap(a: Array, b: Array) -> bool:
    """A plug-in's arrays cannot say more than that they have the same owner."""
    return owner(a) is owner(b) and (array_module(a) is None or bool(np.may_share_memory(a, b)))
