"""This process's place among the processes, and groups of them."""

from __future__ import annotations

import datetime
import functools
import inspect
import itertools
import os
import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar, cast

from oarlock._errors import InvalidArgument, Unsupported
from oarlock.distributed import mpi
from oarlock.distributed.channel import Channel, Task
from oarlock.distributed.launch.rank import SELECTED_GPU, place

__all__ = [
    "Group",
    "ParallelEnv",
    "_get_global_group",
    "_is_parallel_ctx_initialized",
    "destroy_process_group",
    "get_backend",
    "get_group",
    "get_rank",
    "get_world_size",
    "init_parallel_env",
    "is_available",
    "is_initialized",
    "new_group",
]

Function = TypeVar("Function", bound=Callable[..., Any])


class ParallelEnv:
    """What the launcher told this process.

    It has `rank` and `world_size`, the GPU `device_id`, and the addresses `current_endpoint` and
    `trainer_endpoints`. As in Paddle, `local_rank` is the same as `rank`.

    Example:
        >>> env = paddle.distributed.ParallelEnv()
        >>> env.rank, env.world_size  # in a job of one process
        (0, 1)
    """

    def __init__(self) -> None:
        self.rank, self.world_size, _ = place()
        self.local_rank, self.nranks = self.rank, self.world_size
        selected = os.environ.get(SELECTED_GPU, "").partition(",")[0]
        self.device_id = self.dev_id = int(selected or 0)
        self.device_type = ""
        self.current_endpoint = os.environ.get("PADDLE_CURRENT_ENDPOINT", "")
        self.trainer_endpoints = os.environ.get("PADDLE_TRAINER_ENDPOINTS", "").split(",")


class Group:
    """Processes that communicate. One of several processes must come from `new_group`.

    Args:
        rank_in_group: This process's place in `ranks`, or -1. It is kept as `rank`.
        id: The number by which `get_group` finds it.
        ranks: Its members, as the job numbers them.
        pg: The channel between them.
        name: A label; by default one that is made from `id`.
    """

    backend = "GLOO"

    def __init__(
        self,
        rank_in_group: int,
        id: int | None,
        ranks: Sequence[int],
        pg: Channel | None = None,
        name: str | None = None,
    ) -> None:
        self.rank, self.id, self.ranks = rank_in_group, id, list(ranks)
        self.name = name or f"_default_pg{id or ''}"
        self.channel = pg or Channel(None, ranks)

    def __repr__(self) -> str:
        return f"Group(rank={self.rank}, id={self.id}, ranks={self.ranks})"

    def __deepcopy__(self, memo: Any) -> Group:
        return self

    @property
    def nranks(self) -> int:
        return len(self.ranks)

    world_size = nranks

    def is_member(self) -> bool:
        """Whether this process belongs to it."""
        return self.rank >= 0

    def get_group_rank(self, rank: int) -> int:
        """The place in this group of the job's rank `rank`, or -1."""
        return self.ranks.index(rank) if rank in self.ranks else -1

    def get_global_rank(self, rank: int) -> int:
        """The job's rank of the member at the place `rank`, or -1."""
        return self.ranks[rank] if 0 <= rank < self.nranks else -1

    def place_of(self, rank: int, caller: str) -> int:
        """`get_group_rank`, but a `rank` that is no member raises, in the name of `caller`."""
        if rank not in self.ranks:
            raise InvalidArgument(f"{caller}: needs one of the ranks {self.ranks}, got {rank}")
        return self.ranks.index(rank)


_groups: dict[int, Group] = {}
_ids = itertools.count(1)
_initialized = False


def _get_global_group() -> Group:
    if 0 not in _groups:
        rank, size, _ = place()
        comm = mpi.library().COMM_WORLD.Dup() if size > 1 else None
        _groups[0] = Group(rank, 0, list(range(size)), Channel(comm, range(size)))
    return _groups[0]


def chosen(group: Group | None) -> Group:
    """`group`, or else the group of all."""
    if not isinstance(group, Group | None):
        raise InvalidArgument(f"group must come from new_group or be None, got {group!r}")
    return group or _get_global_group()


