"""Paddle's ops for the layers of a network, as ours. See Note [Reading an op]."""

import functools
from collections.abc import Callable
from typing import Any

from oarlock import _ops as ops
from oarlock import tensor as T
from oarlock._core import dtypes
from oarlock._core.sizes import Shape, larger
from oarlock._core.tensor import Tensor
from oarlock._fused import recurrent
from oarlock._ops.selection import take
from oarlock.nn import functional as F


def _any_layout(function: Callable[..., Any]) -> Callable[..., Any]:
    """Lets a function of [N, C, ...] take any `data_format`. The reader passes that along."""

    @functools.wraps(function)
    def apply(x: Tensor, data_format: str = "NCHW", **others: Any) -> Any:
        if data_format not in ("NLC", "NHWC", "NDHWC"):
            return function(x, **others)
        return ops.move_axis(function(ops.move_axis(x, -1, 1), **others), 1, -1)

    apply.also_takes = "data_format"  # type: ignore[attr-defined]
    return apply


def _padding(paddings: Shape, algorithm: str) -> Any:
    return list(paddings) if algorithm == "EXPLICIT" else algorithm


@_any_layout
def _conv(
    x: Tensor,
    weight: Tensor,
    strides: Shape,
    paddings: Shape,
    dilations: Shape,
    groups: int = 1,
    padding_algorithm: str = "EXPLICIT",
) -> Tensor:
    function = F.conv2d if x.ndim == 4 else F.conv3d
    return function(
        x, weight, None, strides, _padding(paddings, padding_algorithm), dilations, groups
    )


@_any_layout
def _conv_transpose(
    x: Tensor,
    weight: Tensor,
    output_size: Shape,
    strides: Shape,
    paddings: Shape,
    dilations: Shape,
    groups: int = 1,
    output_padding: Shape = (),
    padding_algorithm: str = "EXPLICIT",
) -> Tensor:
    function: Any = F.conv2d_transpose if x.ndim == 4 else F.conv3d_transpose
    padding = _padding(paddings, padding_algorithm)
    size = {"output_size": output_size} if output_size else {"output_padding": output_padding or 0}
    return function(x, weight, None, strides, padding, dilation=dilations, groups=groups, **size)


@_any_layout
def _pool(
    x: Tensor,
    kernel_size: Shape,
    strides: Shape,
    paddings: Shape,
    pooling_type: str,
    ceil_mode: bool = False,
    exclusive: bool = True,
    global_pooling: bool = False,
    adaptive: bool = False,
    padding_algorithm: str = "EXPLICIT",
) -> Tensor:
    name = f"{pooling_type}_pool{x.ndim - 2}d"
    if global_pooling or adaptive:
        return getattr(F, f"adaptive_{name}")(x, 1 if global_pooling else kernel_size)
    options = {"exclusive": exclusive} if pooling_type == "avg" else {}
    padding = _padding(paddings, padding_algorithm)
    ceil_mode = ceil_mode and padding_algorithm == "EXPLICIT"
    return getattr(F, name)(x, kernel_size, strides, padding, ceil_mode=ceil_mode, **options)


def _pool_with_index(
    x: Tensor,
    kernel_size: Shape,
    strides: Shape,
    paddings: Shape,
    global_pooling: bool = False,
    adaptive: bool = False,
    ceil_mode: bool = False,
) -> Any:
    name = f"max_pool{x.ndim - 2}d"
    if global_pooling or adaptive:
        return getattr(F, f"adaptive_{name}")(x, 1 if global_pooling else kernel_size, True)
    return getattr(F, name)(x, kernel_size, strides, paddings, True, ceil_mode)


@_any_layout
def _batch_norm(
    x: Tensor,
    mean: Tensor,
    variance: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    training: bool,
    epsilon: float,
    momentum: float = 0.9,
    use_global_stats: bool = False,
) -> Tensor:
    training = training and not use_global_stats
    return F.batch_norm(x, mean, variance, weight, bias, training, momentum, epsilon)


@_any_layout
def _group_norm(x: Tensor, weight: Any, bias: Any, groups: int, epsilon: float) -> Tensor:
    return F.group_norm(x, groups, epsilon, weight, bias)


def _by_channel(vector: Tensor, x: Tensor) -> Tensor:
    return ops.reshape(vector, shape=(-1, *[1] * (x.ndim - 2)))


def _prelu(x: Tensor, weight: Tensor, mode: str, data_format: str = "NCHW") -> Tensor:
    if mode == "element":
        return ops.where(x > 0, x, x * weight)
    return F.prelu(x, T.flatten(weight), data_format)


def _hardswish(x: Tensor, threshold: float = 6, scale: float = 6, offset: float = 3) -> Tensor:
    if (threshold, scale, offset) == (6, 6, 3):
        return ops.hardswish(x)
    return x * T.clip(x + offset, 0, threshold) / scale


def _nearest_corner(x: Tensor, size: Shape) -> Tensor:
    """Only old programs align corners for "nearest"."""
    for axis, count in enumerate(size, 2):
        step = ops.operand((x._shape[axis] - 1) / larger(count - 1, 1), dtypes.FLOAT32)
        places = ops.cast(ops.arange(shape=(count,)), dtypes.FLOAT32) * step + 0.5
        x = take(x, ops.cast(places, dtypes.INT64), axis=axis)
    return x


