# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.quantization.factory import BaseObserver as BaseObserver
from oarlock.quantization.factory import BaseQuanter as BaseQuanter
from oarlock.quantization.quantize import PTQ as PTQ
from oarlock.quantization.quantize import QAT as QAT
from oarlock.quantization.config import QuantConfig as QuantConfig
from oarlock.quantization.factory import quanter as quanter
base_observer: Any
base_quanter: Any
imperative: Any
from . import observers as observers
ptq: Any
qat: Any
from . import quanters as quanters
wrapper: Any
