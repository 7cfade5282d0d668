"""The layers of `incubate.nn`, against the plain ones."""

import pytest
from helpers import assert_same
from paddle.incubate import nn as fused
from paddle.incubate.nn.attn_bias import BlockDiagonalMask

import paddle
from paddle import nn


def assert_close(got, expected):
    assert_same(got, expected, rtol=1e-4, atol=1e-5)


def random(layer):
    for parameter in layer.parameters():
        parameter.set_value(paddle.randn(parameter.shape) / 2)
    return layer.eval()


@pytest.mark.parametrize("first", [False, True])
def test_an_encoder_layer(first):
    plain = random(nn.TransformerEncoderLayer(6, 2, 8, activation="gelu", normalize_before=first))
    layer = fused.FusedTransformerEncoderLayer(6, 2, 8, 0.1, "gelu", normalize_before=first).eval()
    inner = plain.self_attn
    projections = inner.q_proj, inner.k_proj, inner.v_proj
    values = [
        paddle.stack([p.weight.T for p in projections]),
        paddle.stack([p.bias for p in projections]),
    ]
    for part in (inner.out_proj, plain.norm1, plain.linear1, plain.linear2, plain.norm2):
        values += part.parameters()
    for parameter, value in zip(layer.parameters(), values, strict=True):
        parameter.set_value(value.reshape(parameter.shape))
    x, mask = paddle.randn([2, 3, 6]), paddle.randn([2, 1, 3, 3])
    assert_close(layer(x, mask), plain(x, mask))


@pytest.mark.parametrize("as_matrix", [False, True])
def test_a_cache_stands_for_the_earlier_tokens(as_matrix):
    layer = random(fused.FusedMultiHeadAttention(6, 2, transpose_qkv_wb=as_matrix))
    x = paddle.randn([1, 3, 6])
    _, cache = layer(x[:, :2], cache=paddle.zeros([2, 1, 2, 0, 3]))
    last, cache = layer(x[:, 2:], cache=cache)
    assert cache.shape == [2, 1, 2, 3, 3]
    assert_close(last, layer(x)[:, 2:])


def test_the_small_layers():
    x, y = paddle.randn([2, 2, 4])
    linear = random(fused.FusedLinear(4, 3, transpose_weight=True))
    assert_close(linear(x), x @ linear.weight.T + linear.bias)
    assert_close(fused.FusedDropout(0.25, None, "downscale_in_infer").eval()(x), 0.75 * x)
    assert_close(fused.FusedDropoutAdd(1.0)(x, y), y)
    assert_close(fused.FusedDropoutAdd(1.0).eval()(x, y), x + y)
    assert_close(fused.FusedBiasDropoutResidualLayerNorm(4).eval()(x, y), nn.LayerNorm(4)(x + y))


def test_batches_are_packed_and_split_again():
    batches = [paddle.randn([2, 3, 4]), paddle.randn([1, 2, 4])]
    mask, packed = BlockDiagonalMask.from_tensor_list(batches)
    assert (packed.shape, mask.q_seqinfo.seqstart_py) == ([1, 8, 4], [0, 3, 6, 8])
    for got, batch in zip(mask.split(packed), batches, strict=True):
        assert_same(got, batch)
