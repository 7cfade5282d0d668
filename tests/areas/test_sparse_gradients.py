"""`Embedding(sparse=True)` and the optimizers."""

import contextlib

import numpy as np
import pytest
from helpers import assert_same, shortcuts_after

import paddle
from oarlock._core.dispatch import Op
from paddle import nn, optimizer

BATCHES = [[2, 0, 2], [1], [0, 1]]
START = np.arange(1.0, 9, dtype="float32").reshape(4, 2)
BY_ROWS = {
    "SGD": lambda p, **more: optimizer.SGD(0.1, parameters=p, **more),
    "Adagrad": lambda p, **more: optimizer.Adagrad(0.1, parameters=p, **more),
    "Adam": lambda p, **more: optimizer.Adam(0.1, parameters=p, lazy_mode=True, **more),
}


def table(sparse=True, **options):
    layer = nn.Embedding(4, 2, sparse=sparse, **options)
    layer.weight.set_value(START)
    return layer


def loss(layer, ids):
    return layer(paddle.to_tensor(ids)).square().sum()


def trained(layer, stepper):
    for ids in BATCHES:
        loss(layer, ids).backward()
        stepper.step()
        stepper.clear_grad()
    return layer.weight.numpy()


def test_the_gradient_shows_its_rows_and_computes_as_a_dense_one():
    layer = table()
    loss(layer, [2, 0, 2]).backward()
    g = layer.weight.grad
    assert (g.is_selected_rows(), g.rows(), g.shape) == (True, [2, 0, 2], [3, 2])
    assert_same(layer.weight.gradient()[0], 2 * START[[2, 0, 2]])
    assert_same(g * 1, START * [[2], [0], [4], [0]])
    loss(layer, [1, 2]).backward()
    assert layer.weight.grad.rows() == [0, 1, 2]
    assert_same(layer.weight.grad.numpy(), START[:3] * [[2], [2], [6]])
    layer.clear_gradients()
    assert layer.weight.grad is None


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("at_once", [True, False])
def test_a_table_that_is_also_used_whole_has_a_dense_gradient(order, at_once):
    layer = table()
    losses = [use() for use in (lambda: loss(layer, [1]), layer.weight.sum)[::order]]
    for each in [sum(losses)] if at_once else losses:
        each.backward()
    assert_same(layer.weight.grad, 1 + START * [[0], [2], [0], [0]])


def test_higher_derivatives():
    layer = table()
    (slope,) = paddle.grad(loss(layer, [1, 1]), layer.weight, create_graph=True)
    slope.sum().backward()
    assert layer.weight.grad.to_dense()[:, 0].tolist() == [0, 4, 0, 0]


@pytest.mark.parametrize("name", ["SGD", "Adagrad", "Adam", "AdamW", "Momentum", "RMSProp"])
@pytest.mark.parametrize("decay", [{}, {"weight_decay": 0.5}])
@pytest.mark.parametrize("clip", [None, nn.ClipGradByGlobalNorm(1), nn.ClipGradByValue(3)])
def test_the_result_is_that_of_a_dense_gradient(name, decay, clip):
    def result(layer):
        kind = getattr(optimizer, name)
        return trained(layer, kind(0.1, parameters=layer.parameters(), grad_clip=clip, **decay))

    assert_same(result(table()), result(table(False)), rtol=1e-5)


def lazy_adam():
    weight, mean, square = START.copy(), np.zeros((4, 2)), np.zeros((4, 2))
    for step, ids in enumerate(BATCHES, 1):
        for row in set(ids):
            g = 2 * weight[row] * ids.count(row)
            mean[row], square[row] = 0.9 * mean[row] + 0.1 * g, 0.999 * square[row] + 0.001 * g * g
            weight[row] -= (
                0.1 * mean[row] / (1 - 0.9**step) / np.sqrt(square[row] / (1 - 0.999**step))
            )
    return weight


@pytest.mark.parametrize("way", ["plain", "group", "hook", "looked at", "clipped", "scaled"])
def test_lazy_adam_moves_the_rows_of_the_batch(way):
    layer, scaler = table(), paddle.amp.GradScaler(enable=way == "scaled")
    adam = BY_ROWS["Adam"](
        layer.parameters(), grad_clip=nn.ClipGradByValue(99) if way == "clipped" else None
    )
    if way == "group":
        adam = optimizer.Adam(0.1, parameters=[{"params": layer.parameters(), "lazy_mode": True}])
    if way == "hook":
        layer.weight.register_hook(lambda g: g * 1)
    for ids in BATCHES:
        scaler.scale(loss(layer, ids)).backward()
        if way == "looked at":
            assert layer.weight.grad.abs().sum() > 0
        scaler.step(adam)
        scaler.update()
        adam.clear_grad()
    assert_same(layer.weight, lazy_adam(), rtol=1e-5)


def test_a_write_to_the_gradient_counts():
    layer = table()
    loss(layer, [0]).backward()
    layer.weight.grad.fill_(10)
    BY_ROWS["SGD"](layer.parameters()).step()
    assert_same(layer.weight, START - 1, atol=1e-6)


@pytest.mark.parametrize("master", [False, True])
def test_a_table_in_half_precision(master):
    layer = table().to(dtype="float16")
    adam = BY_ROWS["Adam"](layer.parameters(), multi_precision=master)
    assert_same(trained(layer, adam), lazy_adam(), rtol=2e-3)


@contextlib.contextmanager
def elements_made(monkeypatch):
    sizes = []

    def compute(op, *args, real=Op.compute):
        out = real(op, *args)
        sizes.extend((op.name, y.size) for y in (out if type(out) is tuple else [out]))
        return out

    with monkeypatch.context() as patch, shortcuts_after(0):
        patch.setattr(Op, "compute", compute)
        yield sizes


@pytest.mark.parametrize("name", BY_ROWS)
def test_a_step_does_the_same_work_for_any_table(name, monkeypatch):
    def work(height):
        layer = nn.Embedding(height, 2, padding_idx=3, max_norm=1.0, sparse=True)
        stepper = BY_ROWS[name](layer.parameters(), grad_clip=nn.ClipGradByGlobalNorm(1))
        trained(layer, stepper)  # makes the state
        with elements_made(monkeypatch) as sizes:
            (loss(layer, [5, 7, 5]) + loss(layer, [3])).backward()
            loss(layer, [9]).backward()
            grad = layer.weight.grad
            stepper.step()
            stepper.clear_grad()
        assert not grad.was_made_dense
        return sizes

    small = work(1000)
    assert small == work(1_000_000) and max(size for _, size in small) < 20
