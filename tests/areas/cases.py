"""Graphs, sound, tags and sparse tensors, by Paddle's API alone. See `tests/recording.py`."""

import functools
import io
import os
import tempfile

import numpy as np
from paddle.audio import features, functional
from recording import digest
from vision.cases import noise, tensor

import paddle
from paddle import geometric, incubate, sparse

RUNS = {}


def digests(results):
    results = results if isinstance(results, list | tuple) else [results]
    return [digest(y.to_dense() if y.is_sparse() else y) for y in results]


def record(name, function, *args, **kwargs):
    """Arrays are given to `function` as tensors."""

    def run():
        given = [paddle.to_tensor(x) if isinstance(x, np.ndarray) else x for x in args]
        return digests(function(*given, **kwargs))

    RUNS[name] = run


def with_gradients(function, *xs, **kwargs):
    floats = [x for x in xs if isinstance(x, paddle.Tensor) and x.is_floating_point()]
    for x in floats:
        x.stop_gradient = False
    y = function(*xs, **kwargs)
    (y * tensor(noise(*y.shape, seed=9)).astype(y.dtype)).sum().backward()
    return [y, *(x.grad for x in floats)]


def filled(layer):
    for seed, parameter in enumerate(layer.parameters()):
        parameter.set_value(noise(*parameter.shape, seed=seed))
    return layer


def state_of(make, *args, **kwargs):
    return {key: digest(x) for key, x in make(*args, **kwargs).state_dict().items()}


# Graphs

SOURCES, TARGETS, SEGMENTS = np.array([[0, 1, 2, 0, 3], [1, 2, 1, 0, 1], [0, 0, 2, 2, 3]])
TIES = np.array([[1, 2], [1, 3], [1, 2], [1, 0], [5, 5]], "float32")
for how in ("sum", "mean", "max", "min"):
    segment = getattr(geometric, f"segment_{how}")
    record(f"segment/{how}/ties", with_gradients, segment, TIES, SEGMENTS)
    record(f"segment/{how}/integers", segment, (9 * noise(5, 3)).astype("int32"), SEGMENTS)
    record(f"send_u/{how}", with_gradients, geometric.send_u_recv, TIES, SOURCES, TARGETS, how)
    record(f"send_u/{how}/size", geometric.send_u_recv, noise(4), SOURCES, TARGETS, how, 6)
    for message in ("add", "sub", "mul", "div"):
        given = noise(4, 3), noise(5, seed=1), SOURCES, TARGETS, message, how
        record(f"send_ue/{message}/{how}", with_gradients, geometric.send_ue_recv, *given)
record("send_uv/vectors", geometric.send_uv, noise(4), noise(4, seed=1), SOURCES, TARGETS, "mul")

ROW = np.array([3, 7, 0, 9, 1, 4, 2, 9, 3, 9, 1, 9, 7])
COLPTR, NODES = np.array([0, 2, 4, 5, 6, 7, 9, 11, 11, 13, 13]), np.array([0, 8, 1, 2])
EDGE_IDS, COUNTS = np.arange(100, 113), np.array([2, 0, 4, 7], "int32")
record("reindex", geometric.reindex_graph, NODES, ROW, COUNTS)
record("reindex/repeated", geometric.reindex_graph, np.array([9, 1, 9, 2]), ROW, COUNTS)
record(
    "reindex/kinds",
    lambda x, *parts: geometric.reindex_heter_graph(x, list(parts[:2]), list(parts[2:])),
    *(NODES, ROW, ROW[::-1] + 2, COUNTS, COUNTS[::-1].copy()),
)
record("neighbours", geometric.sample_neighbors, ROW, COLPTR, NODES, 5, EDGE_IDS, True)
record("hops", incubate.graph_khop_sampler, ROW, COLPTR, NODES, [5], EDGE_IDS, True)

# Sound

WINDOWS = [
    *["bartlett", "blackman", "bohman", "cosine", "hamming", "hann", "nuttall", "taylor", "triang"],
    *[("exponential", None, 2.0), ("gaussian", 2), ("general_cosine", [0.5, 0.3, 0.2])],
    *[("general_gaussian", 1.5, 2), ("general_hamming", 0.6), ("kaiser", 5.0), ("tukey", 0.3)],
    ("taylor", 3, 40, False),
]


