"""Layers that round to a few bits, and products with weights that are stored so.

Shared arguments:
    quant_bits, weight_bits, activation_bits: The number of bits to round to, with the sign.
    moving_rate: The share of a moving average of magnitudes that each step keeps.
    transpose_x: Whether to swap the last two axes of `x` first.
    transpose_y: The same for `y`.
"""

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
