"""Runs of functions and layers, written against Paddle's API alone. See `recording.py`."""

import functools

import numpy as np
from recording import digest
from table import Case, activations, convolution, images, losses, norms, pooling

import paddle
from paddle import nn


def leaves(nest):
    if isinstance(nest, list | tuple):
        return [leaf for part in nest for leaf in leaves(part)]
    return [] if nest is None else [nest]


def tensors(case):
    wanted = case.differentiable() if case.order else ()
    arrays = [a.astype("float32") if a.dtype.kind == "f" else a for a in case.arrays()]
    return [paddle.to_tensor(a, stop_gradient=i not in wanted) for i, a in enumerate(arrays)]


def outcome(results, sources):
    """The results, and the gradients of a number made from them. No gradient counts as zeros."""
    found = {"results": [digest(y) for y in leaves(results)]}
    if live := [y for y in leaves(results) if y.is_floating_point() and not y.stop_gradient]:
        sum(paddle.sin(y + 0.3).sum() for y in live).backward()
    grads = [x * 0 if x.grad is None else x.grad for x in sources if not x.stop_gradient]
    return found | {"gradients": [digest(g) for g in grads]}


def run_function(case):
    inputs = tensors(case)
    return outcome(case.run(*inputs), inputs)


def filled(made):
    """The layer with the same positive and negative values in any framework."""
    for index, (name, x) in enumerate(sorted(made.state_dict().items())):
        if not x.stop_gradient or name.endswith(("_u", "_v")):
            x.set_value(np.random.RandomState(index).uniform(-1, 1, x.shape).astype("float32"))
    return made


def run_layer(make, inputs, call):
    made, inputs = filled(make()), tensors(Case("", inputs))
    results = call(made, *inputs) if call else made(*inputs)
    state = made.state_dict()
    return outcome(results, [*inputs, *made.parameters()]) | {
        "keys": list(state),
        "state": [digest(x) for x in state.values()],
    }


LAYERS = {}


def layer(name, inputs, *args, call=None, label="", **kwargs):
    """`name` is a class of `nn`, or with "compat." one of `compat.nn`."""
    module = paddle.compat.nn if name.startswith("compat.") else nn
    kind = getattr(module, name.removeprefix("compat."))
    shown = [*map(str, args), *(f"{key}={value}" for key, value in kwargs.items())]
    built(f"{name}({', '.join(shown)}){label}", lambda: kind(*args, **kwargs), inputs, call)


def built(name, make, inputs, call=None):
    LAYERS[name] = functools.partial(run_layer, make, inputs, call)


ROWS, SEQUENCES, IMAGES, VOLUMES = (3, 4), (3, 4, 4), (2, 4, 5, 4), (2, 4, 3, 4, 4)
BY_RANK = {1: SEQUENCES, 2: IMAGES, 3: VOLUMES}
LENGTHS = np.array([4, 1, 3])

for name in [
    "ELU",
    "CELU",
    "GELU",
    "GLU",
    "Hardshrink",
    "Hardsigmoid",
    "Hardswish",
    "Hardtanh",
    "Identity",
    "LeakyReLU",
    "LogSigmoid",
    "LogSoftmax",
    "Mish",
    "PReLU",
    "ReLU",
    "ReLU6",
    "SELU",
    "Sigmoid",
    "Silu",
    "Softmax",
    "Softmax2D",
    "Softplus",
    "Softshrink",
    "Softsign",
    "Swish",
    "Tanh",
    "Tanhshrink",
    "ThresholdedReLU",
    "Flatten",
    "compat.Softmax",
]:
    layer(name, [IMAGES])
layer("GLU", [IMAGES], dim=1)
layer("Hardshrink", [ROWS], lambd=0.9)
layer("PReLU", [IMAGES], 4, data_format="NHWC")
layer("Maxout", [IMAGES], 2)
layer("Unflatten", [IMAGES], 1, [2, -1])
layer("Linear", [SEQUENCES], 4, 2)
layer("Linear", [ROWS], 4, 2, bias_attr=False)
layer("compat.Linear", [SEQUENCES], 4, 2)
layer("Bilinear", [ROWS, ROWS], 4, 4, 2)
layer("Embedding", [LENGTHS], 5, 2, padding_idx=1)
layer("Embedding", [LENGTHS], 5, 3, max_norm=0.8)
layer("CosineSimilarity", [IMAGES, IMAGES], axis=2)
layer("PairwiseDistance", [ROWS, ROWS], p=1.0, eps=0.1)

