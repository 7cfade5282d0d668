"""The files of published datasets: tar archives and IDX arrays, compressed or not."""

import contextlib
import gzip
import re
import tarfile
import zlib
from collections.abc import Iterator

import numpy as np

from oarlock._formats.files import BadFile, byte_count


@contextlib.contextmanager
def reading(path: str) -> Iterator[None]:
    """Whatever damage raises becomes an error that names the file."""
    try:
        yield
    except (
        EOFError,
        KeyError,
        ValueError,
        gzip.BadGzipFile,
        tarfile.TarError,
        zlib.error,
    ) as error:
        raise BadFile(f"cannot read {path!r}: {error}") from error


def tar_members(path: str, pattern: str) -> dict[str, bytes]:
    """The content of each file whose name has a match of `pattern`. Nothing is unpacked to disk."""
    found = {}
    with reading(path), tarfile.open(path) as archive:
        for member in archive:
            name = member.name.removeprefix("./")
            hidden = name.rpartition("/")[2].startswith(".")
            if member.isfile() and not hidden and re.search(pattern, name):
                found[name] = archive.extractfile(member).read()  # type: ignore[union-attr]
        if not found:
            raise BadFile(f"it holds no file named like {pattern}")
    return found


def read_idx(path: str, rank: int) -> np.ndarray:
    """An array of bytes in MNIST's format."""
    with reading(path), open(path, "rb") as file:
        data = file.read()
        if data.startswith(b"\x1f\x8b"):
            data = gzip.decompress(data)
        if data[:4] != bytes([0, 0, 8, rank]):
            raise BadFile(f"it is not an IDX file of bytes with {rank} axes")
        shape, start = np.frombuffer(data, ">u4", rank, offset=4).tolist(), 4 + 4 * rank
        if len(data) - start != byte_count(shape, np.dtype("uint8")):
            raise BadFile(f"its shape is {shape}, and it has {len(data) - start} bytes of data")
    return np.frombuffer(data, np.uint8, offset=start).reshape(shape)
