"""The geometry of sliding windows, shared by convolution and pooling."""

import functools
import itertools
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from oarlock._backends.arrays import Array, array_module

Ints = tuple[int, ...]
Index = tuple[Any, ...]

_MOST_TAPS = 2**30  # as in the native kernels


def even_spans(length: int, count: int) -> list[tuple[int, int]]:
    """The start and stop of `count` boxes that cover an axis evenly."""
    return [(i * length // count, -(-(i + 1) * length // count)) for i in range(count)]


class Window(NamedTuple):
    """How a window moves over the spatial axes of an [N, C, *spatial] array."""

    stride: Ints
    dilation: Ints
    before: Ints  # padding
    after: Ints

    @property
    def pads(self) -> bool:
        return any((*self.before, *self.after))

    @functools.lru_cache(maxsize=256)  # noqa: B019 (windows are values)
    def positions(self, spatial: Ints, size: Ints) -> Ints:
        """How many windows of `size` fit along each axis."""
        return tuple(
            (n + before + after - dilation * (k - 1) - 1) // stride + 1
            for n, k, stride, dilation, before, after in zip(spatial, size, *self, strict=True)
        )

    def divisors(self, spatial: Ints, size: Ints, count: str, like: Array = None) -> list[Array]:
        """What an average divides each window by, as a vector of factors for each axis.

        `count` says which elements count: those "inside" the input, the "padded" ones too, or
        "none", which gives 1.
        """
        found, positions = [], self.positions(spatial, size)
        for windows, n, k, stride, before in zip(positions, spatial, size, *self[::2], strict=True):
            # Paddle counts as much padding after the input as there is before it.
            margin = before if count == "padded" else 0
            start = array_module(like).arange(windows) * stride - before
            covered = np.minimum(start + k, n + margin) - np.maximum(start, -margin)
            found.append(np.clip(covered, 1, 1 if count == "none" else k))
        return found

    def numbers(self, size: Ints) -> Ints:
        """The window as the flat list of numbers that the native kernels read."""
        return (*size, *self.stride, *self.dilation, *self.before)

    def taps(self, spatial: Ints, size: Ints) -> Iterator[tuple[Ints, Index, Index]]:
        """Each offset in the window that ever falls on the input, and not only on the padding.

        It comes with two indices: of the windows in which it does, and of the pixels that it reads.
        """
        if math.prod(size) >= _MOST_TAPS:
            raise ValueError(f"a window of {list(size)} has too many elements")
        axes = map(_taps_of_axis, spatial, self.positions(spatial, size), size, *self[:3])
        for chosen in itertools.product(*axes):
            tap, windows, pixels = zip(*chosen, strict=True)
            yield tap, (..., *windows), (..., *pixels)


def _taps_of_axis(
    length: int, count: int, size: int, stride: int, dilation: int, before: int
) -> Iterator[tuple[int, slice, slice]]:
    for tap in range(size):
        start = tap * dilation - before
        first, last = max(-(start // stride), 0), min((length - 1 - start) // stride, count - 1)
        if first <= last:
            pixels = slice(start + first * stride, start + last * stride + 1, stride)
            yield tap, slice(first, last + 1), pixels
