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
    called: bool = False
    inert: bool = False  # imported, or named as a type: it only has to exist
    conditional: bool = False  # under an `if`
    owner: str = ""  # the function or method whose call runs it; empty if loading the file does
    keywords: tuple[str, ...] = ()  # of the call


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
        self._where = Use("", 0, False)  # what a use would now be, but for its name and line
        self._class = ""
        self._uses: list[Use] = []
        self._functions: list[tuple[Any, Any, Use]] = []

    def uses(self, tree: ast.Module) -> list[Use]:
        self._uses, outermost = [], self._names
        self.visit(tree)
        while self._functions:  # a body runs later, and sees imports that stand below it
            function, enclosing, self._where = self._functions.pop()
            own = [node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)]
            self._names = enclosing.new_child(dict.fromkeys(own))
            self._visit_all(function.body if isinstance(function.body, list) else [function.body])
        self._names, self._where = outermost, Use("", 0, False)
        return sorted(self._uses, key=lambda use: use.line)

    def _visit_all(self, nodes: list[Any]) -> None:
        for node in filter(None, nodes):
            self.visit(node)

    def _use(self, name: str, node: Any, **facts: Any) -> None:
        self._uses.append(self._where._replace(name=name, line=node.lineno, **facts))

    def _import(self, name: str, node: Any, module: str) -> None:
        self._use(name, node, modules=module.count(".") + 1, inert=True)

    def _call(self, function: ast.expr, keywords: tuple[str, ...] = ()) -> None:
        if name := self._full_name(function):
            self._use(name, function, called=True, inert=False, keywords=keywords)
        else:
            self.visit(function)

    @contextlib.contextmanager
    def _as(self, **facts: Any) -> Iterator[None]:
        outer, self._where = self._where, self._where._replace(**facts)
        yield
        self._where = outer

    def _full_name(self, node: ast.AST) -> str | None:
        if isinstance(node, ast.Attribute):
            owner = self._full_name(node.value)
            return owner and f"{owner}.{node.attr}"
        return self._names.get(node.id) if isinstance(node, ast.Name) else None

    def _bind(self, variable: str, name: str | None) -> None:
        self._names[variable] = name if _is_paddle(name) else None

    @contextlib.contextmanager
    def _branch(self, guarded: bool, conditional: bool = False) -> Iterator[None]:
        """Code that may not run: what was Paddle's before it may still be so afterwards."""
        before, outer = dict(self._names.maps[0]), self._where
        with self._as(guarded=outer.guarded | guarded, conditional=outer.conditional | conditional):
            yield
        self._names.update({k: v for k, v in before.items() if v and not self._names[k]})

    def visit_Import(self, node: ast.Import) -> None:
        for alias in node.names:
            if _is_paddle(alias.name):
                self._import(alias.name, alias, alias.name)
            package = alias.name.partition(".")[0]
            self._bind(alias.asname or package, alias.name if alias.asname else package)

    def visit_ImportFrom(self, node: ast.ImportFrom) -> None:
        module = "." * node.level + (node.module or "")
        for alias in node.names:
            name = f"{module}.{alias.name}"
            if _is_paddle(module):
                self._import(name, alias, module)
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
        function = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
        self._call(node.func, tuple(x.arg for x in node.keywords if x.arg))
        with self._as(inert=function in ("isinstance", "issubclass")):
            self._visit_all([*node.args, *node.keywords])
        texts: list[Any] = [x.value if isinstance(x, ast.Constant) else None for x in node.args]
        if function in _IMPORTERS and texts and _is_paddle(texts[0]):
            self._import(texts[0], node, texts[0])
        elif texts[1:] and isinstance(texts[1], str) and (owner := self._full_name(node.args[0])):
            if function == "setattr":
                self.assigned.add(f"{owner}.{texts[1]}")
            elif function == "getattr" and len(texts) == 2:
                self._use(f"{owner}.{texts[1]}", node)

    def visit_Lambda(self, node: Any) -> None:
        self.visit(node.args)
        own = ".".join(filter(None, [self._class, getattr(node, "name", "")]))
        is_deferred = isinstance(node, ast.Lambda) and not self._where.owner
        where = self._where._replace(owner=self._where.owner or own, conditional=is_deferred)
        self._functions.append((node, self._names, where))

    def visit_arg(self, node: ast.arg) -> None:
        with self._as(inert=True):
            self._visit_all([node.annotation])

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        with self._as(inert=True):
            self.visit(node.annotation)
        self._visit_all([node.value, node.target])

    def visit_FunctionDef(self, node: Any) -> None:
        for decorator in node.decorator_list:
            self._call(decorator)
        with self._as(inert=True):
            self._visit_all([node.returns])
        self.visit_Lambda(node)
        self._bind(node.name, None)

    def visit_ClassDef(self, node: ast.ClassDef) -> None:
        for decorator in node.decorator_list:
            self._call(decorator)
        outer, first, enclosing = self._names, len(self._functions), self._class
        with self._as(inert=True):
            self._visit_all([*node.bases, *node.keywords])
        with self._as(owner=self._where.owner or enclosing or node.name):
            self._visit_all(node.bases)  # making an instance calls them
        self._names, self._class = outer.new_child(), enclosing or node.name
        self._visit_all(node.body)
        self._names, self._class = outer, enclosing  # `outer` is also what the methods see
        self._functions[first:] = [(f, outer, where) for f, _, where in self._functions[first:]]
        self._bind(node.name, None)

    def visit_ListComp(self, node: Any) -> None:
        outer, self._names = self._names, self._names.new_child()
        parts = [getattr(node, field, None) for field in ("elt", "key", "value")]
        self._visit_all([*node.generators, *parts])
        self._names = outer

    def visit_If(self, node: ast.If | ast.IfExp) -> None:
        guarded = _mentions(node.test, frozenset(["hasattr", "TYPE_CHECKING"]))
        for part in node.test, node.body, node.orelse:
            with self._branch(guarded, conditional=part is not node.test):
                self._visit_all(part if isinstance(part, list) else [part])

    def visit_Try(self, node: ast.Try) -> None:
        caught = any(x.type is None or _mentions(x.type, _CATCHING) for x in node.handlers)
        with self._branch(caught):
            self._visit_all(node.body)
        for handler in node.handlers:
            with self._branch(False, conditional=True):
                self.visit(handler)
        self._visit_all([*node.orelse, *node.finalbody])

    visit_AsyncFunctionDef = visit_FunctionDef
    visit_DictComp = visit_GeneratorExp = visit_SetComp = visit_ListComp
    visit_IfExp = visit_If
