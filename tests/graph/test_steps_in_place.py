"""A Program's optimizer writes over its state, and nothing can tell."""

import numpy as np
import pytest
from helpers import assert_same, static_graph
from kernels import needs_native

import paddle
from paddle import static

X = np.arange(6, dtype="float32").reshape(2, 3) / 6
OPTIMIZERS = ["SGD", "Momentum", "Adam", "AdamW", "RMSProp"]


def training(executor, optimizer, loss_of=lambda x, w: (x @ w).square().sum()):
    x = static.data("x", [None, 3])
    half = paddle.nn.initializer.Constant(0.5)
    w = static.create_parameter([3, 3], "float32", default_initializer=half)
    loss = loss_of(x, w)
    getattr(paddle.optimizer, optimizer)(0.1).minimize(loss)
    executor.run(static.default_startup_program())
    return w, loss


def memory_of(w):
    return static.global_scope().find_var(w.name).tensor._data


@pytest.mark.parametrize("optimizer", OPTIMIZERS)
@pytest.mark.parametrize(
    "loss_of",
    [lambda x, w: (x @ w).square().sum(), lambda x, w: (w.detach().T * w).sum() + x.sum()],
)
def test_steps_are_those_of_eager_mode(optimizer, loss_of):  # the second's gradient is a view of w
    start = np.arange(9, dtype="float32").reshape(3, 3) / 9
    eager = paddle.to_tensor(start, stop_gradient=False)
    stepper, expected = getattr(paddle.optimizer, optimizer)(0.1, parameters=[eager]), []
    for _ in range(4):
        loss_of(paddle.to_tensor(X), eager).backward()
        stepper.step(), stepper.clear_grad()
        expected.append(eager.numpy())
    with static_graph() as executor:
        w, _ = training(executor, optimizer, loss_of)
        static.default_main_program().set_state_dict({w.name: start})
        got = [executor.run(feed={"x": X}, fetch_list=[w])[0] for _ in range(4)]
    assert_same(np.array(got), np.array(expected), 1e-4, 1e-6)


@needs_native
def test_the_memory_stays_and_what_was_handed_out_keeps_its_values():
    with static_graph() as executor:
        w, loss = training(executor, "Adam")
        memory, state = memory_of(w), static.default_main_program().state_dict()
        for _ in range(3):
            executor.run(feed={"x": X}, fetch_list=[loss])
        assert memory_of(w) is memory and (memory != 0.5).all()
        assert (state[w.name].numpy() == 0.5).all()


def test_a_fetch_may_read_the_state_from_before():
    kept = []
    with static_graph() as executor:
        w, _ = training(executor, "SGD", lambda x, w: kept.append(w * 1) or (x @ w).sum())
        for _ in range(3):
            before = memory_of(w).copy()
            assert_same(executor.run(feed={"x": X}, fetch_list=kept)[0], before)


def test_a_run_that_fails_changes_nothing():
    def loss_of(x, w):
        return paddle.nn.functional.cross_entropy(x @ w, static.data("y", [None], "int64"))

    with static_graph() as executor:
        w, _ = training(executor, "Adam", loss_of)
        for _ in range(3):
            executor.run(feed={"x": X, "y": np.array([0, 1])})
            before = memory_of(w).copy()
            with pytest.raises(IndexError):
                executor.run(feed={"x": X, "y": np.array([0, 9])})
            assert_same(memory_of(w), before)
