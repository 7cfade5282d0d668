"""Layers that round to a few bits, and products with weights that are stored so."""

from oarlock._core.docstrings import explain as _explain
from oarlock.nn.quant.functional_layers import (
    FloatFunctionalLayer,
    add,
    concat,
    divide,
    flatten,
    matmul,
    multiply,
    reshape,
    subtract,
    transpose,
)
from oarlock.nn.quant.quant_layers import QuantStub
from oarlock.nn.quant.stub import Stub
from oarlock.nn.quant.weight_only import (
    apply_per_channel_scale,
    llm_int8_linear,
    weight_dequantize,
    weight_only_linear,
    weight_quantize,
)

__all__ = [
    "FloatFunctionalLayer", "QuantStub", "Stub", "add", "concat", "divide", "flatten", "matmul",
    "multiply", "reshape", "subtract", "transpose", "apply_per_channel_scale", "llm_int8_linear",
    "weight_dequantize", "weight_only_linear", "weight_quantize",
]  # fmt: skip

_explain(globals())
