"""Drivers of matrix products and convolution."""

import functools
import itertools
import math
import operator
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
from oarlock._backends.numpy.convolution import weight_order
from oarlock._backends.windows import Window

FEW_CHANNELS = 12  # too few to fill the vectors of a tile


def matmul(x: Array, y: Array, bias: Array = None, *, epilogue: Epilogue | None = None) -> Array:
    if not lib.serves_halves_too(x, y, bias) or (bias is not None and bias.ndim != 1):
        return None
    if y.ndim < 2 or x.ndim < (2 if y.ndim > 2 else 1):
        return None
    if y.ndim > 2 and y.shape[:-2] != x.shape[:-2]:
        shape = (*np.broadcast_shapes(x.shape[:-2], y.shape[:-2]), x.shape[-2], y.shape[-1])
    else:
        shape = (*x.shape[:-1], y.shape[-1])
    out = lib.empty(shape, x.dtype)
    # A product of one row takes as long as reading `y`, which the kernel of halves does fastest.
    streams = x.itemsize == 4 and out.size == shape[-1] and y.size > 2**16 and y.strides[-1] == 4
    if (x.itemsize == 2 or streams) and epilogue is None:
        rows = (out, x) if x.ndim > 1 else (out[None], x[None])
        lib.matmul_narrow(*rows, y, bias, lib.HAS_PAIR_DOT)
        return out
    last = NO_EPILOGUE if epilogue is None else epilogue.arguments(out, row_major)
    if last is None:
        return None
    if x.ndim > 1:
        lib.matmul(out, x, y, row_major(bias), *last)
    else:
        scale, shift, residual, *rest = last
        added = None if residual is None else residual[None]
        lib.matmul(out[None], x[None], y, row_major(bias), scale, shift, added, *rest)
    return out


def serves_windows(x: Array, window: Window, *others: Array) -> bool:
    return x.ndim <= 5 and max(map(max, window)) < 2**24 and bool(lib.serves(x, *others))


def channels_adjacent(x: Array) -> Array:
    return x if x.strides[1] == x.itemsize or x.shape[1] == 1 else channels_last(x)


def by_group(weight: Array, groups: int) -> Array:
    """A view [groups, outputs, inputs, *size]; in a depthwise one, the groups are adjacent."""
    if weight.shape[0] == groups > 1 and weight.strides[0] != weight.itemsize:
        weight = laid_out(weight, weight_order(weight.ndim))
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
    operands = [by_group(weight, groups), row_major(bias)]
    return convolved(lib.conv, x, operands, weight.shape, window, epilogue)


def convolved(
    kernel: Any, x: Array, operands: list[Array], shape: Ints, window: Window, epilogue: Any
) -> Array:
    """`operands` are the weight in the kernel's form and the bias, and `shape` the weight's own."""
    positions = window.positions(x.shape[2:], shape[2:])
    out = lib.empty((x.shape[0], shape[0], *positions), x.dtype, CHANNELS_LAST[x.ndim])
    last = NO_EPILOGUE if epilogue is None else epilogue.arguments(out, channels_last)
    if last is None:
        return None
    kernel(out, channels_adjacent(x), *operands, *last, *window.numbers(shape[2:]))
    return out


def _phases_of_axis(
    length: int, size: int, stride: int, dilation: int, before: int
) -> list[tuple[slice, slice, int, int, int, int]]:
    """For each residue of the stride: its places, and the taps that reach them, backwards.

    Then come the size, stride, dilation and padding of the window that those taps make.
    """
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
    """An input gradient as convolutions of stride 1, one for each residue of the stride.

    Each has an index of its places in the result, an index of its taps, and its window's numbers.
    """
    phases = []
    for axes in itertools.product(*map(_phases_of_axis, spatial, size, *window[:3])):
        places, taps, *numbers = zip(*axes, strict=True)
        phases.append(((..., *places), (..., *taps), [n for field in numbers for n in field]))
    return phases


def adjoin(window: Window, size: Ints) -> bool:
    """Whether each window begins where the one before it ends."""
    return tuple(window.stride) == size and max(window.dilation) == 1 and not any(window.before)


def _by_one_product(out: Array, g: Array, weight: Array) -> Array:
    """For windows that adjoin: each pixel of `g` gives one whole patch of `out`."""
    last, taps = CHANNELS_LAST[g.ndim], weight.shape[2:]
    columns = row_major(weight.transpose(last)).reshape(len(weight), -1, *[1] * len(taps))
    pointwise = Window(*[(n,) * len(taps) for n in (1, 1, 0, 0)])
    patches = conv(g, columns.swapaxes(0, 1), window=pointwise, groups=1).transpose(last)
    patches = patches.reshape(*patches.shape[:-1], *taps, -1)
    for tap in itertools.product(*map(range, taps)):
        places = (slice(at, None, step) for at, step in zip(tap, taps, strict=True))
        lib.copy(out.transpose(last)[(slice(None), *places)], patches[(..., *tap, slice(None))])
    return out


def conv_input_grad(
    g: Array,
    weight: Array,
    *,
    size: Ints,
    window: Window,
    groups: int,
    epilogue: Epilogue = NO_EPILOGUE,
) -> Array:
    if not serves_windows(g, window, weight) or 0 in size:
        return None
    out = lib.empty((g.shape[0], weight.shape[1] * groups, *size), g.dtype, CHANNELS_LAST[g.ndim])
    few = groups == 1 and weight.shape[1] <= FEW_CHANNELS and epilogue is NO_EPILOGUE
    taps = weight.shape[2:]
    if few and size == tuple(map(operator.mul, g.shape[2:], taps)) and adjoin(window, taps):
        return _by_one_product(out, g, weight)
    if few and g.shape[0] >= lib.threads():
        patch_major = laid_out(weight, weight_order(g.ndim))[None]
        lib.conv_by_patches(out, channels_last(g), patch_major, *window.numbers(weight.shape[2:]))
        return out
    if (last := epilogue.arguments(out, channels_last)) is None:
        return None
    g, transposed = channels_adjacent(g), by_group(weight, groups).swapaxes(1, 2)
    scale, shift, residual, *rest = last
    for places, chosen, numbers in _phases(tuple(size), taps, window):
        added = None if residual is None else residual[places]
        lib.conv(out[places], g, transposed[chosen], None, scale, shift, added, *rest, *numbers)
    return out


def conv_weight_grad(g: Array, x: Array, *, size: Ints, window: Window, groups: int) -> Array:
    if not serves_windows(g, window, x):
        return None
    out = lib.empty((g.shape[1], x.shape[1] // groups, *size), g.dtype, weight_order(g.ndim))
    images = channels_adjacent(g), channels_adjacent(x)
    lib.conv_weight_grad(by_group(out, groups), *images, *window.numbers(size))
    return out


DRIVERS = {
    "matmul": matmul,
    "conv": conv,
    "conv_input_grad": conv_input_grad,
    "conv_weight_grad": conv_weight_grad,
}