@_any_layout
def _interpolate(
    x: Tensor,
    out_size: Shape | None,
    sizes: Shape | None,
    scales: Any,
    interp_method: str,
    scale: Any = (),
    out_d: int = -1,
    out_h: int = -1,
    out_w: int = -1,
    align_corners: bool = True,
    align_mode: int = 1,
    by_size: bool = False,
) -> Tensor:
    rank, size = x.ndim - 2, sizes or out_size
    scales = scales or (scale if isinstance(scale, tuple) else (scale,) if scale > 0 else ())
    if size or not scales:
        wanted: dict[str, Any] = {"size": size or (out_d, out_h, out_w)[-rank:]}
    else:
        wanted = {"scale_factor": (scales * rank)[:rank], "recompute_scale_factor": by_size}
    if align_corners and interp_method == "nearest":
        return _nearest_corner(x, F.interpolate(x, **wanted)._shape[2:])
    return F.interpolate(
        x, mode=interp_method, align_corners=align_corners, align_mode=align_mode, **wanted
    )


@_any_layout
def _pad(x: Tensor, paddings: Shape, mode: str = "constant", pad_value: float = 0) -> Tensor:
    if x.ndim == 4:  # Paddle 2's pad2d begins with the height
        paddings, mode = (*paddings[2:], *paddings[:2]), mode.replace("edge", "replicate")
    return F.pad(x, list(paddings), mode, pad_value, "NCHW" if x.ndim == 4 else "NCDHW")


def _dropout(
    x: Tensor, _seed: Any, p: Any, training: bool, mode: str = "downgrade_in_infer"
) -> Tensor:
    return F.dropout(x, p, training=training, mode=mode.replace("downgrade", "downscale"))


def _embedding(x: Tensor, weight: Tensor, padding_idx: int = -1, squeeze: bool = False) -> Tensor:
    ids = ops.reshape(x, shape=x._shape[:-1]) if squeeze else x
    return F.embedding(ids, weight, None if padding_idx == -1 else padding_idx)


def _rnn(
    x: Tensor,
    states: list[Tensor],
    weights: list[Tensor],
    lengths: Tensor | None,
    _dropout_state: Any,
    mode: str,
    num_layers: int,
    is_bidirec: bool,
    dropout_prob: float,
    training: bool,
) -> tuple[Tensor, None, list[Tensor]]:
    """`weights` has two matrices for each layer and direction, and then two biases for each."""
    run: Any = {"LSTM": recurrent.lstm, "GRU": recurrent.gru}.get(mode) or functools.partial(
        recurrent.simple_rnn, activation={"RNN_TANH": "tanh", "RNN_RELU": "relu"}[mode]
    )
    directions, finals = 1 + is_bidirec, []
    biases: list[Any] = [*weights[2 * directions * num_layers :], *[None] * len(weights)]
    for layer in range(num_layers):
        x = F.dropout(x, dropout_prob, training=training and layer > 0)
        outputs: list[Tensor] = []
        for at in range(layer * directions, (layer + 1) * directions):
            own = [ops.get_slice(state, index=(at,)) for state in states]
            pair = slice(2 * at, 2 * at + 2)
            y, *last = run(x, *own, *weights[pair], *biases[pair], lengths, reverse=bool(outputs))
            outputs.append(y)
            finals.append(last[: len(states)])
        x = ops.concat(*outputs, axis=2) if is_bidirec else outputs[0]
    return x, None, [T.stack(list(parts)) for parts in zip(*finals, strict=True)]


# Ops that are the function of that name, with attributes named as its parameters.
UNARY = """celu channel_shuffle elu gelu log_softmax maxout pixel_shuffle pixel_unshuffle relu
    relu6 selu sigmoid silu softmax softplus softsign thresholded_relu"""
_OTHERS = "grid_sample hardshrink hardsigmoid leaky_relu softshrink unfold"
INTERPOLATIONS = [f"{n}_interp" for n in ("nearest", "linear", "bilinear", "trilinear", "bicubic")]

OPS: dict[str, Callable[..., Any]] = {
    **{name: getattr(F, name) for name in f"{UNARY} {_OTHERS}".split()},
    **dict.fromkeys(("conv2d", "conv3d", "depthwise_conv2d"), _conv),
    **dict.fromkeys(
        ("conv2d_transpose", "conv3d_transpose", "depthwise_conv2d_transpose"), _conv_transpose
    ),
    **dict.fromkeys(("pool2d", "pool3d"), _pool),
    **dict.fromkeys(("max_pool2d_with_index", "max_pool3d_with_index"), _pool_with_index),
    **dict.fromkeys(("batch_norm", "sync_batch_norm"), _batch_norm),
    **dict.fromkeys(INTERPOLATIONS, _interpolate),
    "affine_channel": _any_layout(
        lambda x, weight, bias: x * _by_channel(weight, x) + _by_channel(bias, x)
    ),
    "affine_grid": lambda x, shape, align_corners=True: F.affine_grid(x, shape, align_corners),
    "dropout": _dropout,
    "embedding": _embedding,
    "group_norm": _group_norm,
    "hardswish": _hardswish,
    "hardtanh": lambda x, t_min, t_max: F.hardtanh(x, t_min, t_max),
    "instance_norm": lambda x, weight, bias, epsilon: F.instance_norm(
        x, weight=weight, bias=bias, eps=epsilon
    ),
    "layer_norm": lambda x, weight, bias, epsilon, begin_norm_axis: F.layer_norm(
        x, x._shape[begin_norm_axis:], weight, bias, epsilon
    ),
    "logsigmoid": F.log_sigmoid,
    "mish": F.mish,
    "one_hot": lambda x, count: F.one_hot(x, count),
    "pad": lambda x, pad_value, paddings: F.pad(x, list(paddings), value=pad_value),
    "pad3d": _pad,
    "prelu": _prelu,
    "rnn": _rnn,
    "sequence_mask": lambda x, count, out_dtype: F.sequence_mask(
        x, None if count == -1 else count, out_dtype
    ),
    "swish": lambda x, beta=1: ops.silu(x) if beta == 1 else x * ops.sigmoid(x * beta),
    "tanh_shrink": F.tanhshrink,
}
