"""Scaled dot-product attention on [batch, heads, length, depth]."""

import math

from oarlock import _ops as ops
from oarlock._core.tensor import Tensor
from oarlock._fused.declare import fused
from oarlock._fused.softmax import softmax


def attention_weights(
    q: Tensor,
    k: Tensor,
    mask: Tensor | None,
    key: Tensor | None,
    *,
    scale: float,
    causal: bool,
    p: float,
    training: bool,
) -> Tensor:
    """The [batch, heads, queries, keys] weights of `attention`, after dropout."""
    scores = ops.matmul(q * scale, ops.swap_axes(k))
    if mask is not None:
        scores = scores + mask
    if causal:
        queries, keys = scores._shape[-2:]
        later = ops.arange(shape=(keys,)) > ops.arange(shape=(queries, 1))
        scores = ops.where(later, -math.inf, scores)
    weights = softmax(scores, axis=scores.ndim - 1)
    if key is None:
        return weights
    return ops.dropout(weights, key, p=p, upscale=True, training=training)


@fused()
def attention(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    mask: Tensor | None,
    key: Tensor | None,
    *,
    scale: float,
    causal: bool,
    p: float,
    training: bool,
) -> Tensor:
    """`softmax(scale * q @ k.T + mask) @ v`. If `causal`, query i sees the keys 0 to i.

    The weights are dropped with probability `p`, by the random `key`, which is None if `p` is 0.
    """
    weights = attention_weights(q, k, mask, key, scale=scale, causal=causal, p=p, training=training)
    return ops.matmul(weights, v)
