import collections
import itertools
import json

import pytest
from kernels import needs_native

import paddle
from oarlock._core.context import context
from oarlock.profiler import recorder
from paddle import nn, profiler


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    yield
    assert context.plain


def events_of(profile):
    profile.export("trace.json")
    with open("trace.json") as file:
        return json.load(file)["traceEvents"]


def counts(profile, kind):
    return collections.Counter(x["name"] for x in events_of(profile) if x["cat"] == kind)


def variable():
    return paddle.full([2, 3], 0.5, requires_grad=True)


def test_backward_is_put_down_to_the_forward_op():
    x = variable()
    with profiler.Profiler() as profile:
        paddle.sin(x).backward()
    assert counts(profile, "forward") == {"sin": 1}
    assert counts(profile, "backward")["sin"] == 1
    assert counts(profile, "inner") == {"cos": 1, "multiply": 1}
    spans = {x["name"]: x for x in events_of(profile) if x["cat"] != "forward"}
    outer, inner = spans["sin"], spans["cos"]
    assert outer["ts"] <= inner["ts"] <= inner["ts"] + inner["dur"] <= outer["ts"] + outer["dur"]


def test_backward_of_a_forward_that_was_not_recorded():
    y = paddle.sin(variable())
    with profiler.Profiler() as profile:
        y.backward()
    assert not counts(profile, "forward")
    assert counts(profile, "backward")["sin"] == counts(profile, "inner")["cos"] == 1


def test_training_gives_the_same_numbers():
    def train():
        paddle.seed(0)
        model = nn.Sequential(nn.Conv2D(1, 2, 3), nn.BatchNorm2D(2), nn.Flatten(), nn.LayerNorm(8))
        optimizer = paddle.optimizer.Adam(0.1, parameters=model.parameters())
        for _ in range(2):
            model(paddle.randn([3, 1, 4, 4])).sin().sum().backward()
            optimizer.step()
            optimizer.clear_grad()
        return model[0].weight

    with profiler.Profiler() as profile:
        profiled = train()
    assert paddle.allclose(profiled, train(), atol=1e-6)
    assert counts(profile, "forward")["conv"] == 2
    assert counts(profile, "backward")["layer_norm"] >= 2


def test_the_table_adds_up(monkeypatch, capsys):
    monkeypatch.setattr(recorder, "perf_counter_ns", itertools.count(0, 1000).__next__)
    x = variable()
    with profiler.Profiler(record_shapes=True, profile_memory=True) as profile:
        with profiler.RecordEvent("twice"):
            y = x.sin().sin()
        y.backward()
    profile.summary(time_unit="us")
    rows = {line.split("  ")[0]: line.split() for line in capsys.readouterr().out.splitlines()}
    assert rows["sin [[2, 3]]"][3:6] == ["2", "2.000", "1.000"]
    assert rows["sin (backward)"][2:5] == ["2", "10.000", "5.000"]  # two ops within each
    assert rows["twice"][1:3] == ["1", "5.000"]
    assert rows["forward"][1] == "2.000"
    assert list(rows).index("sin (backward)") < list(rows).index("sin [[2, 3]]")
    assert rows["Op"][-2:] == ["New", "MB"]


def test_the_scheduler_picks_steps(tmp_path):
    scheduler = profiler.make_scheduler(closed=1, ready=1, record=2, repeat=2, skip_first=1)
    assert [scheduler(step).value for step in range(11)] == [0, 0, 1, 2, 3, 0, 1, 2, 3, 0, 0]
    handler = profiler.export_chrome_tracing("traces", "worker")
    with profiler.Profiler(scheduler=scheduler, on_trace_ready=handler) as profile:
        for _ in range(10):
            paddle.ones([1]).exp()
            profile.step()
        assert context.plain
    assert len(list(tmp_path.glob("traces/worker_*.json"))) == 2
    assert list(counts(profile, "step")) == ["ProfileStep#7", "ProfileStep#8"]
    assert counts(profile, "forward")["exp"] == 2


