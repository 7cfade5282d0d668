"""A step length that meets the strong Wolfe conditions (Nocedal and Wright, section 3.5)."""

import math
from collections.abc import Callable
from typing import NamedTuple

from oarlock._core.tensor import Tensor

DECREASE, CURVATURE = 1e-4, 0.9  # the constants of the two conditions
MAX_TRIALS = 25


class Point(NamedTuple):
    """The loss at `step` along the search direction, with its slope there and its gradient."""

    step: float
    loss: float
    slope: float
    grad: Tensor


def _cubic_minimum(a: Point, b: Point, low: float, high: float) -> float:
    """The minimum within [low, high] of the cubic through two points, or else the middle."""
    if a.step > b.step:
        a, b = b, a
    if a.step < b.step:
        bend = a.slope + b.slope - 3 * (a.loss - b.loss) / (a.step - b.step)
        if 0 <= (square := bend * bend - a.slope * b.slope) < math.inf:
            root = math.sqrt(square)
            if divisor := b.slope - a.slope + 2 * root:
                best = b.step - (b.step - a.step) * (b.slope + root - bend) / divisor
                return min(max(best, low), high)
    return (low + high) / 2


def strong_wolfe(
    probe: Callable[[float], Point], start: Point, step: float, resolution: float
) -> Point:
    """The best point found from `start`, trying `step` first. Steps within `resolution` are one."""

    def overshoots(point: Point) -> bool:  # written so that a NaN loss does
        return not point.loss <= start.loss + DECREASE * point.step * start.slope

    def flat(point: Point) -> bool:
        return abs(point.slope) <= -CURVATURE * start.slope

    # Go further until a minimum lies between the last two points.
    previous, point, trials = start, probe(step), 0
    while not (overshoots(point) or (trials > 1 and point.loss >= previous.loss)):
        if flat(point):
            return point
        if point.slope >= 0:
            break
        nearest = point.step + 0.01 * (point.step - previous.step)
        previous, point = point, probe(_cubic_minimum(previous, point, nearest, point.step * 10))
        trials += 1
        if trials == MAX_TRIALS:
            previous = start
            break

    # Narrow that interval.
    best, other = (point, previous) if point.loss < previous.loss else (previous, point)
    stalled = False
    for _ in range(trials, MAX_TRIALS):
        low, high = sorted((best.step, other.step))
        if high - low < resolution:
            break
        step, margin = _cubic_minimum(best, other, low, high), 0.1 * (high - low)
        at_edge = min(high - step, step - low) < margin
        if at_edge and (stalled or not low < step < high):
            step, at_edge = min(max(step, low + margin), high - margin), False
        point, stalled = probe(step), at_edge
        if overshoots(point) or point.loss >= best.loss:
            best, other = (point, best) if point.loss < best.loss else (best, point)
        elif flat(point):
            return point
        else:
            best, other = point, best if point.slope * (other.step - best.step) >= 0 else other
    return best
