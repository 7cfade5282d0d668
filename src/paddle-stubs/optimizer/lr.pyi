# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.optimizer.lr import CosineAnnealingDecay as CosineAnnealingDecay
from oarlock.optimizer.lr import CosineAnnealingWarmRestarts as CosineAnnealingWarmRestarts
from oarlock.optimizer.lr import CyclicLR as CyclicLR
from oarlock.optimizer.lr import ExponentialDecay as ExponentialDecay
from oarlock.optimizer.lr import InverseTimeDecay as InverseTimeDecay
from oarlock.optimizer.lr import LRScheduler as LRScheduler
from oarlock.optimizer.lr import LambdaDecay as LambdaDecay
from oarlock.optimizer.lr import LinearLR as LinearLR
from oarlock.optimizer.lr import LinearWarmup as LinearWarmup
from oarlock.optimizer.lr import MultiStepDecay as MultiStepDecay
from oarlock.optimizer.lr import MultiplicativeDecay as MultiplicativeDecay
from oarlock.optimizer.lr import NaturalExpDecay as NaturalExpDecay
from oarlock.optimizer.lr import NoamDecay as NoamDecay
from oarlock.optimizer.lr import OneCycleLR as OneCycleLR
from oarlock.optimizer.lr import PiecewiseDecay as PiecewiseDecay
from oarlock.optimizer.lr import PolynomialDecay as PolynomialDecay
from oarlock.optimizer.lr import ReduceOnPlateau as ReduceOnPlateau
from oarlock.optimizer.lr import StepDecay as StepDecay
