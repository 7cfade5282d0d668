"""Tools for the parameters of layers."""

from oarlock._core.docstrings import explain as _explain
from oarlock._core.exports import exported as _exported
from oarlock.nn.utils.parameters import *
from oarlock.nn.utils.reparametrize import *

__all__ = _exported(globals())
_explain(globals())
