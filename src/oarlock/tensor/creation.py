"""New tensors from sizes and numbers."""

from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock.tensor._arguments import integers, number
from oarlock.tensor._methods import method

__all__ = ["clone", "full", "full_like", "ones", "ones_like", "zeros", "zeros_like"]


def full(shape: Any, fill_value: Any, dtype: Any = None, name: str | None = None) -> Tensor:
    """A tensor that holds `fill_value` everywhere."""
    return ops.full(shape=integers(shape), value=number(fill_value), dtype=dtypes.to_numpy(dtype))


def zeros(shape: Any, dtype: Any = None, name: str | None = None) -> Tensor:
    """A tensor of zeros."""
    return full(shape, 0, dtype)


def ones(shape: Any, dtype: Any = None, name: str | None = None) -> Tensor:
    """A tensor of ones."""
    return full(shape, 1, dtype)


def full_like(x: Tensor, fill_value: Any, dtype: Any = None, name: str | None = None) -> Tensor:
    """`fill_value` in the shape of `x`, and by default its dtype."""
    return ops.full(
        shape=x._shape, value=number(fill_value), dtype=dtypes.to_numpy(dtype, x._dtype)
    )


def zeros_like(x: Tensor, dtype: Any = None, name: str | None = None) -> Tensor:
    """Zeros in the shape of `x`."""
    return full_like(x, 0, dtype)


def ones_like(x: Tensor, dtype: Any = None, name: str | None = None) -> Tensor:
    """Ones in the shape of `x`."""
    return full_like(x, 1, dtype)


@method
def clone(x: Tensor, name: str | None = None) -> Tensor:
    """A copy through which gradients pass."""
    return ops.copy(x)
