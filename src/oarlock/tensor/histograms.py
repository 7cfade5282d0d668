"""Counting elements into bins.

Shared arguments:
    bins: The number of bins, which have one width.
    min, max: An outer edge. If both are 0, the extremes of `input` serve.
    density: Whether the counts are scaled so that their integral over all bins is 1.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.history import detach
from oarlock._core import dtypes
from oarlock._core.sizes import differ, known, smaller
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, UnsupportedDtype
from oarlock._ops import ordering
from oarlock._typing import IntLike, NumberLike
from oarlock.tensor._arguments import integer
from oarlock.tensor._methods import method

__all__ = ["bincount", "histogram", "histogram_bin_edges", "histogramdd"]


def _weights(weights: Tensor | None, shape: tuple[int, ...], caller: str) -> Tensor:
    """One weight for each element, as a vector; by default 1."""
    if weights is None:
        return ops.constant([1])
    if differ(weights._shape, shape):
        got = list(weights._shape)
        raise InvalidArgument(f"{caller}: the weights need shape {list(shape)}, got {got}")
    return ops.reshape(weights, shape=(-1,))


@method
def bincount(
    x: Tensor, weights: Tensor | None = None, minlength: IntLike = 0, name: str | None = None
) -> Tensor:
    """How often each of 0, 1, 2 and so on occurs in `x`.

    Args:
        x: A vector of integers from zero up.
        weights: What each element adds to its count in place of 1, in the shape of `x`.
        minlength: The least length of the result, which otherwise ends at the largest element.
    """
    if x._dtype.kind not in "iu":
        raise UnsupportedDtype(f"bincount: needs integers, got {x._dtype}")
    at_least = integer(minlength)
    if x.ndim != 1 or (known(at_least) and at_least < 0):
        raise InvalidArgument(
            f"bincount: needs a vector and minlength >= 0, got {list(x._shape)} and {at_least}"
        )
    bins = integer(ordering.bin_count(x, at_least=at_least))
    if weights is not None and not dtypes.is_inexact(weights._dtype):
        weights = ops.cast(weights, dtypes.FLOAT64)
    return ops.scatter_add(_weights(weights, x._shape, "bincount"), x, shape=(bins,))


def _points(x: Tensor, shape: tuple[int, ...]) -> Tensor:
    return ops.reshape(ops.cast(detach(x), dtypes.FLOAT64), shape=shape)


def _span(points: Tensor, limits: Any, bins: int, margin: float) -> tuple[Tensor, Tensor]:
    """The outer edges: `limits`, or else the extremes. Equal ones move apart by `margin`."""
    if bins < 1:
        raise InvalidArgument(f"histogram: needs at least one bin, got {bins}")
    if limits is None:
        if_empty = ops.full(shape=(1 - smaller(points._shape[0], 1),), value=0, dtype=points._dtype)
        points = ops.concat(points, if_empty, axis=0)
        low, high = ops.min_(points, axes=(0,)), ops.max_(points, axes=(0,))
    else:
        if not -math.inf < limits[0] <= limits[1] < math.inf:
            raise InvalidArgument(f"histogram: needs finite min <= max, got {list(limits)}")
        low, high = (ops.constant(limit, dtypes.FLOAT64) for limit in limits)
    return ops.where(low == high, low - margin, low), ops.where(low == high, high + margin, high)


def _even_edges(low: Tensor, high: Tensor, bins: int) -> Tensor:
    places = ops.arange(shape=(bins + 1,))
    return ops.where(places == bins, high, low + (high - low) * places / bins)


def _bins_of(points: Tensor, edges: Tensor) -> tuple[Tensor, Tensor]:
    """Each point's bin, and whether it is in one. The last bin includes its right edge."""
    inside = (edges[0] <= points) & (points <= edges[-1])
    return ordering.searchsorted(edges[1:-1], points, right=True), inside


