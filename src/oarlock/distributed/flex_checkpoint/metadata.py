"""The index of a checkpoint, `ID.metadata`: a pickle of three of Paddle's classes."""

import dataclasses
import pickle
from typing import IO, Any

from oarlock._core.sizes import Shape
from oarlock._formats.pickled.names import allow

_MODULE = "paddle.distributed.flex_checkpoint.dcp.metadata"
_OLD_MODULE = "paddle.distributed.checkpoint.metadata"  # whose files have no `global_shape`


@dataclasses.dataclass
class LocalTensorMetadata:
    """Where a shard lies in its tensor."""

    global_offset: Shape
    local_shape: Shape
    dtype: str
    global_shape: Shape | None = None
    is_flattened: bool = False
    flattened_range: tuple[int, int] | None = None


@dataclasses.dataclass(frozen=True)
class LocalTensorIndex:
    """The name of a shard."""

    tensor_key: str
    global_offset: Shape
    is_flattened: bool = False
    flattened_range: tuple[int, int] | None = None
    replica_id: int | None = None
    local_shape: Shape | None = None


@dataclasses.dataclass
class Metadata:
    """The shards of each key, the file of each shard, and each key's path in the nested dict."""

    state_dict_metadata: Any = None
    storage_metadata: Any = None
    flat_mapping: Any = None


for _kind in (LocalTensorMetadata, LocalTensorIndex, Metadata):
    _kind.__module__ = _MODULE
    allow(_kind)
    allow(type(_kind.__name__, (_kind,), {"__module__": _OLD_MODULE}))


class _Pickler(pickle._Pickler):
    """Names a class without importing its module, which could be the original Paddle's."""

    def save_global(self, obj: Any, name: Any = None) -> None:
        self.write(pickle.GLOBAL + f"{obj.__module__}\n{obj.__name__}\n".encode())  # type: ignore[attr-defined]
        self.memoize(obj)  # type: ignore[attr-defined]


def write(file: IO[bytes], metadata: Metadata) -> None:
    _Pickler(file, 4).dump(metadata)
