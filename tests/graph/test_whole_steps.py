"""A function that trains is replayed, and leaves all as eager mode would."""

import copy
import types

import numpy as np
import pytest
from paddle.jit import to_static
from paddle.nn import functional as F
from paddle.optimizer import SGD, Adam, AdamW, Lamb, Momentum, RMSProp, lr

import paddle
from oarlock._graph import execute
from oarlock._graph.specialise.in_place import step_each
from oarlock.jit.trace import Trace
from paddle import nn

CALLS = 12


def network():
    stem = nn.Conv2D(2, 3, 2, bias_attr=False), nn.BatchNorm2D(3), nn.Tanh(), nn.Flatten()
    return nn.Sequential(*stem, nn.Dropout(0.2), nn.Linear(12, 3))


def world(make=lambda net, rate: Adam(rate, parameters=net.parameters()), schedule=None):
    paddle.seed(0)
    w = types.SimpleNamespace(net=network(), rate=schedule() if schedule else 0.01)
    w.optimizer = make(w.net, w.rate)
    return w


def loss_of(w, x, y):
    return F.cross_entropy(w.net(x), y)


def usual(w, x, y):
    loss = loss_of(w, x, y)
    loss.backward()
    w.optimizer.step()
    w.optimizer.clear_grad()
    return loss


def plain(item):
    if isinstance(item, paddle.Tensor):
        assert item._has_data
        return [item.stop_gradient, item.is_leaf, str(item.dtype), item.astype("float32").numpy()]
    items = item.values() if isinstance(item, dict) else item
    return [z for x in items for z in plain(x)] if isinstance(item, dict | list | tuple) else [item]


def history(step, w, convert, between, rows):
    function, seen = convert(lambda *given: step(w, *given)), []
    for call in range(CALLS):
        given = between(w, call) or ()
        x, y = paddle.randn([rows(call), 2, 3, 3]), paddle.randint(0, 3, [rows(call)])
        # `.grad` would turn a cleared gradient into a tensor, so its tap is asked.
        grads = [(p._node.tap.grad, p._node.tap.zeroed) for p in w.net.parameters() if p._node]
        seen += plain([grads, function(x, y, *given), w.net.state_dict(), w.optimizer.state_dict()])
    return seen + plain([[p.grad for p in w.net.parameters()], paddle.rand([1])])


@pytest.fixture
def compare(monkeypatch):
    """Checks a step against eager mode, and gives the traces of the calls that were replayed."""
    replayed, finish = [], Trace.finish
    monkeypatch.setattr(Trace, "finish", lambda *args: replayed.append(args[0]) or finish(*args))

    def run(step=usual, make=world, between=lambda w, call: None, rows=lambda call: 4, **options):
        expected = history(step, make(), lambda function: function, between, rows)
        found = history(step, make(), lambda f: to_static(f, **options), between, rows)
        for got, wanted in zip(found, expected, strict=True):
            if isinstance(wanted, np.ndarray):
                np.testing.assert_allclose(got, wanted, rtol=2e-3, atol=2e-5)
            else:
                assert got == wanted
        return replayed

    return run


def in_groups(net, rate):
    head = {"params": net[5].parameters(), "learning_rate": 0.1, "weight_decay": 0.2}
    return AdamW(rate, parameters=[{"params": net[:5].parameters()}, head])


OPTIMIZERS = {
    "sgd": lambda net, rate: SGD(rate, net.parameters(), paddle.regularizer.L1Decay(0.1)),
    "momentum": lambda net, rate: Momentum(
        rate, 0.8, net.parameters(), True, 0.01, nn.ClipGradByNorm(0.1)
    ),
    "adam": lambda net, rate: Adam(
        rate, parameters=net.parameters(), grad_clip=nn.ClipGradByValue(0.05)
    ),
    "adamw": lambda net, rate: AdamW(
        rate,
        parameters=net.parameters(),
        weight_decay=0.5,
        apply_decay_param_fun=lambda name: ".w_" in name,
        grad_clip=nn.ClipGradByGlobalNorm(0.5),
    ),
    "groups": in_groups,
    "rmsprop": lambda net, rate: RMSProp(rate, parameters=net.parameters()),
    "lamb": lambda net, rate: Lamb(rate, parameters=net.parameters()),
}
BOTH_MODES = pytest.mark.parametrize("full_graph", [False, True])


