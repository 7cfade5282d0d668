"""Routing tokens through a mixture of experts, each of which has a fixed capacity."""

from __future__ import annotations

from oarlock import _ops as ops
from oarlock import tensor as T
from oarlock._core.calls import publish
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock._typing import DTypeLike

__all__ = ["cal_aux_loss", "int_bincount", "moe_combine", "moe_gate_dispatch"]


def int_bincount(
    x: Tensor, low: int, high: int, dtype: DTypeLike | None = None, name: str | None = None
) -> Tensor:
    """How often each integer of `range(low, high)` occurs in `x`, in `dtype` or that of `x`."""
    hits = T.reshape(x, [-1, 1]) == ops.arange(shape=(max(high - low, 0),)) + low
    return T.sum(hits, 0).astype(dtype or x.dtype)


def moe_gate_dispatch(
    x: Tensor,
    gate_logits: Tensor,
    corr_bias: Tensor | None,
    k: int,
    capacity: int,
    use_pad: bool,
    name: str | None = None,
) -> tuple[Tensor, ...]:
    """Send each token to the `k` experts that rank first for it.

    First choices take their rows first. A choice that finds none has weight 0 and row 0.

    Args:
        x: The tokens, [tokens, width].
        gate_logits: Each token's score for each expert, [tokens, experts].
        corr_bias: Added to the scores for the ranking alone, [experts].
        k: How many experts a token chooses.
        capacity: How many tokens an expert takes.
        use_pad: Must be True: each expert's rows are filled up with zeros.

    Returns:
        The experts' rows in turn, `[experts * capacity, width]`; each choice's score, [tokens, k];
        its row, [k, tokens]; the running total of the experts' choices; and each choice's expert,
        [tokens, k].
    """
    if not use_pad:
        raise Unsupported("moe_gate_dispatch: use_pad must be True")
    tokens, count = gate_logits._shape
    experts = T.topk(gate_logits if corr_bias is None else gate_logits + corr_bias, k)[1]
    queue = T.reshape(experts.T, [-1, 1]) == ops.arange(shape=(count,))
    places = T.reshape(T.sum(T.cumsum(queue.astype("int64"), 0) * queue, 1) - 1, [k, tokens])
    kept = places < capacity
    rows = ops.where(kept, experts.T * capacity + places, 0)
    sent = ops.where(kept[..., None], x, 0)
    return (
        ops.scatter_add(sent, rows, shape=(count * capacity, x._shape[1])),
        ops.where(kept.T, T.take_along_axis(gate_logits, experts, 1), 0),
        rows.astype("int32"),
        T.cumsum(T.sum(queue, 0)),
        experts.astype("int32"),
    )


def moe_combine(
    x: Tensor, combine_weights: Tensor, scatter_index: Tensor, name: str | None = None
) -> Tensor:
    """For each token, the weighted sum of its rows of `x`, which holds the experts' results.

    Args:
        combine_weights: The weight of each choice, [tokens, k].
        scatter_index: Its row of `x`, [tokens, k].
    """
    rows = T.reshape(scatter_index, combine_weights._shape)
    return T.sum(ops.gather(x, rows) * combine_weights[..., None], 1).astype(x.dtype)


def cal_aux_loss(
    gate_prob: Tensor,
    dispatch_mask: Tensor,
    tokens_mask: Tensor | None,
    dispatch_tokens_mask: Tensor | None,
    num_experts: int,
    use_group: bool,
    moe_k: int,
    clip_min: float,
    name: str | None = None,
) -> tuple[Tensor, Tensor, Tensor]:
    """The loss that balances the experts, the number of tokens, and each expert's share of them.

    Args:
        gate_prob: Each token's probability for each expert, [tokens, experts].
        dispatch_mask: How many tokens each expert got. It may have rows, which are summed.
        tokens_mask: 1 for each token that counts. With None, all do.
        dispatch_tokens_mask: The same for the tokens that were dispatched, which may be those of
            all ranks. If given, it decides the number of tokens.
        num_experts: How many experts there are.
        use_group: Whether the loss is divided by `moe_k`.
        moe_k: How many experts a token chooses.
        clip_min: The least that the number of tokens is taken to be.
    """
    dtype, counted = gate_prob.dtype, tokens_mask
    if dispatch_tokens_mask is not None:
        counted = dispatch_tokens_mask
    total = gate_prob.numel() / num_experts if counted is None else T.sum(counted.detach())
    tokens = T.clip(total.astype(dtype), clip_min)
    shares = T.sum(T.atleast_2d(dispatch_mask.detach()).astype(dtype), 0) / tokens
    loss = T.sum(gate_prob * shares) / tokens * (num_experts / (moe_k if use_group else 1))
    is_gathered = dispatch_tokens_mask is not None and len(dispatch_tokens_mask) != len(gate_prob)
    if is_gathered and tokens_mask is not None:  # the value is as for this rank's tokens alone
        own = T.clip(T.sum(tokens_mask.detach()).astype(dtype), clip_min)
        loss = loss + (tokens / own - 1) * loss.detach()
    return loss, tokens, shares


publish(globals(), __all__)
