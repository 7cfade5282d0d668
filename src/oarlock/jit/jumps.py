"""Turns `break`, `continue` and early `return` into flags, which a graph can carry."""

import ast
import itertools
from collections.abc import Iterator
from typing import Any

RUNTIME = "_oarlock_"  # the name by which rewritten code knows `statements`
_RETURNED, _RESULT = "_returned_", "_result_"
_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)


def own_nodes(*roots: ast.AST) -> Iterator[ast.AST]:
    """The nodes at and below `roots`, except those within a nested function or class."""
    stack = list(roots)
    while stack:
        node = stack.pop()
        yield node
        if not isinstance(node, _SCOPES):
            stack += ast.iter_child_nodes(node)


def parsed(source: str, at: ast.AST) -> Any:
    """A statement that seems to stand where `at` does."""
    statement = ast.parse(source).body[0]
    for node in ast.walk(statement):
        ast.copy_location(node, at)
    return statement


def _leaves(block: list[ast.stmt]) -> bool:
    """Whether the end of the block is never reached."""
    last = block[-1] if block else None
    if isinstance(last, ast.If):
        return _leaves(last.body) and _leaves(last.orelse)
    if isinstance(last, ast.While) and isinstance(last.test, ast.Constant) and last.test.value:
        return not any(isinstance(node, ast.Break) for node in own_nodes(last))
    return isinstance(last, ast.Return | ast.Break | ast.Continue | ast.Raise)


def _unless(flags: set[str], block: list[ast.stmt]) -> list[ast.stmt]:
    if not flags or not block:
        return block
    guard = parsed(f"if not ({' or '.join(sorted(flags))}): pass", block[0])
    guard.body = block
    return [guard]


class _Lowering:
    def __init__(self) -> None:
        self.numbers = itertools.count()
        self.loop = 0

    def block(self, statements: list[ast.stmt]) -> tuple[list[ast.stmt], set[str]]:
        """The statements without jumps, and the flags that they may set."""
        done: list[ast.stmt] = []
        for index, statement in enumerate(statements):
            rest = statements[index + 1 :]
            if isinstance(statement, ast.If):
                going_on = [x for x in (statement.body, statement.orelse) if not _leaves(x)]
                if len(going_on) == 1:  # the rest belongs to that branch, and needs no flag
                    going_on[0].extend(rest)
                    rest = []
            lowered, flags = self.statement(statement)
            done += lowered
            if flags or not rest:
                tail, later = self.block(rest)
                return done + _unless(flags, tail), flags | later
        return done, set()

    def statement(self, node: Any) -> tuple[list[ast.stmt], set[str]]:
        if isinstance(node, ast.Return):
            result = parsed(f"{_RESULT} = None", node)
            result.value = node.value or result.value
            return [result, parsed(f"{_RETURNED} = True", node)], {_RETURNED}
        if isinstance(node, ast.Break | ast.Continue):
            flag = f"_{type(node).__name__.lower()}_{self.loop}_"
            return [parsed(f"{flag} = True", node)], {flag}
        if isinstance(node, ast.While | ast.For):
            return self.repeat(node)
        flags: set[str] = set()
        parts = [node, *getattr(node, "handlers", ()), *getattr(node, "cases", ())]
        for part in () if isinstance(node, _SCOPES) else parts:
            for field in ("body", "orelse", "finalbody"):
                if statements := getattr(part, field, None):
                    lowered, found = self.block(statements)
                    skipped = field == "orelse" and not isinstance(node, ast.If)
                    setattr(part, field, _unless(flags, lowered) if skipped else lowered)
                    flags = flags | found
        return [node], flags

    def repeat(self, node: Any) -> tuple[list[ast.stmt], set[str]]:
        enclosing, self.loop = self.loop, next(self.numbers) + 1
        broke, skipped = f"_break_{self.loop}_", f"_continue_{self.loop}_"
        node.body, flags = self.block(node.body)
        self.loop = enclosing
        if skipped in flags:
            node.body.insert(0, parsed(f"{skipped} = False", node))
        stops = flags - {skipped}
        node.go_on = parsed(f"not ({' or '.join(sorted(stops)) or False})", node).value
        if stops and hasattr(node, "test"):
            node.test = ast.copy_location(ast.BoolOp(ast.And(), [node.go_on, node.test]), node.test)
        orelse, later = self.block(node.orelse)
        node.orelse = []
        before = [parsed(f"{broke} = False", node)] if broke in flags else []
        return [*before, node, *_unless(stops, orelse)], (stops - {broke}) | later


def lower(function: ast.FunctionDef) -> None:
    """Rewrite the body in place. Each loop gets `go_on`, the test that no jump has ended it."""
    body = function.body if _leaves(function.body) else [*function.body, parsed("return", function)]
    function.body = [
        parsed(f"{_RETURNED}, {_RESULT} = False, {RUNTIME}.ABSENT", function),
        *_Lowering().block(body)[0],
        parsed(f"return {_RESULT}", function),
    ]