@method
def histogram_bin_edges(
    input: Tensor,
    bins: IntLike = 100,
    min: NumberLike = 0.0,
    max: NumberLike = 0.0,
    name: str | None = None,
) -> Tensor:
    """The `bins + 1` edges of even bins from `min` to `max`, as float32."""
    bins, limits = integer(bins), None if min == max == 0 else (min, max)
    edges = _even_edges(*_span(_points(input, (-1,)), limits, bins, 0.5), bins)
    return ops.cast(edges, dtypes.FLOAT32)


@method
def histogram(
    input: Tensor,
    bins: IntLike = 100,
    min: NumberLike = 0.0,
    max: NumberLike = 0.0,
    weight: Tensor | None = None,
    density: bool = False,
    name: str | None = None,
) -> Tensor:
    """How many elements fall into each bin, as int64. Weights or a density give float32.

    A bin includes its left edge, and the last one its right edge too. Elements outside all bins are
    left out.

    Args:
        weight: What each element adds to its count in place of 1, in the shape of `input`.
    """
    bins, points = integer(bins), _points(input, (-1,))
    low, high = _span(points, None if min == max == 0 else (min, max), bins, 1)
    edges = _even_edges(low, high, bins)
    if input._dtype == dtypes.FLOAT32:  # so that 0.7 is in the bin that starts at 0.7
        edges = ops.cast(ops.cast(edges, dtypes.FLOAT32), dtypes.FLOAT64)
    place, inside = _bins_of(points, edges)
    weights = ops.where(inside, _weights(weight, input._shape, "histogram"), 0)
    counts = ops.scatter_add(weights, place, shape=(bins,))
    if density:
        counts = counts / (ops.sum_(counts, axes=(0,)) * (high - low) / bins)
    return ops.cast(counts, dtypes.FLOAT32) if density or weight is not None else counts


@method
def histogramdd(
    x: Tensor,
    bins: IntLike | Sequence[IntLike] = 10,
    ranges: Sequence[NumberLike] | None = None,
    density: bool = False,
    weights: Tensor | None = None,
    name: str | None = None,
) -> tuple[Tensor, list[Tensor]]:
    """The histogram of points in d dimensions, with d axes, and a list of the edges in each.

    Args:
        x: The points, `[..., d]`.
        bins: The number of bins in all dimensions, or for each a number or a vector of its edges.
        ranges: The outer edges, as one flat list: min and max of the first dimension, then of the
            second, and so on. None means the extremes of the points.
        weights: What each point adds to its count in place of 1, in the shape `x.shape[:-1]`.
    """
    if x.ndim < 2:
        raise InvalidArgument(f"histogramdd: needs at least two axes, got {list(x._shape)}")
    rank, dtype = x._shape[-1], dtypes.with_number(x._dtype, 0.5)
    bins = [bins] * rank if isinstance(bins, int | np.integer) else list(bins)
    if len(bins) != rank or (ranges is not None and len(ranges) != 2 * rank):
        raise InvalidArgument(f"histogramdd: needs {rank} bins and {2 * rank} ranges")
    points, all_edges, places = _points(x, (-1, rank)), [], []
    mass = ops.cast(_weights(weights, x._shape[:-1], "histogramdd"), dtypes.FLOAT64)
    for axis, edges in enumerate(bins):
        if not isinstance(edges, Tensor):
            limits = None if ranges is None else ranges[2 * axis : 2 * axis + 2]
            count = integer(edges)
            edges = _even_edges(*_span(points[:, axis], limits, count, 0.5), count)
        all_edges.append(ops.cast(edges, dtype))
        place, inside = _bins_of(points[:, axis], ops.cast(all_edges[-1], dtypes.FLOAT64))
        places.append(place)
        mass = ops.where(inside, mass, 0)
    counts = ops.scatter_add(mass, *places, shape=tuple(e._shape[0] - 1 for e in all_edges))
    if density:
        counts = counts / ops.sum_(mass, axes=(0,))
        for axis, edges in enumerate(all_edges):
            counts = counts / ops.insert_axes(edges[1:] - edges[:-1], tuple(range(1, rank - axis)))
    return ops.cast(counts, dtype), all_edges