@pytest.mark.parametrize(("steps", "recorded"), [((0, 2), 2), ((2, 3), 1), ([1, 100], 4)])
def test_a_range_of_steps_stepped_within_another_mode(steps, recorded):
    with profiler.Profiler(scheduler=steps) as profile:
        for _ in range(5):
            variable().exp()
            with paddle.autograd.saved_tensors_hooks(lambda x: x, lambda x: x):
                profile.step()
    assert counts(profile, "forward")["exp"] == recorded


def test_stopping_within_another_mode():
    profile = profiler.Profiler()
    profile.start()
    with paddle.autograd.saved_tensors_hooks(lambda x: x, lambda x: x):
        profile.stop()
    paddle.ones([1]).exp()
    assert not counts(profile, "forward")


def kernel_table(profile, capsys):
    profile.summary(views=profiler.SummaryView.KernelView)
    rows = map(str.split, capsys.readouterr().out.splitlines()[1:])
    return {row[0]: int(row[1]) for row in rows if row[1].isdigit()}


@needs_native
def test_a_traced_function_lists_the_kernels_of_its_plans(capsys):
    model = paddle.jit.to_static(nn.Sequential(nn.Linear(3, 4), nn.ReLU()), full_graph=True)
    with profiler.Profiler() as profile:
        for _ in range(4):  # interpreted, recorded as a plan, and replayed
            model(variable()).backward()
    kernels = kernel_table(profile, capsys)
    assert (kernels["matmul+relu"], kernels["relu_grad"], kernels["matmul"]) == (4, 4, 8)
    assert counts(profile, "forward")["matmul+relu"] == counts(profile, "backward")["to_static"]


@needs_native
def test_a_predictor_lists_the_kernels_of_its_plan(capsys):
    model = nn.Sequential(nn.Conv2D(1, 2, 3), nn.ReLU(), nn.MaxPool2D(2))
    paddle.jit.save(model, "model", [paddle.static.InputSpec([None, 1, 6, 6])])
    config = paddle.inference.Config("model.json", "model.pdiparams")
    predictor, x = paddle.inference.create_predictor(config), paddle.ones([1, 1, 6, 6])
    expected = [predictor.run([x])[0] for _ in range(3)][-1]
    with profiler.Profiler() as profile:
        got = predictor.run([x])[0]
    assert kernel_table(profile, capsys) == {"conv+relu": 1, "max_pool": 1}
    assert paddle.equal_all(got, expected)


@needs_native
def test_an_optimizer_steps_in_place_as_ever():
    layer = nn.Linear(2, 2)
    optimizer = paddle.optimizer.AdamW(parameters=layer.parameters())
    layer(paddle.ones([2])).sum().backward()
    optimizer.step()
    with profiler.Profiler() as profile:
        optimizer.step()
    assert counts(profile, "forward") == {"adam": 1} and not counts(profile, "inner")


def test_timer_only(monkeypatch, tmp_path):
    monkeypatch.setattr(recorder, "perf_counter_ns", itertools.count(0, 500_000_000).__next__)
    with profiler.Profiler(timer_only=True) as profile:
        assert context.plain
        profile.step(8)
        assert profile.step_info("images") == " batch_cost: 0.50000 s ips: 16.000 images/s"
        assert profile.step_info() == ""
    assert not list(tmp_path.iterdir())


def test_what_is_refused():
    with pytest.raises(NotImplementedError, match="with_flops"):
        profiler.Profiler(with_flops=True)
    with pytest.raises(ValueError, match="start, end"):
        profiler.Profiler(scheduler=(3, 3))
    with profiler.Profiler() as profile, pytest.raises(RuntimeError, match="another one"):
        profiler.Profiler().start()
    with pytest.raises(NotImplementedError, match="DeviceView"):
        profile.summary(views=profiler.SummaryView.DeviceView)
    with pytest.raises(NotImplementedError, match="'pb'"):
        profile.export("trace.pb", "pb")
