"""Attention under the names of Paddle's FlashAttention kernels.

Shared arguments:
    dropout: The probability that an attention weight is dropped.
    causal: Whether a query sees no keys that come after it.
    return_softmax: Whether the second result is the attention weights, or None.
    scale, softmax_scale: The factor on the scores. None means `1 / sqrt(depth)`.
    fixed_seed_offset, rng_name: Not supported: any value but the default raises.
    cu_seqlens_q: Where each sequence starts among the queries, and lastly their number.
    cu_seqlens_k: Where each sequence starts among the keys, and lastly their number.
    max_seqlen_q, max_seqlen_k: The longest length. It only tunes speed on Paddle, and has no
        effect.
"""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

from oarlock import _ops as ops
from oarlock._core.calls import public
from oarlock._core.docstrings import explain as _explain
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._ops import segments
from oarlock._typing import IntLike
from oarlock.nn.functional.attention import attend, heads_back, heads_first, shared_by
from oarlock.nn.functional.attention import (
    scaled_dot_product_attention as scaled_dot_product_attention,
)
from oarlock.nn.functional.masked_attention import (
    attend_where,
    refuse_options,
    refuse_own_seed,
    softmax_where,
    within_reach,
)

__all__ = [
    "flash_attention_v3_varlen",
    "flash_attn_qkvpacked",
    "flash_attn_varlen_qkvpacked",
    "sdp_kernel",
]


@public
def flash_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    dropout: float = 0.0,
    causal: bool = False,
    return_softmax: bool = False,
    *,
    fixed_seed_offset: Tensor | None = None,
    rng_name: str = "",
    training: bool = True,
    name: str | None = None,
    softmax_scale: float | None = None,
) -> tuple[Tensor, Tensor | None]:
    """A pair of `scaled_dot_product_attention` and its weights, or None in their place."""
    refuse_own_seed("flash_attention", fixed_seed_offset, rng_name)
    q, k, v = heads_first("flash_attention", query, key, value)
    p = dropout if training else 0.0
    out, weights = attend(
        q, k, v, None, p=p, scale=softmax_scale, causal=causal, need_weights=return_softmax
    )
    return heads_back(out, query), weights


def _unpacked(qkv: Tensor, rank: int) -> list[Tensor]:
    """Queries, keys and values from [..., groups + 2, heads, depth]."""
    if qkv.ndim != rank or qkv._shape[-3] < 3:
        raise InvalidArgument(
            f"needs {rank} axes that end in [groups + 2, heads, depth], got {list(qkv._shape)}"
        )
    *leading, count, heads, depth = qkv._shape
    parts = ops.split(qkv, sizes=(count - 2, 1, 1), axis=rank - 3)
    return [ops.reshape(x, shape=(*leading, x._shape[-3] * heads, depth)) for x in parts]


def flash_attn_qkvpacked(
    qkv: Tensor,
    dropout: float = 0.0,
    causal: bool = False,
    return_softmax: bool = False,
    *,
    fixed_seed_offset: Tensor | None = None,
    rng_name: str = "",
    training: bool = True,
    name: str | None = None,
) -> tuple[Tensor, Tensor | None]:
    """`flash_attention` of queries, keys and values that come in one tensor.

    Args:
        qkv: Of shape `[batch, length, groups + 2, heads, depth]`. Along the third axis lie the
            groups of queries, then the keys, then the values.
    """
    refuse_own_seed("flash_attn_qkvpacked", fixed_seed_offset, rng_name)
    q, k, v = _unpacked(qkv, 5)
    return flash_attention(q, k, v, dropout, causal, return_softmax, training=training)


def _packing(starts: Tensor, count: int, used: Tensor | None) -> tuple[Tensor, Tensor, Tensor]:
    """For each of `count` packed tokens: its sequence, its place there, and their length."""
    tokens, ends = ops.arange(shape=(count,)), ops.slice_axis(starts, 0, 1, None)
    passed = ops.insert_axes(tokens, (1,)) >= ops.slice_axis(ends, 0, None, -1)
    sequence = ops.sum_(ops.cast(passed, tokens._dtype), axes=(1,))
    lengths = segments.differences(starts) if used is None else used
    return sequence, tokens - ops.gather(starts, sequence), ops.gather(lengths, sequence)


def _same_sequence(
    queries: Sequence[Tensor], keys: Sequence[Tensor], back: int, forth: int
) -> Tensor:
    """From the `_packing` of each, which pairs are of one sequence and within reach."""
    q_sequence, q_place, q_length = (ops.insert_axes(x, (1,)) for x in queries)
    k_sequence, k_place, k_length = keys
    seen = (q_sequence == k_sequence) & (q_place < q_length) & (k_place < k_length)
    return seen & within_reach((k_place - k_length) - (q_place - q_length), back, forth)


def _attend_packed(
    tensors: Sequence[Tensor], packings: Sequence[Any], causal: bool, **options: Any
) -> tuple[Tensor, Tensor | None]:
    q, k, v = heads_first("attention", *tensors)
    seen = _same_sequence(packings[0], packings[1], -1, 0 if causal else -1)
    out, weights = attend_where(q, k, v, seen, **options)
    return heads_back(out, tensors[0]), weights


