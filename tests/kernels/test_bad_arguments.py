"""Kernels check what they are given. Under `make sanitize`, any step out of bounds stops these."""

import functools
import mmap
from unittest import mock

import numpy as np
import paddle.nn.functional as F
import pytest

import paddle
from kernels import needs_native, scattered
from oarlock._backends.native import (
    Epilogue,
    integer_loops,
    integers,
    lib,
    norms,
    pooling,
    prepared,
    table,
)
from oarlock._backends.native.movement import copy
from oarlock._backends.native.weights import Held, Weight, in_pairs
from oarlock._backends.windows import Window
from oarlock._core.dispatch import REGISTRY
from oarlock._core.tensor import wrap
from paddle import nn

pytestmark = needs_native
REFUSALS = (ValueError, IndexError, TypeError, MemoryError)
NUMBERS = [0, 1, -1, 2, 7, 0.5, -(2**29), 2**29, 2**31, 2**53, -(2**63), np.inf, np.nan]
INDICES = [-1, 1000, -1000, 2**31 - 1, -(2**31), 2**62, -(2**63)]


def served(x):
    """The kernels of packed weights, with an epilogue that has all its parts."""
    vector, steps = np.ones(20, "float32"), table([[lib.LOOPS["multiply_add"], 0, 0, 2, 1]])
    constants = table(np.ones((1, 20 + lib.TAIL_RUN)), "float32")
    kernel, matrix = np.ones((20, 4, 1, 2), "float32"), np.ones((6, 20), "float32")
    lib.pack_whole(lib.empty((-(-20 // lib.PANEL), 6, lib.PANEL), x.dtype), matrix)
    residual = np.ones((2, 20, 6, 5), "float32")
    epilogue = Epilogue(vector, vector, residual, steps, constants, adds=True, relu=True)
    window = Window((1, 1), (1, 1), (0, 0), (0, 0))
    held = [Held(Weight(weight), False) for weight in (kernel, matrix)]
    prepared.conv(x, held[0], vector, window=window, groups=1, epilogue=epilogue)
    rounding = integers.Rounding(np.ones(4), np.zeros(4), -128, 127)
    levels = Held(integers.IntegerWeight(np.int8(100 * kernel), vector, rounding), False)
    integers.conv(x, levels, vector, window=window, groups=1, epilogue=epilogue)
    epilogue = Epilogue(None, None, np.ones((2, 4, 6, 20), "float32"), steps, constants)
    prepared.matmul(x, held[1], vector, epilogue=epilogue)
    in_pairs(x)
    with mock.patch.object(lib, "lasting", lambda function: function()):
        tiled = Held(
            Weight(np.random.default_rng(0).random((16, 16, 3, 3), "float32") - 0.5), False
        )
        tiled.weight.laid_out((2, 3, 1, 0)), tiled.weight.transformed()

    def layers(image):
        padded = Window((1, 1), (1, 1), (1, 1), (1, 1))
        y = prepared.conv(image, tiled, window=padded, groups=1, epilogue=Epilogue())
        return pooling.max_pool(y, size=(2, 2), window=window)[0]

    layers(np.ones((1, 16, 46, 45), "float32"))
    before = lib.set_own_threads(1)
    pooled, journal = lib.journaled(
        lambda: copy(layers(np.ones((1, 16, 80, 48), "float32"))), put_off=True
    )
    arguments = lib.joined(journal, pooled, out := np.empty_like(pooled))
    lib.set_own_threads(before)
    lib.in_bands(*arguments)
    assert np.isfinite(out).all()


def order_and_count(x):
    """The kernels of sorting, indexing, scans, integers and small matrices."""
    ids = (x * 9).astype("int64")
    for name, driver in integer_loops.DRIVERS.items():
        operands = [ids._data | 1] * len(REGISTRY[name].rules)
        driver(*([ids._data > 0, *operands[1:]] if name == "select" else operands))
    (
        x.sort(1),
        x.reshape([-1]).topk(3),
        paddle.searchsorted(x, x),
        x.argmax(1),
        x.argmin(3),
        ids.sum(1),
    )
    (
        x.cummax(1),
        x.logcumsumexp(3),
        x.cumprod(2).sum().backward(),
        paddle.inverse(x),
        paddle.linalg.triangular_solve(x, x),
        x.clone()[ids > 0].sum(),
    )
    F.adaptive_max_pool2d(x, 4), x.put_along_axis(ids % 6, x, 3)
    counts = paddle.to_tensor([2, 2, 1, 0, 2, 1])
    F.ctc_loss(x[0], paddle.ones([6, 2], "int64"), counts + 2, counts).backward()
    with mock.patch.object(lib, "lasting", lambda function: function()):
        ids.unique(), ids.nonzero(), paddle.randperm(2048), paddle.randint(9, shape=[2048])
        paddle.rand([2048]), paddle.randn([2048])


def train_everything():
    x = paddle.randn([2, 4, 6, 6])
    x.stop_gradient = False
    layers = [
        nn.Conv2D(4, 16, 3, padding=1),
        nn.BatchNorm2D(16),
        nn.Conv2D(16, 16, 3, padding=2, groups=16),
        nn.GroupNorm(2, 16),
        nn.Conv2D(16, 16, 3, padding=1),
        nn.MaxPool2D(2),
        nn.Upsample(scale_factor=1.5, mode="bilinear"),
        nn.Flatten(2),
        nn.TransformerEncoderLayer(36, 2, 8),
    ]
    recurrent, table = [nn.LSTM(36, 3), nn.GRU(36, 3)], nn.Embedding(5, 3)
    model, labels = nn.Sequential(*layers), paddle.to_tensor([2, 0])
    y = model(x)
    logits = sum(layer(y)[0][:, -1] for layer in recurrent) + table(labels)
    (F.cross_entropy(logits, labels) + F.softmax(logits).max()).backward()
    F.nll_loss(logits, labels)
    y.cumsum(1)
    paddle.jit.to_static(lambda x: (x.exp() * x).sum(1), full_graph=True)(y.detach())
    for slope in ("relu_grad", "silu_grad"):
        vectors = [np.ones(4, "float32")] * 4
        norms.batch_norm_grad(x._data, x._data, *vectors, slope=slope, training=True, epsilon=1)
    served(x._data)
    for rows in (1, 20):
        half = paddle.randn([rows, 64]).astype("bfloat16")
        F.softmax(F.layer_norm(half @ half.T.tile([1, 5]), [5 * rows]))
        F.scaled_dot_product_attention(*[half.reshape([1, rows, 2, 32])] * 3)
        codes, scales = nn.quant.weight_quantize(paddle.randn([64, 16]))
        nn.quant.weight_only_linear(half, codes, scales, scales)
    order_and_count(x)
    F.grid_sample(x, paddle.randn([2, 3, 3, 2])).backward()
    paddle.vision.ops.nms(paddle.rand([9, 4]))
    many = paddle.randn([lib.threads(), 3, 4, 4])
    F.conv2d_transpose(many, paddle.randn([3, 2, 3, 3]), padding=1)
    for kind in "Adam", "Momentum", "SGD", "Adagrad", "RMSProp":
        getattr(paddle.optimizer, kind)(0.1, parameters=layers[0].parameters()).step()


@functools.cache
def launches():
    """By kernel name, the arguments of real calls."""
    paddle.seed(0)
    found = {}
    for entry in lib.journaled(train_everything)[1]:
        if type(entry) is tuple:
            found.setdefault(KERNELS[entry[0]], []).append([*entry[1], *entry[2]])
    return found


KERNELS = {
    value.__self__: name
    for name, value in vars(lib).items()
    if type(getattr(value, "__self__", None)) is int
}


def own_copy(x):
    return x.copy("K") if isinstance(x, np.ndarray) else x


def spoiled(rng, x):
    if isinstance(x, float):
        return NUMBERS[rng.integers(len(NUMBERS))]
    if x is None:
        return np.zeros(rng.integers(4, size=rng.integers(3)), "float32")
    kind, shape = rng.integers(9), list(x.shape)
    if kind < 3 and shape:
        axis = rng.integers(x.ndim)
        shape[axis] = [0, max(shape[axis] - 1, 0), shape[axis] + 1][kind]
        return np.zeros_like(x, shape=shape)
    if kind == 3:
        return x.astype(rng.choice(["bool", "int32", "int64", "float32", "float64"]))
    if kind == 4:
        return np.zeros(shape[1:] if rng.integers(2) else [1, *shape], x.dtype)
    if kind == 5:
        return np.lib.stride_tricks.as_strided(np.zeros(1, x.dtype), shape, [0] * x.ndim)
    if kind == 6:
        return None
    if x.dtype.kind == "i" and x.size:
        x.flat[rng.integers(x.size)] = np.array(rng.choice(INDICES)).astype(x.dtype)
        return x
    return scattered(rng, x)


@pytest.mark.filterwarnings("ignore:invalid value encountered in cast")
@pytest.mark.parametrize("name", sorted(KERNELS.values()))
def test_a_spoiled_call_is_refused_or_stays_in_bounds(name):
    rng, calls, refused = np.random.default_rng(0), launches()[name], 0
    for _ in range(400):
        arguments = list(map(own_copy, calls[rng.integers(len(calls))]))
        for at in rng.choice(len(arguments), rng.integers(1, 3), replace=False):
            arguments[at] = spoiled(rng, arguments[at])
        if rng.random() < 0.05:
            del arguments[rng.integers(len(arguments))]
        try:
            getattr(lib, name)(*arguments)
        except REFUSALS:
            refused += 1
    assert 0 < refused < 400


def repeated(shape, value=1, dtype="float32"):
    return np.broadcast_to(np.array(value, dtype), shape)


def test_sizes_and_indices_beyond_32_bits_are_not_cut_short():
    with pytest.raises(ValueError):
        lib.copy(np.zeros(5, "float32"), repeated((2**32 + 5,)))
    with pytest.raises(IndexError):
        lib.take_rows(np.zeros((1, 2), "float32"), np.ones((3, 2), "float32"), np.array([2**32]))


def test_strides_and_offsets_beyond_32_bits():
    """Only the pages that are touched take memory."""
    step = 2**31 + 64
    try:
        room = mmap.mmap(-1, 4 * (step + 64), mmap.MAP_PRIVATE)
    except OSError:
        pytest.skip("needs 8 GB of address space")
    far = np.ndarray((2, 40), "float32", room, strides=(4 * step, 4))
    near = np.random.default_rng(0).normal(size=(2, 40)).astype("float32")
    lib.copy(far, near)
    weight = paddle.randn([3, 1, 2, 2])
    for function in (
        lambda x: x * 2 + x,
        lambda x: x.t() @ x,
        lambda x: x @ x.t(),
        lambda x: x.sum(0),
        lambda x: F.softmax(x, 0),
        lambda x: F.conv2d(x[None, None], weight, padding=1),
        lambda x: F.conv2d(x[None, None], weight),
        lambda x: F.scaled_dot_product_attention(*[x[None, :, None]] * 3),
    ):
        got, expected = (function(paddle.from_numpy(x)).numpy() for x in (far, near))
        np.testing.assert_allclose(got, expected, rtol=1e-5, atol=1e-6)


@pytest.mark.parametrize("length", [2**40, 2**58])
def test_a_broadcast_too_large_to_compute_is_a_memory_error(length):
    q, k = repeated((1, 1, 2, 1)), repeated((1, 1, length, 1))
    with pytest.raises(MemoryError):
        lib.attention(np.zeros_like(q), q, k, k, None, None, 1, False, 0, 1)
    with pytest.raises(MemoryError):
        wrap(repeated((length,))).exp()


@pytest.mark.parametrize("huge", [2**20, 2**24 - 1, 2**24, 2**31, 2**40])
def test_huge_strides_and_dilations_that_leave_a_small_result(huge):
    x, w = paddle.randn([2, 3, 5, 5]), paddle.randn([4, 3, 1, 1])
    x.stop_gradient = w.stop_gradient = False
    expected = F.conv2d(x[:, :, :1, :1], w)
    got = F.conv2d(x, w, stride=huge, dilation=huge)
    for ours, theirs in zip(*([y, *paddle.grad(y, [x, w])] for y in (got, expected)), strict=True):
        np.testing.assert_allclose(ours.numpy(), theirs.numpy(), atol=1e-5)
    np.testing.assert_array_equal(F.max_pool2d(x, 1, huge).numpy(), x[:, :, :1, :1].numpy())


@pytest.mark.parametrize("huge", [2**23, 2**31, 2**62, 2**64])
def test_huge_paddings_and_windows_are_refused(huge):
    x = paddle.ones([1, 2, 4, 4])
    for call in (
        lambda: F.conv2d(x, x, padding=huge),
        lambda: F.conv2d(x, x, dilation=huge),
        lambda: F.conv2d_transpose(x, paddle.ones([2, 1, 2, 2]), stride=huge),
        lambda: F.max_pool2d(x, huge, padding=huge // 2),
        lambda: F.avg_pool2d(x, huge, padding=huge // 2, exclusive=False),
        lambda: F.adaptive_avg_pool2d(x, huge),
        lambda: F.pad(x, [huge] * 4),
        lambda: F.unfold(x, 2, paddings=huge),
    ):
        with pytest.raises((*REFUSALS, OverflowError)):
            call()
