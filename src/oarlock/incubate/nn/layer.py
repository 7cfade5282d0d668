"""Layers around the fused functions, with the names and shapes of Paddle's parameters.

Shared arguments:
    embed_dim, d_model: The width of the input and of the result.
    num_heads, nhead: The number of attention heads, which must divide the width.
    dim_feedforward: The width between the two linear maps.
    act_dropout_rate: The chance of dropout after the activation; by default `dropout_rate`.
    normalize_before: Whether the layer norm comes first, and not last.
    nranks: Must be 1: a block cannot be split over processes.
    weight_attr: A `ParamAttr` for the weight, or just its name or initializer.
    bias_attr: The same for the bias. False leaves it out.
    pre_ln_scale_attr, pre_ln_bias_attr, ln1_scale_attr, ln1_bias_attr: A `ParamAttr` for that
        parameter of the norm, if it comes first.
    ln_scale_attr, ln_bias_attr, ln2_scale_attr, ln2_bias_attr: A `ParamAttr` for that parameter of
        the norm, if it comes last.
    cache: The keys and values of earlier tokens, [2, batch, heads, earlier, depth]. With it, the
        longer cache is returned too.
"""

from __future__ import annotations

from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck, Unsupported
from oarlock._typing import IntLike, IntsLike
from oarlock.framework.param_attr import ParamAttrLike
from oarlock.incubate.nn import functional as F
from oarlock.incubate.nn.functional.transformer import check_whole
from oarlock.nn.initializer import Constant
from oarlock.nn.layer._settings import Configured
from oarlock.nn.layer.common import Dropout
from oarlock.nn.layer.layers import Layer
from oarlock.nn.layer.transformer import _convert_param_attr_to_list

__all__ = [
    "FusedBiasDropoutResidualLayerNorm",
    "FusedDropout",
    "FusedDropoutAdd",
    "FusedFeedForward",
    "FusedLinear",
    "FusedMultiHeadAttention",
    "FusedTransformerEncoderLayer",
]


def _linear(layer: Layer, shape: list[int], weight_attr: Any, bias_attr: Any) -> tuple[Any, Any]:
    weight = layer.create_parameter(shape, weight_attr)
    return weight, layer.create_parameter(shape[1:], bias_attr, is_bias=True)


def _norm(layer: Layer, width: int, scale_attr: Any, bias_attr: Any) -> tuple[Any, Any]:
    scale = layer.create_parameter([width], scale_attr, default_initializer=Constant(1.0))
    return scale, layer.create_parameter([width], bias_attr, is_bias=True)


