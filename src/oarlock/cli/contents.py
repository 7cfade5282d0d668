"""`oarlock inspect`: what a checkpoint or a saved model holds."""

import collections
import math
import reprlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from oarlock._core.tables import aligned
from oarlock._core.tensor import Tensor
from oarlock._formats.programs import Type
from oarlock.cli import models
from oarlock.framework.io import load


def text(path: Path) -> str:
    program = models.program_file(path)
    return _checkpoint(path) if program is None else _model(program)


def _totals(kinds: list[Type], noun: str) -> str:
    count = sum(math.prod(kind.shape) for kind in kinds)
    size = sum(math.prod(kind.shape) * kind.dtype.itemsize for kind in kinds)
    return f"{noun}: {len(kinds)}, with {count:,} elements in {size / 1e6:.2f} MB"


def _entries(value: Any, name: str = "", around: tuple[int, ...] = ()) -> Iterator[tuple[str, Any]]:
    """The leaves by their paths, with a Type for each array. A list of plain values is one leaf."""
    items = dict(enumerate(value)) if isinstance(value, list | tuple) else value
    is_plain_list = items is not value and all(isinstance(x, str | int | float) for x in value)
    if isinstance(value, Tensor):
        yield name, Type(value._dtype, tuple(value.shape))
    elif getattr(value, "ndim", 0):
        yield name, Type(value.dtype, value.shape)
    elif is_plain_list or id(value) in around or not (isinstance(items, dict) and items):
        yield name, value
    else:
        for key, item in items.items():
            yield from _entries(item, f"{name}/{key}" if name else str(key), (*around, id(value)))


def _checkpoint(path: Path) -> str:
    entries = list(_entries(load(path)))
    rows = [(name, str(x) if isinstance(x, Type) else reprlib.repr(x)) for name, x in entries]
    totals = _totals([x for _, x in entries if isinstance(x, Type)], "tensors")
    return f"{path}: a checkpoint\n\n{aligned(rows, left=2)}\n\n{totals}"


def _model(path: Path) -> str:
    try:
        program = models.read_program(path)
    except ValueError as error:
        raise ValueError(f"cannot read {str(path)!r}: {error}") from None
    roles = {
        "input": program.feeds.items(),
        "output": program.fetches,
        "parameter": program.parameters.items(),
    }
    rows = [
        (role, name, str(program.types.get(value) or "?"))
        for role, values in roles.items()
        for name, value in values
    ]
    counts = collections.Counter(op.name for op in program.body.walk()).most_common()
    kinds = [program.types.get(value) for value in program.parameters.values()]
    parts = [
        f"{path}: a model in the format of Paddle {2 if program.legacy else 3}",
        aligned(rows, left=3),
        aligned([("op", name, str(count)) for name, count in counts], left=2),
        _totals([kind for kind in kinds if isinstance(kind, Type)], "parameters"),
    ]
    return "\n\n".join(filter(None, parts))
