"""The ranks as a grid, with an axis for each kind of parallelism, and the groups along its axes.

Shared arguments:
    axis_name: The name of an axis of the grid, such as "data", "pipe", "sharding" or "model".
"""

from __future__ import annotations

import collections
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from oarlock._errors import InvalidArgument, Unsupported
from oarlock.distributed.group import Group, get_rank, get_world_size, new_group

_HYBRID_PARALLEL_GROUP: HybridCommunicateGroup | None = None  # libraries read it, by this name


class ParallelMode:
    """The outermost kind of parallelism in a job."""

    DATA_PARALLEL = 0
    TENSOR_PARALLEL = 1
    PIPELINE_PARALLEL = 2
    SHARDING_PARALLEL = 3
    SEGMENT_PARALLEL = 4


class CommunicateTopology:
    """A grid of ranks with named axes. Along the last one, ranks are neighbours.

    Args:
        hybrid_group_names: The name of each axis.
        dims: The size of each.
    """

    def __init__(
        self,
        hybrid_group_names: Sequence[str] = ("data", "pipe", "sharding", "sep", "context", "model"),
        dims: Sequence[int] = (1, 1, 1, 1, 1, 1),
    ) -> None:
        self._parallel_names, self._dims = list(hybrid_group_names), list(dims)
        self._grid = np.arange(np.prod(dims)).reshape(dims)

    def get_hybrid_group_names(self) -> list[str]:
        return self._parallel_names

    def get_dim(self, axis_name: str) -> int:
        """The size of an axis."""
        return self._dims[self._parallel_names.index(axis_name)]

    get_dim_size = get_dim

    def world_size(self) -> int:
        return self._grid.size

    def get_rank(self, **args: int) -> int:
        """The rank with these coordinates."""
        return int(self._grid[tuple(args[name] for name in self._parallel_names)])

    def get_coord(self, rank: int) -> Any:
        """The coordinates of `rank`, as a named tuple."""
        kind: Any = collections.namedtuple("Coordinate", self._parallel_names)  # type: ignore[misc]
        return kind(*map(int, np.unravel_index(rank, self._dims)))

    def get_axis_list(self, axis_name: str, index: int) -> list[int]:
        """The ranks that have `index` on an axis."""
        return self._grid.take(index, self._parallel_names.index(axis_name)).ravel().tolist()

    def get_fused_ranks(self, fused_axis: Sequence[str]) -> list[list[int]]:
        """The lists of ranks that differ only on the axes that `fused_axis` names."""
        axes = sorted(map(self._parallel_names.index, fused_axis))
        moved = np.moveaxis(self._grid, axes, range(-len(axes), 0))
        return moved.reshape(-1, np.prod([self._dims[axis] for axis in axes], dtype=int)).tolist()

    def get_comm_list(self, axis_name: str) -> list[list[int]]:
        """The lists of ranks that differ only on this axis."""
        return self.get_fused_ranks([axis_name])

    def get_rank_from_stage(self, global_rank: int, **kwargs: int) -> int:
        """The rank that is like `global_rank`, but for the given coordinates."""
        return self.get_rank(**self.get_coord(global_rank)._asdict() | kwargs)


def _getters(axis: str) -> tuple[Callable[[Any], Any], ...]:
    """The group along an axis, its size, this rank's place in it, and its first rank."""
    return (
        lambda self: self._groups[axis],
        lambda self: self._groups[axis].nranks,
        lambda self: self._groups[axis].rank,
        lambda self: self._groups[axis].ranks[0],
    )


