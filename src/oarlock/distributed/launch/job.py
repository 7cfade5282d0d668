"""Starts the ranks through mpiexec, and ends them all when one fails."""

import contextlib
import ctypes
import functools
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from typing import NamedTuple

from oarlock._backends import gpus
from oarlock._backends.native.loading import usable_cores
from oarlock._errors import InvalidArgument
from oarlock.distributed.launch import rank, starter
from oarlock.distributed.launch.options import listed

_GRACE_SECONDS = 4  # for the ranks to end on SIGTERM
_PR_SET_PDEATHSIG = 1


class Ranks(NamedTuple):
    """What to run on a host: a script with its arguments, `per_host` times."""

    command: Sequence[str]
    per_host: int
    devices: Sequence[str] = ()
    log_dir: str | None = None
    log_overwrite: bool = False
    start_port: int = rank.FIRST_PORT

    def program(self) -> list[str]:
        logs = os.fspath(self.log_dir or ""), "wb" if self.log_overwrite else "ab"
        return [sys.executable, rank.__file__, *logs, *self.command]

    def _gpus(self) -> list[str]:
        """As this process numbers them. As in Paddle, `devices` are numbers on the host."""
        visible = listed(os.environ.get("CUDA_VISIBLE_DEVICES"))
        if not all(map(str.isdecimal, self.devices)):
            raise InvalidArgument(
                f"launch: needs the numbers of GPUs, got {','.join(self.devices)}"
            )
        if self.devices:
            is_renumbered = set(self.devices) <= set(visible)
            return [str(visible.index(x)) if is_renumbered else x for x in self.devices]
        chosen = listed(os.environ.get(rank.SELECTED_GPU))
        return chosen or list(map(str, range(gpus.count())))

    def environment(self, addresses: Sequence[str], hosts: int, under_mpi: bool) -> dict[str, str]:
        """`addresses` has that of each rank of the job."""
        if self.per_host < 1:
            raise InvalidArgument(
                f"launch: needs at least one process on a host, got {self.per_host}"
            )
        outer = ("PMI_", "PMIX_") if under_mpi else ()  # of an srun that started the launcher
        env = {name: value for name, value in os.environ.items() if not name.startswith(outer)}
        env[rank.GPUS] = ",".join(self._gpus())
        env |= {"PADDLE_TRAINER_ID": "0", "PADDLE_TRAINERS_NUM": "1", "PADDLE_LOCAL_RANK": "0"}
        env |= rank.job_variables(addresses, hosts, self.per_host, self.start_port)
        if "PADDLE_MASTER" in os.environ:
            env["PADDLE_MASTER"] = os.environ["PADDLE_MASTER"]
        if self.log_dir:
            os.makedirs(self.log_dir, exist_ok=True)
            env["PADDLE_LOG_DIR"] = os.path.abspath(self.log_dir)
        return env


def _ending_with_us() -> Callable[[], object] | None:
    """What a child calls so as to get SIGTERM when this process dies, however it does."""
    if sys.platform != "linux":
        return None
    return functools.partial(ctypes.CDLL(None).prctl, _PR_SET_PDEATHSIG, int(signal.SIGTERM))


class Job:
    """A running mpiexec, or its agent, or a job's only rank."""

    def __init__(
        self,
        command: Sequence[str],
        env: dict[str, str],
        stdout: int | None = None,
        stdin: int | None = subprocess.DEVNULL,
    ) -> None:
        self.last_words = b""  # the end of the ranks' standard error
        self._failure: int | None = None
        self._process = subprocess.Popen(
            command,
            env=env,
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.PIPE,
            preexec_fn=_ending_with_us(),
        )
        self.output = self._process.stdout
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


def start(
    ranks: Ranks, hosts: Sequence[str] = (), mpiexec: str | None = None, address: str | None = None
) -> Job:
    """Start `ranks` here, where the address is `address`, or by ssh on each of `hosts`."""
    addresses = [host for host in hosts or [address or "127.0.0.1"] for _ in range(ranks.per_host)]
    under_mpi = bool(hosts) or ranks.per_host > 1
    env = ranks.environment(addresses, len(hosts) or 1, under_mpi)
    if not hosts:  # other hosts have other cores, which the ranks divide when they join
        env.setdefault("OMP_NUM_THREADS", str(max(1, usable_cores() // ranks.per_host)))
    if not under_mpi:
        return Job(ranks.program(), env, stdin=None)
    return Job([*starter.find(mpiexec).options(hosts, ranks.per_host, env), *ranks.program()], env)
