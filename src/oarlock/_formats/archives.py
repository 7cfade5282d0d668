"""The files of published datasets: tar archives and IDX arrays, compressed or not."""

import contextlib
import errno
import gzip
import io
import re
import shutil
import tarfile
from collections.abc import Iterator
from typing import Any

import numpy as np

from oarlock._formats.files import BadFile, byte_count

MAX_HEADER_BYTES = 2**20
MAX_DICTIONARY_BYTES = 2**29  # eight times that of `xz -9`
_HEADERS = tarfile.GNUTYPE_LONGNAME, tarfile.GNUTYPE_LONGLINK, b"x", b"X", b"g"


@contextlib.contextmanager
def reading(path: str) -> Iterator[None]:
    """Whatever damage raises becomes an error that names the file."""
    try:
        yield
    except Exception as error:  # each decompressor has errors of its own
        if isinstance(error, MemoryError) or _is_of_the_system(error):
            raise
        raise BadFile(f"cannot read {path!r}: {error}") from error


def _is_of_the_system(error: Exception) -> bool:
    """A seek to an impossible offset is damage, though the system is what refuses it."""
    return isinstance(error, OSError) and error.errno not in (None, errno.EINVAL)


def _read_at_most(file: Any, size: int) -> bytes:
    """Unlike `read(size)`, this takes memory only as the data arrives."""
    data = io.BytesIO()
    while chunk := file.read(min(size - data.tell(), 2**20)):
        data.write(chunk)
    return data.getvalue()


class _Member(tarfile.TarInfo):
    """A member that reports damage, which `tarfile` would take for the end of the archive.

    It also bounds the size of a long name or an extended header, which `tarfile` reads whole.
    """

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Any:
        try:
            return super().fromtarfile(archive)
        except (tarfile.InvalidHeaderError, tarfile.TruncatedHeaderError) as error:  # type: ignore[attr-defined]
            if not archive.offset:
                raise
            raise BadFile(f"it is cut short or damaged ({error})") from None

    @classmethod
    def frombuf(cls, *block: Any) -> Any:
        member = super().frombuf(*block)
        if member.type in _HEADERS and not 0 <= member.size <= MAX_HEADER_BYTES:
            raise BadFile(f"its entry {member.name!r} has an impossible size")
        return member


def _members(archive: tarfile.TarFile) -> Iterator[tarfile.TarInfo]:
    for member in archive:
        if member.size < 0:  # `tarfile` would go round for ever
            raise BadFile(f"its entry {member.name!r} has an impossible size")
        yield member


def _check_dictionary(path: str) -> None:
    """LZMA sets aside as much memory as its header asks for, and `tarfile` gives it no limit."""
    try:
        import lzma
    except ImportError:  # then `tarfile` does without it too
        return
    with open(path, "rb") as file:
        try:
            lzma.LZMADecompressor(memlimit=MAX_DICTIONARY_BYTES).decompress(file.read(2048), 1)
        except lzma.LZMAError as error:
            if "limit" in str(error):
                raise BadFile("it is damaged, or has too large an LZMA dictionary") from None


@contextlib.contextmanager
def _open_tar(path: str) -> Iterator[tarfile.TarFile]:
    _check_dictionary(path)
    with tarfile.open(path, tarinfo=_Member) as archive:
        yield archive
        stream: Any = archive.fileobj
        try:
            while stream.read(2**20):  # the checksum of a compressed archive is tested at its end
                pass
        except gzip.BadGzipFile as error:
            if not str(error).startswith("Not a gzipped file"):  # what follows a whole archive
                raise


def unpack(path: str, folder: str) -> None:
    """Write the files of a zip or tar archive into `folder`, and nothing outside it."""
    if path.endswith(".zip"):
        shutil.unpack_archive(path, folder)
    elif not hasattr(tarfile, "data_filter"):
        raise RuntimeError(f"unpacking {path} safely needs Python 3.10.12, 3.11.4 or later")
    else:
        with _open_tar(path) as archive:
            archive.extractall(folder, _members(archive), filter="data")


def tar_members(path: str, pattern: str) -> dict[str, bytes]:
    """The content of each file whose name has a match of `pattern`. Nothing is unpacked to disk."""
    found = {}
    with reading(path), _open_tar(path) as archive:
        for member in _members(archive):
            if member.issparse():
                raise BadFile(f"its entry {member.name!r} has holes")
            name = member.name.removeprefix("./")
            hidden = name.rpartition("/")[2].startswith(".")
            if member.isfile() and not hidden and re.search(pattern, name):
                found[name] = _read_at_most(archive.extractfile(member), member.size)
        if not found:
            raise BadFile(f"it holds no file named like {pattern}")
    return found


def read_idx(path: str, rank: int) -> np.ndarray:
    """An array of bytes in MNIST's format."""
    with reading(path), open(path, "rb") as stored:
        file = gzip.GzipFile(fileobj=stored) if stored.peek(2).startswith(b"\x1f\x8b") else stored
        if file.read(4) != bytes([0, 0, 8, rank]):
            raise BadFile(f"it is not an IDX file of bytes with {rank} axes")
        shape = np.frombuffer(file.read(4 * rank), ">u4", rank).tolist()
        size = byte_count(shape, np.dtype("uint8"))
        if len(data := _read_at_most(file, size + 1)) != size:
            found = len(data) if len(data) < size else f"more than {size}"
            raise BadFile(f"its shape is {shape}, and it has {found} bytes of data")
    return np.frombuffer(data, np.uint8).reshape(shape)