@public
def flash_attn_unpadded(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    cu_seqlens_q: Tensor,
    cu_seqlens_k: Tensor,
    max_seqlen_q: IntLike,
    max_seqlen_k: IntLike,
    scale: float,
    dropout: float = 0.0,
    causal: bool = False,
    return_softmax: bool = False,
    fixed_seed_offset: Tensor | None = None,
    rng_name: str = "",
    training: bool = True,
    name: str | None = None,
) -> tuple[Tensor, Tensor | None]:
    """`flash_attention` within each of several sequences, which are packed end to end.

    For `causal`, the last query of a sequence lines up with its last key.

    Args:
        query, key, value: Of shape `[tokens, heads, depth]`.
    """
    refuse_own_seed("flash_attn_unpadded", fixed_seed_offset, rng_name)
    packings = (
        _packing(cu_seqlens_q, query._shape[0], None),
        _packing(cu_seqlens_k, key._shape[0], None),
    )
    options = {"scale": scale, "p": dropout if training else 0.0, "need_weights": return_softmax}
    return _attend_packed((query, key, value), packings, causal, **options)


def flash_attn_varlen_qkvpacked(
    qkv: Tensor,
    cu_seqlens_q: Tensor,
    cu_seqlens_k: Tensor,
    max_seqlen_q: IntLike,
    max_seqlen_k: IntLike,
    scale: float,
    dropout: float = 0.0,
    causal: bool = False,
    return_softmax: bool = False,
    fixed_seed_offset: Tensor | None = None,
    rng_name: str = "",
    varlen_padded: bool = True,
    training: bool = True,
    name: str | None = None,
) -> tuple[Tensor, Tensor | None]:
    """`flash_attn_unpadded` of queries, keys and values that come in one tensor.

    Args:
        qkv: Of shape `[tokens, groups + 2, heads, depth]`. Along the second axis lie the groups of
            queries, then the keys, then the values.
        max_seqlen_q, max_seqlen_k: With `varlen_padded`, the room that each sequence takes up.
        varlen_padded: Whether each sequence is padded to the longest length. Padding gives zeros.
    """
    refuse_own_seed("flash_attn_varlen_qkvpacked", fixed_seed_offset, rng_name)
    packings = []
    for starts, longest in (cu_seqlens_q, max_seqlen_q), (cu_seqlens_k, max_seqlen_k):
        lengths = segments.differences(starts)
        starts = ops.arange(shape=starts._shape) * longest if varlen_padded else starts
        packings.append(_packing(starts, qkv._shape[0], lengths))
    options = {"scale": scale, "p": dropout if training else 0.0, "need_weights": return_softmax}
    return _attend_packed(_unpacked(qkv, 4), packings, causal, **options)


def flash_attention_v3_varlen(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    cu_seqlens_q: Tensor,
    cu_seqlens_k: Tensor,
    max_seqlen_q: IntLike,
    max_seqlen_k: IntLike,
    seqused_q: Tensor | None = None,
    seqused_k: Tensor | None = None,
    softmax_scale: float | None = None,
    causal: bool = False,
    qv: Tensor | None = None,
    q_descale: Tensor | None = None,
    k_descale: Tensor | None = None,
    v_descale: Tensor | None = None,
    window_size: Sequence[int] = (-1, -1),
    softcap: float = 0.0,
    num_splits: int = 1,
    pack_gqa: bool | None = None,
    sm_margin: int = 0,
) -> tuple[Tensor, Tensor]:
    """Attention within each of several sequences, which are packed end to end.

    For `causal` and `window_size`, the last query of a sequence lines up with its last key.

    Args:
        query, key, value: Of shape `[tokens, heads, depth]`.
        seqused_q, seqused_k: How many tokens of each sequence count. None means all.
        qv, q_descale, k_descale, v_descale: Not supported: any value but None raises.
        window_size: How many keys a query sees before and after its own place. -1 means all.
        softcap: Unless 0, the scores become `softcap * tanh(scores / softcap)`.
        num_splits, pack_gqa, sm_margin: Only tunes speed on Paddle, and has no effect.

    Returns:
        The output, and the logarithms of the softmax's denominators as `[heads, tokens]`.
    """
    caller = "flash_attention_v3_varlen"
    refuse_options(caller, qv=qv, q_descale=q_descale, k_descale=k_descale, v_descale=v_descale)
    q, k, v = heads_first(caller, query, key, value)
    k, v = shared_by(k, q._shape[1]), shared_by(v, q._shape[1])
    asking = _packing(cu_seqlens_q, q._shape[2], seqused_q)
    known = _packing(cu_seqlens_k, k._shape[2], seqused_k)
    seen = _same_sequence(asking, known, window_size[0], 0 if causal else window_size[1])
    scores = ops.matmul(q, ops.swap_axes(k)) * (softmax_scale or q._shape[3] ** -0.5)
    weights, logs = softmax_where(ops.tanh(scores / softcap) * softcap if softcap else scores, seen)
    return heads_back(ops.matmul(weights, v), query), ops.get_slice(logs, index=(0,))


flash_attn_varlen_func = flash_attention_v3_varlen


@contextlib.contextmanager
def sdp_kernel(
    enable_math: bool = False, enable_flash: bool = True, enable_mem_efficient: bool = True
) -> Iterator[None]:
    """A block that has no effect here.

    On Paddle, `enable_math`, `enable_flash` and `enable_mem_efficient` choose among kernels of
    attention, which only tunes speed.
    """
    yield


_explain(globals())
