"""Rewrites a function so that its control flow goes through `statements`.

The body of each `if`, `while` and `for` becomes a nested function that shares its variables by
`nonlocal`. On Python values it then runs as before, and on tensors it becomes part of the graph.
"""

import ast
import collections
import copy
import functools
import inspect
import itertools
import linecache
import sys
import types
from collections.abc import Callable
from typing import Any

from oarlock.jit import jumps, statements
from oarlock.jit.jumps import RUNTIME, own_nodes, parsed
from oarlock.jit.settings import settings
from oarlock.jit.variables import BLOCK, content
from oarlock.nn.layer.layers import Layer

_LIBRARIES = {"oarlock", "numpy", "scipy", *sys.stdlib_module_names}


def _bound_names(*nodes: ast.AST) -> set[str]:
    names: set[str] = set()
    inner = {
        id(n)
        for c in own_nodes(*nodes)
        if isinstance(c, ast.comprehension)
        for n in ast.walk(c.target)
    }
    for node in own_nodes(*nodes):
        if isinstance(node, ast.Name):
            if not isinstance(node.ctx, ast.Load) and id(node) not in inner:
                names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add((node.asname or node.name).partition(".")[0])
        elif isinstance(name := getattr(node, "name", None) or getattr(node, "rest", None), str):
            names.add(name)
    return names


def _uses(node: ast.AST) -> collections.Counter[str]:
    found = (n for n in ast.walk(node) if isinstance(n, ast.Name | ast.arg))
    return collections.Counter(n.id if isinstance(n, ast.Name) else n.arg for n in found)


def _call(name: str, at: ast.AST, *args: ast.expr) -> ast.Call:
    call: ast.Call = parsed(f"{RUNTIME}.{name}()", at).value
    call.args = list(args)
    return call


def _thunk(body: ast.expr) -> ast.expr:
    function = parsed("lambda: 0", body).value
    function.body = body
    return function


def _binds(node: ast.AST) -> bool:
    """Whether the expression assigns, which it could not do from within a lambda."""
    return any(isinstance(inner, ast.NamedExpr) for inner in ast.walk(node))


