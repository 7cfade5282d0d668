"""Paddle's fused GPU kernels, as composites that run anywhere."""

from oarlock._core.docstrings import explain as _explain
from oarlock.incubate.nn.functional import experts, linear, norms, rotary, transformer
from oarlock.incubate.nn.functional.experts import *
from oarlock.incubate.nn.functional.linear import *
from oarlock.incubate.nn.functional.norms import *
from oarlock.incubate.nn.functional.rotary import *
from oarlock.incubate.nn.functional.transformer import *
from oarlock.nn.functional import swiglu

__all__ = [
    "swiglu",
    *experts.__all__,
    *linear.__all__,
    *norms.__all__,
    *rotary.__all__,
    *transformer.__all__,
]

_explain(globals())
