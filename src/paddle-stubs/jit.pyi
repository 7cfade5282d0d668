# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.jit.translated_layer import TranslatedLayer as TranslatedLayer
from oarlock.jit.api import enable_to_static as enable_to_static
from oarlock.jit.api import ignore_module as ignore_module
from oarlock.jit.translated_layer import load as load
from oarlock.jit.marker import not_to_static as not_to_static
from oarlock.jit.saving import save as save
from oarlock.jit.api import set_code_level as set_code_level
from oarlock.jit.api import set_verbosity as set_verbosity
from oarlock.jit.api import to_static as to_static
api: Any
translated_layer: Any
