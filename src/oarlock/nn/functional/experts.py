"""Sending tokens to the experts of a mixture, and gathering them again.

Shared arguments:
    expert_routemap_topk: The experts that each token goes to, as `[tokens, k]`. -1 means none.
    num_experts: How many experts there are.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._fused.sample_norms import at_least_float32
from oarlock.nn.functional._shared import check_shape

__all__ = ["moe_permute", "moe_unpermute"]


def _rows_or_zeros(x: Tensor, rows: Tensor) -> Tensor:
    """`x[rows]`, and zeros for -1."""
    padded = ops.pad_slice(x, index=(slice(-1),), shape=(x._shape[0] + 1, *x._shape[1:]))
    return ops.gather(padded, rows)


def moe_permute(
    hidden_states: Tensor,
    scale: Tensor | None,
    expert_routemap_topk: Tensor,
    expert_prob_topk: Tensor,
    num_experts: int,
    tokens_per_expert: Sequence[int],
    padding_alignment: int,
    do_gather: bool = True,
    using_ue8m0_scale: bool = False,
    return_expert_indices: bool = False,
    override_buffer_size: int = -1,
    name: str | None = None,
) -> tuple[Tensor | None, ...]:
    """Sorts tokens into a block of rows for each expert.

    Args:
        hidden_states: The tokens, of shape `[tokens, features]`.
        scale: A row for each token that is sorted with it, such as the scales of quantized values.
        expert_prob_topk: The probability of each of those choices, as `[tokens, k]`.
        tokens_per_expert: How many tokens go to each expert.
        padding_alignment: Each block is padded with zeros to a multiple of this many rows.
        do_gather: False gives None in place of the sorted tokens.
        using_ue8m0_scale: Has no effect: `scale` is moved as it is, in whatever format.
        return_expert_indices: Whether to give each row's expert too, or -1 for padding.
        override_buffer_size: Not supported: any value but -1 raises.

    Returns:
        The sorted tokens; the row of each token and expert as `[tokens, experts]`, or -1; the rows'
        probabilities; their `scale`; and on request their experts.
    """
    if override_buffer_size != -1:
        raise Unsupported("moe_permute: override_buffer_size is not supported")
    if len(tokens_per_expert) != num_experts:
        raise InvalidArgument(
            f"moe_permute: needs {num_experts} token counts, got {len(tokens_per_expert)}"
        )
    blocks = (count + -count % padding_alignment for count in tokens_per_expert)
    *starts, total = itertools.accumulate(blocks, initial=0)
    experts = ops.arange(shape=(num_experts,))
    chosen = ops.insert_axes(expert_routemap_topk, (2,)) == experts
    sent = ops.max_(ops.cast(chosen, dtypes.INT32), axes=(1,))
    rows = ops.where(sent > 0, ops.cumsum(sent, axis=0) - 1 + ops.constant(starts, "int32"), -1)

    def by_row(values: Tensor, padding: int) -> Tensor:
        spare = ops.full(shape=(total + 1,), value=padding, dtype=values._dtype)
        return ops.slice_axis(ops.scatter(spare, values, rows), 0, None, -1)

    tokens = by_row(ops.arange(shape=(rows._shape[0], 1)), -1)
    shares = ops.sum_(ops.where(chosen, ops.insert_axes(expert_prob_topk, (2,)), 0), axes=(1,))
    return (
        _rows_or_zeros(hidden_states, tokens) if do_gather else None,
        rows,
        ops.insert_axes(by_row(shares, 0), (1,)),
        None if scale is None else _rows_or_zeros(scale, tokens),
        *([by_row(ops.cast(experts, dtypes.INT32), -1)] if return_expert_indices else []),
    )


def moe_unpermute(
    hidden_states_unzipped: Tensor,
    zipped_expertwise_rowmap: Tensor,
    expert_routemap_topk: Tensor,
    token_prob_unzipped: Tensor,
    total_zipped_tokens: int,
    num_experts: int,
    using_mix_precision: bool = True,
    using_weighted_combine: bool = False,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """Undoes `moe_permute`, and adds up the rows of each token.

    Args:
        hidden_states_unzipped: The experts' results, in the rows that `moe_permute` made.
        zipped_expertwise_rowmap: The row of each token and expert, as `moe_permute` gave it.
        token_prob_unzipped: The probability of each row.
        total_zipped_tokens: The number of tokens.
        using_mix_precision: Whether half-precision rows are added up in float32.
        using_weighted_combine: Whether each row is first multiplied by its probability.

    Returns:
        The sums as `[tokens, features]`, and the probabilities as `[tokens, k]`.
    """
    shape = total_zipped_tokens, num_experts
    check_shape("moe_unpermute", "the row map", zipped_expertwise_rowmap, shape)
    rows = ops.gather(
        zipped_expertwise_rowmap, ops.arange(shape=(shape[0], 1)), expert_routemap_topk
    )
    rows = ops.where(expert_routemap_topk < 0, -1, rows)
    shares = _rows_or_zeros(ops.reshape(token_prob_unzipped, shape=(-1,)), rows)
    parts = _rows_or_zeros(hidden_states_unzipped, rows)
    parts = at_least_float32(parts) if using_mix_precision else parts
    parts = parts * ops.insert_axes(shares, (2,)) if using_weighted_combine else parts
    return ops.cast(ops.sum_(parts, axes=(1,)), hidden_states_unzipped._dtype), shares
