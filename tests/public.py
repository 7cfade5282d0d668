"""The public functions, classes and methods, for the tests of docstrings and types."""

import enum
import inspect
import pkgutil

from public_api import MODULES, USES, is_ours, members, source_of

_FOUND = {name: pkgutil.resolve_name(name) for name in USES}
_FOUND |= {f"{path}.{name}": member for path in MODULES for name, member in members(path).items()}
NAMED = {name: member for name, member in _FOUND.items() if "._" not in name and is_ours(member)}
METHODS = {
    f"{name}.{attribute}": member
    for name, owner in NAMED.items()
    if inspect.isclass(owner) and not issubclass(owner, enum.Enum)
    for attribute, member in inspect.getmembers(owner, inspect.isroutine)
    if attribute[0] != "_" and is_ours(member)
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
    return source_of(member).removeprefix("oarlock.")
