"""Turns Python functions and Layers into graphs.

Shared arguments:
    also_to_stdout: Whether to print it as well as send it to the logger `oarlock.jit`.
"""

from oarlock._core.docstrings import explain as _explain
from oarlock.jit import marker
from oarlock.jit.api import (
    enable_to_static,
    ignore_module,
    not_to_static,
    set_code_level,
    set_verbosity,
    to_static,
)
from oarlock.jit.saving import save
from oarlock.jit.translated_layer import TranslatedLayer, load

__all__ = [
    "TranslatedLayer",
    "load",
    "save",
    "enable_to_static",
    "ignore_module",
    "not_to_static",
    "set_code_level",
    "set_verbosity",
    "to_static",
]

_explain(globals())
