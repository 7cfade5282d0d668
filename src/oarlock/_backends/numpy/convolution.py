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


def _add(total: Array, part: Array) -> None:
    total += part.reshape(total.shape)


def conv(x: Array, weight: Array, bias: Array = None, *, window: Window, groups: int) -> Array:
    spatial, size = x.shape[2:], weight.shape[2:]
    shape = (x.shape[0], weight.shape[0], *window.positions(spatial, size))
    out = array_module(x).zeros(shape, x.dtype)
    for tap, windows, pixels in window.taps(spatial, size):
        _add(out[windows], _tap_weights(weight, tap, groups) @ _by_group(x[pixels], groups))
    if bias is not None:
        out += bias.reshape(-1, *[1] * len(size))
    return out


def conv_input_grad(g: Array, weight: Array, *, size: Ints, window: Window, groups: int) -> Array:
    out = array_module(g).zeros((g.shape[0], weight.shape[1] * groups, *size), g.dtype)
    for tap, windows, pixels in window.taps(size, weight.shape[2:]):
        transposed = _tap_weights(weight, tap, groups).swapaxes(1, 2)
        _add(out[pixels], transposed @ _by_group(g[windows], groups))
    return out


def conv_weight_grad(g: Array, x: Array, *, size: Ints, window: Window, groups: int) -> Array:
    out = array_module(g).zeros((g.shape[1], x.shape[1] // groups, *size), g.dtype)
    for tap, windows, pixels in window.taps(x.shape[2:], size):
        part = _by_group(g[windows], groups) @ _by_group(x[pixels], groups).swapaxes(2, 3)
        out[(..., *tap)] = np.sum(part, axis=0).reshape(out.shape[:2])
    return out


def weight_order(rank: int) -> Ints:
    """The axes of an [out, in, *size] weight in the kernels' memory order, [*size, in, out]."""
    return (*range(2, rank), 1, 0)


def weight_layout(weight: Array) -> Array:
    """A copy of a weight, with its axes in that order in memory."""
    if not isinstance(weight, np.ndarray):  # other devices read it row-major
        return weight.copy()
    order = weight_order(weight.ndim)
    return weight.transpose(order).copy().transpose(np.argsort(order))
