"""Elementwise arithmetic."""

from typing import Any

from oarlock import _ops as ops
from oarlock._core.errors import Unsupported
from oarlock._core.tensor import Tensor
from oarlock.tensor._methods import method_and_twin

__all__ = [
    "abs",
    "add",
    "clip",
    "cos",
    "divide",
    "exp",
    "log",
    "maximum",
    "minimum",
    "multiply",
    "pow",
    "scale",
    "sin",
    "sqrt",
    "square",
    "subtract",
    "tanh",
]


@method_and_twin
def abs(x: Tensor, name: str | None = None) -> Tensor:
    """The absolute value."""
    return ops.absolute(x)


@method_and_twin
def exp(x: Tensor, name: str | None = None) -> Tensor:
    """e to the power of `x`."""
    return ops.exp(x)


@method_and_twin
def log(x: Tensor, name: str | None = None) -> Tensor:
    """The natural logarithm."""
    return ops.log(x)


@method_and_twin
def sqrt(x: Tensor, name: str | None = None) -> Tensor:
    """The square root."""
    return ops.sqrt(x)


@method_and_twin
def square(x: Tensor, name: str | None = None) -> Tensor:
    """`x * x`."""
    return ops.square(x)


@method_and_twin
def sin(x: Tensor, name: str | None = None) -> Tensor:
    """The sine."""
    return ops.sin(x)


@method_and_twin
def cos(x: Tensor, name: str | None = None) -> Tensor:
    """The cosine."""
    return ops.cos(x)


@method_and_twin
def tanh(x: Tensor, name: str | None = None) -> Tensor:
    """The hyperbolic tangent."""
    return ops.tanh(x)


@method_and_twin
def add(x: Tensor, y: Any, name: str | None = None) -> Tensor:
    """`x + y`."""
    return ops.add(x, y)


@method_and_twin
def subtract(x: Tensor, y: Any, name: str | None = None) -> Tensor:
    """`x - y`."""
    return ops.subtract(x, y)


@method_and_twin
def multiply(x: Tensor, y: Any, name: str | None = None) -> Tensor:
    """`x * y`."""
    return ops.multiply(x, y)


@method_and_twin
def divide(x: Tensor, y: Any, name: str | None = None) -> Tensor:
    """`x / y`; integers give float32."""
    return ops.divide(x, y)


@method_and_twin
def pow(x: Tensor, y: Any, name: str | None = None) -> Tensor:
    """`x ** y`."""
    return ops.power(x, y)


@method_and_twin
def maximum(x: Tensor, y: Any, name: str | None = None) -> Tensor:
    """The larger of each pair; a tie shares the gradient."""
    return ops.maximum(x, y)


@method_and_twin
def minimum(x: Tensor, y: Any, name: str | None = None) -> Tensor:
    """The smaller of each pair; a tie shares the gradient."""
    return ops.minimum(x, y)


@method_and_twin
def scale(
    x: Tensor,
    scale: Any = 1.0,
    bias: float = 0.0,
    bias_after_scale: bool = True,
    act: str | None = None,
    name: str | None = None,
) -> Tensor:
    """`x * scale + bias`, or `(x + bias) * scale`, in the dtype of `x`."""
    if act is not None:
        raise Unsupported(f"scale: act must be None, got {act!r}")
    return ops.cast(x * scale + bias if bias_after_scale else (x + bias) * scale, x._dtype)


@method_and_twin
def clip(x: Tensor, min: Any = None, max: Any = None, name: str | None = None) -> Tensor:
    """`x` limited to [min, max]. The gradient passes at the bounds."""
    out = ops.copy(x) if min is None else ops.where(x < min, min, x)
    return out if max is None else ops.where(out > max, max, out)
