"""Attention under the name of xFormers' kernel."""

from __future__ import annotations

import math

from oarlock._core.calls import public
from oarlock._core.tensor import Tensor
from oarlock.incubate.nn.attn_bias import AttentionBias
from oarlock.nn.functional.attention import attend, heads_back, heads_first
from oarlock.nn.functional.masked_attention import attend_where


@public
def memory_efficient_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_bias: Tensor | AttentionBias | None = None,
    p: float = 0.0,
    scale: float | None = None,
    training: bool = True,
) -> Tensor:
    """Attention on [batch, length, heads, depth], with `attn_bias` added to the scores.

    `p` is the chance that dropout zeroes a weight in `training`. `scale` is the factor on the
    scores, by default one over the root of the depth.
    """
    q, k, v = heads_first("memory_efficient_attention", query, key, value)
    p = p if training else 0.0
    if isinstance(attn_bias, AttentionBias):
        bias = attn_bias.materialize((q._shape[2], k._shape[2]), q._dtype)
        out, _ = attend_where(q, k, v, bias > -math.inf, scale=scale, p=p, bias=bias)
    else:
        out, _ = attend(q, k, v, attn_bias, p=p, scale=scale)
    return heads_back(out, query)
