"""Scaled dot-product attention."""

from __future__ import annotations

import math
from typing import Any

from oarlock import _ops as ops
from oarlock._core.sizes import differ, known
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._fused.attention import attention, attention_weights

__all__ = ["scaled_dot_product_attention"]


def split_heads(x: Tensor, heads: int, depth: int) -> Tensor:
    """`[batch, length, heads * depth]` as `[batch, heads, length, depth]`."""
    return ops.swap_axes(ops.reshape(x, shape=(*x._shape[:2], heads, depth)), 1, 2)


def join_heads(x: Tensor) -> Tensor:
    """Undoes `split_heads`."""
    batch, heads, length, depth = x._shape
    return ops.reshape(ops.swap_axes(x, 1, 2), shape=(batch, length, heads * depth))


def additive(mask: Tensor | None, like: Tensor) -> Tensor | None:
    """A mask to add to the scores. A bool one marks what may be seen."""
    if mask is not None and mask._dtype.kind == "b":
        return ops.where(mask, ops.constant(0, like._dtype), -math.inf)
    return None if mask is None else ops.cast(mask, like._dtype)


def shared_by(x: Tensor, heads: int) -> Tensor:
    """Repeats each head of keys or values for the group of query heads that shares it."""
    batch, own, *rest = x._shape
    if not differ(own, heads):
        return x
    if not own or heads % own:
        raise InvalidArgument(f"attention: {own} heads of keys must divide {heads} of queries")
    groups = ops.broadcast_to(ops.insert_axes(x, (2,)), shape=(batch, own, heads // own, *rest))
    return ops.reshape(groups, shape=(batch, heads, *rest))


def attend(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    mask: Tensor | None,
    *,
    p: float,
    scale: float | None = None,
    causal: bool = False,
    need_weights: bool = False,
) -> tuple[Tensor, Any]:
    """The output for [batch, heads, length, depth], and the weights or None. `p` is dropout."""
    if not 0 <= p <= 1:
        raise InvalidArgument(f"attention: dropout must be in [0, 1], got {p}")
    k, v = shared_by(k, q._shape[1]), shared_by(v, q._shape[1])
    if scale is None:
        depth = q._shape[3]
        scale = (max(depth, 1) if known(depth) else depth * 1.0) ** -0.5
    mask, key = additive(mask, q), ops.draw_key() if p else None
    options: dict[str, Any] = {"scale": scale, "causal": bool(causal), "p": p, "training": True}
    if not need_weights:
        return attention(q, k, v, mask, key, **options), None
    weights = attention_weights(q, k, mask, key, **options)
    return ops.matmul(weights, v), weights


def heads_first(caller: str, *tensors: Tensor) -> list[Tensor]:
    """[batch, length, heads, depth], or that without a batch, as `attend` takes it."""
    if {x.ndim for x in tensors} not in ({3}, {4}):
        shapes = [list(x._shape) for x in tensors]
        raise InvalidArgument(f"{caller}: needs 3-D or 4-D tensors of one rank, got {shapes}")
    return [ops.swap_axes(x if x.ndim == 4 else ops.insert_axes(x, (0,)), 1, 2) for x in tensors]


def heads_back(out: Tensor, query: Tensor) -> Tensor:
    """Undoes `heads_first`."""
    out = ops.swap_axes(out, 1, 2)
    return out if query.ndim == 4 else ops.get_slice(out, index=(0,))


def scaled_dot_product_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    training: bool = True,
    backend: str | None = None,
    scale: float | None = None,
    enable_gqa: bool = True,
    name: str | None = None,
) -> Tensor:
    """`softmax(scale * query @ key.T + attn_mask) @ value` for each head, shaped as `query` is.

    Args:
        attn_mask: Broadcasts to `[batch, heads, queries, keys]`. One of floats is added to the
            scores, and one of bools marks what may be seen. A query that sees nothing gives zeros.
        dropout_p: The probability that an attention weight is dropped.
        is_causal: Whether query `i` sees only the keys up to `i`.
        backend: Only chooses a kernel on Paddle, and has no effect.
        scale: The factor on the scores. None means `1 / sqrt(depth)`.
        enable_gqa: Whether groups of query heads may share a head of keys and values.
    """
    caller = "scaled_dot_product_attention"
    q, k, v = heads_first(caller, query, key, value)
    if not enable_gqa and differ(q._shape[1], k._shape[1]):
        raise InvalidArgument(f"{caller}: needs {q._shape[1]} heads of keys, got {k._shape[1]}")
    p = dropout_p if training else 0.0
    out, _ = attend(q, k, v, attn_mask, p=p, scale=scale, causal=is_causal)
    return heads_back(out, query)
