"""The Transformer and its parts.

Shared arguments:
    d_model: The number of features at each position.
    nhead: The number of attention heads. It must divide `d_model`.
    dim_feedforward: The width of the feed-forward network's hidden layer.
    dropout: In training, the probability of dropping an element of what an attention or the
        feed-forward network adds to its input.
    activation: The name of the feed-forward network's function in `paddle.nn.functional`, such as
        "relu" or "gelu".
    attn_dropout: The probability for the attention weights. None means `dropout`.
    act_dropout: The probability after the activation. None means `dropout`.
    normalize_before: Whether each layer norm comes before its part, and not after the residual sum.
    weight_attr: How the weights are made: one `ParamAttr` for all, or a list with one for each
        attention and then one for the feed-forward network.
    bias_attr: The same for the biases, which False leaves out.
    layer_norm_eps: The `epsilon` of the layer norms.
    encoder_layer, decoder_layer: The first layer. The others are made with the same arguments, and
        have weights of their own.
    num_layers: How many layers there are.
    norm: A layer, as a rule a `LayerNorm`, that is applied to the last one's output.
    src: The source sequences, of shape `[batch, source length, d_model]`.
    tgt: The target sequences, of shape `[batch, target length, d_model]`.
    memory: The encoder's output, of shape `[batch, source length, d_model]`.
    src_mask: The `attn_mask` of `MultiHeadAttention`, for the source's attention to itself.
    tgt_mask: The `attn_mask` of `MultiHeadAttention`, for the target's attention to itself.
    memory_mask: The same for the target's attention to the encoder's output.
    cache: The keys and values of earlier positions: from `gen_cache`, or from the call before.
"""

from __future__ import annotations

import copy
import math
from collections.abc import Sequence
from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import IntLike
from oarlock.framework.param_attr import ParamAttr, ParamAttrLike
from oarlock.nn import functional
from oarlock.nn.layer.attention import MultiHeadAttention
from oarlock.nn.layer.attention import _convert_attention_mask as _convert_attention_mask
from oarlock.nn.layer.common import Dropout, Linear
from oarlock.nn.layer.container import LayerList
from oarlock.nn.layer.layers import Layer
from oarlock.nn.layer.norm import LayerNorm
from oarlock.tensor._arguments import integer

__all__ = [
    "Transformer",
    "TransformerDecoder",
    "TransformerDecoderLayer",
    "TransformerEncoder",
    "TransformerEncoderLayer",
]


def _convert_param_attr_to_list(param_attr: Any, n: int) -> list[Any]:
    """An attr for each of `n` parts, from one for each or one for all, whose name is numbered."""
    if isinstance(param_attr, list | tuple):
        if len(param_attr) != n:
            raise InvalidArgument(f"needs {n} parameter attrs, got {len(param_attr)}")
        return list(map(ParamAttr._to_attr, param_attr))
    attrs = [copy.copy(ParamAttr._to_attr(param_attr)) for _ in range(n)]
    for number, attr in enumerate(attrs):
        if attr and attr.name:
            attr.name = f"{attr.name}_{number}"
    return attrs


class _Block(Layer):
    """Attentions and then a feed-forward network, each with a residual connection and a norm."""

    def __init__(self, attentions: tuple[str, ...], config: dict[str, Any]) -> None:
        super().__init__()
        self._config = {k: v for k, v in config.items() if k not in ("self", "__class__")}
        width, inner, dropout = config["d_model"], config["dim_feedforward"], config["dropout"]
        if inner < 1:
            raise InvalidArgument(
                f"{type(self).__name__}: dim_feedforward must be positive, got {inner}"
            )
        attn_dropout, act_dropout = (
            dropout if config[key] is None else config[key]
            for key in ("attn_dropout", "act_dropout")
        )
        parts = len(attentions) + 1
        weights = _convert_param_attr_to_list(config["weight_attr"], parts)
        biases = _convert_param_attr_to_list(config["bias_attr"], parts)
        for name, weight, bias in zip(attentions, weights, biases, strict=False):
            layer = MultiHeadAttention(
                width, config["nhead"], attn_dropout, weight_attr=weight, bias_attr=bias
            )
            self.add_sublayer(name, layer)
        self.linear1 = Linear(width, inner, weights[-1], biases[-1])
        self.dropout = Dropout(act_dropout)
        self.linear2 = Linear(inner, width, weights[-1], biases[-1])
        for number in range(1, parts + 1):
            self.add_sublayer(f"norm{number}", LayerNorm(width, config["layer_norm_eps"]))
        for number in range(1, parts + 1):
            self.add_sublayer(f"dropout{number}", Dropout(dropout))
        self.normalize_before = config["normalize_before"]
        self.activation = getattr(functional, config["activation"])

    def _attended(
        self, x: Tensor, attention: Layer, norm: Layer, dropout: Layer, memory: Any, *rest: Any
    ) -> tuple[Tensor, Any]:
        """`x` after attending to `memory`, or to itself. `rest` is the mask and the cache."""
        query = norm(x) if self.normalize_before else x
        memory, (mask, cache) = query if memory is None else memory, rest
        if cache is None:
            out = attention(query, memory, memory, mask)
        else:
            out, cache = attention(query, memory, memory, mask, cache)
        x = x + dropout(out)
        return x if self.normalize_before else norm(x), cache

    def _fed_forward(self, x: Tensor, norm: Layer, dropout: Layer) -> Tensor:
        inner = self.activation(self.linear1(norm(x) if self.normalize_before else x))
        x = x + dropout(self.linear2(self.dropout(inner)))
        return x if self.normalize_before else norm(x)


