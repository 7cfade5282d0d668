# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.quantization.quanters import FakeQuanterWithAbsMaxObserver as FakeQuanterWithAbsMaxObserver
abs_max: Any
