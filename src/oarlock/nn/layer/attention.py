"""Multi-head attention.

Shared arguments:
    key: Of shape `[batch, keys, kdim]`.
    value: Of shape `[batch, keys, vdim]`.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import IntLike
from oarlock.framework.param_attr import ParamAttrLike
from oarlock.nn.functional.attention import attend, join_heads, split_heads
from oarlock.nn.layer.common import Linear
from oarlock.nn.layer.layers import Layer
from oarlock.tensor._arguments import integer

__all__ = ["MultiHeadAttention"]


def _convert_attention_mask(attn_mask: Any, dtype: Any) -> Any:
    """A mask to add to the scores. In one of bools or integers, zero marks what is hidden."""
    if attn_mask is None:
        return None
    if attn_mask._dtype.kind in "biu":
        attn_mask = (ops.cast(attn_mask, dtypes.FLOAT32) - 1) * 1e9
    return ops.cast(attn_mask, dtypes.to_numpy(dtype))


class MultiHeadAttention(Layer):
    """Attention of queries to keys and values in several heads, between learnt projections.

    Args:
        embed_dim: The number of features of the queries, and of the result.
        num_heads: How many heads share those features. It must divide `embed_dim`.
        dropout: In training, the probability that an attention weight is dropped.
        kdim: The number of features of the keys. None means `embed_dim`.
        vdim: The number of features of the values. None means `embed_dim`.
        need_weights: Whether a call gives the attention weights too.

    Shapes:
        Queries `[batch, queries, embed_dim]`, keys `[batch, keys, kdim]` and values
        `[batch, keys, vdim]` give `[batch, queries, embed_dim]`. The attention weights are
        `[batch, num_heads, queries, keys]`.

    Example:
        >>> attention = paddle.nn.MultiHeadAttention(16, num_heads=4, need_weights=True)
        >>> memory = paddle.rand([2, 7, 16])
        >>> out, weights = attention(paddle.rand([2, 5, 16]), memory, memory)
        >>> out.shape, weights.shape
        (paddle.Size([2, 5, 16]), paddle.Size([2, 4, 5, 7]))
    """

    class Cache(NamedTuple):
        """The projected keys and values so far, which each call extends."""

        k: Tensor
        v: Tensor

    class StaticCache(NamedTuple):
        """Projected keys and values that stand in for the given ones."""

        k: Tensor
        v: Tensor

    def __init__(
        self,
        embed_dim: IntLike,
        num_heads: IntLike,
        dropout: float = 0.0,
        kdim: int | None = None,
        vdim: int | None = None,
        need_weights: bool = False,
        weight_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
    ) -> None:
        super().__init__()
        embed_dim, num_heads = integer(embed_dim), integer(num_heads)
        if min(embed_dim, num_heads) < 1 or embed_dim % num_heads:
            raise InvalidArgument(
                f"MultiHeadAttention: num_heads must be a positive divisor of {embed_dim}, "
                f"got {num_heads}"
            )
        self.embed_dim, self.num_heads, self.head_dim = embed_dim, num_heads, embed_dim // num_heads
        self.kdim, self.vdim = kdim or embed_dim, vdim or embed_dim
        self.dropout, self.need_weights = dropout, need_weights
        self.q_proj = Linear(embed_dim, embed_dim, weight_attr, bias_attr)
        self.k_proj = Linear(self.kdim, embed_dim, weight_attr, bias_attr)
        self.v_proj = Linear(self.vdim, embed_dim, weight_attr, bias_attr)
        self.out_proj = Linear(embed_dim, embed_dim, weight_attr, bias_attr)

    def _heads(self, x: Tensor) -> Tensor:
        if x.ndim != 3:
            raise InvalidArgument(
                f"MultiHeadAttention: needs [batch, length, features], got {x.ndim} axes"
            )
        return split_heads(x, self.num_heads, self.head_dim)

    def compute_kv(self, key: Tensor, value: Tensor) -> tuple[Tensor, Tensor]:
        """The projected keys and values, as `[batch, heads, length, head_dim]`."""
        return self._heads(self.k_proj(key)), self._heads(self.v_proj(value))

    def gen_cache(
        self, key: Tensor, value: Tensor | None = None, type: type[Cache | StaticCache] = Cache
    ) -> Any:
        """A cache for `forward`, so that decoding does not project the same keys again.

        Args:
            key, value: For a `StaticCache`, what is to be projected. For a `Cache`, the projections
                to start with; without `value` it is empty, for the batch of `key`.
            type: `Cache`, which each call extends, or `StaticCache`, which stays as it is.
        """
        if type is MultiHeadAttention.StaticCache:
            if value is None:
                raise InvalidArgument("MultiHeadAttention: a StaticCache needs a value")
            return self.StaticCache(*self.compute_kv(key, value))
        if value is None:
            shape = (key._shape[0], self.num_heads, 0, self.head_dim)
            key, value = (ops.full(shape=shape, value=0, dtype=key._dtype) for _ in "kv")
        return self.Cache(key, value)

    def _prepare_qkv(self, query: Tensor, key: Tensor, value: Tensor, cache: Any = None) -> Any:
        q = self._heads(self.q_proj(query))
        k, v = cache if isinstance(cache, self.StaticCache) else self.compute_kv(key, value)
        if isinstance(cache, self.Cache):
            k, v = cache = self.Cache(
                ops.concat(cache.k, k, axis=2), ops.concat(cache.v, v, axis=2)
            )
        return (q, k, v) if cache is None else (q, k, v, cache)

    def forward(
        self,
        query: Tensor,
        key: Tensor | None = None,
        value: Tensor | None = None,
        attn_mask: Tensor | None = None,
        cache: Cache | StaticCache | None = None,
    ) -> Any:
        """The output, then the weights if `need_weights`, then the next cache if one is given.

        Args:
            query: Of shape `[batch, queries, embed_dim]`. It also stands in for a `key` or a
                `value` that is None.
            attn_mask: Broadcasts to `[batch, heads, queries, keys]`. One of floats is added to the
                scores. In one of bools or integers, zero marks what is hidden.
            cache: From `gen_cache`, or from the call before.
        """
        key, value = query if key is None else key, query if value is None else value
        q, k, v, *caches = self._prepare_qkv(query, key, value, cache)
        mask = _convert_attention_mask(attn_mask, q._dtype)
        p = self.dropout if self.training else 0.0
        out, weights = attend(q, k, v, mask, p=p, need_weights=self.need_weights)
        out = self.out_proj(join_heads(out))
        extras = [weights, *caches] if self.need_weights else caches
        return (out, *extras) if extras else out