class _Rewriter(ast.NodeTransformer):
    def __init__(self, function: ast.FunctionDef, free: tuple[str, ...]) -> None:
        nodes = list(own_nodes(*function.body))
        self.globals = {name for n in nodes if isinstance(n, ast.Global) for name in n.names}
        self.nonlocals = {name for n in nodes if isinstance(n, ast.Nonlocal) for name in n.names}
        self.locals = _bound_names(*function.body) - self.globals - self.nonlocals
        self.uses, self.numbers = _uses(function), itertools.count()
        parameters = [*function.args.posonlyargs, *function.args.args]
        self.receiver = parameters[0].arg if parameters and "__class__" in free else None

    def declarations(self, at: ast.AST) -> list[ast.stmt]:
        lines = [f"global {name}" for name in sorted(self.globals)]
        lines += [f"nonlocal {name}" for name in sorted(self.nonlocals)]
        lines += [f"{name}: object" for name in sorted(self.locals)]  # local, though not bound here
        return [parsed(line, at) for line in lines]

    def block(self, body: list[ast.stmt]) -> list[ast.stmt]:
        visited = [self.visit(statement) for statement in body]
        return [new for item in visited for new in (item if isinstance(item, list) else [item])]

    def nested(self, body: list[ast.stmt], at: ast.AST, parameter: str = "") -> tuple[Any, Any]:
        """The definition of a function that runs `body`, and its name."""
        function = parsed(f"def {BLOCK}{next(self.numbers)}_({parameter}): pass", at)
        scopes = {True: "global", False: "nonlocal"}
        shared = [f"{scopes[name in self.globals]} {name}" for name in sorted(_bound_names(*body))]
        function.body = [parsed(line, at) for line in shared] + self.block(body) or function.body
        return function, parsed(function.name, at).value

    def temporaries(self, node: ast.AST) -> ast.expr:
        """The variables that only this statement mentions."""
        own = _uses(node)
        names = sorted(
            name for name in _bound_names(node) & self.locals if own[name] == self.uses[name]
        )
        return parsed(repr(tuple(names)), node).value

    def truth(self, node: ast.expr) -> ast.expr:
        """An expression of which only the truth matters."""
        if isinstance(node, ast.BoolOp) and not _binds(node):
            node.values = [self.truth(value) for value in node.values]
            return node
        return _call("truth", node, node)

    def visit_If(self, node: ast.If) -> Any:
        temporaries = self.temporaries(node)
        (first, a), (second, b) = self.nested(node.body, node), self.nested(node.orelse, node)
        call = _call("if_", node, self.visit(self.truth(node.test)), a, b, temporaries)
        return [first, second, ast.copy_location(ast.Expr(call), node)]

    def visit_While(self, node: ast.While) -> Any:
        temporaries = self.temporaries(node)
        test, a = self.nested([ast.copy_location(ast.Return(self.truth(node.test)), node)], node)
        body, b = self.nested(node.body, node)
        call = _call(
            "while_", node, a, b, parsed("()", node).value if _binds(node.test) else temporaries
        )
        return [test, body, ast.copy_location(ast.Expr(call), node)]

    def visit_For(self, node: Any) -> Any:
        temporaries = self.temporaries(node)
        assign = parsed("_ = _item_", node)
        assign.targets = [node.target]
        body, name = self.nested([assign, *node.body], node, "_item_")
        go_on = _thunk(self.visit(node.go_on))
        call = _call("for_", node, self.visit(node.iter), name, go_on, temporaries)
        return [body, ast.copy_location(ast.Expr(call), node)]

    def visit_Assert(self, node: ast.Assert) -> Any:
        message = [] if node.msg is None else [_thunk(self.visit(node.msg))]
        call = _call("assert_", node, self.visit(self.truth(node.test)), *message)
        return ast.copy_location(ast.Expr(call), node)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> Any:  # a nonlocal takes no annotation
        if node.value is None:
            return parsed("pass", node)
        return self.visit(ast.copy_location(ast.Assign([node.target], node.value), node))

    def visit_Global(self, node: ast.AST) -> Any:
        return parsed("pass", node)

    visit_Nonlocal = visit_Global

    def visit_FunctionDef(self, node: ast.AST) -> Any:  # it is rewritten when it is called
        return node

    visit_AsyncFunctionDef = visit_ClassDef = visit_Lambda = visit_FunctionDef

    def visit_IfExp(self, node: ast.IfExp) -> Any:
        if _binds(node):
            return self.generic_visit(node)
        branches = [_thunk(self.visit(branch)) for branch in (node.body, node.orelse)]
        return _call("if_", node, self.visit(self.truth(node.test)), *branches)

    def visit_BoolOp(self, node: ast.BoolOp) -> Any:
        if _binds(node):
            return self.generic_visit(node)
        *firsts, result = map(self.visit, node.values)
        for value in reversed(firsts):
            result = _call(
                "and_" if isinstance(node.op, ast.And) else "or_", node, value, _thunk(result)
            )
        return result

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Any:
        if isinstance(node.op, ast.Not):
            return _call("not_", node, self.visit(self.truth(node.operand)))
        return self.generic_visit(node)

    def visit_Compare(self, node: ast.Compare) -> Any:
        if len(node.ops) == 1 or _binds(node):
            return self.generic_visit(node)
        # `a < b < c` is `a < b and b < c`, with `b` computed once.
        left, middle = (f"_operand_{next(self.numbers)}_" for _ in range(2))
        function = parsed(
            f"lambda {left}, {middle}: {left} < {middle} and {middle} < 0", node
        ).value
        head, tail = function.body.values
        head.ops, tail.ops, tail.comparators = node.ops[:1], node.ops[1:], node.comparators[1:]
        function.body = self.visit(function.body)
        operands = [self.visit(node.left), self.visit(node.comparators[0])]
        return ast.copy_location(ast.Call(function, operands, []), node)

    def visit_Call(self, node: ast.Call) -> Any:
        if self.receiver and ast.unparse(node) == "super()":  # it may end up in a nested function
            return parsed(f"super(__class__, {self.receiver})", node).value
        ours = isinstance(node.func, ast.Attribute) and ast.unparse(node.func.value) == RUNTIME
        self.generic_visit(node)
        if not ours:
            node.func = _call("callee", node, node.func, parsed("_converted_", node).value)
        return node


@functools.lru_cache(maxsize=16)
def _definitions(source: str) -> dict[tuple[str, int], list[Any]]:
    found: dict[tuple[str, int], list[Any]] = collections.defaultdict(list)
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef):
            line = node.decorator_list[0].lineno if node.decorator_list else node.lineno
            found[node.name, line].append(node)
        elif isinstance(node, ast.Lambda):
            found["<lambda>", node.lineno].append(node)
    return dict(found)


