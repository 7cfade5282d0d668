"""Distributions and transforms, as runs of Paddle's API alone. See `tests/recording.py`."""

import functools

import numpy as np
from recording import digest

import paddle
from paddle import distribution as D


def t(values):
    return paddle.to_tensor(np.array(values, "float32"))


UNIT, OTHER, POSITIVE, COUNTS = [0.2, 0.65], [0.4, 0.1], [2.5, 4.0], [1, 3]
SHARES = [[0.2, 0.3, 0.5], [0.6, 0.1, 0.3]]
COVARIANCE = [[2, 0.6], [0.6, 1]]
FACTOR = [[1, 0, 0], [0.6, 0.8, 0], [0.48, -0.6, 0.64]]

# How to make one from a tensor, two such tensors, and a value.
DISTRIBUTIONS = {
    "Normal": (lambda x: D.Normal(x, x + 1), UNIT, OTHER, POSITIVE),
    "LogNormal": (lambda x: D.LogNormal(x, x / 2), UNIT, OTHER, POSITIVE),
    "Uniform": (lambda x: D.Uniform(x, x + 2), UNIT, OTHER, [1, 2]),
    "Laplace": (lambda x: D.Laplace(x, x + 1), UNIT, OTHER, [-1, 2]),
    "Cauchy": (lambda x: D.Cauchy(x, x + 1), UNIT, OTHER, POSITIVE),
    "Gumbel": (lambda x: D.Gumbel(x, x + 1), UNIT, OTHER, POSITIVE),
    "StudentT": (lambda x: D.StudentT(x + 9, x, x + 1), UNIT, OTHER, POSITIVE),
    "Gamma": (lambda x: D.Gamma(4 * x, x + 1), UNIT, OTHER, POSITIVE),
    "Chi2": (lambda x: D.Chi2(9 * x), UNIT, OTHER, POSITIVE),
    "Exponential": (D.Exponential, UNIT, OTHER, POSITIVE),
    "Beta": (lambda x: D.Beta(3 * x, x + 1), UNIT, OTHER, OTHER),
    "Dirichlet": (lambda x: D.Dirichlet(4 * x), SHARES, SHARES[::-1], SHARES),
    "ContinuousBernoulli": (D.ContinuousBernoulli, [0.2, 0.5], [0.9, 0.3], OTHER),
    "Bernoulli": (D.Bernoulli, UNIT, OTHER, [0, 1]),
    "Geometric": (D.Geometric, UNIT, OTHER, COUNTS),
    "Binomial": (lambda x: D.Binomial(6, x), UNIT, OTHER, COUNTS),
    "Poisson": (lambda x: D.Poisson(5 * x), UNIT, OTHER, COUNTS),
    "Categorical": (D.Categorical, SHARES, SHARES[::-1], [2, 0]),
    "Multinomial": (lambda x: D.Multinomial(4, x), SHARES, SHARES, [1, 0, 3]),
    "MultivariateNormal": (
        lambda x: D.MultivariateNormal(x, t(COVARIANCE) * x[0]),
        UNIT,
        OTHER,
        [POSITIVE, UNIT, OTHER],
    ),
    "MultivariateNormal/precision": (
        lambda x: D.MultivariateNormal(x, None, t(COVARIANCE)),
        [UNIT, OTHER],
        OTHER,
        UNIT,
    ),
    "LKJCholesky": (lambda x: D.LKJCholesky(3, x), 1.7, 1.0, FACTOR),
    "Independent": (lambda x: D.Independent(D.Normal(x, x), 1), SHARES, SHARES[::-1], SHARES),
    "Transformed": (
        lambda x: D.TransformedDistribution(
            D.Normal(x, x), [D.AffineTransform(t(1), t(2)), D.ExpTransform()]
        ),
        UNIT,
        OTHER,
        POSITIVE,
    ),
}


def figures(name):
    make, first, second, value = DISTRIBUTIONS[name]
    p, q = make(t(first)), make(t(second))
    value = t(value).astype("int64" if name == "Categorical" else "float32")
    asked = {
        "mean": lambda: digest(p.mean),
        "variance": lambda: digest(p.variance),
        "entropy": lambda: digest(p.entropy()),
        "log_prob": lambda: digest(p.log_prob(value)),
        "cdf": lambda: digest(p.cdf(value)),
        "icdf": lambda: digest(p.icdf(t(UNIT))),
        "kl": lambda: digest(D.kl_divergence(p, q)),
        "sample": lambda: digest(p.sample([4, 5]))[:2],
    }
    found = {}
    for figure, ask in asked.items():
        try:
            found[figure] = ask()
        except (AttributeError, NotImplementedError, ValueError):
            continue
    return found


TRANSFORMS = {
    "Affine": lambda: D.AffineTransform(t([1, 2, 3]), t([-2, 1, 3])),
    "Exp": D.ExpTransform,
    "Power": lambda: D.PowerTransform(t(2.5)),
    "Sigmoid": D.SigmoidTransform,
    "Tanh": D.TanhTransform,
    "StickBreaking": D.StickBreakingTransform,
    "Reshape": lambda: D.ReshapeTransform([3], [3, 1]),
    "Independent": lambda: D.IndependentTransform(D.TanhTransform(), 1),
    "Stack": lambda: D.StackTransform([D.ExpTransform(), D.TanhTransform()]),
    "Chain": lambda: D.ChainTransform(
        [D.ExpTransform(), D.StickBreakingTransform(), D.TanhTransform()]
    ),
}


def mapped(name):
    transform, x = TRANSFORMS[name](), t(SHARES)
    y = transform.forward(x)
    results = y, transform.inverse(y), transform.forward_log_det_jacobian(x)
    return {"values": list(map(digest, results)), "shape": list(transform.forward_shape([2, 3]))}


RUNS = {name: functools.partial(figures, name) for name in DISTRIBUTIONS}
RUNS |= {f"{name}Transform": functools.partial(mapped, name) for name in TRANSFORMS}
