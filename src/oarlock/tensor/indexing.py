"""`x[index]` and `x[index] = value`.

Ints and slices apply first, as in Paddle; index tensors and masks then follow NumPy's rules. So
`x[0, :, [1, 2]]` is `x[0][:, [1, 2]]`, where NumPy would move the gathered axis to the front.
"""

import functools
from typing import Any, NamedTuple

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.writes import refuse_leaf, update
from oarlock._core import dtypes
from oarlock._core.calls import public
from oarlock._core.sizes import Symbol, differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, OutOfRange
from oarlock.tensor._arguments import integer
from oarlock.tensor._methods import extends_tensor
from oarlock.tensor.construction import to_tensor
from oarlock.tensor.layout import fresh

_ALL = slice(None)


class _Plan(NamedTuple):
    """A basic index, then a gather along some axes of its result."""

    basic: tuple[Any, ...]
    gathers: dict[int, Tensor]
    position: int  # where the gathered axes stand in the end


def _item(item: Any) -> Any:
    """An int, a slice of ints, None, an ellipsis or a tensor."""
    if type(item) is int or item is None or item is ...:
        return item
    if isinstance(item, Symbol):
        return item.plain
    if isinstance(item, slice):
        parts = (item.start, item.stop, item.step)
        return slice(
            *[part if part is None or type(part) is int else integer(part) for part in parts]
        )
    if isinstance(item, bool | np.bool_ | list | tuple | range | np.ndarray):
        item = to_tensor(
            item, "int64" if isinstance(item, list | tuple | range) and not item else None
        )
    if not isinstance(item, Tensor):
        if not hasattr(item, "__index__"):
            raise InvalidArgument(
                f"index: needs ints, slices, masks or index tensors, got {item!r}"
            )
        return integer(item)
    if dtypes.is_inexact(item._dtype):
        raise InvalidArgument(f"index: a tensor must hold integers or bools, got {item._dtype}")
    is_int = not item._shape and item._dtype != dtypes.BOOL
    return item._number() if is_int and not item._level else item  # under `vmap` it varies


def _axes_taken(item: Any) -> int:
    if isinstance(item, Tensor) and item._dtype == dtypes.BOOL:
        return item.ndim
    return item is not None and item is not ...


def _axes_left(basic: list[Any]) -> int:
    return sum(item is None or isinstance(item, slice) for item in basic)


def _plan(x: Tensor, index: Any) -> _Plan:
    items = [_item(item) for item in (index if isinstance(index, tuple) else (index,))]
    spare = x.ndim - sum(map(_axes_taken, items))
    if spare < 0 or sum(item is ... for item in items) > 1:
        raise OutOfRange(
            f"index: shape {list(x._shape)} takes {x.ndim} indices and one ellipsis at most"
        )
    basic: list[Any] = []
    gathers: dict[int, Tensor] = {}
    for item in items:
        if item is ...:
            basic += [_ALL] * spare
        elif not isinstance(item, Tensor):
            basic.append(item)
        elif item._dtype != dtypes.BOOL:
            gathers[_axes_left(basic)] = item
            basic.append(_ALL)
        else:
            axis = sum(earlier is not None for earlier in basic)
            if differ(item._shape, covered := x._shape[axis : axis + item.ndim]):
                raise OutOfRange(
                    f"index: the mask must have shape {list(covered)}, got {list(item._shape)}"
                )
            for places in ops.nonzero(item if item.ndim else ops.reshape(item, shape=(1,))):
                gathers[_axes_left(basic)] = places
                basic.append(_ALL if item.ndim else None)
    ints = [axis for axis, item in gathers.items() if not item._shape]  # 0-D: they leave no axis
    axes = [axis - sum(n < axis for n in ints) for axis in gathers if axis not in ints]
    adjacent = axes and max(axes) - min(axes) < len(axes)
    return _Plan(tuple(basic), gathers, min(axes) if adjacent else 0)


def _gathered_first(x: Tensor, plan: _Plan) -> Tensor:
    """The view of `x` whose leading axes are the ones to gather along."""
    if any(item != _ALL for item in plan.basic):
        x = ops.get_slice(x, index=plan.basic)
    perm = (*plan.gathers, *(axis for axis in range(x.ndim) if axis not in plan.gathers))
    return x if perm == tuple(range(x.ndim)) else ops.transpose(x, perm=perm)


def _rotate(x: Tensor, by: int, within: int) -> Tensor:
    """Rotate the first `within` axes left."""
    if by in (0, within):
        return x
    return ops.transpose(x, perm=(*range(by, within), *range(by), *range(within, x.ndim)))


def _with_rank(value: Tensor, rank: int) -> Tensor:
    """`value` with leading axes of size 1 added or dropped."""
    extra = value.ndim - rank
    if (
        extra == 0
        or not value._shape
        or any(differ(size, 1) for size in value._shape[: max(extra, 0)])
    ):
        return value
    return ops.reshape(value, shape=(1,) * -extra + value._shape[max(extra, 0) :])


@extends_tensor
class _Indexing(Tensor):
    @functools.partial(public, name="index")
    def __getitem__(self, index: Any) -> Tensor:
        if type(index) is int:
            return ops.get_slice(self, index=(index,))
        plan = _plan(self, index)
        if not plan.gathers:
            return ops.get_slice(self, index=plan.basic)
        out = ops.gather(_gathered_first(self, plan), *plan.gathers.values())
        rank = max(index.ndim for index in plan.gathers.values())
        return fresh(_rotate(out, rank, rank + plan.position)) if plan.position else out

    @functools.partial(public, name="index")
    def __setitem__(self, index: Any, value: Any) -> None:
        plan = _plan(self, index)
        new = value if isinstance(value, Tensor) else to_tensor(value, self._dtype)
        new = ops.cast(new, self._dtype)
        if not plan.gathers:
            rank = self.ndim + sum(
                (item is None) - (not isinstance(item, slice | None)) for item in plan.basic
            )
            update(ops.set_slice, self, _with_rank(new, rank), index=plan.basic)
            return
        refuse_leaf(self)
        target = _gathered_first(self, plan)
        rank = max(index.ndim for index in plan.gathers.values())
        new = _with_rank(new, rank + target.ndim - len(plan.gathers))
        if new.ndim:
            new = _rotate(new, plan.position, rank + plan.position)
        update(ops.scatter, target, new, *plan.gathers.values())
