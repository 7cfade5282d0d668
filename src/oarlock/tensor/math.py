"""Elementwise arithmetic and rounding.

Shared arguments:
    y, other: A tensor or a number. The two operands broadcast together.
    alpha: A factor for `y`.
"""

from __future__ import annotations

import functools
import operator
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.writes import in_place, overwrite
from oarlock._core import dtypes
from oarlock._core.context import has_values, is_recording, recording
from oarlock._core.sizes import Symbol, differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported, UnsupportedDtype
from oarlock._fused import activations
from oarlock._fused.chains import Chained
from oarlock._ops import discrete
from oarlock._ops.complex_parts import from_parts, imag, real
from oarlock._typing import NumberLike, TensorLike, Tensors
from oarlock.tensor._arguments import number
from oarlock.tensor._families import Example, binary, unary
from oarlock.tensor._methods import method, method_and_twin, synonym, twin
from oarlock.tensor._spellings import spellings

__all__ = [
    "abs", "add", "add_n", "ceil", "clamp", "clip", "copysign", "div", "divide", "floor",
    "floor_divide", "floor_mod", "fmax", "fmin", "frac", "frexp", "gcd", "heaviside", "increment",
    "lcm", "ldexp", "lerp", "maximum", "minimum", "mod", "mul", "multiply", "nan_to_num", "neg",
    "negative", "nextafter", "positive", "pow", "reciprocal", "remainder", "round", "rsqrt",
    "scale", "sgn", "sign", "sqrt", "square", "sub", "subtract", "true_divide", "trunc",
]  # fmt: skip


@Chained
def _fmax(x: Tensor, y: Any) -> Tensor:
    x, y = ops.promote(x, y)
    return ops.where((x >= y) | discrete.isnan(y), x, y)


@Chained
def _fmin(x: Tensor, y: Any) -> Tensor:
    x, y = ops.promote(x, y)
    return ops.where((x <= y) | discrete.isnan(y), x, y)


@Chained
def _heaviside(x: Tensor, y: Any) -> Tensor:
    x, y = ops.promote(x, y)
    return ops.where(x == 0, y, ops.where(x < 0, 0, ops.real_sign(x)))


@Chained
def _ldexp(x: Tensor, y: Any) -> Tensor:
    x, y = map(ops.floating, ops.promote(x, y))
    half = ops.where(ops.isfinite(y), ops.floor(y / 2), 0)
    return x * 2**half * 2 ** (y - half)  # 2 ** y alone could overflow where this does not


@Chained
def _frac(x: Tensor) -> Tensor:
    return x - discrete.trunc(x)


abs = unary("abs", ops.absolute, "The absolute value.", Example(x=[-3, 0, 2], gives=[3, 0, 2]))
neg = unary("neg", ops.negative, "`-x`.")
sign = unary(
    "sign",
    ops.sign,
    "-1, 0 or 1; for a complex number, `x / abs(x)`.",
    Example(x=[-3, 0, 2], gives=[-1, 0, 1]),
)
square = unary("square", ops.square, "`x * x`.", Example(x=[-3, 2], gives=[9, 4]))
sqrt = unary("sqrt", ops.sqrt, "The square root.", Example(x=[2.0, 9.0], gives=[1.414, 3.0]))
rsqrt = unary("rsqrt", ops.rsqrt, "`1 / sqrt(x)`.", Example(x=[0.25, 4.0], gives=[2.0, 0.5]))
reciprocal = unary("reciprocal", lambda x: ops.divide(1, x), "`1 / x`.")
floor = unary("floor", ops.floor, "`x` rounded down.", Example(x=[-1.5, 1.5], gives=[-2.0, 1.0]))
ceil = unary("ceil", discrete.ceil, "`x` rounded up.")
frac = unary("frac", _frac, "The fractional part, signed like `x`.")

