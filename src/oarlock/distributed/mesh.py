"""Meshes of ranks and placements on them, as values. No tensor can be laid out by them.

Shared arguments:
    dim_name: The name of one of the mesh's axes.
    process_id: A rank of the job.
"""

from __future__ import annotations

import dataclasses
import enum
from collections.abc import Sequence
from typing import Any

import numpy as np

from oarlock._errors import FailedCheck
from oarlock.distributed.group import get_rank

__all__ = [
    "Partial",
    "Placement",
    "ProcessMesh",
    "ReduceType",
    "Replicate",
    "Shard",
    "in_auto_parallel_align_mode",
]


class ReduceType(enum.IntEnum):
    """How the parts of a `Partial` tensor combine."""

    kRedSum, kRedMax, kRedMin, kRedProd, kRedAvg, kRedAny, kRedAll = range(7)


def in_auto_parallel_align_mode() -> bool:
    """False, as there is no automatic parallelism to debug."""
    return False


class Placement:
    """How a tensor lies along one axis of a mesh."""

    def is_shard(self, dim: int | None = None) -> bool:
        """Whether it is a `Shard`: of the tensor's axis `dim`, if that is given."""
        return False

    def is_replicated(self) -> bool:
        return isinstance(self, Replicate)

    def is_partial(self) -> bool:
        return isinstance(self, Partial)


@dataclasses.dataclass(frozen=True)
class Replicate(Placement):
    """The placement in which each rank has all of the tensor.

    Example:
        >>> paddle.distributed.Replicate().is_replicated()
        True
    """


@dataclasses.dataclass(frozen=True)
class Shard(Placement):
    """The placement in which each rank has a part of the tensor.

    Args:
        dim: The tensor's axis that is cut.

    Example:
        >>> rows = paddle.distributed.Shard(0)
        >>> rows.is_shard(0), rows.is_shard(1)
        (True, False)
    """

    dim: int

    def is_shard(self, dim: int | None = None) -> bool:
        return dim in (None, self.dim)

    def get_dim(self) -> int:
        return self.dim


@dataclasses.dataclass(unsafe_hash=True)
class Partial(Placement):
    """The placement in which the ranks' tensors combine to the whole, as `reduce_type` says."""

    _how: ReduceType

    def __init__(self, reduce_type: ReduceType = ReduceType.kRedSum) -> None:
        self._how = ReduceType(reduce_type)

    def __repr__(self) -> str:
        return f"Partial(reduce_type={self._how.name.removeprefix('kRed').upper()})"

    def reduce_type(self) -> ReduceType:
        return self._how


class ProcessMesh:
    """An array of ranks with named axes. It is a plain value: no tensor can be laid out on it.

    Args:
        mesh: The ranks, as nested lists or an array.
        dim_names: A name for each axis; by default "d0", "d1" and so on.
        shape, process_ids: In place of `mesh`, its shape and its ranks in row-major order.
    """

    def __init__(
        self,
        mesh: Sequence[Any] | np.ndarray | None = None,
        dim_names: Sequence[str] | None = None,
        shape: Sequence[int] | None = None,
        process_ids: Sequence[int] | None = None,
    ) -> None:
        self.mesh = np.array(np.reshape(process_ids, shape) if mesh is None else mesh)  # type: ignore[arg-type]
        self.shape, self.ndim, self.size = list(self.mesh.shape), self.mesh.ndim, self.mesh.size
        self.process_ids = self.mesh.ravel().tolist()
        self.dim_names = list(dim_names or (f"d{axis}" for axis in range(self.ndim)))
        if (
            self.mesh.dtype.kind not in "iu"
            or len({x for x in self.process_ids if x >= 0}) < self.size
        ):
            raise FailedCheck(f"ProcessMesh: needs different ranks, got {self.process_ids}")
        if not len(set(self.dim_names)) == len(self.dim_names) == self.ndim:
            raise FailedCheck(f"ProcessMesh: needs {self.ndim} different names, got {dim_names}")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ProcessMesh) and np.array_equal(self.mesh, other.mesh)

    def __hash__(self) -> int:
        return hash(tuple(self.process_ids))

    def __repr__(self) -> str:
        return f"shape {self.shape}, process_ids {self.process_ids}, dim_names {self.dim_names}"

    def __getitem__(self, index: Any) -> ProcessMesh:
        """A part by NumPy's indexing or, by an axis's name, this rank's line along it."""
        if isinstance(index, str):
            return self.get_submesh_with_dim(index)
        items = index if isinstance(index, tuple) else (index,)
        dropped = [axis for axis, item in enumerate(items) if not isinstance(item, slice)]
        names = [name for axis, name in enumerate(self.dim_names) if axis not in dropped]
        return ProcessMesh(np.atleast_1d(self.mesh[index]), names)

    def _axis(self, dim: str | int) -> int:
        return self.dim_names.index(dim) if isinstance(dim, str) else dim

    def contains(self, process_id: int) -> bool:
        """Whether the mesh has the rank."""
        return process_id in self.process_ids

    def get_dim_size(self, dim: str | int) -> int:
        """The size of the axis with the name or number `dim`."""
        return self.shape[self._axis(dim)]

    dim_size = get_dim_size

    def get_rank_by_dim_and_process_id(self, dim: str | int, process_id: int) -> int:
        """The coordinate of a rank on the axis with the name or number `dim`, or -1."""
        found = np.argwhere(self.mesh == process_id)
        return int(found[0, self._axis(dim)]) if len(found) else -1

    def get_mesh_with_dim(self, dim_name: str, index: int | slice | None = None) -> ProcessMesh:
        """The mesh with this axis first, or its part at `index` on that axis."""
        names = [dim_name, *(name for name in self.dim_names if name != dim_name)]
        moved = ProcessMesh(np.moveaxis(self.mesh, self._axis(dim_name), 0), names)
        return moved if index is None else moved[index]

    def get_submesh_with_dim(self, dim_name: str) -> Any:
        """The ranks that differ from this one only on that axis; None outside the mesh."""
        lines = np.moveaxis(self.mesh, self._axis(dim_name), -1).reshape(
            -1, self.get_dim_size(dim_name)
        )
        return next((ProcessMesh(line, [dim_name]) for line in lines if get_rank() in line), None)
