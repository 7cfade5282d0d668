"""Layers with PyTorch's arguments and layouts."""

from oarlock._core.docstrings import explain as _explain
from oarlock._core.exports import exported as _exported
from oarlock.compat.nn import functional
from oarlock.compat.nn.attention import *
from oarlock.compat.nn.layers import *

__all__ = _exported(globals())
_explain(globals())
