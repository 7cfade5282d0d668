"""Norms, with the sums that come before them.

Shared arguments:
    norm_weight, scale: Multiplies the normalised values, with a factor for each of them.
    norm_bias: Added after that.
    begin_norm_axis: The axes from this one on are normalised together.
    bias, residual: Added to `x` before the norm, if given.
"""

from __future__ import annotations

from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._core.calls import publish
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock._fused.norms import moments
from oarlock.nn import functional as F

__all__ = ["fast_ln", "fast_rms_norm", "fused_layer_norm", "fused_rms_norm", "fused_rms_norm_ext"]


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
    """The RMS norm of `x + residual + bias`, and that sum."""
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

    Args:
        residual_alpha: The factor on `residual`.
    """
    residual = None if residual is None else residual * residual_alpha
    y = x = _summed(x, bias, residual, quant_scale, "fused_layer_norm")
    if norm_weight is not None or norm_bias is not None:
        y = F.layer_norm(x, x._shape[begin_norm_axis:], norm_weight, norm_bias, epsilon)
    found = moments(x, tuple(range(x.ndim))[begin_norm_axis:])
    return y, x, *(ops.reshape(each, shape=(prod(each._shape),)) for each in found)


def fast_rms_norm(x: Tensor, scale: Tensor, epsilon: float = 1e-5) -> tuple[Tensor, Tensor]:
    """Another name for `fused_rms_norm_ext`."""
    return fused_rms_norm_ext(x, scale, epsilon)


def fast_ln(x: Tensor, scale: Tensor, bias: Tensor, epsilon: float = 1e-5) -> tuple[Tensor, ...]:
    """The layer norm of the last axis, and each row's mean and reciprocal standard deviation.

    Args:
        bias: Added after that.
    """
    y, _, *found = fused_layer_norm(x, scale, bias, epsilon, begin_norm_axis=x.ndim - 1)
    mean, variance = (ops.reshape(each, shape=x._shape[:-1]) for each in found)
    return y, mean, (variance + epsilon) ** -0.5


publish(globals(), __all__)