multiply = binary(
    "multiply", ops.multiply, "`x * y`.", Example(x=[1, 2], y=[[1], [10]], gives=[[1, 2], [10, 20]])
)
floor_divide = binary("floor_divide", ops.floor_divide, "`x // y`, which rounds down.")
remainder = binary("remainder", ops.remainder, "`x % y`, signed like `y`.")
pow = binary(
    "pow", lambda x, y: ops.power(x, _whole(y)), "`x ** y`.", Example(x=[2, 3], y=2, gives=[4, 9])
)
maximum = binary(
    "maximum",
    ops.maximum,
    "The larger of each pair; a tie shares the gradient.",
    Example(x=[1, 5], y=[3, 2], gives=[3, 5]),
)
minimum = binary(
    "minimum",
    ops.minimum,
    "The smaller of each pair; a tie shares the gradient.",
    Example(x=[1, 5], y=[3, 2], gives=[1, 2]),
)
fmax = binary("fmax", _fmax, "The larger of each pair, ignoring NaN.")
fmin = binary("fmin", _fmin, "The smaller of each pair, ignoring NaN.")
heaviside = binary("heaviside", _heaviside, "0 where `x` is negative, 1 where positive, else `y`.")
copysign = binary("copysign", discrete.copysign, "The magnitude of `x` with the sign of `y`.")
nextafter = binary("nextafter", discrete.nextafter, "The float next to `x` towards `y`.")
ldexp = binary("ldexp", _ldexp, "`x * 2 ** y`.")
gcd = binary("gcd", discrete.gcd, "The greatest common divisor.")
lcm = binary("lcm", discrete.lcm, "The least common multiple.")


@Chained
def _add_scaled(x: Tensor, y: Any, alpha: Any) -> Tensor:
    return ops.add(x, y * alpha)


@method_and_twin
def add(x: Tensor, y: TensorLike, name: str | None = None, *, alpha: NumberLike = 1) -> Tensor:
    """`x + alpha * y`.

    Args:
        x: A tensor of any shape.

    Returns:
        A tensor of the shape that `x` and `y` broadcast to, in their common dtype.

    Example:
        >>> x, y = paddle.to_tensor([[10], [20]]), paddle.to_tensor([1, 2])
        >>> paddle.add(x, y).tolist()
        [[11, 12], [21, 22]]
    """
    return ops.add(x, y) if type(alpha) is int and alpha == 1 else _add_scaled(x, y, alpha)


@method_and_twin
def subtract(x: Tensor, y: TensorLike, name: str | None = None, *, alpha: NumberLike = 1) -> Tensor:
    """`x - alpha * y`."""
    return ops.subtract(x, y if type(alpha) is int and alpha == 1 else operator.mul(y, alpha))


@method_and_twin
def divide(
    x: Tensor, y: TensorLike, name: str | None = None, *, rounding_mode: str | None = None
) -> Tensor:
    """`x / y`.

    Args:
        x: A tensor of any shape.
        rounding_mode: "trunc" rounds the quotient towards zero, and "floor" rounds it down.

    Returns:
        A tensor of the shape that `x` and `y` broadcast to. Integers give float32, unless they are
        rounded.

    Example:
        >>> x, y = paddle.to_tensor([7, -7]), paddle.to_tensor(2)
        >>> x.divide(y).tolist(), x.divide(y, rounding_mode="floor").tolist()
        ([3.5, -3.5], [3, -4])
    """
    if rounding_mode is None:
        return ops.divide(x, y)
    if rounding_mode not in ("floor", "trunc"):
        raise InvalidArgument(
            f"divide: rounding_mode must be None, 'trunc' or 'floor', got {rounding_mode!r}"
        )
    x, y = ops.promote(x, y)
    if rounding_mode == "floor":
        return x // y
    if dtypes.is_inexact(x._dtype):
        return discrete.trunc(x / y)
    return x // y + (((x < 0) != (y < 0)) & (x % y != 0))


@method
def true_divide(input: Tensor, other: TensorLike) -> Tensor:
    """`input / other`."""
    return ops.divide(input, other)


@spellings
def positive(x: Tensor, name: str | None = None) -> Tensor:
    """`x` itself."""
    if x._dtype == dtypes.BOOL:
        raise UnsupportedDtype("positive: needs numbers, got bool")
    return x


