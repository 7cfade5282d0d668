"""A job whose hosts each run the launcher, and meet at the address of the first.

Note [One command on each host]
MPICH's mpiexec needs an agent on each host. In place of starting them by ssh, it can print their
command lines. The first host runs it so, and sends each host the options for its agent. The ranks
take their program and their variables from that agent, so from their own host's launcher. The
connections stay open, to pass on the job's status and to end it if a launcher is lost.
"""

import argparse
import contextlib
import itertools
import json
import os
import select
import shlex
import socket
import subprocess
import sys
import threading
import time
from typing import Any, NamedTuple

from oarlock._errors import InvalidArgument
from oarlock.distributed import mpi
from oarlock.distributed.launch import starter
from oarlock.distributed.launch.job import Job, Ranks

_COMMAND = "OARLOCK_RANK_COMMAND"
_GREETING_SECONDS = 10


class _Host(NamedTuple):
    address: str
    size: int
    rank: int
    line: socket.socket | None


def _send(line: socket.socket | None, **message: Any) -> None:
    if line is not None:
        with contextlib.suppress(OSError):  # a lost host is noticed elsewhere
            line.sendall(json.dumps(message).encode() + b"\n")


def _receive(line: socket.socket) -> dict[str, Any]:
    with line.makefile("rb", buffering=0) as file:  # which leaves the next message unread
        text = file.readline(2**20)
    if not text:
        raise ConnectionError("launch: the first host has left the job")
    if "error" in (message := json.loads(text)):
        raise InvalidArgument(message["error"])
    return message


def _agent(
    ranks: Ranks, found: starter.Starter, plan: dict[str, Any], given: argparse.Namespace
) -> Job:
    program = os.path.join(os.path.dirname(os.path.realpath(found.command[0])), "hydra_pmi_proxy")
    env = ranks.environment(plan["addresses"], given.nnodes, under_mpi=True)
    env["PADDLE_MASTER"] = "{}:{}".format(*given.master)
    env[_COMMAND] = f"cd {shlex.quote(os.getcwd())} && exec {shlex.join(ranks.program())}"
    return Job([program, *plan["options"]], env)


def _guests(server: socket.socket, given: argparse.Namespace) -> list[_Host]:
    guests: list[_Host] = []
    deadline = time.monotonic() + mpi.default_timeout()
    while len(guests) < given.nnodes - 1:
        server.settimeout(max(deadline - time.monotonic(), 0.001))
        try:
            line, (address, _) = server.accept()
        except TimeoutError:
            came = len(guests) + 1
            raise TimeoutError(f"launch: only {came} of {given.nnodes} hosts came") from None
        try:
            line.settimeout(_GREETING_SECONDS)
            hello = _receive(line)
            guest = _Host(
                str(hello["host"] or address), int(hello["count"]), int(hello["rank"]), line
            )
            if hello["job"] != [given.job_id, given.nnodes]:
                raise ValueError(f"it has the job {given.job_id!r} of {given.nnodes} hosts")
            if guest.rank > 0 and guest.rank in [other.rank for other in guests]:
                raise ValueError(f"another host has --rank {guest.rank}")
        except (OSError, ValueError, KeyError, TypeError) as error:  # perhaps no launcher at all
            _send(line, error=f"launch: the first host refuses: {error}")
            line.close()
        else:
            line.settimeout(None)
            guests.append(guest)
    return guests


def _in_order(guests: list[_Host], sort_ip: bool) -> list[_Host]:
    """Those without a rank fill the gaps."""
    placed, free = {x.rank: x for x in guests}, [x for x in guests if x.rank < 0]
    if sort_ip:
        free.sort(key=lambda x: [part.zfill(3) for part in x.address.split(".")])
    return [placed.get(rank) or free.pop(0) for rank in range(1, len(guests) + 1)]


