"""Chooses the build for this processor, and the number of threads."""

import importlib
import os
import warnings
from typing import Any

from oarlock._backends.native.cores import usable_cores


class _NoKernels:
    """Stands in for a build, and serves nothing."""

    LOOPS: dict[str, int] = {}

    def __init__(self, notice: str = "") -> None:
        self._notice = notice

    def serves(self, *arrays: Any) -> None:
        if notice := self._notice:
            self._notice = ""
            warnings.warn(notice, stacklevel=2)

    serves_halves_too = moves = serves

    def layouts(self, arrays: Any) -> None:
        pass

    def shortcuts(self, *world: Any) -> Any:
        return lambda function, args, kwargs: None

    def forget_shortcuts(self) -> None:
        pass

    def set_shortcut_patience(self, calls: int) -> int:
        return 0

    def use_buffer_cache(self) -> None:
        pass

    def give_back_memory(self) -> int:
        return 0

    def allow_winograd(self, allowed: bool) -> None:
        pass

    def set_threads(self, count: int) -> None:
        pass

    set_cores = set_threads

    def set_own_threads(self, count: int) -> int:
        return 0

    def threads(self) -> int:
        return 1


def _thread_count(cores: int) -> int:
    wanted = os.environ.get("OMP_NUM_THREADS", "").partition(",")[0].strip()
    return int(wanted) if wanted.isdecimal() and int(wanted) else cores


def _build(name: str) -> Any:
    return importlib.import_module(f"oarlock._backends.native._{name}")


def _load() -> tuple[str, Any]:
    forced = os.environ.get("OARLOCK_ISA", "").strip().lower()
    if forced == "numpy":
        return "numpy", _NoKernels()
    try:
        offered = _build("baseline").instruction_sets()
    except ModuleNotFoundError:
        problem = "oarlock was installed without its C++ kernels"
        if forced or os.environ.get("OARLOCK_REQUIRE_NATIVE", "0") not in ("", "0"):
            raise ImportError(f"{problem}, which the environment asks for") from None
        advice = "Install a C++ compiler and reinstall; OARLOCK_ISA=numpy hides this message."
        return "numpy", _NoKernels(f"{problem} and runs on slower NumPy ones. {advice}")
    if forced and forced not in offered:
        raise ImportError(
            f"OARLOCK_ISA must be one of {', '.join(offered)} or numpy here, got {forced!r}"
        )
    return forced or offered[0], _build(forced or offered[0])


INSTRUCTION_SET, lib = _load()
_CORES = usable_cores()
lib.set_threads(min(_thread_count(_CORES), 256))
lib.set_cores(_CORES)