@BOTH_MODES
@pytest.mark.parametrize("name", OPTIMIZERS)
def test_an_optimizer_with_a_schedule(compare, name, full_graph):
    replayed = compare(
        make=lambda: world(OPTIMIZERS[name], lambda: lr.StepDecay(0.05, 3, 0.5)),
        between=lambda w, call: w.rate.step(),
        full_graph=full_graph,
    )
    assert replayed[-9:] == [replayed[-1]] * 9
    (runner,) = replayed[-1].graph.cache.values()
    assert type(runner) is execute._Runner and len(runner.plans) == 1
    in_place = [x for x in runner.for_any_size.instructions if x.op is step_each.op]
    assert bool(in_place) == (name != "lamb")


@BOTH_MODES
@pytest.mark.parametrize(
    "schedule",
    [
        lambda: lr.LinearWarmup(lr.CosineAnnealingDecay(0.1, 8), 3, 0.0, 0.1),
        lambda: lr.LambdaDecay(0.1, lambda epoch: 1 / (1 + epoch)),
        lambda: lr.CosineAnnealingWarmRestarts(0.1, 3),
    ],
)
def test_the_function_steps_its_schedule(compare, schedule, full_graph):
    def step(w, x, y):
        loss = usual(w, x, y)
        w.rate.step()
        return loss

    replayed = compare(step, lambda: world(schedule=schedule), full_graph=full_graph)
    assert replayed[-9:] == [replayed[-1]] * 9


@pytest.mark.parametrize("inside", [False, True])
def test_a_computed_name_does_not_tie_a_full_graph_to_its_schedule(compare, inside):
    def step(w, x, y):
        loss = usual(w, getattr(x, "tanh"[:])(), y)
        return w.rate.step() if inside else loss

    make = lambda: world(schedule=lambda: lr.ExponentialDecay(0.05, 0.8))  # noqa: E731
    replayed = compare(
        step, make, lambda w, call: None if inside else w.rate.step(), full_graph=True
    )
    assert len(set(replayed)) == 2


def clears_first(w, x, y):
    w.net.clear_gradients(False)
    (loss := loss_of(w, x, y)).backward()
    w.optimizer.minimize(loss)
    return loss


def clips_by_hand(w, x, y):
    scores = w.net(x)
    F.cross_entropy(scores, y).backward()
    norm = nn.utils.clip_grad_norm_(w.net.parameters(), 0.3)
    w.optimizer.step()
    last = w.net[5].weight.grad
    w.optimizer.zero_grad()
    return scores, norm, last


def descends_by_hand(w, x, y):
    loss_of(w, x, y).backward()
    with paddle.no_grad():
        for p in w.net[5].parameters():
            p.subtract_(0.1 * p.grad)
            p.grad = p.grad * 0.5


def steps_twice(w, x, y):
    return usual(w, x, y), usual(w, -x, y)


def penalises_a_gradient(w, x, y):
    x.stop_gradient = False
    (slope,) = paddle.grad(w.net(x).sum(), x, create_graph=True)
    slope.square().mean().backward()
    w.optimizer.step()
    w.optimizer.clear_grad()
    return x.grad


def only_steps(w, x, y):
    w.optimizer.step()
    w.optimizer.clear_grad()


@BOTH_MODES
@pytest.mark.parametrize(
    "step", [clears_first, clips_by_hand, descends_by_hand, steps_twice, penalises_a_gradient]
)
def test_other_ways_to_write_a_step(compare, step, full_graph):
    assert len(compare(step, full_graph=full_graph)) >= 9


