"""Paddle's ops for the layers of a network, as ours. See Note [Reading an op]."""

import functools
from collections.abc import Callable
from typing import Any

from oarlock import _ops as ops
from oarlock import tensor as T
from oarlock._convert.reading.entry import IDLE, Entry, entries, extending, namesakes, only
from oarlock._core import dtypes
from oarlock._core.sizes import Shape, larger
from oarlock._core.tensor import Tensor
from oarlock._fused import recurrent
from oarlock._ops.selection import take
from oarlock.nn import functional as F


def any_layout(function: Callable[..., Any]) -> Callable[..., Any]:
    """Lets a function of [N, C, ...] take any `data_format`."""

    @extending(function)
    def apply(x: Tensor, *, data_format: str = "NCHW", **others: Any) -> Any:
        if data_format not in ("NLC", "NHWC", "NDHWC"):
            return function(x, **others)
        return ops.move_axis(function(ops.move_axis(x, -1, 1), **others), 1, -1)

    return apply


def dropout_mode(saved: str) -> str:
    """A file says "downgrade_in_infer" where the public functions say "downscale_in_infer"."""
    return saved.replace("downgrade", "downscale")


def padding_of(paddings: Shape, algorithm: str) -> Any:
    return list(paddings) if algorithm == "EXPLICIT" else algorithm


@any_layout
def pool(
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
    norm_type: float = 0,
) -> Tensor:
    name = f"{pooling_type}_pool{x.ndim - 2}d"
    if global_pooling or adaptive:
        return getattr(F, f"adaptive_{name}")(x, 1 if global_pooling else kernel_size)
    options: Any = {"avg": {"exclusive": exclusive}, "lp": {"norm_type": norm_type}, "max": {}}
    padding = padding_of(paddings, padding_algorithm)
    ceil_mode = ceil_mode and padding_algorithm == "EXPLICIT"
    window = {"kernel_size": kernel_size, "stride": strides, "padding": padding}
    return getattr(F, name)(x, **window, ceil_mode=ceil_mode, **options[pooling_type])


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


def _fractional_pool(x: Tensor, output_size: Shape, kernel_size: Shape, random_u: float) -> Any:
    function = getattr(F, f"fractional_max_pool{x.ndim - 2}d")
    return function(x, output_size, kernel_size if any(kernel_size) else None, random_u, True)


def _unpool(
    x: Tensor,
    indices: Tensor,
    output_size: Shape,
    ksize: Shape,
    strides: Shape,
    paddings: Shape,
    data_format: str = "NCHW",
) -> Tensor:
    function = getattr(F, f"max_unpool{x.ndim - 2}d")
    size = None if set(output_size) <= {0} else output_size
    return function(x, indices, ksize, strides, paddings, data_format, size)


@any_layout
def _lrn(x: Tensor, n: int, k: float, alpha: float, beta: float) -> Tensor:
    """`alpha` multiplies the sum of the squares, and not their mean."""
    squares = F.pad(x * x, [0, 0, (n - 1) // 2, n // 2, 0, 0, 0, 0])
    total = sum(ops.slice_axis(squares, 1, at, at + x._shape[1]) for at in range(n))
    return x * (total * alpha + k) ** -beta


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
    trainable_statistics: bool = False,
    fuse_with_relu: bool = False,
    data_format: str = "NCHW",
) -> tuple[Tensor, ...]:
    training = (training or trainable_statistics) and not use_global_stats
    others = mean, variance, weight, bias, training, momentum, epsilon
    y = any_layout(lambda x: F.batch_norm(x, *others))(x, data_format=data_format)
    return ops.relu(y) if fuse_with_relu else y, ops.copy(mean), ops.copy(variance)


@any_layout
def _group_norm(x: Tensor, weight: Any, bias: Any, groups: int, epsilon: float) -> Tensor:
    return F.group_norm(x, groups, epsilon, weight, bias)


def by_channel(vector: Tensor, x: Tensor) -> Tensor:
    return ops.reshape(vector, shape=(-1, *[1] * (x.ndim - 2)))


def _prelu(x: Tensor, weight: Tensor, mode: str, data_format: str = "NCHW") -> Tensor:
    if mode == "element":
        return ops.where(x > 0, x, x * weight)
    return F.prelu(x, T.flatten(weight), data_format)


def _hardswish(x: Tensor, threshold: float = 6, scale: float = 6, offset: float = 3) -> Tensor:
    if (threshold, scale, offset) == (6, 6, 3):
        return ops.hardswish(x)
    return x * T.clip(x + offset, 0, threshold) / scale


def _mish(x: Tensor, threshold: float = 20) -> Tensor:
    return F.mish(x) if threshold == 20 else x * ops.tanh(F.softplus(x, 1, threshold))


def _rrelu(x: Tensor, lower: float, upper: float, training: bool) -> tuple[Tensor, Tensor]:
    minus_ones = T.full_like(x, -1)
    slopes = ops.where(x < 0, -F.rrelu(minus_ones, lower, upper, training), 1)
    return x * slopes, slopes


def _nearest_corner(x: Tensor, size: Shape) -> Tensor:
    """Only old programs align corners for "nearest"."""
    for axis, count in enumerate(size, 2):
        step = ops.operand((x._shape[axis] - 1) / larger(count - 1, 1), dtypes.FLOAT32)
        places = ops.cast(ops.arange(shape=(count,)), dtypes.FLOAT32) * step + 0.5
        x = take(x, ops.cast(places, dtypes.INT64), axis=axis)
    return x


@any_layout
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
    antialias: bool = False,
) -> Tensor:
    rank, size = x.ndim - 2, sizes or out_size
    scales = scales or (scale if isinstance(scale, tuple) else (scale,) if scale > 0 else ())
    if size or not scales:
        wanted: dict[str, Any] = {"size": size or (out_d, out_h, out_w)[-rank:]}
    else:
        wanted = {"scale_factor": (scales * rank)[:rank]}
    if align_corners and interp_method == "nearest":
        return _nearest_corner(x, F.interpolate(x, **wanted)._shape[2:])
    how: Any = {"align_corners": align_corners, "align_mode": align_mode, "antialias": antialias}
    return F.interpolate(x, mode=interp_method, **how, **wanted)


