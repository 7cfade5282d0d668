"""Prepares a model for a few bits: by calibration (`PTQ`), or by training with them (`QAT`).

Shared arguments:
    quant_bits, bit_length: The number of bits to round to, with the sign.
"""

from oarlock._core.docstrings import explain as _explain
from oarlock.quantization import observers, quanters
from oarlock.quantization.config import QuantConfig
from oarlock.quantization.factory import BaseObserver, BaseQuanter, quanter
from oarlock.quantization.imperative import *
from oarlock.quantization.quantize import PTQ, QAT

__all__ = ["PTQ", "QAT", "BaseObserver", "BaseQuanter", "QuantConfig", "quanter"]
_explain(globals())
