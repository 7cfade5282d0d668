# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.quantization.observers import AbsmaxObserver as AbsmaxObserver
from oarlock.quantization.observers import GroupWiseWeightObserver as GroupWiseWeightObserver
abs_max: Any
groupwise: Any
