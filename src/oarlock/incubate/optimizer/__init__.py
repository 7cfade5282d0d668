"""Optimizers that wrap or follow another."""

from oarlock._core.docstrings import explain as _explain
from oarlock.incubate.optimizer.lookahead import LookAhead
from oarlock.optimizer import LBFGS
from oarlock.optimizer.averages import ModelAverage

__all__ = ["LBFGS", "LookAhead", "ModelAverage"]
_explain(globals())
