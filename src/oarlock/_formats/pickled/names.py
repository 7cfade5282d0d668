"""What the names in a pickle stand for. See Note [What a pickle may do]."""

import pickle
import pkgutil
from typing import Any

from oarlock._formats.files import BadFile
from oarlock._formats.pickled import arrays, plain, values

MAKERS = arrays.MAKERS | values.MAKERS
KNOWN = {*MAKERS, *plain.CONTAINERS, *arrays.CLASSES, *values.CLASSES}
_RENAMED = {
    "numpy._core.": "numpy.core.",
    "numpy.bool": "numpy.bool_",
    "numpy.rec.recarray": "numpy.recarray",
    "pathlib._local.": "pathlib.",
    "__builtin__.long": "builtins.int",
    "__builtin__.unicode": "builtins.str",
    "__builtin__.xrange": "builtins.range",
    "__builtin__.": "builtins.",
    "oarlock._core.places.": "oarlock._backends.places.",
}
_OURS = {f"{module}.{name}": kind for kind, (module, name, _) in values.PADDLES.items()}
trusted: dict[str, Any] = {}


class NotAllowed(BadFile, pickle.UnpicklingError):
    """The file names a class or a function that could run code."""


def allow(item: Any) -> None:
    """Let files name the class or function `item`."""
    trusted[current(item.__module__, item.__qualname__)] = item


def current(module: str, name: str) -> str:
    """The full name as our tables spell it, whichever version of its library wrote the file."""
    full = f"{module}.{name}"
    for old, new in _RENAMED.items():
        if full == old or (old.endswith(".") and full.startswith(old)):
            return new + full.removeprefix(old)
    return full


def refusal(name: str, reason: str) -> NotAllowed:
    return NotAllowed(
        f"it names {name!r}, which {reason}; if you trust it, pass it to "
        "paddle.framework.io.allow_in_checkpoints before loading"
    )


def listed(name: str) -> Any:
    """What a name of the tables stands for where a file only mentions it."""
    if name == "numpy.random._pickle.__bit_generator_ctor":  # NumPy 1 passes it along
        return None
    if name in _OURS:
        return _OURS[name]
    # Importing "paddle" might load the original, and NumPy 2 warns about "numpy.core".
    may_import = not name.startswith(("paddle.", "numpy.core."))
    if not (may_import and isinstance(found := pkgutil.resolve_name(name), type)):
        raise refusal(name, "is code, and not data")
    return found


def plain_class(module: str, name: str) -> type:
    if (kind := plain.imported_class(module, name)) is None:
        raise refusal(current(module, name), "is a function, or a class that is not imported")
    if objection := plain.objection(kind):
        raise refusal(current(module, name), objection)
    return kind
