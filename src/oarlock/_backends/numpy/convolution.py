"""Convolution of any rank and its two gradients: one matrix product for each tap."""

from math import prod

import numpy as np

from oarlock._backends.arrays import Array, array_module
from oarlock._backends.windows import Ints, Window


def _by_group(x: Array, groups: int) -> Array:
    """[N, C, *spatial] as [N, groups, C / groups, pixels]."""
    return x.reshape(x.shape[0], groups, x.shape[1] // groups, prod(x.shape[2:]))


def _tap_weights(weight: Array, tap: Ints, groups: int) -> Array:
    return weight[(..., *tap)].reshape(groups, weight.shape[0] // groups, weight.shape[1])


def conv(x: Array, weight: Array, bias: Array = None, *, window: Window, groups: int) -> Array:
    size = weight.shape[2:]
    positions = window.positions(x.shape[2:], size)
    padded = window.pad(x)
    out = array_module(x).zeros((x.shape[0], weight.shape[0], *positions), x.dtype)
    total = _by_group(out, groups)
    for tap, pixels in window.taps(size, positions):
        total += _tap_weights(weight, tap, groups) @ _by_group(padded[(..., *pixels)], groups)
    if bias is not None:
        total += bias.reshape(groups, -1, 1)
    return out


def conv_input_grad(g: Array, weight: Array, *, size: Ints, window: Window, groups: int) -> Array:
    padded, inside = window.canvas(g, (g.shape[0], weight.shape[1] * groups, *size))
    rows = _by_group(g, groups)
    for tap, pixels in window.taps(weight.shape[2:], g.shape[2:]):
        part = _tap_weights(weight, tap, groups).swapaxes(1, 2) @ rows
        padded[(..., *pixels)] += part.reshape(*inside.shape[:2], *g.shape[2:])
    return inside.copy()


def conv_weight_grad(g: Array, x: Array, *, size: Ints, window: Window, groups: int) -> Array:
    padded, rows = window.pad(x), _by_group(g, groups)
    out = array_module(g).empty((g.shape[1], x.shape[1] // groups, *size), g.dtype)
    for tap, pixels in window.taps(size, g.shape[2:]):
        part = rows @ _by_group(padded[(..., *pixels)], groups).swapaxes(2, 3)
        out[(..., *tap)] = np.sum(part, axis=0).reshape(out.shape[:2])
    return out


def weight_layout(weight: Array) -> Array:
    """A copy of an [out, in, *size] weight in the kernels' memory order, [*size, in, out]."""
    if not isinstance(weight, np.ndarray):  # other devices read it row-major
        return weight.copy()
    order = (*range(2, weight.ndim), 1, 0)
    return weight.transpose(order).copy().transpose(np.argsort(order))
