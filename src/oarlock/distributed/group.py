"""This process's place among the processes, and groups of them."""

import dataclasses
import itertools
import os
from collections.abc import Sequence
from typing import Any

from oarlock._core.errors import InvalidArgument, Unsupported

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


class ParallelEnv:
    """What the launcher told this process."""

    def __init__(self) -> None:
        self.rank = self.local_rank = int(os.environ.get("PADDLE_TRAINER_ID", "0"))
        self.world_size = self.nranks = int(os.environ.get("PADDLE_TRAINERS_NUM", "1"))
        self.device_id = self.dev_id = 0
        self.device_type = ""
        self.current_endpoint = os.environ.get("PADDLE_CURRENT_ENDPOINT", "")
        self.trainer_endpoints = os.environ.get("PADDLE_TRAINER_ENDPOINTS", "").split(",")


@dataclasses.dataclass(eq=False)
class Group:
    """Processes that communicate. `rank` is this process's place in `ranks`."""

    rank: int
    id: int
    ranks: list[int]
    backend = "GLOO"

    @property
    def nranks(self) -> int:
        return len(self.ranks)

    world_size = nranks

    def is_member(self) -> bool:
        return self.rank >= 0

    def get_group_rank(self, rank: int) -> int:
        return self.ranks.index(rank) if rank in self.ranks else -1


_groups = {0: Group(0, 0, [0])}
_ids = itertools.count(1)
_initialized = False


def require_one_process(caller: str, count: int | None = None) -> None:
    """Several processes that each took itself for the only one would train different models."""
    count = get_world_size() if count is None else count
    if count != 1:
        raise Unsupported(f"{caller}: needs a world size of 1, got {count}")


def get_rank(group: Group | None = None) -> int:
    """The number of this process."""
    return ParallelEnv().rank if group is None else group.rank


def get_world_size(group: Group | None = None) -> int:
    """The number of processes."""
    return ParallelEnv().world_size if group is None else group.nranks


def init_parallel_env(nccl_config: Any = None) -> Group:
    """Join the other processes, and return the group of all."""
    global _initialized
    require_one_process("init_parallel_env")
    _initialized = True
    return _groups[0]


def is_initialized() -> bool:
    """Whether `init_parallel_env` has been called."""
    return _initialized


_is_parallel_ctx_initialized = is_initialized


def is_available() -> bool:
    """True: the collectives can be called."""
    return True


def new_group(
    ranks: Sequence[int] | None = None,
    backend: Any = None,
    timeout: Any = None,
    nccl_comm_init_option: int = 0,
    nccl_config: Any = None,
) -> Group:
    """A group of the given processes, or of all. The other options tune communication."""
    require_one_process("new_group")
    if ranks is not None and list(ranks) != [0]:
        raise InvalidArgument(f"new_group: the only rank is 0, got {list(ranks)}")
    group = Group(0, next(_ids), [0])
    _groups[group.id] = group
    return group


def get_group(id: int = 0) -> Group | None:
    """The group with this id, or None."""
    return _groups.get(id)


def _get_global_group() -> Group:
    return _groups[0]


def get_backend(group: Group | None = None) -> str:
    """The name that Paddle gives its back end for CPUs."""
    return (group or _groups[0]).backend


def destroy_process_group(group: Group | None = None) -> None:
    """Forget `group`, or else every group and the initialisation."""
    global _initialized
    if group is not None and group.id:
        del _groups[group.id]
        return
    _initialized = False
    for number in list(_groups)[1:]:
        del _groups[number]
