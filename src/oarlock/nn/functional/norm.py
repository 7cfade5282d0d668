"""Normalisation by batch, layer, group, instance, neighbourhood and vector norm.

Shared arguments:
    weight: The factor on each channel of the result. None means ones.
    bias: What is then added to each channel. None means zeros.
    epsilon, eps: Added to the variance, so that nothing is divided by zero.
    normalized_shape: The sizes of the trailing axes that are normalised together. One integer means
        the last axis.
    data_format: Where the channels are: on axis 1 for "NC", "NCL", "NCHW" and "NCDHW", and last for
        "NLC", "NHWC" and "NDHWC".
"""

from __future__ import annotations

from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.reruns import advance
from oarlock._autograd.writes import overwrite
from oarlock._backends.arrays import is_narrow_float
from oarlock._backends.windows import Window
from oarlock._core import dtypes
from oarlock._core.context import building, recording
from oarlock._core.sizes import Shape, differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, UnsupportedDtype
from oarlock._fused import norms, sample_norms
from oarlock._fused.sample_norms import at_least_float32
from oarlock._ops import regions
from oarlock._typing import IntLike, ShapeLike
from oarlock.nn.functional._shared import vector_norm
from oarlock.nn.functional._windows import channels_back
from oarlock.tensor._arguments import integers, one_axis

__all__ = [
    "batch_norm",
    "group_norm",
    "instance_norm",
    "layer_norm",
    "local_response_norm",
    "normalize",
    "rms_norm",
]

# Any rank goes with any of these: a format only tells where the channels are.
_CHANNELS_LAST = dict.fromkeys(["NC", "NCL", "NCHW", "NCDHW"], False)
_CHANNELS_LAST |= dict.fromkeys(["NLC", "NHWC", "NDHWC"], True)


def channels_are_last(data_format: str, caller: str) -> bool:
    """Reads a `data_format` of any rank."""
    last = _CHANNELS_LAST.get(data_format)
    if last is None:
        raise InvalidArgument(
            f"{caller}: data_format must be one of {', '.join(_CHANNELS_LAST)}, got {data_format!r}"
        )
    return last


def _check_floats(x: Tensor, caller: str) -> None:
    if not isinstance(x, Tensor):
        raise InvalidArgument(f"{caller}: needs a tensor, got {type(x).__name__}")
    if not dtypes.is_floating(x._dtype):
        raise UnsupportedDtype(f"{caller}: needs floats, got {x._dtype}")


def _by_channel(x: Tensor, data_format: str, caller: str) -> tuple[Tensor, bool]:
    """`x` as [N, C, ...], and whether its channels were last."""
    _check_floats(x, caller)
    if len(x._shape) < 2:
        raise InvalidArgument(f"{caller}: needs a batch and channels, got shape {list(x._shape)}")
    last = channels_are_last(data_format, caller)
    return ops.move_axis(x, -1, 1) if last else x, last


def _vector(given: Tensor | None, length: int, what: str, caller: str) -> Tensor:
    if not isinstance(given, Tensor):
        raise InvalidArgument(f"{caller}: {what} must be a tensor, got {type(given).__name__}")
    if given._shape == (length,):
        return given
    if differ(prod(given._shape), length):
        raise InvalidArgument(
            f"{caller}: {what} must have {length} elements, got {list(given._shape)}"
        )
    return ops.reshape(given, shape=(length,))


def _affine(
    weight: Tensor | None, bias: Tensor | None, length: int, like: Tensor, caller: str
) -> tuple[Tensor, Tensor]:
    """The scale and the shift as vectors; one that is missing changes nothing."""
    if weight is None:
        weight = ops.full(shape=(length,), value=1, dtype=like._dtype)
    if bias is None:
        bias = ops.full(shape=(length,), value=0, dtype=like._dtype)
    return _vector(weight, length, "weight", caller), _vector(bias, length, "bias", caller)


