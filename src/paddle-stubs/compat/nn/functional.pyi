# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from oarlock._core.tensor import Tensor
from typing import Any, overload
import builtins as _builtins

from oarlock.compat.nn.functional import linear as linear
def pad(input: Tensor, pad: Any, mode: _builtins.str = 'constant', value: _builtins.float = 0.0, **kwargs: Any) -> Tensor:
    '`input` with margins, which `pad` gives as pairs of before and after from the last axis.'
from oarlock.compat.nn.functional import scaled_dot_product_attention as scaled_dot_product_attention
from oarlock.compat.nn.functional import softmax as softmax
from oarlock.compat.nn.functional import unfold as unfold
