"""What Paddle has not yet moved to its stable modules."""

from oarlock._core.docstrings import explain as _explain
from oarlock.geometric import segment_max, segment_mean, segment_min, segment_sum
from oarlock.incubate.graphs import *
from oarlock.incubate.operators import *
from oarlock.incubate.optimizer import LookAhead, ModelAverage

from . import autograd, autotune, graphs, nn, operators, optimizer

__all__ = [
    "LookAhead",
    "ModelAverage",
    "segment_max",
    "segment_mean",
    "segment_min",
    "segment_sum",
    *graphs.__all__,
    *operators.__all__,
]

_explain(globals())
