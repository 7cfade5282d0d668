# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.audio.backends import info as info
from oarlock.audio.backends import load as load
from oarlock.audio.backends import save as save
from . import backends as backends
datasets: Any
from . import features as features
from . import functional as functional
