"""Reading planes at arbitrary points."""

import itertools
from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.context import has_values, is_recording
from oarlock._core.sizes import larger
from oarlock._core.tensor import Tensor
from oarlock._fused.declare import fused, through_composite
from oarlock._fused.loops import loop_gradients


def _place(unit: Tensor, size: int, padding_mode: str, align_corners: bool) -> Tensor:
    """A coordinate in [-1, 1] as a place along an axis."""
    first, span = (0.0, size - 1) if align_corners else (-0.5, size)
    at = (unit + 1) * (span * 0.5)
    if padding_mode == "reflection":
        at = at % (2 * larger(span, 1))
        at = ops.where(at > span, 2 * span - at, at)
    at = at + first
    if padding_mode == "zeros":
        return at
    return ops.where(at <= 0, 0, ops.where(at >= size - 1, size - 1, at))


def _neighbours(at: Tensor, size: int, mode: str) -> list[tuple[Tensor, Tensor]]:
    """The places to read along one axis and their weights, which are zero outside."""
    below = ops.floor(at)
    beyond = at - below
    taps: list[tuple[Tensor, Any]] = [(below, 1 - beyond), (below + 1, beyond)]
    if mode == "nearest":
        up = (beyond > 0.5) | ((beyond == 0.5) & (below % 2 == 1))  # a tie goes to the even one
        taps = [(below + up, ops.ones_like(at))]
    found = []
    for place, weight in taps:
        inside = (place >= 0) & (place < size)
        index = ops.cast(ops.where(inside, place, 0), dtypes.INT64)
        found.append((index, weight * inside))
    return found


def _grads(g: Tensor, needs: list[bool], inputs: Any, attrs: dict[str, Any]) -> Any:
    """Eagerly as one op, which may have a driver. A graph gets the ops that every file can hold."""
    if attrs["mode"] == "bilinear" and has_values() and not is_recording():
        return loop_gradients("grid_sample", g, needs, inputs, attrs)
    return through_composite(grid_sample.op, g, needs, inputs, attrs)


@fused(grads=_grads, batch="samples")
def grid_sample(
    x: Tensor, grid: Tensor, *, mode: str, padding_mode: str, align_corners: bool
) -> Tensor:
    """[N, C, *spatial] at the points [N, *size, axes], whose coordinates run from the last axis."""
    rank, axes = x.ndim - 2, []
    for axis, size in enumerate(x._shape[2:]):
        unit = ops.get_slice(grid, index=(*[slice(None)] * (rank + 1), rank - 1 - axis))
        axes.append(_neighbours(_place(unit, size, padding_mode, align_corners), size, mode))
    rows, samples = ops.move_axis(x, 1, -1), ops.arange(shape=(x._shape[0], *[1] * rank))
    terms = []
    for corner in itertools.product(*axes):
        places, (first, *others) = zip(*corner, strict=True)
        weight = ops.insert_axes(prod(others, start=first), (rank + 1,))
        terms.append(ops.gather(rows, samples, *places) * weight)
    return ops.move_axis(sum(terms[1:], terms[0]), -1, 1)
