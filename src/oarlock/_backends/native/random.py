"""Drivers of random numbers. They give what the NumPy kernels do, and leave them small draws."""

from math import prod
from typing import Any

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.native import lib, unplanned
from oarlock._backends.native.movement import MOST_AXES, Ints
from oarlock._backends.numpy.random import generator

_FEWEST = 2048
_INTEGERS = np.dtype("int64")


@unplanned
def _drawn(kernel: str, key: Array, shape: Ints, dtype: np.dtype, *numbers: int) -> Array:
    if prod(shape) < _FEWEST or len(shape) > MOST_AXES:
        return None
    state = generator(key).bit_generator.state["state"]
    words = np.array([divmod(state[name], 2**64) for name in ("state", "inc")], "uint64")
    out = lib.empty(tuple(shape), dtype)
    getattr(lib, kernel)(out, words.view(_INTEGERS), *numbers)
    return out


def uniform(key: Array, *, shape: Ints, dtype: np.dtype) -> Array:
    return _drawn("uniform", key, shape, dtype) if dtype.char in "fd" else None


def normal(key: Array, *, shape: Ints, dtype: np.dtype) -> Array:
    return _drawn("normal", key, shape, dtype) if dtype.char == "f" else None


def random_integers(key: Array, *, shape: Ints, low: int, high: int) -> Array:
    fits = 1 < high - low < 2**32 and abs(low) < 2**53
    return _drawn("random_integers", key, shape, _INTEGERS, low, high - low) if fits else None


def permutation(key: Array, *, count: int) -> Array:
    return _drawn("permutation", key, (count,), _INTEGERS) if count <= 2**32 else None


DRIVERS: dict[str, Any] = {
    "uniform": uniform,
    "normal": normal,
    "random_integers": random_integers,
    "permutation": permutation,
}
