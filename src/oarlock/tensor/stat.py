"""Spread, medians and quantiles.

Shared arguments:
    x: A tensor of any shape.
    axis: The axis or axes to reduce, of which negative ones count from the end. None means all.
    unbiased: Whether to divide by n - 1, for n elements, rather than by n.
    mode: What an even count gives: "avg" the mean of the middle two, and "min" the lower one.
    q: A fraction from 0 to 1, or several, which make a new first axis. 0.5 is the median.
    interpolation: What a quantile between two elements gives: "linear", "lower", "higher",
        "midpoint" or "nearest".
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.history import detach
from oarlock._backends.arrays import is_narrow_float
from oarlock._core import dtypes
from oarlock._core.sizes import Shape, larger
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._fused.chains import Chained, squares
from oarlock._ops import discrete, ordering
from oarlock._typing import IntsLike, NumberLike
from oarlock.tensor._arguments import axes_of
from oarlock.tensor._methods import method
from oarlock.tensor._spellings import spellings
from oarlock.tensor.math import lerp
from oarlock.tensor.search import Picked

__all__ = ["median", "nanmedian", "nanquantile", "quantile", "std", "var"]


@Chained
def _deviations(x: Tensor, mean: Tensor) -> Tensor:
    return squares(x - mean)


def _variance(x: Tensor, axes: Shape, correction: float, keepdim: bool) -> Tensor:
    """In at least float32."""
    x = ops.cast(x, dtypes.FLOAT32) if is_narrow_float(x._dtype) else ops.floating(x)
    mean = ops.mean(x, axes=axes, keepdim=True)
    total = _deviations.sum(x, mean, axes=axes, keepdim=keepdim)
    return total / larger(math.prod(x._shape[axis] for axis in axes) - correction, 0)  # type: ignore[arg-type]


def _narrowed(result: Tensor, x: Tensor) -> Tensor:
    return ops.cast(result, x._dtype) if is_narrow_float(x._dtype) else result


@method
def var(
    x: Tensor,
    axis: IntsLike | None = None,
    unbiased: bool | None = None,
    keepdim: bool = False,
    name: str | None = None,
    *,
    correction: float = 1,
) -> Tensor:
    """The variance over `axis`, or over all. By default it divides by n - 1, for n elements.

    Args:
        unbiased: True divides by n - 1, and False by n. Give this or `correction`.
        correction: What is taken off n before dividing.

    Returns:
        A tensor with the shape of `x`, less the reduced axes.

    Example:
        >>> x = paddle.to_tensor([1.0, 3.0])
        >>> x.var().item(), x.var(unbiased=False).item()
        (2.0, 1.0)
    """
    if unbiased is not None and correction != 1:
        raise InvalidArgument("var: needs either unbiased or correction, got both")
    correction = correction if unbiased is None else int(unbiased)
    return _narrowed(_variance(x, axes_of(axis, x.ndim, "var"), correction, keepdim), x)


@method
def std(
    x: Tensor,
    axis: IntsLike | None = None,
    unbiased: bool = True,
    keepdim: bool = False,
    name: str | None = None,
) -> Tensor:
    """The standard deviation: the square root of `var`. Where it is zero, so is its gradient."""
    variance = _variance(x, axes_of(axis, x.ndim, "std"), int(unbiased), keepdim)
    flat = variance == 0
    return _narrowed(ops.where(flat, 0, ops.sqrt(ops.where(flat, 1, variance))), x)


class _Ranking:
    """The elements over some axes, moved into one last axis and ranked along it."""

    def __init__(self, x: Tensor, axis: Any, keepdim: bool, skip_nan: bool, caller: str) -> None:
        axes = axes_of(axis, x.ndim, caller)
        others = [at for at in range(x.ndim) if at not in axes]
        kept, size = [x._shape[at] for at in others], math.prod(x._shape[at] for at in axes)
        self.shape = [1 if at in axes else n for at, n in enumerate(x._shape)] if keepdim else kept
        self.rows = ops.reshape(ops.transpose(x, perm=(*others, *axes)), shape=(*kept, size))
        if size == 0:  # the median of nothing is NaN
            dtype = dtypes.with_number(x._dtype, math.nan)
            nothing = ops.sum_(ops.cast(self.rows, dtype), axes=(len(kept),), keepdim=True)
            self.rows, size = nothing + math.nan, 1
        self.axis = len(kept)
        self.order = ordering.argsort(self.rows, axis=self.axis)
        is_number = ops.cast(~discrete.isnan(self.rows), dtypes.INT64)
        self.numbers = ops.sum_(is_number, axes=(self.axis,), keepdim=True)
        self.last = ops.maximum(self.numbers - 1, 0)
        self.spoiled = False if skip_nan else self.numbers < size

    def at(self, rank: Tensor) -> Picked:
        """The elements of these ranks, or the first NaN of a row that one spoils."""
        rank = ops.where(self.spoiled, self.numbers, rank)
        indices = ordering.take_along(self.order, rank, self.axis)
        return Picked(ordering.take_along(self.rows, indices, self.axis), indices)

    def shaped(self, result: Tensor) -> Tensor:
        return ops.reshape(result, shape=tuple(self.shape))


def _median(ranking: _Ranking, mode: str, with_index: bool, dtype: np.dtype) -> Any:
    if mode not in ("avg", "min"):
        raise InvalidArgument(f"median: mode must be 'avg' or 'min', got {mode!r}")
    lower = Picked(*map(ranking.shaped, ranking.at(ranking.last // 2)))
    if mode == "min":
        return lower if with_index else lower.values
    upper = ranking.shaped(ranking.at((ranking.last + 1) // 2).values)
    return ops.cast(lower.values, dtype) / 2 + ops.cast(upper, dtype) / 2


@method
@spellings(alias_defaults={"mode": "min"})
def median(
    x: Tensor,
    axis: IntsLike | None = None,
    keepdim: bool = False,
    mode: str = "avg",
    name: str | None = None,
) -> Any:
    """The median over `axis`, or over all. It is NaN if any element is.

    With `mode="min"` and an axis, it returns the pair of values and indices. A call with PyTorch's
    keywords, such as `dim`, has that mode by default.
    """
    dtype = dtypes.FLOAT64 if x._dtype == dtypes.FLOAT64 else dtypes.FLOAT32
    return _median(_Ranking(x, axis, keepdim, False, "median"), mode, axis is not None, dtype)


@method
def nanmedian(
    x: Tensor,
    axis: IntsLike | None = None,
    keepdim: bool = False,
    mode: str = "avg",
    name: str | None = None,
) -> Any:
    """`median` of the elements that are not NaN. That of integers is truncated."""
    if not x.stop_gradient:  # a row of NaN alone gets no gradient
        x = ops.where(discrete.isnan(x), detach(x), x)
    ranking = _Ranking(x, axis, keepdim, True, "nanmedian")
    if dtypes.is_inexact(x._dtype) or mode == "min":
        return _median(ranking, mode, isinstance(axis, int | np.integer), x._dtype)
    return ops.cast(_median(ranking, mode, False, dtypes.FLOAT64), x._dtype)


_INTERPOLATIONS = ("linear", "lower", "higher", "midpoint", "nearest")


def _quantile(ranking: _Ranking, q: Any, interpolation: str) -> Tensor:
    if interpolation not in _INTERPOLATIONS:
        raise InvalidArgument(
            f"quantile: interpolation must be one of {_INTERPOLATIONS}, got {interpolation!r}"
        )
    if not isinstance(q, Tensor):
        if not np.size(q) or not all(0 <= each <= 1 for each in np.ravel(q)):
            raise InvalidArgument(f"quantile: needs at least one q, each in [0, 1], got {q}")
        q = ops.from_array(value=np.array(q, dtypes.FLOAT64))
    if q.ndim > 1:
        raise InvalidArgument(f"quantile: q must be a number or a vector, got {list(q._shape)}")
    position = ops.cast(q, dtypes.FLOAT64) * ranking.last
    # A q outside [0, 1] must fail as an index, rather than count from the end.
    position = ops.where((q < 0) | (q > 1), ranking.rows._shape[-1], position)

    def value(rounding: Any) -> Tensor:
        return ranking.at(ops.cast(rounding(position), dtypes.INT64)).values

    exact = {"lower": ops.floor, "higher": discrete.ceil, "nearest": discrete.rint}
    if interpolation in exact:
        out = value(exact[interpolation])
    else:
        below, above = ops.floating(value(ops.floor)), ops.floating(value(discrete.ceil))
        weight = 0.5 if interpolation == "midpoint" else ops.cast(position % 1, below._dtype)
        out = ops.where(discrete.isinf(below) & (below == above), below, lerp(below, above, weight))
    several = () if q._shape in ((), (1,)) else q._shape
    return ops.reshape(ops.move_axis(out, -1, 0), shape=(*several, *ranking.shape))


@method
def quantile(
    x: Tensor,
    q: NumberLike | Sequence[float] | np.ndarray,
    axis: IntsLike | None = None,
    keepdim: bool = False,
    interpolation: str = "linear",
    name: str | None = None,
) -> Tensor:
    """The quantiles over `axis`, or over all. They are NaN if any element is."""
    return _quantile(_Ranking(x, axis, keepdim, False, "quantile"), q, interpolation)


@method
def nanquantile(
    x: Tensor,
    q: NumberLike | Sequence[float] | np.ndarray,
    axis: IntsLike | None = None,
    keepdim: bool = False,
    interpolation: str = "linear",
) -> Tensor:
    """`quantile` of the elements that are not NaN."""
    return _quantile(_Ranking(x, axis, keepdim, True, "nanquantile"), q, interpolation)
