"""Distributions of counts and classes."""

from __future__ import annotations

import math
from typing import Any

import oarlock
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import NumberLike, TensorData
from oarlock.distribution.distribution import (
    Distribution,
    ExponentialFamily,
    Shape,
    epsilon,
    floats,
    parameters,
    times_log,
)
from oarlock.distribution.kl import register_kl
from oarlock.tensor._arguments import integers

__all__ = ["Bernoulli", "Binomial", "Categorical", "Geometric", "Multinomial", "Poisson"]


def _log_factorial(x: Tensor) -> Tensor:
    return (x + 1).lgamma()


def _counts(end: Any, like: Tensor) -> Tensor:
    """0, 1, ... up to `end`, along a new axis in front of those of `like`."""
    return oarlock.arange(end // 1 + 1, dtype=like.dtype).reshape([-1] + [1] * like.ndim)


def _expected(log_masses: Tensor, values: Tensor) -> Tensor:
    """The mean of `values` along the first axis, where those without mass may be infinite."""
    possible = log_masses > -math.inf
    return (log_masses.exp() * oarlock.where(possible, values, 0.0)).sum(0)


def _two_way_kl(p: Tensor, q: Tensor) -> Tensor:
    return times_log(p, p) - times_log(p, q) + times_log(1 - p, 1 - p) - times_log(1 - p, 1 - q)


class Bernoulli(ExponentialFamily):
    """1 with the probability `probs`, and otherwise 0."""

    def __init__(self, probs: TensorData, name: str | None = None) -> None:
        (p,) = floats(probs)
        self._exact, self.probs = p, p.clip(epsilon(p), 1 - epsilon(p))
        self.logits = self.probs.log() - (-self.probs).log1p()
        self.name, self.dtype = name or "Bernoulli", p.dtype
        super().__init__(p._shape)

    @property
    def mean(self) -> Tensor:
        return self.probs

    @property
    def variance(self) -> Tensor:
        return self.probs * (1 - self.probs)

    def sample(self, shape: Shape = ()) -> Tensor:
        return (self._uniform(shape, self.probs) < self._exact).astype(self.dtype)

    def rsample(self, shape: Shape = (), temperature: float = 1.0) -> Tensor:
        """The logit of a relaxed sample: its sigmoid nears 0 or 1 as `temperature` falls."""
        noise = self._uniform(shape, self.probs)
        return (self.logits + noise.log() - (-noise).log1p()) / temperature

    def log_prob(self, value: TensorData) -> Tensor:
        _, value = floats(self.probs, value)
        return value * self.probs.log() + (1 - value) * (-self.probs).log1p()

    def cdf(self, value: Tensor) -> Tensor:
        """The probability of at most `value`."""
        return oarlock.where(value < 0, 0.0, oarlock.where(value < 1, 1 - self.probs, 1.0))

    def entropy(self) -> Tensor:
        return -self.log_prob(self.probs)


register_kl(Bernoulli, Bernoulli)(lambda p, q: _two_way_kl(p.probs, q.probs))


class Geometric(Distribution):
    """The number of failures before the first success, whose probability is `probs`."""

    def __init__(self, probs: TensorData) -> None:
        (self.probs,) = floats(probs)
        self._require((self.probs > 0) & (self.probs <= 1), "probs above 0 and up to 1", self.probs)
        super().__init__(self.probs._shape)

    @property
    def mean(self) -> Tensor:
        return 1 / self.probs - 1

    @property
    def variance(self) -> Tensor:
        return self.mean / self.probs

    def rsample(self, shape: Shape = ()) -> Tensor:
        return (self._uniform(shape, self.probs).log() / (-self.probs).log1p()).floor()

    def log_prob(self, value: TensorData) -> Tensor:
        return times_log(value, 1 - self.probs) + self.probs.log()

    def log_pmf(self, k: NumberLike) -> Tensor:
        """The log of the probability of `k` failures."""
        return self.log_prob(k)

    def pmf(self, k: NumberLike) -> Tensor:
        """The probability of `k` failures."""
        return self.prob(k)

    def cdf(self, k: NumberLike) -> Tensor:
        """The probability of at most `k`."""
        return 1 - (1 - self.probs) ** (k + 1)

    def entropy(self) -> Tensor:
        return -self.log_prob(self.mean)


register_kl(Geometric, Geometric)(lambda p, q: _two_way_kl(p.probs, q.probs) / p.probs)


class Binomial(Distribution):
    """The number of successes in `total_count` trials, each of the probability `probs`."""

    def __init__(self, total_count: TensorData, probs: TensorData) -> None:
        self.probs, self.total_count = parameters(probs, total_count)
        self.dtype = self.probs.dtype
        super().__init__(self.probs._shape)

    @property
    def mean(self) -> Tensor:
        return self.total_count * self.probs

    @property
    def variance(self) -> Tensor:
        return self.mean * (1 - self.probs)

    def sample(self, shape: Shape = ()) -> Tensor:
        count, p = (
            x.detach().expand(self._extend_shape(shape)) for x in (self.total_count, self.probs)
        )
        return oarlock.binomial(count, p).astype(self.dtype)

    def log_prob(self, value: TensorData) -> Tensor:
        p, n, wanted = floats(self.probs, self.total_count, value)
        k = oarlock.minimum(wanted, n)
        ways = _log_factorial(n) - _log_factorial(k) - _log_factorial(n - k)
        return oarlock.where(
            wanted > n, -math.inf, ways + times_log(k, p) + times_log(n - k, 1 - p)
        )

    def entropy(self) -> Tensor:
        logs = self.log_prob(_counts(self.total_count.max(), self.probs))
        return -_expected(logs, logs)


@register_kl(Binomial, Binomial)
def _binomials(p: Binomial, q: Binomial) -> Tensor:
    support = _counts(p.total_count.max(), p.probs + q.probs)
    logs = p.log_prob(support)
    return _expected(logs, logs - q.log_prob(support))


class Poisson(Distribution):
    """The number of events in a time in which `rate` are expected."""

    def __init__(self, rate: TensorData) -> None:
        (self.rate,) = floats(rate if isinstance(rate, Tensor) else [rate])
        self.dtype = self.rate.dtype
        super().__init__(self.rate._shape)

    @property
    def mean(self) -> Tensor:
        return self.rate

    variance = mean

    def sample(self, shape: Shape = ()) -> Tensor:
        return oarlock.poisson(self.rate.detach().expand(self._extend_shape(shape)))

    def log_prob(self, value: TensorData) -> Tensor:
        rate, k = floats(self.rate, value)
        return times_log(k, rate) - rate - _log_factorial(k)

    def entropy(self) -> Tensor:
        exact, most = Poisson(self.rate.astype("float64")), self.rate.max()
        logs = exact.log_prob(_counts(most + 30 * most.sqrt() + 30, exact.rate))
        return -_expected(logs, logs).astype(self.dtype)


@register_kl(Poisson, Poisson)
def _poissons(p: Poisson, q: Poisson) -> Tensor:
    return times_log(p.rate, p.rate) - times_log(p.rate, q.rate) - p.rate + q.rate


def _draw_classes(weights: Tensor, shape: Shape) -> Tensor:
    *batch, classes = weights._shape
    drawn = oarlock.multinomial(weights.detach().reshape([-1, classes]), math.prod(shape), True)
    return drawn.transpose([1, 0]).reshape([*shape, *batch])


class Categorical(Distribution):
    """One of the classes along the last axis of `logits`.

    As in Paddle, `sample`, `entropy` and `kl_divergence` take the softmax of `logits`, while
    `probs` and `log_prob` divide them by their sum.
    """

    def __init__(self, logits: TensorData, name: str | None = None) -> None:
        (self.logits,) = floats(logits)
        self.name, self.dtype = name or "Categorical", self.logits.dtype
        super().__init__(self.logits._shape[:-1])

    def _log_softmax(self) -> Tensor:
        return self.logits - self.logits.logsumexp(-1, keepdim=True)

    def sample(self, shape: Shape = ()) -> Tensor:
        return _draw_classes(self._log_softmax().exp(), integers(shape))

    def prob(self, value: Tensor) -> Tensor:  # type: ignore[override]
        """The shares of the classes in `value`, whose last axis lists classes for each row."""
        shares = self.logits / self.logits.sum(-1, keepdim=True)
        if shares.ndim == 1 or value.ndim <= 1:
            return shares[..., value]
        return oarlock.take_along_axis(shares, value, -1)

    probs = prob

    def log_prob(self, value: Tensor) -> Tensor:
        return self.prob(value).log()

    def entropy(self) -> Tensor:
        logs = self._log_softmax().moveaxis(-1, 0)
        return -_expected(logs, logs)


@register_kl(Categorical, Categorical)
def _categoricals(p: Categorical, q: Categorical) -> Tensor:
    first, second = (x.moveaxis(-1, 0) for x in parameters(p._log_softmax(), q._log_softmax()))
    return _expected(first, first - second).unsqueeze(-1)


class Multinomial(Distribution):
    """How often each class comes in `total_count` draws.

    The last axis of `probs` holds the weights of the classes, which are divided by their sum.
    """

    def __init__(self, total_count: int, probs: TensorData) -> None:
        (weights,) = floats(probs)
        if not isinstance(total_count, int) or total_count < 1 or weights.ndim == 0:
            raise InvalidArgument(
                "Multinomial: needs an int of at least 1 and a vector of probabilities, "
                f"got {total_count!r} and shape {weights.shape}"
            )
        self.total_count, self.probs = total_count, weights / weights.sum(-1, keepdim=True)
        super().__init__(weights._shape[:-1], weights._shape[-1:])

    @property
    def mean(self) -> Tensor:
        return self.total_count * self.probs

    @property
    def variance(self) -> Tensor:
        return self.mean * (1 - self.probs)

    def sample(self, shape: Shape = ()) -> Tensor:
        drawn = _draw_classes(self.probs, [self.total_count, *shape]).moveaxis(0, -1)
        counts = oarlock.zeros(self._extend_shape(shape), self.probs.dtype)
        return counts.put_along_axis(
            drawn, oarlock.ones(drawn._shape, counts.dtype), -1, "add", broadcast=False
        )

    def log_prob(self, value: TensorData) -> Tensor:
        p, k = floats(self.probs, value)
        return _log_factorial(k.sum(-1)) + (times_log(k, p) - _log_factorial(k)).sum(-1)

    def entropy(self) -> Tensor:
        k = _counts(self.total_count, self.probs)
        factorials = _expected(
            Binomial(self.total_count, self.probs).log_prob(k), _log_factorial(k)
        )
        return (factorials - times_log(self.mean, self.probs)).sum(-1) - math.lgamma(
            self.total_count + 1
        )
