"""What the card is asked to do, by the stand-in's counts, and work that is done in parts."""

import numpy as np
import paddle.nn.functional as F
import pytest
from helpers import assert_same

import paddle
from oarlock._backends import gpus
from paddle import nn

pytestmark = pytest.mark.gpu


def results(function, shapes, device, dtype="float32"):
    paddle.set_device(device)
    paddle.seed(1)
    rng = np.random.default_rng(0)
    xs = [paddle.to_tensor(rng.normal(size=s), dtype, stop_gradient=False) for s in shapes]
    y = function(*xs)
    return [y, *paddle.grad(y, xs, paddle.to_tensor(rng.normal(size=y.shape), y.dtype))]


def check(function, shapes, tolerance=1e-5):
    for got, wanted in zip(*[results(function, shapes, x) for x in ("gpu", "cpu")], strict=True):
        assert_same(got, wanted, 0, tolerance * float(wanted.abs().max()))


@pytest.mark.parametrize(
    ("function", "most"),
    [
        (lambda x: F.interpolate(x, scale_factor=2, mode="bilinear"), 50),
        (lambda x: F.avg_pool2d(x, 3, 2, 1), 4),
        (lambda x: x * (x.astype("int64") // 3 % 2), 20),
        (lambda x: x[0, 0].take_along_axis(paddle.multinomial(x[0, 0].exp()), 1), 40),
    ],
    ids=["resize", "avg_pool", "integers", "multinomial"],
)
def test_no_trip_through_the_host(function, most, counts):
    x = paddle.ones([2, 2, 50, 8], device="gpu").requires_grad_()
    seed = paddle.ones_like(y := function(x))
    paddle.grad(y, x, seed)
    counts.clear()
    paddle.grad(function(x), x, seed)
    assert (counts["waits"], counts["uploads"], counts["states"]) == (0, 0, 0)
    assert counts["launches"] <= most


def test_an_upload_waits_for_nothing(counts):
    for x in (paddle.ones([99]), paddle.ones([99]).pin_memory()):
        x.cuda()
    assert (counts["uploads"], counts["waits"]) == (2, 0)


def test_a_few_numbers_seed_few_states(counts):
    paddle.poisson(paddle.ones([5], device="gpu"))
    assert counts["states"] == 256


@pytest.mark.parametrize("dtype", ["float16", "bfloat16"])
def test_batches_are_multiplied_in_half_precision_without_copies(dtype, counts):
    x = paddle.ones([2, 3, 4, 5], dtype, device="gpu")
    counts.clear()
    y = paddle.matmul(x, x, transpose_y=True)
    assert counts["launches"] == counts[f"product of {dtype}"] == 1 and (y == 5).all()


def test_an_older_card_widens_bfloat16(counts, monkeypatch):
    monkeypatch.setattr("cupy.cuda.Device.compute_capability", "75")
    x = paddle.ones([2, 4, 5], "bfloat16", device="gpu")
    assert (x @ x.mT == 5).all() and counts["product of float32"] == 1


@pytest.mark.parametrize(
    ("flag", "function", "shapes"),
    [
        ("FLAGS_cublas_allow_tf32", paddle.matmul, [(64, 64)] * 2),
        ("FLAGS_cudnn_allow_tf32", F.conv2d, [(2, 16, 8, 8), (16, 16, 3, 3)]),
    ],
)
def test_tf32_is_asked_for(flag, function, shapes, counts):
    check(function, shapes)
    paddle.set_flags({flag: True})
    try:
        check(function, shapes, 5e-3)
        with pytest.raises(AssertionError):
            check(function, shapes)
    finally:
        paddle.set_flags({flag: False})


def test_a_convolution_unfolds_a_few_samples_at_a_time(counts, monkeypatch):
    monkeypatch.setattr(gpus.kernels("windows"), "MOST_UNFOLDED", 2 * 4 * 9 * 25)
    check(lambda x, w: F.conv2d(x, w, padding=1, groups=2), [(5, 4, 5, 5), (6, 2, 3, 3)])
    assert (counts["to_columns"], counts["from_columns"]) == (6, 3)
    counts.clear()
    check(lambda x, w: F.conv2d(x, w, groups=4), [(5, 4, 5, 5), (4, 1, 3, 3)])
    assert not counts["to_columns"] + counts["product of float32"]


@pytest.mark.parametrize(
    ("kernel", "function", "shapes"),
    [
        *[
            (
                "batch_norm",
                lambda x, w, b, t=t: F.batch_norm(x + 30, w * 0, b * 0 + 2, w, b, training=t),
                [(3, 2, 59, 59), (2,), (2,)],
            )
            for t in (True, False)
        ],
        (
            "row_norm",
            lambda x, w, b: F.group_norm(x + 30, 1, 1e-5, w, b),
            [(2, 4, 51, 51), (4,), (4,)],
        ),
        ("row_norm", lambda x, w: F.rms_norm(x, [9001], w)[0], [(2, 9001), (9001,)]),
    ],
    ids=["training", "inference", "group", "rms"],
)
def test_a_few_long_sets_are_shared_among_blocks(kernel, function, shapes, counts):
    import cupy

    check(function, shapes, 1e-4)
    assert cupy.cuda._blocks[kernel] == cupy.cuda._blocks[f"{kernel}_grad"] == 4


@pytest.mark.parametrize("p", [0, 0.3])
@pytest.mark.parametrize("kind", ["plain", "causal", "masked"])
def test_attention_in_bands(kind, p, counts, monkeypatch):
    monkeypatch.setattr(gpus.kernels("attention"), "MOST_WEIGHTS", 0)
    monkeypatch.setattr(gpus.kernels("attention"), "FEWEST_QUERIES", 3)
    mask = np.random.default_rng(1).choice([0, 1, -np.inf], (2, 1, 7, 5)).astype("float32")
    mask[1, 0, 4] = -np.inf

    def attend(q, k, v):
        given = paddle.to_tensor(mask) if kind == "masked" else None
        return F.scaled_dot_product_attention(q, k, v, given, p, kind == "causal")

    check(attend, [(2, 7, 3, 4), (2, 5, 3, 4), (2, 5, 3, 6)])
    assert counts["attention"] == counts["attention_grad"] == 3


def test_the_memory_of_attention_grows_with_the_length(counts, monkeypatch):
    monkeypatch.setattr(gpus.kernels("attention"), "MOST_WEIGHTS", 0)
    monkeypatch.setattr(gpus.kernels("attention"), "FEWEST_QUERIES", 4)

    def peak(length):
        paddle.cuda.reset_peak_memory_stats()
        before = paddle.cuda.memory_allocated()
        results(F.scaled_dot_product_attention, [(1, length, 1, 4)] * 3, "gpu")
        return paddle.cuda.max_memory_allocated() - before

    assert peak(160) < 11 * peak(16)


@pytest.mark.parametrize("kind", [nn.LSTM, nn.GRU])
def test_a_recurrent_step_is_two_launches_each_way(kind, counts):
    layer = kind(3, 5, direction="bidirect")

    def run(x):
        lengths = paddle.to_tensor([x.shape[1], 2])
        return layer.to(paddle.get_device())(x, sequence_length=lengths)[0]

    def launches(steps):
        counts.clear()
        check(run, [(2, steps, 3)])
        return counts["launches"]

    launches(4)
    assert launches(40) - launches(4) == 36 * 2 * 4
