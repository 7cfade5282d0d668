"""Sound: its files, and the spectral features that models take."""

from oarlock._core.docstrings import explain as _explain
from oarlock.audio import backends, features, functional
from oarlock.audio.backends import info, load, save

__all__ = ["backends", "features", "functional", "info", "load", "save"]
_explain(globals())
