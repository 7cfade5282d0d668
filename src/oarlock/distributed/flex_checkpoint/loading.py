"""`load_state_dict`. Each rank reads what it needs straight from the files."""

from __future__ import annotations

import os
import warnings
from collections.abc import Mapping, Sequence
from math import prod
from typing import Any

from oarlock._autograd.writes import overwrite
from oarlock._backends.placement import on_host, put
from oarlock._backends.places import CPU, current_place
from oarlock._core.context import recording
from oarlock._core.tensor import Tensor, wrap
from oarlock._errors import InvalidArgument
from oarlock._typing import PathLike
from oarlock.distributed.flex_checkpoint import folder, pieces
from oarlock.distributed.flex_checkpoint.metadata import LocalTensorMetadata
from oarlock.distributed.flex_checkpoint.pieces import Whole
from oarlock.distributed.flex_checkpoint.renaming import Renaming
from oarlock.distributed.flex_checkpoint.weights import as_shards, flatten_state_dict
from oarlock.distributed.group import Group, chosen
from oarlock.distributed.objects import from_all


def _ways(shards: Mapping[str, LocalTensorMetadata], group: Group) -> dict[str, int]:
    """In how many blocks the ranks hold each tensor."""
    offsets: dict[str, set[Any]] = {}
    own = {key: x.global_offset for key, x in shards.items()}
    for theirs in from_all(own, group, "load_state_dict"):
        for key, offset in theirs.items():
            offsets.setdefault(key, set()).add(offset)
    return {key: len(found) for key, found in offsets.items()}


def _fitted(key: str, source: Whole, shape: Any) -> Whole:
    if source.shape == shape:
        return source
    if prod(source.shape) == 1 == prod(shape):
        return Whole(shape, source.dtype, lambda _: source.array().reshape(shape))
    words = f"load_state_dict: {key!r} has shape {list(shape)}, and {list(source.shape)} is stored"
    if len(source.shape) != len(shape):
        raise InvalidArgument(words)
    warnings.warn(f"{words}; only the indices that both have are loaded", stacklevel=3)
    return source


def _fill(x: Tensor, shard: LocalTensorMetadata, source: Whole) -> None:
    stored = tuple(map(range, source.shape))
    flat = on_host(x._array()).flatten()
    for box, elements in pieces.runs(shard):
        if all(common := pieces.overlap(box, stored)):
            block = flat[elements].reshape(pieces.shape_of(box))
            block[pieces.within(common, box)] = source.read(common)
    with recording(False):
        overwrite(x, wrap(flat.reshape(x._shape)))
    vars(x).pop("_deferred_initializer", None)


def load_state_dict(
    state_dict: Mapping[str, Any],
    path: PathLike,
    process_group: Group | None = None,
    coordinator_rank: int = 0,
    unique_id: int | None = None,
    offload: bool = False,
    mw_name_compatibility: bool = True,
    aoa_config: Mapping[str, Any] | None = None,
    safetensors: bool = False,
    worker_groups: Sequence[Group] | None = None,
    comm_method: str = "broadcast",
) -> None:
    """Fill tensors from a checkpoint that any number of ranks wrote.

    Args:
        state_dict: Nested dicts, whose leaves are filled in place: tensors or `ShardedWeight`.
        coordinator_rank, offload, worker_groups, comm_method: Has no effect: no data passes between
            the ranks.
        mw_name_compatibility: Has no effect: it concerns automatic parallelism.
    """
    targets = as_shards(flatten_state_dict(state_dict)[0])
    shards = {key: target.described() for key, target in targets.items()}
    stored = folder.tensors_in(os.fspath(path), unique_id, safetensors)
    renaming = Renaming(aoa_config)
    ways = (
        _ways(shards, chosen(process_group))
        if renaming.depends_on_ways
        else dict.fromkeys(shards, 1)
    )
    result = renaming.apply(stored, ways)
    found = stored | result.made
    wanted = [key for key in shards if key not in result.skipped]
    if missing := [key for key in wanted if key not in found]:
        raise KeyError(
            f"load_state_dict: {os.fspath(path)!r} lacks {len(missing)} keys: {missing[:8]}"
        )
    sources = {key: _fitted(key, found[key], shards[key].global_shape) for key in wanted}
    for key, source in sources.items():
        _fill(targets[key].local_tensor, shards[key], source)


def load_merged_state_dict(
    path: PathLike,
    prefix: str | None = None,
    unique_id: int | None = None,
    offload: bool = False,
    aoa_config: Mapping[str, Any] | None = None,
    safetensors: bool = False,
) -> dict[str, Tensor]:
    """Read the whole tensors of a checkpoint, by their dotted keys.

    Args:
        prefix: Takes only the keys below this one, and leaves it out of them.
        offload: Whether the tensors stay on the host.
    """
    stored = folder.tensors_in(os.fspath(path), unique_id, safetensors)
    start, place = f"{prefix}." if prefix else "", CPU if offload else current_place()
    return {
        key.removeprefix(start): wrap(put(x.array(), place))
        for key, x in Renaming(aoa_config).apply(stored, {}).remaining.items()
        if key.startswith(start)
    }
