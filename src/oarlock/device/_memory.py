"""How much of a GPU's memory is in use, in bytes. The figures are those of CuPy's pool.

Shared arguments:
    device: A GPU's place, name or number. None means the current GPU, or else the first.
"""

from __future__ import annotations

from typing import Any

from oarlock._backends import gpus
from oarlock._backends.native import lib
from oarlock._errors import InvalidArgument
from oarlock._typing import PlaceLike
from oarlock.device._cards import card


def figure(kind: str, method: str, device: PlaceLike | None) -> Any:
    """What that method of `Usage` gives for "allocated" or "reserved" memory."""
    if kind.lower() not in ("allocated", "reserved"):
        raise InvalidArgument(f"a memory figure must be Allocated or Reserved, got {kind!r}")
    with card(device) as cards:
        return getattr(gpus.kernels("memory").USAGE[kind.lower()], method)() if cards else 0


def memory_allocated(device: PlaceLike | None = None) -> int:
    """The memory that tensors take up."""
    return figure("allocated", "now", device)


def memory_reserved(device: PlaceLike | None = None) -> int:
    """The memory that tensors take up, with that which is kept for reuse."""
    return figure("reserved", "now", device)


def max_memory_allocated(device: PlaceLike | None = None) -> int:
    """The most GPU memory that tensors have taken up at once. Without a GPU it raises.

    Returns:
        The bytes, since the start or since `reset_max_memory_allocated`.

    Example:
        >>> cuda = paddle.device.cuda
        >>> peak = cuda.max_memory_allocated() if cuda.device_count() else 0
    """
    return figure("allocated", "peak", device)


def max_memory_reserved(device: PlaceLike | None = None) -> int:
    """The peak of `memory_reserved`, which counts what is kept for reuse. Without a GPU it raises.

    Returns:
        The bytes, since the start or since `reset_max_memory_reserved`.

    Example:
        >>> cuda = paddle.device.cuda
        >>> peak = cuda.max_memory_reserved() if cuda.device_count() else 0
    """
    return figure("reserved", "peak", device)


def reset_max_memory_allocated(device: PlaceLike | None = None) -> None:
    """Measure the peak of `memory_allocated` from now on."""
    figure("allocated", "reset_peak", device)


def reset_max_memory_reserved(device: PlaceLike | None = None) -> None:
    """Measure the peak of `memory_reserved` from now on."""
    figure("reserved", "reset_peak", device)


def reset_peak_memory_stats(device: PlaceLike | None = None) -> None:
    """Measure both peaks from now on."""
    reset_max_memory_allocated(device)
    reset_max_memory_reserved(device)


def mem_get_info(device: PlaceLike | None = None) -> tuple[int, int]:
    """The card's free and total memory, counting other processes too."""
    with card(device) as cards:
        return tuple(cards.runtime.memGetInfo()) if cards else (0, 0)


def memory_summary(device: PlaceLike | None = None) -> None:
    """Print the memory in use, and its peak."""
    for kind in ("allocated", "reserved"):
        now, peak = (figure(kind, method, device) / 2**20 for method in ("now", "peak"))
        print(f"{kind:9} {now:10.1f} MiB, at most {peak:10.1f} MiB")


def empty_cache() -> None:
    """Give back the memory that no tensor uses, of the host and of the GPU."""
    lib.give_back_memory()
    if gpus.started():
        with card(None) as cards:
            cards.empty_cache()


def vmm_compact(device: PlaceLike | None = None) -> int:
    """Give back unused memory, which is how the pool is defragmented. Returns how much."""
    with card(device):
        before = memory_reserved()
        empty_cache()
        return before - memory_reserved()
