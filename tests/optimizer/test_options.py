"""What Paddle on a CPU cannot record: its ignored options, averages in Programs, and subclasses."""

import numpy as np
import pytest
from helpers import assert_same, static_graph

import paddle
from paddle import incubate, nn, optimizer, static


def one():
    return paddle.create_parameter([1], "float32", default_initializer=nn.initializer.Constant(1))


def test_momentum_rescales_the_gradient_but_not_the_decay():
    x = one()
    (x * 2).sum().backward()
    optimizer.Momentum(0.1, parameters=[x], rescale_grad=0.25, weight_decay=0.5).step()
    assert_same(x, [0.9])


@pytest.mark.parametrize("kind", [optimizer.SGD, optimizer.Adam, optimizer.AdamW])
def test_an_override_sees_every_parameter(kind):
    class Counting(kind):
        def _append_optimize_op(self, block, param_and_grad):
            seen.append(param_and_grad[0].name)
            return super()._append_optimize_op(block, param_and_grad)

    seen, params = [], [one(), one()]
    sum(params).sum().backward()
    Counting(0.1, parameters=params).step()
    assert seen == [x.name for x in params]


def test_state_resumes_into_a_model_with_other_names():
    def step(layer, stepper):
        (layer(paddle.ones([1, 2])) ** 2).sum().backward()
        stepper.step()
        stepper.clear_grad()

    old, new = nn.Linear(2, 2), nn.Linear(2, 2)
    first, second = (optimizer.Adam(0.1, parameters=x.parameters()) for x in (old, new))
    step(old, first)
    new.set_state_dict(old.state_dict())
    second.set_state_dict(first.state_dict())
    step(old, first)
    step(new, second)
    assert_same(new.weight, old.weight)


def test_a_master_weight_keeps_steps_too_small_for_half_precision():
    layer = nn.Linear(1, 1, nn.initializer.Constant(1), False).half()
    stepper = optimizer.SGD(1e-4, layer.parameters(), multi_precision=True)
    layer.weight.sum().backward()
    for _ in range(100):
        stepper.step()
    assert_same(layer.weight, [[0.99]], atol=1e-3)


def exponential():
    average = static.ExponentialMovingAverage(0.5)
    average.update()
    return average


@pytest.mark.parametrize(
    ("make", "expected"),
    [(exponential, (0 - 2 - 8) / 7), (lambda: incubate.ModelAverage(1.0), -1)],
)
def test_averages_in_a_program(make, expected):
    """The parameter is 0, -1 and -2 after the steps."""
    with static_graph() as executor:
        x = one()
        optimizer.SGD(1.0).minimize(x.sum())
        average = make()
        executor.run(static.default_startup_program())
        for _ in range(3):
            executor.run()
        held = static.global_scope().find_var(x.name).get_tensor()
        with average.apply(executor):
            assert_same(np.array(held), [expected])
        assert_same(np.array(held), [-2])


def test_lookahead_in_a_program():
    with static_graph() as executor:
        x = one()
        incubate.LookAhead(optimizer.SGD(1.0), 0.5, 3).minimize(x.sum())
        executor.run(static.default_startup_program())
        assert [executor.run(fetch_list=[x])[0].item() for _ in range(4)] == [0, -1, -1, -2]
