"""Tells saved models from other files, and finds what oarlock lacks to run one."""

from pathlib import Path

from oarlock._convert.model_files import decode_program, find_program, parse_program
from oarlock._convert.saved_model import SavedModel
from oarlock._errors import Unsupported
from oarlock._formats.programs import SavedProgram


def is_program(path: Path) -> bool:
    """By its name or, since most JSON files are something else, by how it begins."""
    if path.suffix.lower() != ".json" or not path.is_file():
        return path.suffix.lower() == ".pdmodel" or path.name == "__model__"
    try:
        with path.open("rb") as file:
            start = file.read(512).replace(b"\0", b"")
    except OSError:
        start = b""
    return b'"base_code"' in start or path.with_suffix(".pdiparams").exists()


def program_file(path: Path) -> Path | None:
    """The program that `path` means: its file, its parameters, its prefix or its folder."""
    if path.is_file() and path.suffix != ".pdiparams":
        return path if is_program(path) else None
    try:
        return Path(find_program(str(path).removesuffix(".pdiparams")))
    except FileNotFoundError:
        return None


def require_program(path: Path) -> Path:
    """`program_file`, which raises if there is none."""
    if (program := program_file(path)) is None:
        raise FileNotFoundError(f"{path} is no saved model")
    return program


def read_program(path: Path) -> SavedProgram:
    """The program in a file, even if it has ops that oarlock lacks."""
    data = path.read_bytes()
    try:
        return parse_program(data)
    except Unsupported:
        return decode_program(data)


def lacks(path: Path) -> list[str]:
    """What a model needs and oarlock lacks. Its graph is built, since some options show only so."""
    try:
        SavedModel(parse_program(path.read_bytes()), {}, str(path))
    except Unsupported as error:
        return [error.args[0].removeprefix(f"cannot load {str(path)!r}: ")]
    return []
