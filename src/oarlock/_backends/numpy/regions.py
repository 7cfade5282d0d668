"""Pooling over boxes, one spatial axis at a time. Results keep the memory layout of the input."""

import functools
from collections.abc import Iterator, Sequence
from math import prod

import numpy as np

from oarlock._backends.arrays import Array, array_module
from oarlock._backends.windows import Ints, Window, even_spans

Spans = list[tuple[int, int]]


def _on(axis: int, start: int, stop: int, step: int = 1) -> tuple[slice, ...]:
    return (*[slice(None)] * axis, slice(start, stop, step))


def _zeros_along(x: Array, axis: int, length: int) -> Array:
    return np.zeros_like(x, shape=(*x.shape[:axis], length, *x.shape[axis + 1 :]))


def _taps(
    axis: int, length: int, positions: int, size: Ints, window: Window
) -> Iterator[tuple[tuple[slice, ...], tuple[slice, ...]]]:
    """For each offset in the window: the windows where it is not padding, and what it reads."""
    stride, before = window.stride[axis - 2], window.before[axis - 2]
    for offset in range(-before, size[axis - 2] - before):
        first = max(0, -(offset // stride))
        stop = min(positions, (length - 1 - offset) // stride + 1)
        if first < stop:
            read = _on(axis, first * stride + offset, (stop - 1) * stride + offset + 1, stride)
            yield _on(axis, first, stop), read


def _counts(y: Array, spatial: Ints, size: Ints, window: Window, count: str) -> Array:
    """What the sum of each window in `y` is divided by."""
    first, *others = (n.astype(y.dtype) for n in window.divisors(spatial, size, count, y))
    return functools.reduce(lambda counts, n: counts[..., None] * n, others, first)


def avg_pool(x: Array, *, size: Ints, window: Window, count: str) -> Array:
    spatial = x.shape[2:]
    for axis, positions in enumerate(window.positions(spatial, size), 2):
        total = _zeros_along(x, axis, positions)
        for windows, read in _taps(axis, x.shape[axis], positions, size, window):
            total[windows] += x[read]
        x = total
    x /= _counts(x, spatial, size, window, count)
    return x


def avg_pool_grad(g: Array, *, spatial: Ints, size: Ints, window: Window, count: str) -> Array:
    g = np.divide(g, _counts(g, spatial, size, window, count), out=np.empty_like(g))
    for axis in reversed(range(2, g.ndim)):
        total = _zeros_along(g, axis, spatial[axis - 2])
        for windows, read in _taps(axis, total.shape[axis], g.shape[axis], size, window):
            total[read] += g[windows]
        g = total
    return g


def adaptive_avg_pool(x: Array, *, size: Ints) -> Array:
    for axis, count in enumerate(size, 2):
        means = _zeros_along(x, axis, count)
        for i, (start, stop) in enumerate(even_spans(x.shape[axis], count)):
            total = np.add.reduce(x[_on(axis, start, stop)], axis, keepdims=True)
            means[_on(axis, i, i + 1)] = total / (stop - start)
        x = means
    return x


def adaptive_avg_pool_grad(g: Array, *, spatial: Ints) -> Array:
    for axis in reversed(range(2, g.ndim)):
        total = _zeros_along(g, axis, spatial[axis - 2])
        for i, (start, stop) in enumerate(even_spans(total.shape[axis], g.shape[axis])):
            total[_on(axis, start, stop)] += g[_on(axis, i, i + 1)] / (stop - start)
        g = total
    return g


def _box_maxima(x: Array, spans: Sequence[Spans]) -> tuple[Array, Array]:
    """The last axis goes first, so that of equal values the first in row-major order wins."""
    places = array_module(x).arange(prod(x.shape[2:]), dtype="int32").reshape(x.shape[2:])
    found = x, np.broadcast_to(places, x.shape)
    for axis in reversed(range(2, x.ndim)):
        picks = [
            np.argmax(found[0][_on(axis, start, stop)], axis, keepdims=True) + start
            for start, stop in spans[axis - 2]
        ]
        best = np.concatenate(picks, axis)
        found = np.take_along_axis(found[0], best, axis), np.take_along_axis(found[1], best, axis)
    return found


def adaptive_max_pool(x: Array, *, size: Ints) -> tuple[Array, Array]:
    return _box_maxima(x, list(map(even_spans, x.shape[2:], size)))


def fractional_spans(length: int, count: int, width: int, u: float) -> Spans:
    """Graham's pseudorandom sequence, in float32 so that the edges round as Paddle's do."""
    real, shift = np.float32, np.float32(u)
    if width:
        step = real(length - width) / real(max(count - 1, 1))
    else:  # the shift is narrowed so that no span is more than one longer than another
        step, base = real(length) / real(count), length // count
        first = real(base + 2) / step - real(1)
        shift *= min(first, real(length + 1 - base) / step - real(count - 1))
    edges = [int((real(i) + shift) * step) - int(shift * step) for i in range(count + 1)]
    ends = [start + width for start in edges] if width else edges[1:]
    return [(edges[i], min(ends[i], length)) for i in range(count)]


def fractional_max_pool(x: Array, u: Array, *, size: Ints, widths: Ints) -> tuple[Array, Array]:
    axes = zip(x.shape[2:], size, widths, strict=True)
    return _box_maxima(x, [fractional_spans(*axis, float(u)) for axis in axes])
