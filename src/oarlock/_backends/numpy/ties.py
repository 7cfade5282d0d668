"""The order in which Paddle's proposals come where their scores are equal.

A confident network gives many scores of exactly 1, and which of those boxes comes first decides
which survives. Paddle on Linux leaves that to the quicksort of GCC's C++ library, so these take the
same steps: they partition around the median of three until a range is short.
"""

import numpy as np


def _median(a: float, b: float, c: float) -> int:
    """Which of the three lies between the others. Among equal ones, the choice matters."""
    if a > b:
        return 1 if b > c else 2 if a > c else 0
    return 0 if a > c else 2 if b > c else 1


def _partition(order: np.ndarray, scores: np.ndarray) -> int:
    """Moves higher scores before lower ones in place, and returns where they meet."""
    places = 1, len(order) // 2, len(order) - 1
    pivot = places[_median(*scores[order[list(places)]])]
    order[[0, pivot]] = order[[pivot, 0]]
    held = scores[order]
    left = np.flatnonzero(~(held[1:] > held[0])) + 1
    right = np.flatnonzero(~(held[0] > held))[::-1]
    most = min(len(left), len(right))
    count = int((left[:most] < right[:most]).sum())
    order[left[:count]], order[right[:count]] = order[right[:count]], order[left[:count]]
    return int(min([*left[count : count + 1], *right[count - 1 : count]]))


def best_first(scores: np.ndarray, count: int) -> np.ndarray:
    """The indices of the `count` highest scores, or for 0 of all, from the highest down."""
    order, selects = np.arange(len(scores)), 0 < count < len(scores)
    pending = [(0, len(scores), 2 * len(scores).bit_length() - 2)]
    while pending:
        start, stop, depth = pending.pop()
        part = order[start:stop]
        if len(part) <= (3 if selects else 16) or not depth:
            part[:] = part[np.argsort(-scores[part], kind="stable")]
            continue
        cut = start + _partition(part, scores)
        halves = (start, cut, depth - 1), (cut, stop, depth - 1)
        pending += [halves[cut <= count]] if selects else halves
    chosen = order[: count if selects else None]
    return chosen[np.argsort(scores[chosen], kind="stable")[::-1]]
