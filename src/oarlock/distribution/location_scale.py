"""Distributions that are a standard one, scaled and shifted."""

import math
from typing import Any

import numpy as np

import oarlock
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock.distribution.continuous import standard_gamma
from oarlock.distribution.distribution import Distribution, Shape, parameters
from oarlock.distribution.kl import register_kl

__all__ = ["Cauchy", "Gumbel", "Laplace", "LogNormal", "Normal", "StudentT", "Uniform"]


class _LocationScale(Distribution):
    """A subclass gives the figures and the functions of the standard distribution."""

    _MEAN: Any = 0
    _VARIANCE: Any
    _ENTROPY: Any

    def __init__(self, loc: Any, scale: Any, name: str | None = None) -> None:
        self.loc, self.scale = parameters(loc, scale)
        self.name, self.dtype = name or type(self).__name__, self.loc.dtype
        super().__init__(self.loc._shape)

    def _log_density(self, z: Tensor) -> Tensor:
        raise NotImplementedError

    def _cdf(self, z: Tensor) -> Tensor:
        raise self._lacks("cdf")

    def _icdf(self, p: Tensor) -> Tensor:
        raise self._lacks("icdf")

    def _noise(self, shape: Shape) -> Tensor:
        return self._icdf(self._uniform(shape, self.loc))

    @property
    def mean(self) -> Tensor:
        return self.loc + self._MEAN * self.scale

    @property
    def variance(self) -> Tensor:
        return self._VARIANCE * self.scale**2

    def sample(self, shape: Shape = (), seed: int = 0) -> Tensor:
        if seed:
            raise Unsupported(f"sample: seed must be 0, got {seed}; call paddle.seed instead")
        return super().sample(shape)

    def rsample(self, shape: Shape = ()) -> Tensor:
        return self.loc + self.scale * self._noise(shape)

    def log_prob(self, value: Any) -> Tensor:
        return self._log_density((value - self.loc) / self.scale) - self.scale.log()

    def cdf(self, value: Any) -> Tensor:
        """The probability of at most `value`."""
        return self._cdf((value - self.loc) / self.scale)

    def icdf(self, value: Any) -> Tensor:
        """The inverse of `cdf`."""
        return self.loc + self.scale * self._icdf(parameters(self.loc, value)[1])

    def entropy(self) -> Tensor:
        return self._ENTROPY + self.scale.log()


class Normal(_LocationScale):
    """The Gaussian of mean `loc` and standard deviation `scale`."""

    _VARIANCE, _ENTROPY = 1, 0.5 * math.log(2 * math.pi * math.e)

    def _log_density(self, z: Tensor) -> Tensor:
        return -0.5 * (z * z + math.log(2 * math.pi))

    def _cdf(self, z: Tensor) -> Tensor:
        return 0.5 * (1 + (z / math.sqrt(2)).erf())

    def _icdf(self, p: Tensor) -> Tensor:
        return math.sqrt(2) * (2 * p - 1).erfinv()

    def _noise(self, shape: Shape) -> Tensor:
        return oarlock.randn(self._extend_shape(shape), self.dtype)


class LogNormal(Distribution):
    """The exponential of `Normal(loc, scale)`."""

    def __init__(self, loc: Any, scale: Any) -> None:
        self._base = Normal(loc, scale)
        self.loc, self.scale = self._base.loc, self._base.scale
        super().__init__(self._base.batch_shape)

    @property
    def mean(self) -> Tensor:
        return (self.loc + self.scale**2 / 2).exp()

    @property
    def variance(self) -> Tensor:
        return (self.scale**2).expm1() * self.mean**2

    def rsample(self, shape: Shape = ()) -> Tensor:
        return self._base.rsample(shape).exp()

    def log_prob(self, value: Tensor) -> Tensor:
        return self._base.log_prob(value.log()) - value.log()

    def entropy(self) -> Tensor:
        return self._base.entropy() + self.loc


@register_kl(Normal, Normal)
@register_kl(LogNormal, LogNormal)
def _normals(p: Normal, q: Normal) -> Tensor:
    ratio = p.scale / q.scale
    return 0.5 * (ratio**2 + ((p.loc - q.loc) / q.scale) ** 2 - 1) - ratio.log()


