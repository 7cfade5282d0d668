# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock._convert.reading.losses import huber_loss as huber_loss
from oarlock.vision.ops.selection import multiclass_nms as multiclass_nms
from oarlock._C_ops import multiclass_nms3 as multiclass_nms3
def __getattr__(name: _builtins.str) -> Any: ...
