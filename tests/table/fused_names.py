"""Functions that Paddle has for GPUs alone, against their definitions."""

import numpy as np

import paddle
from table import Case

ROWS, HEADS = ("n", 2, 4), ("n", 3, 2, 4)


def fused(name, inputs, reference, **kwargs):
    return Case(f"incubate.nn.functional.{name}", inputs, reference, kwargs)


def with_residual(name, reference, **kwargs):
    def call(x, weight, shift, bias, residual):
        function = getattr(paddle.incubate.nn.functional, name)
        return function(
            x, weight, shift, 0.1, begin_norm_axis=2, bias=bias, residual=residual, **kwargs
        )

    return Case(
        f"incubate.nn.functional.{name}", [ROWS, (4,), (4,), (4,), ROWS], reference, call=call
    )


def reciprocal_rms(x):
    return (np.mean(x * x, -1, keepdims=True) + 0.1) ** -0.5


def rms_norm(x, weight, shift, bias, residual):
    x = x + bias + residual
    return x * reciprocal_rms(x) * weight + shift, x


def layer_norm(x, weight, shift, bias, residual):
    x = x + bias + 2 * residual
    centred = x - x.mean(-1, keepdims=True)
    return (
        centred * reciprocal_rms(centred) * weight + shift,
        x,
        x.mean(-1).ravel(),
        x.var(-1).ravel(),
    )


def rotary(first, second, places=(0, 1, 2), time_major=False):
    """`first` and `second` pick the real and the imaginary parts."""
    turns = np.exp(1j * np.outer(places, [1, 0.01]))[:, None]

    def reference(*tensors):
        outs = [np.empty_like(x) for x in tensors]
        for x, out in zip(tensors, outs, strict=True):
            z = (x[..., first] + 1j * x[..., second]) * (turns[:, None] if time_major else turns)
            out[..., first], out[..., second] = z.real, z.imag
        return outs

    return reference


def rotary_case(label, inputs, reference, **kwargs):
    def call(*tensors):
        options = {
            k: paddle.to_tensor(v) if isinstance(v, np.ndarray) else v for k, v in kwargs.items()
        }
        found = paddle.incubate.nn.functional.fused_rotary_position_embedding(*tensors, **options)
        assert all(y is None for y in found[len(tensors) :])
        return found[: len(tensors)]

    name = "incubate.nn.functional.fused_rotary_position_embedding"
    return Case(name, inputs, reference, call=call, label=label)


NEIGHBOURS, HALVES = (np.s_[::2], np.s_[1::2]), (np.s_[:2], np.s_[2:])
ANGLES = np.outer(np.arange(5), [1, 0.01, 1, 0.01]).reshape(1, 5, 1, 4)


def packed_attention(q, k, v, *_):
    """Causal, of the queries 0:2 to the keys 0:3 and of 2:3 to 3:5."""
    seen = np.array([[1, 1, 0, 0, 0], [1, 1, 1, 0, 0], [0, 0, 0, 1, 1]])
    weights = np.exp(2 * np.tanh(np.einsum("qhd,kd->hqk", q, k[:, 0]) / 4)) * seen
    totals = weights.sum(-1)
    return np.einsum("hqk,kd->qhd", weights / totals[..., None], v[:, 0]), np.log(totals)


ROUTES = np.array([[1, -1], [0, 1], [1, 2]], "int32")
ROW_MAP = np.array([[-1, 2, -1], [0, 3, -1], [-1, 4, 6]], "int32")


def permuted(x, shares):
    rows = np.pad(x, [(0, 1), (0, 0)])[[1, -1, 0, 1, 2, -1, 2, -1]]
    by_row = np.append(shares, 0)[[2, -1, 0, 3, 4, -1, 5, -1], None]
    return rows, ROW_MAP, by_row


def unpermuted(rows, row_map, routes, shares):
    picks = np.array([[2, -1], [0, 3], [4, 6]])
    weights = np.append(shares, 0)[picks]
    return (rows[picks] * weights[..., None]).sum(1), weights


def arcface(cosines, labels):
    own = np.eye(4, dtype=bool)[labels]
    weights = np.exp(3 * np.where(own, np.cos(1.2 * np.arccos(cosines) + 0.5) - 0.1, cosines))
    chances = weights / weights.sum(1, keepdims=True)
    return -np.log(chances[own])[:, None], chances


def normed(x):
    centred = x - x.mean(-1, keepdims=True)
    return centred * reciprocal_rms(centred)


def softmax(x):
    return np.exp(x) / np.exp(x).sum(-1, keepdims=True)


def swiglu(x):
    return x[..., :2] / (1 + np.exp(-x[..., :2])) * x[..., 2:]


def self_attention(x, qkv_weight, out_weight):
    q, k, v = np.einsum("blw,phdw->pbhld", normed(x), qkv_weight)
    heads = softmax(q @ k.swapaxes(2, 3) / 2**0.5) @ v
    return x + heads.swapaxes(1, 2).reshape(x.shape) @ out_weight


def dispatched(x, gate, bias, k=2, capacity=2):
    experts = np.argsort(-gate - bias, 1)[:, :k]
    y, counts = np.zeros((len(bias) * capacity, x.shape[1])), np.zeros(len(bias), "int64")
    weights, rows = np.zeros((len(x), k)), np.zeros((k, len(x)), "int32")
    for (choice, token), expert in np.ndenumerate(experts.T):
        if counts[expert] < capacity:
            row = rows[choice, token] = expert * capacity + counts[expert]
            y[row], weights[token, choice] = x[token], gate[token, expert]
        counts[expert] += 1
    return y, weights, rows, counts.cumsum(), experts.astype("int32")


