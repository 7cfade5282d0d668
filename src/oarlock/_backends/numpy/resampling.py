"""Resizing and patches of [N, C, *spatial], each with its transpose."""

import functools
from collections.abc import Callable
from math import ceil, prod
from typing import Any, NamedTuple

import numpy as np

from oarlock._backends.arrays import Array, array_module, beside
from oarlock._backends.windows import Ints, Window


class Filter(NamedTuple):
    """How a resized axis samples the original. The options are those of `interpolate`."""

    kind: str  # "nearest", "linear" or "cubic"
    align_corners: bool
    align_mode: int
    antialias: bool


Taps = tuple[np.ndarray, np.ndarray]  # [taps, results]: the places to read, and their weights


def _cubic(distance: np.ndarray, a: float) -> np.ndarray:
    """Keys's convolution kernel."""
    d = abs(distance)
    near, far = ((a + 2) * d - (a + 3)) * d * d + 1, a * (((d - 5) * d + 8) * d - 4)
    return np.where(d <= 1, near, np.where(d < 2, far, 0))


def _smoothing_taps(length: int, count: int, step: float, kind: str) -> Taps:
    """A filter as wide as the step, which is cut off at the edges."""
    stretch = max(step, 1.0)
    reach, centres = stretch * (1 if kind == "linear" else 2), step * (np.arange(count) + 0.5)
    places = np.floor(centres - reach + 0.5).astype(int) + np.arange(2 * ceil(reach) + 1)[:, None]
    distance = (places + 0.5 - centres) / stretch
    weights = np.maximum(1 - abs(distance), 0) if kind == "linear" else _cubic(distance, -0.5)
    weights *= (places >= 0) & (places < length)
    return places.clip(0, length - 1), weights / weights.sum(0)


@functools.lru_cache(maxsize=128)
def _taps(length: int, count: int, scale: float, how: Filter) -> Taps:
    if count == 1 and not how.antialias:  # Paddle takes a lone sample from the start
        step = 0.0
    elif how.align_corners:
        step = (length - 1) / (count - 1) if count > 1 else 0.0
    else:
        step = 1 / scale if scale else length / count
    if how.kind == "nearest":  # in float32, so that ties fall as Paddle's do
        nearest = np.float32(step) * np.arange(count, dtype="float32")
        return nearest.astype(int).clip(0, length - 1)[None], np.ones((1, count))
    if how.antialias:
        return _smoothing_taps(length, count, step, how.kind)
    centred = not how.align_corners and (how.kind == "cubic" or how.align_mode == 0)
    at = step * (np.arange(count) + 0.5 * centred) - 0.5 * centred
    offsets = np.array([0, 1] if how.kind == "linear" else [-1, 0, 1, 2])[:, None]
    places = np.floor(at).astype(int) + offsets
    weights = 1 - abs(places - at) if how.kind == "linear" else _cubic(places - at, -0.75)
    return places.clip(0, length - 1), weights


@functools.lru_cache(maxsize=128)
def repeats(length: int, count: int, scale: float, how: Filter) -> bool:
    """Whether resizing an axis so only repeats each element equally often."""
    if how.kind != "nearest" or count % length:
        return False
    return np.array_equal(
        _taps(length, count, scale, how)[0][0], np.arange(count) // (count // length)
    )


@functools.lru_cache(maxsize=128)
def _transposed_taps(length: int, count: int, scale: float, how: Filter) -> Taps:
    """For each original place, the results that read it. Those with fewer get weights of zero."""
    places, weights = _taps(length, count, scale, how)
    taps, results = np.nonzero(weights)
    order = np.argsort(places[taps, results], kind="stable")
    taps, results = taps[order], results[order]
    read = places[taps, results]
    rank = np.arange(len(read)) - np.searchsorted(read, read)
    readers, shares = np.zeros((rank.max() + 1, length), int), np.zeros((rank.max() + 1, length))
    readers[rank, read], shares[rank, read] = results, weights[taps, results]
    return readers, shares


def _along(x: Array, axis: int, find: Callable[..., Taps], *options: Any) -> Array:
    """The result keeps the memory layout of `x`."""
    order = sorted(range(x.ndim), key=lambda each: -abs(x.strides[each]))
    x, axis = x.transpose(order), order.index(axis)
    total: Any = None
    places, weights = find(*options)
    here, factors = beside(x, places), beside(x, weights).astype(x.dtype)
    for tap in range(len(places)):
        term = np.take(x, here[tap], axis)
        if (weights[tap] != 1).any():
            term *= factors[tap].reshape(-1, *[1] * (x.ndim - axis - 1))
        total = term if total is None else np.add(total, term, out=total)
    return total.transpose(np.argsort(order))


def _same_taps(length: int) -> Taps:
    return np.arange(length)[None], np.ones((1, length))


def _copied(x: Array, along: Any) -> Array:
    return along(x, 2, _same_taps, x.shape[2])


def resize(x: Array, along: Any = _along, *, size: Ints, scales: Any, how: Filter) -> Array:
    if x.shape[2:] == size:  # Paddle then copies, whatever the scales
        return _copied(x, along)
    for axis in reversed(range(2, x.ndim)):  # the costly innermost axis, while it has few rows
        x = along(x, axis, _taps, x.shape[axis], size[axis - 2], scales[axis - 2], how)
    return x


def resize_grad(g: Array, along: Any = _along, *, spatial: Ints, scales: Any, how: Filter) -> Array:
    if g.shape[2:] == spatial:
        return _copied(g, along)
    for axis, (length, scale) in enumerate(zip(spatial, scales, strict=True), 2):
        g = along(g, axis, _transposed_taps, length, g.shape[axis], scale, how)
    return g


def patches(x: Array, *, size: Ints, window: Window) -> Array:
    (batch, channels), positions = x.shape[:2], window.positions(x.shape[2:], size)
    out = array_module(x).zeros((batch, channels, *size, *positions), x.dtype)
    for tap, windows, pixels in window.taps(x.shape[2:], size):
        out[(slice(None), slice(None), *tap, *windows)] = x[pixels]
    return out.reshape(batch, channels * prod(size), prod(positions))


def add_patches(y: Array, *, spatial: Ints, size: Ints, window: Window) -> Array:
    planes = len(y), y.shape[1] // prod(size)
    out = array_module(y).zeros((*planes, *spatial), y.dtype)
    y = y.reshape(*planes, *size, *window.positions(spatial, size))
    for tap, windows, pixels in window.taps(spatial, size):
        out[pixels] += y[(slice(None), slice(None), *tap, *windows)]
    return out
