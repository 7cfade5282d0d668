"""Each sampler against its distribution, and the random state."""

import pickle

import numpy as np
import pytest
import scipy.stats as st
from helpers import assert_same, leaf, static_graph

import paddle

N = 4000


def filled(value):
    return paddle.full([N], value)


CONTINUOUS = {
    "rand": (lambda: paddle.rand(N), st.uniform()),
    "rand_like": (lambda: paddle.rand_like(filled(0)), st.uniform()),
    "uniform": (lambda: paddle.uniform([N], "float64", -2, 3), st.uniform(-2, 5)),
    "uniform_": (lambda: filled(0).uniform_(1, 2), st.uniform(1, 1)),
    "randn": (lambda: paddle.randn([N]), st.norm()),
    "randn of complex": (lambda: paddle.randn([N], "complex64").imag(), st.norm(0, 0.5**0.5)),
    "randn_like": (lambda: paddle.randn_like(filled(0)), st.norm()),
    "normal": (lambda: paddle.normal(filled(3), 2), st.norm(3, 2)),
    "normal_": (lambda: filled(0).normal_(3, 2), st.norm(3, 2)),
    "log_normal": (lambda: paddle.log_normal(1, 0.5, [N]), st.lognorm(0.5, 0, np.e)),
    "log_normal_": (lambda: filled(0).log_normal_(1, 0.5), st.lognorm(0.5, 0, np.e)),
    "exponential_": (lambda: filled(0).exponential_(4), st.expon(0, 0.25)),
    "cauchy_": (lambda: filled(0).cauchy_(1, 2), st.cauchy(1, 2)),
    "standard_gamma": (lambda: paddle.standard_gamma(filled(0.7)), st.gamma(0.7)),
}
WEIGHTS = [0.125, 0, 0.625, 0.25]
CATEGORIES = st.rv_discrete(values=(range(4), WEIGHTS))
DISCRETE = {
    "randint": (lambda: paddle.randint(-2, 3, [N]), st.randint(-2, 3)),
    "randint_like": (lambda: paddle.randint_like(filled(0), 4), st.randint(0, 4)),
    "random_": (lambda: filled(0).random_(2, 6), st.randint(2, 6)),
    "randperm": (lambda: paddle.randperm(5 * N)[:N] // N, st.randint(0, 5)),
    "bernoulli": (lambda: paddle.bernoulli(filled(0.3)), st.bernoulli(0.3)),
    "bernoulli_": (lambda: filled(0).bernoulli_(0.8), st.bernoulli(0.8)),
    "binomial": (lambda: paddle.binomial(filled(6), filled(0.3)), st.binom(6, 0.3)),
    "poisson": (lambda: paddle.poisson(filled(2.5)), st.poisson(2.5)),
    "geometric_": (lambda: filled(0).geometric_(0.4), st.geom(0.4)),
    "multinomial": (lambda: paddle.multinomial(paddle.to_tensor(WEIGHTS) * 3, N, True), CATEGORIES),
    "multinomial without replacement": (
        lambda: paddle.multinomial(paddle.to_tensor([WEIGHTS] * N), 3)[:, 0],
        CATEGORIES,
    ),
    "top_p_sampling": (
        lambda: paddle.top_p_sampling(paddle.to_tensor([WEIGHTS] * N), filled(0.7))[1],
        st.rv_discrete(values=([2, 3], [5 / 7, 2 / 7])),
    ),
}
SAMPLERS = CONTINUOUS | DISCRETE


@pytest.mark.parametrize("name", SAMPLERS)
def test_distribution(name):
    draw, distribution = SAMPLERS[name]
    paddle.seed(0)
    values = draw().numpy().ravel()
    points = np.union1d(values, values - 1) if name in DISCRETE else np.unique(values)
    observed = np.searchsorted(np.sort(values), points, "right") / N
    assert np.abs(observed - distribution.cdf(points)).max() < 2 / N**0.5


@pytest.mark.parametrize("name", SAMPLERS)
def test_a_program_draws_what_eager_mode_does_and_anew_at_each_run(name):
    draw = SAMPLERS[name][0]
    paddle.seed(1)
    expected = [draw().numpy(), draw().numpy()]
    assert not np.array_equal(*expected)
    with static_graph() as executor:
        value = draw()
        paddle.seed(1)
        for each in expected:
            assert_same(executor.run(fetch_list=[value])[0], each)


def test_a_saved_state_gives_the_same_numbers():
    paddle.seed(7)
    paddle.rand([2])
    state = paddle.get_rng_state()
    assert state[0].current_seed() == paddle.random.initial_seed() == 7
    expected = paddle.randn([3])
    paddle.compat.seed()
    paddle.set_rng_state(pickle.loads(pickle.dumps(state)))
    assert_same(paddle.randn([3]), expected)


def test_multinomial_without_replacement_repeats_nothing():
    drawn = paddle.multinomial(paddle.to_tensor([WEIGHTS] * 50), 3)
    assert paddle.sort(drawn).tolist() == [[0, 2, 3]] * 50


def test_uniform_never_reaches_its_upper_end():
    paddle.seed(0)
    assert paddle.uniform([N], "float16", 100, 101).max() < 101


def test_a_fill_gives_the_old_value_a_gradient_of_zero():
    x = leaf([1, 2])
    (x * 2).normal_().sum().backward()
    assert_same(x.grad, [0, 0])