class TransformerEncoderLayer(_Block):
    """Self-attention and a feed-forward network, each with a residual sum and a layer norm.

    Shapes:
        `[batch, length, d_model]` gives the same. A mask broadcasts to
        `[batch, nhead, length, length]`.

    Example:
        >>> layer = paddle.nn.TransformerEncoderLayer(16, nhead=4, dim_feedforward=64)
        >>> causal = paddle.ones([5, 5], "bool").tril()
        >>> layer(paddle.rand([2, 5, 16]), causal).shape
        paddle.Size([2, 5, 16])
    """

    def __init__(
        self,
        d_model: IntLike,
        nhead: IntLike,
        dim_feedforward: IntLike,
        dropout: float = 0.1,
        activation: str = "relu",
        attn_dropout: float | None = None,
        act_dropout: float | None = None,
        normalize_before: bool = False,
        weight_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
        layer_norm_eps: float = 1e-5,
    ) -> None:
        super().__init__(("self_attn",), locals())

    def forward(
        self,
        src: Tensor,
        src_mask: Tensor | None = None,
        cache: MultiHeadAttention.Cache | None = None,
    ) -> Any:
        """The output, and the next cache if one is given."""
        x, new = self._attended(
            src, self.self_attn, self.norm1, self.dropout1, None, src_mask, cache
        )
        x = self._fed_forward(x, self.norm2, self.dropout2)
        return x if cache is None else (x, new)

    def gen_cache(self, src: Tensor) -> Any:
        """An empty cache for the batch of `src`."""
        return self.self_attn.gen_cache(src, type=self.self_attn.Cache)


class TransformerDecoderLayer(_Block):
    """Self-attention, attention to the encoder's `memory`, and a feed-forward network."""

    def __init__(
        self,
        d_model: IntLike,
        nhead: IntLike,
        dim_feedforward: IntLike,
        dropout: float = 0.1,
        activation: str = "relu",
        attn_dropout: float | None = None,
        act_dropout: float | None = None,
        normalize_before: bool = False,
        weight_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
        layer_norm_eps: float = 1e-5,
    ) -> None:
        super().__init__(("self_attn", "cross_attn"), locals())

    def forward(
        self,
        tgt: Tensor,
        memory: Tensor,
        tgt_mask: Tensor | None = None,
        memory_mask: Tensor | None = None,
        cache: Sequence[Any] | None = None,
    ) -> Any:
        """The output, and the next pair of caches if one is given."""
        own, static = (None, None) if cache is None else cache
        x, own = self._attended(tgt, self.self_attn, self.norm1, self.dropout1, None, tgt_mask, own)
        x, static = self._attended(
            x, self.cross_attn, self.norm2, self.dropout2, memory, memory_mask, static
        )
        x = self._fed_forward(x, self.norm3, self.dropout3)
        return x if cache is None else (x, (own, static))

    def gen_cache(self, memory: Tensor) -> tuple[Any, Any]:
        """An empty cache for self-attention, and the projections of `memory`."""
        return (
            self.self_attn.gen_cache(memory, type=self.self_attn.Cache),
            self.cross_attn.gen_cache(memory, memory, type=self.cross_attn.StaticCache),
        )


class _Stack(Layer):
    """The given layer, and more of its kind with weights of their own."""

    def __init__(self, layer: Any, num_layers: int, norm: Layer | None) -> None:
        super().__init__()
        self.layers = LayerList(
            [type(layer)(**layer._config) if depth else layer for depth in range(num_layers)]
        )
        self.num_layers, self.norm = num_layers, norm

    def _through(self, x: Tensor, *arguments: Any, cache: Any) -> Any:
        caches = []
        for depth, layer in enumerate(self.layers):
            if cache is None:
                x = layer(x, *arguments)
            else:
                x, new = layer(x, *arguments, cache=cache[depth])
                caches.append(new)
        x = x if self.norm is None else self.norm(x)
        return x if cache is None else (x, caches)


