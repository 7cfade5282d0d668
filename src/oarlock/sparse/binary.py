"""Arithmetic between two sparse tensors, element by element."""

from collections.abc import Callable
from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._core.calls import publish
from oarlock._core.context import building
from oarlock._core.sizes import differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._ops import segments
from oarlock.sparse._tensor import Sparse, checked, joint_pattern, unraveled
from oarlock.sparse.unary import on_values

__all__ = ["add", "divide", "is_same_shape", "multiply", "subtract"]


def _on_both(function: Callable[..., Tensor], x: Any, y: Any) -> Tensor:
    """The result stores each place that either does, even if it is zero there."""
    where, *ids = joint_pattern(checked(x), checked(y))
    count = where[0]._shape[0]
    a, b = (segments.total(z._values, at, count) for z, at in zip((x, y), ids, strict=True))
    return x._like(where, function(a, b), x._shape)


def _same_pattern(x: Sparse, y: Sparse) -> bool:
    return (type(x), x._shape) == (type(y), y._shape) and all(
        a is b or (not building() and a._shape == b._shape and a.equal_all(b))
        for a, b in zip(x._pattern, y._pattern, strict=True)
    )


def add(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """`x + y`. A dense `y` is a bias, which is added to each stored row of the dense axes."""
    x = checked(x)
    if isinstance(y, Tensor) and not isinstance(y, Sparse):
        if differ(y._shape, row := x._values._shape[1:]):
            raise InvalidArgument(f"a dense y must have shape {list(row)}, got {list(y._shape)}")
        return x._with_values(x._values + y)
    if _same_pattern(x, y := checked(y)):
        return x._with_values(x._values + y._values)
    return _on_both(ops.add, x, y)


def subtract(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """`x - y`."""
    return _on_both(ops.subtract, x, y)


def multiply(x: Tensor, y: Tensor | float, name: str | None = None) -> Tensor:
    """`x * y`, for a sparse tensor or a number `y`."""
    if isinstance(y, Tensor):
        return _on_both(ops.multiply, x, y)
    return on_values(ops.multiply, x, y)


def divide(x: Tensor, y: Tensor | float, name: str | None = None) -> Tensor:
    """`x / y`. Zero over zero is NaN, so for a sparse `y` the result stores every place."""
    if not isinstance(y, Tensor):
        return on_values(ops.divide, x, y)
    x, y = checked(x), checked(y)
    if not is_same_shape(x, y):
        raise InvalidArgument(f"needs one shape, got {list(x._shape)} and {list(y._shape)}")
    leading = x._shape[: x._sparse_rank]
    where = unraveled(ops.arange(shape=(prod(leading),)), leading)
    return x._like(where, ops.gather(x.to_dense() / y.to_dense(), *where), x._shape)


def is_same_shape(x: Tensor, y: Tensor) -> bool:
    """Whether two tensors, sparse or dense, have one shape."""
    return x.is_same_shape(y)


publish(globals(), __all__)
