"""Paddle's fused GPU kernels, as composites that run anywhere."""

from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.calls import publish as _publish
from oarlock._core.sizes import differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._fused.norms import moments
from oarlock.nn import functional as F
from oarlock.nn.functional import swiglu

__all__ = [
    "fused_layer_norm",
    "fused_linear",
    "fused_rms_norm",
    "fused_rms_norm_ext",
    "fused_rotary_position_embedding",
    "swiglu",
]


def fused_linear(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    transpose_weight: bool = False,
    name: str | None = None,
) -> Tensor:
    """`x @ weight + bias`, or with the weight's transpose."""
    return F.linear(x, ops.swap_axes(weight) if transpose_weight else weight, bias)


def _summed(x: Tensor, bias: Any, residual: Any, quant_scale: float, caller: str) -> Tensor:
    if quant_scale > 0:
        raise Unsupported(f"{caller}: quantised results are not supported")
    x = x if residual is None else x + residual
    return x if bias is None else x + bias


def fused_rms_norm(
    x: Tensor,
    norm_weight: Tensor,
    norm_bias: Tensor | None,
    epsilon: float,
    begin_norm_axis: int = 1,
    bias: Tensor | None = None,
    residual: Tensor | None = None,
    quant_scale: float = -1,
    quant_round_type: int = 0,
    quant_max_bound: float = 0,
    quant_min_bound: float = 0,
) -> tuple[Tensor, Tensor]:
    """The RMS norm of `x + residual + bias` from `begin_norm_axis` on, and that sum."""
    x = _summed(x, bias, residual, quant_scale, "fused_rms_norm")
    shape = x._shape[begin_norm_axis:]
    y, _ = F.rms_norm(x, shape, norm_weight, epsilon)
    if norm_bias is not None:
        y = y + ops.cast(ops.reshape(norm_bias, shape=shape), y._dtype)
    return y, x


def fused_rms_norm_ext(
    x: Tensor, scale: Tensor, epsilon: float = 1e-5, name: str | None = None
) -> tuple[Tensor, Tensor]:
    """`rms_norm` of the last axis, and the reciprocal of each row's root mean square."""
    return F.rms_norm(x, x._shape[-1:], scale, epsilon)


def fused_layer_norm(
    x: Tensor,
    norm_weight: Tensor | None,
    norm_bias: Tensor | None,
    epsilon: float,
    residual_alpha: float = 1.0,
    begin_norm_axis: int = 1,
    bias: Tensor | None = None,
    residual: Tensor | None = None,
    quant_scale: float = -1,
    quant_round_type: int = 0,
    quant_max_bound: float = 0,
    quant_min_bound: float = 0,
) -> tuple[Tensor, ...]:
    """The layer norm of `x + residual_alpha * residual + bias`, that sum, its means and variances.

    With neither `norm_weight` nor `norm_bias`, the sum is not normalised.
    """
    residual = None if residual is None else residual * residual_alpha
    y = x = _summed(x, bias, residual, quant_scale, "fused_layer_norm")
    if norm_weight is not None or norm_bias is not None:
        y = F.layer_norm(x, x._shape[begin_norm_axis:], norm_weight, norm_bias, epsilon)
    found = moments(x, tuple(range(x.ndim))[begin_norm_axis:])
    return y, x, *(ops.reshape(each, shape=(prod(each._shape),)) for each in found)


def _quarter_turn(x: Tensor, adjacent: bool) -> Tensor:
    """(-b, a) for each pair (a, b): of neighbours, or from the two halves of the last axis."""
    *outer, depth = x._shape
    split, axis = ((depth // 2, 2), x.ndim) if adjacent else ((2, depth // 2), x.ndim - 1)
    pairs = ops.reshape(x, shape=(*outer, *split))
    a, b = ops.slice_axis(pairs, axis, 0, 1), ops.slice_axis(pairs, axis, 1, 2)
    return ops.reshape(ops.concat(-b, a, axis=axis), shape=x._shape)


def fused_rotary_position_embedding(
    q: Tensor,
    k: Tensor | None = None,
    v: Tensor | None = None,
    sin: Tensor | None = None,
    cos: Tensor | None = None,
    position_ids: Tensor | None = None,
    use_neox_rotary_style: bool = True,
    time_major: bool = False,
    rotary_emb_base: float = 10000.0,
) -> tuple[Tensor | None, ...]:
    """q, k and v of [batch, length, heads, depth], with pairs of features turned by position.

    The pairs are neighbours with `use_neox_rotary_style`, or else half the depth apart. The tables
    `sin` and `cos` have a row for each position, and by default come from `rotary_emb_base`.
    """
    if q.ndim != 4 or differ(q._shape[3] % 2, 0) or (sin is None) != (cos is None):
        raise InvalidArgument(
            "fused_rotary_position_embedding: needs 4 axes, an even depth, and both tables or "
            f"neither, got shape {list(q._shape)}"
        )
    length, depth = q._shape[0 if time_major else 1], q._shape[3]
    places = ops.arange(shape=(1, length)) if position_ids is None else position_ids
    places = ops.insert_axes(ops.swap_axes(places) if time_major else places, (2,))
    if sin is None or cos is None:
        features = ops.arange(shape=(depth,))
        pair = features // 2 if use_neox_rotary_style else features % (depth // 2)
        rates = rotary_emb_base ** (ops.cast(pair, dtypes.FLOAT64) * (-2 / depth))
        angles = ops.insert_axes(places, (3,)) * rates
        sin, cos = (ops.cast(f(angles), q._dtype) for f in (ops.sin, ops.cos))
    else:
        sin, cos = (ops.gather(ops.reshape(t, shape=(-1, depth)), places) for t in (sin, cos))

    def turned(x: Tensor) -> Tensor:
        return ops.cast(x * cos + _quarter_turn(x, use_neox_rotary_style) * sin, x._dtype)

    return tuple(None if x is None else turned(x) for x in (q, k, v))


_publish(globals(), __all__)