def test_gradients_that_were_found_outside(compare):
    def backward(w, call):
        w.net(paddle.randn([4, 2, 3, 3])).square().mean().backward()

    assert len(compare(only_steps, between=backward)) >= 9


@BOTH_MODES
def test_accumulation(compare, full_graph):
    def step(w, x, y, updates):
        loss = loss_of(w, x, y)
        (loss / 2).backward()
        if updates:
            only_steps(w, x, y)
        return loss

    replayed = compare(step, between=lambda w, call: [call % 2 == 1], full_graph=full_graph)
    assert len(replayed) >= 4 and len(set(replayed[-4:])) == 2


def test_a_gradient_that_is_held_outside_goes_on_growing(compare):
    def hold(w, call):
        w.held = w.net[5].bias.grad if call == 1 else getattr(w, "held", None)
        assert call < 2 or w.held is w.net[5].bias.grad

    assert len(compare(lambda w, x, y: loss_of(w, x, y).backward(), between=hold)) >= 9


def test_batches_of_many_sizes(compare):
    assert len(set(compare(rows=lambda call: 4 + call))) == 1


def test_master_weights_and_gradients(compare):
    def make():
        w = world()
        w.net = nn.Sequential(nn.Flatten(), nn.Linear(18, 3, nn.initializer.Constant(0.5)))
        w.optimizer = Momentum(2**-10, parameters=w.net.parameters())
        paddle.amp.decorate(w.net, w.optimizer, "O2", "bfloat16", master_grad=True)
        return w

    def step(w, x, y):
        with paddle.amp.auto_cast(level="O2", dtype="bfloat16"):
            loss = w.net(x.sign()).sum()  # whose gradient no order of sums changes
        loss.backward()
        only_steps(w, x, y)

    paddle.set_flags({"FLAGS_use_cpu_bfloat16": True})
    try:
        assert len(compare(step, make)) >= 9
    finally:
        paddle.set_flags({"FLAGS_use_cpu_bfloat16": False})


def resume(w):
    saved = copy.deepcopy([w.net.state_dict(), w.optimizer.state_dict()])
    usual(w, paddle.randn([4, 2, 3, 3]), paddle.randint(0, 3, [4]))
    w.net.set_state_dict(saved[0])
    w.optimizer.set_state_dict(saved[1])