@method
def add_n(inputs: Tensors, name: str | None = None) -> Tensor:
    """The elementwise sum of several tensors.

    Args:
        inputs: A list of tensors of one shape, or one tensor. They do not broadcast, except that
            0-D ones may stand among tensors of one element.

    Returns:
        A new tensor of that shape.

    Example:
        >>> parts = [paddle.to_tensor([1, 2]), paddle.to_tensor([10, 20])]
        >>> paddle.add_n(parts).tolist()
        [11, 22]
    """
    parts = [inputs] if isinstance(inputs, Tensor) else list(inputs)
    widest = max((part._shape for part in parts), key=len, default=())
    is_single = not differ(widest, (1,) * len(widest))
    if not parts or any(differ(x._shape, widest) for x in parts if x.ndim or not is_single):
        got = [list(part._shape) for part in parts]
        raise InvalidArgument(f"add_n: needs tensors of one shape, got {got}")
    return functools.reduce(ops.add, parts) if len(parts) > 1 else ops.copy(parts[0])


@method
def increment(x: Tensor, value: NumberLike = 1.0, name: str | None = None) -> Tensor:
    """Add `value` to the one element of `x`, in place."""
    if any(differ(size, 1) for size in x._shape):
        raise InvalidArgument(f"increment: needs one element, got shape {list(x._shape)}")
    with recording(is_recording() and not x.is_leaf):  # a counter stays the leaf that it is
        return overwrite(x, x + (value if dtypes.is_inexact(x._dtype) else int(value)))


_ACTIVATIONS = {"relu": ops.relu, "sigmoid": ops.sigmoid, "tanh": ops.tanh, "gelu": ops.gelu}


