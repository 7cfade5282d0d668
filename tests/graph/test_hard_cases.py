"""The cases that decide whether one op really serves eager mode and graphs alike."""

import numpy as np
import paddle.nn.functional as F
import pytest
from helpers import assert_same, leaf, static_graph

import paddle
from paddle import static

rng = np.random.default_rng(0)


def derivatives(function, x, order, grad):
    found = [function(x)]
    for _ in range(order):
        found.append(grad(paddle.sin(found[-1]).sum(), x))
    return found


def eager_grad(y, x):
    return paddle.grad(y, x, create_graph=True)[0]


def assert_modes_agree(function, *arrays, order=2):
    """Values and derivatives, eagerly, in a Program of unknown batch size, and traced."""
    with static_graph() as executor:
        x = static.data("x", [None, *arrays[0].shape[1:]], "float64")
        x.stop_gradient = False
        fetches = derivatives(function, x, order, lambda y, x: static.gradients(y, x)[0])
        paddle.seed(3)
        from_program = [executor.run(feed={"x": a}, fetch_list=fetches) for a in arrays]
    results = []
    for run in (function, paddle.jit.to_static(function, full_graph=True)):
        paddle.seed(3)
        results.append([derivatives(run, leaf(a), order, eager_grad) for a in arrays])
    for expected, traced, fetched in zip(*results, from_program, strict=True):
        for want, a, b in zip(expected, traced, fetched, strict=True):
            assert_same(a, want)
            assert_same(b, want)


def test_an_op_with_two_outputs():
    def function(x):
        values, places = paddle.topk(x, 2)
        return values * places.astype("float64") + values**2

    assert_modes_agree(function, rng.normal(size=(3, 4)))


def test_cond_with_its_gradient():
    def function(x):
        return static.nn.cond(x.sum() > 0, lambda: x * x, lambda: paddle.exp(x))

    assert_modes_agree(function, np.full((2, 3), 0.5), np.full((4, 3), -0.5), order=3)


def test_reshape_by_an_unknown_batch_size():
    def function(x):
        return x.reshape([paddle.shape(x)[0] * 2, 3]).reshape([-1, 2]) ** 2

    assert_modes_agree(function, rng.normal(size=(2, 6)), rng.normal(size=(5, 6)))


def test_dropout_draws_the_same_masks_in_all_modes():
    array = rng.normal(size=(6, 5))
    assert_modes_agree(lambda x: F.dropout(x, 0.5) * F.dropout(x, 0.3), array, array)


def test_a_write_through_a_view():
    def function(x):
        y = x * 2
        column, flipped = y[:, 1], y.transpose([1, 0])
        flipped[1] = paddle.sin(x[:, 0])
        column[:] = column * 3
        return y * column.reshape([-1, 1])

    assert_modes_agree(function, rng.normal(size=(2, 3)), rng.normal(size=(4, 3)))


def test_the_third_derivative_of_a_convolution():
    def function(x):
        return F.conv2d(x, paddle.tanh(x[:1, :, :2, :2]), padding=1)

    assert_modes_agree(function, rng.normal(size=(2, 2, 4, 4)), order=3)


def test_append_backward_and_fetch_by_name():
    with static_graph() as executor:
        x = static.data("x", [None, 2], "float32")
        layer = paddle.nn.Linear(2, 1)
        pairs = static.append_backward(layer(x).sum())
        executor.run(static.default_startup_program())
        feed = {"x": np.array([[1, 2], [3, 4]], "float32")}
        bias, weight = executor.run(feed=feed, fetch_list=[f"{p.name}@GRAD" for p, _ in pairs])
    assert_same(weight, [[4.0], [6.0]])
    assert_same(bias, [2.0])


def test_append_backward_of_a_0d_loss():
    with static_graph() as executor:
        x = static.data("x", [], "float64")
        x.stop_gradient = False
        loss = x * x * x
        ((_, grad),) = static.append_backward(loss, parameter_list=[x])
        value, slope = executor.run(feed={"x": np.array(2.0)}, fetch_list=[loss, grad])
    assert_same(value, 8.0)
    assert_same(slope, 12.0)


def test_gradients_with_seeds_and_an_unused_input():
    with static_graph() as executor:
        x, unused = (static.data(name, [2], "float64") for name in "xu")
        x.stop_gradient = unused.stop_gradient = False
        grad, missing = static.gradients(x * x, [x, unused], paddle.to_tensor([1.0, 10.0]))
        assert missing is None
        assert_same(executor.run(feed={"x": np.array([1.0, 2.0])}, fetch_list=grad)[0], [2.0, 40.0])


def test_a_missing_feed_is_named():
    with static_graph() as executor:
        total = static.data("a", [1]) + static.data("b", [1])
        with pytest.raises(ValueError, match="needs a feed for 'b'"):
            executor.run(feed={"a": np.ones(1, "float32")}, fetch_list=[total])
