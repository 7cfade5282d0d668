"""Convolutions, and the ops that Paddle's optimizers and oneDNN fuse. See Note [Reading an op]."""

import functools
from collections.abc import Callable
from typing import Any

from oarlock import _ops as ops
from oarlock import tensor as T
from oarlock._convert.reading.algebra import flat_product
from oarlock._convert.reading.arithmetic import ARITHMETIC, scaled, with_axis
from oarlock._convert.reading.entry import IDLE, Entry, entries, extending, only, taking
from oarlock._convert.reading.layers import any_layout, padding_of
from oarlock._convert.reading.movement import as_matrix
from oarlock._core.sizes import Shape
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock.incubate.nn import functional as incubating
from oarlock.nn import functional as F

_ACTIVATIONS: dict[str, Callable[[Tensor, float, float], Tensor]] = {
    **dict.fromkeys(("", "identity", "none"), lambda x, a, b: x),
    **dict.fromkeys(("gelu", "gelu_erf"), lambda x, a, b: F.gelu(x)),
    **dict.fromkeys(("hard_sigmoid", "hardsigmoid"), F.hardsigmoid),
    **dict.fromkeys(("hard_swish", "hardswish"), lambda x, a, b: F.hardswish(x)),
    "abs": lambda x, a, b: abs(x),
    "clip": T.clip,
    "gelu_tanh": lambda x, a, b: F.gelu(x, approximate=True),
    "leaky_relu": lambda x, a, b: F.leaky_relu(x, a),
    "mish": lambda x, a, b: F.mish(x),
    "relu": lambda x, a, b: F.leaky_relu(x, a) if a else F.relu(x),
    "relu6": lambda x, a, b: F.relu6(x),
    "sigmoid": lambda x, a, b: F.sigmoid(x),
    "sqrt": lambda x, a, b: T.sqrt(x),
    "swish": lambda x, a, b: x * F.sigmoid(x * a),
    "tanh": lambda x, a, b: T.tanh(x),
}


def activated(x: Tensor, name: str, alpha: float = 0, beta: float = 0) -> Tensor:
    if name not in _ACTIVATIONS:
        raise Unsupported(f"lacks the activation {name!r}")
    return _ACTIVATIONS[name](x, alpha, beta)