def _whole(value: Any) -> Any:
    """A whole float as an int, so that arithmetic on integers stays exact."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


@Chained
def _scale(x: Tensor, scale: Any, bias: Any, *, after: bool) -> Tensor:
    return x * scale + bias if after else (x + bias) * scale


@method_and_twin
def scale(
    x: Tensor,
    scale: NumberLike = 1.0,
    bias: NumberLike = 0.0,
    bias_after_scale: bool = True,
    act: str | None = None,
    name: str | None = None,
) -> Tensor:
    """`x * scale + bias`, in the dtype of `x`.

    Args:
        scale: The factor: a number, or a tensor of one element.
        bias: The number to add.
        bias_after_scale: With False it computes `(x + bias) * scale`.
        act: An activation for the result: "relu", "sigmoid", "tanh" or "gelu".
    """
    if act is not None and act not in _ACTIVATIONS:
        raise Unsupported(f"scale: act must be None or one of {list(_ACTIVATIONS)}, got {act!r}")
    if isinstance(scale, Tensor):
        scale = ops.reshape(scale, shape=())
    if not dtypes.is_inexact(x._dtype):
        scale, bias = _whole(scale), _whole(bias)
    out = ops.cast(_scale(x, scale, bias, after=bias_after_scale), x._dtype)
    return out if act is None else _ACTIVATIONS[act](out)


def _bound(value: Any, x: Tensor) -> Any:
    """A limit of `clip`. A tensor of one element counts as a number."""
    if value is None or type(value) in (int, float):
        return value
    if not isinstance(value, Tensor):
        return value if isinstance(value, Symbol) or np.ndim(value) else number(value)
    if value.ndim > x.ndim and value._shape == (1,):
        value = ops.reshape(value, shape=())
    return ops.cast(value, x._dtype) if dtypes.is_inexact(x._dtype) else value


@Chained
def _clip(x: Tensor, low: Any, high: Any) -> Tensor:
    if x._dtype.kind in "iu" and {type(low), type(high)} == {int} and has_values():
        return activations.clamp(*ops.promote(x, low, high))  # which differs only in its gradient
    out = x if low is None else ops.where(x < low, low, x)
    out = out if high is None else ops.where(out > high, high, out)
    return ops.copy(x) if out is x else out


@method
def clip(
    x: Tensor, min: TensorLike | None = None, max: TensorLike | None = None, name: str | None = None
) -> Tensor:
    """`x` limited to the range from `min` to `max`. The gradient passes within it, and at its ends.

    Args:
        x: A tensor of any shape.
        min, max: A bound: a number, or a tensor that broadcasts with `x`. None leaves that side
            open.

    Returns:
        A new tensor with the shape of `x`, or the one that it broadcasts to with the bounds.

    Example:
        >>> x = paddle.to_tensor([-2.0, 0.5, 3.0])
        >>> paddle.clip(x, 0, 1).tolist(), x.clip(min=0).tolist()
        ([0.0, 0.5, 1.0], [0.0, 0.5, 3.0])
    """
    low, high = _bound(min, x), _bound(max, x)
    if isinstance(low, int | float) and isinstance(high, int | float) and low > high:
        raise InvalidArgument(f"clip: min must not exceed max, got {low} and {high}")
    return _clip(x, low, high)


@twin
@in_place
@functools.wraps(clip.__wrapped__)  # type: ignore[attr-defined]
def clip_(x: Tensor, *args: Any, **kwargs: Any) -> Tensor:
    return ops.cast(clip(x, *args, **kwargs), x._dtype)  # integers stay integers


@Chained
def _lerp(x: Tensor, y: Tensor, weight: Tensor, *, near_x: Any) -> Tensor:
    if near_x is None:
        return ops.where(
            ops.absolute(weight) < 0.5, *(_lerp(x, y, weight, near_x=end) for end in (1, 0))
        )
    return x + weight * (y - x) if near_x else y - (y - x) * (1 - weight)


@method_and_twin
def lerp(x: Tensor, y: Tensor, weight: NumberLike | np.ndarray, name: str | None = None) -> Tensor:
    """`x + weight * (y - x)`, exact at both ends.

    Args:
        weight: How far to go from `x` towards `y`: a number, or a tensor that broadcasts.
    """
    near_x = -0.5 < weight < 0.5 if type(weight) in (int, float) else None
    return _lerp(*ops.promote(x, y, weight), near_x=near_x)


@method_and_twin
def trunc(input: Tensor, name: str | None = None) -> Tensor:
    """`input` rounded towards zero."""
    return discrete.trunc(input)


@method_and_twin
def round(x: Tensor, decimals: int = 0, name: str | None = None) -> Tensor:
    """`x` rounded to the nearest. A half goes to the even neighbour.

    Args:
        decimals: The decimal places to keep. -1 rounds to tens, -2 to hundreds, and so on.
    """
    if not decimals or (decimals > 0 and not dtypes.is_inexact(x._dtype)):
        return discrete.rint(x)
    wide = ops.cast(
        x, dtypes.promote(x._dtype, dtypes.FLOAT32 if x._dtype.kind != "i" else dtypes.FLOAT64)
    )
    if decimals < 0:
        return ops.cast(discrete.rint(wide / 10.0**-decimals) * 10.0**-decimals, x._dtype)
    rounded = discrete.rint(wide * 10.0**decimals) / 10.0**decimals
    return ops.cast(ops.where(ops.isfinite(rounded), rounded, wide), x._dtype)


@method
def frexp(x: Tensor, name: str | None = None) -> tuple[Tensor, Tensor]:
    """The mantissa, of magnitude in [0.5, 1), and the exponent of 2; both in the dtype of `x`."""
    exponent = discrete.binary_exponent(x)
    return _ldexp(x, -exponent), exponent


@Chained
def _nan_to_num(x: Tensor, nan: Any, low: Any, high: Any) -> Tensor:
    finite = ops.where(discrete.isinf(x), ops.where(x > 0, ops.operand(high, x._dtype), low), x)
    return ops.where(discrete.isnan(x), nan, finite)


@method_and_twin
def nan_to_num(
    x: Tensor,
    nan: NumberLike = 0.0,
    posinf: NumberLike | None = None,
    neginf: NumberLike | None = None,
    name: str | None = None,
) -> Tensor:
    """`x` with numbers in place of NaN and the infinities.

    Args:
        nan: What replaces NaN.
        posinf: What replaces +inf. None means the largest finite number of the dtype.
        neginf: What replaces -inf. None means the most negative one.
    """
    if x._dtype.kind == "c":
        return from_parts(*[nan_to_num(part(x), nan, posinf, neginf) for part in (real, imag)])
    if not dtypes.is_inexact(x._dtype):
        return ops.copy(x)
    largest = float(dtypes.float_limits(x._dtype).max)
    high, low = largest if posinf is None else posinf, -largest if neginf is None else neginf
    return _nan_to_num(x, nan, low, high)


clamp = synonym("clamp", clip)
div = synonym("div", divide)
floor_mod = synonym("floor_mod", remainder)
mod = synonym("mod", remainder)
mul = synonym("mul", multiply)
negative = synonym("negative", neg)
sgn = synonym("sgn", sign)
sub = synonym("sub", subtract)