CASES = [
    fused(
        "fused_matmul_bias",
        [(4, 2), (3, 4), (3,)],
        lambda x, y, b: x.T @ y.T + b,
        transpose_x=True,
        transpose_y=True,
    ),
    fused(
        "fused_linear_activation",
        [ROWS, (4, 3), (3,)],
        lambda x, y, b: (x @ y + b).clip(0),
        activation="relu",
    ),
    fused("fused_bias_act", [ROWS, (4,)], lambda x, b: swiglu(x + b), act_method="swiglu"),
    fused(
        "fused_dropout_add",
        [ROWS, ROWS],
        lambda x, y: 0.75 * x + y,
        p=0.25,
        training=False,
        mode="downscale_in_infer",
    ),
    fused(
        "fused_bias_dropout_residual_layer_norm",
        [ROWS, ROWS, (4,), (4,), (4,)],
        lambda x, residual, bias, scale, shift: normed(x + bias + residual) * scale + shift,
        ln_epsilon=0.1,
        training=False,
    ),
    fused(
        "fused_feedforward",
        [ROWS, (4, 3), (3, 4), (3,), (4,)],
        lambda x, w1, w2, b1, b2: normed(x + (x @ w1 + b1).clip(0) @ w2 + b2),
        ln2_epsilon=0.1,
        training=False,
    ),
    fused(
        "fused_multi_head_attention",
        [ROWS, (3, 2, 2, 4), (4, 4)],
        self_attention,
        pre_layer_norm=True,
        pre_ln_epsilon=0.1,
        training=False,
    ),
    fused(
        "fast_ln",
        [ROWS, (4,), (4,)],
        lambda x, scale, shift: (normed(x) * scale + shift, x.mean(-1), (x.var(-1) + 0.1) ** -0.5),
        epsilon=0.1,
    ),
    fused(
        "fast_rms_norm",
        [("n", 4), (4,)],
        lambda x, w: (x * reciprocal_rms(x) * w, reciprocal_rms(x).ravel()),
        epsilon=0.1,
    ),
    Case("incubate.identity_loss", [ROWS], np.sum, {"reduction": 0}),
    Case("incubate.softmax_mask_fuse", [HEADS, ("n", 1, 2, 4)], lambda x, mask: softmax(x + mask)),
    Case(
        "incubate.softmax_mask_fuse_upper_triangle",
        [("n", 2, 3, 3)],
        lambda x: softmax(np.where(np.tri(3), x, -np.inf)),
    ),
    fused("fused_linear", [ROWS, (3, 4), (3,)], lambda x, w, b: x @ w.T + b, transpose_weight=True),
    fused(
        "fused_rms_norm_ext",
        [ROWS, (4,)],
        lambda x, w: (x * reciprocal_rms(x) * w, reciprocal_rms(x).ravel()),
        epsilon=0.1,
    ),
    with_residual("fused_rms_norm", rms_norm),
    with_residual("fused_layer_norm", layer_norm, residual_alpha=2.0),
    rotary_case("neighbours", [HEADS, HEADS], rotary(*NEIGHBOURS)),
    rotary_case(
        "time major", [(3, "n", 2, 4)], rotary(*NEIGHBOURS, time_major=True), time_major=True
    ),
    rotary_case(
        "tables",
        [HEADS],
        rotary(*HALVES, places=[4, 0, 2]),
        sin=np.sin(ANGLES),
        cos=np.cos(ANGLES),
        position_ids=np.array([[4, 0, 2]]),
        use_neox_rotary_style=False,
    ),
    Case(
        "nn.functional.flash_attention_v3_varlen",
        [(3, 2, 4), (5, 1, 4), (5, 1, 4), np.array([0, 2, 3]), np.array([0, 3, 5])],
        packed_attention,
        {"max_seqlen_q": 2, "max_seqlen_k": 3, "causal": True, "softcap": 2.0},
    ),
    Case(
        "nn.functional.moe_permute",
        [(3, 4), (3, 2)],
        permuted,
        call=lambda x, shares: paddle.nn.functional.moe_permute(
            x, None, paddle.to_tensor(ROUTES), shares, 3, [1, 3, 1], 2
        )[:3],
    ),
    Case(
        "nn.functional.moe_unpermute",
        [(8, 4), ROW_MAP, ROUTES, (8, 1)],
        unpermuted,
        {"total_zipped_tokens": 3, "num_experts": 3, "using_weighted_combine": True},
    ),
    Case(
        "nn.functional.margin_cross_entropy",
        [((3, 4), "unit"), np.array([1, 3, 0])],
        arcface,
        {"margin1": 1.2, "margin3": 0.1, "scale": 3.0, "return_softmax": True, "reduction": None},
    ),
    Case(
        "incubate.nn.functional.int_bincount",
        [np.array([[1, 2], [2, 7]])],
        lambda x: np.array([1, 2, 0]),
        {"low": 1, "high": 4},
        order=0,
    ),
    fused(
        "moe_combine",
        [(4, 3), (2, 2), np.array([[0, 3], [3, 1]])],
        lambda x, weights, rows: np.einsum("skd,sk->sd", x[rows], weights),
    ),
    fused(
        "moe_gate_dispatch",
        [(3, 4), (3, 3), np.array([0.1, 0.0, -0.1])],
        dispatched,
        k=2,
        capacity=2,
        use_pad=True,
    ),
    Case(
        "incubate.nn.functional.cal_aux_loss",
        [(4, 3), np.array([3, 0, 1])],
        lambda p, counts: (3 * p.mean(0) @ counts / 4, np.array(4.0), counts / 4),
        call=lambda p, counts: paddle.incubate.nn.functional.cal_aux_loss(
            p, counts, None, None, 3, False, 1, 1e-6
        ),
    ),
]
