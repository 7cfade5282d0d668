"""`paddle.tensor` and `paddle.device` are modules, and can be called too."""

import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any


def make_callable(module_name: str, function: Callable[..., Any]) -> None:
    kind = type("module", (ModuleType,), {"__call__": staticmethod(function)})
    sys.modules[module_name].__class__ = kind
