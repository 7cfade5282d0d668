"""`to_static` gives what eager mode gives, or says why it cannot."""

import copy
import dataclasses
import gc
import pickle
import weakref

import numpy as np
import paddle.nn.functional as F
import pytest
from helpers import assert_same, check_derivatives, leaf
from paddle.jit import to_static
from paddle.static import InputSpec

import paddle
from oarlock._graph import execute, function
from oarlock.jit import cache
from oarlock.jit.export import export
from paddle import nn

rng = np.random.default_rng(0)
pytestmark = pytest.mark.filterwarnings("error")


def whole(target, **options):
    return to_static(target, full_graph=True, **options)


def floats(*shape):
    return paddle.to_tensor(rng.normal(size=shape).astype("float32"))


def small_net():
    return nn.Sequential(nn.Linear(3, 4), nn.BatchNorm1D(4), nn.Dropout(0.3), nn.Linear(4, 2))


def test_nested_arguments_and_results():
    def f(pair, scale, *, named):
        assert isinstance(pair[0], paddle.Tensor)
        return {"sum": pair[0] + named["y"] * scale, "rest": (pair[1], "text", None)}

    x, y = floats(2), floats(2)
    result = whole(f)([x, y], 2.0, named={"y": y.numpy()})
    assert_same(result["sum"], x + y * 2)
    assert result["rest"][0] is y and result["rest"][1:] == ("text", None)


def test_tensors_in_a_returned_object_are_real():
    @dataclasses.dataclass
    class Output:
        logits: object

    traced = whole(lambda x: Output(x * 2))
    first, second = traced(leaf([1.0])), traced(leaf([2.0]))
    assert (first.logits.item(), second.logits.item()) == (2.0, 4.0)


def test_the_cache_tells_apart_what_the_function_can():
    seen = []

    @whole
    def f(x, y, k=1):
        seen.append(k)
        return x * k + (y if x is y else 0)

    x = floats(2)
    calls = [(x, x), (x, floats(2)), (floats(3), x), (x.astype("float64"), x), (leaf([1]), x)]
    calls += [(x, x, 2), (x, x, 2.0), (x, x, True), (x, x, -0.0), (x, x, 0.0), (x, x, np.nan)]
    for args in calls * 2:
        f(*args)
    with paddle.no_grad():
        f(x, x)
    assert len(seen) == len(calls) + 1


def test_changing_arguments_cost_a_bounded_cache():
    f = whole(lambda x, count: x.sum() * count)
    for count in range(80):
        assert f(paddle.ones([2]), count).item() == 2 * count
    assert f.get_traced_count() == cache.MOST_TRACES


def test_training_matches_eager_mode_through_changes_of_mode():
    first = small_net()
    x, losses = floats(8, 3), []
    for net, wrap in ((copy.deepcopy(first), lambda f: f), (first, whole)):
        loss_of = wrap(lambda x, net=net: net(x).square().mean())
        optimizer = paddle.optimizer.Momentum(0.1, parameters=net.parameters())
        paddle.seed(1)
        for training in (True, True, False, True, False):
            net.train(training)
            (loss := loss_of(x)).backward()
            optimizer.step()
            optimizer.clear_grad()
            losses.append(loss.item())
    np.testing.assert_allclose(losses[5:], losses[:5], rtol=1e-5)
    assert loss_of.get_traced_count() == 2


def test_a_training_step_runs_two_long_lived_graphs_and_computes_nothing_twice(monkeypatch):
    graphs, run = [], execute.run
    monkeypatch.setattr(execute, "run", lambda g, arrays: graphs.append(g) or run(g, arrays))
    f, x = whole(lambda x: paddle.tanh(paddle.exp(x)).sum()), leaf([0.5, 1.0])
    for _ in range(2):
        f(x).backward()
    assert graphs[:2] == graphs[2:]
    assert not {"exp", "tanh"} & {step.op.name for step in graphs[1].instructions}


