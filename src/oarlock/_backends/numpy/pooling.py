"""Max pooling, and the pair of linear maps that its derivatives are made of."""

from math import prod

import numpy as np

from oarlock._backends.arrays import Array, array_module
from oarlock._backends.windows import Ints, Window


def _planes(x: Array) -> Array:
    return x.reshape(prod(x.shape[:2]), prod(x.shape[2:]))


def max_pool(x: Array, *, size: Ints, window: Window) -> tuple[Array, Array]:
    xp, spatial = array_module(x), x.shape[2:]
    positions = window.positions(spatial, size)
    lowest = np.iinfo(x.dtype).min if x.dtype.kind in "iu" else -np.inf
    places = xp.arange(prod(spatial), dtype="int32").reshape(spatial)
    best = xp.full((*x.shape[:2], *positions), lowest, x.dtype)
    where = xp.full(best.shape, -1, "int32")
    for _, windows, pixels in window.taps(spatial, size):
        value, so_far, found = x[pixels], best[windows], where[windows]
        wins = (value > so_far) | (value != value) | (found < 0)
        best[windows] = np.where(wins, value, so_far)
        where[windows] = np.where(wins, places[pixels], found)
    return best, where


def pool_gather(x: Array, where: Array) -> Array:
    """The element of each plane of `x` at `where`, and zero where that is -1."""
    picked = np.take_along_axis(_planes(x), _planes(where), axis=1).reshape(where.shape)
    picked = np.where(where < 0, x.dtype.type(0), picked)
    return picked.astype(x.dtype, copy=False)  # CuPy widens bfloat16 there


def pool_scatter(g: Array, where: Array, *, size: Ints) -> Array:
    """Planes of `size` with `g` added at `where`; -1 adds nothing."""
    xp = array_module(g)
    out = xp.zeros((*g.shape[:2], *size), g.dtype)
    rows = xp.arange(prod(g.shape[:2]))[:, None]
    values = np.where(where < 0, g.dtype.type(0), g)
    np.add.at(_planes(out), (rows, _planes(where)), _planes(values))
    return out
