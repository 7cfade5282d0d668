"""Optimizers that wrap or follow another."""

from oarlock.incubate.optimizer.lookahead import LookAhead
from oarlock.optimizer import LBFGS
from oarlock.optimizer.averages import ModelAverage

__all__ = ["LBFGS", "LookAhead", "ModelAverage"]
