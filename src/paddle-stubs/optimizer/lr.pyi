# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.optimizer.lr._cycles import CosineAnnealingDecay as CosineAnnealingDecay
from oarlock.optimizer.lr._cycles import CosineAnnealingWarmRestarts as CosineAnnealingWarmRestarts
from oarlock.optimizer.lr._cycles import CyclicLR as CyclicLR
from oarlock.optimizer.lr._decays import ExponentialDecay as ExponentialDecay
from oarlock.optimizer.lr._decays import InverseTimeDecay as InverseTimeDecay
from oarlock.optimizer.lr._base import LRScheduler as LRScheduler
from oarlock.optimizer.lr._decays import LambdaDecay as LambdaDecay
from oarlock.optimizer.lr._decays import LinearLR as LinearLR
from oarlock.optimizer.lr._decays import LinearWarmup as LinearWarmup
from oarlock.optimizer.lr._decays import MultiStepDecay as MultiStepDecay
from oarlock.optimizer.lr._decays import MultiplicativeDecay as MultiplicativeDecay
from oarlock.optimizer.lr._decays import NaturalExpDecay as NaturalExpDecay
from oarlock.optimizer.lr._decays import NoamDecay as NoamDecay
from oarlock.optimizer.lr._cycles import OneCycleLR as OneCycleLR
from oarlock.optimizer.lr._decays import PiecewiseDecay as PiecewiseDecay
from oarlock.optimizer.lr._decays import PolynomialDecay as PolynomialDecay
from oarlock.optimizer.lr._plateau import ReduceOnPlateau as ReduceOnPlateau
from oarlock.optimizer.lr._decays import StepDecay as StepDecay