for rank, shape in BY_RANK.items():
    layer(f"Conv{rank}D", [shape], 4, 2, 2, stride=2, padding=1, groups=2)
    layer(f"Conv{rank}D", [shape], 4, 2, 3, padding=1, padding_mode="reflect", bias_attr=False)
    layer(f"Conv{rank}DTranspose", [shape], 4, 2, 2, stride=2, output_padding=1, groups=2)
    layer(f"BatchNorm{rank}D", [shape], 4, momentum=0.6)
    layer(f"InstanceNorm{rank}D", [shape], 4, epsilon=0.1)
    layer(f"MaxPool{rank}D", [shape], 2, 2, 1)
    layer(f"AvgPool{rank}D", [shape], 3, 2, 1, exclusive=False)
    layer(f"compat.AvgPool{rank}D", [shape], 3, 2, 1, ceil_mode=True)
    layer(f"AdaptiveAvgPool{rank}D", [shape], 3)
    layer(f"AdaptiveMaxPool{rank}D", [shape], 3, return_indices=True)
    layer(f"Pad{rank}D", [shape], 1, "replicate")
    layer(f"ConstantPad{rank}D", [shape], [1, 0] * rank, 0.5)
    for kind in "Zero", "Reflection", "Replication", "Circular":
        layer(f"{kind}Pad{rank}D", [shape], [2, 1] * rank)
layer("BatchNorm", [IMAGES], 4, act="relu", data_layout="NHWC")
layer("BatchNorm2D", [IMAGES], 4, weight_attr=False, bias_attr=False)
layer("BatchNorm2D", [IMAGES], 4, use_global_stats=True)
layer("GroupNorm", [IMAGES], 2, 4, data_format="NHWC")
layer("LayerNorm", [IMAGES], [5, 4], epsilon=1e-3)
layer("LocalResponseNorm", [IMAGES], 3, alpha=0.5)
layer("SpectralNorm", [IMAGES], list(IMAGES), dim=1, power_iters=2)
layer("Upsample", [IMAGES], scale_factor=1.5, mode="bilinear", align_mode=1)
layer("UpsamplingNearest2D", [IMAGES], size=[7, 3])
layer("UpsamplingBilinear2D", [IMAGES], scale_factor=2)
layer("PixelShuffle", [IMAGES], 2, "NHWC")
layer("PixelUnshuffle", [(2, 1, 4, 2)], 2)
layer("ChannelShuffle", [IMAGES], 2)
layer("Unfold", [IMAGES], 2, 2, 1, 3)
layer("compat.Unfold", [IMAGES], 2, 2, 1, 3)
layer("Fold", [SEQUENCES], [3, 3], kernel_size=2)

CLASSES, SOFT, SIGNS = losses.CLASSES, losses.SOFT, losses.SIGNS
for name, inputs, options in [
    ("CrossEntropyLoss", [ROWS, CLASSES], {"ignore_index": 3}),
    ("NLLLoss", [ROWS, CLASSES], {"ignore_index": 3}),
    ("MSELoss", [ROWS, ROWS], {}),
    ("L1Loss", [ROWS, ROWS], {}),
    ("SmoothL1Loss", [ROWS, ROWS], {"delta": 0.5}),
    ("BCELoss", [(ROWS, "probability"), SOFT], {}),
    ("BCEWithLogitsLoss", [ROWS, SOFT], {}),
    ("KLDivLoss", [ROWS, SOFT], {"log_target": True}),
    ("SoftMarginLoss", [(3,), SIGNS], {}),
    ("MultiLabelSoftMarginLoss", [ROWS, losses.BITS], {}),
    ("PoissonNLLLoss", [ROWS, SOFT * 5], {"full": True}),
    ("GaussianNLLLoss", [ROWS, ROWS, (ROWS, "positive")], {"epsilon": 1.0}),
    ("MarginRankingLoss", [(3,), (3,), SIGNS], {"margin": 0.7}),
    ("HingeEmbeddingLoss", [(3,), SIGNS], {"margin": 2.0}),
    ("CosineEmbeddingLoss", [ROWS, ROWS, SIGNS], {"margin": -0.5}),
    ("TripletMarginLoss", [ROWS] * 3, {"p": 1.0}),
    ("TripletMarginWithDistanceLoss", [ROWS] * 3, {"swap": True}),
    ("MultiMarginLoss", [ROWS, CLASSES], {"p": 2}),
    ("MultiLabelMarginLoss", [ROWS, np.array([[3, 0, -1, -1]] * 3)], {}),
    ("CTCLoss", losses.CTC, {}),
    ("RNNTLoss", losses.RNNT, {}),
]:
    layer(name, inputs, reduction="sum", **options)
layer("HSigmoidLoss", [ROWS, CLASSES[:, None]], 4, 6)


def with_lengths(made, x, lengths):
    return made(x, sequence_length=lengths)


def from_pair(made, x, h, c):
    return made(x, (h, c))


for name in "SimpleRNN", "GRU", "LSTM":
    layer(name, [SEQUENCES], 4, 2)
    layer(name, [SEQUENCES, LENGTHS], 4, 2, 2, "bidirect", call=with_lengths)
    layer(f"{name}Cell", [ROWS], 4, 2)
    cell = functools.partial(getattr(nn, f"{name}Cell"), 4, 2)
    built(f"RNN of {name}", lambda cell=cell: nn.RNN(cell(), True, True), [SEQUENCES])
    built(f"BiRNN of {name}", lambda c=cell: nn.BiRNN(c(), c()), [SEQUENCES, LENGTHS], with_lengths)
