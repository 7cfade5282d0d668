"""How a dense tensor answers the methods of sparse ones, which `sparse/_tensor.py` overrides."""

from __future__ import annotations

import importlib
from collections.abc import Callable
from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock.tensor._methods import extends_tensor


def _only_for(kind: str, name: str, doc: str) -> Callable[..., Any]:
    def refuse(self: Tensor, *args: Any, **kwargs: Any) -> Any:
        raise InvalidArgument(f"{name}: needs {kind}")

    refuse.__name__, refuse.__doc__ = name, doc
    return refuse


def _formats() -> Any:
    return importlib.import_module("oarlock.sparse._tensor")


@extends_tensor
class _Sparsity(Tensor):
    def to_sparse_coo(self, sparse_dim: int) -> Tensor:
        """The slices along the first `sparse_dim` axes that are not all zero, as a COO tensor."""
        return _formats().to_sparse_coo(self, sparse_dim)

    def to_sparse_csr(self) -> Tensor:
        """The elements of a matrix, or a batch of them, that are not zero, as a CSR tensor."""
        return _formats().to_sparse_csr(self)

    def to_dense(self) -> Tensor:
        """A tensor that stores all of the elements."""
        return self

    def sparse_dim(self) -> int:
        """How many leading axes are sparse."""
        return 0

    def dense_dim(self) -> int:
        """How many axes follow the sparse ones."""
        return self.ndim

    def is_dense(self) -> bool:
        """Whether all elements are stored."""
        return True

    def is_sparse(self) -> bool:
        """Whether this is a COO or a CSR tensor."""
        return False

    def is_sparse_coo(self) -> bool:
        """Whether this stores the coordinates of its elements."""
        return False

    def is_sparse_csr(self) -> bool:
        """Whether this stores its elements row by row."""
        return False

    def is_selected_rows(self) -> bool:
        """Whether this is the gradient of a sparse embedding."""
        return False

    values = _only_for("a sparse tensor", "values", "The stored elements.")
    nnz = _only_for("a sparse tensor", "nnz", "How many elements are stored.")
    indices = _only_for("a COO tensor", "indices", "A row of coordinates for each sparse axis.")
    coalesce = _only_for("a COO tensor", "coalesce", "The same, with each place once and in order.")
    is_coalesced = _only_for("a COO tensor", "is_coalesced", "Whether it is known to be coalesced.")
    crows = _only_for("a CSR tensor", "crows", "Where each row starts among the stored elements.")
    cols = _only_for("a CSR tensor", "cols", "The column of each stored element.")
    rows = _only_for("a sparse gradient", "rows", "The table's row for each row of `numpy()`.")
