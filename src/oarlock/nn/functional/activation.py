"""Activations.

Both sides of a `where` are computed, so a side that could overflow gets a harmless input where it
is not chosen: a zero gradient times infinity would be NaN.

Shared arguments:
    x: A tensor of any shape.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.history import detach
from oarlock._autograd.writes import in_place, overwrite
from oarlock._core import dtypes
from oarlock._core.sizes import differ, positive_axis
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._fused import activations
from oarlock._fused import softmax as fused
from oarlock._fused.chains import Chained
from oarlock._ops.transcendental import expm1
from oarlock._typing import DTypeLike, IntLike, NumberLike
from oarlock.nn.functional._shared import at_least, check_choice, clamp, random_like
from oarlock.nn.functional.norm import channels_are_last
from oarlock.tensor._arguments import one_axis

__all__ = [
    "celu",
    "elu",
    "elu_",
    "gelu",
    "glu",
    "gumbel_softmax",
    "hardshrink",
    "hardsigmoid",
    "hardswish",
    "hardtanh",
    "hardtanh_",
    "leaky_relu",
    "leaky_relu_",
    "log_sigmoid",
    "log_softmax",
    "logsigmoid",
    "maxout",
    "mish",
    "prelu",
    "relu",
    "relu6",
    "relu_",
    "rrelu",
    "selu",
    "sigmoid",
    "silu",
    "softmax",
    "softmax_",
    "softplus",
    "softshrink",
    "softsign",
    "swiglu",
    "swish",
    "tanh",
    "tanh_",
    "tanhshrink",
    "thresholded_relu",
    "thresholded_relu_",
]


def _into(out: Tensor | None, result: Tensor) -> Tensor:
    return result if out is None else overwrite(out, result)


def relu(x: Tensor, name: str | None = None) -> Tensor:
    """`max(x, 0)`.

    Returns:
        A tensor with the shape of `x`.

    Example:
        >>> paddle.nn.functional.relu(paddle.to_tensor([-2.0, 0.0, 3.0])).tolist()
        [0.0, 0.0, 3.0]
    """
    return ops.relu(x)


def relu6(x: Tensor, name: str | None = None) -> Tensor:
    """`x` clipped to `[0, 6]`."""
    return clamp(x, 0.0, 6.0)


@Chained
def _sloped(x: Tensor, slope: Tensor) -> Tensor:
    return ops.where(x > 0, x, x * slope)


def leaky_relu(x: Tensor, negative_slope: NumberLike = 0.01, name: str | None = None) -> Tensor:
    """`x` above zero, and `negative_slope * x` elsewhere.

    Args:
        negative_slope: The factor on what is below zero.

    Returns:
        A tensor with the shape of `x`.

    Example:
        >>> x = paddle.to_tensor([-2.0, 3.0])
        >>> paddle.nn.functional.leaky_relu(x, negative_slope=0.25).tolist()
        [-0.5, 3.0]
    """
    if isinstance(negative_slope, Tensor):
        return _sloped(x, negative_slope)
    return activations.leaky_relu(*ops.promote(x, negative_slope))


def prelu(x: Tensor, weight: Tensor, data_format: str = "NCHW", name: str | None = None) -> Tensor:
    """`leaky_relu` with one learnt slope, or one for each channel.

    Args:
        weight: The slopes below zero, of shape `[1]` or `[channels]`.
        data_format: Where the channels are: on axis 1 for "NC", "NCL", "NCHW" and "NCDHW", and last
            for "NLC", "NHWC" and "NDHWC".
    """
    axis = x.ndim - 1 if channels_are_last(data_format, "prelu") else 1
    if weight._shape in ((), (1,)):
        return _sloped(x, ops.reshape(weight, shape=()))
    if x.ndim < 2 or differ(weight._shape, (x._shape[axis],)):
        raise InvalidArgument(
            f"prelu: needs one slope, or one for each channel of {list(x._shape)}, "
            f"got shape {list(weight._shape)}"
        )
    return _sloped(x, ops.reshape(weight, shape=(-1, *[1] * (x.ndim - axis - 1))))


@Chained
def _rrelu(x: Tensor, slope: Any) -> Tensor:
    return ops.where(x >= 0, x, x * slope)


def rrelu(
    x: Tensor,
    lower: float = 1 / 8,
    upper: float = 1 / 3,
    training: bool = True,
    name: str | None = None,
) -> Tensor:
    """`leaky_relu` with a random slope for each element.

    Args:
        lower, upper: A bound of the slopes, which are uniform. Needs `0 <= lower <= upper <= 1`.
        training: Whether slopes are drawn. Otherwise each is the mean of the bounds.
    """
    if not 0 <= lower <= upper <= 1:
        raise InvalidArgument(f"rrelu: needs 0 <= lower <= upper <= 1, got {lower} and {upper}")
    slope = random_like(x) * (upper - lower) + lower if training else (lower + upper) / 2
    return _rrelu(x, slope)


@Chained
def _thresholded_relu(x: Tensor, threshold: Any, value: Any) -> Tensor:
    return ops.where(x > threshold, x, value)


def thresholded_relu(
    x: Tensor, threshold: float = 1.0, value: float = 0.0, name: str | None = None
) -> Tensor:
    """`x` above `threshold`, and `value` elsewhere.

    Args:
        threshold: Elements above it pass unchanged.
        value: What the others become.
    """
    return _thresholded_relu(x, threshold, value)


@Chained
def _elu(x: Tensor, alpha: Any) -> Tensor:
    return ops.where(x > 0, x, alpha * expm1(ops.where(x > 0, 0, x)))


def elu(x: Tensor, alpha: float = 1.0, name: str | None = None) -> Tensor:
    """`x` above zero, and `alpha * (exp(x) - 1)` elsewhere.

    Args:
        alpha: How far below zero the result can go.
    """
    return _elu(x, alpha)


@Chained
def _celu(x: Tensor, alpha: Any) -> Tensor:
    return ops.where(x > 0, x, alpha * expm1(ops.where(x > 0, 0, x) / alpha))


def celu(x: Tensor, alpha: float = 1.0, name: str | None = None) -> Tensor:
    """`x` above zero, and `alpha * (exp(x / alpha) - 1)` elsewhere."""
    if alpha == 0:
        raise ZeroDivisionError("celu: alpha must not be zero")
    return _celu(x, alpha)


@Chained
def _selu(x: Tensor, scale: Any, alpha: Any) -> Tensor:
    return scale * elu(x, alpha)


def selu(
    x: Tensor,
    scale: float = 1.0507009873554805,
    alpha: float = 1.6732632423543772,
    name: str | None = None,
) -> Tensor:
    """`scale * elu(x, alpha)`, where `scale` must exceed 1 and `alpha` must not be negative."""
    if scale <= 1 or alpha < 0:
        raise InvalidArgument(f"selu: needs scale > 1 and alpha >= 0, got {scale} and {alpha}")
    return _selu(x, scale, alpha)


@Chained
def _gelu_by_tanh(x: Tensor) -> Tensor:
    return 0.5 * x * (1 + ops.tanh(math.sqrt(2 / math.pi) * x * (1 + 0.044715 * x * x)))


def gelu(x: Tensor, approximate: bool | str = False, name: str | None = None) -> Tensor:
    """`x` times the standard normal distribution function of `x`.

    Args:
        approximate: True or "tanh" takes the usual approximation by `tanh`, and False or "none" the
            exact function.

    Returns:
        A tensor with the shape of `x`.

    Example:
        >>> y = paddle.nn.functional.gelu(paddle.to_tensor([-1.0, 0.0, 1.0]))
        >>> [round(value, 3) for value in y.tolist()]
        [-0.159, 0.0, 0.841]
    """
    check_choice("gelu", "approximate", approximate, (False, True, "none", "tanh"))
    if approximate in (False, "none"):
        return ops.gelu(x)
    return _gelu_by_tanh(x)


def sigmoid(x: Tensor, name: str | None = None, *, out: Tensor | None = None) -> Tensor:
    """`1 / (1 + exp(-x))`.

    Returns:
        A tensor with the shape of `x`, and values between 0 and 1.

    Example:
        >>> y = paddle.nn.functional.sigmoid(paddle.to_tensor([-2.0, 0.0, 2.0]))
        >>> [round(value, 2) for value in y.tolist()]
        [0.12, 0.5, 0.88]
    """
    return _into(out, ops.sigmoid(x))


def tanh(x: Tensor, name: str | None = None, *, out: Tensor | None = None) -> Tensor:
    """The hyperbolic tangent.

    Returns:
        A tensor with the shape of `x`, and values between -1 and 1.

    Example:
        >>> y = paddle.nn.functional.tanh(paddle.to_tensor([-1.0, 0.0, 9.0]))
        >>> [round(value, 2) for value in y.tolist()]
        [-0.76, 0.0, 1.0]
    """
    return _into(out, ops.tanh(x))


def silu(x: Tensor, inplace: bool = False, name: str | None = None) -> Tensor:
    """`x * sigmoid(x)`."""
    return _silu_in_place(x) if inplace else ops.silu(x)


def swish(x: Tensor, name: str | None = None) -> Tensor:
    """`x * sigmoid(x)`."""
    return ops.silu(x)


def hardswish(x: Tensor, name: str | None = None) -> Tensor:
    """`x * relu6(x + 3) / 6`."""
    return ops.hardswish(x)


@Chained
def _hardsigmoid(x: Tensor, slope: Any, offset: Any) -> Tensor:
    return clamp(x * slope + offset, 0.0, 1.0)


def hardsigmoid(
    x: Tensor, slope: float = 0.1666667, offset: float = 0.5, name: str | None = None
) -> Tensor:
    """`slope * x + offset`, clipped to `[0, 1]`."""
    return _hardsigmoid(x, slope, offset)


def hardtanh(
    x: Tensor, min: NumberLike = -1.0, max: NumberLike = 1.0, name: str | None = None
) -> Tensor:
    """`x` clipped to `[min, max]`.

    Args:
        min, max: A bound of the result. There is no gradient at it.
    """
    return clamp(x, min, max)


@Chained
def _hardshrink(x: Tensor, threshold: Any) -> Tensor:
    return ops.where(abs(x) <= threshold, 0, x)


def hardshrink(x: Tensor, threshold: float = 0.5, name: str | None = None) -> Tensor:
    """Zero within `threshold` of zero, and `x` elsewhere."""
    return _hardshrink(x, threshold)


@Chained
def _softshrink(x: Tensor, threshold: Any) -> Tensor:
    return ops.where(abs(x) <= threshold, 0, x - threshold * ops.sign(x))


def softshrink(x: Tensor, threshold: float = 0.5, name: str | None = None) -> Tensor:
    """`x` moved towards zero by at most `threshold`."""
    if threshold < 0:
        raise InvalidArgument(f"softshrink: threshold must not be negative, got {threshold}")
    return _softshrink(x, threshold)


@Chained
def _tanhshrink(x: Tensor) -> Tensor:
    return x - ops.tanh(x)


def tanhshrink(x: Tensor, name: str | None = None) -> Tensor:
    """`x - tanh(x)`."""
    return _tanhshrink(x)


@Chained
def _softsign(x: Tensor) -> Tensor:
    return x / (1 + abs(x))


def softsign(x: Tensor, name: str | None = None) -> Tensor:
    """`x / (1 + |x|)`."""
    return _softsign(x)


def log_sigmoid(x: Tensor, name: str | None = None) -> Tensor:
    """`log(sigmoid(x))` without overflow."""
    return activations.log_sigmoid(ops.floating(x))


logsigmoid = log_sigmoid


@Chained
def _softplus(x: Tensor, beta: Any, threshold: Any) -> Tensor:
    scaled = x * beta
    return ops.where(scaled > threshold, x, log_sigmoid(-scaled) / -beta)


def softplus(x: Tensor, beta: float = 1, threshold: float = 20, name: str | None = None) -> Tensor:
    """`log(1 + exp(beta * x)) / beta`, a smooth `relu`.

    Args:
        beta: A larger one makes the bend sharper.
        threshold: Where `beta * x` exceeds it, the result is `x` itself.
    """
    return _softplus(x, beta, threshold)


@Chained
def _mish(x: Tensor) -> Tensor:
    return x * ops.tanh(softplus(x))


def mish(x: Tensor, name: str | None = None) -> Tensor:
    """`x * tanh(softplus(x))`."""
    return _mish(x)


def _normalised(function: Callable[..., Tensor], x: Tensor, axis: Any, dtype: Any) -> Tensor:
    if not isinstance(x, Tensor):
        raise InvalidArgument(f"{function.__name__}: needs a tensor, got {type(x).__name__}")
    x = ops.floating(x if dtype is None else ops.cast(x, dtypes.to_numpy(dtype)))
    axis = one_axis(-1 if axis is None else axis, x.ndim, function.__name__)
    if x.ndim:
        return function(x, axis=axis)
    return ops.copy(ops.reshape(function(ops.reshape(x, shape=(1,)), axis=0), shape=()))


def softmax(
    x: Tensor,
    axis: IntLike = -1,
    dtype: DTypeLike | None = None,
    name: str | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """`exp(x)`, scaled to sum to one along `axis`.

    Args:
        axis: The axis of the classes. A negative one counts from the end.
        dtype: The type that `x` is converted to first, which is also the result's.

    Returns:
        Probabilities, with the shape of `x`.

    Example:
        >>> y = paddle.nn.functional.softmax(paddle.to_tensor([1.0, 2.0, 3.0]))
        >>> [round(value, 2) for value in y.tolist()]
        [0.09, 0.24, 0.67]
    """
    return _into(out, _normalised(fused.softmax, x, axis, dtype))


def log_softmax(
    x: Tensor, axis: IntLike = -1, dtype: DTypeLike | None = None, name: str | None = None
) -> Tensor:
    """`log(softmax(x))` without underflow. See `paddle.nn.functional.softmax`.

    Returns:
        Log-probabilities, with the shape of `x`.

    Example:
        >>> y = paddle.nn.functional.log_softmax(paddle.to_tensor([0.0, 1000.0]))
        >>> round(y[0].item())
        -1000
    """
    return _normalised(fused.log_softmax, x, axis, dtype)


def gumbel_softmax(
    x: Tensor,
    temperature: NumberLike = 1.0,
    hard: bool = False,
    axis: int = -1,
    name: str | None = None,
) -> Tensor:
    """A random choice among classes, softened so that it has a gradient.

    Args:
        x: The logits of the classes.
        temperature: Positive. The smaller it is, the nearer the result is to one-hot.
        hard: Whether the result is one-hot. It keeps the gradient of the soft one.
        axis: The axis of the classes.
    """
    if temperature <= 0:
        raise InvalidArgument(f"gumbel_softmax: temperature must be positive, got {temperature}")
    uniform = ops.uniform(ops.draw_key(), shape=x._shape, dtype=dtypes.FLOAT64)
    noise = ops.cast(-ops.log(-ops.log(at_least(uniform, 1e-300))), x._dtype)
    soft = softmax((x + noise) / temperature, axis)
    if not hard or not x.ndim:
        return soft
    axis = positive_axis(axis, x.ndim, "gumbel_softmax")
    classes = ops.arange(shape=(x._shape[axis], *[1] * (x.ndim - axis - 1)))
    chosen = ops.argmax(soft, axis=axis, keepdim=True) == classes
    return ops.cast(chosen, x._dtype) + (soft - detach(soft))


def _halves(x: Tensor, axis: int, caller: str) -> tuple[Tensor, Tensor]:
    axis = one_axis(axis, x.ndim, caller)
    if not x.ndim or differ(x._shape[axis] % 2, 0):
        raise InvalidArgument(f"{caller}: axis {axis} must be even, got shape {list(x._shape)}")
    half = x._shape[axis] // 2
    return ops.slice_axis(x, axis, None, half), ops.slice_axis(x, axis, half, None)


@Chained
def _glu(values: Tensor, gates: Tensor) -> Tensor:
    return values * ops.sigmoid(gates)


def glu(x: Tensor, axis: int = -1, name: str | None = None) -> Tensor:
    """The first half of `axis` times the sigmoid of the second.

    Args:
        x: A tensor whose size along `axis` is even.
    """
    values, gates = _halves(x, axis, "glu")
    return _glu(values, gates)


@Chained
def _swiglu(gates: Tensor, values: Tensor) -> Tensor:
    return ops.silu(gates) * values


def swiglu(x: Tensor, y: Tensor | None = None, name: str | None = None) -> Tensor:
    """`silu(x) * y`. Without `y`, the two are the halves of the last axis.

    Args:
        x: The gates; or without `y`, the gates and then the values.
    """
    gates, values = _halves(x, -1, "swiglu") if y is None else (x, y)
    return _swiglu(gates, values)


def maxout(x: Tensor, groups: int, axis: int = 1, name: str | None = None) -> Tensor:
    """The largest of each `groups` neighbouring channels.

    Args:
        x: A tensor whose size along `axis` is a multiple of `groups`.
        groups: How many channels become one.
        axis: The axis of the channels.
    """
    axis, shape = positive_axis(axis, x.ndim, "maxout"), x._shape
    if not shape or groups < 1 or differ(shape[axis] % groups, 0):
        raise InvalidArgument(
            f"maxout: groups must divide axis {axis} of shape {list(shape)}, got {groups}"
        )
    split = (*shape[:axis], shape[axis] // groups, groups, *shape[axis + 1 :])
    return ops.max_(ops.reshape(x, shape=split), axes=(axis + 1,))


elu_, hardtanh_, leaky_relu_ = in_place(elu), in_place(hardtanh), in_place(leaky_relu)
relu_, softmax_, tanh_ = in_place(relu), in_place(softmax), in_place(tanh)
thresholded_relu_, _silu_in_place = in_place(thresholded_relu), in_place(swish)
