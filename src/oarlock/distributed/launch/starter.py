"""Finding the mpiexec of the MPI that mpi4py loads, and the options that it needs."""

import importlib.util
import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from oarlock._errors import InvalidArgument
from oarlock.distributed import mpi

# In a process of its own, since a later import here must initialise MPI.
_ASK_VENDOR = """
import mpi4py
mpi4py.rc.initialize = False
from mpi4py import MPI
print(MPI.get_vendor()[0])
"""
_SIGNS = {"Open MPI": "open", "OpenRTE": "open", "HYDRA": "hydra"}


def _output(*command: str) -> str:
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True).stdout


class Starter(NamedTuple):
    command: list[str]
    kind: str  # "hydra" for MPICH's, "open" for Open MPI's, or ""
    is_given: bool

    def options(self, hosts: Sequence[str], per_host: int, variables: Iterable[str]) -> list[str]:
        """For `per_host` ranks here, or on each of `hosts`."""
        options = ["-n", str(per_host * (len(hosts) or 1))]
        if hosts:
            options += ["-host", ",".join(f"{host}:{per_host}" for host in hosts)]
        elif self.kind == "hydra" and not self.is_given:
            # Without these it would use all of a Slurm job's hosts.
            options += ["-rmk", "user", "-launcher", "fork"]
        if self.kind == "open":
            options += ["--oversubscribe", *["--allow-run-as-root"] * (os.geteuid() == 0)]
            if not any("bind-to" in word for word in self.command):  # a rank has threads
                options += ["--bind-to", "none"]
            passed = [
                x for x in variables if hosts and x.isidentifier() and not x.startswith("OMPI_")
            ]
            options += [word for name in passed for word in ("-x", name)]
        return [*self.command, *options]


def _described(command: list[str], is_given: bool) -> Starter:
    version = _output(command[0], "--version")
    kind = next((kind for sign, kind in _SIGNS.items() if sign in version), "")
    return Starter(command, kind, is_given)


def find(given: str | None) -> Starter:
    """The wheel's mpiexec lies beside Python, which need not be on the PATH."""
    folders = [sysconfig.get_path("scripts"), *os.get_exec_path()]
    vendor = (
        importlib.util.find_spec("mpi4py") and _output(sys.executable, "-c", _ASK_VENDOR).strip()
    )
    if not vendor:
        raise ImportError(f"launch: {mpi.INSTALL}")
    if given:
        program, *options = shlex.split(given)
        if (found := shutil.which(program, path=os.pathsep.join(folders))) is None:
            raise InvalidArgument(f"launch: found no program {program!r}")
        return _described([found, *options], True)
    for folder in folders:
        for name in ("mpiexec", "mpiexec.openmpi", "mpiexec.mpich"):
            if found := shutil.which(name, path=folder):
                starter = _described([found], False)
                if (starter.kind == "open") == (vendor == "Open MPI"):
                    return starter
    raise ImportError(
        f"launch: mpi4py loads {vendor}, whose mpiexec is not on the PATH; give --mpiexec"
    )
