"""Finds the names under `paddle` that a syntax tree uses, through its imports and aliases."""

import ast
import collections
import contextlib
from collections.abc import Iterator
from typing import Any, NamedTuple

# Methods of Paddle's Tensor that oarlock lacks, and that other objects are unlikely to have.
_RARE_METHODS = frozenset(["get_selected_rows", "set_string_list"])
_IMPORTERS = ("__import__", "import_module")
_CATCHING = frozenset(
    ["AttributeError", "BaseException", "Exception", "ImportError", "ModuleNotFoundError"]
)


class Use(NamedTuple):
    name: str  # in full, such as "paddle.nn.Linear.forward"
    line: int
    guarded: bool  # under `try` or `hasattr`, so the program may have another way
    modules: int = 0  # how many of the name's parts an import needs to be modules


def _is_paddle(name: Any) -> bool:
    return isinstance(name, str) and name.partition(".")[0] == "paddle"


def _mentions(tree: ast.AST, names: frozenset[str]) -> bool:
    return any(isinstance(node, ast.Name) and node.id in names for node in ast.walk(tree))


class Finder(ast.NodeVisitor):
    """Keeps the names of one script or notebook from one tree to the next."""

    def __init__(self) -> None:
        self.assigned: set[str] = set()  # what the program itself adds to Paddle
        # What each variable stands for; None if it is not Paddle's.
        self._names = collections.ChainMap[str, str | None]({"paddle": "paddle"})
        self._guarded = False
        self._uses: list[Use] = []
        self._functions: list[tuple[Any, Any, bool]] = []

    def uses(self, tree: ast.Module) -> list[Use]:
        self._uses, outermost = [], self._names
        self.visit(tree)
        while self._functions:  # a body runs later, and sees imports that stand below it
            function, enclosing, self._guarded = self._functions.pop()
            own = [node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)]
            self._names = enclosing.new_child(dict.fromkeys(own))
            self._visit_all(function.body if isinstance(function.body, list) else [function.body])
        self._names, self._guarded = outermost, False
        return sorted(self._uses, key=lambda use: use.line)

    def _visit_all(self, nodes: list[Any]) -> None:
        for node in filter(None, nodes):
            self.visit(node)

    def _use(self, name: str, node: Any, modules: int = 0) -> None:
        self._uses.append(Use(name, node.lineno, self._guarded, modules))

    def _full_name(self, node: ast.AST) -> str | None:
        if isinstance(node, ast.Attribute):
            owner = self._full_name(node.value)
            return owner and f"{owner}.{node.attr}"
        return self._names.get(node.id) if isinstance(node, ast.Name) else None

    def _bind(self, variable: str, name: str | None) -> None:
        self._names[variable] = name if _is_paddle(name) else None

    @contextlib.contextmanager
    def _branch(self, guarded: bool) -> Iterator[None]:
        """Code that may not run: what was Paddle's before it may still be so afterwards."""
        before, outer = dict(self._names.maps[0]), self._guarded
        self._guarded |= guarded
        yield
        self._guarded = outer
        self._names.update({k: v for k, v in before.items() if v and not self._names[k]})

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            if _is_paddle(alias.name):
                self._use(alias.name, alias, alias.name.count(".") + 1)
            package = alias.name.partition(".")[0]
            self._bind(alias.asname or package, alias.name if alias.asname else package)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        module = "." * node.level + (node.module or "")
        for alias in node.names:
            name = f"{module}.{alias.name}"
            if _is_paddle(module):
                self._use(name, alias, module.count(".") + 1)
            self._bind(alias.asname or alias.name, name)

    def visit_Name(self, node: ast.Name) -> None:
        if not isinstance(node.ctx, ast.Load):
            self._bind(node.id, None)
        elif name := self._full_name(node):
            self._use(name, node)

    def visit_Attribute(self, node: ast.Attribute) -> None:
        name = self._full_name(node)
        if name and isinstance(node.ctx, ast.Load):
            self._use(name, node)
            return
        if name:
            self.assigned.add(name)
        elif node.attr in _RARE_METHODS:
            self._use(f"paddle.Tensor.{node.attr}", node)
        self.visit(node.value)

    def visit_Assign(self, node: ast.Assign) -> None:
        name = self._full_name(node.value)
        self._visit_all([node.value, *node.targets])
        for target in node.targets:
            if isinstance(target, ast.Name):
                self._bind(target.id, name)

    def visit_Call(self, node: ast.Call) -> None:
        self.generic_visit(node)
        function = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
        texts: list[Any] = [x.value if isinstance(x, ast.Constant) else None for x in node.args]
        if function in _IMPORTERS and texts and _is_paddle(texts[0]):
            self._use(texts[0], node, texts[0].count(".") + 1)
        elif texts[1:] and isinstance(texts[1], str) and (owner := self._full_name(node.args[0])):
            if function == "setattr":
                self.assigned.add(f"{owner}.{texts[1]}")
            elif function == "getattr" and len(texts) == 2:
                self._use(f"{owner}.{texts[1]}", node)

    def visit_Lambda(self, node: Any) -> None:
        self.visit(node.args)
        self._functions.append((node, self._names, self._guarded))

    def visit_FunctionDef(self, node: Any) -> None:
        self._visit_all([*node.decorator_list, node.returns])
        self.visit_Lambda(node)
        self._bind(node.name, None)

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        self._visit_all([*node.decorator_list, *node.bases, *node.keywords])
        outer, first = self._names, len(self._functions)
        self._names = outer.new_child()
        self._visit_all(node.body)
        self._names = outer  # which is also what the methods see
        self._functions[first:] = [(f, outer, guarded) for f, _, guarded in self._functions[first:]]
        self._bind(node.name, None)

    def visit_ListComp(self, node: Any) -> None:
        outer, self._names = self._names, self._names.new_child()
        parts = [getattr(node, field, None) for field in ("elt", "key", "value")]
        self._visit_all([*node.generators, *parts])
        self._names = outer

    def visit_If(self, node: ast.If | ast.IfExp) -> None:
        guarded = _mentions(node.test, frozenset(["hasattr", "TYPE_CHECKING"]))
        for part in node.test, node.body, node.orelse:
            with self._branch(guarded):
                self._visit_all(part if isinstance(part, list) else [part])

    def visit_Try(self, node: ast.Try) -> None:
        caught = any(x.type is None or _mentions(x.type, _CATCHING) for x in node.handlers)
        with self._branch(caught):
            self._visit_all(node.body)
        for handler in node.handlers:
            with self._branch(False):
                self.visit(handler)
        self._visit_all([*node.orelse, *node.finalbody])

    visit_AsyncFunctionDef = visit_FunctionDef
    visit_DictComp = visit_GeneratorExp = visit_SetComp = visit_ListComp
    visit_IfExp = visit_If
