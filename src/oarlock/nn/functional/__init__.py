"""The functions behind the layers.

Shared arguments:
    padding: What is added around the spatial axes: one size for all sides, one for each axis, or
        two for each, as in `[top, bottom, left, right]`. It may also be a pair for every axis of
        the input, "VALID" for none, or "SAME" for as much as makes each size of the result
        `ceil(size / stride)`.
    reduction: "mean" or "sum" gives one number, and "none" each loss on its own.
    inplace: Whether the result is written over the input.
    out: A tensor to write the result into, which is then returned.
    query: Of shape `[batch, queries, heads, depth]`, or that without the batch.
    key, value: Of shape `[batch, keys, heads, depth]`, or that without the batch. Their number of
        heads must divide that of the queries.
    training: Whether dropout is applied.
"""

import inspect as _inspect

from oarlock._core.calls import public as _public
from oarlock._core.docstrings import explain as _explain
from oarlock._core.exports import exported as _exported
from oarlock.nn.functional.activation import *
from oarlock.nn.functional.attention import *
from oarlock.nn.functional.class_loss import *
from oarlock.nn.functional.common import *
from oarlock.nn.functional.conv import *
from oarlock.nn.functional.experts import *
from oarlock.nn.functional.flash_attention import *
from oarlock.nn.functional.loss import *
from oarlock.nn.functional.margin_loss import *
from oarlock.nn.functional.masked_attention import *
from oarlock.nn.functional.norm import *
from oarlock.nn.functional.padding import *
from oarlock.nn.functional.pooling import *
from oarlock.nn.functional.sequence_loss import *
from oarlock.nn.functional.tree_loss import *
from oarlock.nn.functional.vision import *
from oarlock.tensor import diag_embed, pdist
from oarlock.tensor._spellings import spellings as _spellings

# Layers call the plain functions, and so do not pay for PyTorch's spellings.
for _name, _function in list(globals().items()):
    if _inspect.isfunction(_function) and _name[0] != "_" and not hasattr(_function, "spelling"):
        _function = (_public if _name in ("linear", "relu") else _spellings)(_function)
        _function.__module__, _function.__qualname__ = __name__, _name  # where pickle will find it
        globals()[_name] = _function

__all__ = _exported(globals())
_explain(globals())
