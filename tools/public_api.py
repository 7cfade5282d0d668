"""What counts as public, for the stubs, the reference and the tests of docstrings.

paddle-api.tsv lists the names of Paddle 3.3.1, and how often eleven projects built on it use each.
"""

import csv
import inspect
import pkgutil
from pathlib import Path
from typing import Any

from oarlock.cli.names import lack_of

with Path(__file__).with_name("paddle-api.tsv").open(encoding="utf-8") as _file:
    ALL_USES = {row["name"]: int(row["uses"]) for row in csv.DictReader(_file, delimiter="\t")}
USES = {name: uses for name, uses in ALL_USES.items() if lack_of(name) is None}

_OWNERS = {name.rpartition(".")[0] for name in USES} | {"paddle.func"}
MODULES = sorted(path for path in _OWNERS if inspect.ismodule(pkgutil.resolve_name(path)))


def is_ours(member: Any) -> bool:
    """Whether it is a function or a class that oarlock defines."""
    is_callable = inspect.isroutine(member) or inspect.isclass(member)
    module = getattr(member, "__module__", None) or ""
    return is_callable and module.startswith(("oarlock", "paddle"))


def members(path: str) -> dict[str, Any]:
    """Paddle's public names in a module, and whatever else we offer there, but for modules."""
    module = pkgutil.resolve_name(path)
    is_file = vars(module).get("__file__") is not None
    names = {*vars(module).get("__all__", vars(module) if is_file else ())}
    names |= {name.removeprefix(f"{path}.") for name in USES if name.rpartition(".")[0] == path}
    found = {name: getattr(module, name) for name in sorted(names) if name[0] != "_"}
    return {name: member for name, member in found.items() if not inspect.ismodule(member)}


def source_of(member: Any) -> str:
    """The name of the module in which a function or a class is written."""
    inner = inspect.unwrap(getattr(member, "__func__", member))
    return getattr(inner, "__globals__", {}).get("__name__", member.__module__)
