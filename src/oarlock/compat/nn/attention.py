"""Multi-head attention with PyTorch's arguments and parameters."""

from __future__ import annotations

from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import DTypeLike, PlaceLike
from oarlock.compat.nn.functional import linear
from oarlock.compat.nn.layers import Linear
from oarlock.nn import Layer
from oarlock.nn.functional.attention import additive, attend, join_heads, split_heads
from oarlock.nn.functional.padding import with_margins
from oarlock.nn.initializer import Constant, XavierNormal

__all__ = ["MultiheadAttention"]


def _hiding(mask: Tensor, like: Tensor) -> Any:
    return additive(~mask if mask._dtype.kind == "b" else mask, like)


class MultiheadAttention(Layer):
    """Attention in several heads.

    Args:
        embed_dim: The width of the queries and of the result.
        num_heads: The number of heads, which must divide that.
        dropout: The chance that a weight of attention becomes zero in training.
        bias: Whether the projections have biases.
        add_bias_kv: Whether a learned key and value are appended to each sequence.
        add_zero_attn: Whether a key and a value of zeros are.
        kdim, vdim: The width of the keys or of the values; by default `embed_dim`.
        batch_first: Whether sequences are [batch, length, width], and not [length, batch, width].
        device, dtype: That of the parameters.
    """

    def __init__(
        self,
        embed_dim: int,
        num_heads: int,
        dropout: float = 0.0,
        bias: bool = True,
        add_bias_kv: bool = False,
        add_zero_attn: bool = False,
        kdim: int | None = None,
        vdim: int | None = None,
        batch_first: bool = False,
        device: PlaceLike | None = None,
        dtype: DTypeLike | None = None,
    ) -> None:
        super().__init__(dtype=dtypes.to_numpy(dtype).name)
        if min(embed_dim, num_heads) < 1 or embed_dim % num_heads:
            raise InvalidArgument(
                f"MultiheadAttention: num_heads must be a positive divisor of {embed_dim}, "
                f"got {num_heads}"
            )
        self.embed_dim, self.num_heads, self.head_dim = embed_dim, num_heads, embed_dim // num_heads
        self.kdim, self.vdim = kdim or embed_dim, vdim or embed_dim
        self.dropout, self.batch_first, self.add_zero_attn = dropout, batch_first, add_zero_attn
        joint = self.kdim == self.vdim == embed_dim

        def add(name: str, wanted: bool, shape: list[int], fill: Any = None) -> None:
            attr, is_bias = None if wanted else False, "bias" in name
            setattr(self, name, self.create_parameter(shape, attr, dtype, is_bias, fill, device))

        add("in_proj_weight", joint, [3 * embed_dim, embed_dim])
        add("in_proj_bias", joint and bias, [3 * embed_dim])
        for part, width in zip("qkv", (embed_dim, self.kdim, self.vdim), strict=True):
            add(f"{part}_proj_weight", not joint, [embed_dim, width])
        for part in "qkv":
            add(f"{part}_proj_bias", not joint and bias, [embed_dim])
        for part in "kv":
            add(f"bias_{part}", add_bias_kv, [1, 1, embed_dim], XavierNormal())
        self.out_proj = Linear(embed_dim, embed_dim, bias, device, dtype)
        if bias:
            Constant(0.0)(self.out_proj.bias)

    def _projected(self, part: str, x: Tensor) -> Tensor:
        """The queries, keys or values, as [batch, heads, length, head_dim]."""
        weight, bias = getattr(self, f"{part}_proj_weight"), getattr(self, f"{part}_proj_bias")
        if weight is None:
            start = "qkv".index(part) * self.embed_dim
            weight, bias = (
                None if whole is None else ops.slice_axis(whole, 0, start, start + self.embed_dim)
                for whole in (self.in_proj_weight, self.in_proj_bias)
            )
        if x.ndim == 2 or not self.batch_first:
            x = ops.insert_axes(x, (0,)) if x.ndim == 2 else ops.swap_axes(x, 0, 1)
        x = linear(x, weight, bias)
        if part != "q" and (extra := getattr(self, f"bias_{part}")) is not None:
            extra = ops.broadcast_to(extra, shape=(x._shape[0], 1, self.embed_dim))
            x = ops.concat(x, extra, axis=1)
        if part != "q" and self.add_zero_attn:
            x = with_margins(x, {1: (0, 1)})
        return split_heads(x, self.num_heads, self.head_dim)

    def _mask(self, q: Tensor, attn_mask: Tensor | None, padding: Tensor | None) -> Tensor | None:
        masks, batch = [], q._shape[0]
        if attn_mask is not None:
            leading = q._shape[:2] if attn_mask.ndim == 3 else attn_mask._shape[:-2]
            masks.append(ops.reshape(attn_mask, shape=(*leading, *attn_mask._shape[-2:])))
        if padding is not None:
            masks.append(ops.reshape(padding, shape=(batch, 1, 1, padding._shape[-1])))
        if not masks:
            return None
        mask: Any = sum(_hiding(each, q) for each in masks)
        added = (self.bias_k is not None) + bool(self.add_zero_attn)
        return with_margins(mask, {mask.ndim - 1: (0, added)})

    def forward(
        self,
        query: Tensor,
        key: Tensor,
        value: Tensor,
        key_padding_mask: Tensor | None = None,
        need_weights: bool = True,
        attn_mask: Tensor | None = None,
        average_attn_weights: bool = True,
        is_causal: bool = False,
    ) -> tuple[Tensor, Tensor | None]:
        """The output, which is like `query`, and the weights or None.

        In a mask, floats are added to the scores, and True marks what is hidden.

        Args:
            query, key, value: A batch of sequences as `batch_first` says, or one of [length,
                width].
            key_padding_mask: A mask of [batch, keys].
            need_weights: Whether to return the weights, [batch, heads, queries, keys].
            attn_mask: A mask of [queries, keys] or `[batch * heads, queries, keys]`.
            average_attn_weights: Whether the weights are averaged over the heads, and lose that
                axis.
            is_causal: Without `attn_mask`, whether to hide the keys that are later than their
                query.
        """
        if is_causal and attn_mask is None:
            time = int(self.batch_first and query.ndim == 3)
            places = ops.arange(shape=(query._shape[time], 1))
            attn_mask = ops.arange(shape=(key._shape[time],)) > places
        q, k, v = map(self._projected, "qkv", (query, key, value))
        mask, p = self._mask(q, attn_mask, key_padding_mask), self.dropout * self.training
        out, weights = attend(q, k, v, mask, p=p, need_weights=need_weights)
        out = self.out_proj(join_heads(out))
        if need_weights and average_attn_weights:
            weights = ops.mean(weights, axes=(1,))
        if query.ndim == 2:
            out = ops.get_slice(out, index=(0,))
            weights = ops.get_slice(weights, index=(0,)) if need_weights else None
        return out if self.batch_first or query.ndim == 2 else ops.swap_axes(out, 0, 1), weights