class TransformerEncoder(_Stack):
    """`num_layers` layers like `encoder_layer`, and then `norm`.

    Shapes:
        `[batch, length, d_model]` gives the same. A mask broadcasts to
        `[batch, nhead, length, length]`.

    Example:
        >>> layer = paddle.nn.TransformerEncoderLayer(16, nhead=4, dim_feedforward=64)
        >>> encoder = paddle.nn.TransformerEncoder(layer, num_layers=3)
        >>> len(encoder.layers), encoder(paddle.rand([2, 5, 16])).shape
        (3, paddle.Size([2, 5, 16]))
    """

    def __init__(self, encoder_layer: Layer, num_layers: int, norm: Layer | None = None) -> None:
        super().__init__(encoder_layer, num_layers, norm)

    def forward(
        self, src: Tensor, src_mask: Tensor | None = None, cache: Sequence[Any] | None = None
    ) -> Any:
        """The output, and the next caches if some are given."""
        return self._through(src, _convert_attention_mask(src_mask, src._dtype), cache=cache)

    def gen_cache(self, src: Tensor) -> list[Any]:
        """A cache for each layer."""
        return [layer.gen_cache(src) for layer in self.layers]


class TransformerDecoder(_Stack):
    """`num_layers` layers like `decoder_layer`, and then `norm`."""

    def __init__(self, decoder_layer: Layer, num_layers: int, norm: Layer | None = None) -> None:
        super().__init__(decoder_layer, num_layers, norm)

    def forward(
        self,
        tgt: Tensor,
        memory: Tensor,
        tgt_mask: Tensor | None = None,
        memory_mask: Tensor | None = None,
        cache: Sequence[Any] | None = None,
    ) -> Any:
        """The output, and the next caches if some are given."""
        masks = [_convert_attention_mask(mask, tgt._dtype) for mask in (tgt_mask, memory_mask)]
        return self._through(tgt, memory, *masks, cache=cache)

    def gen_cache(self, memory: Tensor, do_zip: bool = False) -> list[Any]:
        """A pair of caches for each layer; with `do_zip`, all the first and all the second."""
        caches = [layer.gen_cache(memory) for layer in self.layers]
        return list(zip(*caches, strict=True)) if do_zip else caches


def _attrs_of_stacks(attr: Any) -> tuple[Any, Any]:
    """For encoder and decoder. A list is for self-attention, cross-attention and the rest."""
    if not isinstance(attr, list | tuple):
        return attr, attr
    if not 1 <= len(attr) <= 3:
        raise InvalidArgument(f"Transformer: needs 1 to 3 parameter attrs, got {len(attr)}")
    return [attr[0], attr[-1]], [attr[0], attr[len(attr) == 3], attr[-1]]


class Transformer(Layer):
    """An encoder, and a decoder that attends to its output.

    Args:
        num_encoder_layers: How many layers the encoder has.
        num_decoder_layers: How many layers the decoder has.
        weight_attr: How the weights are made: one `ParamAttr` for all; a list of two, for the
            attentions and the feed-forward networks; or of three, with the cross-attention's
            second.
        custom_encoder, custom_decoder: A layer to use in place of the one that would be made.
    """

    def __init__(
        self,
        d_model: IntLike = 512,
        nhead: IntLike = 8,
        num_encoder_layers: int = 6,
        num_decoder_layers: int = 6,
        dim_feedforward: IntLike = 2048,
        dropout: float = 0.1,
        activation: str = "relu",
        attn_dropout: float | None = None,
        act_dropout: float | None = None,
        normalize_before: bool = False,
        weight_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
        custom_encoder: Layer | None = None,
        custom_decoder: Layer | None = None,
    ) -> None:
        super().__init__()
        sizes = d_model, nhead, dim_feedforward
        options: Any = *sizes, dropout, activation, attn_dropout, act_dropout, normalize_before
        attrs: Any = list(
            zip(_attrs_of_stacks(weight_attr), _attrs_of_stacks(bias_attr), strict=True)
        )
        if custom_encoder is None:
            encoding = TransformerEncoderLayer(*options, *attrs[0])
            custom_encoder = TransformerEncoder(encoding, num_encoder_layers, LayerNorm(d_model))
        if custom_decoder is None:
            decoding = TransformerDecoderLayer(*options, *attrs[1])
            custom_decoder = TransformerDecoder(decoding, num_decoder_layers, LayerNorm(d_model))
        self.encoder, self.decoder = custom_encoder, custom_decoder
        self.d_model, self.nhead = integer(d_model), integer(nhead)

    def forward(
        self,
        src: Tensor,
        tgt: Tensor,
        src_mask: Tensor | None = None,
        tgt_mask: Tensor | None = None,
        memory_mask: Tensor | None = None,
    ) -> Tensor:
        """The decoder's output, in the shape of `tgt`."""
        src_mask, tgt_mask, memory_mask = (
            _convert_attention_mask(mask, src._dtype) for mask in (src_mask, tgt_mask, memory_mask)
        )
        memory = self.encoder(src, src_mask=src_mask)
        return self.decoder(tgt, memory, tgt_mask=tgt_mask, memory_mask=memory_mask)

    def generate_square_subsequent_mask(self, length: IntLike) -> Tensor:
        """A `[length, length]` mask of later positions: `-inf` above the diagonal, and else 0."""
        length = integer(length)
        later = ops.arange(shape=(length,)) > ops.arange(shape=(length, 1))
        return ops.where(later, -math.inf, ops.constant(0, dtypes.default_float()))
