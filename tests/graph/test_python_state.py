"""By default no caller can tell `to_static` from eager mode. $OARLOCK_RANDOM_PROGRAMS: how many."""

import collections
import contextlib
import dataclasses
import enum
import gc
import itertools
import math
import os
import random
import re
import signal
import sys
import types
import weakref

import numpy as np
import pytest
from graph import stateful
from helpers import assert_same
from paddle.jit import to_static

import paddle
from paddle import nn

COUNT, STEPS = 2 * int(os.environ.get("OARLOCK_RANDOM_PROGRAMS", 25)), 24


def plain(item):
    assert type(item).__module__.split(".")[:2] != ["oarlock", "_graph"]  # nothing traced leaks
    return (item.stop_gradient, item.numpy().copy()) if isinstance(item, paddle.Tensor) else (item,)


def history(text, seed, convert):
    """All that the calls return and leave behind."""
    world, draw, seen = {"__name__": "world"}, random.Random(seed), []
    exec(compile(text, "world.py", "exec"), world)
    function, change, state = world["make"]()
    function, varies = convert(function), draw.random() < 0.4
    for step in range(STEPS):
        change(step, world["given"])
        rows, factor = (draw.randint(2, 6), draw.random()) if varies else (3, 0.5)
        x = paddle.rand([rows, 2])
        x.stop_gradient = False
        early, y = function(x, factor, world["given"])
        early.retain_grads()
        y.sum().backward()
        grads = x.grad, early.grad, world["net"].inner.weight.grad
        seen += map(plain, [y, *grads, *state(world["given"])])
    ends = [next(world["counter"]), random.random(), np.random.rand(), world["own_numpy"].random()]
    return [*seen, *map(plain, ends)]


@pytest.mark.parametrize("part", range(2))
def test_random_functions_with_state(part, replays):
    for seed in range(part, COUNT, 2):
        text = stateful.source(seed, STEPS)
        expected = history(text, seed, lambda function: function)
        found = history(text, seed, to_static)
        shown = f"seed {seed}: {text.removeprefix(stateful.WORLD)}"
        for got, wanted in zip(found, expected, strict=True):
            if len(wanted) == 2:
                assert (got[0], got[1].shape) == (wanted[0], wanted[1].shape), shown
                assert np.allclose(got[1], wanted[1], 1e-3, 1e-3, equal_nan=True), shown
            else:
                assert got == wanted, shown
    assert len(replays) > COUNT / 2  # or else this would only compare eager with eager


def ones(*shape):
    return paddle.ones(shape or [2])


class Mode(enum.Enum):
    ON, OFF = 1, 2


class Renaming:
    """As the configurations of language models are."""

    names, hidden = types.MappingProxyType({"width": "hidden"}), 4

    def __getattribute__(self, name):
        return super().__getattribute__(Renaming.names.get(name, name))


@dataclasses.dataclass
class Output(collections.OrderedDict):
    logits: object

    def __post_init__(self):
        self.update({field.name: getattr(self, field.name) for field in dataclasses.fields(self)})


def with_contexts(x):
    from paddle.nn import functional

    with paddle.no_grad(), paddle.amp.auto_cast(False), contextlib.nullcontext():
        scale = functional.relu(x)
    return x * scale


CONFIG, MODE, TABLE = Renaming(), Mode.ON, np.arange(4, dtype="float32")
ENCODER, NORMED = nn.TransformerEncoderLayer(4, 2, 8), nn.utils.weight_norm(nn.Linear(4, 4))
ORDINARY = {
    "configuration": lambda x: x * CONFIG.width if MODE is Mode.ON else x,
    "record": lambda x: Output(x * 2),
    "contexts": with_contexts,
    "numpy": lambda x: x * paddle.to_tensor(TABLE) / float(np.prod(x.shape[1:])),
    "sizes": lambda x: x + paddle.arange(x.shape[0])[:, None].astype(x.dtype) / math.sqrt(4),
    "new layer": lambda x: nn.Softmax()(x),
    "dropout": lambda x: ENCODER(x[None]),
    "weight norm": lambda x: NORMED(x),
    "mode": lambda x: x * 2 if paddle.in_dynamic_mode() else x,
}


@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_code_is_replayed_with_any_batch(name, replays):
    traced = to_static(ORDINARY[name])
    for rows in [3, 3, 3, 4, 5, 6, 7, 2, 1]:
        x, found = paddle.rand([rows, 4]), []
        for run in (ORDINARY[name], traced):
            paddle.seed(rows)
            found.append(run(x))
        assert type(found[0]) is type(found[1])
        assert_same(*(getattr(y, "logits", y) for y in found), atol=1e-5)
    assert len(replays) >= 4


def test_an_effect_happens_once_even_if_tracing_gives_up(capsys):
    def function(x):
        print("before")
        return x * x.sum().item()

    traced = to_static(function)
    assert [traced(ones()).tolist() for _ in range(3)] == [[2, 2]] * 3
    assert capsys.readouterr().out == "before\n" * 3


def test_state_that_is_changed_and_put_back_survives_a_trace_that_gives_up():
    stack = []

    @to_static
    def function(x):
        stack.append(x * 2)
        x.sum().item()
        return stack.pop()

    assert function(ones()).tolist() == [2, 2] and stack == []


def test_what_a_call_returns_is_its_own(replays):
    traced = to_static(lambda x: ([x * 2], {"count": [0]}, x[:1]))
    x = ones()
    for _ in range(3):
        rows, counts, view = traced(x)
        assert (len(rows), counts) == (1, {"count": [0]})
        rows.append(None), counts["count"].append(1), view.scale_(2)
    assert x.tolist() == [8, 1] and len(replays) == 2


