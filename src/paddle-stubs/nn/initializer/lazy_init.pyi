# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.nn.initializer.lazy_init import LazyGuard as LazyGuard
from oarlock.nn.initializer.lazy_init import annotations as annotations
