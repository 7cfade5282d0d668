# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.nn.quant.fake import FakeQuantAbsMax as FakeQuantAbsMax
from oarlock.nn.quant.fake import FakeQuantChannelWiseAbsMax as FakeQuantChannelWiseAbsMax
from oarlock.nn.quant.fake import FakeQuantMAOutputScaleLayer as FakeQuantMAOutputScaleLayer
from oarlock.nn.quant.fake import FakeQuantMovingAverageAbsMax as FakeQuantMovingAverageAbsMax
from oarlock.nn.quant.fake import MAOutputScaleLayer as MAOutputScaleLayer
from oarlock.nn.quant.fake import MovingAverageAbsMaxScale as MovingAverageAbsMaxScale
from oarlock.nn.quant.quant_layers import QuantStub as QuantStub
from oarlock.nn.quant.quant_layers import QuantizedColumnParallelLinear as QuantizedColumnParallelLinear
from oarlock.nn.quant.quant_layers import QuantizedConv2D as QuantizedConv2D
from oarlock.nn.quant.quant_layers import QuantizedConv2DTranspose as QuantizedConv2DTranspose
from oarlock.nn.quant.quant_layers import QuantizedLinear as QuantizedLinear
from oarlock.nn.quant.quant_layers import QuantizedMatmul as QuantizedMatmul
from oarlock.nn.quant.quant_layers import QuantizedRowParallelLinear as QuantizedRowParallelLinear
