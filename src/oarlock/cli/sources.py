"""Reads scripts and notebooks into syntax trees, without running them."""

import ast
import codecs
import json
import re
import textwrap
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

_MAGIC_WITH_CODE = re.compile(r"^(\s*)%(?:time|timeit|prun)\s+(?:-[nr] ?\d+\s+|-\w+\s+)*")
_MAGIC = re.compile(r"^(\s*)(?:(?:[\w, ]+=\s*)?[%!]+[\w./]|[!?]|[\w.*]+\?\??\s*$)")
_AUTOMAGIC = re.compile(r"^(\s*)(?:cat|cd|conda|cp|ls|mkdir|mv|pip|rm)\s+[\w./~-]")
_CELLS_OF_PYTHON = ("capture", "file", "prun", "python", "python3", "time", "timeit", "writefile")


class Piece(NamedTuple):
    """A script or a cell: its tree, or why it has none."""

    place: str
    tree: ast.Module | None
    problem: str = ""


def read(path: Path) -> list[Piece]:
    """The pieces of a file, which share their names."""
    try:
        data = path.read_bytes()
        if path.suffix.lower() == ".ipynb":
            return [_cell(f"{path}:cell {number}", code) for number, code in _cells(data)]
        is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return [_parsed(str(path), data.decode("utf-16") if is_wide else data)]
    except OSError as error:
        return [Piece(str(path), None, error.strerror or str(error))]
    except ValueError as error:
        return [Piece(str(path), None, str(error))]


def _parsed(place: str, code: str | bytes) -> Piece:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about escapes in the user's strings
            return Piece(place, ast.parse(code))
    except SyntaxError as error:
        line = f"line {error.lineno}: " if error.lineno else ""
        return Piece(place, None, f"it does not parse ({line}{error.msg})")
    except (ValueError, RecursionError, MemoryError) as error:
        return Piece(place, None, f"it does not parse ({error})")


def _cells(data: bytes) -> Iterator[tuple[int, str]]:
    """The cells of code, numbered among all cells from 1."""
    try:
        # Only prose and strings can hold text in another encoding than the format's own.
        notebook: Any = json.loads(data.decode(json.detect_encoding(data), "replace"))
        sheets = notebook.get("worksheets", [notebook])  # format 3 has them
        for number, cell in enumerate((cell for sheet in sheets for cell in sheet["cells"]), 1):
            if cell["cell_type"] == "code":
                yield number, "".join(cell["input"] if "input" in cell else cell["source"])
    except json.JSONDecodeError as error:
        raise ValueError(f"it is not JSON, as a notebook is ({error})") from None
    except (AttributeError, KeyError, TypeError, RecursionError):
        raise ValueError("it is JSON, but has not the cells of a notebook") from None


def _cell(place: str, code: str) -> Piece:
    code = textwrap.dedent(re.sub(r"\r\n?", "\n", code))
    if (plain := _parsed(place, code)).tree is not None:
        return plain
    magic = re.match(r"\s*%%(\w+)", code)
    if magic and magic[1] not in _CELLS_OF_PYTHON:
        return _parsed(place, "")
    # Only a line that the parser stops at is rewritten: another may begin with the operator `%`.
    lines = code.split("\n")
    while (piece := _parsed(place, "\n".join(lines))).tree is None:
        stop = re.search(r"line (\d+)", piece.problem)
        if not (stop and _rewrite_magic(lines, min(int(stop[1]), len(lines)) - 1)):
            break
    return piece


def _rewrite_magic(lines: list[str], index: int) -> bool:
    """Put Python in place of IPython's syntax on that line, if it has any."""
    if timed := _MAGIC_WITH_CODE.match(lines[index]):
        lines[index] = timed[1] + lines[index][timed.end() :]
    elif magic := _MAGIC.match(lines[index]) or _AUTOMAGIC.match(lines[index]):
        end = index
        while lines[end].endswith("\\") and end + 1 < len(lines):
            end += 1
        lines[index : end + 1] = [f"{magic[1]}pass", *[""] * (end - index)]
    else:
        return False
    return True
