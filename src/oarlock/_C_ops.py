"""Paddle's raw kernels, which take every argument by position. See Note [Raw kernels]."""

from typing import Any

from oarlock._convert.reading.losses import huber_loss as huber_loss
from oarlock.base import kernels as _kernels
from oarlock.vision.ops.selection import multiclass_nms

multiclass_nms3 = multiclass_nms


def __getattr__(name: str) -> Any:
    return globals().setdefault(name, _kernels.modern(name))
