# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.optimizer._lbfgs import LBFGS as LBFGS
from oarlock.incubate.optimizer.lookahead import LookAhead as LookAhead
from oarlock.optimizer.averages import ModelAverage as ModelAverage
functional: Any
lbfgs: Any
lookahead: Any
modelaverage: Any