def batch_norm(
    x: Tensor,
    running_mean: Tensor,
    running_var: Tensor,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    training: bool = False,
    momentum: float = 0.9,
    epsilon: float = 1e-05,
    data_format: str = "NCHW",
    use_global_stats: bool | None = None,
    name: str | None = None,
) -> Tensor:
    """Gives each channel zero mean and unit variance, by the batch or by running statistics.

    Args:
        running_mean, running_var: A statistic of shape `[C]`. It is updated in place when the
            batch's own is used.
        training: Whether to normalise by the batch, and not by the running statistics.
        momentum: The share of the running statistics that an update keeps:
            `running = momentum * running + (1 - momentum) * batch`. PyTorch's is one minus this.
        use_global_stats: True always takes the running statistics, and False always the batch's.
            None takes the batch's in training only.
    """
    x, last = _by_channel(x, data_format, "batch_norm")
    channels = x._shape[1]
    mean = _vector(running_mean, channels, "running_mean", "batch_norm")
    variance = _vector(running_var, channels, "running_var", "batch_norm")
    weight, bias = _affine(weight, bias, channels, mean, "batch_norm")
    training = bool(training) if use_global_stats is None else not use_global_stats
    training = training and 0 not in x._shape  # an empty batch has no statistics
    out = norms.batch_norm(
        x, weight, bias, mean, variance, training=training, momentum=momentum, epsilon=epsilon
    )
    if training:
        with recording(False):
            advance(mean, out[1])
            advance(variance, out[2])
    return channels_back(out[0], last)


def _as_rows(x: Tensor, normalized_shape: Any, caller: str) -> Tensor:
    """`x` with the trailing axes of `normalized_shape` merged into one."""
    _check_floats(x, caller)
    tail: Shape = integers(normalized_shape)
    if not tail or differ(x._shape[-len(tail) :], tail):
        raise InvalidArgument(
            f"{caller}: the input's shape must end with {list(tail)}, got {list(x._shape)}"
        )
    return x if len(tail) == 1 else ops.reshape(x, shape=(*x._shape[: -len(tail)], prod(tail)))


def _shaped_as(y: Tensor, x: Tensor) -> Tensor:
    return y if y.ndim == x.ndim else ops.reshape(y, shape=x._shape)


def layer_norm(
    x: Tensor,
    normalized_shape: ShapeLike,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    epsilon: float = 1e-05,
    name: str | None = None,
) -> Tensor:
    """Gives the trailing axes of `normalized_shape` zero mean and unit variance.

    Args:
        weight: The factor on each element of those axes, flat or in their shape. None means ones.
        bias: What is then added to each element. None means zeros.
    """
    rows = _as_rows(x, normalized_shape, "layer_norm")
    if building() or not is_narrow_float(x._dtype):  # Paddle's CPU runs no saved norm of halves
        rows = at_least_float32(rows)
    weight, bias = _affine(weight, bias, rows._shape[-1], rows, "layer_norm")
    return _shaped_as(ops.cast(norms.layer_norm(rows, weight, bias, epsilon=epsilon), x._dtype), x)


