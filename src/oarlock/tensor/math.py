"""Elementwise arithmetic and rounding."""

import functools
from collections.abc import Sequence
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
from oarlock.tensor._arguments import number
from oarlock.tensor._families import binary, unary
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


abs = unary("abs", ops.absolute, "The absolute value.")
neg = unary("neg", ops.negative, "`-x`.")
sign = unary("sign", ops.sign, "-1, 0 or 1; for a complex number, `x / abs(x)`.")
square = unary("square", ops.square, "`x * x`.")
sqrt = unary("sqrt", ops.sqrt, "The square root.")
rsqrt = unary("rsqrt", ops.rsqrt, "`1 / sqrt(x)`.")
reciprocal = unary("reciprocal", lambda x: ops.divide(1, x), "`1 / x`.")
floor = unary("floor", ops.floor, "`x` rounded down.")
ceil = unary("ceil", discrete.ceil, "`x` rounded up.")
frac = unary("frac", _frac, "The fractional part, signed like `x`.")

multiply = binary("multiply", ops.multiply, "`x * y`.")
floor_divide = binary("floor_divide", ops.floor_divide, "`x // y`, which rounds down.")
remainder = binary("remainder", ops.remainder, "`x % y`, signed like `y`.")
pow = binary("pow", lambda x, y: ops.power(x, _whole(y)), "`x ** y`.")
maximum = binary("maximum", ops.maximum, "The larger of each pair; a tie shares the gradient.")
minimum = binary("minimum", ops.minimum, "The smaller of each pair; a tie shares the gradient.")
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
def add(x: Tensor, y: Any, name: str | None = None, *, alpha: Any = 1) -> Tensor:
    """`x + alpha * y`."""
    return ops.add(x, y) if type(alpha) is int and alpha == 1 else _add_scaled(x, y, alpha)


@method_and_twin
def subtract(x: Tensor, y: Any, name: str | None = None, *, alpha: Any = 1) -> Tensor:
    """`x - alpha * y`."""
    return ops.subtract(x, y if type(alpha) is int and alpha == 1 else y * alpha)


@method_and_twin
def divide(
    x: Tensor, y: Any, name: str | None = None, *, rounding_mode: str | None = None
) -> Tensor:
    """`x / y`, which is float32 for integers unless it is rounded: by "trunc" or by "floor"."""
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
def true_divide(input: Tensor, other: Any) -> Tensor:
    """`input / other`."""
    return ops.divide(input, other)


@spellings
def positive(x: Tensor, name: str | None = None) -> Tensor:
    """`x` itself."""
    if x._dtype == dtypes.BOOL:
        raise UnsupportedDtype("positive: needs numbers, got bool")
    return x


@method
def add_n(inputs: Tensor | Sequence[Tensor], name: str | None = None) -> Tensor:
    """The sum of tensors of one shape. 0-D ones may be among tensors of one element."""
    parts = [inputs] if isinstance(inputs, Tensor) else list(inputs)
    widest = max((part._shape for part in parts), key=len, default=())
    is_single = not differ(widest, (1,) * len(widest))
    if not parts or any(differ(x._shape, widest) for x in parts if x.ndim or not is_single):
        got = [list(part._shape) for part in parts]
        raise InvalidArgument(f"add_n: needs tensors of one shape, got {got}")
    return functools.reduce(ops.add, parts) if len(parts) > 1 else ops.copy(parts[0])


@method
def increment(x: Tensor, value: float = 1.0, name: str | None = None) -> Tensor:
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
    scale: Any = 1.0,
    bias: float = 0.0,
    bias_after_scale: bool = True,
    act: str | None = None,
    name: str | None = None,
) -> Tensor:
    """`x * scale + bias`, or `(x + bias) * scale`, in the dtype of `x`; then the activation."""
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
def clip(x: Tensor, min: Any = None, max: Any = None, name: str | None = None) -> Tensor:
    """`x` limited to [min, max]. The gradient passes at the bounds."""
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
def lerp(x: Tensor, y: Tensor, weight: Any, name: str | None = None) -> Tensor:
    """`x + weight * (y - x)`, exact at both ends."""
    near_x = -0.5 < weight < 0.5 if type(weight) in (int, float) else None
    return _lerp(*ops.promote(x, y, weight), near_x=near_x)


@method_and_twin
def trunc(input: Tensor, name: str | None = None) -> Tensor:
    """`input` rounded towards zero."""
    return discrete.trunc(input)


@method_and_twin
def round(x: Tensor, decimals: int = 0, name: str | None = None) -> Tensor:
    """`x` rounded to `decimals` places; a half goes to the even neighbour."""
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
    nan: float = 0.0,
    posinf: float | None = None,
    neginf: float | None = None,
    name: str | None = None,
) -> Tensor:
    """`x` with numbers for NaN and the infinities; by default the largest finite ones."""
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