def test_backward_releases_the_saved_values(monkeypatch):
    saved, run = [], execute.run

    def watched(graph, arrays):
        outputs = run(graph, arrays)
        saved.extend(map(weakref.ref, outputs[1:]))
        return outputs

    monkeypatch.setattr(execute, "run", watched)
    y = whole(lambda x: paddle.exp(x).sum())(leaf([1.0, 2.0]))
    assert saved[0]() is not None
    y.backward()
    assert saved[0]() is None
    with pytest.raises(RuntimeError, match="retain_graph"):
        y.backward()


def test_an_unused_result_gives_no_gradient():
    a, b = leaf([1.0]), leaf([0.0])
    used, _, fixed = whole(lambda a, b: (a * 3, paddle.log(b), a.detach() * 2))(a, b)
    used.backward()
    assert (a.grad.item(), b.grad, fixed.stop_gradient) == (3.0, None, True)


def test_backward_refuses_an_input_that_was_overwritten():
    x, factor = leaf([1.0]), paddle.ones([1], "float64")
    y = whole(lambda a, b: a * b)(x, factor)
    factor.add_(factor)
    with pytest.raises(RuntimeError, match="tensor_version"):
        y.backward()


def test_results_own_their_memory():
    x = paddle.zeros([2, 2])
    results = whole(lambda x: (x[0], (y := x + 0), y.reshape([4]), paddle.zeros([2])))(x)
    for y in results:
        y.add_(paddle.ones_like(y))
    assert [y.max().item() for y in (x, *results)] == [0, 1, 1, 1, 1]


def test_third_derivatives_through_grad_and_batch_norm():
    net = nn.Sequential(nn.Linear(2, 3), nn.BatchNorm1D(3), nn.Tanh()).astype("float64")
    traced = whole(lambda x: paddle.grad((net(x) ** 3).sum(), x, create_graph=True)[0])
    check_derivatives(traced, [rng.normal(size=(4, 2))])


def test_grad_of_an_outside_history_runs_eagerly():
    x = leaf([2.0])
    f = to_static(lambda u, x: paddle.grad(u * x, x, retain_graph=True)[0])
    assert [f(leaf([5.0]) * 1, x).item() for _ in range(2)] == [5, 5]
    assert f(x * x, x).item() == 12


def test_an_argument_that_the_function_thaws_gets_its_gradient():
    @whole
    def f(x):
        x.stop_gradient = False
        return paddle.grad(x**3, x, create_graph=True)[0]

    for _ in range(2):
        x = paddle.to_tensor(2.0)
        f(x).backward()
        assert x.grad.item() == 12


def test_writes_reach_arguments_and_their_history():
    @whole
    def f(y, count):
        y[0] = y[1] * 3
        count.add_(paddle.ones_like(count))

    x, count = leaf([1.0, 2.0]), paddle.zeros([1])
    for _ in range(2):
        f(y := x * 1, count)
        y.sum().backward()
    assert_same(y, [6.0, 2.0])
    assert_same(x.grad, [0.0, 8.0])
    assert count.item() == 2


def test_a_write_of_a_constant_ends_the_history():
    x = leaf([1.0])
    whole(lambda y: paddle.assign(paddle.ones_like(y), y))(y := x * 2)
    (y * x).backward()
    assert x.grad.item() == 1


def test_a_parameter_written_under_no_grad_keeps_its_gradient():
    w = leaf([3.0])

    @whole
    def f(x):
        with paddle.no_grad():
            w.scale_(0.5)
        return w * w * x

    f(leaf([1.0])).backward()
    assert (w.item(), w.grad.item()) == (1.5, 3.0)


def test_a_write_to_shared_memory_runs_eagerly():
    x, f = paddle.zeros([2]), to_static(lambda a, b: a.scale_(1.0, 1.0) + b)
    assert [f(x * 1, x[:1]).tolist() for _ in range(2)] == [[1, 1]] * 2
    assert f(x, x[:1]).tolist() == [2, 2]


