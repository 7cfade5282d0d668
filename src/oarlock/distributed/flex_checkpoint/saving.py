"""`save_state_dict`."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from math import prod
from typing import Any

from oarlock._errors import InvalidArgument
from oarlock._formats.atomic import atomic_write
from oarlock._typing import PathLike
from oarlock.distributed.flex_checkpoint import files, folder, pieces
from oarlock.distributed.flex_checkpoint.metadata import (
    LocalTensorIndex,
    LocalTensorMetadata,
    Metadata,
)
from oarlock.distributed.flex_checkpoint.weights import as_shards, flatten_state_dict
from oarlock.distributed.group import Group, chosen
from oarlock.distributed.objects import from_all


def _together(step: Callable[[], Any], group: Group) -> list[Any]:
    """Each rank's `step()`. If one fails, all raise."""
    try:
        result, error = step(), None
    except Exception as caught:
        result, error = None, caught
    outcomes = from_all((result, error and repr(error)), group, "save_state_dict")
    if error is not None:
        raise error
    for rank, (_, words) in zip(group.ranks, outcomes, strict=True):
        if words:
            raise RuntimeError(f"save_state_dict: rank {rank} failed with {words}")
    return [result for result, _ in outcomes]


def _plan(
    held: Sequence[Mapping[str, LocalTensorMetadata]], names: Sequence[str], replicas: bool
) -> Metadata:
    """Of the ranks that hold a shard, the one with the least to write so far writes it."""
    holders: dict[tuple[str, Any], list[int]] = {}
    for place, shards in enumerate(held):
        for key, shard in shards.items():
            holders.setdefault((key, pieces.identity(shard)), []).append(place)
    index, loads = Metadata({}, {}, {}), [0] * len(held)
    for (key, _), places in holders.items():
        x = held[places[0]][key]
        listed = index.state_dict_metadata.setdefault(key, [])
        listed.append(x)
        shapes = {y.global_shape for y in (listed[0], *(held[place][key] for place in places))}
        if len(shapes) > 1:
            raise InvalidArgument(f"save_state_dict: the ranks give {key!r} the shapes {shapes}")
        for copy, place in enumerate(places if replicas else [min(places, key=loads.__getitem__)]):
            loads[place] += prod(x.local_shape)
            where = x.global_offset, x.is_flattened, x.flattened_range
            entry = LocalTensorIndex(key, *where, copy if replicas else None, x.local_shape)
            index.storage_metadata[entry] = names[place]
    return index


def save_state_dict(
    state_dict: Mapping[str, Any],
    path: PathLike,
    process_group: Group | None = None,
    coordinator_rank: int = 0,
    unique_id: int | None = None,
    async_save: bool = False,
    safetensors: bool = False,
    save_replicas: bool = False,
) -> None:
    """Write a checkpoint, of which each rank writes its share. All ranks call it.

    Args:
        state_dict: Nested dicts, in which a leaf is a `ShardedWeight`, or a tensor, which counts as
            the same on all ranks.
        coordinator_rank: The rank that writes the index.
        unique_id: The number of the checkpoint to write or replace; by default the folder's newest.
            An older one stays whole until the new one is.
        async_save: Only tunes speed in Paddle, and has no effect.
        safetensors: Whether the data files have that format, and not pickle's.
        save_replicas: Whether a shard that several ranks hold is written by each, and not once.
    """
    group, path = chosen(process_group), os.fspath(path)
    if not group.is_member():
        return
    if unique_id is not None and not (isinstance(unique_id, int) and unique_id >= 0):
        raise InvalidArgument(f"save_state_dict: unique_id must be 0 or more, got {unique_id!r}")
    leader = max(group.get_group_rank(coordinator_rank), 0)
    flat, paths = flatten_state_dict(state_dict)
    shards = as_shards(flat)

    def describe() -> tuple[Any, ...]:
        own = {key: shard.described() for key, shard in shards.items()}
        os.makedirs(path, exist_ok=True)
        number = folder.newest_id(path) or 0 if unique_id is None else unique_id
        return own, paths, number, os.urandom(8).hex()

    held, all_paths, numbers, tokens = zip(*_together(describe, group), strict=True)
    drafts = [
        folder.draft_name(r, numbers[leader], tokens[leader], safetensors) for r in group.ranks
    ]
    index, draft = _plan(held, drafts, save_replicas), drafts[group.rank]
    index.flat_mapping = {key: where for own in all_paths for key, where in own.items()}

    def write() -> None:
        keys = [x.tensor_key for x, name in index.storage_metadata.items() if name == draft]
        with atomic_write(os.path.join(path, draft), os.path.join(path, str(group.rank))) as file:
            files.write(file, {key: shards[key].local_tensor for key in keys}, safetensors)

    def commit() -> None:
        if group.rank == leader:
            folder.commit(path, numbers[leader], index, drafts)

    _together(write, group)
    _together(commit, group)
