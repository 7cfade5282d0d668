"""The blocks of a transformer, each with its dropout, residual and norm.

Shared arguments:
    ln_scale, ln_bias, ln2_scale, ln2_bias: That parameter of the layer norm that comes last,
        [width].
    pre_ln_scale, pre_ln_bias, ln1_scale, ln1_bias: That parameter of the layer norm that comes
        first, [width].
    pre_layer_norm: Whether the norm comes first, and not last. The other norm's arguments are not
        used.
    add_residual: Whether `x` is added to the result, before a last norm.
    scale, scaling_factor: The factor on the scores; by default one over the root of the depth.
"""

from __future__ import annotations

from typing import Any

from oarlock import _ops as ops
from oarlock._core.calls import publish
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock.incubate.nn.functional.linear import activated
from oarlock.nn import functional as F
from oarlock.nn.functional.attention import additive, attend, join_heads, split_heads
from oarlock.nn.functional.masked_attention import attend_where

__all__ = [
    "fused_bias_dropout_residual_layer_norm",
    "fused_dot_product_attention",
    "fused_dropout_add",
    "fused_feedforward",
    "fused_multi_head_attention",
    "variable_length_memory_efficient_attention",
]


def check_whole(ring_id: int, nranks: int = 1) -> None:
    if ring_id != -1 or nranks != 1:
        raise Unsupported("a fused block cannot be split over processes: leave ring_id and nranks")


def _normed(x: Tensor, scale: Tensor | None, bias: Tensor | None, epsilon: float) -> Tensor:
    return F.layer_norm(x, x._shape[-1:], scale, bias, epsilon)


def fused_dropout_add(
    x: Tensor,
    y: Tensor,
    p: float = 0.5,
    training: bool = True,
    mode: str = "upscale_in_train",
    name: str | None = None,
) -> Tensor:
    """`dropout(x) + y`."""
    return F.dropout(x, p, None, training, mode=mode) + y


def fused_bias_dropout_residual_layer_norm(
    x: Tensor,
    residual: Tensor,
    bias: Tensor | None = None,
    ln_scale: Tensor | None = None,
    ln_bias: Tensor | None = None,
    dropout_rate: float = 0.5,
    ln_epsilon: float = 1e-05,
    training: bool = True,
    mode: str = "upscale_in_train",
    name: str | None = None,
) -> Tensor:
    """`layer_norm(dropout(x + bias) + residual)`."""
    y = fused_dropout_add(x if bias is None else x + bias, residual, dropout_rate, training, mode)
    return _normed(y, ln_scale, ln_bias, ln_epsilon)


def fused_feedforward(
    x: Tensor,
    linear1_weight: Tensor,
    linear2_weight: Tensor,
    linear1_bias: Tensor | None = None,
    linear2_bias: Tensor | None = None,
    ln1_scale: Tensor | None = None,
    ln1_bias: Tensor | None = None,
    ln2_scale: Tensor | None = None,
    ln2_bias: Tensor | None = None,
    dropout1_rate: float = 0.5,
    dropout2_rate: float = 0.5,
    activation: str = "relu",
    ln1_epsilon: float = 1e-05,
    ln2_epsilon: float = 1e-05,
    pre_layer_norm: bool = False,
    training: bool = True,
    mode: str = "upscale_in_train",
    ring_id: int = -1,
    add_residual: bool = True,
    name: str | None = None,
) -> Tensor:
    """A transformer's feed-forward block: two linear maps, each with its dropout, plus `x`.

    Args:
        linear1_weight, linear1_bias: That parameter of the first map, from the width to the hidden
            width. Weights are [inputs, outputs].
        linear2_weight, linear2_bias: That parameter of the second map, back to the width.
        dropout1_rate: The chance of dropout after the activation.
        dropout2_rate: That after the second map.
    """
    check_whole(ring_id)
    y = _normed(x, ln1_scale, ln1_bias, ln1_epsilon) if pre_layer_norm else x
    y = activated(F.linear(y, linear1_weight, linear1_bias), activation)
    y = F.linear(
        F.dropout(y, dropout1_rate, None, training, mode=mode), linear2_weight, linear2_bias
    )
    y = F.dropout(y, dropout2_rate, None, training, mode=mode)
    y = y + x if add_residual else y
    return y if pre_layer_norm else _normed(y, ln2_scale, ln2_bias, ln2_epsilon)


