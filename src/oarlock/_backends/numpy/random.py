"""Random numbers as pure functions of a key: an int64 pair of seed and counter."""

from typing import Any

import numpy as np

from oarlock._backends.arrays import Array, array_module


def generator(key: Array) -> "np.random.Generator":  # quoted, to load it on first use
    return np.random.Generator(np.random.PCG64([part % 2**64 for part in key.tolist()]))


def _draw_type(dtype: np.dtype) -> Any:
    return np.float64 if dtype == np.float64 else np.float32


def uniform(key: Array, *, shape: tuple[int, ...], dtype: np.dtype) -> Array:
    values = generator(key).random(shape, _draw_type(dtype))
    if dtype.itemsize < 4:  # rounding to nearest could give 1
        steps = 2048 if dtype == np.float16 else 256
        values = np.floor(values * steps) / steps
    return np.asarray(values).astype(dtype, copy=False)


def normal(key: Array, *, shape: tuple[int, ...], dtype: np.dtype) -> Array:
    values = generator(key).standard_normal(shape, _draw_type(dtype))
    return np.asarray(values).astype(dtype, copy=False)


def _mix(h: Array) -> Array:
    """A bijection of uint32 in which each input bit flips half of the output."""
    h = (h ^ (h >> 16)) * np.uint32(0x7FEB352D)
    h = (h ^ (h >> 15)) * np.uint32(0x846CA68B)
    return h ^ (h >> 16)


def _element_bits(key: Array, count: int) -> Array:
    """32 random bits for each position. `csrc/kernels/dropout.h` computes the same."""
    words = key.astype("int64").view("uint32")
    first = _mix(_mix(_mix(words[0:1] + np.uint32(0x9E3779B9)) ^ words[1:2]) ^ words[2:3])
    second = _mix(_mix(first ^ words[3:4]) + words[2:3])
    positions = array_module(key).arange(count).astype("uint32")
    return _mix(_mix(positions ^ first) + second)


def dropout_scale(p: float, upscale: bool = True) -> float:
    return 1 / (1 - p) if upscale and p < 1 else 1


def dropout(x: Array, key: Array, *, p: float, upscale: bool, training: bool) -> Array:
    if not training:
        return x * x.dtype.type(1 if upscale else 1 - p)
    scale = dropout_scale(p, upscale)
    keep = (_element_bits(key, x.size) >> 8).reshape(x.shape) >= int(p * 2**24)
    return np.where(keep, x * x.dtype.type(scale), x.dtype.type(0))