def windows(window):
    return [functional.get_window(window, n, periodic) for n in (1, 7, 8) for periodic in (1, 0)]


for window in WINDOWS:
    record(f"window/{window}", windows, window)
for name in ("bartlett", "blackman", "hamming", "hann", "kaiser"):
    record(f"{name}_window", getattr(paddle, f"{name}_window"), 7)
for htk in (False, True):
    record(f"mel_frequencies/{htk}", functional.mel_frequencies, 9, 20, 4000, htk)
    record(f"filters/{htk}", functional.compute_fbank_matrix, 8001, 63, 10, 30, None, htk)
record("filters/p-norm", functional.compute_fbank_matrix, 8000, 64, 10, norm=2.0, dtype="float64")
record("fft_frequencies", functional.fft_frequencies, 8001, 15)
record("dct", lambda: [functional.create_dct(5, 8, norm) for norm in ("ortho", None)])
RUNS["mels of numbers"] = lambda: [functional.hz_to_mel(3000), functional.mel_to_hz(4.0, True)]

FRAMES = {"n_fft": 256, "hop_length": 100, "win_length": 200, "window": "hamming", "center": False}
for name in features.__all__:
    layer = getattr(features, name)
    record(name, lambda x, layer=layer: layer()(x), noise(2, 3000))
    record(
        f"{name}/options",
        lambda x, layer=layer: with_gradients(layer(**FRAMES, power=1.5, dtype="float64"), x),
        noise(2, 700).astype("float64"),
    )
    RUNS[f"{name}/state"] = functools.partial(state_of, layer)


def wav_file():
    with tempfile.TemporaryDirectory() as folder:
        paddle.audio.save(path := os.path.join(folder, "a.wav"), tensor(noise(2, 9) / 4), 8000)
        with open(path, "rb") as file:
            content = file.read()
        whole, rate = paddle.audio.load(io.BytesIO(content))
        part, _ = paddle.audio.load(path, 2, 3, normalize=False, channels_first=False)
        return [content.hex(), vars(paddle.audio.info(path)), rate, digests([whole, part])]


RUNS["wav"] = wav_file

# Tags

for ends in (False, True):
    for lengths in ([6, 3, 1, 4], [2, 3, 0, 1], [1, 1, 1, 1]):
        given = noise(4, 6, 5), noise(5, 5, seed=1), np.array(lengths), ends
        record(f"viterbi/{ends}/{lengths}", paddle.text.viterbi_decode, *given)

# Fused layers, whose state the original has on a CPU too

HALVES = paddle.ParamAttr(initializer=paddle.nn.initializer.Constant(0.5))
for first in (False, True):
    RUNS[f"fused encoder/{first}"] = functools.partial(
        state_of,
        incubate.nn.FusedTransformerEncoderLayer,
        *(4, 2, 8),
        normalize_before=first,
        weight_attr=HALVES,
        bias_attr=False if first else HALVES,
    )

# Sparse tensors

SITES = noise(2, 4, 5, 4, 3) * (noise(2, 4, 5, 4, 1, seed=1) > 0)


def sparse_layer(x, name, *args, **kwargs):
    layer = filled(getattr(sparse.nn, name)(*args, **kwargs))
    return with_gradients(lambda x: layer(x.to_sparse_coo(4)).to_dense(), x)


record("sparse/conv", sparse_layer, SITES, "Conv3D", 3, 2, 3, stride=2, padding=1)
record("sparse/submanifold", sparse_layer, SITES, "SubmConv3D", 3, 2, 3)
record("sparse/pool", sparse_layer, SITES, "MaxPool3D", 3, 1, 1)


def sparse_facts():
    dense = tensor(SITES[0, :, :, :, 0])
    coo, csr = dense.to_sparse_coo(2), dense.to_sparse_csr()
    facts = [[x.nnz(), x.sparse_dim(), x.dense_dim(), x._is_initialized()] for x in (coo, csr)]
    return [facts, coo.is_coalesced(), digests([coo.indices(), csr.crows(), csr.cols()])]


RUNS["sparse/facts"] = sparse_facts