class HybridCommunicateGroup:
    """This rank's group along each axis of `topology`. All ranks must make it.

    `fleet.init` does so. It has methods such as `get_model_parallel_group`, `_world_size` and
    `_rank` for the kinds `data`, `model` and `sharding`; a pipeline's rank is `get_stage_id`.

    Args:
        hybrid_configs: Has no effect.
    """

    def __init__(self, topology: CommunicateTopology, hybrid_configs: object = None) -> None:
        global _HYBRID_PARALLEL_GROUP
        self._topo, self.global_rank, self.nranks = topology, get_rank(), get_world_size()
        sizes = dict(zip(topology.get_hybrid_group_names(), topology._dims, strict=True))
        built = ("data", "pipe", "sharding", "model")
        if others := [name for name, size in sizes.items() if size > 1 and name not in built]:
            raise Unsupported(f"there is no parallelism along {others[0]!r}, only along {built}")
        if topology.world_size() != self.nranks:
            raise InvalidArgument(
                f"the degrees {sizes} must multiply to the world size {self.nranks}"
            )
        self._groups = {name: self.create_fuse_group([name])[1] for name in (*built, "sep")}
        self._check_comm_group = self.create_fuse_group(built[1:])[1]
        for short, name in zip(("dp", "pp", "sharding", "mp", "sep"), self._groups, strict=True):
            group = self._groups[name]
            vars(self).update({f"_{short}_degree": group.nranks, f"_{short}_comm_group": group})
        self.stage_id = self.get_stage_id()
        self.is_first_stage = self.stage_id == 0
        self.is_last_stage = self.stage_id == self.get_pipe_parallel_world_size() - 1
        _HYBRID_PARALLEL_GROUP = self

    def __deepcopy__(self, memo: Any) -> HybridCommunicateGroup:
        return self

    def create_fuse_group(self, fused_strategy_list: Sequence[str]) -> tuple[list[int], Group]:
        """The ranks that differ from this one only on some axes, and a new group of them.

        Args:
            fused_strategy_list: The names of those axes.
        """
        axes = [name for name in fused_strategy_list if name in self._topo._parallel_names]
        ranks = next(x for x in self._topo.get_fused_ranks(axes) if self.global_rank in x)
        return ranks, new_group(ranks)

    def topology(self) -> CommunicateTopology:
        return self._topo

    def get_global_rank(self) -> int:
        return self.global_rank

    def get_parallel_mode(self) -> int:
        """The job's `ParallelMode`."""
        modes = {
            "pipe": ParallelMode.PIPELINE_PARALLEL,
            "model": ParallelMode.TENSOR_PARALLEL,
            "sharding": ParallelMode.SHARDING_PARALLEL,
        }
        used = (mode for name, mode in modes.items() if self._groups[name].nranks > 1)
        return next(used, ParallelMode.DATA_PARALLEL)

    def get_check_parallel_group(self, sharding: bool = False) -> Group:
        """The ranks that together hold one copy of the model and its optimizer.

        Args:
            sharding: Has no effect: the ranks that shard the optimizer always count.
        """
        return self._check_comm_group

    def get_rank_from_stage(self, stage_id: int, **kwargs: int) -> int:
        """The rank that is like this one, but in the pipeline's stage `stage_id`."""
        return self._topo.get_rank_from_stage(self.global_rank, pipe=stage_id, **kwargs)

    def get_moe_sharding_parallel_world_size(self) -> int:
        return 0

    (
        get_data_parallel_group,
        get_data_parallel_world_size,
        get_data_parallel_rank,
        get_data_parallel_group_src_rank,
    ) = _getters("data")
    (
        get_model_parallel_group,
        get_model_parallel_world_size,
        get_model_parallel_rank,
        get_model_parallel_group_src_rank,
    ) = _getters("model")
    (
        get_sharding_parallel_group,
        get_sharding_parallel_world_size,
        get_sharding_parallel_rank,
        get_sharding_parallel_group_src_rank,
    ) = _getters("sharding")
    get_sep_parallel_group, get_sep_parallel_world_size, get_sep_parallel_rank = _getters("sep")[:3]
    get_pipe_parallel_group, get_pipe_parallel_world_size, get_stage_id = _getters("pipe")[:3]
    _get_pipe_parallel_id = get_stage_id


def model_parallel_group(group: Group | None = None) -> Group:
    """`group`, or the tensor-parallel one. Before `fleet.init`, that is this rank alone."""
    if group is None and _HYBRID_PARALLEL_GROUP is not None:
        return _HYBRID_PARALLEL_GROUP.get_model_parallel_group()
    return group or Group(0, None, [get_rank()])