def test_gradients_pass_from_one_result_to_another(replays):
    net = nn.Sequential(
        nn.Linear(2, 3), nn.BatchNorm1D(3), nn.Tanh(), nn.Dropout(), nn.Linear(3, 3)
    )
    kept = {"features": ones()}
    net[1].register_forward_post_hook(lambda layer, inputs, y: kept.update(features=y))

    def function(x):
        logits = net(x.reshape([x.shape[0], 2])) * x.T.mean()
        return logits.detach(), logits, logits.square().mean() + x.T.sum()

    def observed(run, x):
        paddle.seed(0)
        frozen, logits, loss = run(x)
        logits.retain_grads()
        (slope,) = paddle.grad(loss, kept["features"], create_graph=True)
        found = paddle.grad(slope.square().sum(), x, retain_graph=True)
        loss.backward()
        assert frozen.stop_gradient
        return frozen, slope, *found, logits.grad

    traced = to_static(function)
    for rows in (4, 4, 4, 4, 5, 6, 7, 8, 8):
        x = paddle.rand([rows, 2])
        x.stop_gradient = False
        for got, wanted in zip(observed(traced, x), observed(function, x), strict=True):
            assert_same(got, wanted, rtol=1e-3, atol=1e-5)
    assert len(replays) >= 5


def test_a_traced_tensor_cannot_be_told_by_its_type():
    traced = to_static(lambda x: x * 2 if type(x) is paddle.Tensor else x * 3)
    assert [traced(ones()).tolist() for _ in range(3)] == [[2, 2]] * 3


def test_an_error_at_a_replay_is_eager_modes():
    def function(x, index):
        try:
            return x[index]
        except IndexError:
            return x * 0

    traced = to_static(function)
    found = [traced(ones(), paddle.to_tensor([at])).tolist() for at in (0, 1, 5)]
    assert found == [[1], [1], [0, 0]]


def test_a_finalizer_or_a_signal_during_a_trace_runs_whole(replays):
    class Cycle:
        def __del__(self):
            done.append("finalizer")

    def interrupted(x):  # our own code, in which the two can arrive
        if type(x) is not paddle.Tensor:
            gc.collect()
            signal.raise_signal(signal.SIGUSR1)
        return x * 2

    done, garbage = [], Cycle()
    garbage.itself = garbage
    interrupted.__code__ = interrupted.__code__.replace(co_filename=paddle.tensor.math.__file__)
    old = signal.signal(signal.SIGUSR1, lambda *_: done.append("signal"))
    gc.disable()
    gc.callbacks.append(callback := lambda phase, _: done.append(phase))
    try:
        del garbage
        traced = to_static(lambda x: interrupted(x))
        assert [traced(ones()).tolist() for _ in range(2)] == [[2, 2]] * 2
    finally:
        gc.callbacks.remove(callback)
        gc.enable()
        signal.signal(signal.SIGUSR1, old)
    assert done == ["start", "finalizer", "stop", "signal"] and len(replays) == 1


def test_a_collection_may_start_at_any_moment_of_a_trace():
    def function(x):
        kept.update(y=x * 2)
        return x + 1

    def collect_once(frame, event, argument):
        if frame.f_code.co_filename == paddle.jit.observer.__file__ and next(events) == moment:
            gc.collect(0)

    for moment in itertools.count():
        kept, events, traced = {"y": ones()}, itertools.count(), to_static(function)
        sys.setprofile(collect_once)
        try:
            traced(ones())
        finally:
            sys.setprofile(None)
        assert kept["y"].tolist() == [2, 2]
        traced(ones() * 2)
        assert kept["y"].tolist() == [4, 4]
        if next(events) <= moment:
            break
    assert moment > 10


def test_verbosity_names_the_line_that_keeps_a_function_eager(capsys):
    def function(x):
        y = x * 2
        return y * random.random()

    paddle.jit.set_verbosity(1, also_to_stdout=True)
    try:
        to_static(function)(ones())
    finally:
        paddle.jit.set_verbosity(0)
    line = function.__code__.co_firstlineno + 2
    assert re.search(rf"is not replayed: .*test_python_state.py:{line}", capsys.readouterr().out)


def test_a_marked_function_keeps_its_callers_eager(replays):
    marked = paddle.jit.marker.force_dynamic(lambda x: x * 2)
    traced = to_static(lambda x: marked(x) + 1)
    assert [traced(ones()).tolist() for _ in range(3)] == [[3, 3]] * 3 and not replays


@pytest.mark.parametrize("full_graph", [False, True])
def test_the_cache_keeps_no_argument_alive(full_graph):
    class Options:
        scale = 2.0

    traced = to_static(lambda x, options, rows: x * options.scale + rows[0], full_graph=full_graph)
    given = [ones(), Options(), ones()]
    for _ in range(2):
        traced(*given[:2], given[2:])
    alive = list(map(weakref.ref, given))
    del given
    gc.collect()
    assert [ref() for ref in alive] == [None] * 3


def test_a_whole_graph_leaks_nothing():
    kept, masks = [], {}

    @to_static(full_graph=True)
    def function(x):
        kept.append(x * 2)
        return x * masks.setdefault(2, paddle.arange(2.0))

    assert [function(ones()).tolist() for _ in range(2)] == [[0, 1]] * 2
    assert [x.tolist() for x in (kept[0], masks[2])] == [[2, 2], [0, 1]]
    assert {type(x) for x in (*kept, *masks.values())} == {paddle.Tensor}