def rms_norm(
    input: Tensor,
    normalized_shape: ShapeLike,
    weight: Tensor | None = None,
    eps: float = 1e-05,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """`input` over the root mean square of its trailing axes.

    Args:
        weight: The factor on each element of those axes. None means ones.
        eps: Added to the mean square, so that nothing is divided by zero.

    Returns:
        The result, and a flat tensor of the reciprocal of each root mean square.
    """
    rows = _as_rows(input, normalized_shape, "rms_norm")
    weight, _ = _affine(weight, weight, rows._shape[-1], rows, "rms_norm")
    y, scale = sample_norms.rms_norm(rows, weight, epsilon=eps)
    return _shaped_as(y, input), ops.reshape(scale, shape=(prod(scale._shape),))


def group_norm(
    x: Tensor,
    num_groups: IntLike,
    epsilon: float = 1e-05,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """Gives each group of channels of each sample zero mean and unit variance.

    Args:
        num_groups: How many groups of neighbouring channels there are. It must divide the channels.
    """
    x, last = _by_channel(x, data_format, "group_norm")
    channels = x._shape[1]
    if num_groups < 1 or differ(channels % num_groups, 0):
        raise InvalidArgument(
            f"group_norm: num_groups must be a positive divisor of {channels}, got {num_groups}"
        )
    weight, bias = _affine(weight, bias, channels, x, "group_norm")
    y = sample_norms.group_norm(x, weight, bias, groups=int(num_groups), epsilon=epsilon)
    return channels_back(y, last)


def instance_norm(
    x: Tensor,
    running_mean: Tensor | None = None,
    running_var: Tensor | None = None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    use_input_stats: bool = True,
    momentum: float = 0.9,
    eps: float = 1e-05,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """Gives each channel of each sample zero mean and unit variance.

    Args:
        running_mean, running_var: A statistic of shape `[C]`. As in Paddle, it is never updated.
        use_input_stats: False normalises by the running statistics instead.
        momentum: Has no effect, as in Paddle.
    """
    if not use_input_stats:
        if running_mean is None or running_var is None:
            raise InvalidArgument(
                "instance_norm: needs running_mean and running_var when use_input_stats is False"
            )
        return batch_norm(
            x, running_mean, running_var, weight, bias, False, momentum, eps, data_format
        )
    x, last = _by_channel(x, data_format, "instance_norm")
    weight, bias = _affine(weight, bias, x._shape[1], x, "instance_norm")
    y = sample_norms.group_norm(x, weight, bias, groups=x._shape[1], epsilon=eps)
    return channels_back(y, last)


def local_response_norm(
    x: Tensor,
    size: int,
    alpha: float = 0.0001,
    beta: float = 0.75,
    k: float = 1.0,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """`x / (k + alpha * m) ** beta`, where `m` is the mean square of neighbouring channels.

    Args:
        size: How many channels that mean is over. Those beyond the ends count as zeros.
        alpha: The factor on the mean square.
        beta: The power of the divisor.
        k: Keeps the divisor above zero.
    """
    x, last = _by_channel(x, data_format, "local_response_norm")
    if x.ndim < 3 or size < 1:
        raise InvalidArgument(
            f"local_response_norm: needs rank >= 3 and size >= 1, got {list(x._shape)} and {size}"
        )
    ones, zeros = (1,) * (x.ndim - 2), (0,) * (x.ndim - 2)
    window = Window((1, *ones), (1, *ones), (size // 2, *zeros), ((size - 1) // 2, *zeros))
    squares = ops.insert_axes(ops.square(at_least_float32(x)), (1,))
    total = regions.avg_pool(squares, size=(size, *ones), window=window, count="none")
    y = x / (ops.reshape(total, shape=x._shape) * (alpha / size) + k) ** beta
    return channels_back(ops.cast(y, x._dtype), last)


def normalize(
    x: Tensor,
    p: float = 2,
    axis: IntLike = 1,
    epsilon: float = 1e-12,
    out: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """Scales the vectors along an axis to a norm of one.

    Args:
        x: A tensor of floats.
        p: The order of the norm: 2 is Euclidean.
        axis: The axis that the vectors lie along.
        epsilon: The least that a norm counts as, so that a vector of zeros stays as it is.

    Returns:
        A tensor with the shape of `x`.

    Example:
        >>> x = paddle.to_tensor([[1.0, 3.0], [0.0, 0.0]])
        >>> paddle.nn.functional.normalize(x, p=1).tolist()
        [[0.25, 0.75], [0.0, 0.0]]
    """
    _check_floats(x, "normalize")
    wide = at_least_float32(x)
    norm = vector_norm(wide, p, one_axis(axis, x.ndim, "normalize"), keepdim=True)
    y = ops.cast(wide / ops.maximum(norm, epsilon), x._dtype)
    return y if out is None else overwrite(out, y)