def _projected(x: Tensor, weight: Tensor, bias: Any, heads: int, is_matrix: bool) -> list[Tensor]:
    """The queries, keys and values, as [batch, heads, length, depth]."""
    if x.ndim != 3 or weight.ndim != (2 if is_matrix else 4) or (is_matrix and heads < 1):
        raise InvalidArgument(
            "needs [batch, length, width], and a weight of [3, heads, depth, width] or, with "
            f"transpose_qkv_wb and num_heads, a matrix; got {list(x._shape)} and "
            f"{list(weight._shape)}"
        )
    if not is_matrix:
        heads = weight._shape[1]
        weight = ops.swap_axes(ops.reshape(weight, shape=(-1, weight._shape[3])))
    y = F.linear(x, weight, None if bias is None else ops.reshape(bias, shape=(-1,)))
    return [split_heads(part, heads, part._shape[2] // heads) for part in y.chunk(3, 2)]


def fused_multi_head_attention(
    x: Tensor,
    qkv_weight: Tensor,
    linear_weight: Tensor,
    pre_layer_norm: bool = False,
    pre_ln_scale: Tensor | None = None,
    pre_ln_bias: Tensor | None = None,
    ln_scale: Tensor | None = None,
    ln_bias: Tensor | None = None,
    pre_ln_epsilon: float = 1e-05,
    qkv_bias: Tensor | None = None,
    linear_bias: Tensor | None = None,
    cache_kv: Tensor | None = None,
    attn_mask: Tensor | None = None,
    dropout_rate: float = 0.5,
    attn_dropout_rate: float = 0.5,
    ln_epsilon: float = 1e-05,
    training: bool = True,
    mode: str = "upscale_in_train",
    ring_id: int = -1,
    add_residual: bool = True,
    num_heads: int = -1,
    transpose_qkv_wb: bool = False,
    name: str | None = None,
) -> Any:
    """Self-attention on [batch, length, width] and its projection, plus `x`, with a layer norm.

    Args:
        qkv_weight: Makes the queries, keys and values: [3, heads, depth, width].
        qkv_bias: Its bias, with `3 * heads * depth` elements.
        linear_weight, linear_bias: That parameter of the last projection, from the width to the
            width.
        cache_kv: The keys and values of earlier tokens, [2, batch, heads, earlier, depth].
        dropout_rate: The chance of dropout after the last projection.
        num_heads: Only needed with `transpose_qkv_wb`.

    Returns:
        A tensor like `x`; with `cache_kv`, that and the longer cache.
    """
    check_whole(ring_id)
    y = _normed(x, pre_ln_scale, pre_ln_bias, pre_ln_epsilon) if pre_layer_norm else x
    q, k, v = _projected(y, qkv_weight, qkv_bias, num_heads, transpose_qkv_wb)
    if cache_kv is not None:
        new = ops.concat(ops.insert_axes(k, (0,)), ops.insert_axes(v, (0,)), axis=0)
        k, v = cache_kv = ops.concat(cache_kv, new, axis=3)
    if attn_mask is not None and attn_mask._dtype.kind in "iu":
        attn_mask = attn_mask != 0
    y, _ = attend(q, k, v, attn_mask, p=attn_dropout_rate if training else 0.0)
    y = y if mode == "upscale_in_train" else y * (1 - attn_dropout_rate)
    y = F.linear(join_heads(y), linear_weight, linear_bias)
    y = F.dropout(y, dropout_rate, None, training, mode=mode)
    y = y + x if add_residual else y
    y = y if pre_layer_norm else _normed(y, ln_scale, ln_bias, ln_epsilon)
    return y if cache_kv is None else (y, cache_kv)


def fused_dot_product_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    scaling_factor: float | None = None,
    training: bool = True,
    name: str | None = None,
) -> Tensor:
    """Attention of `query` on `key` and `value`, which are [batch, length, heads, depth].

    Args:
        is_causal: Whether a query sees no later key. As in Paddle, `attn_mask` is then not used.
    """
    mask = None if is_causal else attn_mask
    return F.scaled_dot_product_attention(
        query, key, value, mask, dropout_p, is_causal, training, scale=scaling_factor
    )


def variable_length_memory_efficient_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    seq_lens: Tensor,
    kv_seq_lens: Tensor,
    mask: Tensor | None = None,
    scale: float | None = None,
    causal: bool = False,
    pre_cache_length: int = 0,
) -> Tensor:
    """Attention up to each sample's own lengths. The rows beyond them are zeros.

    Args:
        query, key, value: [batch, heads, length, depth].
        seq_lens: The number of queries in each sample.
        kv_seq_lens: The number of its keys.
        mask: Added to the scores, [batch, heads, queries, keys].
        causal: Whether a query sees no later key.
        pre_cache_length: How many keys come before a sample's own, and are seen by all queries.
    """
    rows = ops.arange(shape=(query._shape[2], 1))
    columns = ops.arange(shape=(key._shape[2],)) - pre_cache_length
    asking, known = (ops.reshape(n, shape=(-1, 1, 1, 1)) for n in (seq_lens, kv_seq_lens))
    seen = (rows < asking) & (columns < known)
    seen = seen & (columns <= rows) if causal else seen
    return attend_where(query, key, value, seen, scale=scale, bias=additive(mask, query))[0]


publish(globals(), __all__)