def _lead(
    server: socket.socket, ranks: Ranks, found: starter.Starter, given: argparse.Namespace
) -> int | None:
    own = _Host(given.host or given.master[0], ranks.per_host, 0, None)
    hosts = [own, *_in_order(_guests(server, given), given.sort_ip)]
    addresses = [host.address for host in hosts for _ in range(host.size)]
    # Mere labels, which differ even if two launchers share an address.
    labels = (f"127.0.{n // 250}.{n % 250 + 1}:{host.size}" for n, host in enumerate(hosts))
    options = "-launcher manual -rmk user -genvnone -disable-hostname-propagation -wdir /"
    command = [
        *found.command,
        *options.split(),
        "-n",
        str(len(addresses)),
        "-localhost",
        given.master[0],
        "-hosts",
        ",".join(labels),
    ]
    job = Job([*command, "/bin/sh", "-c", f'eval "${_COMMAND}"'], dict(os.environ), subprocess.PIPE)
    assert job.output is not None
    printed = itertools.takewhile(lambda text: text.startswith(b"HYDRA_LAUNCH:"), job.output)
    plans = [{"addresses": addresses, "options": text.decode().split()[2:]} for text in printed]
    if len(plans) != len(hosts):
        job.stop()
        raise OSError(f"launch: mpiexec gave {len(plans)} agents for {len(hosts)} hosts")
    (copier := threading.Thread(target=_show, args=[job.output], daemon=True)).start()
    for host, plan in zip(hosts, plans, strict=True):
        _send(host.line, **plan)
        if host.line is not None:
            threading.Thread(target=_stop_if_lost, args=[host.line, job], daemon=True).start()
    agent = _agent(ranks, found, plans[0], given)
    status = job.wait()
    for host in hosts:
        _send(host.line, status=status)
    agent.stop()
    copier.join(2)
    return status


def _stop_if_lost(line: socket.socket, job: Job) -> None:
    """mpiexec would wait for ever on an agent that never came."""
    with contextlib.suppress(OSError):
        line.recv(1)
    job.stop()


def _show(output: Any) -> None:
    while data := output.read1():
        sys.stdout.buffer.write(data)
        sys.stdout.flush()


def _connect(address: tuple[str, int]) -> socket.socket:
    deadline = time.monotonic() + mpi.default_timeout()
    while True:
        try:
            return socket.create_connection(address, _GREETING_SECONDS)
        except OSError as error:  # the first host may not be up yet
            if time.monotonic() > deadline:
                raise TimeoutError(f"launch: no launcher answers at --master: {error}") from None
            time.sleep(0.2)


def _follow(ranks: Ranks, found: starter.Starter, given: argparse.Namespace) -> int:
    with _connect(given.master) as line:
        line.settimeout(None)
        line.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
        _send(
            line,
            job=[given.job_id, given.nnodes],
            count=ranks.per_host,
            rank=given.rank,
            host=given.host,
        )
        agent = _agent(ranks, found, _receive(line), given)
        try:
            while agent.wait(0) is None and not select.select([line], [], [], 0.2)[0]:
                pass
            line.settimeout(_GREETING_SECONDS)  # an agent ends just before the job does
            return _receive(line)["status"]
        finally:
            agent.stop()


def run(ranks: Ranks, given: argparse.Namespace) -> int | None:
    """This host's part of the job, and the job's status. See Note [One command on each host]."""
    found = starter.find(given.mpiexec)
    if found.kind != "hydra":
        raise InvalidArgument(
            "launch: --master needs MPICH; with this MPI, run once with --ips, or use srun"
        )
    if given.rank > 0:
        return _follow(ranks, found, given)
    try:
        server = socket.create_server(given.master)
    except OSError as error:  # the address is another host's, or another launcher has it
        if given.rank == 0:
            raise OSError(
                f"launch: the host with --rank 0 must listen at --master: {error}"
            ) from None
        return _follow(ranks, found, given)
    with server:
        return _lead(server, ranks, found, given)
