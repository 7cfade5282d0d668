"""Whole tensors from the shards that the ranks hold, one at a time."""

from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from oarlock._backends.placement import on_host, put
from oarlock._backends.places import current_place
from oarlock._core import dtypes
from oarlock._core.tensor import Tensor, wrap
from oarlock._errors import Unsupported
from oarlock.distributed.collective import broadcast
from oarlock.distributed.flex_checkpoint import pieces
from oarlock.distributed.flex_checkpoint.metadata import LocalTensorMetadata
from oarlock.distributed.flex_checkpoint.pieces import Piece, Selection
from oarlock.distributed.flex_checkpoint.renaming import Renaming
from oarlock.distributed.flex_checkpoint.weights import ShardedWeight
from oarlock.distributed.group import Group, chosen
from oarlock.distributed.objects import from_all


def _piece(shard: LocalTensorMetadata, own: Tensor | None, rank: int, group: Group) -> Piece:
    def fetch(selection: Selection) -> np.ndarray:
        if own is None:
            part = np.empty(pieces.shape_of(selection.wanted), dtypes.to_numpy(shard.dtype))
        else:
            part = np.asarray(selection.of(on_host(own._array())))
        broadcast(wrap(part), rank, group)
        return part

    return Piece(shard, fetch)


def full_param(
    sharded_state_dict: Mapping[str, ShardedWeight],
    aoa_config: Mapping[str, Any] | None = None,
    process_group: Group | None = None,
    memory_growth_threshold: int | None = None,
    **options: Any,
) -> Iterator[tuple[str, Tensor]]:
    """Each key of any rank with its whole tensor, on every rank. All must iterate to the end.

    Only one tensor is assembled at a time, so `memory_growth_threshold` has no effect.
    """
    if given := [name for name, value in options.items() if value is not None]:
        raise Unsupported(f"full: assembles in one process_group, and has no option {given[0]}")
    group, found = chosen(process_group), dict[str, list[Piece]]()
    described = {key: x.described() for key, x in sharded_state_dict.items()}
    for place, shards in enumerate(from_all(described, group, "full")):
        for key, shard in shards.items():
            own = sharded_state_dict[key].local_tensor if place == group.rank else None
            found.setdefault(key, []).append(_piece(shard, own, group.ranks[place], group))
    tensors = {key: pieces.assembled(key, held) for key, held in found.items()}
    result = Renaming(aoa_config).apply(tensors, {})

    def whole(key: str, x: pieces.Whole) -> Tensor:
        if group.nranks == 1 and x is tensors.get(key) and x.shape == described[key].local_shape:
            return sharded_state_dict[key].local_tensor
        return wrap(put(x.array(), current_place()))

    return ((key, whole(key, x)) for key, x in result.remaining.items())
