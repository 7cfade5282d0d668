"""Finds the files of a saved model, reads them, and checks them against each other."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from typing import IO, Any

import numpy as np

from oarlock._convert.reading.table import check_supported
from oarlock._core import dtypes
from oarlock._errors import Unsupported
from oarlock._formats import checkpoints, pairs, pdmodel, pir, records
from oarlock._formats.checkpoints import OTHER_FILES
from oarlock._formats.files import BadFile, Source
from oarlock._formats.programs import SavedProgram, Type
from oarlock.framework.io import MissingFile

_SUFFIXES = ".json", ".pdmodel"
_IN_FOLDERS = (
    "inference.json inference.pdmodel model.json model.pdmodel __model__.json __model__ model"
)


@contextlib.contextmanager
def naming(name: str) -> Iterator[None]:
    """Adds the file's name to what is found wrong with it."""
    try:
        yield
    except (BadFile, Unsupported) as error:
        raise type(error)(f"cannot load {name!r}: {error.args[0]}") from error.__cause__


def find_program(path: str) -> str:
    """The program file for its own name, its name without a suffix, or its folder."""
    stem, suffix = os.path.splitext(path)
    choices = [path, *(stem + end for end in _SUFFIXES)] if suffix in _SUFFIXES else []
    choices += [path + end for end in _SUFFIXES]
    choices += [path, *(os.path.join(path, name) for name in _IN_FOLDERS.split())]
    if found := next(filter(os.path.isfile, choices), None):
        return found
    raise MissingFile(f"there is no saved model at {path!r}: it needs a .json or a .pdmodel file")


def _find_parameters(program: str) -> str:
    stem, folder = os.path.splitext(program)[0], os.path.dirname(program)
    old = [] if program.endswith(_SUFFIXES) else ["__params__", "params"]
    choices = [f"{stem}.pdiparams", *(os.path.join(folder, name) for name in old)]
    return next(filter(os.path.exists, choices), choices[0])


def decode_program(data: bytes) -> SavedProgram:
    """A program in either format, which is told from the bytes."""
    if not data:
        raise BadFile("it is empty")
    if pir.matches(data):
        return pir.read(data)
    for start, kind in OTHER_FILES.items():
        if data.startswith(start):
            raise BadFile(f"it is not a program but {kind}")
    # JSON that is damaged at its start should still get the error of its own format.
    return pir.read(data) if b'"base_code"' in data else pdmodel.read(data)


def parse_program(data: bytes) -> SavedProgram:
    """`decode_program`, which also checks that oarlock has all that the program needs."""
    program = decode_program(data)
    check_supported(program)
    for name, value in (program.feeds | program.parameters).items():
        if not isinstance(program.types.get(value), Type):
            raise BadFile(f"{name} is no dense tensor of a type that oarlock has")
    if not program.fetches:
        raise BadFile("it returns nothing, so it is damaged or was not saved for inference")
    return program


def _read_record(name: str, kind: Any, source: Source) -> np.ndarray:
    if not source.remaining:
        raise BadFile(f"it ends before {name}, so it is cut short or belongs to another program")
    array = records.read(source)
    if array.dtype == np.int8 and kind.dtype == np.float32:  # Paddle declares levels as floats
        array = array.astype(kind.dtype)
    if not _fits(array.shape, kind.shape) or array.dtype != kind.dtype:
        raise BadFile(
            f"it belongs to another program: {name} must be {Type(kind.dtype, kind.shape)}, "
            f"got {Type(array.dtype, array.shape)}"
        )
    return array


def _fits(shape: Sequence[Any], declared: Sequence[int]) -> bool:
    sizes = zip(shape, declared, strict=False)
    return len(shape) == len(declared) and all(n in (-1, m) for m, n in sizes)


def parse_parameters(kinds: dict[str, Any], file: IO[bytes]) -> dict[str, np.ndarray]:
    source = Source(file)
    head = source.peek(32)
    for start, kind in {**OTHER_FILES, b"\x80": "a checkpoint; read it with paddle.load"}.items():
        if head.startswith(start):
            raise BadFile(f"it is not the parameters of a program but {kind}")
    found = {name: _read_record(name, kinds[name], source) for name in sorted(kinds)}
    if source.remaining:
        raise BadFile(f"it belongs to another program: it has more than {len(found)} parameters")
    return {name: found[name] for name in kinds}


def load_parameters(program: SavedProgram, path: str, given: str | None) -> dict[str, np.ndarray]:
    """From the file `given`, or else from where they lie beside the program's `path`."""
    if not (kinds := program.parameter_types()):
        return {}
    chosen = given or _find_parameters(path)
    apart = {name: os.path.join(os.path.dirname(path), name) for name in program.parameters}
    plain_names = all(os.path.basename(name) == name for name in apart)
    if not os.path.exists(chosen) and plain_names and all(map(os.path.isfile, apart.values())):
        found = {}
        for name, own in apart.items():  # the oldest models have a file for each parameter
            with naming(own), open(own, "rb") as file:
                found[name] = _read_record(name, kinds[name], Source(file))
        return found
    try:
        with naming(chosen), pairs.open_data(chosen, program.checksum, repr(path)) as file:
            if program.legacy:
                _check_not_replaced(path, file)
            return parse_parameters(kinds, file)
    except (FileNotFoundError, IsADirectoryError):
        raise MissingFile(f"there is no file {chosen!r} with the parameters of {path!r}") from None


def _check_not_replaced(path: str, parameters: IO[bytes]) -> None:
    """Saving over a model of Paddle 2 leaves its `.pdmodel` beside the new parameters."""
    newer, checksum = f"{os.path.splitext(path)[0]}.json", None
    with contextlib.suppress(OSError, BadFile), open(newer, "rb") as file:
        checksum = pir.read(file.read()).checksum
    if checksum and checksum == pairs.checksum_of(parameters):
        raise BadFile(f"it was saved together with {newer!r}, and not with {path!r}")


def frozen_parameters(program: SavedProgram, path: str) -> set[str]:
    """The parameters that take no gradient, of the program that was read from `path`.

    A program of Paddle 2 does not say which they are. Its `.pdiparams.info` does, if it has one.
    """
    kinds = program.parameter_types()
    found = {name for name, kind in kinds.items() if not dtypes.is_inexact(kind.dtype)}
    if not program.legacy:
        return found | program.frozen
    steps = [op for op in program.body.walk() if op.name.endswith("batch_norm")]
    found |= {name for op in steps for name in op.inputs["Mean"] + op.inputs["Variance"]}
    info_path = f"{os.path.splitext(path)[0]}.pdiparams.info"
    if os.path.isfile(info_path):
        with naming(info_path), open(info_path, "rb") as file:
            info = checkpoints.read(Source(file))
        entries = info.items() if checkpoints.is_mapping(info) else ()
        found |= {n for n, entry in entries if type(entry) is dict and entry.get("stop_gradient")}
    return found
