"""Finds the GPUs. Nothing of CuPy is imported until one is asked for."""

import functools
import importlib
import os
from typing import Any

from oarlock._backends.arrays import BACKENDS
from oarlock._backends.base import Backend
from oarlock._errors import InvalidArgument

# Paddle's flags that the drivers read. `set_flags` writes them.
switches = dict.fromkeys(
    ["FLAGS_cublas_allow_tf32", "FLAGS_cudnn_allow_tf32", "FLAGS_conv2d_disable_cudnn"], False
)


def cpu_stands_in() -> bool:
    """Whether `OARLOCK_DEVICE=cpu` sends the work of every GPU to the CPU."""
    wanted = os.environ.get("OARLOCK_DEVICE", "").strip().lower()
    if wanted not in ("", "cpu"):
        raise InvalidArgument(f"OARLOCK_DEVICE must be cpu or empty, got {wanted!r}")
    return bool(wanted)


@functools.cache
def _search() -> tuple[int, str]:
    """How many GPUs there are, and why there are no more."""
    try:
        import cupy
    except ImportError as error:
        detail = "" if error.name == "cupy" else f" ({' '.join(str(error).split())[:200]})"
        return 0, f"CuPy cannot be imported{detail}: pip install 'oarlock[cuda]'"
    if int(cupy.__version__.partition(".")[0]) < 14:
        return 0, f"CuPy {cupy.__version__} is older than 14: pip install 'oarlock[cuda]'"
    try:
        found = cupy.cuda.runtime.getDeviceCount()
    except RuntimeError as error:
        return 0, f"CuPy finds no card ({error}): install NVIDIA's driver"
    return found, f"CuPy finds {found}"


def count() -> int:
    """How many GPUs can be used. Asking imports CuPy, if it is installed."""
    return 0 if cpu_stands_in() else _search()[0]


def require(name: str, index: int = 0) -> None:
    """Start the back end for the device `name`, or raise with the reason why it cannot be had."""
    found, reason = _search()
    if not 0 <= index < found:
        raise InvalidArgument(
            f"the device {name} needs a GPU, but {reason}. "
            "With OARLOCK_DEVICE=cpu, the CPU takes its place"
        )
    backend()


@functools.cache
def backend() -> Backend:
    made = kernels("backend").Cuda()
    return BACKENDS.setdefault(made.array, made)


def started() -> bool:
    return backend.cache_info().currsize > 0


@functools.cache
def kernels(name: str) -> Any:
    """A module of `_backends/cuda/`, which cannot be imported without CuPy."""
    return importlib.import_module(f"oarlock._backends.cuda.{name}")
