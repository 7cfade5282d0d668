"""Memory stays flat, counted in Python's blocks and the C heap's bytes; and threads keep apart."""

import ctypes
import gc
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import paddle.nn.functional as F
import pytest
from helpers import assert_same, leaf, static_graph
from isolation import isolated

import paddle
from oarlock._backends.native import INSTRUCTION_SET, lib
from paddle import nn


def heap_bytes():
    """What malloc has handed out, where the C library tells."""
    if (info := getattr(ctypes.CDLL(None), "mallinfo2", None)) is None:
        return 0
    info.restype = type("Info", (ctypes.Structure,), {"_fields_": [("at", ctypes.c_size_t * 10)]})
    sizes = info().at
    return sizes[4] + sizes[7]  # mapped, and in the heap


def assert_flat(step, warm_up, count):
    """It counts the whole process, so the test needs one of its own.

    The warm-up fills the bounded caches. A table of Python's may double at any time, but a leak
    shows in both of two stretches.
    """

    def after(steps):
        for number in steps:
            step(number)
        gc.collect()
        if INSTRUCTION_SET != "numpy":  # the cache has a bound, and tests, of its own
            lib.drop_idle_buffers()
        return np.array([sys.getallocatedblocks(), heap_bytes()])

    stretches = range(warm_up), range(warm_up, count), range(count, 2 * count - warm_up)
    growth = np.diff([after(steps) for steps in stretches], axis=0)
    assert (growth.min(0) < [1000, 300_000]).all(), growth


def training(compiled):
    layer = nn.Linear(8, 4)
    optimizer = paddle.optimizer.Adam(parameters=layer.parameters())

    def loss(x, labels):
        return F.cross_entropy(layer(x[:, :8]), labels)

    loss = paddle.jit.to_static(loss, full_graph=True) if compiled else loss

    def step(x, labels):
        loss(x, labels).backward()
        optimizer.step()
        optimizer.clear_grad()

    return step


@pytest.mark.parametrize("compiled", [False, True])
@isolated
def test_twenty_thousand_steps(compiled):
    step, x, labels = training(compiled), paddle.rand([4, 9]), paddle.arange(4)
    assert_flat(lambda _: step(x, labels), 500, 20_000)


@pytest.mark.parametrize(("compiled", "count"), [(False, 1400), (True, 1200)])
@isolated
def test_shapes_that_never_repeat(compiled, count):
    step = training(compiled)

    def vary(number):
        rows, columns = 2 + number % 50, 8 + number // 50
        for _ in range(3 if compiled else 1):  # often enough to be planned
            step(paddle.rand([rows, columns]) * (1 + number), paddle.zeros([rows], "int64"))

    assert_flat(vary, count // 2, count)


@isolated
def test_a_program_fed_with_changing_sizes():
    with static_graph() as executor:
        x = paddle.static.data("x", [None, None, 3], "float32")
        loss = nn.Linear(3, 2)(x).square().mean()
        paddle.optimizer.SGD(0.01).minimize(loss)
        executor.run(paddle.static.default_startup_program())

        def step(number):
            feed = {"x": np.ones([1 + number // 2 % 30, 1 + number // 60, 3], "float32")}
            executor.run(feed=feed, fetch_list=[loss])

        assert_flat(step, 200, 600)


@isolated
def test_views_of_a_lasting_tensor_and_writes_through_them():
    buffer, x = paddle.zeros([4, 3]), leaf([1, 2, 3], "float32")

    def step(number):
        buffer[number % 4].add_(x.detach())
        (buffer.t().reshape([-1])[:3] * x).sum().backward()

    assert_flat(step, 200, 3000)


@pytest.mark.parametrize("wrap", [lambda f: f, paddle.jit.to_static])
def test_a_graph_goes_without_the_collector(wrap):
    function, x = wrap(lambda x: F.softmax(x.exp()).tanh()), leaf([1, 2])
    gc.disable()
    try:
        for _ in range(2):
            y = function(h := x * 2)
            paddle.grad(y, x, create_graph=True)
        arrays = [weakref.ref(h._data), weakref.ref(y._data)]
        del h, y
        assert [ref() for ref in arrays] == [None, None]
    finally:
        gc.enable()


@pytest.fixture
def restless_threads():
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(4) as threads:
        yield threads
    sys.setswitchinterval(interval)


def network(seed):
    paddle.seed(seed)
    return nn.Sequential(nn.Conv2D(2, 4, 3), nn.BatchNorm2D(4), nn.Flatten(), nn.Linear(16, 3))


@pytest.mark.parametrize("wrap", [lambda f: f, paddle.jit.to_static])
def test_training_in_several_threads(wrap, restless_threads):
    x = paddle.rand([5, 2, 4, 4])

    def train(model):
        optimizer, model = paddle.optimizer.Adam(0.1, parameters=model.parameters()), wrap(model)
        for _ in range(10):
            model(x).square().mean().backward()
            optimizer.step()
            optimizer.clear_grad()
        return model(x).numpy()

    together = restless_threads.map(train, [network(seed) for seed in range(4)])
    np.testing.assert_array_equal(list(together), [train(network(seed)) for seed in range(4)])


@pytest.mark.parametrize("wrap", [lambda f: f, paddle.jit.to_static])
def test_inference_on_one_model_from_several_threads(wrap, restless_threads):
    (model := network(0)).eval()
    batches = [paddle.rand([1 + number % 3, 2, 4, 4]) for number in range(40)]
    expected, shared = list(map(model, batches)), wrap(model)
    for got, wanted in zip(restless_threads.map(shared, batches), expected, strict=True):
        assert_same(got, wanted, atol=1e-5)


def test_backward_into_one_parameter_from_several_threads(restless_threads):
    x = leaf(np.ones(20_000))
    list(restless_threads.map(lambda _: (x * 2).sum().backward(), range(200)))
    assert_same(x.grad, np.full(20_000, 400))
