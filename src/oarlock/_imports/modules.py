"""Loads a module by its path under `paddle`, and completes it from `inner` and `later`.

Note [Completed modules]
A path that is in their tables and is no file of ours gets an empty module. Every module in a table,
ours or empty, gets a `__getattr__` for the names that it lacks. So the tables cost nothing at
import, and a real definition always comes before them.
"""

import importlib
import importlib.util
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from oarlock._errors import note_lack
from oarlock._imports import later
from oarlock._imports.inner import SOURCES

# Every path in the tables, and the packages above it.
LISTED = frozenset(
    path.rsplit(".", depth)[0]
    for path in (*SOURCES, *later.AREAS, *later.NAMES)
    for depth in range(path.count(".") + 1)
    if path
)
_PACKAGES = frozenset(path.rpartition(".")[0] for path in LISTED)
_incomplete = set(LISTED)
_ABSENT = object()


def _joined(*parts: str) -> str:
    return ".".join(filter(None, parts))


def _is_file(path: str) -> bool:
    name = _joined("oarlock", path)
    if name in sys.modules:
        return True
    parent = load(path.rpartition(".")[0])
    return bool(getattr(parent, "__path__", None) and importlib.util.find_spec(name))


def exists(path: str) -> bool:
    return path in LISTED or later.is_importable(path) or _is_file(path)


def load(path: str) -> ModuleType:
    """The module at `path`, which exists. See Note [Completed modules]."""
    name = _joined("oarlock", path)
    if _is_file(path):
        module = importlib.import_module(name)
    else:
        module = importlib.util.module_from_spec(ModuleSpec(name, None, is_package=True))
        module = sys.modules.setdefault(name, module)
        _incomplete.add(path)
    for loaded in [path for path in _incomplete.copy() if f"oarlock.{path}" in sys.modules]:
        _complete(loaded)
    return module


def _complete(path: str) -> None:
    """Give a loaded module its `__getattr__`, and let it have submodules if the tables list any."""
    module = sys.modules[f"oarlock.{path}"]
    _incomplete.discard(path)

    def __getattr__(name: str) -> Any:
        if name == "__all__" and path in SOURCES and vars(module).get("__file__") is None:
            return [name for name in vars(load(SOURCES[path][0])) if not name.startswith("_")]
        found = lacking(path, name)
        is_variable = name.startswith("_") and name.isupper()  # its source may assign it again
        return found if is_variable else vars(module).setdefault(name, found)

    vars(module)["__getattr__"] = __getattr__
    if path in _PACKAGES:
        vars(module).setdefault("__path__", [])


def _borrowed(path: str, name: str) -> Any:
    """`name` from the first of the sources of `path` that has it, or `_ABSENT`."""
    for source in filter(exists, SOURCES.get(path, ())):
        module = load(source)
        if any(
            name in names
            for names in (vars(module), vars(module).get("_LAZY", ()), later.NAMES.get(source, ()))
        ):
            return getattr(module, name)
    return _ABSENT


def lacking(path: str, name: str) -> Any:
    """The attribute `name` of the module at `path`, which does not define it."""
    child = _joined(path, name)
    if name.isidentifier() and not name.startswith("__"):
        if name in later.NAMES.get(path, ()):
            return later.Placeholder(f"paddle.{child}")
        found = _borrowed(path, name)
        may_be_module = found is _ABSENT or isinstance(found, ModuleType)
        if may_be_module and (child in LISTED or _is_file(child)):
            return load(child)
        if found is not _ABSENT:
            return found
        if later.in_area(path) and later.has_member(f"paddle.{path}", name):
            return None if name in later.UNSET else later.Placeholder(f"paddle.{child}")
        if later.is_module(child):
            return load(child)
        note_lack(f"paddle.{child} is missing")
    raise AttributeError(f"module {_joined('paddle', path)!r} has no attribute {name!r}")
