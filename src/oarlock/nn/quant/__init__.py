"""Layers that round to a few bits, and products with weights that are stored so."""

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

__all__ = [
    "FloatFunctionalLayer", "QuantStub", "Stub", "add", "concat", "divide", "flatten", "matmul",
    "multiply", "reshape", "subtract", "transpose",
]  # fmt: skip