@any_layout
def _pad(x: Tensor, paddings: Shape, mode: str = "constant", pad_value: float = 0) -> Tensor:
    if x.ndim == 4:  # Paddle 2's pad2d begins with the height
        paddings, mode = (*paddings[2:], *paddings[:2]), mode.replace("edge", "replicate")
    return F.pad(x, list(paddings), mode, pad_value, "NCHW" if x.ndim == 4 else "NCDHW")


def _dropout(
    x: Tensor, _seed: Any, p: Any, training: bool, mode: str = "downgrade_in_infer"
) -> Tensor:
    return F.dropout(x, p, training=training, mode=dropout_mode(mode))


def _without_last(ids: Tensor) -> Tensor:
    """Paddle 1 gave ids a last axis of size 1."""
    return ops.reshape(ids, shape=ids._shape[:-1])


def _embedding(x: Tensor, weight: Tensor, padding_idx: int = -1, squeeze: bool = False) -> Tensor:
    ids = _without_last(x) if squeeze else x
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


_SAME = """bilinear celu channel_shuffle elu fold gather_tree gelu grid_sample hardshrink
    hardsigmoid label_smooth leaky_relu log_softmax logsigmoid maxout pixel_shuffle pixel_unshuffle
    relu selu sigmoid silu softplus softshrink softsign swiglu temporal_shift thresholded_relu
    unfold"""
INTERPOLATIONS = [f"{n}_interp" for n in ("nearest", "linear", "bilinear", "trilinear", "bicubic")]
_ANY_SEED = dict.fromkeys(("seed", "fix_seed"), IDLE)  # the random stream is ours in any case

OPS = entries(
    {
        **namesakes(F, _SAME),
        **dict.fromkeys(INTERPOLATIONS, _interpolate),
        "affine_channel": Entry(
            any_layout(lambda x, weight, bias: x * by_channel(weight, x) + by_channel(bias, x)),
            data_layout="data_format",
        ),
        "affine_grid": lambda x, shape, align_corners=True: F.affine_grid(x, shape, align_corners),
        "batch_norm sync_batch_norm": _batch_norm,
        "dropout": Entry(_dropout, **_ANY_SEED),
        "embedding": Entry(_embedding, sparse=IDLE),
        "embedding_with_scaled_gradient": lambda x, weight, padding_idx: F.embedding(
            x, weight, None if padding_idx == -1 else padding_idx, scale_grad_by_freq=True
        ),
        "fractional_max_pool2d fractional_max_pool3d": Entry(_fractional_pool, return_mask=IDLE),
        "group_norm": _group_norm,
        "hardswish": _hardswish,
        "hardtanh": Entry(F.hardtanh, t_min="min", t_max="max"),
        "instance_norm": lambda x, weight, bias, epsilon: F.instance_norm(
            x, weight=weight, bias=bias, eps=epsilon
        ),
        "interp_antialias": functools.partial(_interpolate, antialias=True),
        "layer_norm": lambda x, weight, bias, epsilon, begin_norm_axis: F.layer_norm(
            x, x._shape[begin_norm_axis:], weight, bias, epsilon
        ),
        "linear_v2": lambda x, weight, bias, transpose_weight=False: F.linear(
            x, weight.T if transpose_weight else weight, bias
        ),
        "lrn": _lrn,
        "max_pool2d_with_index max_pool3d_with_index": _pool_with_index,
        "mish": Entry(_mish, **{"lambda": "threshold"}),
        "one_hot": Entry(
            lambda x, count, squeeze=False: F.one_hot(_without_last(x) if squeeze else x, count),
            allow_out_of_range=only(False),
        ),
        "pad": lambda x, pad_value, paddings: F.pad(x, list(paddings), value=pad_value),
        "pad3d": _pad,
        "pool2d pool3d lp_pool2d": pool,
        "prelu": _prelu,
        "relu6": lambda x, threshold=6: F.relu6(x) if threshold == 6 else T.clip(x, 0, threshold),
        "rnn": Entry(_rnn, input_size=IDLE, hidden_size=IDLE, seed=IDLE),
        "rrelu": _rrelu,
        "sequence_mask": lambda x, count, out_dtype: F.sequence_mask(
            x, None if count == -1 else count, out_dtype
        ),
        "shuffle_channel": Entry(F.channel_shuffle, group="groups"),
        "soft_relu": lambda x, threshold: T.log1p(T.exp(T.clip(x, -threshold, threshold))),
        "softmax": Entry(F.softmax, data_format=IDLE),
        "swish": lambda x, beta=1: ops.silu(x) if beta == 1 else x * ops.sigmoid(x * beta),
        "tanh_shrink": F.tanhshrink,
        "unpool unpool3d": Entry(_unpool, padding="paddings", unpooling_type=only("max")),
    }
)
