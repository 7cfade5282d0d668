"""Bytes and arrays in an open file. Reading never trusts a size that the file claims."""

import io
import math
import os
from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import IO, Any

import numpy as np

MAX_RANK = 32 if np.__version__.startswith("1.") else 64  # NumPy's limit


class BadFile(ValueError):
    """A file that is cut short, damaged or of another kind. The caller adds its name."""


def require(condition: Any, what: str) -> None:
    if not condition:
        raise BadFile(f"it is damaged, or holds {what}")


def write_array(file: IO[bytes], array: np.ndarray) -> None:
    """The elements, row-major and little-endian."""
    if array.dtype.byteorder == ">":
        array = array.astype(array.dtype.newbyteorder("<"))
    file.write(np.ascontiguousarray(array).reshape(-1).view(np.uint8).data)


class Source:
    """A binary file that refuses a read past its end before any memory is set aside for it."""

    def __init__(self, file: Any) -> None:
        self._file = file if file.seekable() else io.BytesIO(file.read())
        start = self._file.tell()
        self.remaining = self._file.seek(0, os.SEEK_END) - start
        self._file.seek(start)

    def _take(self, size: int) -> None:
        if not 0 <= size <= self.remaining:
            raise BadFile(
                f"it is cut short or damaged: {size} more bytes are needed, "
                f"and {self.remaining} are left"
            )
        self.remaining -= size

    def peek(self, size: int) -> bytes:
        head = self._file.read(size)
        self._file.seek(-len(head), os.SEEK_CUR)
        return head

    def read(self, size: int) -> bytes:
        self._take(size)
        return self._file.read(size)

    def readline(self) -> bytes:
        line = self._file.readline()
        self._take(len(line) or 1)
        return line

    def read_integer(self, size: int) -> int:
        return int.from_bytes(self.read(size), "little")

    def skim(self, check: Callable[[Any, int], None]) -> IO[bytes]:
        """Let `check(reader, bytes left)` read ahead, then rewind and return the plain file.

        The caller must read the same bytes again, for they already count as read. To be quick,
        the reader skips long runs of data, and gives zeros for them.
        """

        def read(size: int) -> bytes:
            if size < 2**16:
                return self.read(size)
            self._take(size)
            self._file.seek(size, os.SEEK_CUR)
            return bytes(size)

        start = self._file.tell()
        reader = SimpleNamespace(read=read, readline=self.readline, tell=lambda: -self.remaining)
        check(reader, self.remaining)
        self._file.seek(start)
        return self._file

    def read_array(self, shape: Sequence[int], dtype: np.dtype) -> np.ndarray:
        size = byte_count(shape, dtype)
        self._take(size)
        array = np.empty(size, np.uint8)
        rest = array.data
        while rest:
            if not (count := self._file.readinto(rest)):
                raise BadFile("it was cut short while being read")
            rest = rest[count:]
        return array.view(dtype).reshape(shape)


def byte_count(shape: Any, dtype: np.dtype) -> int:
    """The size of an array whose shape comes from a file."""
    if not (
        isinstance(shape, list | tuple)
        and len(shape) <= MAX_RANK
        and all(type(size) is int and size >= 0 for size in shape)
        and math.prod(size or 1 for size in shape) * dtype.itemsize < 2**63
    ):
        raise BadFile("it is damaged: an array has an impossible shape")
    return math.prod(shape) * dtype.itemsize
