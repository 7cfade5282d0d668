"""Attention that Paddle has for GPUs alone. Each record draws which keys each query sees."""

import numpy as np
from paddle.incubate.nn import attn_bias
from paddle.incubate.nn.memory_efficient_attention import memory_efficient_attention
from paddle.nn.functional.flash_attention import flash_attn_unpadded

import paddle
from table import Case


def picture(rows):
    return np.array([[mark == "x" for mark in row] for row in rows.split()])


def attention(q, k, v, seen, scale=0.5, bias=0):
    """On [..., length, heads, depth]. Also gives the softmax's denominators."""
    k, v = (np.repeat(x, q.shape[-2] // x.shape[-2], -2) for x in (k, v))
    weights = np.exp(np.einsum("...qhd,...khd->...hqk", q, k) * scale + bias) * seen
    totals = weights.sum(-1, keepdims=True)
    return np.einsum("...hqk,...khd->...qhd", weights / np.maximum(totals, 1e-300), v), totals


def seeing(rows, **options):
    return lambda q, k, v, *_: attention(q, k, v, picture(rows), **options)[0]


def unpacked(rows):
    def reference(qkv, *_):
        q = qkv[..., :-2, :, :].reshape(*qkv.shape[:-3], 4, 4)
        return seeing(rows)(q, qkv[..., -2, :, :], qkv[..., -1, :, :])

    return reference


def flashmask(rows, *bounds, **kwargs):
    indices = [np.array(bounds, "int32").T[None, None]] if bounds else []
    name, inputs = "nn.functional.flashmask_attention", [*QKV, *indices]
    return Case(name, inputs, seeing(rows), kwargs, label=str(len(bounds)))


def with_logarithms(q, k, v):
    out, totals = attention(q, k, v, True, scale=0.3)
    return out, np.log(totals[..., 0])


def biased(label, rows, bias):
    name = "incubate.nn.memory_efficient_attention.memory_efficient_attention"

    def call(*qkv):
        return memory_efficient_attention(*qkv, bias())

    return Case(name, QKV, seeing(rows), call=call, label=label)


def varlen_packed(rows, count, padded):
    def call(qkv, starts):
        function = paddle.nn.functional.flash_attn_varlen_qkvpacked
        return function(qkv, starts, starts, 2, 2, 0.5, varlen_padded=padded)[0]

    name, inputs = "nn.functional.flash_attn_varlen_qkvpacked", [(count, 4, 2, 4), STARTS]
    return Case(name, inputs, unpacked(rows), call=call, label=f"padded={padded}")


def heads_first(seen, with_bias=False):
    def reference(*arrays):
        qkv, bias = (x.swapaxes(1, 2) for x in arrays[:3]), arrays[-1] if with_bias else 0
        return attention(*qkv, seen, bias=bias)[0].swapaxes(1, 2)

    return reference


QKV, STARTS = [("n", 4, 4, 4), ("n", 4, 2, 4), ("n", 4, 2, 4)], np.array([0, 1, 3], "int32")
CASES = [
    flashmask("x... xx.. ..x. ..xx", [2, 2, 4, 4], causal=True),
    flashmask("x... .x.. x.x. xxxx", [1, 2, 4, 4], [2, 3, 4, 4], causal=True),
    flashmask("xx.. xx.. ..xx ..xx", [2, 2, 4, 4], [0, 0, 2, 2]),
    flashmask("xxx. .x.x x.xx .xxx", [3, 2, 4, 4], [4, 3, 4, 4], [1, 0, 1, 0], [2, 0, 2, 1]),
    flashmask("xxxx xxxx .... ....", [2, 2, 2, 2], [0, 0, 0, 0], training=False, dropout=0.5),
    flashmask("x... xx.. .xx. ..xx", window_size=1, causal=True),
    flashmask("xxx. xxxx .xxx ..xx", window_size=(1, 2)),
    Case(
        "nn.functional.flashmask_attention",
        QKV,
        with_logarithms,
        {"return_softmax_lse": True, "softmax_scale": 0.3},
    ),
    Case(
        "nn.functional.flash_attn_qkvpacked",
        [("n", 3, 4, 2, 4)],
        unpacked("x.. xx. xxx"),
        call=lambda qkv: paddle.nn.functional.flash_attn_qkvpacked(qkv, causal=True)[0],
    ),
    Case(
        "nn.functional.flash_attention.flash_attn_unpadded",
        [(3, 2, 4), (5, 1, 4), (5, 1, 4), STARTS, np.array([0, 2, 5], "int32")],
        seeing("xx... ..xx. ..xxx", scale=0.3),
        call=lambda *given: flash_attn_unpadded(*given, 2, 3, 0.3, causal=True)[0],
    ),
    varlen_packed("x.. .xx .xx", 3, padded=False),
    varlen_packed("x... .... ..xx ..xx", 4, padded=True),
    Case(
        "nn.functional.sparse_attention",
        [*[(1, 1, 3, 4)] * 3, np.array([[[0, 2, 3, 5]]]), np.array([[[0, 2, 1, 0, 1]]])],
        heads_first(picture("x.x .x. xx.")),
    ),
    Case(
        "incubate.nn.functional.variable_length_memory_efficient_attention",
        [*[(2, 2, 3, 4)] * 3, np.array([2, 3]), np.array([3, 1]), (2, 1, 3, 3)],
        heads_first(np.stack([picture("x.. xx. ..."), picture("x.. x.. x..")])[:, None], True),
        {"causal": True},
    ),
    Case(
        "incubate.nn.functional.fused_dot_product_attention",
        QKV,
        seeing("x... xx.. xxx. xxxx", scale=0.3),
        {"is_causal": True, "scaling_factor": 0.3},
    ),
    biased("none", "xxxx xxxx xxxx xxxx", lambda: None),
    biased("triangle", "x... xx.. xxx. xxxx", attn_bias.LowerTriangularMask),
    biased(
        "blocks",
        "xx.. ..xx ..xx ..xx",
        lambda: attn_bias.BlockDiagonalMask.from_seqlens([1, 3], [2, 2]),
    ),
    biased(
        "causal blocks",
        "x... .x.. .xx. .xxx",
        lambda: attn_bias.BlockDiagonalMask.from_seqlens([1, 3]).make_causal(),
    ),
    biased(
        "padded keys",
        "x... x... ..xx ..xx",
        lambda: attn_bias.BlockDiagonalCausalWithOffsetPaddedKeysMask.from_seqlens(
            [2, 2], 2, [1, 2], paddle.to_tensor([0, 1])
        ),
    ),
]
