"""Writing a file whole or not at all, and reading one without trusting the sizes that it claims."""

import contextlib
import errno
import io
import math
import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from types import SimpleNamespace
from typing import IO, Any

import numpy as np

from oarlock._formats import drafts

MAX_RANK = 32 if np.__version__.startswith("1.") else 64  # NumPy's limit


class BadFile(ValueError):
    """A file that is cut short, damaged or of another kind. The caller adds its name."""


def require(condition: Any, what: str) -> None:
    if not condition:
        raise BadFile(f"it is damaged, or holds {what}")


@contextlib.contextmanager
def atomic_write(path: str | os.PathLike[str], draft_of: str | None = None) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` once it is complete and on the disk.

    A symbolic link keeps pointing at it, and it keeps the old file's owner and permissions.
    A pipe or a device cannot be replaced, and is written to directly. `draft_of` is the path that
    the file is bound for, if that is another.
    """
    if os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb") as file:
            yield file
        return
    check_writable(path)
    target = os.path.realpath(path)
    os.makedirs(os.path.dirname(target), exist_ok=True)
    try:
        if is_in_closed_folder(target):
            with tempfile.TemporaryFile() as whole:
                yield whole
                _copy_into(target, whole)
            return
        mode = 0o600 if os.path.exists(target) else 0o666
        with drafts.draft_for(os.path.realpath(draft_of or path), mode) as draft:
            yield draft
            _sync(draft)
            draft.close()
            move_over(draft.name, target)
    except OSError as error:
        if error.errno and (error.filename is None or ".oarlock-" in str(error.filename)):
            error.filename = os.fspath(path)
        raise


def _may_write(path: str | os.PathLike[str]) -> bool:
    return os.access(path, os.W_OK, effective_ids=os.access in os.supports_effective_ids)


def check_writable(path: str | os.PathLike[str]) -> None:
    """A rename over a file would not ask."""
    if os.path.exists(path) and not _may_write(path):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))


def is_in_closed_folder(path: str) -> bool:
    """Whether the file is there, and no other can be made beside it."""
    return os.path.exists(path) and not _may_write(os.path.dirname(os.path.realpath(path)))


def move_over(finished: str, path: str) -> None:
    """Give a finished file the place of `path`, as `atomic_write` does."""
    target = os.path.realpath(path)
    with contextlib.suppress(FileNotFoundError):
        _inherit(finished, os.stat(target))
    try:
        os.replace(finished, target)
    except OSError as error:  # it may be a mount point, or another user's in a sticky folder
        if error.errno not in (errno.EBUSY, errno.EPERM):
            raise
        with open(finished, "rb") as whole:
            _copy_into(target, whole)
        os.unlink(finished)
    _sync_folder(os.path.dirname(target))


def _copy_into(path: str, whole: IO[bytes]) -> None:
    """For a file that cannot be replaced. It grows first, so that a full disk leaves it whole."""
    size = whole.seek(os.path.getsize(path))
    try:
        with open(path, "ab") as file:
            shutil.copyfileobj(whole, file)
            _sync(file)
    except BaseException:
        os.truncate(path, size)
        raise
    whole.seek(0)
    with open(path, "r+b") as file:
        shutil.copyfileobj(whole, file)
        file.truncate()
        _sync(file)


def _sync(file: IO[bytes]) -> None:
    file.flush()
    _sync_descriptor(file.fileno())


def _sync_descriptor(descriptor: int) -> None:
    if sys.platform == "darwin":  # whose fsync stops at the drive's cache
        import fcntl

        with contextlib.suppress(OSError):  # some file systems cannot
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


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
            _sync_descriptor(descriptor)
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
        reader = SimpleNamespace(read=read, readline=self.readline, tell=lambda: -self.remaining)
        check(reader, self.remaining)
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
