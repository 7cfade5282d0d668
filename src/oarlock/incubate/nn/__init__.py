"""Paddle's fused kernels."""

from oarlock._core.docstrings import explain as _explain
from oarlock.incubate.nn.layer import *

from . import functional, layer

__all__ = layer.__all__
_explain(globals())
