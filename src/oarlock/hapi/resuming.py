"""Parameters and optimizer state as a pair of files. See Note [Saving a pair].

A mark follows the pickle in `.pdparams`, where no other reader looks. It has the checksum of the
`.pdopt` that belongs to it or, after a save without state, of the older one that does not.
"""

import io
import os
import warnings
from typing import Any

from oarlock._formats import pairs
from oarlock._formats.atomic import atomic_write
from oarlock._formats.files import BadFile
from oarlock.framework.io import load, save

_OWN, _STALE = b"\npdopt crc32 ", b"\npdopt stale "
_MARK_BYTES = len(_OWN) + 8


def save_pair(prefix: str, parameters: Any, state: Any) -> None:
    """With no `state`, only `.pdparams` is written."""
    path, index_path = f"{prefix}.pdopt", f"{prefix}.pdparams"

    def index(checksum: str) -> bytes:
        save(parameters, file := io.BytesIO())
        file.write(_OWN + checksum.encode())
        return file.getvalue()

    if state:
        return pairs.write(index_path, index, path, lambda file: save(state, file))
    with atomic_write(index_path) as file:
        save(parameters, file)
        if os.path.isfile(path):
            with open(path, "rb") as older:
                file.write(_STALE + pairs.checksum_of(older).encode())


def load_parameters(prefix: str) -> tuple[Any, bytes]:
    """The parameters and their mark, from one open file: another save may replace it meanwhile."""
    if not os.path.isfile(path := f"{prefix}.pdparams"):
        return load(path), b""
    with open(path, "rb") as file:
        parameters = load(file)
        file.seek(max(0, file.seek(0, os.SEEK_END) - _MARK_BYTES))
        return parameters, file.read()


def load_optimizer_state(prefix: str, mark: bytes) -> Any:
    """What was saved together with the parameters, or None if there is no such file."""
    path, index = f"{prefix}.pdopt", f"{prefix}.pdparams"
    kind, checksum = mark[: len(_OWN)], mark[len(_OWN) :].decode("latin1")
    try:
        file = pairs.open_data(path, checksum if kind == _OWN else None, repr(index))
    except FileNotFoundError:
        return None
    except BadFile as error:
        raise BadFile(
            f"load: cannot read {path!r}: {error}; reset_optimizer=True skips it"
        ) from None
    with file:
        if kind == _STALE and file.seekable() and pairs.checksum_of(file) == checksum:
            message = f"load: {path!r} is left from an earlier save than {index!r}, and is not used"
            warnings.warn(message, stacklevel=3)
            return None
        return load(file)
