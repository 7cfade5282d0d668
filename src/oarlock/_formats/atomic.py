"""Writing a file whole or not at all."""

import contextlib
import errno
import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator
from typing import IO

from oarlock._formats import drafts


@contextlib.contextmanager
def atomic_write(path: str | os.PathLike[str], draft_of: str | None = None) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` once it is complete and on the disk.

    A symbolic link keeps pointing at it, and it keeps the old file's owner and permissions.
    A pipe or a device cannot be replaced, and is written to directly. `draft_of` is the path that
    the file is bound for, if that is another.
    """
    if is_stream(path):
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
        # The error should name the user's path, and not the hidden draft.
        if error.errno and (error.filename is None or ".oarlock-" in str(error.filename)):
            error.filename = os.fspath(path)
        raise


def is_stream(path: str | os.PathLike[str]) -> bool:
    """Whether something other than a regular file is there, such as a pipe or a device."""
    return os.path.exists(path) and not os.path.isfile(path)


def _may_write(path: str | os.PathLike[str]) -> bool:
    return os.access(path, os.W_OK, effective_ids=os.access in os.supports_effective_ids)


def check_writable(path: str | os.PathLike[str]) -> None:
    """Refuse a read-only file, which a rename would replace regardless of its permissions."""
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
    """Write `whole` over a file that cannot be replaced.

    The file first grows to its new size, so that a full disk fails before any old byte is lost.
    """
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
