"""Views that NumPy's slicing cannot spell."""

import numpy as np

from oarlock._backends.arrays import Array, array_module, owner

Sizes = tuple[int, ...]


def address(array: Array) -> int:
    """Where the first element lies in memory."""
    on_host = isinstance(array, np.ndarray)
    return int(array.__array_interface__["data"][0]) if on_host else array.data.ptr


def restride(x: Array, *, shape: Sizes, steps: tuple[Sizes, ...], starts: Sizes) -> Array:
    if 0 in shape:
        return array_module(x).empty(shape, x.dtype)
    # Built on the owner's buffer, since `as_strided` would hide who owns the memory.
    memory = owner(x).ravel("K")
    if owner(memory) is not owner(x):
        x = x.copy("C")
        memory = x.ravel()
    strides = [int(np.dot(along, x.strides)) for along in zip(*steps, strict=True)]
    offset = address(x) - address(memory) + int(np.dot(starts, x.strides))
    return np.ndarray(shape, x.dtype, memory.view("uint8"), offset, strides)
