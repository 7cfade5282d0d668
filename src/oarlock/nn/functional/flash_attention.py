"""Attention under the names of Paddle's FlashAttention kernels."""

import contextlib
import math
from collections.abc import Iterator
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.history import detach
from oarlock._core.calls import public
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock.nn.functional.attention import attend, heads_back, heads_first, shared_by
from oarlock.nn.functional.attention import (
    scaled_dot_product_attention as scaled_dot_product_attention,
)

__all__ = ["flash_attention_v3_varlen", "sdp_kernel"]


def _refuse(caller: str, **options: Any) -> None:
    for name, value in options.items():
        if value is not None:
            raise Unsupported(f"{caller}: {name} is not supported")


@public
def flash_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    dropout: float = 0.0,
    causal: bool = False,
    return_softmax: bool = False,
    *,
    fixed_seed_offset: Any = None,
    rng_name: str = "",
    training: bool = True,
    name: str | None = None,
    softmax_scale: float | None = None,
) -> tuple[Tensor, Tensor | None]:
    """`scaled_dot_product_attention`, and its weights if `return_softmax`, or else None."""
    _refuse("flash_attention", fixed_seed_offset=fixed_seed_offset, rng_name=rng_name or None)
    q, k, v = heads_first("flash_attention", query, key, value)
    p = dropout if training else 0.0
    out, weights = attend(
        q, k, v, None, p=p, scale=softmax_scale, causal=causal, need_weights=return_softmax
    )
    return heads_back(out, query), weights


def _packing(starts: Tensor, count: int, used: Tensor | None) -> tuple[Tensor, Tensor, Tensor]:
    """For each of `count` packed tokens: its sequence, its place there, and their length."""
    tokens, ends = ops.arange(shape=(count,)), ops.slice_axis(starts, 0, 1, None)
    passed = ops.insert_axes(tokens, (1,)) >= ops.slice_axis(ends, 0, None, -1)
    sequence = ops.sum_(ops.cast(passed, tokens._dtype), axes=(1,))
    lengths = ends - ops.slice_axis(starts, 0, None, -1) if used is None else used
    return sequence, tokens - ops.gather(starts, sequence), ops.gather(lengths, sequence)


def flash_attention_v3_varlen(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    cu_seqlens_q: Tensor,
    cu_seqlens_k: Tensor,
    max_seqlen_q: Any,
    max_seqlen_k: Any,
    seqused_q: Tensor | None = None,
    seqused_k: Tensor | None = None,
    softmax_scale: float | None = None,
    causal: bool = False,
    qv: Any = None,
    q_descale: Any = None,
    k_descale: Any = None,
    v_descale: Any = None,
    window_size: tuple[int, int] = (-1, -1),
    softcap: float = 0.0,
    num_splits: int = 1,
    pack_gqa: bool | None = None,
    sm_margin: int = 0,
) -> tuple[Tensor, Tensor]:
    """Attention within sequences that are packed as [tokens, heads, depth] from the given starts.

    Also gives the logarithms of the softmax's denominators. For `causal` and `window_size`, the
    last query lines up with the last key. The longest lengths and the last three options only tune
    speed on Paddle, and have no effect.
    """
    caller = "flash_attention_v3_varlen"
    _refuse(caller, qv=qv, q_descale=q_descale, k_descale=k_descale, v_descale=v_descale)
    q, k, v = heads_first(caller, query, key, value)
    k, v = shared_by(k, q._shape[1]), shared_by(v, q._shape[1])
    asking = _packing(cu_seqlens_q, q._shape[2], seqused_q)
    q_sequence, q_place, q_length = (ops.insert_axes(x, (1,)) for x in asking)
    k_sequence, k_place, k_length = _packing(cu_seqlens_k, k._shape[2], seqused_k)
    seen = (q_sequence == k_sequence) & (q_place < q_length) & (k_place < k_length)
    ahead = (k_place - k_length) - (q_place - q_length)
    for distance, reach in (-ahead, window_size[0]), (ahead, 0 if causal else window_size[1]):
        seen = seen & (distance <= reach) if reach >= 0 else seen
    scores = ops.matmul(q, ops.swap_axes(k)) * (softmax_scale or q._shape[3] ** -0.5)
    scores = ops.where(seen, ops.tanh(scores / softcap) * softcap if softcap else scores, -math.inf)
    peak = ops.max_(detach(scores), axes=(3,), keepdim=True)
    blind = peak == -math.inf  # a query that sees nothing gives zeros
    weights = ops.exp(scores - ops.where(blind, 0, peak))
    total = ops.where(blind, 1, ops.sum_(weights, axes=(3,), keepdim=True))
    logs = ops.get_slice(peak + ops.log(total), index=(0, slice(None), slice(None), 0))
    return heads_back(ops.matmul(weights / total, v), query), logs


@contextlib.contextmanager
def sdp_kernel(
    enable_math: bool = False, enable_flash: bool = True, enable_mem_efficient: bool = True
) -> Iterator[None]:
    """Only tunes speed on Paddle, and has no effect."""
    yield
