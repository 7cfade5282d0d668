"""Models from the `hubconf.py` of a folder or a repository, and weights from an address.

A `hubconf.py` is a program, and all three of `list`, `help` and `load` run it. Repositories are
kept in `~/.cache/paddle/hub`, and a download that fails leaves the earlier copy.

Shared arguments:
    repo_dir: A repository as "owner/name" or "owner/name:branch", or the path of a folder.
    source: Where it is: "github" or "gitee", or "local" for a folder.
    force_reload: Whether to download a repository again, although it is in the cache.
    model: The name of a function or a class in its `hubconf.py`.
"""

from __future__ import annotations

import builtins
import hashlib
import importlib.util
import os
import re
import runpy
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Callable
from typing import Any

from oarlock._backends import places
from oarlock._core.docstrings import explain as _explain
from oarlock._errors import InvalidArgument
from oarlock._formats import archives
from oarlock._typing import PathLike, PlaceLike
from oarlock.framework import io
from oarlock.utils.download import checksum, fetch

__all__ = ["help", "list", "load", "load_state_dict_from_url"]

HUB_DIR = os.path.expanduser("~/.cache/paddle/hub")

# For each source: the address of a repository's archive, and the default branch.
_SOURCES = {
    "github": ("https://github.com/{}/{}/archive/{}.zip", "main"),
    "gitee": ("https://gitee.com/{}/{}/repository/archive/{}.zip", "master"),
}


def _only_entry(folder: str) -> str:
    if len(entries := os.listdir(folder)) != 1:
        raise RuntimeError(f"hub: the archive must hold one entry, got {len(entries)}")
    return os.path.join(folder, entries[0])


def _checkout(repo: str, source: str, force_reload: bool) -> str:
    """The folder of a repository in the cache. A failed download leaves the old one."""
    if source not in _SOURCES:
        raise InvalidArgument(f"hub: source must be github, gitee or local, got {source!r}")
    if not (found := re.fullmatch(r"([\w.-]+)/([\w.-]+)(?::([\w./+-]+))?", repo)):
        raise InvalidArgument(f"hub: needs 'owner/name' or 'owner/name:branch', got {repo!r}")
    address, default_branch = _SOURCES[source]
    parts = found.groups(default_branch)
    folder = os.path.join(HUB_DIR, "_".join(parts).replace("/", "_"))
    if force_reload or not os.path.isdir(folder):
        os.makedirs(HUB_DIR, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=HUB_DIR) as scratch:
            archive = fetch(address.format(*parts), scratch)
            with archives.reading(archive):
                archives.unpack(archive, content := os.path.join(scratch, "content"))
            new = _only_entry(content)
            shutil.rmtree(folder, ignore_errors=True)
            os.replace(new, folder)
    return folder


def _configuration(repo_dir: Any, source: str, force_reload: bool) -> dict[str, Any]:
    folder = os.fspath(repo_dir) if source == "local" else _checkout(repo_dir, source, force_reload)
    if not os.path.isfile(path := os.path.join(folder, "hubconf.py")):
        raise RuntimeError(f"hub: there is no {path}")
    sys.path.insert(0, folder)
    try:
        return runpy.run_path(path, run_name="hubconf")
    except ImportError as error:
        raise RuntimeError(f"hub: {path} cannot be imported: {error}") from error
    finally:
        sys.path.remove(folder)


def _entry(names: dict[str, Any], model: str) -> Callable[..., Any]:
    if not isinstance(model, str):
        raise InvalidArgument(f"hub: needs the name of a model, got {model!r}")
    if not callable(names.get(model)):
        raise RuntimeError(f"hub: hubconf.py has no function or class {model!r}")
    return names[model]


def _is_installed(module: str) -> bool:
    try:
        return importlib.util.find_spec(module) is not None
    except ModuleNotFoundError:  # its package
        return False


def list(
    repo_dir: PathLike, source: str = "github", force_reload: bool = False
) -> builtins.list[str]:
    """The names of the models that a `hubconf.py` offers."""
    names = _configuration(repo_dir, source, force_reload)
    return sorted(name for name, x in names.items() if callable(x) and not name.startswith("_"))


def help(
    repo_dir: PathLike, model: str, source: str = "github", force_reload: bool = False
) -> str | None:
    """The docstring of a model."""
    return _entry(_configuration(repo_dir, source, force_reload), model).__doc__


def load(
    repo_dir: PathLike,
    model: str,
    source: str = "github",
    force_reload: bool = False,
    **kwargs: Any,
) -> Any:
    """The result of calling a model with `kwargs`, if the file's `dependencies` are installed."""
    names = _configuration(repo_dir, source, force_reload)
    if missing := [x for x in names.get("dependencies") or () if not _is_installed(x)]:
        raise RuntimeError(f"hub: Missing dependencies: {', '.join(missing)}")
    return _entry(names, model)(**kwargs)


def _check_hash(path: str) -> None:
    if not (found := re.search(r"-([0-9a-f]{8,})\.", os.path.basename(path))):
        raise InvalidArgument(f"check_hash: needs a name like weights-<sha256>.ext, got {path}")
    if not (digest := checksum(path, hashlib.sha256())).startswith(found[1]):
        os.remove(path)  # or the next call would find it in the cache
        raise RuntimeError(f"check_hash: the SHA-256 of {path} was {digest}; it has been removed")


def load_state_dict_from_url(
    url: str,
    model_dir: PathLike | None = None,
    check_hash: bool = False,
    file_name: str | None = None,
    map_location: PlaceLike | None = None,
) -> Any:
    """`paddle.load` of the file at `url`, or of the one file in that zip archive.

    Args:
        model_dir: The folder to keep it in. None means the cache.
        check_hash: Whether its SHA-256 must start with the digits in its name, which is like
            `weights-1a2b3c4d.pdparams`. A file that fails is removed.
        file_name: The name to keep it under. None takes that from the address.
        map_location: The device of the tensors, or "numpy" or "np" for arrays.
    """
    folder = os.path.join(HUB_DIR, "checkpoints") if model_dir is None else os.fspath(model_dir)
    path = fetch(url, folder, name=file_name)
    if check_hash:
        _check_hash(path)
    as_arrays = map_location in ("numpy", "np")
    with (
        places.placed_on(places.to_place(None if as_arrays else map_location)),
        tempfile.TemporaryDirectory() as scratch,
    ):
        if zipfile.is_zipfile(path):
            with archives.reading(path):
                shutil.unpack_archive(path, scratch, "zip")
            path = _only_entry(scratch)
        return io.load(path, return_numpy=as_arrays)


_explain(globals())
