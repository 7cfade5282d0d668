"""Distributions that are a standard one, scaled and shifted."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

import oarlock
from oarlock import _ops as ops
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._typing import TensorData
from oarlock.distribution.composed import TransformedDistribution
from oarlock.distribution.continuous import standard_gamma
from oarlock.distribution.distribution import Distribution, Shape, floats, parameters
from oarlock.distribution.kl import register_kl
from oarlock.distribution.transform import ExpTransform
from oarlock.tensor.random import gaussian

__all__ = ["Cauchy", "Gumbel", "Laplace", "LogNormal", "Normal", "StudentT", "Uniform"]


class _LocationScale(Distribution):
    """A subclass gives the figures and the functions of the standard distribution."""

    _MEAN: Any = 0
    _VARIANCE: Any
    _ENTROPY: Any
    _SAMPLE_HAS_GRADIENT = False  # as in Paddle, where it depends on the family

    def __init__(self, loc: TensorData, scale: TensorData, name: str | None = None) -> None:
        self.loc, self.scale = parameters(loc, scale)
        self.name, self.dtype = name or type(self).__name__, self.loc.dtype
        super().__init__(self.loc._shape)

    def _log_density(self, z: Tensor) -> Tensor:
        raise NotImplementedError

    def _cdf(self, z: Tensor) -> Tensor:
        raise self._lacks("cdf")

    def _icdf(self, p: Tensor) -> Tensor:
        raise self._lacks("icdf")

    def _noise(self, shape: Shape, seed: int = 0) -> Tensor:
        return self._icdf(self._uniform(shape, self.loc, seed))

    def _standardised(self, value: Any) -> Tensor:
        return (floats(self.loc, value)[1] - self.loc) / self.scale

    @property
    def mean(self) -> Tensor:
        return self.loc + self._MEAN * self.scale

    @property
    def variance(self) -> Tensor:
        return self._VARIANCE * self.scale**2

    def sample(self, shape: Shape = (), seed: int = 0) -> Tensor:
        """Values of `shape + batch_shape`. A `seed` other than 0 gives the same noise each time.

        As in Paddle, those of `Normal`, `Uniform` and `StudentT` have gradients.
        """
        out = self.loc + self.scale * self._noise(shape, seed)
        return out if self._SAMPLE_HAS_GRADIENT else out.detach()

    def rsample(self, shape: Shape = ()) -> Tensor:
        return self.loc + self.scale * self._noise(shape)

    def log_prob(self, value: TensorData) -> Tensor:
        return self._log_density(self._standardised(value)) - self.scale.log()

    def cdf(self, value: TensorData) -> Tensor:
        """The probability of at most `value`."""
        return self._cdf(self._standardised(value))

    def icdf(self, value: TensorData) -> Tensor:
        """The quantile of the probability `value`: the inverse of `cdf`."""
        return self.loc + self.scale * self._icdf(parameters(self.loc, value)[1])

    def entropy(self) -> Tensor:
        return self._ENTROPY + self.scale.log()


class Normal(_LocationScale):
    """The Gaussian of mean `loc` and standard deviation `scale`.

    With a complex `loc`, the real and the imaginary part each have half of the variance.
    """

    _VARIANCE, _SAMPLE_HAS_GRADIENT = 1, True
    _parts = 1  # real numbers in one value

    def __init__(self, loc: TensorData, scale: TensorData, name: str | None = None) -> None:
        listed = np.iscomplexobj(loc) if not isinstance(loc, Tensor) else False
        loc = oarlock.to_tensor(loc) if listed else loc
        if not (isinstance(loc, Tensor) and loc.is_complex()):
            super().__init__(loc, scale, name)
            return
        super().__init__(loc.real(), scale, name)
        self.loc, self.dtype, self._parts = loc.expand(self.batch_shape), loc.dtype, 2

    def log_prob(self, value: TensorData) -> Tensor:
        if self._parts == 1:
            return super().log_prob(value)
        z = (value - self.loc) / self.scale
        return -z * z.conj() - (math.pi * self.variance).log()

    def entropy(self) -> Tensor:
        constant = math.log(2 / self._parts * math.pi * math.e) / 2
        return self._parts * (constant + self.scale.log())

    def _log_density(self, z: Tensor) -> Tensor:
        return -0.5 * (z * z + math.log(2 * math.pi))

    def _cdf(self, z: Tensor) -> Tensor:
        return 0.5 * (1 + (z / math.sqrt(2)).erf())

    def _icdf(self, p: Tensor) -> Tensor:
        return math.sqrt(2) * (2 * p - 1).erfinv()

    def _noise(self, shape: Shape, seed: int = 0) -> Tensor:
        return gaussian(self._extend_shape(shape), seed=seed, dtype=self.dtype)


class LogNormal(TransformedDistribution):
    """The exponential of `Normal(loc, scale)`."""

    def __init__(self, loc: TensorData, scale: TensorData) -> None:
        base = Normal(loc, scale)
        self.loc, self.scale = base.loc, base.scale
        super().__init__(base, [ExpTransform()])

    @property
    def mean(self) -> Tensor:
        return (self.loc + self.scale**2 / 2).exp()

    @property
    def variance(self) -> Tensor:
        return (self.scale**2).expm1() * self.mean**2

    def entropy(self) -> Tensor:
        return self._base.entropy() + self.loc


@register_kl(Normal, Normal)
def _normals(p: Normal, q: Normal) -> Tensor:
    if p._parts != q._parts:
        raise InvalidArgument("kl_divergence: needs two real or two complex Normal distributions")
    ratio, z = p.scale / q.scale, (p.loc - q.loc) / q.scale
    return p._parts * (0.5 * (ratio**2 + z * ops.conj(z) - 1) - ratio.log())


register_kl(LogNormal, LogNormal)(lambda p, q: _normals(p._base, q._base))


class Uniform(_LocationScale):
    """Equal density between `low` and `high`, and none at either."""

    _MEAN, _VARIANCE, _ENTROPY = 0.5, 1 / 12, 0
    _SAMPLE_HAS_GRADIENT = True

    def __init__(self, low: TensorData, high: TensorData, name: str | None = None) -> None:
        self.low, self.high = parameters(low, high)
        super().__init__(self.low, self.high - self.low, name)

    def _log_density(self, z: Tensor) -> Tensor:
        return ((z > 0) & (z < 1)).astype(z.dtype).log()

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

    def sample(self, shape: Shape = (), name: str | None = None, *, seed: int = 0) -> Tensor:  # type: ignore[override]
        return super().sample(shape, seed)

    def rsample(self, shape: Shape = (), name: str | None = None) -> Tensor:
        return super().rsample(shape)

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

    _SAMPLE_HAS_GRADIENT = True

    def __init__(
        self, df: TensorData, loc: TensorData, scale: TensorData, name: str | None = None
    ) -> None:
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

    def _noise(self, shape: Shape, seed: int = 0) -> Tensor:
        if seed:
            raise Unsupported(f"StudentT: seed must be 0, got {seed}; call paddle.seed instead")
        half = (self.df / 2).expand(self._extend_shape(shape))
        return oarlock.randn(half._shape, self.dtype) * (half / standard_gamma(half)).sqrt()

    def entropy(self) -> Tensor:
        half = (self.df + 1) / 2
        return (
            self.scale.log()
            + self._log_normalizer()
            + half * (half.digamma() - (half - 0.5).digamma())
        )
