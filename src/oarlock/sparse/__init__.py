"""Sparse tensors, in the COO and the CSR format. See Note [Sparse tensors]."""

from oarlock._core.docstrings import explain as _explain
from oarlock.sparse import binary, creation, movement, nn, products, unary
from oarlock.sparse.binary import *
from oarlock.sparse.creation import *
from oarlock.sparse.movement import *
from oarlock.sparse.products import *
from oarlock.sparse.unary import *

__all__ = [
    *binary.__all__,
    *creation.__all__,
    *movement.__all__,
    *products.__all__,
    *unary.__all__,
]

_explain(globals())
