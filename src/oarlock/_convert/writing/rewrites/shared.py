"""What rewrites are written with."""

from collections.abc import Callable, Sequence
from math import prod
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._core.dtypes import INT64
from oarlock._core.sizes import Shape, broadcast_shapes, known
from oarlock._core.tensor import Tensor
from oarlock._graph.loop import while_loop
from oarlock._ops.selection import take

Step = Callable[..., Sequence[Tensor]]

_UNROLLED = 8  # rounds


def filled(shape: Shape, value: Any, dtype: np.dtype = INT64) -> Tensor:
    return ops.full(shape=shape, value=value, dtype=dtype)


def counting(count: int, trailing: int = 0, dtype: np.dtype = INT64) -> Tensor:
    """0, 1, ... along an axis that `trailing` axes of size 1 follow."""
    return ops.cast(ops.arange(shape=(count, *[1] * trailing)), dtype)


def broadcast(*xs: Tensor) -> list[Tensor]:
    shape = broadcast_shapes(*[x._shape for x in xs])
    return [ops.broadcast_to(x, shape=shape) for x in xs]


def merged(x: Tensor, start: int = 0, stop: int | None = None) -> Tensor:
    """`x` with the axes from `start` to `stop` as one."""
    shape, stop = x._shape, x.ndim if stop is None else stop
    return ops.reshape(x, shape=(*shape[:start], prod(shape[start:stop]), *shape[stop:]))


def picked(x: Tensor, places: Tensor, axis: int) -> Tensor:
    """`x` with the axes of `places` instead of `axis`."""
    axis %= x.ndim
    shape = (*x._shape[:axis], *places._shape, *x._shape[axis + 1 :])
    return ops.reshape(take(x, merged(places), axis=axis), shape=shape)


def total(x: Tensor, axis: int = -1, keepdim: bool = False) -> Tensor:
    return ops.sum_(x, axes=(axis % x.ndim,), keepdim=keepdim)


def anywhere(holds: Tensor) -> Tensor:
    return ops.any_(holds, axes=tuple(range(holds.ndim)))


def greatest(x: Tensor, at_least: int = 0) -> Any:
    """The largest of some integers, as a size."""
    floor = filled((1,), at_least)
    return ops.max_(ops.concat(merged(ops.cast(x, INT64)), floor, axis=0), axes=(0,))._number()


def clamped(x: Tensor, low: Any, high: Any) -> Tensor:
    return ops.minimum(ops.maximum(x, low), high)


def iterate(goes_on: Callable[..., Tensor], step: Step, *state: Tensor) -> list[Tensor]:
    """`while goes_on(*state): state = step(*state)`, in the graph."""

    def body(given: list[Tensor]) -> tuple[list[Tensor], Tensor]:
        new = list(step(*given))
        return new, goes_on(*new)

    return while_loop(goes_on(*state), body, list(state))


def repeat(count: Any, step: Step, *state: Tensor) -> list[Tensor]:
    """`for i in range(count): state = step(i, *state)`, where `i` is a 0-D tensor."""
    if isinstance(count, Tensor) or not known(count) or count > _UNROLLED:
        start = filled((), 0), *state
        return iterate(lambda i, *_: i < count, lambda i, *xs: [i + 1, *step(i, *xs)], *start)[1:]
    for i in range(count):
        state = tuple(step(filled((), i), *state))
    return list(state)
