"""The first values of parameters."""

from oarlock._core.docstrings import explain as _explain
from oarlock._core.exports import exported as _exported
from oarlock.nn.initializer.fixed import *
from oarlock.nn.initializer.initializer import *
from oarlock.nn.initializer.legacy import *
from oarlock.nn.initializer.sampled import *

from . import lazy_init

__all__ = _exported(globals())
_explain(globals())
