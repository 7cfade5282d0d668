"""The base of all distributions, and what their formulas share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

import oarlock
from oarlock._core import dtypes
from oarlock._core.context import building
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._typing import TensorData
from oarlock.distribution.kl import kl_divergence, no_formula, register_kl

Shape = Sequence[int]


def floats(*values: Any) -> list[Tensor]:
    """Tensors of one float dtype: that of the first float tensor or array, or else the default."""
    typed = [oarlock.to_tensor(x) if isinstance(x, np.ndarray) else x for x in values]
    kinds = [x._dtype for x in typed if isinstance(x, Tensor)]
    if any(kind.kind == "c" for kind in kinds) or any(isinstance(x, complex) for x in typed):
        raise Unsupported("a distribution needs real parameters, got complex ones")
    dtype = next(filter(dtypes.is_floating, kinds), dtypes.default_float())
    tensors = [x if isinstance(x, Tensor) else oarlock.to_tensor(x, dtype) for x in typed]
    return [x if x._dtype == dtype else x.astype(dtype) for x in tensors]


def parameters(*values: Any) -> list[Tensor]:
    """`floats` of one shape."""
    tensors = floats(*values)
    if all(x._shape == tensors[0]._shape for x in tensors):
        return tensors
    return list(oarlock.broadcast_tensors(tensors))


def epsilon(x: Tensor) -> float:
    return oarlock.finfo(x.dtype).eps


def times_log(x: Any, y: Tensor) -> Tensor:
    """`x * log(y)`, where 0 * log(0) is 0 and has finite gradients."""
    return x * oarlock.where((y == 0) & (x == 0), 1.0, y).log()


def sum_last(x: Tensor, count: int) -> Tensor:
    return x.sum(list(range(-count, 0))) if count else x


class Distribution:
    """A batch of distributions of `batch_shape`, whose values have `event_shape`."""

    def __init__(self, batch_shape: Shape = (), event_shape: Shape = ()) -> None:
        self._batch_shape, self._event_shape = tuple(batch_shape), tuple(event_shape)

    @property
    def batch_shape(self) -> Shape:
        return self._batch_shape

    @property
    def event_shape(self) -> Shape:
        return self._event_shape

    def _lacks(self, what: str) -> NotImplementedError:
        return NotImplementedError(f"{type(self).__name__} has no {what}")

    @property
    def mean(self) -> Tensor:
        raise self._lacks("mean")

    @property
    def variance(self) -> Tensor:
        raise self._lacks("variance")

    @property
    def stddev(self) -> Tensor:
        return self.variance.sqrt()

    def sample(self, shape: Shape = ()) -> Tensor:
        """Values of `shape + batch_shape + event_shape`, without gradients."""
        with oarlock.no_grad():
            drawn = self.rsample(shape)
        drawn._drop_derivatives()
        return drawn

    def rsample(self, shape: Shape = ()) -> Tensor:
        """A sample that is a differentiable function of the parameters."""
        raise self._lacks("differentiable sample")

    def log_prob(self, value: Tensor) -> Tensor:
        """The log of the density, or of the mass, at `value`."""
        raise self._lacks("log_prob")

    def prob(self, value: TensorData) -> Tensor:
        """The density, or the mass, at `value`."""
        return self.log_prob(value).exp()  # type: ignore[arg-type]  # most families take numbers

    probs: Any = prob

    def entropy(self) -> Tensor:
        """The entropy in nats."""
        raise self._lacks("entropy")

    def kl_divergence(self, other: Distribution) -> Tensor:
        """The Kullback-Leibler divergence `KL(self || other)`."""
        return kl_divergence(self, other)

    def _extend_shape(self, sample_shape: Shape) -> list[int]:
        return [*sample_shape, *self._batch_shape, *self._event_shape]

    def _uniform(self, shape: Shape, like: Tensor, seed: int = 0) -> Tensor:
        """Noise strictly between 0 and 1."""
        noise = oarlock.uniform(self._extend_shape(shape), like.dtype, 0, 1, seed)
        return noise.clip(epsilon(like) / 2, 1 - epsilon(like) / 2)

    # Subclasses that users write call these four.

    def _to_tensor(self, *args: Any) -> tuple[Tensor, ...]:
        return tuple(parameters(*args))

    _broadcast_all = _to_tensor

    def _probs_to_logits(self, probs: Tensor, is_binary: bool = False) -> Tensor:
        return probs.log() - (-probs).log1p() if is_binary else probs.log()

    def _logits_to_probs(self, logits: Tensor, is_binary: bool = False) -> Tensor:
        return logits.sigmoid() if is_binary else oarlock.softmax(logits, -1)

    def _require(self, holds: Tensor, needed: str, got: Tensor) -> None:
        """Check a parameter where it has a value, which in a graph it has not."""
        if not building() and not holds._lowest().all():
            values = np.array2string(got.numpy(), threshold=6)
            raise InvalidArgument(f"{type(self).__name__}: needs {needed}, got {values}")


class ExponentialFamily(Distribution):
    """Derives the entropy and the divergence from `_natural_parameters` and `_log_normalizer`."""

    @property
    def _natural_parameters(self) -> Sequence[Tensor]:
        raise self._lacks("_natural_parameters")

    def _log_normalizer(self, *natural: Tensor) -> Tensor:
        raise self._lacks("_log_normalizer")

    @property
    def _mean_carrier_measure(self) -> Any:
        raise self._lacks("_mean_carrier_measure")

    def _tangent(self, targets: Sequence[Any]) -> Tensor:
        """The tangent of the log normalizer at these parameters, evaluated at `targets`."""
        given = self._natural_parameters
        with oarlock.enable_grad():
            natural = [x.clone() for x in given]
            for x in natural:
                x.stop_gradient = False
            value = self._log_normalizer(*natural)
            slopes = oarlock.grad(value.sum(), natural, create_graph=True)
        for slope, x, target in zip(slopes, natural, targets, strict=True):
            value = value + sum_last(slope * (target - x), slope.ndim - value.ndim)
        return value

    def entropy(self) -> Tensor:
        return self._tangent([0] * len(self._natural_parameters)) - self._mean_carrier_measure


@register_kl(ExponentialFamily, ExponentialFamily)
def _bregman(p: ExponentialFamily, q: ExponentialFamily) -> Tensor:
    if type(p) is not type(q):
        raise no_formula(p, q)
    return q._log_normalizer(*q._natural_parameters) - p._tangent(q._natural_parameters)
