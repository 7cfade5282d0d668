"""Small pieces that activations, losses and common layers share."""

from typing import Any

from oarlock import _ops as ops
from oarlock._core.sizes import Shape, differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._fused import activations
from oarlock._fused.chains import Chained, magnitudes, squares


def check_choice(caller: str, option: str, value: Any, choices: tuple[Any, ...]) -> None:
    if value not in choices:
        raise InvalidArgument(f"{caller}: {option} must be one of {choices}, got {value!r}")


def check_shape(caller: str, role: str, x: Tensor, shape: Shape) -> None:
    if differ(x._shape, shape):
        raise InvalidArgument(
            f"{caller}: {role} must have shape {list(shape)}, got {list(x._shape)}"
        )


def clamp(x: Tensor, low: Any, high: Any) -> Tensor:
    """`x` within the bounds, with no gradient at them."""
    # The fused op takes numbers, so bounds that are tensors go through its definition.
    numbers = not isinstance(low, Tensor) and not isinstance(high, Tensor)
    return (activations.clamp if numbers else activations.clamp.op.composite)(
        *ops.promote(x, low, high)
    )  # type: ignore[misc]


@Chained
def at_least(x: Tensor, low: Any) -> Tensor:
    return ops.where(x < low, low, x)


def random_like(x: Tensor, shape: Shape | None = None) -> Tensor:
    """Uniform in [0, 1), in the dtype of `x`."""
    return ops.uniform(ops.draw_key(), shape=x._shape if shape is None else shape, dtype=x._dtype)


def vector_norm(x: Tensor, p: float, axis: int, keepdim: bool = False) -> Tensor:
    """The p-norm along `axis`, with a gradient of zero at the zero vector."""
    over: dict[str, Any] = {"axes": (axis,) if x.ndim else (), "keepdim": keepdim}
    if p == 0:
        return ops.sum_(ops.cast(x != 0, x._dtype), **over)
    if p == 1:
        return magnitudes.sum(x, **over)
    if abs(p) == float("inf"):
        return (ops.max_ if p > 0 else ops.min_)(abs(x), **over)
    return root(squares.sum(x, **over) if p == 2 else ops.sum_(abs(x) ** p, **over), p)


@Chained
def _root(total: Tensor, *, p: float) -> Tensor:
    empty = total == 0
    safe = ops.where(empty, 1, total)
    return ops.where(empty, 0, ops.sqrt(safe) if p == 2 else safe ** (1 / p))


def root(total: Tensor, p: float) -> Tensor:
    """`total ** (1 / p)`, with a gradient of zero at zero, where the slope is infinite."""
    if p == 1:
        return total
    return _root(total, p=p)
