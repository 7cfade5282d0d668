"""The data files of a checkpoint. They are mapped, so that a rank reads only what it needs."""

import contextlib
import os
import pickle
import pickletools
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import IO, Any, NamedTuple

import numpy as np

from oarlock._backends.placement import on_host
from oarlock._core.tensor import Tensor
from oarlock._formats import checkpoints, safetensors
from oarlock._formats.files import BadFile, Source, byte_count
from oarlock.framework.io import pickled_array

_LONG = 2**16  # bytes that only an array's data has


def write(file: IO[bytes], tensors: Mapping[str, Tensor], as_safetensors: bool) -> None:
    if as_safetensors:
        return safetensors.write(file, {key: on_host(x._array()) for key, x in tensors.items()})
    content: dict[str, Any] = {key: pickled_array(x) for key, x in tensors.items()}
    content[checkpoints.NAME_TABLE] = {key: x.name for key, x in tensors.items()}
    pickler = pickle.Pickler(file, 4)
    pickler.fast = True  # its memo would keep a copy of every array
    pickler.dump(content)


@contextlib.contextmanager
def reading(path: str) -> Iterator[IO[bytes]]:
    try:
        with open(path, "rb") as file:
            yield file
    except BadFile as error:
        raise type(error)(f"cannot read {path!r}: {error}") from error.__cause__


class Extent(NamedTuple):
    """The bytes of an array in its file. Only safetensors gives the shape and the dtype."""

    start: int
    size: int
    shape: Any = None
    dtype: Any = None


class _Skimming(Source):
    """Passes over the data of arrays."""

    def __init__(self, file: IO[bytes]) -> None:
        super().__init__(file)
        self.tell = file.tell

    def skip(self, size: int) -> Extent:
        self._take(size)
        return Extent(self._file.seek(size, os.SEEK_CUR) - size, size)

    def read_array(self, shape: Sequence[int], dtype: np.dtype) -> Any:
        return self.skip(byte_count(shape, dtype))._replace(shape=tuple(shape), dtype=dtype)


class _SkimmingPickle(_Skimming):
    def read(self, size: int) -> bytes:
        return bytes(self.skip(size).size) if size >= _LONG else super().read(size)


def _arrays_in_pickle(source: _Skimming, keys: Collection[str]) -> dict[str, Extent]:
    """NumPy pickles a row-major array's bytes after a False, and a dict its values after keys."""
    found: dict[str, Extent] = {}
    memo: dict[int, Any] = {}
    key, previous = None, ""
    value: Any = None
    steps: Any = pickletools.genops(source)  # type: ignore[arg-type]
    for code, argument, _ in steps:
        if code.name == "MEMOIZE" or code.name.endswith("PUT"):
            memo[len(memo) if argument is None else argument] = value
        elif code.name != "FRAME":
            value = memo.get(argument) if code.name.endswith("GET") else argument
            if isinstance(value, bytes):
                value = Extent(source.tell() - len(value), len(value))
            if key is None and value in keys and value not in found:
                key = value
            elif key is not None and isinstance(value, Extent) and previous == "NEWFALSE":
                found[key], key = value, None
            previous = code.name
    return found


def safetensors_extents(path: str) -> dict[str, Any]:
    with reading(path) as file:
        return safetensors.read(_Skimming(file))


class DataFile:
    """A file that should hold the arrays `keys`. One that is cut short is refused at once."""

    def __init__(self, path: str, keys: Collection[str]) -> None:
        self.path, self.keys = path, keys
        self._content = self._open()

    def _open(self) -> Any:
        with reading(self.path) as file:
            if safetensors.matches(Source(file).peek(32)):
                return safetensors.read(_Skimming(file))
            with contextlib.suppress(ValueError, TypeError):
                found = _arrays_in_pickle(_SkimmingPickle(file), self.keys)
                if len(found) == len(self.keys):
                    return found
            file.seek(0)  # it is pickled in another way, or the reader will say what is wrong
            return checkpoints.read(Source(file))

    def bytes_of(self, key: str, size: int) -> np.ndarray:
        entry = self._content.get(key) if isinstance(self._content, dict) else None
        if isinstance(entry, np.ndarray) and entry.nbytes == size and not entry.dtype.hasobject:
            return entry.reshape(-1).view(np.uint8)
        if not isinstance(entry, Extent) or entry.size != size:
            raise BadFile(f"cannot read {self.path!r}: it has no {key!r} of {size} bytes")
        return np.memmap(self.path, np.uint8, "r", entry.start, size)
