"""Writing a file whole or not at all, and reading one without trusting the sizes that it claims."""

import contextlib
import errno
import io
import math
import os
import stat
from collections.abc import Callable, Iterator, Sequence
from types import SimpleNamespace
from typing import IO, Any

import numpy as np

MAX_RANK = 32 if np.__version__.startswith("1.") else 64  # NumPy's limit


class BadFile(ValueError):
    """A file that is cut short, damaged or of another kind. The caller adds its name."""


@contextlib.contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` once it is complete and on the disk.

    A symbolic link keeps pointing at it, and it keeps the old file's owner and permissions.
    A pipe or a device cannot be replaced, and is written to directly.
    """
    try:
        old = os.stat(path)
    except FileNotFoundError:
        old = None
    if old is not None and not stat.S_ISREG(old.st_mode):
        with open(path, "wb") as file:
            yield file
        return
    check_writable(path)
    target = os.path.realpath(path)
    folder = os.path.dirname(target)
    os.makedirs(folder, exist_ok=True)
    draft = os.path.join(folder, f".oarlock-{os.urandom(8).hex()}.tmp")
    mode = 0o666 if old is None else 0o600
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            if old is not None:
                _inherit(draft, old)
            os.fsync(file.fileno())
        os.replace(draft, target)
    except BaseException as error:
        with contextlib.suppress(OSError):
            os.unlink(draft)
        if isinstance(error, OSError) and error.errno and error.filename in (None, draft):
            error.filename = os.fspath(path)
        raise
    _sync_folder(folder)


def check_writable(path: str | os.PathLike[str]) -> None:
    """A rename over a file would not ask."""
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))


def move_over(finished: str, path: str) -> None:
    """Give a finished file the place of `path`, as `atomic_write` does."""
    target = os.path.realpath(path)
    with contextlib.suppress(FileNotFoundError):
        _inherit(finished, os.stat(target))
    os.replace(finished, target)
    _sync_folder(os.path.dirname(target))


def _inherit(path: str, old: os.stat_result) -> None:
    if hasattr(os, "chown"):
        for owner in ((-1, old.st_gid), (old.st_uid, -1)):  # a user may set the group, root both
            with contextlib.suppress(OSError):
                os.chown(path, *owner)
    with contextlib.suppress(OSError):  # some file systems have no permissions
        os.chmod(path, stat.S_IMODE(old.st_mode))


def _sync_folder(folder: str) -> None:
    with contextlib.suppress(OSError):  # Windows and some network file systems cannot
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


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
        """The bare file at the bytes that `check(reader, bytes left)` has read, to read them again.

        The reader passes over long runs of data, and gives zeros for them.
        """

        def read(size: int) -> bytes:
            if size < 2**16:
                return self.read(size)
            self._take(size)
            self._file.seek(size, os.SEEK_CUR)
            return bytes(size)

        start = self._file.tell()
        check(SimpleNamespace(read=read, readline=self.readline), self.remaining)
        self._file.seek(start)
        return self._file

    def read_array(self, shape: Sequence[int], dtype: np.dtype) -> np.ndarray:
        size = byte_count(shape, dtype)
        self._take(size)
        rest = (array := np.empty(size, np.uint8)).data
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
