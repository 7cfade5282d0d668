# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.regularizer import L1Decay as L1Decay
from oarlock.regularizer import L2Decay as L2Decay