class FusedLinear(Layer):
    """`x @ weight + bias`, from `in_features` to `out_features`.

    Args:
        transpose_weight: Whether the weight is [out_features, in_features], and not the other way
            round.
    """

    def __init__(
        self,
        in_features: IntLike,
        out_features: IntLike,
        weight_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
        transpose_weight: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__()
        shape = [out_features, in_features] if transpose_weight else [in_features, out_features]
        self.weight = self.create_parameter(shape, weight_attr)
        self.bias = self.create_parameter([out_features], bias_attr, is_bias=True)
        self.transpose_weight, self.name = transpose_weight, name

    def forward(self, input: Tensor) -> Tensor:
        return F.fused_linear(input, self.weight, self.bias, self.transpose_weight)


class FusedDropout(Dropout):
    """`nn.Dropout` without `inplace`.

    Args:
        p: The chance that an element becomes zero.
        axis: The axes along which the choice varies. Along the others it is shared. None means all.
        mode: "upscale_in_train" scales up what is kept; "downscale_in_infer" scales down in
            inference instead.
    """

    def __init__(
        self,
        p: float = 0.5,
        axis: IntsLike | None = None,
        mode: str = "upscale_in_train",
        name: str | None = None,
    ) -> None:
        super().__init__(p, axis=axis, mode=mode, name=name)


class FusedDropoutAdd(Configured):
    """`dropout(x) + y`."""

    def __init__(
        self, p: float = 0.5, mode: str = "upscale_in_train", name: str | None = None
    ) -> None:
        super().__init__(name, p=p, mode=mode)

    def forward(self, x: Tensor, y: Tensor) -> Tensor:
        return F.fused_dropout_add(x, y, training=self.training, **self._settings())


class FusedBiasDropoutResidualLayerNorm(Layer):
    """`layer_norm(dropout(x + bias) + residual)`.

    Args:
        weight_attr: A `ParamAttr` for the norm's scale.
        bias_attr: One for both biases: that on `x`, and the norm's.
    """

    def __init__(
        self,
        embed_dim: int,
        dropout_rate: float = 0.5,
        weight_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
        epsilon: float = 1e-05,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.embed_dim, self.dropout_rate, self._epsilon = embed_dim, dropout_rate, epsilon
        self.linear_bias = self.create_parameter([embed_dim], bias_attr, is_bias=True)
        self.ln_scale, self.ln_bias = _norm(self, embed_dim, weight_attr, bias_attr)

    def forward(self, x: Tensor, residual: Tensor) -> Tensor:
        """The result for `x` and `residual`, which are both [..., embed_dim]."""
        state = self.linear_bias, self.ln_scale, self.ln_bias
        options = self.dropout_rate, self._epsilon, self.training
        return F.fused_bias_dropout_residual_layer_norm(x, residual, *state, *options)


class FusedMultiHeadAttention(Layer):
    """Self-attention with its residual, and a norm first or last.

    Args:
        dropout_rate: The chance of dropout after the last projection.
        kdim, vdim: Must be None or `embed_dim`.
        need_weights: Must be False.
        qkv_weight_attr, qkv_bias_attr: A `ParamAttr` for that parameter of the joint projection to
            queries, keys and values.
        linear_weight_attr, linear_bias_attr: A `ParamAttr` for that parameter of the last
            projection.
    """

    def __init__(
        self,
        embed_dim: int,
        num_heads: int,
        dropout_rate: float = 0.5,
        attn_dropout_rate: float = 0.5,
        kdim: int | None = None,
        vdim: int | None = None,
        normalize_before: bool = False,
        need_weights: bool = False,
        qkv_weight_attr: ParamAttrLike | None = None,
        qkv_bias_attr: ParamAttrLike | None = None,
        linear_weight_attr: ParamAttrLike | None = None,
        linear_bias_attr: ParamAttrLike | None = None,
        pre_ln_scale_attr: ParamAttrLike | None = None,
        pre_ln_bias_attr: ParamAttrLike | None = None,
        ln_scale_attr: ParamAttrLike | None = None,
        ln_bias_attr: ParamAttrLike | None = None,
        epsilon: float = 1e-05,
        nranks: int = 1,
        ring_id: int = -1,
        transpose_qkv_wb: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__()
        check_whole(ring_id, nranks)
        if min(embed_dim, num_heads) < 1 or embed_dim % num_heads:
            raise FailedCheck(f"num_heads must divide the width {embed_dim}, got {num_heads}")
        if need_weights or {kdim, vdim} - {None, embed_dim}:
            raise Unsupported("FusedMultiHeadAttention: has no need_weights, kdim or vdim")
        self.embed_dim, self.num_heads, self.head_dim = embed_dim, num_heads, embed_dim // num_heads
        self.dropout_rate, self.attn_dropout_rate = dropout_rate, attn_dropout_rate
        self.normalize_before, self._epsilon = normalize_before, epsilon
        self.transpose_qkv_wb = transpose_qkv_wb
        outputs = [3 * embed_dim] if transpose_qkv_wb else [3, num_heads, self.head_dim]
        shape = [embed_dim, *outputs] if transpose_qkv_wb else [*outputs, embed_dim]
        self.qkv_weight = self.create_parameter(shape, qkv_weight_attr)
        self.qkv_bias = self.create_parameter(outputs, qkv_bias_attr, is_bias=True)
        self.linear_weight, self.linear_bias = _linear(
            self, [embed_dim, embed_dim], linear_weight_attr, linear_bias_attr
        )
        self.pre_ln_scale = self.pre_ln_bias = self.ln_scale = self.ln_bias = None
        if normalize_before:
            attrs = pre_ln_scale_attr, pre_ln_bias_attr
            self.pre_ln_scale, self.pre_ln_bias = _norm(self, embed_dim, *attrs)
        else:
            self.ln_scale, self.ln_bias = _norm(self, embed_dim, ln_scale_attr, ln_bias_attr)

    def forward(
        self,
        query: Tensor,
        key: Tensor | None = None,
        value: Tensor | None = None,
        attn_mask: Tensor | None = None,
        cache: Tensor | None = None,
    ) -> Any:
        """Self-attention on `query`, [batch, length, embed_dim].

        Args:
            key, value: Not used: as in Paddle, it comes from `query`.
        """
        return F.fused_multi_head_attention(
            query,
            self.qkv_weight,
            self.linear_weight,
            self.normalize_before,
            self.pre_ln_scale,
            self.pre_ln_bias,
            self.ln_scale,
            self.ln_bias,
            pre_ln_epsilon=self._epsilon,
            qkv_bias=self.qkv_bias,
            linear_bias=self.linear_bias,
            cache_kv=cache,
            attn_mask=attn_mask,
            dropout_rate=self.dropout_rate,
            attn_dropout_rate=self.attn_dropout_rate,
            ln_epsilon=self._epsilon,
            training=self.training,
            num_heads=self.num_heads,
            transpose_qkv_wb=self.transpose_qkv_wb,
        )


class FusedFeedForward(Layer):
    """Two linear maps with their residual, and a norm first or last.

    Args:
        dropout_rate: The chance of dropout after the second map.
        linear1_weight_attr, linear1_bias_attr: A `ParamAttr` for that parameter of the first map.
        linear2_weight_attr, linear2_bias_attr: A `ParamAttr` for that parameter of the second map.
    """

    def __init__(
        self,
        d_model: int,
        dim_feedforward: int,
        dropout_rate: float = 0.1,
        epsilon: float = 1e-05,
        activation: str = "relu",
        act_dropout_rate: float | None = None,
        normalize_before: bool = False,
        linear1_weight_attr: ParamAttrLike | None = None,
        linear1_bias_attr: ParamAttrLike | None = None,
        linear2_weight_attr: ParamAttrLike | None = None,
        linear2_bias_attr: ParamAttrLike | None = None,
        ln1_scale_attr: ParamAttrLike | None = None,
        ln1_bias_attr: ParamAttrLike | None = None,
        ln2_scale_attr: ParamAttrLike | None = None,
        ln2_bias_attr: ParamAttrLike | None = None,
        nranks: int = 1,
        ring_id: int = -1,
        name: str | None = None,
    ) -> None:
        super().__init__()
        check_whole(ring_id, nranks)
        self._dropout_rate, self._epsilon, self._act_method = dropout_rate, epsilon, activation
        self._act_dropout_rate = dropout_rate if act_dropout_rate is None else act_dropout_rate
        self._normalize_before = normalize_before
        self._linear1_weight, self._linear1_bias = _linear(
            self, [d_model, dim_feedforward], linear1_weight_attr, linear1_bias_attr
        )
        self._linear2_weight, self._linear2_bias = _linear(
            self, [dim_feedforward, d_model], linear2_weight_attr, linear2_bias_attr
        )
        self._ln1_scale = self._ln1_bias = self._ln2_scale = self._ln2_bias = None
        if normalize_before:
            self._ln1_scale, self._ln1_bias = _norm(self, d_model, ln1_scale_attr, ln1_bias_attr)
        else:
            self._ln2_scale, self._ln2_bias = _norm(self, d_model, ln2_scale_attr, ln2_bias_attr)

    def forward(self, src: Tensor, cache: Tensor | None = None) -> Tensor:
        """The result for `src`, [..., d_model].

        Args:
            cache: Not used.
        """
        return F.fused_feedforward(
            src,
            self._linear1_weight,
            self._linear2_weight,
            self._linear1_bias,
            self._linear2_bias,
            self._ln1_scale,
            self._ln1_bias,
            self._ln2_scale,
            self._ln2_bias,
            dropout1_rate=self._act_dropout_rate,
            dropout2_rate=self._dropout_rate,
            activation=self._act_method,
            ln1_epsilon=self._epsilon,
            ln2_epsilon=self._epsilon,
            pre_layer_norm=self._normalize_before,
            training=self.training,
        )


class FusedTransformerEncoderLayer(Layer):
    """`FusedMultiHeadAttention` and then `FusedFeedForward`.

    Args:
        attn_dropout_rate: The chance of dropout on the weights of attention; by default
            `dropout_rate`.
        weight_attr: A `ParamAttr` for the weights, or a pair: for attention, and for the
            feed-forward block.
        bias_attr: The same for the biases. False leaves them out.
    """

    def __init__(
        self,
        d_model: int,
        nhead: int,
        dim_feedforward: int,
        dropout_rate: float = 0.1,
        activation: str = "relu",
        attn_dropout_rate: float | None = None,
        act_dropout_rate: float | None = None,
        normalize_before: bool = False,
        weight_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
    ) -> None:
        super().__init__()
        weights, biases = (
            _convert_param_attr_to_list(attr, 2) for attr in (weight_attr, bias_attr)
        )
        self.normalize_before = normalize_before
        self.fused_attn = FusedMultiHeadAttention(
            d_model,
            nhead,
            dropout_rate,
            dropout_rate if attn_dropout_rate is None else attn_dropout_rate,
            normalize_before=normalize_before,
            qkv_weight_attr=weights[0],
            qkv_bias_attr=biases[0],
            linear_weight_attr=weights[0],
            linear_bias_attr=biases[0],
            pre_ln_scale_attr=weights[0],
            pre_ln_bias_attr=biases[0],
            ln_scale_attr=weights[0],
            ln_bias_attr=biases[0],
        )
        self.ffn = FusedFeedForward(
            d_model,
            dim_feedforward,
            dropout_rate,
            activation=activation,
            act_dropout_rate=act_dropout_rate,
            normalize_before=normalize_before,
            linear1_weight_attr=weights[1],
            linear1_bias_attr=biases[1],
            linear2_weight_attr=weights[1],
            linear2_bias_attr=biases[1],
        )

    def forward(
        self, src: Tensor, src_mask: Tensor | None = None, cache: Tensor | None = None
    ) -> Any:
        """The result for `src`, [batch, length, d_model]."""
        out = self.fused_attn(src, attn_mask=src_mask, cache=cache)
        return self.ffn(out) if cache is None else (self.ffn(out[0]), out[1])
