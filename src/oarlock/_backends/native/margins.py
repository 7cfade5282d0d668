"""Drivers that copy parts of an array to several places: margins, shifts and patches."""

import itertools
from math import prod
from typing import Any

from oarlock._backends.arrays import Array
from oarlock._backends.native import lib, table
from oarlock._backends.native.movement import MOST_AXES, Ints, memory_order
from oarlock._backends.windows import Window


def _margin_sources(size: int, before: int, after: int, mode: str) -> tuple[slice, slice]:
    """What each margin copies of the `size` elements. A single element is broadcast over it."""
    if mode == "reflect":
        return slice(before, 0, -1), slice(-2, -2 - after, -1)
    if mode == "circular":
        return slice(size - before, None), slice(after)
    return slice(1), slice(-1, None)


def continued(x: Array, *, margins: Any, mode: str) -> Array:
    sizes = [*zip(x.shape, margins, strict=True)]
    if not lib.moves(x) or any(
        min(pair) < 0 or (max(pair) >= n and mode != "replicate") for n, pair in sizes
    ):
        return None
    out = lib.empty(tuple([n + a + b for n, (a, b) in sizes]), x.dtype, memory_order(x))
    filled = [slice(a, a + n) for n, (a, _) in sizes]
    lib.copy(out[(*filled, ...)], x)
    for axis, (n, (before, after)) in enumerate(sizes):
        inside, filled[axis] = out[tuple(filled)], slice(None)
        whole, others = out[tuple(filled)], [slice(None)] * axis
        targets = slice(before), slice(before + n, None)
        for count, target, source in zip(
            (before, after), targets, _margin_sources(n, before, after, mode), strict=True
        ):
            if count:
                lib.copy(whole[(*others, target)], inside[(*others, source)])
    return out


def rolled(x: Array, *, steps: Any) -> Array:
    if not lib.moves(x):
        return None
    out, blocks = lib.empty(x.shape, x.dtype, memory_order(x)), []
    for axis, size in enumerate(x.shape):
        shift = sum(count for at, count in steps if at == axis) % size
        wrapped = [(slice(shift), slice(size - shift, None))] if shift else []
        blocks.append([(slice(shift, None), slice(size - shift)), *wrapped])
    for block in itertools.product(*blocks):
        target, source = zip(*block, strict=True)
        lib.copy(out[target], x[source])
    return out


def patches(x: Array, *, size: Ints, window: Window) -> Array:
    if not lib.moves(x) or 2 + 2 * len(size) > MOST_AXES:
        return None
    (batch, channels), positions = x.shape[:2], window.positions(x.shape[2:], size)
    out = lib.empty((batch, channels, *size, *positions), x.dtype)
    taps = [
        (out[(slice(None), slice(None), *tap, *at)], x[pixels])
        for tap, at, pixels in window.taps(x.shape[2:], size)
    ]
    if sum(part.size for part, _ in taps) < out.size:
        lib.copy(out, table(0, x.dtype))
    for part, pixels in taps:
        if part.size:
            lib.copy(part, pixels)
    return out.reshape(batch, channels * prod(size), prod(positions))


DRIVERS: dict[str, Any] = {"continued": continued, "patches": patches, "rolled": rolled}
