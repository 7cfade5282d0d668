"""Quick ways that must give what the plain ones do."""

import numpy as np
import pytest
from helpers import assert_same, leaf

import paddle


def test_gradients_of_many_slices_add_up_and_spare_the_seed():
    x, seed = leaf(np.arange(12.0).reshape(4, 3)), paddle.ones([4, 3], "float64")
    y = x * 1
    rows = sum(y[i % 4] * i for i in range(8)).sum() + y[::-2, None, 1:].sum()
    expected = np.array([5.0, 7, 9, 11])[:, None] + np.zeros(3)
    expected[::-2, 1:] += 1
    for times in (1, 2):
        paddle.autograd.backward([rows, y], [None, seed], retain_graph=True)
        assert_same(x.grad, times * expected)
    assert_same(seed, np.ones((4, 3)))


@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("axis", [0, 1])
def test_float32_sorts_as_float64_does(descending, axis):
    values = [0.0, -0.0, np.nan, -np.nan, np.inf, -np.inf, 1e-44, -1e-44, 1, -1, 2.5, -2.5]
    x = paddle.to_tensor(np.random.default_rng(0).choice(values, (40, 50)))
    assert_same(x.astype("float32").argsort(axis, descending), x.argsort(axis, descending))


@pytest.mark.parametrize("side", [1, 2, 3, 200])
def test_a_gradient_is_added_to_in_place_even_from_itself(side):
    first = np.arange(side * side, dtype="float32").reshape(side, side) + 1
    x = paddle.to_tensor(first, stop_gradient=False)
    x.backward(paddle.to_tensor(first))
    kept = x.grad
    x.backward(paddle.to_tensor(first).t())
    x.backward(kept)
    x.backward((kept + paddle.to_tensor(first)).t())
    x.backward(kept.t())
    expected = 4 * (first + first.T) + first.T
    np.testing.assert_array_equal(kept.numpy(), expected + expected.T)


def test_adding_to_a_gradient_counts_as_a_write():
    x, weight = paddle.ones([3]).requires_grad_(), paddle.ones([3]).requires_grad_()
    x.sum().backward()
    product = (x.grad * weight).sum()
    x.exp().sum().backward()
    with pytest.raises(RuntimeError, match="written to"):
        product.backward()


def test_the_seed_of_a_loss_is_never_handed_out():
    for _ in range(2):
        x = paddle.to_tensor(3.0, stop_gradient=False)
        x.register_hook(lambda g: g.scale_(2))
        (x + 1).backward()
        (slope,) = paddle.grad(y := x + 1, y)
        assert (x.grad.item(), slope.item()) == (2, 1)
        x.grad.zero_(), slope.zero_()
