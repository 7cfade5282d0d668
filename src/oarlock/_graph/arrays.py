"""Tensor arrays: lists whose length is known only when the graph runs."""

from collections.abc import Iterable
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.writes import overwrite
from oarlock._core import dtypes
from oarlock._core.context import current_builder, resolve, using
from oarlock._core.sizes import Symbol, differ, known, positive_axis
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, ValueUnknown
from oarlock._graph import effects


def _open(size: int) -> Any:
    """`size`, as a size that may change."""
    x = ops.full(shape=(), value=size, dtype=dtypes.INT64)
    return Symbol("item", x._data, x)


class TensorArray:
    """A list in a graph. Its tensors have one shape and dtype, and are the rows of one tensor."""

    def __init__(self, items: Iterable[Tensor] = ()) -> None:
        self.rows: Tensor | None = None
        self.origin, self._home = items, current_builder()
        for x in items:
            self.append(x)

    def length(self) -> Tensor:
        if self.rows is None:
            return ops.full(shape=(), value=0, dtype=dtypes.INT64)
        return ops.size(self.rows, axis=0)

    def _filled(self) -> Tensor:
        if self.rows is None:
            raise InvalidArgument("a tensor array must be written to before it is read")
        return resolve(self.rows)

    def _rows_for(self, x: Tensor) -> Tensor:
        if self.rows is None:
            with using(self._home):  # outside any loop that fills it
                sizes = [size if known(size) else _open(0) for size in x._shape]
                self.rows = ops.full(shape=(_open(0), *sizes), value=0, dtype=x._dtype)
        rows = resolve(self.rows)
        if differ(rows._shape[1:], x._shape) or rows._dtype != x._dtype:
            raise InvalidArgument(
                f"a tensor array holds {rows._dtype}{list(rows._shape[1:])}, "
                f"got {x._dtype}{list(x._shape)}"
            )
        if known(*rows._shape[1:]):
            return rows
        # An empty array does not know its other sizes yet.
        return ops.reshape(rows, shape=(rows._shape[0], *x._shape))

    def append(self, x: Tensor) -> None:
        if not isinstance(x, Tensor):
            raise InvalidArgument(f"a tensor array holds tensors, got {type(x).__name__}")
        new = ops.concat(self._rows_for(x), ops.insert_axes(x, (0,)), axis=0)
        overwrite(self._filled(), new)

    def pop(self) -> Tensor:
        last = self[-1]
        overwrite(self._filled(), ops.copy(ops.slice_axis(self._filled(), 0, 0, -1)))
        return last

    def __setitem__(self, index: Any, x: Tensor) -> None:
        """Replace a tensor, or with the index just past the end, add one."""
        rows, length = self._rows_for(x), self.length()
        index = ops.reshape(ops.operand(index, dtypes.INT64), shape=())
        at = ops.where(index < 0, index + length, index)
        message = "a tensor array needs an index that is at most its length"
        effects.require((at >= 0) & (at <= length), message=message, error=IndexError)
        before = ops.slice_axis(rows, 0, 0, at._number())
        after = ops.slice_axis(rows, 0, (at + 1)._number(), None)
        overwrite(self._filled(), ops.concat(before, ops.insert_axes(x, (0,)), after, axis=0))

    def __getitem__(self, index: Any) -> Tensor:
        if isinstance(index, slice):
            raise ValueUnknown("a list whose length depends on a tensor cannot be sliced")
        at = index._number() if isinstance(index, Tensor) else index
        return ops.copy(ops.get_slice(self._filled(), index=(at,)))

    def __len__(self) -> int:
        raise ValueUnknown("the length of this list is unknown until the graph runs")

    def __iter__(self) -> Any:
        return iter(range(len(self)))  # it raises; without it, Python would index for ever

    def __getattr__(self, name: str) -> Any:
        if hasattr(list, name) and not name.startswith("_"):
            raise ValueUnknown(f"a list whose length depends on a tensor has no {name}")
        raise AttributeError(name)

    def stack(self, axis: int = 0) -> Tensor:
        rows = self._filled()
        return ops.copy(ops.move_axis(rows, 0, positive_axis(axis, rows.ndim, "stack")), order="C")

    def concat(self, axis: int = 0) -> Tensor:
        count, *shape = self._filled()._shape
        axis = positive_axis(axis, len(shape), "concat")
        shape[axis] *= count
        return ops.reshape(self.stack(axis), shape=tuple(shape))
