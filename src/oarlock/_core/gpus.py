"""Finds the GPUs, and prepares oarlock for them when the first one is asked for.

Note [Nothing until a GPU is asked for]
The CPU's path holds no test for a GPU. What must differ once there are tensors on one, such as each
op's kernel, is registered with `when_started`, and replaced at that moment.
"""

import functools
import importlib
import os
from collections.abc import Callable
from typing import Any

from oarlock._core.errors import InvalidArgument

_waiting: list[Callable[[], None]] = []
_started = False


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
    """Get ready to use that GPU, or say why the device `name` cannot be had."""
    global _started
    found, reason = _search()
    if not 0 <= index < found:
        raise InvalidArgument(
            f"the device {name} needs a GPU, but {reason}. "
            "With OARLOCK_DEVICE=cpu, the CPU takes its place"
        )
    if not _started:
        kernels("memory").install()
        importlib.import_module("oarlock._core.routing").install()
        _started = True
        while _waiting:
            _waiting.pop()()


def started() -> bool:
    return _started


def when_started(prepare: Callable[[], None]) -> None:
    """See Note [Nothing until a GPU is asked for]."""
    if _started:
        prepare()
    else:
        _waiting.append(prepare)


@functools.cache
def kernels(name: str) -> Any:
    """A module of `_kernels/cuda/`, which cannot be imported without CuPy."""
    return importlib.import_module(f"oarlock._kernels.cuda.{name}")
