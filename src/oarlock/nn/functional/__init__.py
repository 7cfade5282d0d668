"""The functions behind the layers."""

import inspect as _inspect

from oarlock._core.calls import public as _public
from oarlock._core.docstrings import explain as _explain
from oarlock._core.exports import exported as _exported
from oarlock.nn.functional.activation import *
from oarlock.nn.functional.attention import *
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
