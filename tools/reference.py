"""The pages of the API reference, in reStructuredText: one for each public module, and Tensor's.

What has several names is described once, under the name that programs use most.
"""

import inspect
import textwrap
from typing import Any

from public_api import MODULES, USES, is_ours, members

import paddle
from oarlock import _typing

TENSOR = "paddle.Tensor"
ALIASES = [*_typing.__annotations__, "ParamAttrLike"]  # shown by name, and not spelled out


def _owned() -> dict[str, dict[str, Any]]:
    """The functions and classes of each module, and the methods and properties of Tensor."""
    found = {path: members(path) for path in MODULES}
    found[TENSOR] = {name: getattr(paddle.Tensor, name) for name in dir(paddle.Tensor)}
    return {
        path: {
            name: member
            for name, member in named.items()
            if name[0] != "_" and (is_ours(member) or isinstance(member, property))
        }
        for path, named in found.items()
    }


def _rank(name: str) -> tuple[Any, ...]:
    """A function comes before its method, and Paddle's own names before others."""
    return name.startswith(f"{TENSOR}."), -USES.get(name, -1), len(name), name


def _directive(path: str, name: str, member: Any) -> str:
    if path == TENSOR:
        return f".. auto{'property' if isinstance(member, property) else 'method'}:: Tensor.{name}"
    if member is paddle.Tensor:
        return ".. autoclass:: Tensor"
    if inspect.isclass(member):
        return f".. autoclass:: {name}\n   :members:"
    return f".. autofunction:: {name}"


def pages() -> dict[str, str]:
    owned, homes = _owned(), {}
    every = {f"{path}.{name}": member for path in owned for name, member in owned[path].items()}
    for name in sorted(every, key=_rank):
        homes.setdefault(every[name], name)
    source = textwrap.indent(inspect.getsource(_typing).rpartition("import Tensor\n")[2], "   ")
    found = {"types": f"Types of arguments\n==================\n\n.. code-block:: python\n{source}"}
    for path, named in owned.items():
        rows, entries = [], []
        for name, member in named.items():
            if is_home := homes[member] == f"{path}.{name}":
                entries.append(_directive(path, name, member))
            if is_home or f"{path}.{name}" in USES:
                summary = " ".join((inspect.getdoc(member) or "").partition("\n\n")[0].split())
                rows.append(f"   * - :py:obj:`{name} <{homes[member]}>`\n     - {summary}")
        if rows:
            module = "paddle" if path == TENSOR else path
            head = [f"{path}\n{'=' * len(path)}", f".. currentmodule:: {module}"]
            table = "\n".join([".. list-table::\n   :widths: 1 2\n", *rows])
            found[path] = "\n\n".join([*head, table, *entries]) + "\n"
    return found
