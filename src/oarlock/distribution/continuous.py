"""Distributions on the positive numbers and on the unit interval."""

from __future__ import annotations

from typing import Any

import oarlock
from oarlock._core.tensor import Tensor
from oarlock._typing import TensorData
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

__all__ = ["Beta", "Chi2", "ContinuousBernoulli", "Dirichlet", "Exponential", "Gamma"]


def standard_gamma(concentration: Tensor) -> Tensor:
    """Gamma samples of rate 1, with the derivatives that they have at a fixed quantile."""
    least = oarlock.finfo(concentration.dtype).tiny
    drawn = oarlock.standard_gamma(concentration.detach()).clip(min=least)
    if concentration.stop_gradient or not oarlock.is_grad_enabled():
        return drawn
    a, x = concentration.astype("float64"), drawn.astype("float64")
    quantile = oarlock.gammainc(a.detach(), x)
    # Newton's steps do not move a root, and k of them give it 2**k - 1 right derivatives.
    for _ in range(2):
        density = ((a - 1) * x.log() - x - a.lgamma()).exp()
        x = x - (oarlock.gammainc(a, x) - quantile) / density
    return x.astype(concentration.dtype)


class Gamma(ExponentialFamily):
    """A density in proportion to `x ** (concentration - 1) * exp(-rate * x)`."""

    def __init__(self, concentration: TensorData, rate: TensorData) -> None:
        self.concentration, self.rate = parameters(concentration, rate)
        self.dtype = self.rate.dtype
        super().__init__(self.rate._shape)

    @property
    def mean(self) -> Tensor:
        return self.concentration / self.rate

    @property
    def variance(self) -> Tensor:
        return self.concentration / self.rate**2

    def rsample(self, shape: Shape = ()) -> Tensor:
        return standard_gamma(self.concentration.expand(self._extend_shape(shape))) / self.rate

    def log_prob(self, value: TensorData) -> Tensor:
        a, rate, x = floats(self.concentration, self.rate, value)
        return a * rate.log() + times_log(a - 1, x) - rate * x - a.lgamma()

    def entropy(self) -> Tensor:
        a = self.concentration
        return a - self.rate.log() + a.lgamma() + (1 - a) * a.digamma()


@register_kl(Gamma, Gamma)
def _gammas(p: Gamma, q: Gamma) -> Tensor:
    a, b, ratio = p.concentration, q.concentration, q.rate / p.rate
    return (a - b) * a.digamma() + b.lgamma() - a.lgamma() - b * ratio.log() + a * (ratio - 1)


class Chi2(Gamma):
    """The sum of the squares of `df` standard normal values."""

    def __init__(self, df: TensorData) -> None:
        (self.df,) = floats(df)
        self._require(self.df > 0, "df above 0", self.df)
        super().__init__(self.df / 2, 0.5)


class Exponential(Gamma):
    """The waiting time for an event that comes at `rate`."""

    def __init__(self, rate: TensorData) -> None:
        super().__init__(1, rate)

    def rsample(self, shape: Shape = ()) -> Tensor:
        return self.icdf(self._uniform(shape, self.rate))

    def log_prob(self, value: TensorData) -> Tensor:
        return self.rate.log() - self.rate * value

    def entropy(self) -> Tensor:
        return 1 - self.rate.log()

    def cdf(self, value: TensorData) -> Tensor:
        """The probability of at most `value`."""
        return -(-self.rate * value).expm1()

    def icdf(self, value: TensorData) -> Tensor:
        """The quantile of the probability `value`: the inverse of `cdf`."""
        return -(-floats(self.rate, value)[1]).log1p() / self.rate


def _log_beta(concentration: Tensor) -> Tensor:
    return concentration.lgamma().sum(-1) - concentration.sum(-1).lgamma()


class Dirichlet(ExponentialFamily):
    """Vectors of shares that add up to 1, along the last axis of `concentration`."""

    def __init__(self, concentration: TensorData) -> None:
        (self.concentration,) = floats(concentration)
        shape = self.concentration._shape
        if not shape or shape[-1] == 0:
            raise ValueError(
                f"Dirichlet: needs a vector of concentrations, got shape {list(shape)}"
            )
        super().__init__(shape[:-1], shape[-1:])

    @property
    def mean(self) -> Tensor:
        return self.concentration / self.concentration.sum(-1, keepdim=True)

    @property
    def variance(self) -> Tensor:
        return self.mean * (1 - self.mean) / (self.concentration.sum(-1, keepdim=True) + 1)

    def rsample(self, shape: Shape = ()) -> Tensor:
        # Gamma(a) is Gamma(a + 1) * U ** (1 / a). As logs, the samples of a small a do not vanish.
        a = self.concentration.expand(self._extend_shape(shape))
        logs = standard_gamma(a + 1).log() + self._uniform(shape, a).log() / a
        shares = (logs - logs.logsumexp(-1, keepdim=True)).exp()
        return shares.clip(oarlock.finfo(a.dtype).tiny, 1 - epsilon(a) / 2)

    def log_prob(self, value: Tensor) -> Tensor:
        return times_log(self.concentration - 1, value).sum(-1) - _log_beta(self.concentration)

    def _mean_logs(self) -> Tensor:
        return self.concentration.digamma() - self.concentration.sum(-1, keepdim=True).digamma()

    def entropy(self) -> Tensor:
        return _log_beta(self.concentration) - ((self.concentration - 1) * self._mean_logs()).sum(
            -1
        )


