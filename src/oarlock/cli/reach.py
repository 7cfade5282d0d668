"""Which functions of a project its entry points can reach, judged by names alone.

The entry points are the code that runs when a file is loaded, whatever is decorated, and the public
names: those of a file outside a package, and those that an `__init__.py` gives. Code reaches each
function or class that it names. A class reaches its public methods, and the others by name.
"""

import ast
import collections
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


class _Part(NamedTuple):
    file: Path
    owner: str  # as in `Use`
    names: frozenset[str]  # those that it mentions


def _split(node: ast.AST) -> tuple[list[ast.AST], list[_Definition]]:
    """The nodes below `node` that lie in no definition, and the outermost definitions."""
    own, definitions, stack = [], [], list(ast.iter_child_nodes(node))
    while stack:
        if isinstance(child := stack.pop(), _Definition):
            definitions.append(child)
        else:
            own.append(child)
            stack += ast.iter_child_nodes(child)
    return own, definitions


def _mentions(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, ast.Name | ast.Attribute):
            yield node.id if isinstance(node, ast.Name) else node.attr
        elif isinstance(node, ast.alias) and node.asname:
            yield node.name


def _exports(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """The names that an `__init__.py` gives. A lazy package lists them as strings."""
    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield node.value
        elif isinstance(node, ast.ImportFrom):
            module = (node.module or "").rpartition(".")[2]
            yield from (module if x.name == "*" else x.name for x in node.names)


def _is_public(name: str) -> bool:
    return not name.startswith("_") or name.endswith("__")


class Reach:
    def __init__(self) -> None:
        self._named: dict[str, list[_Part]] = collections.defaultdict(list)
        self._roots: set[str] = set()
        self._exported: set[str] = set()
        self._public: dict[str, set[str]] = collections.defaultdict(set)  # by module

    def add(self, file: Path, tree: ast.Module) -> None:
        own, definitions = _split(tree)
        self._roots.update(_mentions(own))
        if file.name == "__init__.py":
            self._exported.update(_exports(own))
        is_open = file.name == "__init__.py" or not file.with_name("__init__.py").exists()
        for node in definitions:
            self._define(file, node)
            if _is_public(node.name):
                self._public[file.stem].add(node.name)
            if node.decorator_list or (is_open and _is_public(node.name)):
                self._roots.add(node.name)

    def _define(self, file: Path, node: _Definition) -> None:
        own, methods = _split(node) if isinstance(node, ast.ClassDef) else (ast.walk(node), [])
        self._named[node.name].append(_Part(file, node.name, frozenset(_mentions(own))))
        for method in methods:
            part = _Part(file, f"{node.name}.{method.name}", frozenset(_mentions(ast.walk(method))))
            self._named[node.name if _is_public(method.name) else method.name].append(part)

    def reached(self) -> set[tuple[Path, str]]:
        """The file and the name of each function, class or method that an entry point reaches."""
        whole_modules = (self._public.get(name, ()) for name in self._exported)
        seen = self._roots.union(self._exported, *whole_modules)
        found, names = set(), list(seen)
        while names:
            for part in self._named.get(names.pop(), ()):
                found.add((part.file, part.owner))
                names += part.names - seen
                seen |= part.names
        return found
