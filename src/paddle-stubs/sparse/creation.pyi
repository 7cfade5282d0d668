# Written by tools/write-stubs.
# fmt: off
# ruff: noqa
from typing import Any, overload
import builtins as _builtins

from oarlock.sparse.creation import mask_as as mask_as
from oarlock.sparse.creation import sparse_coo_tensor as sparse_coo_tensor
from oarlock.sparse.creation import sparse_csr_tensor as sparse_csr_tensor
def __getattr__(name: _builtins.str) -> Any: ...
