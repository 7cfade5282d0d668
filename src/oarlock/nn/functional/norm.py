"""Normalisation by batch, layer, group, instance, neighbourhood and vector norm."""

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
    """Normalises each channel: in training by the batch, which also moves the running statistics.

    `use_global_stats`, if not None, chooses the running statistics or the batch's in either mode.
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
    normalized_shape: Any,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    epsilon: float = 1e-05,
    name: str | None = None,
) -> Tensor:
    """Gives the trailing axes of `normalized_shape` zero mean and unit variance."""
    rows = _as_rows(x, normalized_shape, "layer_norm")
    if building() or not is_narrow_float(x._dtype):  # Paddle's CPU runs no saved norm of halves
        rows = at_least_float32(rows)
    weight, bias = _affine(weight, bias, rows._shape[-1], rows, "layer_norm")
    return _shaped_as(ops.cast(norms.layer_norm(rows, weight, bias, epsilon=epsilon), x._dtype), x)


def rms_norm(
    input: Tensor,
    normalized_shape: Any,
    weight: Tensor | None = None,
    eps: float = 1e-05,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """`input` over the root mean square of its trailing axes, and each row's reciprocal of that."""
    rows = _as_rows(input, normalized_shape, "rms_norm")
    weight, _ = _affine(weight, weight, rows._shape[-1], rows, "rms_norm")
    y, scale = sample_norms.rms_norm(rows, weight, epsilon=eps)
    return _shaped_as(y, input), ops.reshape(scale, shape=(prod(scale._shape),))


def group_norm(
    x: Tensor,
    num_groups: int,
    epsilon: float = 1e-05,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    data_format: str = "NCHW",
    name: str | None = None,
) -> Tensor:
    """Normalises each sample in `num_groups` groups of channels."""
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
    """Normalises each channel of each sample.

    The running statistics serve when `use_input_stats` is false. As in Paddle they are never
    updated, so `momentum` has no effect.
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
    """`x / (k + alpha * m) ** beta`, where m is the mean square of `size` neighbouring channels."""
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
    axis: int = 1,
    epsilon: float = 1e-12,
    out: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """`x` over its `p`-norm along `axis`, or over `epsilon` if that is larger."""
    _check_floats(x, "normalize")
    wide = at_least_float32(x)
    norm = vector_norm(wide, p, one_axis(axis, x.ndim, "normalize"), keepdim=True)
    y = ops.cast(wide / ops.maximum(norm, epsilon), x._dtype)
    return y if out is None else overwrite(out, y)
