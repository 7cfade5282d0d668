"""`test_plugin.py` runs this where the example plug-in is installed."""

import copy
import gc
import pickle
import sys

import numpy as np
import paddle.nn.functional as F
import pytest
from helpers import assert_same, scalar_of, static_graph
from table import all_cases

import paddle
from paddle import nn

CASES = all_cases()
RNG = np.random.default_rng(0)
IMAGES, LABELS = RNG.normal(size=(8, 1, 28, 28)).astype("float32"), RNG.integers(0, 10, 8)


@pytest.fixture(autouse=True)
def back_to_the_host():
    yield
    paddle.set_device("cpu")


def python_calls(work):
    calls = []
    for _ in range(6):  # until its calls have their shortcuts, which a new back end drops
        work()
    gc.disable()  # a collection would run callbacks
    sys.setprofile(lambda frame, event, _: calls.append((event, frame.f_code.co_name)))
    try:
        work()
    finally:
        sys.setprofile(None)
        gc.enable()
    return calls


def test_the_host_does_the_same_work_before_and_after():  # the first, so nothing is loaded yet
    layer, x = nn.Linear(3, 3), paddle.ones([2, 3])
    optimizer = paddle.optimizer.Adam(parameters=layer.parameters())
    traced = paddle.jit.to_static(lambda x: x.exp() + 1, full_graph=True)

    def work():
        paddle.add(layer(x)[0], traced(x)).tril().sum().backward()
        optimizer.step()
        optimizer.clear_grad()

    before = python_calls(work)
    assert "abacus" not in sys.modules
    kept = paddle.ones([2], device="abacus").exp()
    assert python_calls(work) == before and kept.place.is_custom_place()


def test_places():
    place = paddle.CustomPlace("abacus", 0)
    assert paddle.is_compiled_with_custom_device("abacus")
    assert "abacus" in paddle.device.get_all_custom_device_type()
    assert "abacus:0" in paddle.device.get_available_custom_device()
    assert paddle.set_device("abacus") == place and paddle.get_device() == "abacus:0"
    x = paddle.to_tensor([1.0, 2])
    assert x.place.is_custom_place() and not x.place.is_cpu_place() and not x.is_cuda
    assert (x.place.custom_device_type(), x.place.custom_device_id()) == ("abacus", 0)
    assert "Place(abacus:0)" in str(x) and x.device == "abacus:0"
    assert x.cpu().place.is_cpu_place() and x.cpu().to("abacus:0").tolist() == [1, 2]
    assert pickle.loads(pickle.dumps(x)).tolist() == copy.deepcopy(x).tolist() == [1, 2]
    paddle.device.synchronize()
    with pytest.raises(ValueError, match="abacus:1"):
        paddle.CustomPlace("abacus", 1)
    with pytest.raises(ValueError, match="one device, got abacus:0 and cpu"):
        x + x.cpu()


def computed(case, place, current):
    wrt = case.differentiable() if case.order else ()
    with paddle.device.device_guard(current):
        xs = [paddle.to_tensor(a, None, place, i not in wrt) for i, a in enumerate(case.arrays())]
        outputs = case.run(*xs)
        if wrt:
            outputs += paddle.grad(scalar_of(outputs), [xs[i] for i in wrt], allow_unused=True)
    return [y for y in outputs if y is not None]


@pytest.mark.parametrize("case", CASES, ids=[case.id for case in CASES])
def test_each_record_against_the_host(case):
    current = "cpu" if case.inputs and not case.call else "abacus"
    pairs = zip(computed(case, "abacus", current), computed(case, "cpu", "cpu"), strict=True)
    for got, wanted in pairs:
        assert got.place.is_custom_place() and got.dtype == wanted.dtype
        assert_same(got, wanted, 1e-5, 1e-6)


def test_views_that_are_copies_still_share_their_writes():
    def written(device):
        x = paddle.zeros([3, 4], device=device)
        row, turned, flat = x[1], x.T, x.reshape([12])
        row.add_(paddle.ones([4], device=device))
        turned[2][1:] = 5
        flat[:2].detach().fill_(7)
        x[2, 0] = 9
        return [y.tolist() for y in (x, row, turned, flat)]

    assert written("abacus") == written("cpu")


@pytest.mark.parametrize("traced", [False, True])
@pytest.mark.parametrize("optimizer", ["SGD", "Adam"])
def test_lenet_trains_as_on_the_host(optimizer, traced, tmp_path):
    def losses(device):
        paddle.set_device(device)
        paddle.seed(0)
        model = paddle.vision.models.LeNet()
        step = getattr(paddle.optimizer, optimizer)(0.003, parameters=model.parameters())
        forward, found = paddle.jit.to_static(model, full_graph=True) if traced else model, []
        for _ in range(12):
            loss = F.cross_entropy(forward(paddle.to_tensor(IMAGES)), paddle.to_tensor(LABELS))
            loss.backward()
            step.step()
            step.clear_grad()
            found.append(float(loss))
        paddle.save(model.state_dict(), tmp_path / "weights")
        model.set_state_dict(paddle.load(tmp_path / "weights"))
        assert {x.place for x in [loss, *model.parameters()]} == {paddle.set_device(device)}
        return found

    assert_same(found := losses("abacus"), losses("cpu"), 2e-2, 2e-3)
    assert found[-1] < found[0] / 2


def test_a_program_with_control_flow():
    def results(place):
        with static_graph():
            x = paddle.static.data("x", [None, 2])
            weight = paddle.ParamAttr(initializer=nn.initializer.Constant(0.1))
            y = paddle.static.nn.fc(x, 2, weight_attr=weight)
            (y,) = paddle.static.nn.while_loop(lambda y: y.sum() < 3, lambda y: [y + 1], [y])
            loss = paddle.static.nn.cond(y.mean() > 0, lambda: y.square().mean(), y.mean)
            paddle.optimizer.SGD(0.1).minimize(loss)
            executor = paddle.static.Executor(place)
            executor.run(paddle.static.default_startup_program())
            feed = {"x": np.ones((3, 2), "float32")}
            return [executor.run(feed=feed, fetch_list=[loss])[0] for _ in range(4)]

    assert_same(results(paddle.CustomPlace("abacus", 0)), results(paddle.CPUPlace()), 1e-5)


def test_the_nan_check_and_the_profiler(tmp_path):
    x = paddle.to_tensor([-1.0], place="abacus")
    paddle.set_flags({"FLAGS_check_nan_inf": True})
    try:
        with (
            paddle.profiler.Profiler(on_trace_ready=lambda _: None),
            pytest.raises(RuntimeError, match="log: gave NaN"),
        ):
            x.log()
    finally:
        paddle.set_flags({"FLAGS_check_nan_inf": False})
