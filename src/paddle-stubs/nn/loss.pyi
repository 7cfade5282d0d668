# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.nn.layer.loss import BCELoss as BCELoss
from oarlock.nn.layer.loss import BCEWithLogitsLoss as BCEWithLogitsLoss
from oarlock.nn.layer.loss import CTCLoss as CTCLoss
from oarlock.nn.layer.loss import CosineEmbeddingLoss as CosineEmbeddingLoss
from oarlock.nn.layer.loss import CrossEntropyLoss as CrossEntropyLoss
from oarlock.nn.layer.loss import GaussianNLLLoss as GaussianNLLLoss
from oarlock.nn.layer.loss import HingeEmbeddingLoss as HingeEmbeddingLoss
from oarlock.nn.layer.loss import HuberLoss as HuberLoss
from oarlock.nn.layer.loss import KLDivLoss as KLDivLoss
from oarlock.nn.layer.loss import L1Loss as L1Loss
from oarlock.nn.layer.loss import MSELoss as MSELoss
from oarlock.nn.layer.loss import MarginRankingLoss as MarginRankingLoss
from oarlock.nn.layer.loss import MultiLabelMarginLoss as MultiLabelMarginLoss
from oarlock.nn.layer.loss import MultiLabelSoftMarginLoss as MultiLabelSoftMarginLoss
from oarlock.nn.layer.loss import MultiMarginLoss as MultiMarginLoss
from oarlock.nn.layer.loss import NLLLoss as NLLLoss
from oarlock.nn.layer.loss import PoissonNLLLoss as PoissonNLLLoss
from oarlock.nn.layer.loss import RNNTLoss as RNNTLoss
from oarlock.nn.layer.loss import SmoothL1Loss as SmoothL1Loss
from oarlock.nn.layer.loss import SoftMarginLoss as SoftMarginLoss
from oarlock.nn.layer.loss import TripletMarginLoss as TripletMarginLoss
from oarlock.nn.layer.loss import TripletMarginWithDistanceLoss as TripletMarginWithDistanceLoss
