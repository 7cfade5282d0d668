"""Drivers of convolution and pooling. Without cuDNN, a convolution is a product of its patches."""

import functools
from collections.abc import Iterator
from math import prod
from typing import Any

import cupy
import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.cuda import cudnn, memory
from oarlock._backends.cuda.launch import Module, dense, read, serves, wide
from oarlock._backends.cuda.products import product, write_product
from oarlock._backends.windows import Ints, Window

_WINDOWS = Module(read("windows.cu"))
MOST_UNFOLDED = 2**27  # elements at a time, unless one sample has more
_MOST_AVERAGED = 1024  # a larger window is summed an axis at a time


def _geometry(spatial: Ints, size: Ints, window: Window) -> Ints:
    """The kernels' `Window`, which always has three axes."""
    fields = spatial, window.positions(spatial, size), size, window.stride, window.dilation
    missing = 3 - len(spatial)
    filled = [*([1] * missing + list(field) for field in fields), [0] * missing, window.before]
    return tuple(int(n) for field in filled for n in field)


def _serves(x: Array, y: Array) -> bool:
    return serves(x, y) and y.size > 0 and x.ndim <= 5


def _batches(y_shape: Ints, weight_shape: Ints, groups: int) -> Iterator[slice]:
    """The samples that are unfolded together."""
    step = max(MOST_UNFOLDED // (groups * prod(weight_shape[1:]) * prod(y_shape[2:])), 1)
    return (slice(start, start + step) for start in range(0, y_shape[0], step))


def _columns(x: Array, size: Ints, window: Window, groups: int) -> Array:
    """[groups, C * taps, N * positions]."""
    width = len(x) * prod(window.positions(x.shape[2:], size))
    out, count = cupy.empty((x.shape[1] * prod(size), width), x.dtype), x.shape[1] * width
    arguments = out, dense(x), count, *x.shape[:2], _geometry(x.shape[2:], size, window)
    _WINDOWS.each("to_columns", x.dtype, count, *arguments)
    return out.reshape(groups, -1, width)


def _by_channel(g: Array, groups: int) -> Array:
    """[groups, out, N * positions]."""
    return dense(g.swapaxes(0, 1)).reshape(groups, g.shape[1] // groups, -1)


def _filters(weight: Array, groups: int) -> Array:
    return weight.reshape(groups, len(weight) // groups, -1)


def _is_depthwise(weight_shape: Ints, groups: int) -> bool:
    return weight_shape[:2] == (groups, 1)


def _depthwise(out: Array, x: Array, weight: Array, back: bool, window: Window) -> None:
    geometry = _geometry((out if back else x).shape[2:], weight.shape[2:], window)
    arguments = out, dense(x), dense(weight), out.size, len(weight), back, geometry
    _WINDOWS.each("depthwise", x.dtype, out.size, *arguments)


def conv(x: Array, weight: Array, bias: Array = None, *, window: Window, groups: int) -> Array:
    if not _serves(x, weight):
        return None
    size = weight.shape[2:]
    out = cupy.empty((len(x), len(weight), *window.positions(x.shape[2:], size)), x.dtype)
    if _is_depthwise(weight.shape, groups):
        _depthwise(out, x, weight, False, window)
    elif not cudnn.convolve("Forward", out, x, weight, window, groups):
        for some in _batches(out.shape, weight.shape, groups):
            columns, part = _columns(x[some], size, window, groups), out[some].swapaxes(0, 1)
            part[...] = product(_filters(weight, groups), columns, use="cudnn").reshape(part.shape)
    if bias is not None:
        out += bias.reshape(-1, *[1] * len(size))
    return out


def conv_input_grad(g: Array, weight: Array, *, size: Ints, window: Window, groups: int) -> Array:
    if not _serves(g, weight):
        return None
    out = cupy.empty((len(g), weight.shape[1] * groups, *size), g.dtype)
    if _is_depthwise(weight.shape, groups):
        _depthwise(out, g, weight, True, window)
    elif not cudnn.convolve("BackwardData", out, weight, g, window, groups):
        filters = _filters(weight, groups).swapaxes(1, 2)
        for some in _batches(g.shape, weight.shape, groups):
            columns, part = product(filters, _by_channel(g[some], groups), use="cudnn"), out[some]
            numbers = part.size, *part.shape[:2], _geometry(size, weight.shape[2:], window)
            _WINDOWS.each("from_columns", g.dtype, part.size, part, columns, *numbers)
    return out


def conv_weight_grad(g: Array, x: Array, *, size: Ints, window: Window, groups: int) -> Array:
    if not _serves(g, x):
        return None
    shape = (g.shape[1], x.shape[1] // groups, *size)
    if _is_depthwise(shape, groups):
        terms = cupy.empty((len(g), *shape), wide(g.dtype))
        geometry = _geometry(x.shape[2:], size, window)
        arguments = terms, dense(g), dense(x), terms.size, geometry
        _WINDOWS.each_row(
            "depthwise_weight_grad", g.dtype, terms.size, prod(g.shape[2:]), *arguments
        )
        return dense(terms.sum(0), g.dtype)
    out = cupy.empty(shape, g.dtype)
    if cudnn.convolve("BackwardFilter", out, x, g, window, groups):
        return out
    total = cupy.empty(shape, wide(g.dtype))
    for some in _batches(g.shape, shape, groups):
        rows, columns = _by_channel(g[some], groups), _columns(x[some], size, window, groups)
        write_product(
            _filters(total, groups), rows, columns.swapaxes(1, 2), some.start > 0, "cudnn"
        )
    return dense(total, g.dtype)


def max_pool(x: Array, *, size: Ints, window: Window) -> Any:
    if not _serves(x, x):
        return None
    shape = (*x.shape[:2], *window.positions(x.shape[2:], size))
    out, where = cupy.empty(shape, x.dtype), cupy.empty(shape, "int32")
    arguments = out, where, dense(x), out.size, _geometry(x.shape[2:], size, window)
    _WINDOWS.each("max_pool", x.dtype, out.size, *arguments)
    return out, where


@functools.lru_cache(maxsize=256)
def _divisors(spatial: Ints, size: Ints, window: Window, count: str, dtype: np.dtype) -> Array:
    return functools.reduce(np.multiply.outer, window.divisors(spatial, size, count)).astype(dtype)


def avg_pool(x: Array, *, size: Ints, window: Window, count: str, spatial: Any = None) -> Array:
    """Average pooling; or its gradient, if `spatial` gives the size of the pooling's input."""
    if not _serves(x, x) or prod(size) > _MOST_AVERAGED:
        return None
    back, plane = spatial is not None, x.shape[2:] if spatial is None else spatial
    out = cupy.empty((*x.shape[:2], *(plane if back else window.positions(plane, size))), x.dtype)
    divisors = memory.constant(_divisors(plane, size, window, count, wide(x.dtype)))
    arguments = out, dense(x), divisors, out.size, back, _geometry(plane, size, window)
    _WINDOWS.each("avg_pool", x.dtype, out.size, *arguments)
    return out
