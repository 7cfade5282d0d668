"""The geometry of sliding windows, shared by convolution and pooling."""

import functools
import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from oarlock._backends.arrays import Array, array_module

Ints = tuple[int, ...]


def even_spans(length: int, count: int) -> list[tuple[int, int]]:
    """The start and stop of `count` boxes that cover an axis evenly."""
    return [(i * length // count, -(-(i + 1) * length // count)) for i in range(count)]


class Window(NamedTuple):
    """How a window moves over the spatial axes of an [N, C, *spatial] array."""

    stride: Ints
    dilation: Ints
    before: Ints  # padding
    after: Ints

    @functools.lru_cache(maxsize=256)  # noqa: B019 (windows are values)
    def positions(self, spatial: Ints, size: Ints) -> Ints:
        """How many windows of `size` fit along each axis."""
        return tuple(
            (n + before + after - dilation * (k - 1) - 1) // stride + 1
            for n, k, stride, dilation, before, after in zip(spatial, size, *self, strict=True)
        )

    def divisors(self, spatial: Ints, size: Ints, count: str, like: Array = None) -> list[Array]:
        """Along each axis, each window's elements "inside" the input or "padded"; 1 for "none"."""
        found, positions = [], self.positions(spatial, size)
        for windows, n, k, stride, before in zip(positions, spatial, size, *self[::2], strict=True):
            # Paddle counts as much padding after the input as there is before it.
            margin = before if count == "padded" else 0
            start = array_module(like).arange(windows) * stride - before
            covered = np.minimum(start + k, n + margin) - np.maximum(start, -margin)
            found.append(np.clip(covered, 1, 1 if count == "none" else k))
        return found

    def numbers(self, size: Ints) -> Ints:
        """As the native kernels read it."""
        return (*size, *self.stride, *self.dilation, *self.before)

    def taps(self, size: Ints, positions: Ints) -> Iterator[tuple[Ints, tuple[slice, ...]]]:
        """Each offset in the window, with the slices of the padded array that it visits."""
        for tap in itertools.product(*map(range, size)):
            starts = [k * d for k, d in zip(tap, self.dilation, strict=True)]
            spans = zip(starts, positions, self.stride, strict=True)
            yield tap, tuple(slice(start, start + n * step, step) for start, n, step in spans)

    def canvas(self, like: Array, shape: Ints, fill: float = 0) -> tuple[Array, Array]:
        """A padded array full of `fill`, and the view of it that has `shape`."""
        axes = list(zip(shape[2:], self.before, self.after, strict=True))
        padded_shape = (*shape[:2], *(sum(axis) for axis in axes))
        padded = array_module(like).full(padded_shape, fill, like.dtype)
        return padded, padded[(..., *(slice(before, before + n) for n, before, _ in axes))]

    def pad(self, x: Array, fill: float = 0) -> Array:
        if not any(self.before + self.after):
            return x
        padded, inside = self.canvas(x, x.shape, fill)
        inside[...] = x
        return padded
