"""The line of the user's code that an op is to be blamed on."""

import contextlib
import os
import sys
import threading
from collections.abc import Iterator
from typing import Any

# As frames name it, which in a frozen program differs from `__file__`.
PACKAGE = os.path.dirname(os.path.dirname(sys._getframe().f_code.co_filename)) + os.sep
_GRADIENT = ", in the gradient of "


class _Blame(threading.local):
    line = ""


_blame = _Blame()


def user_line() -> str:
    """As "file:number"."""
    if _blame.line:
        return _blame.line
    frame: Any = sys._getframe(1)
    while frame.f_back is not None and frame.f_code.co_filename.startswith(PACKAGE):
        frame = frame.f_back
    return f"{frame.f_code.co_filename}:{frame.f_lineno}"


def in_gradient(line: str, name: str) -> str:
    """The line for the ops that differentiate the op `name`."""
    return line if not line or is_in_gradient(line) else f"{line}{_GRADIENT}{name}"


def is_in_gradient(line: str) -> bool:
    return _GRADIENT in line


@contextlib.contextmanager
def blamed_on(line: str) -> Iterator[None]:
    """Put the ops of a block down to `line`, if there is one."""
    previous = _blame.line
    try:
        _blame.line = line
        yield
    finally:
        _blame.line = previous
