# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.audio.backends import get_current_backend as get_current_backend
from oarlock.audio.backends import list_available_backends as list_available_backends
from oarlock.audio.backends import set_backend as set_backend
backend: Any
init_backend: Any
wave_backend: Any
