import numpy as np
import pytest
from distribution import cases
from distribution.cases import DISTRIBUTIONS, t
from recording import assert_matches, recorded

import paddle
from paddle import distribution as D

RECORDED = recorded(cases)
WRONG_IN_PADDLE = {("Geometric", "kl")}  # `test_samples_agree_with_the_formulas` covers these
COUNT = 20_000


@pytest.mark.parametrize("name", cases.RUNS)
def test_as_in_paddle(name):
    got = cases.RUNS[name]()
    for figure, expected in RECORDED[name].items():
        if (name, figure) not in WRONG_IN_PADDLE:
            assert_matches(got[figure], expected, figure)


def assert_mean(samples, expected):
    samples = samples.numpy().astype("float64")
    error = abs(samples.mean(0) - np.asarray(expected))
    assert np.all(error <= 5 * samples.std(0) / len(samples) ** 0.5 + 1e-5)


@pytest.mark.parametrize(
    "name", sorted(DISTRIBUTIONS.keys() - {"Categorical", "LKJCholesky", "Transformed"})
)
def test_samples_agree_with_the_formulas(name):
    paddle.seed(0)
    make, first, second, _ = DISTRIBUTIONS[name]
    p, q = make(t(first)), make(t(second))
    x = p.sample([COUNT])
    assert_mean(-p.log_prob(x), p.entropy())
    if name != "Cauchy":
        assert_mean(x, p.mean)
        assert_mean((x - p.mean) ** 2, p.variance)
    if name not in ("Gumbel", "StudentT", "Multinomial", "Uniform"):
        assert_mean(p.log_prob(x) - q.log_prob(x), D.kl_divergence(p, q))


def test_classes_and_correlations_are_drawn_in_proportion():
    paddle.seed(0)
    assert_mean(D.Categorical(t([[1, 3], [4, 1]]).log()).sample([COUNT]), [0.75, 0.2])
    factor = D.LKJCholesky(4, 1.5).sample([COUNT])
    correlations = factor @ factor.transpose([0, 2, 1])
    assert_mean(correlations**2, np.where(np.eye(4), 1, 1 / (2 * 1.5 + 4 - 1)))


@pytest.mark.parametrize(
    "name", ["Normal", "Laplace", "Gumbel", "Gamma", "Beta", "Exponential", "ContinuousBernoulli"]
)
def test_rsample_has_the_gradient_of_the_mean(name):
    paddle.seed(0)
    make, first, *_ = DISTRIBUTIONS[name]
    x = paddle.to_tensor([first] * 2000, stop_gradient=False)
    assert make(x).sample().stop_gradient == (name != "Normal")
    assert_mean(
        paddle.grad(make(x).rsample().sum(), x)[0], paddle.grad(make(x).mean.sum(), x)[0][0]
    )


def test_the_density_of_a_transformed_vector_adds_up_to_one():
    base = D.MultivariateNormal(t([0, 0]), t(cases.COVARIANCE))
    squashed = D.TransformedDistribution(
        base, [D.AffineTransform(t(0), t(0.5)), D.SigmoidTransform()]
    )
    axis = (paddle.arange(100, dtype="float32") + 0.5) / 100
    assert squashed.event_shape == (2,)
    assert float(
        squashed.prob(paddle.stack(paddle.meshgrid(axis, axis), -1)).mean()
    ) == pytest.approx(1, 1e-3)


def test_a_family_of_the_user_gets_entropy_and_divergence():
    class Waiting(D.ExponentialFamily):
        _mean_carrier_measure = 0

        def __init__(self, rate):
            super().__init__(rate.shape)
            self.rate = rate

        @property
        def _natural_parameters(self):
            return (-self.rate,)

        def _log_normalizer(self, x):
            return -(-x).log()

    a, b = t([0.5, 2]), t([3, 1])
    np.testing.assert_allclose(Waiting(a).entropy(), D.Exponential(a).entropy(), 1e-5)
    np.testing.assert_allclose(
        Waiting(a).kl_divergence(Waiting(b)), D.Exponential(a).kl_divergence(D.Exponential(b)), 1e-5
    )
    with pytest.raises(NotImplementedError, match="register_kl"):
        D.kl_divergence(Waiting(a), D.Normal(0, 1))
    D.register_kl(Waiting, D.Distribution)(lambda p, q: p.rate)
    assert D.kl_divergence(Waiting(a), D.Normal(0, 1)) is a


def test_certain_and_impossible_values():
    assert D.Binomial(3, t([0, 1])).prob(t(3)).tolist() == pytest.approx([0, 1])
    assert D.Poisson(t(0)).log_prob(t(0)).item() == 0
    assert D.Categorical(t([0, -np.inf])).entropy().item() == 0
    assert D.Bernoulli(t([0, 1])).sample([50]).sum(0).tolist() == [0, 50]
    assert D.Bernoulli(1.5).sample([5]).tolist() == [1] * 5


def test_a_seed_repeats_a_sample():
    for family in (D.Normal(0.0, 1.0), D.Uniform(0.0, 1.0)):
        assert family.sample([3], 7).tolist() == family.sample([3], 7).tolist()
        assert family.sample([3]).tolist() != family.sample([3]).tolist()


def test_a_transform_of_the_user_says_how_many_axes_it_takes():
    class Doubling(D.Transform):
        _domain = _codomain = D.variable.Independent(D.variable.real, 1)

        def _forward(self, x):
            return x * 2

        def _inverse(self, y):
            return y / 2

        def _forward_log_det_jacobian(self, x):
            return paddle.full(x.shape[:-1], x.shape[-1] * np.log(2))

    doubled = D.TransformedDistribution(D.Normal(t([0, 0]), t([1, 1])), [Doubling()])
    expected = D.Normal(0.0, 2.0).log_prob(t([1, 3])).sum()
    np.testing.assert_allclose(doubled.log_prob(t([1, 3])), expected, 1e-6)
    assert Doubling._domain.constraint(t([[1, 2], [1, np.nan]])).tolist() == [True, False]
