"""The public functions, classes and methods, for the tests of docstrings and types."""

import csv
import enum
import inspect
import pkgutil
from pathlib import Path

from oarlock.cli.names import lack_of

with (Path(__file__).parents[1] / "tools" / "paddle-api.tsv").open(encoding="utf-8") as file:
    _ROWS = [row for row in csv.DictReader(file, delimiter="\t") if lack_of(row["name"]) is None]
USES = {row["name"]: int(row["uses"]) for row in _ROWS}
_OWNERS = {name.rpartition(".")[0] for name in USES} | {"paddle.func"}
MODULES = sorted(path for path in _OWNERS if inspect.ismodule(pkgutil.resolve_name(path)))


def _is_ours(member):
    is_callable = inspect.isroutine(member) or inspect.isclass(member)
    module = getattr(member, "__module__", None) or ""
    return is_callable and module.startswith(("oarlock", "paddle"))


def _functions_and_classes():
    """Paddle's public names that we have, and whatever else stands in the modules of those."""
    found = {name: pkgutil.resolve_name(name) for name in USES}
    for path in MODULES:
        module = pkgutil.resolve_name(path)
        own = getattr(module, "__all__", vars(module))
        found |= {f"{path}.{name}": getattr(module, name) for name in list(own)}
    return {name: member for name, member in found.items() if "._" not in name and _is_ours(member)}


NAMED = _functions_and_classes()
METHODS = {
    f"{name}.{attribute}": member
    for name, owner in NAMED.items()
    if inspect.isclass(owner) and not issubclass(owner, enum.Enum)
    for attribute, member in inspect.getmembers(owner, inspect.isroutine)
    if attribute[0] != "_" and _is_ours(member)
}


def parameters_of(member):
    """Those that have a name of their own."""
    if inspect.isclass(member) and issubclass(member, enum.Enum | BaseException):
        return []
    try:
        parameters = inspect.signature(member).parameters.values()
    except ValueError:  # a class with the constructor of a built-in one
        return []
    starred = inspect.Parameter.VAR_POSITIONAL, inspect.Parameter.VAR_KEYWORD
    return [each for each in parameters if each.kind not in starred and each.name != "self"]


def file_of(member):
    """Where it is written, as a module's name below `oarlock`."""
    inner = inspect.unwrap(getattr(member, "__func__", member))
    return getattr(inner, "__globals__", {}).get("__name__", member.__module__).partition(".")[2]
