"""Fetching weights and datasets into Paddle's cache: checksummed, and whole or not at all.

Shared arguments:
    url: The HTTP or HTTPS address of the file.
    md5sum: The MD5 sum that it must have, in hexadecimal. None checks nothing.
"""

from __future__ import annotations

import hashlib
import http.client
import os
import shutil
import tempfile
import urllib.parse
import urllib.request
from collections.abc import Iterable

from oarlock._core.docstrings import explain as _explain
from oarlock._formats import archives
from oarlock._formats.atomic import atomic_write

__all__ = ["get_weights_path_from_url"]

WEIGHTS_HOME = os.path.expanduser("~/.cache/paddle/hapi/weights")
DATA_HOME = os.path.expanduser("~/.cache/paddle/dataset")
DOWNLOAD_RETRY_LIMIT = 3
_TIMEOUT_SECONDS = 60
_CHUNK_BYTES = 2**20
_ARCHIVES = (".tar", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".zip")


def is_url(path: str) -> bool:
    """Whether `path` is an HTTP or HTTPS address."""
    return path.startswith(("http://", "https://"))


def _get_unique_endpoints(trainer_endpoints: Iterable[str]) -> set[str]:
    """The first endpoint of each host."""
    ordered = sorted(trainer_endpoints, reverse=True)
    return set({endpoint.split(":")[0]: endpoint for endpoint in ordered}.values())


def checksum(path: str, digest: hashlib._Hash) -> str:
    """The sum of a file by a fresh `digest`, in hexadecimal."""
    with open(path, "rb") as file:
        while chunk := file.read(_CHUNK_BYTES):
            digest.update(chunk)
    return digest.hexdigest()


def md5file(path: str) -> str:
    """The MD5 sum of a file, in hexadecimal."""
    return checksum(path, hashlib.md5(usedforsecurity=False))


def _is_cached(path: str, md5sum: str | None) -> bool:
    return os.path.isfile(path) and (md5sum is None or md5file(path) == md5sum.lower())


def _transfer(url: str, path: str, md5sum: str | None) -> None:
    from tqdm import tqdm

    digest, received = hashlib.md5(usedforsecurity=False), 0
    with (
        urllib.request.urlopen(url, timeout=_TIMEOUT_SECONDS) as response,
        atomic_write(path) as file,
    ):
        size = response.length
        with tqdm(
            desc=os.path.basename(path), total=size, unit="B", unit_scale=True, disable=None
        ) as bar:
            while chunk := response.read(_CHUNK_BYTES):
                received += file.write(chunk)
                digest.update(chunk)
                bar.update(len(chunk))
        if size is not None and received != size:
            raise OSError(f"the connection ended after {received} of {size} bytes")
        if md5sum is not None and digest.hexdigest() != md5sum.lower():
            raise OSError(f"the MD5 sum must be {md5sum}, got {digest.hexdigest()}")


def fetch(
    url: str,
    folder: str,
    md5sum: str | None = None,
    download: bool = True,
    refresh: bool = False,
    name: str | None = None,
) -> str:
    """The path of the file at `url` in `folder`, which is downloaded unless it is already there."""
    name = name or urllib.parse.urlsplit(url).path.rpartition("/")[2]
    if not is_url(url) or name in ("", ".", "..") or "\\" in name:
        raise ValueError(f"download: needs the HTTP or HTTPS address of a file, got {url!r}")
    path = os.path.join(folder, name)
    if not refresh and _is_cached(path, md5sum):
        return path
    if not download:
        raise ValueError(f"download=False needs a file, and {path} is missing or damaged")
    for _ in range(DOWNLOAD_RETRY_LIMIT):
        try:
            _transfer(url, path, md5sum)
            return path
        except (OSError, http.client.HTTPException) as error:
            failure = error
    raise RuntimeError(
        f"cannot download {url}: {failure}; you can put a copy at {path} by hand"
    ) from failure


def _decompress(archive: str) -> str:
    """Unpack beside the archive, and return its one top entry, or else a folder of its name."""
    folder, name = os.path.split(archive)
    with archives.reading(archive), tempfile.TemporaryDirectory(dir=folder) as scratch:
        content = os.path.join(scratch, name.partition(".")[0])
        archives.unpack(archive, content)
        if len(entries := os.listdir(content)) == 1:
            content = os.path.join(content, entries[0])
        target = os.path.join(folder, os.path.basename(content))
        if os.path.isdir(target):
            shutil.copytree(content, target, dirs_exist_ok=True)
        else:
            os.replace(content, target)
    return target


def get_path_from_url(
    url: str,
    root_dir: str,
    md5sum: str | None = None,
    check_exist: bool = True,
    decompress: bool = True,
    method: str = "get",
) -> str:
    """The path of the file at `url`, which is downloaded unless it is already there.

    Args:
        root_dir: The folder to keep it in.
        check_exist: Whether a copy that is there may be used.
        decompress: Whether to unpack an archive, and give the path of its content.
        method: Has no effect. In Paddle it chooses the download tool.
    """
    path = fetch(url, root_dir, md5sum, refresh=not check_exist)
    return _decompress(path) if decompress and path.endswith(_ARCHIVES) else path


def get_weights_path_from_url(url: str, md5sum: str | None = None) -> str:
    """The path of the weights at `url` in the cache, to which they are downloaded if need be."""
    return get_path_from_url(url, WEIGHTS_HOME, md5sum)


def dataset_file(
    given: str | os.PathLike[str] | None, dataset: str, url: str, md5sum: str, download: bool
) -> str:
    """The file that the user gave, or else the dataset's own from the cache."""
    if given is not None:
        return os.path.expanduser(given)
    return fetch(url, os.path.join(DATA_HOME, dataset), md5sum, download)


_explain(globals())
