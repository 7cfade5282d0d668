"""The line of the user's code that an op is to be blamed on."""

import os
import sys
import threading
from collections.abc import Callable
from typing import Any

from oarlock._core.tape import wrap_rules

PACKAGE = os.path.dirname(os.path.dirname(__file__))
_GRADIENT = ", in the gradient of "


class _Blame(threading.local):
    line = ""  # while a gradient rule runs, the line of its forward op


_blame = _Blame()


def user_line() -> str:
    """As "file:number". For an op of a gradient rule, see `blame_gradients`."""
    if _blame.line:
        return _blame.line
    frame: Any = sys._getframe(1)
    while frame.f_back is not None and frame.f_code.co_filename.startswith(PACKAGE):
        frame = frame.f_back
    return f"{frame.f_code.co_filename}:{frame.f_lineno}"


def blame_gradients(out: Any, line: str) -> None:
    """Put the ops that will differentiate `out`, one op's results, down to `line`."""
    nodes = (y._node for y in (out if type(out) is tuple else (out,)))
    if (node := next(filter(None, nodes), None)) is None:
        return
    line = line if _GRADIENT in line else f"{line}{_GRADIENT}{node.name}"
    wrap_rules(node, lambda rule: _blaming(rule, line))


def _blaming(rule: Callable[..., Any], line: str) -> Callable[..., Any]:
    def blaming(*args: Any) -> Any:
        previous = _blame.line
        try:
            _blame.line = line
            return rule(*args)
        finally:
            _blame.line = previous

    return blaming
