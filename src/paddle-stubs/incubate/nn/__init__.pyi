# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.incubate.nn.layer import FusedBiasDropoutResidualLayerNorm as FusedBiasDropoutResidualLayerNorm
from oarlock.incubate.nn.layer import FusedDropout as FusedDropout
from oarlock.incubate.nn.layer import FusedDropoutAdd as FusedDropoutAdd
from oarlock.incubate.nn.layer import FusedFeedForward as FusedFeedForward
from oarlock.incubate.nn.layer import FusedLinear as FusedLinear
from oarlock.incubate.nn.layer import FusedMultiHeadAttention as FusedMultiHeadAttention
from oarlock.incubate.nn.layer import FusedTransformerEncoderLayer as FusedTransformerEncoderLayer
from . import functional as functional
layer: Any
loss: Any
memory_efficient_attention: Any