class Uniform(_LocationScale):
    """Equal density from `low` up to `high`."""

    _MEAN, _VARIANCE, _ENTROPY = 0.5, 1 / 12, 0

    def __init__(self, low: Any, high: Any, name: str | None = None) -> None:
        self.low, self.high = parameters(low, high)
        super().__init__(self.low, self.high - self.low, name)

    def _log_density(self, z: Tensor) -> Tensor:
        return ((z >= 0) & (z < 1)).astype(z.dtype).log()

    def _cdf(self, z: Tensor) -> Tensor:
        return z.clip(0, 1)

    def _icdf(self, p: Tensor) -> Tensor:
        return p


@register_kl(Uniform, Uniform)
def _uniforms(p: Uniform, q: Uniform) -> Tensor:
    return oarlock.where((q.low <= p.low) & (p.high <= q.high), (q.scale / p.scale).log(), math.inf)


class Laplace(_LocationScale):
    """A density that falls exponentially to both sides of `loc`."""

    _VARIANCE, _ENTROPY = 2, 1 + math.log(2)

    def _log_density(self, z: Tensor) -> Tensor:
        return -z.abs() - math.log(2)

    def _cdf(self, z: Tensor) -> Tensor:
        side = 1 - 2 * (z < 0).astype(z.dtype)
        return 0.5 - 0.5 * side * (-side * z).expm1()

    def _icdf(self, p: Tensor) -> Tensor:
        side = 1 - 2 * (p < 0.5).astype(p.dtype)
        return -side * (side * (1 - 2 * p)).log1p()


@register_kl(Laplace, Laplace)
def _laplaces(p: Laplace, q: Laplace) -> Tensor:
    ratio, distance = p.scale / q.scale, (p.loc - q.loc).abs()
    return ratio * (-distance / p.scale).exp() + distance / q.scale - ratio.log() - 1


class Cauchy(_LocationScale):
    """A bell of half width `scale`, with tails so heavy that it has no mean."""

    _ENTROPY = math.log(4 * math.pi)

    @property
    def mean(self) -> Tensor:
        raise ValueError("Cauchy: has no mean and no variance")

    variance = mean

    def _log_density(self, z: Tensor) -> Tensor:
        return -(z * z).log1p() - math.log(math.pi)

    def _cdf(self, z: Tensor) -> Tensor:
        return z.atan() / math.pi + 0.5

    def _icdf(self, p: Tensor) -> Tensor:
        return (math.pi * (p - 0.5)).tan()


@register_kl(Cauchy, Cauchy)
def _cauchys(p: Cauchy, q: Cauchy) -> Tensor:
    return (((p.scale + q.scale) ** 2 + (p.loc - q.loc) ** 2) / (4 * p.scale * q.scale)).log()


class Gumbel(_LocationScale):
    """The distribution of the greatest of many values."""

    _MEAN, _VARIANCE, _ENTROPY = np.euler_gamma, math.pi**2 / 6, 1 + np.euler_gamma

    def _log_density(self, z: Tensor) -> Tensor:
        return -z - (-z).exp()

    def _cdf(self, z: Tensor) -> Tensor:
        return (-(-z).exp()).exp()

    def _icdf(self, p: Tensor) -> Tensor:
        return -(-p.log()).log()


class StudentT(_LocationScale):
    """Student's t with `df` degrees of freedom."""

    def __init__(self, df: Any, loc: Any, scale: Any, name: str | None = None) -> None:
        self.df, loc, scale = parameters(df, loc, scale)
        super().__init__(loc, scale, name)
        self._require(self.df > 0, "df above 0", self.df)
        self._require(scale > 0, "scale above 0", scale)

    @property
    def mean(self) -> Tensor:
        return oarlock.where(self.df > 1, self.loc, math.nan)

    @property
    def variance(self) -> Tensor:
        finite = self.scale**2 * self.df / oarlock.where(self.df > 2, self.df - 2, 1.0)
        return oarlock.where(self.df > 1, oarlock.where(self.df > 2, finite, math.inf), math.nan)

    def _log_normalizer(self) -> Tensor:
        return (
            0.5 * (math.pi * self.df).log() + (self.df / 2).lgamma() - ((self.df + 1) / 2).lgamma()
        )

    def _log_density(self, z: Tensor) -> Tensor:
        return -(self.df + 1) / 2 * (z * z / self.df).log1p() - self._log_normalizer()

    def _noise(self, shape: Shape) -> Tensor:
        half = (self.df / 2).expand(self._extend_shape(shape))
        return oarlock.randn(half._shape, self.dtype) * (half / standard_gamma(half)).sqrt()

    def entropy(self) -> Tensor:
        half = (self.df + 1) / 2
        return (
            self.scale.log()
            + self._log_normalizer()
            + half * (half.digamma() - (half - 0.5).digamma())
        )
