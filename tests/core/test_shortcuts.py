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
