# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.nn.quant.functional_layers import FloatFunctionalLayer as FloatFunctionalLayer
from oarlock.nn.quant import QuantStub as QuantStub
from oarlock.nn.quant.stub import Stub as Stub
from oarlock.nn.quant.functional_layers import add as add
from oarlock.nn.quant.weight_only import apply_per_channel_scale as apply_per_channel_scale
from oarlock.nn.quant.functional_layers import concat as concat
from oarlock.nn.quant.functional_layers import divide as divide
from oarlock.nn.quant.functional_layers import flatten as flatten
from oarlock.nn.quant.weight_only import llm_int8_linear as llm_int8_linear
from oarlock.nn.quant.functional_layers import matmul as matmul
from oarlock.nn.quant.functional_layers import multiply as multiply
from oarlock.nn.quant.functional_layers import reshape as reshape
from oarlock.nn.quant.functional_layers import subtract as subtract
from oarlock.nn.quant.functional_layers import transpose as transpose
from oarlock.nn.quant.weight_only import weight_dequantize as weight_dequantize
from oarlock.nn.quant.weight_only import weight_only_linear as weight_only_linear
from oarlock.nn.quant.weight_only import weight_quantize as weight_quantize
lsq: Any
qat: Any
from . import quant_layers as quant_layers
quantized_linear: Any
