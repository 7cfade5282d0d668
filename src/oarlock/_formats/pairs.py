"""Two files that belong together, and are never read as halves of different saves.

Note [Saving a pair]
One file, the index, holds the checksum of the other. The data is first written beside its place,
under a name with that checksum. Replacing the index is the moment of the save; then the data is
moved into its place. A reader who finds another checksum there looks for the data beside it, so
a kill at any moment leaves the old pair or the new one.
"""

import contextlib
import glob
import os
import re
import zlib
from collections.abc import Callable
from typing import IO, Any

from oarlock._formats.atomic import (
    atomic_write,
    check_writable,
    is_in_closed_folder,
    is_stream,
    move_over,
)
from oarlock._formats.drafts import short_name
from oarlock._formats.files import BadFile

_NAME_BYTES = 255


class _Checksum:
    """Takes the place of a file, and keeps only the CRC-32 of what is written to it."""

    def __init__(self) -> None:
        self.value = 0

    def write(self, data: Any) -> None:
        self.value = zlib.crc32(data, self.value)

    def __str__(self) -> str:
        return f"{self.value:08x}"


def checksum_of(file: IO[bytes]) -> str:
    total = _Checksum()
    while chunk := file.read(1 << 20):
        total.write(chunk)
    file.seek(0)
    return str(total)


def _stem(path: str) -> str:
    """How the names of waiting data begin: as `path`, shortened if a suffix would not fit."""
    folder, name = os.path.split(os.path.realpath(path))
    has_room = len(os.fsencode(name)) + len(".01234567.new") <= _NAME_BYTES
    return os.path.join(folder, name if has_room else f"{name[:32]}-{short_name(name)}")


def _waiting(path: str, checksum: str) -> str:
    return f"{_stem(path)}.{checksum}.new"


def write(
    index_path: str, index: Callable[[str], bytes], path: str, write_data: Callable[[Any], None]
) -> None:
    """`index(checksum)` is the content of the index. `write_data(file)` is called twice."""
    total = _Checksum()
    write_data(total)
    content = index(str(total))
    in_place = is_stream(path) or is_in_closed_folder(path)  # nothing can wait beside these
    waiting = path if in_place else _waiting(path, str(total))
    check_writable(path)
    left_over = os.path.exists(waiting)
    try:
        with atomic_write(index_path) as index_file:  # first, in case it cannot be written
            index_file.write(content)
            with atomic_write(waiting, draft_of=path) as file:
                write_data(file)
    except OSError:
        if not left_over and os.path.exists(waiting):
            os.unlink(waiting)
        raise
    if waiting != path:
        move_over(waiting, path)
        for stale in glob.glob(f"{glob.escape(_stem(path))}.{'[0-9a-f]' * 8}.new"):
            with contextlib.suppress(OSError):
                os.unlink(stale)


def open_data(path: str, checksum: Any, index_path: str) -> IO[bytes]:
    """The data that has this checksum; with None, whatever is at `path`."""
    if checksum is None:
        return open(path, "rb")
    named = re.fullmatch("[0-9a-f]{8}", str(checksum))
    for candidate in [_waiting(path, checksum), path] if named else []:
        with contextlib.ExitStack() as stack:
            try:
                file = stack.enter_context(open(candidate, "rb"))
            except FileNotFoundError:
                if candidate is path:
                    raise
                continue
            if not file.seekable() or checksum_of(file) == checksum:
                stack.pop_all()
                return file
    raise BadFile(f"it is cut short or damaged, or was not saved together with {index_path}")
