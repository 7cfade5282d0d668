"""Learning-rate schedules. Pass one as an optimizer's `learning_rate`, and call its `step()`.

An "epoch" here is one call of `step()`, whether that follows each batch or each pass over the data.

Shared arguments:
    learning_rate: The rate that the schedule starts from.
    last_epoch: The epoch before the first: -1 starts anew, and a larger one resumes.
    verbose: Whether to print each new rate.
    eta_min: The rate at the bottom of the cosine.
    max_learning_rate: The rate at the peak.
"""

from oarlock._core.docstrings import explain as _explain
from oarlock.optimizer.lr._base import LRScheduler
from oarlock.optimizer.lr._cycles import (
    CosineAnnealingDecay,
    CosineAnnealingWarmRestarts,
    CyclicLR,
    OneCycleLR,
)
from oarlock.optimizer.lr._decays import (
    ExponentialDecay,
    InverseTimeDecay,
    LambdaDecay,
    LinearLR,
    LinearWarmup,
    MultiplicativeDecay,
    MultiStepDecay,
    NaturalExpDecay,
    NoamDecay,
    PiecewiseDecay,
    PolynomialDecay,
    StepDecay,
)
from oarlock.optimizer.lr._plateau import ReduceOnPlateau

__all__ = [
    "CosineAnnealingDecay",
    "CosineAnnealingWarmRestarts",
    "CyclicLR",
    "ExponentialDecay",
    "InverseTimeDecay",
    "LRScheduler",
    "LambdaDecay",
    "LinearLR",
    "LinearWarmup",
    "MultiStepDecay",
    "MultiplicativeDecay",
    "NaturalExpDecay",
    "NoamDecay",
    "OneCycleLR",
    "PiecewiseDecay",
    "PolynomialDecay",
    "ReduceOnPlateau",
    "StepDecay",
]


_explain(globals())