class Cube(paddle.autograd.PyLayer):
    @staticmethod
    def forward(ctx, x):
        ctx.save_for_backward(x)
        return x**3

    @staticmethod
    def backward(ctx, g):
        return g * 10 * ctx.saved_tensor()[0] ** 2  # not the true one, so that its use shows


def test_pylayers_and_hooks_hold_to_the_second_order():
    def f(x):
        y = Cube.apply(x)
        y.register_hook(lambda g: g * 2)
        return paddle.sin(y) if x > 0 else Cube.apply(y)

    def observed(run, x):
        (plain,) = paddle.grad(run(x), x)
        (first,) = paddle.grad(run(x), x, create_graph=True)
        return [plain.item(), first.item(), paddle.grad(first, x)[0].item()]

    for value in (0.7, -0.7):
        np.testing.assert_allclose(observed(whole(f), leaf(value)), observed(f, leaf(value)))


class Scaled(nn.Layer):
    def __init__(self):
        super().__init__()
        self.inner, self.factors = nn.Linear(2, 2), [1.0]

    @whole
    def forward(self, x):
        return self.inner(x) * sum(self.factors)


def test_changes_to_a_layer_are_seen():
    net, x = Scaled(), floats(1, 2)
    changes = [
        lambda: net.factors.append(2.0),
        lambda: net.inner.register_forward_post_hook(lambda layer, inputs, y: y + 1),
        lambda: setattr(net.inner, "bias", net.create_parameter([2])),
        lambda: setattr(net, "inner", nn.Linear(2, 2)),
        lambda: net.inner.weight.set_value(np.ones((2, 2), "float32")),
    ]
    for change in changes:
        net(x)
        change()
        assert_same(net(x), net.inner(x) * sum(net.factors))
    net.requires_grad_(False)
    assert net(x).stop_gradient


def test_state_that_forward_assigns_is_kept():
    class Running(nn.Layer):
        def forward(self, x):
            self.total = x if getattr(self, "total", None) is None else self.total + x
            return self.total * 1

    net = whole(Running())
    assert [net(paddle.full([], float(n))).item() for n in range(1, 8)] == [1, 3, 6, 10, 15, 21, 28]
    assert net.total.item() == 28
    assert net.forward.get_traced_count() <= 2


@pytest.mark.parametrize("make", [Scaled, lambda: whole(nn.Linear(2, 2))])
@pytest.mark.parametrize("clone", [copy.deepcopy, lambda net: pickle.loads(pickle.dumps(net))])
def test_a_copy_runs_on_its_own_parameters(make, clone):
    net, x = make(), floats(1, 2)
    before = net(x)
    twin = clone(net)
    assert_same(twin(x), before)
    for parameter in twin.parameters():
        parameter.set_value(np.zeros(parameter.shape, "float32"))
    assert_same(net(x), before)
    assert not twin(x).any()


def test_a_traced_method_does_not_keep_its_layer_alive():
    net = Scaled()
    net(floats(1, 2))
    alive = weakref.ref(net)
    del net
    gc.collect()
    assert alive() is None


def test_what_cannot_be_traced_runs_eagerly():
    def f(x):
        return x * sum(x.tolist())

    traced = to_static(f)
    assert [traced(paddle.ones([n])).sum().item() for n in (2, 2, 3)] == [4, 4, 9]
    with pytest.raises(ValueError, match=f"test_to_static.py:{f.__code__.co_firstlineno + 1}"):
        whole(f)(paddle.ones([2]))


def test_a_whole_graph_keeps_what_is_read_as_a_tensor():
    f = whole(lambda x: (x.numpy() * x.sum().item(), x.item(1), x.item(0, 1)))
    for scale in (1, 2):
        found = f(leaf([[scale, 3]]))
        assert [y.tolist() for y in found] == [[[scale * (scale + 3), 3 * (scale + 3)]], 3, 3]


