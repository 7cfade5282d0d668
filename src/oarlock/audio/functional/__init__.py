"""The mel scale, filter banks and windows."""

from oarlock._core.docstrings import explain as _explain
from oarlock.audio.functional import functional
from oarlock.audio.functional.functional import *
from oarlock.audio.functional.window import get_window

__all__ = ["get_window", *functional.__all__]
_explain(globals())