def members_only(function: Function) -> Function:
    """Outside its `group`, the function warns and does nothing, as in Paddle."""
    position = list(inspect.signature(function).parameters).index("group")

    @functools.wraps(function)
    def guarded(*args: Any, **kwargs: Any) -> Any:
        group = chosen(args[position] if position < len(args) else kwargs.get("group"))
        if group.is_member():
            return function(*args, **kwargs)
        warnings.warn(f"{function.__name__}: rank {get_rank()} is not in {group}", stacklevel=2)
        return Task()

    return cast(Function, guarded)


def get_rank(group: Group | None = None) -> int:
    """The number of this process, from 0.

    Args:
        group: The group to count in. None means the whole job.

    Returns:
        Its rank, or -1 if it is not in `group`.

    Example:
        >>> paddle.distributed.get_rank()  # in a job of one process, which needs no set-up
        0
    """
    return place().rank if group is None else group.rank


def get_world_size(group: Group | None = None) -> int:
    """The number of processes.

    Args:
        group: The group to count. None means the whole job.

    Returns:
        At least 1.

    Example:
        >>> paddle.distributed.get_world_size()  # in a job of one process, which needs no set-up
        1
    """
    return place().size if group is None else group.nranks


def init_parallel_env(nccl_config: object = None) -> Group:
    """Join the other processes of the job. It returns once all have called it.

    Args:
        nccl_config: Has no effect.

    Returns:
        The group of all processes.

    Example:
        >>> paddle.distributed.init_parallel_env().ranks  # in a job of one process
        [0]
        >>> paddle.distributed.destroy_process_group()
    """
    global _initialized
    group, _initialized = _get_global_group(), True
    return group


def is_initialized() -> bool:
    """Whether `init_parallel_env` has been called."""
    return _initialized


_is_parallel_ctx_initialized = is_initialized


def is_available() -> bool:
    """True: the collectives can be called."""
    return True


def check_backend(backend: str | None, caller: str) -> None:
    if backend is not None and backend.lower() not in ("auto", "gloo", "mpi", "nccl"):
        raise Unsupported(f"{caller}: backend must be auto, gloo, mpi or nccl, got {backend!r}")


def new_group(
    ranks: Iterable[int] | None = None,
    backend: str | None = None,
    timeout: datetime.timedelta | None = None,
    nccl_comm_init_option: int = 0,
    nccl_config: object = None,
) -> Group:
    """A group of some of the processes, for the collectives.

    Args:
        ranks: Its members, which it numbers in rising order; by default all.
        backend: "auto", "gloo", "mpi" or "nccl". Each of them means MPI.
        timeout: How long an operation may wait before it raises: by default the seconds in
            `OARLOCK_DISTRIBUTED_TIMEOUT`, or half an hour.
        nccl_comm_init_option, nccl_config: Has no effect.
    """
    check_backend(backend, "new_group")
    world = _get_global_group()
    members = sorted(
        world.place_of(r, "new_group") for r in (world.ranks if ranks is None else ranks)
    )
    if not members or len(set(members)) < len(members):
        raise InvalidArgument(f"new_group: needs one or more different ranks, got {members}")
    own, comm = members.index(world.rank) if world.rank in members else -1, None
    if own >= 0 and len(members) > 1:
        everyone = world.channel.comm.Get_group()
        comm = world.channel.comm.Create_group(some := everyone.Incl(members))
        everyone.Free()
        some.Free()
    seconds = None if timeout is None else timeout.total_seconds()
    number = next(_ids)
    group = _groups[number] = Group(own, number, members, Channel(comm, members, seconds))
    return group


def get_group(id: int = 0) -> Group | None:
    """The group with this `id`, or None. That of all processes has 0."""
    return _groups.get(id) if id else _get_global_group()


def get_backend(group: Group | None = None) -> str:
    """The name that Paddle gives its back end for CPUs: "GLOO", for any `group`.

    Args:
        group: Has no effect.
    """
    return Group.backend


def destroy_process_group(group: Group | None = None) -> None:
    """Free a group.

    Args:
        group: One from `new_group`. None frees all of those, and undoes `init_parallel_env`.
    """
    global _initialized
    if group is not None and group.id:
        _groups.pop(group.id).channel.close()
        return
    _initialized = False
    for number in _groups.keys() - {0}:
        _groups.pop(number).channel.close()
