"""One rank of a job: its place, and the program that mpiexec starts for it.

    python rank.py LOG_DIR LOG_MODE SCRIPT ARGUMENTS...

The script runs in a child, so that somebody is left to say how it ended. This file uses only the
standard library: the script must be the first to import NumPy and oarlock.
"""

import collections
import contextlib
import os
import re
import runpy
import shutil
import signal
import sys
import threading
from collections.abc import Sequence
from typing import IO, BinaryIO, NamedTuple

WATCHED = "OARLOCK_WATCHED"  # set for a rank whose failure this program will report
GPUS = "OARLOCK_HOST_GPUS"  # those that the ranks of this host share out
SELECTED_GPU, FIRST_PORT = "FLAGS_selected_gpus", 6170
FAILURE = re.compile(rb"launch: rank \d+ on \S+ [^\n]*; ending the job with status (\d+)\n")

# The rank, the size and the rank on the host, by MPICH, Open MPI, srun and Paddle.
_VARIABLES = (
    ("PMI_RANK", "PMI_SIZE", "MPI_LOCALRANKID"),
    ("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_RANK"),
    ("SLURM_PROCID", "SLURM_STEP_NUM_TASKS", "SLURM_LOCALID"),
    ("PADDLE_TRAINER_ID", "PADDLE_TRAINERS_NUM", "PADDLE_LOCAL_RANK"),
)


class Place(NamedTuple):
    rank: int
    size: int
    local_rank: int


def place() -> Place:
    """Where the launcher has put this process."""
    found = os.environ.get
    for rank, size, local in _VARIABLES:
        # The tasks of an srun that gives them no MPI are jobs of their own, as in a sweep.
        if found(size) and (rank != "SLURM_PROCID" or found("PMIX_RANK")):
            on_host = found(local) or found("SLURM_LOCALID") or found(rank, "0")
            return Place(int(found(rank, "0")), int(os.environ[size]), int(on_host))
    return Place(0, 1, 0)


def job_variables(
    addresses: Sequence[str], hosts: int, here: int, port: int = FIRST_PORT
) -> dict[str, str]:
    """Those of Paddle's that are alike on a host. Nothing listens on these ports."""
    return {
        "PADDLE_TRAINER_ENDPOINTS": ",".join(f"{x}:{port + n}" for n, x in enumerate(addresses)),
        "PADDLE_MASTER": f"{addresses[0]}:{port + len(addresses)}",
        "PADDLE_NNODES": str(hosts),
        "PADDLE_LOCAL_SIZE": str(here),
        "PADDLE_DISTRI_BACKEND": "gloo",
    }


def export_place() -> None:
    """Set the variables that programs for Paddle read."""
    rank, size, local_rank = place()
    values = {
        "TRAINER_ID": rank,
        "GLOBAL_RANK": rank,
        "TRAINERS_NUM": size,
        "GLOBAL_SIZE": size,
        "LOCAL_RANK": local_rank,
        "RANK_IN_NODE": local_rank,
    }
    os.environ.update({f"PADDLE_{name}": str(value) for name, value in values.items()})
    if rank < len(addresses := os.environ.get("PADDLE_TRAINER_ENDPOINTS", "").split(",")):
        os.environ["PADDLE_CURRENT_ENDPOINT"] = addresses[rank]
    if devices := os.environ.get(GPUS):
        os.environ[SELECTED_GPU] = devices.split(",")[local_rank % len(devices.split(","))]


def _is_python(script: str) -> bool:
    if script.endswith((".py", ".sh")) or not os.path.isfile(script):
        return os.path.exists(script) and not script.endswith(".sh")
    return not os.access(script, os.X_OK)


def _execute(script: str, *arguments: str) -> None:
    program = [os.path.abspath(script)] if os.path.isfile(script) else [script]
    if shutil.which(program[0]) is None:
        program.insert(0, shutil.which("bash") or "sh")
    os.execvp(program[0], [*program, *arguments])


def _run(script: str, *arguments: str) -> None:
    sys.argv, sys.path[0] = [script, *arguments], os.path.dirname(os.path.realpath(script))
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    try:
        runpy.run_path(script, run_name="__main__")
    except SystemExit as error:
        if error.code:  # Python notes other failures there, for whoever runs at exit
            sys.last_value = error
        raise


def _copy(source: int, log: IO[bytes], console: BinaryIO | None, tail: collections.deque) -> None:
    while data := os.read(source, 65536):
        log.write(data)
        if console is None:
            tail.extend(data)
        else:
            console.write(data)
            console.flush()


def _report(status: int) -> int:
    how = f"exited with status {status}"
    if status < 0:
        how, status = f"was killed by signal {-status} ({signal.strsignal(-status)})", 128 - status
    who = f"rank {place().rank} on {os.uname().nodename}"
    os.write(2, f"launch: {who} {how}; ending the job with status {status}\n".encode())
    return status


def _pass_on(child: int, number: int) -> None:
    with contextlib.suppress(ProcessLookupError):  # it has just ended
        os.kill(child, number)


def main(log_dir: str, log_mode: str, *command: str) -> None:
    export_place()
    os.environ[WATCHED] = "1"
    rank, pipes = place().rank, {stream: os.pipe() for stream in (1, 2) if log_dir}
    if not (child := os.fork()):
        for stream, (_, end) in pipes.items():
            os.dup2(end, stream)
        return (_run if _is_python(command[0]) else _execute)(*command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the child gets it too
    signal.signal(signal.SIGTERM, lambda number, _: _pass_on(child, number))
    tail: collections.deque[int] = collections.deque(maxlen=8000)
    copiers = []
    if log_dir:
        os.makedirs(log_dir, exist_ok=True)
        log = open(os.path.join(log_dir, f"workerlog.{rank}"), log_mode, buffering=0)  # noqa: SIM115
    for stream, (source, end) in pipes.items():
        os.close(end)
        console = None if rank else (sys.stdout if stream == 1 else sys.stderr).buffer
        copiers.append(
            threading.Thread(target=_copy, args=(source, log, console, tail), daemon=True)
        )
        copiers[-1].start()
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    for copier in copiers:
        copier.join(1)  # processes that the script started may hold the pipe open
    if status:
        os.write(2, bytes(tail))
        status = _report(status)
    os._exit(status)


if __name__ == "__main__":
    main(*sys.argv[1:])
