# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock._core.names import generate as generate
from oarlock.utils.unique_name import guard as guard
from oarlock.utils.unique_name import switch as switch
