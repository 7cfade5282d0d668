"""Comparisons, tests, logic and bits.

Shared arguments:
    rtol: The gap that is allowed, as a fraction of `abs(y)`.
    atol: The gap that is allowed on top of that.
    equal_nan: Whether NaN counts as close to NaN.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.writes import in_place
from oarlock._core import dtypes
from oarlock._core.sizes import differ
from oarlock._core.tensor import Tensor
from oarlock._fused.chains import Chained
from oarlock._ops import discrete
from oarlock._ops.complex_parts import imag
from oarlock._typing import NumberLike, TensorLike
from oarlock.tensor._arguments import number
from oarlock.tensor._families import Example, binary, unary
from oarlock.tensor._methods import bind, method, method_and_twin, synonym, twin
from oarlock.tensor._spellings import deliver
from oarlock.tensor.reductions import all

__all__ = [
    "allclose", "bitwise_and", "bitwise_invert", "bitwise_left_shift", "bitwise_not", "bitwise_or",
    "bitwise_right_shift", "bitwise_xor", "eq", "equal", "equal_all", "ge", "greater",
    "greater_equal", "greater_than", "gt", "isclose", "isfinite", "isinf", "isnan", "isneginf",
    "isposinf", "isreal", "le", "less", "less_equal", "less_than", "logical_and", "logical_not",
    "logical_or", "logical_xor", "lt", "ne", "not_equal", "signbit",
]  # fmt: skip


def _truth(x: Any) -> Tensor:
    return ops.cast(ops.operand(x, dtypes.BOOL), dtypes.BOOL)


equal = binary(
    "equal",
    ops.equal,
    "Whether `x == y`, for each pair.",
    Example(x=[1, 2], y=[1, 3], gives=[True, False]),
)
not_equal = binary("not_equal", ops.not_equal, "Whether `x != y`.")
less_than = binary("less_than", ops.less, "Whether `x < y`.")
less_equal = binary("less_equal", ops.less_equal, "Whether `x <= y`.")
greater_than = binary("greater_than", lambda x, y: ops.less(y, x), "Whether `x > y`.")
greater_equal = binary("greater_equal", lambda x, y: ops.less_equal(y, x), "Whether `x >= y`.")

logical_and = binary(
    "logical_and",
    lambda x, y: _truth(x) & _truth(y),
    "Whether both are true.",
    Example(x=[True, False], y=[True, True], gives=[True, False]),
)
logical_or = binary("logical_or", lambda x, y: _truth(x) | _truth(y), "Whether either is true.")
logical_xor = binary("logical_xor", lambda x, y: _truth(x) ^ _truth(y), "Whether just one is true.")
logical_not = unary("logical_not", lambda x: ~_truth(x), "Whether `x` is false or zero.")

isfinite = unary("isfinite", ops.isfinite, "Whether `x` is neither infinite nor NaN.")
isinf = unary("isinf", discrete.isinf, "Whether `x` is infinite.")
isnan = unary("isnan", discrete.isnan, "Whether `x` is NaN.")
isneginf = unary("isneginf", lambda x: discrete.isinf(x) & (x < 0), "Whether `x` is -inf.")
isposinf = unary("isposinf", lambda x: discrete.isinf(x) & (x > 0), "Whether `x` is +inf.")
isreal = unary("isreal", lambda x: imag(x) == 0, "Whether the imaginary part is zero.")
signbit = unary("signbit", discrete.signbit, "Whether the sign bit is set, as it is in -0.0.")


@Chained
def _isclose(x: Tensor, y: Tensor, rtol: Any, atol: Any, *, equal_nan: bool) -> Tensor:
    gap = abs(x - y)
    close = (x == y) | (ops.isfinite(gap) & (gap <= abs(y) * rtol + atol))
    return close | (discrete.isnan(x) & discrete.isnan(y)) if equal_nan else close


@method
def isclose(
    x: Tensor,
    y: Tensor,
    rtol: NumberLike = 1e-05,
    atol: NumberLike = 1e-08,
    equal_nan: bool = False,
    name: str | None = None,
) -> Tensor:
    """Whether `abs(x - y) <= atol + rtol * abs(y)`. An infinity is close only to itself."""
    x, y = (ops.cast(z, dtypes.promote(z._dtype, dtypes.FLOAT64)) for z in ops.promote(x, y))
    return _isclose(x, y, number(rtol), number(atol), equal_nan=equal_nan)


@method
def allclose(
    x: Tensor,
    y: Tensor,
    rtol: NumberLike = 1e-05,
    atol: NumberLike = 1e-08,
    equal_nan: bool = False,
    name: str | None = None,
) -> Tensor:
    """Whether `isclose` holds everywhere, as a 0-D tensor."""
    return all(isclose(x, y, rtol, atol, equal_nan))


@method
def equal_all(x: Tensor, y: Tensor, name: str | None = None) -> Tensor:
    """Whether shapes and elements are the same, as a 0-D tensor."""
    if differ(x._shape, y._shape):
        return ops.full(shape=(), value=False, dtype=dtypes.BOOL)
    if x._shape == y._shape:
        return all(x == y)
    # Sizes that are unknown until the graph runs: compare those, and the part that both have.
    same = ops.full(shape=(), value=True, dtype=dtypes.BOOL)
    for axis, (n, m) in enumerate(zip(x._shape, y._shape, strict=True)):
        same = same & (ops.operand(n, dtypes.INT64) == m)
        x, y = ops.slice_axis(x, axis, None, m), ops.slice_axis(y, axis, None, n)
    return same & all(x == y)


@method
def bitwise_and(
    x: Tensor, y: TensorLike, out: Tensor | None = None, name: str | None = None
) -> Tensor:
    """`x & y`."""
    return deliver(ops.bitwise_and(x, y), out)


@method
def bitwise_or(
    x: Tensor, y: TensorLike, out: Tensor | None = None, name: str | None = None
) -> Tensor:
    """`x | y`."""
    return deliver(ops.bitwise_or(x, y), out)


@method
def bitwise_xor(
    x: Tensor, y: TensorLike, out: Tensor | None = None, name: str | None = None
) -> Tensor:
    """`x ^ y`."""
    return deliver(ops.bitwise_xor(x, y), out)


@method
def bitwise_not(x: Tensor, out: Tensor | None = None, name: str | None = None) -> Tensor:
    """`~x`."""
    return deliver(ops.bitwise_not(x), out)


# These twins are written out because, unlike their functions, they take no `out`.
@twin
def bitwise_and_(x: Tensor, y: TensorLike, name: str | None = None) -> Tensor:
    """`x &= y`."""
    return in_place(bitwise_and)(x, y)


@twin
def bitwise_or_(x: Tensor, y: TensorLike, name: str | None = None) -> Tensor:
    """`x |= y`."""
    return in_place(bitwise_or)(x, y)


@twin
def bitwise_xor_(x: Tensor, y: TensorLike, name: str | None = None) -> Tensor:
    """`x ^= y`."""
    return in_place(bitwise_xor)(x, y)


@twin
def bitwise_not_(x: Tensor, name: str | None = None) -> Tensor:
    """`~x`, written over `x`."""
    return in_place(bitwise_not)(x)


@method_and_twin
def bitwise_left_shift(
    x: Tensor,
    y: TensorLike,
    is_arithmetic: bool = True,
    out: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """`x << y`.

    Args:
        is_arithmetic: No effect: arithmetic and logical shifts to the left are the same.
    """
    return deliver(discrete.left_shift(x, y), out)


@method_and_twin
def bitwise_right_shift(
    x: Tensor,
    y: TensorLike,
    is_arithmetic: bool = True,
    out: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """`x >> y`.

    Args:
        is_arithmetic: Whether copies of the sign bit come in from the left. Else zeros do.
    """
    shift = discrete.right_shift if is_arithmetic else discrete.logical_right_shift
    return deliver(shift(x, y), out)


def _bind_shift(name: str, shift: Callable[..., Tensor]) -> None:
    bind(f"__{name}__", lambda x, y, is_arithmetic=True: shift(x, y, is_arithmetic))
    bind(f"__r{name}__", lambda x, y, is_arithmetic=True: shift(y, x, is_arithmetic))


_bind_shift("lshift", bitwise_left_shift)
_bind_shift("rshift", bitwise_right_shift)

bitwise_invert = synonym("bitwise_invert", bitwise_not)
eq = synonym("eq", equal)
ge = synonym("ge", greater_equal)
greater = synonym("greater", greater_than)
gt = synonym("gt", greater_than)
le = synonym("le", less_equal)
less = synonym("less", less_than)
lt = synonym("lt", less_than)
ne = synonym("ne", not_equal)
