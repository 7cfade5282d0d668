# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from oarlock._core.tensor import Tensor
from oarlock._typing import IntsLike
from typing import Any, overload
import builtins as _builtins

from oarlock.compat.nn.functional import linear as linear
def pad(input: Tensor, pad: IntsLike, mode: _builtins.str = 'constant', value: _builtins.float = 0.0, **kwargs: Any) -> Tensor:
    '`input` with margins.\n\nArgs:\n    pad: Their sizes, in pairs of before and after, from the last axis backwards.\n    mode: "constant", "reflect", "replicate" or "circular".\n    value: What constant margins hold.'
from oarlock.compat.nn.functional import scaled_dot_product_attention as scaled_dot_product_attention
from oarlock.compat.nn.functional import softmax as softmax
from oarlock.compat.nn.functional import unfold as unfold
