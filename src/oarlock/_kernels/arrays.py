"""What every NumPy kernel shares: the array module, silence, and half precision.

NumPy's functions hand foreign arrays to the library that owns them, so a kernel may call
`np.f(x)` freely. Only allocation has no array to go by: it asks `array_module`.
"""

import contextvars
import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from oarlock._kernels.native import lib

Array = Any  # a NumPy array, or one that speaks its protocols
Kernel = Callable[..., Any]


GPU_MODULES: dict[type, Any] = {}  # by their type of array; empty until a GPU is asked for


def array_module(like: Array = None) -> Any:
    """The module that allocates beside `like`, or on the host."""
    return GPU_MODULES.get(type(like), np)


def on_gpu(array: Array) -> bool:
    return type(array) in GPU_MODULES


def repeats_elements(array: Array) -> bool:
    """Whether this is a broadcast view. CuPy has no flag for what must not be written to."""
    return any(n > 1 and not step for n, step in zip(array.shape, array.strides, strict=True))


def is_writable(array: Array) -> bool:
    return not repeats_elements(array) if on_gpu(array) else array.flags.writeable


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


def widened(kernel: Kernel) -> Kernel:
    """`kernel`, computing half precision in float32 and rounding once at the end."""

    @functools.wraps(kernel)
    def run(x: Array, *others: Array, **attrs: Any) -> Array:
        if x.itemsize >= 4 or not is_narrow_float(x.dtype):
            return kernel(x, *others, **attrs)
        wide = [a if a is None or a.dtype != x.dtype else a.astype("float32") for a in (x, *others)]
        return kernel(*wide, **attrs).astype(x.dtype)

    return run


def owner(array: Array) -> Array:
    """The array that owns the memory of `array`."""
    while type(array.base) is type(array):
        array = array.base
    return array
