"""Scaled dot-product attention on [batch, heads, length, depth]."""

import functools
import math
from typing import Any

from oarlock import _ops as ops
from oarlock._core.rules import Batch
from oarlock._core.tensor import Tensor
from oarlock._fused.declare import fused, through_composite
from oarlock._fused.softmax import softmax, softmax_grad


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
    if causal:
        queries, keys = scores._shape[-2:]
        later = ops.arange(shape=(keys,)) > ops.arange(shape=(queries, 1))
    if mask is not None:
        # A query that sees no key would get NaN, so it goes unmasked here, and is zeroed below.
        seen = (mask != -math.inf) & ~later if causal else mask != -math.inf
        sighted = ops.any_(seen, axes=(seen.ndim - 1,), keepdim=True) if seen.ndim else seen
        scores = scores + ops.where(sighted, mask, 0)
    if causal:
        scores = ops.where(later, -math.inf, scores)
    weights = softmax(scores, axis=scores.ndim - 1)
    if mask is not None:
        weights = ops.where(sighted, weights, 0)
    if key is None:
        return weights
    return ops.dropout(weights, key, p=p, upscale=True, training=training)


def _grads(g: Tensor, needs: list[bool], inputs: Any, attrs: dict[str, Any]) -> Any:
    if needs[3]:  # a learned mask has a gradient as large as the weights, so fusing gains nothing
        return through_composite(attention.op, g, needs, inputs, attrs)
    return attention_grad(g, *inputs, **attrs)


def _batch_attended(b: Batch, *inputs: Any, **attrs: Any) -> Any:
    plain = inputs[3] is None and inputs[4] is None
    return b.by_samples(attention.op, inputs, attrs, 3) if plain else None


@fused(grads=_grads, amp="half", batch=_batch_attended, widens=True)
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

    A query whose mask is minus infinity for all of these gives zeros.
    The weights are dropped with probability `p`, by the random `key`, which is None if `p` is 0.
    """
    weights = attention_weights(q, k, mask, key, scale=scale, causal=causal, p=p, training=training)
    return ops.matmul(weights, v)


@fused(widens=True)
def attention_grad(
    g: Tensor, q: Tensor, k: Tensor, v: Tensor, mask: Any, key: Any, **attrs: Any
) -> tuple[Tensor, ...]:
    """The gradients of `q`, `k` and `v`."""
    weights = attention_weights(q, k, mask, None, **attrs)
    dropped, d_weights = weights, ops.matmul(g, ops.swap_axes(v))
    if key is not None:
        drop = functools.partial(
            ops.dropout, p=attrs["p"], upscale=True, training=attrs["training"]
        )
        dropped, d_weights = drop(weights, key), drop(d_weights, key)
    d_scores = softmax_grad(d_weights, weights, axis=weights.ndim - 1) * attrs["scale"]
    return (
        ops.matmul(d_scores, k),
        ops.matmul(ops.swap_axes(d_scores), q),
        ops.matmul(ops.swap_axes(dropped), g),
    )
