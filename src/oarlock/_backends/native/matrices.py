"""Drivers for what LAPACK does slowly: small matrices, and triangular solves."""

from math import prod
from typing import Any

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.native import lib
from oarlock._backends.native.movement import MOST_AXES, Ints, row_major
from oarlock._backends.numpy.lapack import SMALL


def _longest(a: Array) -> int:
    """The side up to which our kernel beats LAPACK. It takes several matrices to fill a vector."""
    return 2 * SMALL if prod(a.shape[:-2]) >= 4 else SMALL


def _eliminated(shape: Ints, kept: int, a: Array, b: Array = None) -> Array:
    """`shape` is the result's, of which the last `kept` axes belong to one matrix."""
    if a.shape[-1] > _longest(a) or len(shape) > MOST_AXES or not lib.serves(a, b):
        return None
    out = lib.empty(shape, a.dtype)
    stack = row_major(a).reshape(-1, *a.shape[-2:])
    lib.eliminate(out.reshape(-1, *shape[len(shape) - kept :]), stack, row_major(b))
    return out


def _substituted(a: Array, b: Array) -> Array:
    if not lib.serves(a, b):
        return None
    out = lib.empty(b.shape, b.dtype)
    lib.substitute(out, a, b)
    return out


def solve(a: Array, b: Array, *, upper: bool = False) -> Array:
    if not upper and b.shape[-1] > _longest(a):
        return None
    if a.shape[:-2] != b.shape[:-2]:
        batch = np.broadcast_shapes(a.shape[:-2], b.shape[:-2])
        a, b = (np.broadcast_to(x, (*batch, *x.shape[-2:])) for x in (a, b))
    return _substituted(a, b) if upper else _eliminated(b.shape, 2, a, b)


DRIVERS: dict[str, Any] = {
    "solve": solve,
    "inverse": lambda x: _eliminated(x.shape, 2, x),
    "determinant": lambda x: _eliminated(x.shape[:-2], 0, x),
}
