"""Parameters and optimizer state as a pair of files. See Note [Saving a pair].

The checksum of `.pdopt` follows the pickle in `.pdparams`, where no other reader looks.
"""

import io
import os
from typing import Any

from oarlock._formats import pairs
from oarlock._formats.files import BadFile
from oarlock.framework.io import load, save

_MARK = b"\npdopt crc32 "
_DIGITS = 8


def save_pair(prefix: str, parameters: Any, state: Any) -> None:
    """With no `state`, only `.pdparams` is written."""
    if not state:
        return save(parameters, f"{prefix}.pdparams")

    def index(checksum: str) -> bytes:
        save(parameters, file := io.BytesIO())
        file.write(_MARK + checksum.encode())
        return file.getvalue()

    pairs.write(f"{prefix}.pdparams", index, f"{prefix}.pdopt", lambda file: save(state, file))


def _checksum_in(path: str) -> str | None:
    with open(path, "rb") as file:
        file.seek(max(0, os.path.getsize(path) - len(_MARK) - _DIGITS))
        end = file.read()
    return end[-_DIGITS:].decode("latin1") if end.startswith(_MARK) else None


def load_optimizer_state(prefix: str) -> Any:
    """What was saved together with the parameters, or None if there is no such file."""
    path, index = f"{prefix}.pdopt", f"{prefix}.pdparams"
    try:
        file = pairs.open_data(path, _checksum_in(index), repr(index))
    except FileNotFoundError:
        return None
    except BadFile as error:
        raise BadFile(
            f"load: cannot read {path!r}: {error}; reset_optimizer=True skips it"
        ) from None
    with file:
        return load(file)
