"""Drivers of matrix products and convolution."""

import functools
import itertools
import math
from typing import Any

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.native import NO_EPILOGUE, Epilogue, lib
from oarlock._backends.native.movement import (
    CHANNELS_LAST,
    Ints,
    channels_last,
    laid_out,
    row_major,
)
from oarlock._backends.windows import Window

_FEW_CHANNELS = 12  # too few to fill the vectors of a tile


def matmul(x: Array, y: Array, bias: Array = None, *, epilogue: Epilogue | None = None) -> Array:
    if (
        not lib.serves(x, y, bias)
        or x.ndim < 1 + (y.ndim > 2)
        or y.ndim < 2
        or (bias is not None and bias.ndim != 1)
    ):
        return None
    if y.ndim > 2 and y.shape[:-2] != x.shape[:-2]:
        shape = (*np.broadcast_shapes(x.shape[:-2], y.shape[:-2]), x.shape[-2], y.shape[-1])
    else:
        shape = (*x.shape[:-1], y.shape[-1])
    out = lib.empty(shape, x.dtype)
    if (last := NO_EPILOGUE if epilogue is None else epilogue.arguments(out, row_major)) is None:
        return None
    if x.ndim > 1:
        lib.matmul(out, x, y, row_major(bias), *last)
    else:
        residual = None if last[2] is None else last[2][None]
        lib.matmul(out[None], x[None], y, row_major(bias), *last[:2], residual, last[3])
    return out


def serves_windows(x: Array, window: Window, *others: Array) -> bool:
    return x.ndim <= 5 and max(map(max, window)) < 2**24 and bool(lib.serves(x, *others))


def _channels_adjacent(x: Array) -> Array:
    return x if x.strides[1] == x.itemsize or x.shape[1] == 1 else channels_last(x)


def _weight_order(rank: int) -> Ints:
    return (*range(2, rank), 1, 0)


def _by_group(weight: Array, groups: int) -> Array:
    """A view [groups, outputs, inputs, *size]; in a depthwise one, the groups are adjacent."""
    if weight.shape[0] == groups > 1 and weight.strides[0] != weight.itemsize:
        weight = laid_out(weight, _weight_order(weight.ndim))
    return weight.reshape(groups, -1, *weight.shape[1:])


def conv(
    x: Array,
    weight: Array,
    bias: Array = None,
    *,
    window: Window,
    groups: int,
    epilogue: Epilogue | None = None,
) -> Array:
    if not serves_windows(x, window, weight, bias):
        return None
    size = weight.shape[2:]
    shape = (x.shape[0], weight.shape[0], *window.positions(x.shape[2:], size))
    out = lib.empty(shape, x.dtype, CHANNELS_LAST[x.ndim])
    last = NO_EPILOGUE if epilogue is None else epilogue.arguments(out, channels_last)
    if last is None:
        return None
    operands = _channels_adjacent(x), _by_group(weight, groups), row_major(bias)
    lib.conv(out, *operands, *last, *window.numbers(size))
    return out


def _phases_of_axis(
    length: int, size: int, stride: int, dilation: int, before: int
) -> list[tuple[slice, slice, int, int, int, int]]:
    """For each residue of the stride: its places, its taps backwards, and their window."""
    phases, common = [], math.gcd(stride, dilation)
    for phase in range(min(stride, length)):
        taps = [k for k in range(size) if (phase + before - k * dilation) % stride == 0]
        chosen = slice(taps[-1], None, -stride // common) if taps else slice(0)
        padding = (taps[-1] * dilation - phase - before) // stride if taps else 0
        phases.append(
            (slice(phase, None, stride), chosen, len(taps), 1, dilation // common, padding)
        )
    return phases


@functools.lru_cache(maxsize=256)
def _phases(spatial: Ints, size: Ints, window: Window) -> list[tuple[Any, Any, list[int]]]:
    """The places that are congruent modulo the stride make a convolution of stride 1."""
    phases = []
    for axes in itertools.product(*map(_phases_of_axis, spatial, size, *window[:3])):
        places, taps, *numbers = zip(*axes, strict=True)
        phases.append(((..., *places), (..., *taps), [n for field in numbers for n in field]))
    return phases


def conv_input_grad(g: Array, weight: Array, *, size: Ints, window: Window, groups: int) -> Array:
    if not serves_windows(g, window, weight) or 0 in size:
        return None
    out = lib.empty((g.shape[0], weight.shape[1] * groups, *size), g.dtype, CHANNELS_LAST[g.ndim])
    if groups == 1 and weight.shape[1] <= _FEW_CHANNELS and g.shape[0] >= lib.threads():
        patch_major = laid_out(weight, _weight_order(g.ndim))[None]
        lib.conv_by_patches(out, channels_last(g), patch_major, *window.numbers(weight.shape[2:]))
        return out
    g, transposed = _channels_adjacent(g), _by_group(weight, groups).swapaxes(1, 2)
    for places, taps, numbers in _phases(tuple(size), weight.shape[2:], window):
        lib.conv(out[places], g, transposed[taps], None, *NO_EPILOGUE, *numbers)
    return out


def conv_weight_grad(g: Array, x: Array, *, size: Ints, window: Window, groups: int) -> Array:
    if not serves_windows(g, window, x):
        return None
    out = lib.empty((g.shape[1], x.shape[1] // groups, *size), g.dtype, _weight_order(g.ndim))
    images = _channels_adjacent(g), _channels_adjacent(x)
    lib.conv_weight_grad(_by_group(out, groups), *images, *window.numbers(size))
    return out


DRIVERS = {
    "matmul": matmul,
    "conv": conv,
    "conv_input_grad": conv_input_grad,
    "conv_weight_grad": conv_weight_grad,
}
