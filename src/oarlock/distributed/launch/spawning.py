"""`spawn`, and the script that each of its ranks runs."""

from __future__ import annotations

import atexit
import multiprocessing.spawn
import os
import pickle
import sys
import tempfile
from collections.abc import Callable, Iterable
from typing import Any

from oarlock._errors import InvalidArgument, Unsupported
from oarlock.distributed.group import check_backend, get_world_size
from oarlock.distributed.launch.job import Job, Ranks, start
from oarlock.distributed.launch.options import listed

_IMPORTING = "OARLOCK_SPAWN_IMPORTING"  # set while a rank imports the caller's main module


class Spawned:
    """The processes that `spawn` started."""

    def __init__(self, job: Job | None = None, call_file: Any = None) -> None:
        self._job, self._call_file = job, call_file

    def join(self, timeout: float | None = None) -> bool:
        """Wait for them, and say whether they have ended. Raises if one has failed."""
        if self._job is None:
            return True
        if (status := self._job.wait(timeout)) is None:
            return False
        self._call_file.close()
        atexit.unregister(self.join)
        if status:
            words = self._job.last_words.decode(errors="replace").rstrip()
            raise RuntimeError(f"spawn: the job failed with status {status}:\n{words}")
        return True


def spawn(
    func: Callable[..., Any],
    args: Iterable[Any] = (),
    nprocs: int = -1,
    join: bool = True,
    daemon: bool = False,
    **options: Any,
) -> Spawned:
    """Run `func(*args)` in several new processes, as the ranks of one job.

    Call it under `if __name__ == "__main__":`. In a job that has its processes already, or for one
    process without options, the caller itself runs the function.

    Args:
        func: A function that can be pickled, such as one at the top of a module.
        args: Its arguments, which are pickled too.
        nprocs: How many processes, on each host. -1 means one, or one for each of `gpus`.
        join: Whether to wait for them, and raise if one fails.
        daemon: Without `join`, whether the program may end without waiting for them.
        options: `gpus`, `ips`, `log_dir` and `mpiexec`, as for `launch`. `backend` and
            `start_method` have no effect.

    Returns:
        An object whose `join(timeout)` waits for the processes.

    Example:
        >>> def train(epochs):
        ...     print(paddle.distributed.get_rank(), epochs)
        >>> job = paddle.distributed.spawn(train, (3,), nprocs=1)
        0 3
    """
    check_backend(options.pop("backend", None), "spawn")
    options.pop("start_method", None)  # every way to start gives the same ranks
    hosts = listed(options.pop("ips", None))
    devices = listed(options.pop("gpus", None) or options.pop("selected_gpus", None))
    nprocs = len(devices) if devices and nprocs == -1 else nprocs
    if unknown := options.keys() - {"log_dir", "mpiexec"}:
        raise Unsupported(f"spawn: has no option {', '.join(sorted(unknown))}")
    if _IMPORTING in os.environ:
        raise RuntimeError("spawn: must be called under `if __name__ == '__main__':`")
    size = get_world_size()
    if size > 1 and nprocs not in (-1, size):
        raise InvalidArgument(f"spawn: the job has {size} processes already, got nprocs={nprocs}")
    if size > 1 or (nprocs in (-1, 1) and join and not (hosts or devices or options)):
        func(*args)
        return Spawned()
    chosen = multiprocessing.get_start_method(allow_none=True)
    setting = multiprocessing.spawn.get_preparation_data("rank")
    multiprocessing.set_start_method(chosen, force=True)  # which asking has fixed
    del setting["authkey"], setting["start_method"]
    # Other hosts share the working directory, but not /tmp.
    file = tempfile.NamedTemporaryFile(prefix=".spawn-", dir="." if hosts else None)  # noqa: SIM115
    pickle.dump(setting, file)
    pickle.dump((func, tuple(args)), file)
    file.flush()
    ranks = Ranks(
        [__file__, file.name], 1 if nprocs == -1 else nprocs, devices, options.get("log_dir")
    )
    spawned = Spawned(start(ranks, hosts, options.get("mpiexec")), file)
    if join:
        spawned.join()
    elif not daemon:
        atexit.register(spawned.join)
    return spawned


def _run_call(path: str) -> None:
    with open(path, "rb") as file:
        os.environ[_IMPORTING] = "1"
        multiprocessing.spawn.prepare(pickle.load(file))
        func, args = pickle.load(file)
        del os.environ[_IMPORTING]
    func(*args)


if __name__ == "__main__":
    _run_call(sys.argv[1])
