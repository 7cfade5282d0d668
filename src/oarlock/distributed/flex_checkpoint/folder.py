"""The folder of a checkpoint: `ID.metadata`, and each rank's `RANK_ID.distcp` or safetensors.

Note [Replacing a checkpoint]
Many files cannot be replaced at once, but the index can. So the ranks write drafts, whose names end
in a token. An index that names the drafts then takes the place of the old one, which commits the
save. Only then do the drafts get their own names, which a second index records. A reader who misses
a draft takes the file that it has become.
"""

import dataclasses
import os
import re
from collections.abc import Iterable
from math import prod

import numpy as np

from oarlock._core import dtypes
from oarlock._formats import checkpoints
from oarlock._formats.atomic import atomic_write, move_over
from oarlock._formats.files import BadFile, Source
from oarlock.distributed.flex_checkpoint import files, metadata, pieces
from oarlock.distributed.flex_checkpoint.metadata import LocalTensorMetadata, Metadata
from oarlock.distributed.flex_checkpoint.pieces import Piece, Selection, Whole

_DRAFT = re.compile(r"\.[0-9a-f]+\.draft$")


def newest_id(folder: str) -> int | None:
    names = os.listdir(folder)
    return max(
        (int(x[1]) for name in names if (x := re.fullmatch(r"(\d+)\.metadata", name))), default=None
    )


def draft_name(rank: int, number: int, token: str, as_safetensors: bool) -> str:
    return f"{rank}_{number}.{'safetensors' if as_safetensors else 'distcp'}.{token}.draft"


def commit(folder: str, number: int, index: Metadata, drafts: Iterable[str]) -> None:
    """See Note [Replacing a checkpoint]."""
    final = {draft: _DRAFT.sub("", draft) for draft in drafts}
    for draft in final:
        if not os.path.exists(os.path.join(folder, draft)):
            raise FileNotFoundError(f"all ranks must see one folder, and {folder!r} lacks {draft}")
    _write_index(folder, number, index)
    for draft, name in final.items():
        move_over(os.path.join(folder, draft), os.path.join(folder, name))
    storage = {shard: final[draft] for shard, draft in index.storage_metadata.items()}
    _write_index(folder, number, dataclasses.replace(index, storage_metadata=storage))
    for name in set(os.listdir(folder)) - set(final.values()):  # of killed saves, or of more ranks
        if re.fullmatch(rf"\d+_{number}\.(distcp|safetensors)", _DRAFT.sub("", name)):
            os.unlink(os.path.join(folder, name))


def _write_index(folder: str, number: int, index: Metadata) -> None:
    with atomic_write(os.path.join(folder, f"{number}.metadata")) as file:
        metadata.write(file, index)


def _piece(file: files.DataFile, key: str, shard: LocalTensorMetadata) -> Piece:
    dtype = dtypes.to_numpy(shard.dtype)
    start, stop = shard.flattened_range or (0, prod(shard.local_shape))

    def fetch(selection: Selection) -> np.ndarray:
        return selection.of(file.bytes_of(key, (stop - start) * dtype.itemsize).view(dtype))

    return Piece(shard, fetch)


def _data_path(folder: str, name: str) -> str:
    path = os.path.join(folder, os.path.basename(name))
    return path if os.path.exists(path) else _DRAFT.sub("", path)


def _indexed(folder: str, number: int) -> dict[str, Whole]:
    with files.reading(os.path.join(folder, f"{number}.metadata")) as file:
        index = checkpoints.read(Source(file))
        if not isinstance(index, Metadata):
            raise BadFile("it is not the index of a distributed checkpoint")
    keys: dict[str, set[str]] = {}
    for shard, name in index.storage_metadata.items():
        keys.setdefault(name, set()).add(shard.tensor_key)
    data = {name: files.DataFile(_data_path(folder, name), held) for name, held in keys.items()}
    homes = {
        (shard.tensor_key, pieces.identity(shard)): data[name]
        for shard, name in index.storage_metadata.items()
    }
    return {
        key: pieces.assembled(key, [_piece(homes[key, pieces.identity(x)], key, x) for x in shards])
        for key, shards in index.state_dict_metadata.items()
    }


def _bare_safetensors(folder: str) -> dict[str, Whole]:
    tensors = {}
    for name in sorted(x for x in os.listdir(folder) if x.endswith(".safetensors")):
        extents = files.safetensors_extents(path := os.path.join(folder, name))
        file = files.DataFile(path, extents)
        for key, (_, _, shape, dtype) in extents.items():
            if key in tensors:
                raise BadFile(f"cannot read {folder!r}: {key!r} is in {name} and in another file")
            shard = LocalTensorMetadata((0,) * len(shape), shape, dtype.name, shape)
            tensors[key] = pieces.assembled(key, [_piece(file, key, shard)])
    return tensors


def tensors_in(folder: str, number: int | None, safetensors: bool) -> dict[str, Whole]:
    """With `safetensors`, a folder without an index holds whole tensors, as Hugging Face's do."""
    number = newest_id(folder) if number is None else number
    if number is not None:
        return _indexed(folder, number)
    if safetensors and (found := _bare_safetensors(folder)):
        return found
    lacking = (
        "no .safetensors" if safetensors else "no ID.metadata, and safetensors=True is not given"
    )
    raise FileNotFoundError(f"there is no checkpoint in {folder!r}: it has {lacking}")
