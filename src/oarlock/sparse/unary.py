"""Functions of each stored element. The pattern stays."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from oarlock import _ops as ops
from oarlock import tensor as dense
from oarlock._core import dtypes
from oarlock._core.calls import publish
from oarlock._core.tensor import Tensor
from oarlock._typing import DTypeLike, NumberLike
from oarlock.sparse._tensor import checked
from oarlock.tensor._spellings import BadArgument

__all__ = [
    "abs", "asin", "asinh", "atan", "atanh", "cast", "deg2rad", "expm1", "isnan", "log1p", "neg",
    "pow", "rad2deg", "sin", "sinh", "sqrt", "square", "tan", "tanh",
]  # fmt: skip


def on_values(function: Callable[..., Tensor], x: Tensor, *args: Any) -> Tensor:
    x = checked(x)
    return x._with_values(function(x._values, *args))


def elementwise(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    def sparse(x: Tensor, name: str | None = None) -> Tensor:
        return on_values(function, x)

    sparse.__name__ = sparse.__qualname__ = function.__name__
    sparse.__doc__ = f"`{function.__name__}` of the stored elements."
    return sparse


abs = elementwise(dense.abs)
asin = elementwise(dense.asin)
asinh = elementwise(dense.asinh)
atan = elementwise(dense.atan)
atanh = elementwise(dense.atanh)
deg2rad = elementwise(dense.deg2rad)
expm1 = elementwise(dense.expm1)
isnan = elementwise(dense.isnan)
log1p = elementwise(dense.log1p)
neg = elementwise(dense.neg)
rad2deg = elementwise(dense.rad2deg)
sin = elementwise(dense.sin)
sinh = elementwise(dense.sinh)
sqrt = elementwise(dense.sqrt)
square = elementwise(dense.square)
tan = elementwise(dense.tan)
tanh = elementwise(dense.tanh)


def pow(x: Tensor, factor: NumberLike, name: str | None = None) -> Tensor:
    """The stored elements to the power `factor`."""
    return on_values(dense.pow, x, factor)


def cast(
    x: Tensor,
    index_dtype: DTypeLike | None = None,
    value_dtype: DTypeLike | None = None,
    name: str | None = None,
) -> Tensor:
    """A copy of `x` with its pattern in `index_dtype` and its values in `value_dtype`, if given."""
    *pattern, values = (x := checked(x))._parts()
    index_dtype = dtypes.to_numpy(index_dtype, pattern[0]._dtype)
    if index_dtype.kind not in "iu":
        raise BadArgument(f"index_dtype must be an integer type, got {index_dtype}")
    values = ops.copy(ops.cast(values, dtypes.to_numpy(value_dtype, values._dtype)))
    return x._with_parts([*(ops.cast(part, index_dtype) for part in pattern), values])


publish(globals(), __all__)
