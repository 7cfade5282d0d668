"""Whether oarlock has one of Paddle's names."""

import functools
import inspect
from types import ModuleType
from typing import Any, NamedTuple

import oarlock
from oarlock._imports import later, modules
from oarlock.tensor._spellings import ALIASES

MISSING = "is missing"  # importing or reading it raises
NOT_BUILT = "is not built"  # it can be imported, and raises when it is called
_ABSENT = object()
_OF_PYTORCH = "out", "device", "requires_grad", "pin_memory"  # taken, but in no signature


class Lack(NamedTuple):
    name: str  # up to the first part that is lacking
    kind: str


@functools.cache
def lack_of(name: str, module_parts: int = 0, keywords: tuple[str, ...] = ()) -> Lack | None:
    """None if `name` is there, and takes `keywords`.

    An import needs its first `module_parts` parts to be modules.
    """
    parts = name.split(".")
    found: Any = oarlock
    for end, part in enumerate(parts[1:], 2):
        path = ".".join(parts[1:end])
        if part == "*":
            return Lack(name, NOT_BUILT) if later.in_area(path) else None
        if end <= module_parts:
            found = modules.load(path) if modules.exists(path) else _ABSENT
        elif isinstance(found, ModuleType | type):
            found = getattr(found, part, _ABSENT)
            if found is _ABSENT and _is_module(path):
                found = modules.load(path)
        else:
            return None  # an attribute of a function or a value: only running it would tell
        if found is _ABSENT or isinstance(found, later.Placeholder):
            return Lack(f"paddle.{path}", MISSING if found is _ABSENT else NOT_BUILT)
    refused = next((x for x in keywords if not _takes(found, x)), None)
    return Lack(name, f"has no argument `{refused}`") if refused else None


def _takes(function: Any, keyword: str) -> bool:
    try:
        parameters = inspect.signature(function).parameters
    except (TypeError, ValueError):
        return True
    return keyword in (*parameters, *ALIASES, *_OF_PYTORCH) or any(
        x.kind is x.VAR_KEYWORD for x in parameters.values()
    )


def _is_module(path: str) -> bool:
    parent = path.rpartition(".")[0]
    return (not parent or _is_module(parent)) and modules.exists(path)
