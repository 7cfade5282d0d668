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
from oarlock._backends.native.weights import Form, Held, Weight, in_pairs
from oarlock._backends.windows import Window

FEW_CHANNELS = 12  # too few to fill the vectors of a tile
MOST_TRANSFORMED = 7000  # kernels of 3 x 3, which take a megabyte in Winograd's form


def matmul(x: Array, y: Array, bias: Array = None, *, epilogue: Epilogue | None = None) -> Array:
    if (
        not lib.serves_halves_too(x, y, bias)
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
    # One row takes as long as reading `y`, which the kernel of halves does best.
    streams = x.itemsize == 4 and out.size == shape[-1] and y.size > 2**16 and y.strides[-1] == 4
    if (x.itemsize == 2 or streams) and epilogue is None:
        rows = (out, x) if x.ndim > 1 else (out[None], x[None])
        lib.matmul_narrow(*rows, y, bias, lib.HAS_PAIR_DOT)
        return out
    if (last := NO_EPILOGUE if epilogue is None else epilogue.arguments(out, row_major)) is None:
        return None
    if x.ndim > 1:
        lib.matmul(out, x, y, row_major(bias), *last)
    else:
        residual = None if last[2] is None else last[2][None]
        lib.matmul(out[None], x[None], y, row_major(bias), *last[:2], residual, *last[3:])
    return out


def _gains_by_pairs(weight: Weight, inputs: int, uses: int) -> bool:
    """Rounding an input takes a pass of its own, which only enough `uses` of it pay for."""
    return weight.may_round and inputs % 2 == 0 and inputs >= 16 and uses >= 64


def matmul_by_weight(x: Array, y: Held, bias: Array = None, *, epilogue: Epilogue) -> Array:
    if not lib.serves(x, bias) or x.dtype != y.dtype or x.shape[-1:] != y.shape[:1]:
        return None
    out = lib.empty((*x.shape[:-1], y.shape[1]), x.dtype)
    if (last := epilogue.arguments(out, row_major)) is None:
        return None
    order = (1, 0) if y.transposed else (0, 1)
    if _gains_by_pairs(y.weight, *y.shape):
        lib.matmul_packed(out, in_pairs(x), y.weight.paired(order), row_major(bias), *last)
    else:
        lib.matmul_packed(out, x, y.weight.packed(order), row_major(bias), *last)
    return out


def serves_windows(x: Array, window: Window, *others: Array) -> bool:
    return x.ndim <= 5 and max(map(max, window)) < 2**24 and bool(lib.serves(x, *others))


def channels_adjacent(x: Array) -> Array:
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
    operands = [_by_group(weight, groups), row_major(bias)]
    return _convolved(lib.conv, x, operands, weight.shape, window, epilogue)


def _form_for(weight: Weight, window: Window, groups: int, pixels: float) -> Form:
    outputs, inputs, *size = weight.shape
    if groups > 1 or (outputs == 1 and inputs >= 32):  # their kernels read plain taps
        return Form.PLAIN
    fewest = min(inputs, outputs)
    centred = all(abs(a - b) < 2 for a, b in zip(window.before, window.after, strict=True))
    tiled = (
        size == [3, 3] and fewest >= 16 and max(*window.stride, *window.dilation) == 1 and centred
    )
    # Winograd's method saves more than bfloat16, but not on the small images of wide layers.
    if _gains_by_pairs(weight, inputs, outputs * math.prod(size)) and not (tiled and fewest < 256):
        return Form.PAIRED
    if not tiled:
        return Form.PACKED
    # Four times the bytes are read sooner than they are made, if they are few and used often.
    kept = inputs * outputs <= MOST_TRANSFORMED and pixels >= 2048
    return Form.TRANSFORMED if kept else Form.PLAIN


def bytes_read(weight: Any, window: Window, groups: int, pixels: float) -> float:
    """Of a convolution's weight, in its form. Infinite where each call transforms it."""
    if type(weight) is not Weight:  # of integers
        return math.prod(weight.shape)
    form = _form_for(weight, window, groups, pixels)
    if form is Form.PLAIN and groups == 1 and weight.shape[0] > 1:
        return math.inf
    return math.prod(weight.shape) * {Form.PAIRED: 2, Form.TRANSFORMED: 16}.get(form, 4)


def conv_by_weight(
    x: Array, held: Held, bias: Array = None, *, window: Window, groups: int, epilogue: Epilogue
) -> Array:
    if not serves_windows(x, window, bias):
        return None
    weight, order = held.weight, _weight_order(held.ndim)
    if (form := _form_for(weight, window, groups, x.size / x.shape[1])) is Form.PAIRED:
        x = in_pairs(x.transpose(CHANNELS_LAST[x.ndim])).transpose(0, -1, *range(1, x.ndim - 1))
        kernel, operands = lib.conv_packed, [weight.paired(order), row_major(bias)]
    elif form is Form.PACKED:
        kernel, operands = lib.conv_packed, [weight.packed(order), row_major(bias)]
    else:
        plain = weight.laid_out(order).transpose(-1, -2, *range(x.ndim - 2))
        kernel, operands = lib.conv, [_by_group(plain, groups), row_major(bias)]
    if form is Form.TRANSFORMED:
        kernel, operands = lib.conv_tiled, [*operands, weight.transformed()]
    return _convolved(kernel, x, operands, held.shape, window, epilogue)


def _convolved(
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


def adjoin(window: Window, size: Ints) -> bool:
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
        patch_major = laid_out(weight, _weight_order(g.ndim))[None]
        lib.conv_by_patches(out, channels_last(g), patch_major, *window.numbers(weight.shape[2:]))
        return out
    if (last := epilogue.arguments(out, channels_last)) is None:
        return None
    g, transposed = channels_adjacent(g), _by_group(weight, groups).swapaxes(1, 2)
    scale, shift, residual, *rest = last
    for places, chosen, numbers in _phases(tuple(size), taps, window):
        added = None if residual is None else residual[places]
        lib.conv(out[places], g, transposed[chosen], None, scale, shift, added, *rest, *numbers)
    return out


def conv_weight_grad(g: Array, x: Array, *, size: Ints, window: Window, groups: int) -> Array:
    if not serves_windows(g, window, x):
        return None
    out = lib.empty((g.shape[1], x.shape[1] // groups, *size), g.dtype, _weight_order(g.ndim))
    images = channels_adjacent(g), channels_adjacent(x)
    lib.conv_weight_grad(_by_group(out, groups), *images, *window.numbers(size))
    return out


WITH_WEIGHTS: dict[str, Any] = {"matmul": matmul_by_weight, "conv": conv_by_weight}
DRIVERS = {
    "matmul": matmul,
    "conv": conv,
    "conv_input_grad": conv_input_grad,
    "conv_weight_grad": conv_weight_grad,
}
