"""Optimizers, for eager tensors (`step`) and for Programs (`minimize`)."""

from oarlock._core.docstrings import explain as _explain
from oarlock.optimizer import lr
from oarlock.optimizer._adam import Adam, Adamax, AdamW, Lamb, NAdam, RAdam
from oarlock.optimizer._adaptive import Adadelta, Adagrad, RMSProp
from oarlock.optimizer._descent import ASGD, SGD, Momentum, Rprop
from oarlock.optimizer._lbfgs import LBFGS
from oarlock.optimizer.optimizer import Optimizer

__all__ = [
    "ASGD",
    "LBFGS",
    "SGD",
    "Adadelta",
    "Adagrad",
    "Adam",
    "AdamW",
    "Adamax",
    "Lamb",
    "Momentum",
    "NAdam",
    "Optimizer",
    "RAdam",
    "RMSProp",
    "Rprop",
    "lr",
]

_explain(globals())
