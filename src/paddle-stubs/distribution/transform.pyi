# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.distribution.transform import AbsTransform as AbsTransform
from oarlock.distribution.transform import AffineTransform as AffineTransform
from oarlock.distribution.transform import ChainTransform as ChainTransform
from oarlock.distribution.transform import ExpTransform as ExpTransform
from oarlock.distribution.transform import IndependentTransform as IndependentTransform
from oarlock.distribution.transform import PowerTransform as PowerTransform
from oarlock.distribution.transform import ReshapeTransform as ReshapeTransform
from oarlock.distribution.transform import SigmoidTransform as SigmoidTransform
from oarlock.distribution.transform import SoftmaxTransform as SoftmaxTransform
from oarlock.distribution.transform import StackTransform as StackTransform
from oarlock.distribution.transform import StickBreakingTransform as StickBreakingTransform
from oarlock.distribution.transform import TanhTransform as TanhTransform
from oarlock.distribution.transform import Transform as Transform