CHANGES = {
    "resume": resume,
    "rate": lambda w: w.optimizer.set_lr(0.1),
    "schedule": lambda w: w.optimizer.set_lr_scheduler(lr.NoamDecay(4, 2)),
    "beta": lambda w: setattr(w.optimizer, "_beta1", 0.5),
    "limit": lambda w: setattr(w.optimizer._grad_clip, "clip_norm", 0.01),
    "own_rate": lambda w: w.net[5].weight.optimize_attr.update(learning_rate=5.0),
    "need_clip": lambda w: setattr(w.net[5].weight, "need_clip", False),
    "regularizer": lambda w: setattr(w.net[5].weight, "regularizer", paddle.regularizer.L2Decay(9)),
    "name": lambda w: setattr(w.net[5].weight, "name", "spared"),
    "freeze": lambda w: setattr(w.net[5].weight, "stop_gradient", True),
    "eval": lambda w: w.net.eval(),
    "hook": lambda w: w.net[5].weight.register_hook(lambda g: -g),
    "gradient": lambda w: setattr(w.net[5].bias, "grad", paddle.full([3], 9.0)),
    "optimizer": lambda w: setattr(w, "optimizer", SGD(0.1, w.net[5].parameters())),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_between_calls_is_noticed(compare, change):
    def between(w, call):
        if call == 7:
            CHANGES[change](w)

    assert len(compare(make=lambda: world(OPTIMIZERS["adamw"]), between=between)) >= 5


def reads_the_rate(w, x, y):
    return usual(w, x, y).detach() * w.optimizer.get_lr()


def reads_its_schedule(w, x, y):
    loss = usual(w, x, y)
    w.rate.step()
    return loss.detach() * w.rate()


def steps_its_schedule_first(w, x, y):
    w.rate.step()
    return usual(w, x, y)


def steps_its_schedule_between(w, x, y):
    usual(w, x, y)
    return steps_its_schedule_first(w, x, y)


def keeps_its_history(w, x, y):
    (loss := loss_of(w, x, y)).backward(retain_graph=True)
    return loss


@pytest.mark.parametrize(
    "step",
    [
        reads_the_rate,
        reads_its_schedule,
        steps_its_schedule_first,
        steps_its_schedule_between,
        keeps_its_history,
    ],
)
def test_what_a_graph_would_get_wrong_stays_eager(compare, step):
    assert not compare(step, lambda: world(schedule=lambda: lr.StepDecay(0.05, 7, 0.5)))


def test_sparse_gradients_stay_eager(compare):
    def make():
        w = world()
        w.net = nn.Embedding(3, 2, sparse=True)
        w.optimizer = Adam(0.1, parameters=w.net.parameters(), lazy_mode=True)
        return w

    def step(w, x, y):
        w.net(y[:1]).sum().backward()
        only_steps(w, x, y)

    assert not compare(step, make)


def test_a_history_from_outside_stays_eager(compare):
    def step(w, x, y, scores):
        F.cross_entropy(scores, y).backward()
        only_steps(w, x, y)

    assert not compare(step, between=lambda w, call: [w.net(paddle.randn([4, 2, 3, 3]))])


def test_a_failed_step_changes_what_the_eager_one_does(compare):
    def step(w, x, y, shift):
        try:
            return usual(w, x, y + shift)
        except ValueError:
            return None

    assert len(compare(step, between=lambda w, call: [paddle.to_tensor(9 * (call == 8))])) >= 8


def test_a_replayed_loss_has_spent_its_history():
    w, x, y = world(), paddle.randn([4, 2, 3, 3]), paddle.randint(0, 3, [4])
    step = to_static(lambda x, y: usual(w, x, y))
    losses = [step(x, y) for _ in range(4)]
    before = w.net(x).sum()
    step(x, y)
    assert step.get_traced_count() == 1
    with pytest.raises(RuntimeError, match="retain_graph"):
        losses[-1].backward()
    with pytest.raises(RuntimeError, match="written to after"):
        before.backward()


def test_a_step_cannot_be_saved_or_lie_in_a_branch(tmp_path):
    w, x, y = world(), paddle.randn([4, 2, 3, 3]), paddle.randint(0, 3, [4])
    with pytest.raises(ValueError, match="value of a tensor"):
        paddle.jit.save(lambda x, y: usual(w, x, y), tmp_path / "step", [x, y])

    def sometimes(x, y):
        if x.sum() > 0:
            usual(w, x, y)

    with pytest.raises(ValueError, match="a branch or a loop cannot use"):
        to_static(sometimes, full_graph=True)(x, y)


def test_fit_traces_the_whole_step_of_a_traced_network(replays):
    def fitted(convert):
        w = world(OPTIMIZERS["adamw"], lambda: lr.ExponentialDecay(0.05, 0.9))
        model = paddle.Model(convert(w.net))
        model.prepare(w.optimizer, nn.CrossEntropyLoss(), metric := paddle.metric.Accuracy())
        data = paddle.io.TensorDataset([paddle.randn([40, 2, 3, 3]), paddle.randint(0, 3, [40, 1])])
        model.fit(data, batch_size=4, epochs=2, shuffle=False, verbose=0)
        vector = nn.utils.parameters_to_vector(w.net.parameters()).numpy()
        return model, [*vector, metric.accumulate()]

    (_, expected), (model, found) = fitted(lambda net: net), fitted(to_static)
    np.testing.assert_allclose(found, expected, rtol=2e-3, atol=2e-5)
    assert len(replays) == 18 and not model.network.forward.get_traced_count()
