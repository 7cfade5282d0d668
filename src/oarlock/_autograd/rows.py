"""The gradient of a table of which only some rows were read.

Note [Sparse gradients]
`Rows` holds the numbers of those rows and a gradient for each. The walk, clipping and the
optimizers that know of it do work for those rows alone. To any op it is the dense gradient, which
is made when one first asks for the data; from then on that is its value, since it may be written
to. To the user it shows what Paddle's does: `shape` and `numpy()` are those of the rows. Only eager
mode has it, as on Paddle.
"""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.writes import add_to
from oarlock._backends.places import Place, placed_on
from oarlock._core import dtypes, tape
from oarlock._core.context import context, has_values, recording, unseen
from oarlock._core.outside import outside_graphs
from oarlock._core.rules import Rule, Signature
from oarlock._core.sizes import Shape
from oarlock._core.tensor import EagerTensor, Size, Tensor
from oarlock._ops import segments


class Rows(EagerTensor):
    """Zeros, with `values` added to the rows `ids`. See Note [Sparse gradients]."""

    type = dtypes.VarType.SELECTED_ROWS

    def __init__(self, ids: Tensor, values: Tensor, height: int, distinct: bool = False) -> None:
        self._ids, self._values, self._height, self._distinct = ids, values, height, distinct
        self._node = None

    @functools.cached_property
    def _data(self) -> Any:
        with unseen(), placed_on(self.place):
            return segments.total(self._values, self._ids, self._height)._data

    @property
    def was_made_dense(self) -> bool:
        return "_data" in vars(self)

    def merged(self) -> tuple[Tensor, Tensor]:
        """The numbers of the rows, each once and in order, and their gradients."""
        with placed_on(self.place):
            if not self._distinct:
                (ids,), among = segments.distinct([self._ids])
                self._values = segments.total(self._values, among, ids._shape[0])
                self._ids, self._distinct = ids, True
            return self._ids, ops.gather(self, self._ids) if self.was_made_dense else self._values

    def holding(self, dense: Tensor) -> Rows:
        """The same rows, with the value of `dense`."""
        out = Rows(self._ids, self._values, self._height, self._distinct)
        out._data = dense._data
        return out

    def plus(self, other: Rows) -> Rows:
        with placed_on(self.place):
            ids = ops.concat(self._ids, other._ids, axis=0)
            out = Rows(ids, ops.concat(self._values, other._values, axis=0), self._height)
        if self.was_made_dense or other.was_made_dense:
            return out.holding(self + other)
        return out

    @property
    def _shape(self) -> Shape:
        return (self._height, *self._values._shape[1:])

    @property
    def _dtype(self) -> np.dtype:
        return self._data.dtype if self.was_made_dense else self._values._dtype

    @property
    def dtype(self) -> dtypes.DType:
        return dtypes.to_paddle(self._dtype)

    @property
    def ndim(self) -> int:
        return self._values.ndim

    @property
    def place(self) -> Place:
        return self._values.place

    def _shown(self) -> tuple[Tensor, Tensor]:
        return self.merged() if self.was_made_dense else (self._ids, self._values)

    def _array(self) -> Any:
        return self._shown()[1]._array()

    @property
    def shape(self) -> Size:
        return self._shown()[1].shape

    def rows(self) -> list[int]:
        return self._shown()[0]._array().tolist()

    def is_selected_rows(self) -> bool:
        return True

    def is_dense(self) -> bool:
        return False

    def to_dense(self) -> Tensor:
        return self._alias()

    def __reduce__(self) -> tuple[Any, ...]:
        return Rows, (*self._shown(), self._height)

    def __deepcopy__(self, memo: dict[int, Any]) -> Tensor:
        return on_stored(ops.copy, self)

    def __repr__(self) -> str:
        head, _, values = repr(self._shown()[1]).partition("\n")
        return f"{head} rows={self.rows()},\n{values}"


def is_compact(g: Tensor) -> bool:
    """Whether all of a gradient lies in the rows that `merged` gives."""
    return type(g) is Rows and not g.was_made_dense


def stored(g: Any) -> Tensor:
    """All the elements of a gradient that may not be zero."""
    return g.merged()[1] if is_compact(g) else g


def on_stored(function: Callable[[Tensor], Tensor], g: Any) -> Tensor:
    """An elementwise `function` that leaves zeros zero, of a gradient that stays of its kind."""
    if not is_compact(g):
        return same_rows(g, function(g))
    ids, values = g.merged()
    return Rows(ids, function(values), g._height, distinct=True)


def same_rows(old: Tensor | None, new: Tensor) -> Tensor:
    """`new`, which was computed from `old` and takes its place, with the rows of that one."""
    return old.holding(new) if type(old) is Rows and type(new) is not Rows else new


def rows_in_use(g: Tensor) -> Rows:
    """A dense gradient, whose rows are those that are not all zero."""
    with placed_on(g.place):
        (ids,) = ops.nonzero(ops.any_(g != 0, axes=(1,)))
        return Rows(ids, ops.gather(g, ids), g._shape[0], distinct=True)


def accumulated(total: Tensor, part: Rows) -> Tensor:
    """A `.grad` with `part` added to it."""
    if type(total) is not Rows:
        add_to(total, part)
        return total
    total = total.plus(part)
    total.merged()  # or it would grow with each pass
    return total


def _table_grad(g: Tensor, ids: Tensor, table_shape: Shape) -> Tensor:
    if context.grad_enabled or not has_values():
        return ops.scatter_add(g, ids, shape=table_shape)
    return _sparse_gradient(g, ids, table_shape)


@outside_graphs  # a graph would make it dense, which optimizers treat otherwise
def _sparse_gradient(g: Tensor, ids: Tensor, table_shape: Shape) -> Rows:
    ids = ops.reshape(ops.copy(ops.cast(ids, dtypes.INT64)), shape=(-1,))
    values = ops.reshape(ops.copy(g), shape=(ids._shape[0], *table_shape[1:]))
    return Rows(ids, values, table_shape[0])


_LOOKUP = tape.Differentiable("lookup", [Rule(_table_grad, Signature(lambda table, ids: None))])


def lookup(table: Tensor, ids: Tensor) -> Tensor:
    """`table[ids]`, for ids that are not negative, with a sparse gradient in eager mode."""
    if not has_values() or not context.grad_enabled or table._dtype.kind == "c":
        return ops.gather(table, ids)
    with recording(False):
        out = ops.gather(table, ids)
    tape.record(_LOOKUP, (table, ids), {}, out, tape.line_if_needed(out._data))
    return out