def _tree(code: types.CodeType) -> ast.FunctionDef | None:
    """The rewritten definition, or None if the source cannot be found."""
    try:
        definitions = _definitions("".join(linecache.getlines(code.co_filename)))
    except SyntaxError:
        return None
    found = definitions.get((code.co_name, code.co_firstlineno), [])
    if len(found) != 1:
        return None
    node = copy.deepcopy(found[0])
    function: ast.FunctionDef = parsed("def function(): pass", node)
    function.args, lambda_ = node.args, isinstance(node, ast.Lambda)
    function.body = [ast.copy_location(ast.Return(node.body), node)] if lambda_ else node.body
    jumps.lower(function)
    rewriter = _Rewriter(function, code.co_freevars)
    function.body = rewriter.declarations(node) + rewriter.block(function.body)
    return ast.fix_missing_locations(function)


@functools.lru_cache(maxsize=1024)
def _compiled(code: types.CodeType, _filename: str, class_name: str) -> types.CodeType | None:
    if (function := _tree(code)) is None:
        return None
    settings.code.say(ast.unparse(function))
    # The outer function supplies the free variables, and the class mangles private names.
    free = ", ".join([RUNTIME, "_converted_", *code.co_freevars])
    outer = parsed(f"def outer({free}):\n class __{class_name}: pass", function)
    outer.body[0].body = [function]
    made = compile(ast.Module([outer], []), code.co_filename, "exec", dont_inherit=True)
    for name in ("outer", f"__{class_name}", "function"):
        made = next(c for c in made.co_consts if getattr(c, "co_name", None) == name)
    return made.replace(co_name=code.co_name)


def converted(target: Any) -> Callable[..., Any]:
    """`target` with its control flow rewritten, or itself if it is not the user's Python."""
    if isinstance(target, types.MethodType):
        return types.MethodType(converted(target.__func__), target.__self__)
    if type(target) is functools.partial:
        return functools.partial(converted(target.func), *target.args, **target.keywords)
    if not isinstance(target, types.FunctionType):
        call = None if isinstance(target, Layer | type) else type(target).__call__
        return types.MethodType(converted(call), target) if inspect.isfunction(call) else target
    code, module = target.__code__, str(target.__globals__.get("__name__"))
    if module.partition(".")[0] in _LIBRARIES:
        return _rewrapped(target)
    ignored = any(f"{module}.".startswith(f"{name}.") for name in settings.ignored_modules)
    suspends = code.co_flags & (
        inspect.CO_GENERATOR | inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR
    )
    if ignored or suspends or RUNTIME in code.co_freevars or target in settings.ignored_functions:
        return target
    scopes = target.__qualname__.split(".")
    classes = [a for a, b in itertools.pairwise(scopes) if "<locals>" not in (a, b)]
    class_name = classes[-1] if classes and classes[-1].isidentifier() else ""
    if (made := _compiled(code, code.co_filename, class_name)) is None:
        return target
    cells = dict(zip(code.co_freevars, target.__closure__ or (), strict=True))
    cells.update({RUNTIME: types.CellType(statements), "_converted_": types.CellType(converted)})
    return _function(made, target, tuple(cells[name] for name in made.co_freevars))


def _rewrapped(wrapper: types.FunctionType) -> Callable[..., Any]:
    """A library's decorator, such as `no_grad`, around the rewritten function."""
    inner = getattr(wrapper, "__wrapped__", None)
    if not inspect.isfunction(inner) or (new := converted(inner)) is inner:
        return wrapper
    cells = wrapper.__closure__ or ()
    closure = tuple(types.CellType(new) if content(c) is inner else c for c in cells)
    return _function(wrapper.__code__, wrapper, closure)


def _function(code: types.CodeType, like: types.FunctionType, closure: Any) -> Callable[..., Any]:
    function = types.FunctionType(code, like.__globals__, like.__name__, like.__defaults__, closure)
    function.__kwdefaults__ = like.__kwdefaults__
    return function


def source_of(target: Callable[..., Any]) -> str:
    tree = _tree(getattr(target, "__func__", target).__code__)
    return inspect.getsource(target) if tree is None else ast.unparse(tree)
