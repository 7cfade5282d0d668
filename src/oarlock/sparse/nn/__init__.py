"""Layers for sparse tensors, such as point clouds.

Shared arguments:
    negative_slope: The factor on negative elements.
"""

from oarlock._core.docstrings import explain as _explain
from oarlock.sparse.nn import functional, layer
from oarlock.sparse.nn.layer import *

__all__ = layer.__all__
_explain(globals())
