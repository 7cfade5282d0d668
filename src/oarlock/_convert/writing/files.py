"""Writes a model as Paddle 3's pair of files."""

import dataclasses
import io
import os
from typing import Any

import numpy as np

from oarlock._convert.writing import to_paddle
from oarlock._convert.writing.writer import Model
from oarlock._errors import InvalidArgument
from oarlock._formats import pairs, pir, records
from oarlock._formats.files import atomic_write


def checked_prefix(path: Any, caller: str) -> str:
    if not isinstance(path, str | bytes | os.PathLike):
        raise InvalidArgument(f"{caller}: needs a path, got {type(path).__name__}")
    if not os.path.basename(prefix := os.fsdecode(path)):
        raise InvalidArgument(f"{caller}: needs a path like folder/prefix, got {prefix!r}")
    return prefix


def _write_parameters(file: Any, arrays: dict[str, np.ndarray]) -> None:
    for array in arrays.values():
        records.write(file, array)


def save(model: Model, prefix: str, caller: str) -> None:
    """See Note [Saving a pair]."""
    program, arrays = to_paddle.convert(model, caller)
    if not arrays:  # Paddle refuses a file of no parameters, and one that is left from before
        with atomic_write(f"{prefix}.json") as file:
            file.write(pir.write(program))
        if os.path.isfile(f"{prefix}.pdiparams"):
            os.unlink(f"{prefix}.pdiparams")
        return
    pairs.write(
        f"{prefix}.json",
        lambda checksum: pir.write(dataclasses.replace(program, checksum=checksum)),
        f"{prefix}.pdiparams",
        lambda file: _write_parameters(file, arrays),
    )


def program_bytes(model: Model, caller: str) -> bytes:
    """The model's state need not have values."""
    return pir.write(to_paddle.convert(model, caller)[0])


def parameter_bytes(model: Model, caller: str) -> bytes:
    _write_parameters(file := io.BytesIO(), to_paddle.convert(model, caller)[1])
    return file.getvalue()
