"""The functions of networks on sparse tensors."""

from oarlock._core.docstrings import explain as _explain
from oarlock.sparse.nn.functional import activation, windows
from oarlock.sparse.nn.functional.activation import *
from oarlock.sparse.nn.functional.windows import *

__all__ = [*activation.__all__, *windows.__all__]
_explain(globals())