def test_a_step_of_an_optimizer_is_not_frozen_in():
    w = paddle.create_parameter([1], "float64", is_bias=True)
    step = to_static(paddle.optimizer.SGD(1.0, parameters=[w]).step)
    for slope in (1.0, 10.0, 100.0):
        w.clear_gradient()
        (w * slope).backward()
        step()
    assert w.item() == -111


def test_a_plain_mistake_raises_as_it_does_eagerly():
    with pytest.raises(ValueError, match="broadcast"):
        to_static(lambda x: x + paddle.ones([3]))(paddle.ones([2]))


def test_an_error_at_run_time_names_the_line():
    def f(x, index):
        return x[index]

    with pytest.raises(IndexError, match=f"test_to_static.py:{f.__code__.co_firstlineno + 1}"):
        whole(f)(leaf([1.0]), paddle.to_tensor([4]))


def test_switches():
    seen = []
    f = whole(lambda x: seen.append(paddle.in_dynamic_mode()))
    paddle.jit.enable_to_static(False)
    try:
        f(1)
    finally:
        paddle.jit.enable_to_static(True)
    f(1)
    assert seen == [True, False]
    kept = paddle.jit.not_to_static(lambda x: x if x > 0 else -x)
    with pytest.raises(ValueError, match="truth of a tensor"):
        whole(lambda x: kept(x))(leaf(1.0))


def test_code_that_is_not_rewritten_takes_free_sizes_for_equal(tmp_path):
    @paddle.jit.not_to_static
    def residual(x, y):
        assert x.shape[:1] == [-1] and x.shape[1:] == y.shape[1:] != [3, 3]
        return x + y if x.shape == y.shape else y

    def both(x):
        return residual(x, F.avg_pool1d(x, 3, 1, 1)), residual(x.sum(0, keepdim=True) + x, x)

    paddle.jit.save(whole(both, input_spec=[InputSpec([None, 3, None])]), str(tmp_path / "m"))
    found = paddle.jit.load(str(tmp_path / "m"))(paddle.ones([2, 3, 4]))
    assert [y.unique().tolist() for y in found] == [[2], [4]]


def test_the_nan_check_sees_the_ops():
    log = whole(paddle.log)
    log(leaf([1.0]))
    paddle.set_flags({"FLAGS_check_nan_inf": True})
    try:
        with pytest.raises(RuntimeError, match="log: gave NaN"):
            log(leaf([-1.0]))
    finally:
        paddle.set_flags({"FLAGS_check_nan_inf": False})


def test_the_value_of_a_captured_tensor_is_not_frozen_in():
    scale = paddle.ones([])
    f = to_static(lambda x: x * scale.item())
    f(leaf(1.0))
    scale.scale_(3.0)
    assert f(leaf(1.0)).item() == 3


def test_a_call_may_differ_from_the_input_spec():
    f = whole(lambda x: x * 2, input_spec=[InputSpec([None, 2])])
    assert [f(floats(5, n)).shape for n in (2, 3)] == [[5, 2], [5, 3]]


def test_sizes_are_known_while_tracing():
    f = whole(lambda x: x.reshape([int(paddle.shape(x)[1]), -1]) * x.numel().item())
    assert_same(f(paddle.ones([2, 3])), np.full((3, 2), 6, "float32"))


def test_export_leaves_sizes_unknown_and_names_the_state():
    class Net(nn.Layer):
        def __init__(self):
            super().__init__()
            self.body = small_net()

        def forward(self, x):
            if x.shape[0] > 2:
                x = x / x.shape[0]
            return {"y": F.relu(self.body(x)).reshape([x.shape[0], -1])}

    net = Net().eval()
    made = export(net, [InputSpec([None, 3], name="rows")])
    assert [spec.name for spec in made.inputs] == ["rows"]
    assert set(made.state) == {x.name for x in net.state_dict().values()}
    for x in (floats(1, 3), floats(5, 3)):
        outputs = function.call(made.graph, [x, *made.state.values()])
        got, expected = outputs[0], net(x)["y"]
        assert_same(got, expected)
        assert_same(*(paddle.grad(y, net.body[0].weight)[0] for y in (got, expected)))
