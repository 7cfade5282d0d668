"""Paddle's older interface, on which PaddleSlim's `QAT` and `PTQ` rest."""

from oarlock.quantization.imperative.ptq import (
    SUPPORT_ACT_QUANTIZERS,
    SUPPORT_WT_QUANTIZERS,
    ImperativePTQ,
    PTQConfig,
    PTQRegistry,
    default_ptq_config,
)
from oarlock.quantization.imperative.ptq_quantizer import (
    AbsmaxQuantizer,
    BaseQuantizer,
    HistQuantizer,
    KLQuantizer,
    PerChannelAbsmaxQuantizer,
)
from oarlock.quantization.imperative.qat import ImperativeQuantAware

__all__ = [
    "SUPPORT_ACT_QUANTIZERS", "SUPPORT_WT_QUANTIZERS", "AbsmaxQuantizer", "BaseQuantizer",
    "HistQuantizer", "ImperativePTQ", "ImperativeQuantAware", "KLQuantizer", "PTQConfig",
    "PTQRegistry", "PerChannelAbsmaxQuantizer", "default_ptq_config",
]  # fmt: skip