layer("SimpleRNN", [SEQUENCES, (2, 4, 2)], 4, 2, 2, time_major=True, activation="relu")
layer("LSTM", [SEQUENCES, (4, 3, 2), (4, 3, 2)], 4, 2, 2, "bidirectional", call=from_pair)
layer("LSTM", [SEQUENCES], 4, 3, proj_size=2)
layer("LSTMCell", [ROWS, (3, 2), (3, 3)], 4, 3, proj_size=2, call=from_pair)
layer("GRUCell", [ROWS, (3, 2)], 4, 2, bias_ih_attr=False)

SEEN = np.tri(4) > 0


def two_steps(made, x, *memory):
    cache = made.gen_cache(*memory or [x])
    first, cache = made(x[:, :1], *memory, cache=cache)
    return first, made(x[:, 1:], *memory, cache=cache)


def masked_causally(made, src, tgt):
    return made(src, tgt, tgt_mask=made.generate_square_subsequent_mask(tgt.shape[1]))


layer("MultiHeadAttention", [SEQUENCES] * 3 + [SEEN], 4, 2, need_weights=True)
layer("MultiHeadAttention", [SEQUENCES] * 3 + [SEEN.astype("int64")], 4, 2, bias_attr=False)
layer("MultiHeadAttention", [SEQUENCES, (3, 2, 5), (3, 2, 3), (3, 1, 4, 2)], 4, 2, kdim=5, vdim=3)
layer("MultiHeadAttention", [SEQUENCES], 4, 2, call=two_steps)
layer("TransformerEncoderLayer", [SEQUENCES, SEEN], 4, 2, 6, 0.0, "gelu", layer_norm_eps=1e-3)
layer(
    "TransformerDecoderLayer", [SEQUENCES, (3, 2, 4)], 4, 2, 6, 0.0, bias_attr=[False, True, True]
)
for before in False, True:
    options = {"dropout": 0.0, "normalize_before": before}
    layer("Transformer", [(3, 2, 4), SEQUENCES], 4, 2, 2, 1, 6, call=masked_causally, **options)
    built(
        f"encoder with caches {before}",
        lambda o=options: nn.TransformerEncoder(nn.TransformerEncoderLayer(4, 2, 6, **o), 2),
        [SEQUENCES],
        two_steps,
    )
    built(
        f"decoder with caches {before}",
        lambda o=options: nn.TransformerDecoder(nn.TransformerDecoderLayer(4, 2, 6, **o), 2),
        [SEQUENCES, (3, 2, 4)],
        two_steps,
    )
layer("compat.MultiheadAttention", [SEQUENCES] * 3, 4, 2)
layer(
    "compat.MultiheadAttention",
    [SEQUENCES, (3, 4, 5), (3, 4, 2), ~SEEN[1:], ~SEEN],
    *(4, 2),
    **{"kdim": 5, "vdim": 2, "add_bias_kv": True, "add_zero_attn": True, "batch_first": True},
    call=lambda made, q, k, v, padding, mask: made(q, k, v, padding, True, mask, False),
)
layer(
    "compat.MultiheadAttention",
    [ROWS] * 3 + [(2, 3, 3)],
    *(4, 2),
    bias=False,
    call=lambda made, q, k, v, mask: made(q, k, v, need_weights=False, attn_mask=mask),
)

for dim in 0, 1, None:
    built(
        f"weight_norm {dim}",
        lambda d=dim: nn.utils.weight_norm(nn.Conv2D(4, 2, 2), dim=d),
        [IMAGES],
    )
built("spectral_norm", lambda: nn.utils.spectral_norm(nn.Conv2D(4, 2, 2), "weight", 2), [IMAGES])
built("spectral_norm of Linear", lambda: nn.utils.spectral_norm(nn.Linear(4, 3)), [ROWS])


def decoding(beams, end):
    def call(parts, h):
        cell, embedding, head = parts
        decoder = nn.BeamSearchDecoder(cell, 0, end, beams, embedding, lambda y: head(y) * 3)
        with paddle.no_grad():
            return nn.dynamic_decode(decoder, h, 4, return_length=True)

    def make():
        return nn.LayerList([nn.GRUCell(3, 4), nn.Embedding(5, 3), nn.Linear(4, 5)])

    built(f"beam search of {beams} to {end}", make, [ROWS], call)


for beams, end in (1, 1), (3, 1), (3, 2), (2, 4):
    decoding(beams, end)


def clipping(clip, *args):
    def run():
        made = filled(nn.Linear(4, 2))
        (made(paddle.ones([3, 4])) ** 2).sum().backward()
        return [digest(x) for x in leaves([clip(made.parameters(), *args), made.weight.grad])]

    return run


TABLES = activations, convolution, images, losses, norms, pooling
FUNCTIONS = [case for table in TABLES for case in table.CASES if ".functional." in case.name]

RUNS = {
    **{
        f"{case.id} {case.static_shapes()[0]}": functools.partial(run_function, case)
        for case in [*FUNCTIONS, *losses.BENT]
    },
    **LAYERS,
    **{f"clip norm {p}": clipping(nn.utils.clip_grad_norm_, 0.5, p) for p in (1, 2.0, np.inf)},
    "clip value": clipping(nn.utils.clip_grad_value_, 0.5),
}
