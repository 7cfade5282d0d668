"""The files of published datasets: tar archives and IDX arrays, compressed or not."""

import contextlib
import errno
import gzip
import io
import os
import re
import shutil
import struct
import tarfile
from collections.abc import Iterator
from typing import Any

import numpy as np

from oarlock._formats.files import BadFile, byte_count

MAX_HEADER_BYTES = 2**20
_XZ_BYTES = 2**27  # twice the dictionary of `xz -9`, which claims it for the smallest file too
_XZ_RATIO = 2**13  # LZMA never packs better, so a larger dictionary could not be filled
_XZ_MOST_BYTES = 3 * 2**29  # xz writes no larger one
_HEADERS = tarfile.GNUTYPE_LONGNAME, tarfile.GNUTYPE_LONGLINK, b"x", b"X", b"g"
_TOO_LARGE = "it is damaged: it claims a larger LZMA dictionary than its size accounts for"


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
    """`tarfile` believes the size of a long name, and goes round for ever on a negative size."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> Any:
        try:
            return super().fromtarfile(archive)
        except (tarfile.InvalidHeaderError, tarfile.TruncatedHeaderError) as error:  # type: ignore[attr-defined]
            if not archive.offset:
                raise
            # `tarfile` would take this for the end, and the later files would just be missing.
            raise BadFile(f"it is cut short or damaged ({error})") from None

    def _proc_member(self, archive: tarfile.TarFile) -> tarfile.TarInfo:
        if self.size >= 0 and (self.type not in _HEADERS or self.size <= MAX_HEADER_BYTES):
            member = super()._proc_member(archive)  # type: ignore[misc]
            if member.size >= 0:
                return member
        raise BadFile(f"its entry {self.name!r} has an impossible size")


def _dictionary_limit(size: int) -> int:
    """The memory that LZMA may ask for, to unpack `size` bytes."""
    return _XZ_BYTES + min(_XZ_RATIO * size, _XZ_MOST_BYTES)


class _Archive(tarfile.TarFile):
    tarinfo = _Member

    @classmethod
    def taropen(cls, name: Any, mode: Any = "r", fileobj: Any = None, **options: Any) -> Any:
        if type(fileobj).__name__ == "LZMAFile":  # by name, since Python may be built without it
            reader = fileobj._buffer.raw  # LZMAFile has no argument for the limit
            reader._decomp_args["memlimit"] = _dictionary_limit(os.path.getsize(name))
            reader._rewind()
        try:
            return super().taropen(name, mode, fileobj, **options)
        except Exception as error:
            if str(error).startswith("Memory usage limit"):  # else reported as "not an lzma file"
                raise BadFile(_TOO_LARGE) from None
            raise


@contextlib.contextmanager
def _open_tar(path: str) -> Iterator[tarfile.TarFile]:
    with _Archive.open(path) as archive:
        yield archive
        stream: Any = archive.fileobj
        try:
            while stream.read(2**20):  # the checksum of a compressed archive is tested at its end
                pass
        except gzip.BadGzipFile as error:
            if not str(error).startswith("Not a gzipped file"):  # what follows a whole archive
                raise


def _check_zip(path: str) -> None:
    import zipfile

    with open(path, "rb") as file, zipfile.ZipFile(file) as archive:
        for member in archive.infolist():
            if member.compress_type == zipfile.ZIP_LZMA:
                file.seek(member.header_offset + 26)
                file.seek(sum(struct.unpack("<HH", file.read(4))) + 5, os.SEEK_CUR)
                if struct.unpack("<I", file.read(4))[0] > _dictionary_limit(os.path.getsize(path)):
                    raise BadFile(_TOO_LARGE)


def unpack(path: str, folder: str) -> None:
    """Write the files of a zip or tar archive into `folder`, and nothing outside it."""
    if path.endswith(".zip"):
        _check_zip(path)
        shutil.unpack_archive(path, folder)
    elif not hasattr(tarfile, "data_filter"):
        raise RuntimeError(f"unpacking {path} safely needs Python 3.10.12, 3.11.4 or later")
    else:
        with _open_tar(path) as archive:
            archive.extractall(folder, filter="data")


def tar_members(path: str, pattern: str) -> dict[str, bytes]:
    """The content of each file whose name has a match of `pattern`. Nothing is unpacked to disk."""
    found = {}
    with reading(path), _open_tar(path) as archive:
        for member in archive:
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
