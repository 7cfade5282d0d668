"""Distributions made from another."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock.distribution.distribution import Distribution, Shape, sum_last
from oarlock.distribution.kl import kl_divergence, no_formula, register_kl
from oarlock.distribution.transform import ChainTransform, Transform

__all__ = ["Independent", "TransformedDistribution"]


def _check_base(base: Any, caller: str) -> None:
    if not isinstance(base, Distribution):
        raise TypeError(f"{caller}: needs a distribution, got {type(base).__name__}")


class Independent(Distribution):
    """`base`, with the last axes of its batch counted as part of one event."""

    def __init__(self, base: Distribution, reinterpreted_batch_rank: int) -> None:
        _check_base(base, "Independent")
        kept = len(base.batch_shape) - reinterpreted_batch_rank
        if kept < 0 or reinterpreted_batch_rank < 1:
            raise InvalidArgument(
                f"Independent: needs a rank from 1 to {len(base.batch_shape)}, "
                f"got {reinterpreted_batch_rank}"
            )
        self._base, self._rank = base, reinterpreted_batch_rank
        super().__init__(base.batch_shape[:kept], (*base.batch_shape[kept:], *base.event_shape))

    @property
    def mean(self) -> Tensor:
        return self._base.mean

    @property
    def variance(self) -> Tensor:
        return self._base.variance

    def sample(self, shape: Shape = ()) -> Tensor:
        return self._base.sample(shape)

    def rsample(self, shape: Shape = ()) -> Tensor:
        """A differentiable sample of the base."""
        return self._base.rsample(shape)

    def log_prob(self, value: Tensor) -> Tensor:
        return sum_last(self._base.log_prob(value), self._rank)

    def entropy(self) -> Tensor:
        return sum_last(self._base.entropy(), self._rank)


@register_kl(Independent, Independent)
def _independents(p: Independent, q: Independent) -> Tensor:
    if p._rank != q._rank:
        raise no_formula(p, q)
    return sum_last(kl_divergence(p._base, q._base), p._rank)


class TransformedDistribution(Distribution):
    """The values of `base`, passed through each of `transforms`."""

    def __init__(self, base: Distribution, transforms: Sequence[Transform]) -> None:
        _check_base(base, "TransformedDistribution")
        self._base, self._transforms, self._chain = base, transforms, ChainTransform(transforms)
        (takes, gives), given = self._chain._ranks, (*base.batch_shape, *base.event_shape)
        if len(given) < takes:
            raise InvalidArgument(
                f"TransformedDistribution: needs values of {takes} axes, got shape {list(given)}"
            )
        self._rank = max(takes, len(base.event_shape))  # of an event, before the transforms
        shape = self._chain.forward_shape(given)
        split = len(shape) - (gives + self._rank - takes)
        super().__init__(shape[:split], shape[split:])

    def sample(self, shape: Shape = ()) -> Tensor:
        return self._chain.forward(self._base.sample(shape))

    def rsample(self, shape: Shape = ()) -> Tensor:
        """A differentiable sample of the base, transformed."""
        return self._chain.forward(self._base.rsample(shape))

    def log_prob(self, value: Tensor) -> Tensor:
        x = self._chain.inverse(value)
        stretch = self._chain._log_det_of_events(x, self._rank)
        return sum_last(self._base.log_prob(x), self._rank - len(self._base.event_shape)) - stretch
