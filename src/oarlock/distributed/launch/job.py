"""Starts the ranks through mpiexec, and ends them all when one fails."""

import contextlib
import ctypes
import functools
import importlib.util
import os
import shlex
import shutil
import signal
import subprocess
import sys
import sysconfig
import threading
from collections.abc import Callable, Sequence

from oarlock._backends.native.loading import usable_cores
from oarlock._errors import InvalidArgument
from oarlock.distributed import mpi
from oarlock.distributed.launch import rank

_GRACE_SECONDS = 4  # for the ranks to end on SIGTERM
_PR_SET_PDEATHSIG = 1


def host_list(text: str | None) -> list[str]:
    return [host.strip() for host in (text or "").split(",") if host.strip()]


def _mpiexec(given: str | None) -> list[str]:
    """The wheel's mpiexec lies beside Python, which need not be on the PATH."""
    path = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    program, *options = shlex.split(given or "mpiexec")
    found = shutil.which(program, path=path)
    if given and found is None:
        raise InvalidArgument(f"launch: found no program {program!r}")
    if found is None or importlib.util.find_spec("mpi4py") is None:
        raise ImportError(f"launch: {mpi.INSTALL}")
    return [found, *options]


def _ending_with_us() -> Callable[[], object] | None:
    """What a child calls so as to get SIGTERM when this process dies, however it does."""
    if sys.platform != "linux":
        return None
    return functools.partial(ctypes.CDLL(None).prctl, _PR_SET_PDEATHSIG, int(signal.SIGTERM))


class Job:
    """A script with its arguments, running `per_host` times here or on each of `hosts`."""

    def __init__(
        self,
        command: Sequence[str],
        per_host: int,
        hosts: Sequence[str] = (),
        log_dir: str | None = None,
        mpiexec: str | None = None,
    ) -> None:
        if per_host < 1:
            raise InvalidArgument(f"launch: needs at least one process on a host, got {per_host}")
        everyone = [host for host in hosts or ["127.0.0.1"] for _ in range(per_host)]
        env = {**os.environ, "PADDLE_TRAINER_ENDPOINTS": rank.endpoints(everyone)}
        starter = []
        if hosts or per_host > 1:
            starter = [*_mpiexec(mpiexec), "-n", str(len(everyone))]
        if hosts:  # other hosts have other cores, which the ranks divide when they join
            starter += ["-host", ",".join(f"{host}:{per_host}" for host in hosts)]
        else:
            env.setdefault("OMP_NUM_THREADS", str(max(1, usable_cores() // per_host)))
        if log_dir:
            os.makedirs(log_dir, exist_ok=True)
        self.last_words = b""  # the end of the ranks' standard error
        self._failure: int | None = None
        self._process = subprocess.Popen(
            [*starter, sys.executable, rank.__file__, os.fspath(log_dir or ""), *command],
            env=env,
            stdin=subprocess.DEVNULL if starter else None,
            stderr=subprocess.PIPE,
            preexec_fn=_ending_with_us(),
        )
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    def _watch(self) -> None:
        """mpiexec itself misses a rank that fails before it has joined the others."""
        assert self._process.stderr is not None
        with self._process.stderr as errors:
            while data := os.read(errors.fileno(), 65536):
                with contextlib.suppress(OSError):
                    os.write(2, data)
                if self._failure is None:
                    self.last_words = self.last_words[-8000:] + data
                    if found := rank.FAILURE.search(self.last_words):
                        self._failure = int(found[1])
                        self.last_words = self.last_words[: found.end()]
                        self.stop()

    def stop(self) -> None:
        """End every rank."""
        self._process.terminate()
        try:
            self._process.wait(_GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()  # on which mpiexec's agents kill their ranks

    def wait(self, timeout: float | None = None) -> int | None:
        """The status of the first rank to fail, or 0; None if the job is still running."""
        try:
            status = self._process.wait(timeout)
        except subprocess.TimeoutExpired:
            return None
        except BaseException:
            self.stop()
            raise
        self._watcher.join(2)
        return self._failure or (status if status >= 0 else 128 - status)
