"""How many cores this process may use."""

import math
import os
from collections.abc import Iterable, Iterator


def _read(path: str) -> str:
    """The text of a file of the kernel's, or nothing if there is none."""
    try:
        with open(path, "rb") as file:  # pathlib would add a tenth to our import
            return os.fsdecode(file.read())
    except OSError:
        return ""


def _groups(root: str) -> Iterator[str]:
    """The folders of this process's control groups for the processor, and of all above them.

    A container may have a group below the top mounted as the top. Its own folder is then the top,
    and those that are named below it do not exist.
    """
    for line in _read(f"{root}/proc/self/cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or "cpu" in controllers.split(","):
            top = f"{root}/sys/fs/cgroup{'/cpu' if controllers else ''}"
            names = path.rstrip("/").split("/")
            yield from (top + "/".join(names[: depth + 1]) for depth in range(len(names)))


def cpu_quota(root: str = "") -> float:
    """How many cores' worth of time the strictest control group grants."""
    least = math.inf
    for group in _groups(root):
        words = _read(f"{group}/cpu.max").split() or [
            _read(f"{group}/cpu.cfs_{name}_us").strip() for name in ("quota", "period")
        ]
        if words[0].isdecimal():  # no limit is "max" or -1
            least = min(least, math.ceil(int(words[0]) / int(words[1])))
    return least


def physical_cores(processors: Iterable[int], root: str = "") -> int:
    """On how many cores these logical processors lie. One that the system does not place is a core.

    The hyperthreads of a core share its arithmetic and its caches, which one thread of ours fills.
    """
    topology = root + "/sys/devices/system/cpu/cpu{}/topology/thread_siblings_list"
    return len({_read(topology.format(number)) or number for number in processors})


def usable_cores() -> int:
    """The physical cores that the affinity mask and the quota leave to this process."""
    has_mask = hasattr(os, "sched_getaffinity")
    masked = physical_cores(os.sched_getaffinity(0)) if has_mask else os.cpu_count()
    return int(min(masked or 1, cpu_quota()))
