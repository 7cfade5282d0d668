"""Writes a model as Paddle's pair of files."""

import contextlib
import dataclasses
import io
import os
import pickle
from typing import Any

import numpy as np

from oarlock._convert.writing.writer import Model
from oarlock._errors import InvalidArgument
from oarlock._formats import pairs, pdmodel, pir, records
from oarlock._formats.atomic import atomic_write
from oarlock._formats.files import BadFile
from oarlock._formats.programs import SavedProgram
from oarlock.framework.flags import saves_old_format


def checked_prefix(path: Any, caller: str) -> str:
    if not isinstance(path, str | bytes | os.PathLike):
        raise InvalidArgument(f"{caller}: needs a path, got {type(path).__name__}")
    if not os.path.basename(prefix := os.fsdecode(path)):
        raise InvalidArgument(f"{caller}: needs a path like folder/prefix, got {prefix!r}")
    return prefix


def _converted(
    model: Model, caller: str, legacy: bool | None = None
) -> tuple[SavedProgram, dict[str, np.ndarray]]:
    from oarlock._convert.writing import to_paddle, to_pdmodel  # late, since few programs save one

    legacy = saves_old_format() if legacy is None else legacy
    program, arrays = to_paddle.convert(model, caller, legacy)
    if legacy:
        program = to_pdmodel.convert(program, caller)
    return program, arrays


def _encoded(program: SavedProgram, checksum: str | None = None) -> bytes:
    write = pdmodel.write if program.legacy else pir.write
    return write(dataclasses.replace(program, checksum=checksum))


def _write_parameters(file: Any, arrays: dict[str, np.ndarray]) -> None:
    for array in arrays.values():
        records.write(file, array)


def _remove(path: str) -> None:
    if os.path.isfile(path):
        os.unlink(path)


def save(model: Model, prefix: str, caller: str, legacy: bool | None = None) -> None:
    """As `.pdmodel` if `legacy`, and else as `.json`. By default, the flags choose.

    See Note [Saving a pair].
    """
    program, arrays = _converted(model, caller, legacy)
    path, data = f"{prefix}.{'pdmodel' if program.legacy else 'json'}", f"{prefix}.pdiparams"
    if arrays:
        write = lambda file: _write_parameters(file, arrays)  # noqa: E731
        pairs.write(path, lambda checksum: _encoded(program, checksum), data, write)
    else:  # Paddle refuses a file of no parameters, and one that is left from before
        with atomic_write(path) as file:
            file.write(_encoded(program))
        _remove(data)
    if program.legacy:
        _describe_parameters(program, f"{data}.info")
        _remove_replaced(f"{prefix}.json")


def _describe_parameters(program: SavedProgram, path: str) -> None:
    """Write the `.info` file, from which Paddle 2 learns which parameters are trained."""
    if not program.parameters:
        return _remove(path)
    flags = {name: name in program.frozen for name in program.parameters}
    info = {name: {"stop_gradient": flag, "trainable": not flag} for name, flag in flags.items()}
    with atomic_write(path) as file:
        pickle.dump(info, file, protocol=2)


def _remove_replaced(path: str) -> None:
    """An earlier save in the new format has lost its parameters, and would be found first."""
    with contextlib.suppress(OSError, BadFile):
        with open(path, "rb") as file:
            pir.read(file.read())
        os.unlink(path)


def program_bytes(model: Model, caller: str) -> bytes:
    """The model's state need not have values."""
    return _encoded(_converted(model, caller)[0])


def parameter_bytes(model: Model, caller: str) -> bytes:
    file = io.BytesIO()
    _write_parameters(file, _converted(model, caller)[1])
    return file.getvalue()