@register_kl(Dirichlet, Dirichlet)
def _dirichlets(p: Dirichlet, q: Dirichlet) -> Tensor:
    a, b = p.concentration, q.concentration
    return _log_beta(b) - _log_beta(a) + ((a - b) * p._mean_logs()).sum(-1)


class Beta(ExponentialFamily):
    """A density in proportion to `x ** (alpha - 1) * (1 - x) ** (beta - 1)`."""

    def __init__(self, alpha: TensorData, beta: TensorData) -> None:
        self.alpha, self.beta = parameters(alpha, beta)
        self._dirichlet = Dirichlet(oarlock.stack([self.alpha, self.beta], -1))
        super().__init__(self.alpha._shape)

    @property
    def mean(self) -> Tensor:
        return self._dirichlet.mean[..., 0]

    @property
    def variance(self) -> Tensor:
        return self._dirichlet.variance[..., 0]

    def rsample(self, shape: Shape = ()) -> Tensor:
        return self._dirichlet.rsample(shape)[..., 0]

    def log_prob(self, value: TensorData) -> Tensor:
        _, x = floats(self.alpha, value)
        return self._dirichlet.log_prob(oarlock.stack([x, 1 - x], -1))

    def entropy(self) -> Tensor:
        return self._dirichlet.entropy()


register_kl(Beta, Beta)(lambda p, q: _dirichlets(p._dirichlet, q._dirichlet))


class ContinuousBernoulli(Distribution):
    """A density from 0 to 1 in proportion to `probs ** x * (1 - probs) ** (1 - x)`.

    Between `lims`, where the closed forms divide by nearly 0, series take their place.
    """

    def __init__(self, probs: TensorData, lims: tuple[float, float] = (0.499, 0.501)) -> None:
        (p,) = floats(probs if isinstance(probs, Tensor) else [probs])
        self.probs, self.lims, self.dtype = p.clip(epsilon(p), 1 - epsilon(p)), lims, p.dtype
        self._logits = self.probs.log() - (-self.probs).log1p()
        self._central = (self.probs > lims[0]) & (self.probs <= lims[1])
        super().__init__(p._shape)

    def _either(self, series: Any, closed: Any) -> Tensor:
        """One of two functions of the logits. The closed one cancels digits, so it gets float64."""
        safe = oarlock.where(self._central, 1.0, self._logits).astype("float64")
        return oarlock.where(self._central, series(self._logits), closed(safe).astype(self.dtype))

    def _log_normalizer(self) -> Tensor:
        return self._either(lambda t: t / 2 + t * t / 24, lambda t: (t.expm1() / t).log())

    @property
    def mean(self) -> Tensor:
        return self._either(
            lambda t: 0.5 + t / 12 - t**3 / 720, lambda t: -1 / (-t).expm1() - 1 / t
        )

    @property
    def variance(self) -> Tensor:
        return self._either(
            lambda t: 1 / 12 - t * t / 240, lambda t: t**-2 - (2 * (t / 2).sinh()) ** -2
        )

    def rsample(self, shape: Shape = ()) -> Tensor:
        return self.icdf(self._uniform(shape, self.probs))

    def log_prob(self, value: TensorData) -> Tensor:
        return self._logits * value - self._log_normalizer()

    def cdf(self, value: Tensor) -> Tensor:
        """The probability of at most `value`."""
        x = value.clip(0, 1)
        return self._either(
            lambda t: x - t * x * (1 - x) / 2, lambda t: (t * x).expm1() / t.expm1()
        )

    def icdf(self, value: Tensor) -> Tensor:
        """The quantile of the probability `value`: the inverse of `cdf`."""
        u = value
        return self._either(
            lambda t: u + t * u * (1 - u) / 2, lambda t: (u * t.expm1()).log1p() / t
        )

    def entropy(self) -> Tensor:
        return -self.log_prob(self.mean)


@register_kl(ContinuousBernoulli, ContinuousBernoulli)
def _continuous_bernoullis(p: ContinuousBernoulli, q: ContinuousBernoulli) -> Tensor:
    return p.log_prob(p.mean) - q.log_prob(p.mean)