def _with_epilogue(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    """oneDNN may follow an op with an activation, a scale, and a change of shape."""

    @extending(function)
    def apply(
        x: Tensor,
        *,
        fuse_activation: str = "",
        fuse_alpha: float = 0,
        fuse_beta: float = 0,
        fused_output_scale: float = 1,
        fused_unsqueeze2_axes: Shape = (),
        fused_reshape2_shape: Shape = (),
        **others: Any,
    ) -> Tensor:
        y = activated(function(x, **others), fuse_activation, fuse_alpha, fuse_beta)
        y = scaled(y, fused_output_scale)
        y = T.unsqueeze(y, fused_unsqueeze2_axes) if fused_unsqueeze2_axes else y
        return T.reshape(y, fused_reshape2_shape) if fused_reshape2_shape else y

    return apply


# Calls `run(x)` with the channels first.
_in_layout = any_layout(lambda x, *, run: run(x))


@_with_epilogue
def _conv(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    residual: Tensor | None = None,
    *,
    strides: Shape,
    paddings: Shape,
    dilations: Shape,
    groups: int = 1,
    padding_algorithm: str = "EXPLICIT",
    data_format: str = "NCHW",
    fuse_relu_before_depthwise_conv: bool = False,
    fuse_residual_connection: bool = False,
) -> Tensor:
    x = ops.relu(x) if fuse_relu_before_depthwise_conv else x
    window = strides, padding_of(paddings, padding_algorithm), dilations, groups
    function = F.conv2d if x.ndim == 4 else F.conv3d
    bias = None if bias is None else T.flatten(bias)
    y = _in_layout(x, run=lambda x: function(x, weight, bias, *window), data_format=data_format)
    return y + residual if fuse_residual_connection else y


@_with_epilogue
@any_layout
def _conv_transpose(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    output_size: Shape = (),
    *,
    strides: Shape,
    paddings: Shape,
    dilations: Shape,
    groups: int = 1,
    output_padding: Shape = (),
    padding_algorithm: str = "EXPLICIT",
) -> Tensor:
    function: Any = F.conv2d_transpose if x.ndim == 4 else F.conv3d_transpose
    padding = padding_of(paddings, padding_algorithm)
    bias = None if bias is None else T.flatten(bias)
    size = {"output_size": output_size} if output_size else {"output_padding": output_padding or 0}
    return function(x, weight, bias, strides, padding, dilation=dilations, groups=groups, **size)


@extending(_conv_transpose, without="bias")
def _plain_conv_transpose(x: Tensor, **others: Any) -> Tensor:
    return _conv_transpose(x, bias=None, **others)


@_with_epilogue
def _fc(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    in_num_col_dims: int = 1,
    activation_type: str = "",
    padding_weights: bool = False,
) -> Tensor:
    y = flat_product(x, weight[:-4, :-4] if padding_weights else weight, in_num_col_dims)
    return activated(y if bias is None else y + T.flatten(bias), activation_type)


@_with_epilogue
def _matmul(
    x: Tensor,
    y: Tensor,
    residual: Tensor | None = None,
    trans_x: bool = False,
    trans_y: bool = False,
    matmul_alpha: float = 1,
    fused_reshape_x: Shape = (),
    fused_transpose_x: Shape = (),
    fused_reshape_y: Shape = (),
    fused_transpose_y: Shape = (),
    fused_reshape_out: Shape = (),
    fused_transpose_out: Shape = (),
) -> Tensor:
    x = T.transpose(T.reshape(x, fused_reshape_x), fused_transpose_x) if fused_reshape_x else x
    y = T.transpose(T.reshape(y, fused_reshape_y), fused_transpose_y) if fused_reshape_y else y
    z = scaled(T.matmul(x, y, trans_x, trans_y), matmul_alpha)
    z = z if residual is None else z + residual
    if fused_reshape_out:
        z = T.reshape(T.transpose(z, fused_transpose_out), fused_reshape_out)
    return z


@_with_epilogue
def _transpose(x: Tensor, axis: Shape, fused_squeeze2_axes: Shape = ()) -> Tensor:
    return T.transpose(T.squeeze(x, fused_squeeze2_axes) if fused_squeeze2_axes else x, axis)


def _layer_norm(
    x: Tensor, weight: Tensor | None, bias: Tensor | None, epsilon: float, axis: int = -1
) -> Tensor:
    return F.layer_norm(x, x._shape[axis:], weight, bias, epsilon)


def _fc_layer_norm(
    x: Tensor,
    w: Tensor,
    y: Tensor,
    bias: Tensor | None,
    weight: Tensor | None,
    shift: Tensor | None,
    x_num_col_dims: int,
    activation_type: str,
    epsilon: float,
    axis: int,
) -> Tensor:
    x = _fc(x, weight=w, bias=bias, in_num_col_dims=x_num_col_dims, activation_type=activation_type)
    return _layer_norm(x + y, weight, shift, epsilon, axis)


def _embeddings(
    ids: list[Tensor], tables: list[Tensor], bias: Tensor, weight: Tensor, epsilon: float
) -> Tensor:
    found = map(ops.gather, tables, (ops.reshape(x, shape=x._shape[:2]) for x in ids))
    return _layer_norm(functools.reduce(ops.add, found), weight, bias, epsilon)


def _attend(x: Tensor, alpha: float, mask: Tensor | None = None) -> Tensor:
    """`x` is [batch, time, 3, heads, width], and the result [batch, time, heads, width]."""
    query, key, value = T.unbind(T.transpose(x, [2, 0, 3, 1, 4]))
    scores = T.matmul(query, key, transpose_y=True) * alpha
    return T.transpose(F.softmax(scores if mask is None else scores + mask) @ value, [0, 2, 1, 3])


def _multihead(
    x: Tensor, weight: Tensor, bias: Tensor, mask: Tensor | None, alpha: float, head_number: int
) -> Tensor:
    projected = _fc(x, weight=weight, bias=bias, in_num_col_dims=2)
    projected = T.reshape(projected, [0, 0, 3, head_number, -1])
    return T.flatten(_attend(projected, alpha, mask), 2)


def _repeated_fc(x: Tensor, weights: list[Tensor], biases: list[Tensor]) -> tuple[None, Tensor]:
    for weight, bias in zip(weights, biases, strict=True):
        x = _fc(x, weight=weight, bias=bias, activation_type="relu")
    return None, x


_NORM_OPERANDS = "x bias residual norm_weight norm_bias"


@extending(taking(incubating.fused_layer_norm, _NORM_OPERANDS))
def _residual_layer_norm(x: Tensor, *, epsilon: float, **others: Any) -> tuple[Tensor, ...]:
    """What Paddle calls the variance is one over the deviation."""
    *found, variance = incubating.fused_layer_norm(x, epsilon=epsilon, **others)
    return *found, T.rsqrt(variance + epsilon)


def _rms_norm(x: Tensor, weight: Tensor, epsilon: float, normalized_shape: Shape = ()) -> Tensor:
    return incubating.fused_rms_norm(
        x, weight, None, epsilon, x.ndim - (len(normalized_shape) or 1)
    )[0]


_IN_CAPITALS = {
    f"fused_{change}_{operand}": f"fused_{change}_{operand.lower()}"
    for change in ("reshape", "transpose")
    for operand in ("X", "Y", "Out")
}
_SHORT = {"add": "add", "sub": "subtract", "mul": "multiply", "div": "divide"}

OPS = entries(
    {
        **{
            f"fused_elementwise_{short}": _with_epilogue(with_axis(ARITHMETIC[name]))
            for short, name in _SHORT.items()
        },
        "conv2d conv3d depthwise_conv2d fused_conv2d fused_conv3d": Entry(
            _conv, fuse_brelu_threshold=IDLE
        ),
        "conv2d_transpose conv3d_transpose depthwise_conv2d_transpose": _plain_conv_transpose,
        "conv2d_transpose_bias": _conv_transpose,
        "depthwise_conv2d_bias depthwise_conv3d_bias": _conv,
        "fast_ln": _layer_norm,
        "fast_rms_norm fused_rms_norm_ext rms_norm": _rms_norm,
        "fc gemm_epilogue": _fc,
        "fused_bias_residual_layernorm": _residual_layer_norm,
        "fused_embedding_eltwise_layernorm": _embeddings,
        "fused_fc_elementwise_layernorm": Entry(_fc_layer_norm, begin_norm_axis="axis"),
        "fused_gemm_epilogue": lambda x, y, bias, trans_x, trans_y, activation: activated(
            T.matmul(x, y, trans_x, trans_y) + bias, activation
        ),
        "fused_matmul": Entry(_matmul, head_number=only(1), **_IN_CAPITALS),
        "fused_rms_norm_quant": taking(incubating.fused_rms_norm, _NORM_OPERANDS),
        "fused_rotary_position_embedding": incubating.fused_rotary_position_embedding,
        "fused_softmax_mask": lambda x, mask: F.softmax(x + mask),
        "fused_softplus": _with_epilogue(lambda x, beta, threshold: F.softplus(x, beta, threshold)),
        "fused_transpose": Entry(
            _transpose,
            scale=only(1),
            shift=only(0),
            output_data_type=only("", "fp32"),
            data_format=IDLE,
        ),
        "fusion_repeated_fc_relu": _repeated_fc,
        "fusion_squared_mat_sub": lambda x, y, scalar: (
            *[None] * 3,
            ((x @ y) ** 2 - (x * x) @ (y * y)) * scalar,
        ),
        "fusion_transpose_flatten_concat": lambda x, trans_axis, flatten_axis, concat_axis: (
            T.concat(
                [as_matrix(T.transpose(part, trans_axis), flatten_axis) for part in x], concat_axis
            )
        ),
        "multihead_matmul": Entry(
            _multihead, transpose_q=only(False), transpose_k=only(True), transpose_v=only(False)
        ),
        "self_dp_attention": Entry(lambda x, alpha: _attend(x, alpha), head_number=IDLE),
        "skip_layernorm": Entry(
            lambda x, y, weight, bias, epsilon, axis: _layer_norm(
                x + y, weight, bias, epsilon, axis
            ),
            begin_norm_axis="axis",
        ),
    }
)
