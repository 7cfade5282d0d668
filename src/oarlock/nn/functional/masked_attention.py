"""Attention between the pairs of a query and a key that a pattern allows."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import oarlock
from oarlock import _ops as ops
from oarlock._autograd.history import detach
from oarlock._core import dtypes
from oarlock._core.sizes import differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock.nn.functional.attention import attend, heads_back, heads_first, shared_by

__all__ = ["flashmask_attention", "sparse_attention"]

_BLOCK = 128  # the queries, and the keys, that one element of a `block_mask` stands for


def refuse_options(caller: str, **options: Any) -> None:
    for name, value in options.items():
        if value is not None:
            raise Unsupported(f"{caller}: {name} is not supported")


def refuse_own_seed(caller: str, fixed_seed_offset: Tensor | None, rng_name: str) -> None:
    refuse_options(caller, fixed_seed_offset=fixed_seed_offset, rng_name=rng_name or None)


def attend_where(
    q: Tensor,
    k: Tensor,
    v: Tensor,
    seen: Tensor,
    *,
    scale: float | None,
    p: float = 0.0,
    bias: Tensor | None = None,
    need_weights: bool = False,
) -> tuple[Tensor, Any]:
    """`attend` to the pairs that are `seen`. A query that sees nothing gives zeros."""
    mask = ops.where(seen, ops.constant(0, q._dtype) if bias is None else bias, -math.inf)
    return attend(q, k, v, mask, p=p, scale=scale, need_weights=need_weights)


def softmax_where(scores: Tensor, seen: Tensor) -> tuple[Tensor, Tensor]:
    """The weights of [batch, heads, queries, keys], and the logarithms of their denominators."""
    scores = ops.where(seen, scores, -math.inf)
    peak = ops.max_(detach(scores), axes=(3,), keepdim=True)
    blind = peak == -math.inf  # a query that sees nothing gives zeros
    weights = ops.exp(scores - ops.where(blind, 0, peak))
    total = ops.where(blind, 1, ops.sum_(weights, axes=(3,), keepdim=True))
    return weights / total, ops.reshape(peak + ops.log(total), shape=scores._shape[:3])


def within_reach(ahead: Tensor, back: int, forth: int) -> Tensor:
    """Whether a key, so far `ahead` of its query, is in the window. A negative side has no end."""
    return (ahead >= (-back if back >= 0 else ahead)) & (ahead <= (forth if forth >= 0 else ahead))


def _hidden_by_columns(bounds: Tensor, rows: Tensor, keys: int, causal: bool) -> Tensor:
    widths = (1, 2) if causal else (2, 4)
    if bounds.ndim != 4 or differ(bounds._shape[2], keys) or bounds._shape[3] not in widths:
        raise InvalidArgument(
            f"startend_row_indices must be [batch, heads, {keys}, {widths[0]} or {widths[1]}] "
            f"with causal={causal}, got {list(bounds._shape)}"
        )
    columns = ops.swap_axes(bounds)
    past = [rows >= ops.slice_axis(columns, 2, at, at + 1) for at in range(bounds._shape[3])]
    if len(past) == 4:
        return (past[0] & ~past[1]) | (past[2] & ~past[3])
    if len(past) == 2:
        return past[0] & ~past[1] if causal else past[0] | ~past[1]
    return past[0]


def flashmask_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    startend_row_indices: Tensor | None = None,
    *,
    dropout: float = 0.0,
    causal: bool = False,
    window_size: int | Sequence[int] | None = None,
    return_softmax_lse: bool = False,
    return_seed_offset: bool = False,
    fixed_seed_offset: Tensor | None = None,
    rng_name: str = "",
    training: bool = True,
    name: str | None = None,
    softmax_scale: float | None = None,
    block_mask: Tensor | None = None,
) -> Any:
    """Attention in which each key is hidden from ranges of queries.

    For `causal` and `window_size`, the last query lines up with the last key. The whole mask is
    made, so memory grows with queries times keys.
    See `paddle.nn.functional.flash_attention.flash_attention`.

    Args:
        startend_row_indices: Bounds for each key, of shape `[batch, heads or 1, keys, n]`. With
            `causal`, `(a)` hides it from the queries from `a` on, and `(a, b)` from those in
            `[a, b)`. Otherwise `(a, b)` hides it from those from `a` on and those before `b`, and
            `(a, b, c, d)` from those in `[a, b)` and `[c, d)`.
        window_size: How many keys a query sees before and after its own place: a pair, or one
            number for both.
        return_softmax_lse: Whether to give a list of the output and the logarithms of the softmax's
            denominators.
        return_seed_offset: Not supported: True raises.
        block_mask: Of shape `[batch, heads or 1, query blocks, key blocks]`. A zero hides 128 keys
            from 128 queries.
    """
    caller = "flashmask_attention"
    refuse_own_seed(caller, fixed_seed_offset, rng_name)
    refuse_options(caller, return_seed_offset=return_seed_offset or None)
    q, k, v = heads_first(caller, query, key, value)
    (_, heads, queries, depth), keys = q._shape, k._shape[2]
    rows, columns = ops.arange(shape=(queries, 1)), ops.arange(shape=(keys,))
    reach = -1 if window_size is None else window_size
    back, forth = (reach, reach) if isinstance(reach, int) else reach
    seen = within_reach(columns - rows + (queries - keys), back, 0 if causal else forth)
    allowed = []
    if startend_row_indices is not None:
        allowed.append(~_hidden_by_columns(startend_row_indices, rows, keys, bool(causal)))
    if block_mask is not None:
        allowed.append(block_mask[:, :, rows // _BLOCK, columns // _BLOCK] != 0)
    for each in allowed:
        seen = seen & (each if each._shape[1] == 1 else shared_by(each, heads))
    out, _ = attend_where(q, k, v, seen, scale=softmax_scale, p=dropout if training else 0.0)
    if not return_softmax_lse:
        return heads_back(out, query)
    wide = dtypes.promote(q._dtype, dtypes.FLOAT32)
    scores = ops.matmul(ops.cast(q, wide), ops.swap_axes(ops.cast(shared_by(k, heads), wide)))
    return [heads_back(out, query), softmax_where(scores * (softmax_scale or depth**-0.5), seen)[1]]


def sparse_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    sparse_csr_offset: Tensor,
    sparse_csr_columns: Tensor,
    key_padding_mask: Tensor | None = None,
    attn_mask: Tensor | None = None,
    name: str | None = None,
) -> Tensor:
    """Attention between the pairs of a pattern, which each head gives in compressed sparse rows.

    Args:
        query, key, value: Of shape `[batch, heads, length, depth]`.
        sparse_csr_offset: Where each query's keys start among the columns, of shape
            `[batch, heads, length + 1]`.
        sparse_csr_columns: The keys that one query after another sees, as `[batch, heads, pairs]`.
        key_padding_mask: Of shape `[batch, keys]`. A zero hides a key.
        attn_mask: Of shape `[queries, keys]`. A zero hides a pair.
    """
    crows, cols = (ops.reshape(x, shape=(-1,)) for x in (sparse_csr_offset, sparse_csr_columns))
    shape = math.prod(query._shape[:2]), query._shape[-2], key._shape[-2]
    pattern = oarlock.sparse.sparse_csr_tensor(crows, cols, ops.ones_like(cols), shape)
    attention = oarlock.sparse.nn.functional.attention
    return attention(query, key, value, pattern, key_padding_mask, attn_mask)
