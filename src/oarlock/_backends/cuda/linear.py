"""Drivers of products, convolution and max pooling. A convolution is one cuBLAS product."""

from math import prod
from typing import Any

import cupy

from oarlock._backends.arrays import Array
from oarlock._backends.cuda.launch import FLOAT32, Module, dense, read, serves
from oarlock._backends.windows import Ints, Window

_WINDOWS = Module(read("windows.cu"))


def _product(x: Array, y: Array) -> Array:
    if x.itemsize == 2 and x.dtype.char != "e":  # bfloat16
        return cupy.matmul(x.astype(FLOAT32), y.astype(FLOAT32)).astype(x.dtype)
    return cupy.matmul(x, y)


def matmul(x: Array, y: Array, bias: Array = None) -> Array:
    if not serves(x) or not y.size:
        return None
    if y.ndim == 2:  # one product over all rows
        out = _product(x.reshape(-1, x.shape[-1]), y).reshape(*x.shape[:-1], y.shape[-1])
    else:
        out = _product(x, y)
    if bias is not None:
        out += bias
    return out


def _geometry(spatial: Ints, size: Ints, window: Window) -> Ints:
    """The kernels' `Window`, which always has three axes."""
    fields = spatial, window.positions(spatial, size), size, window.stride, window.dilation
    missing = 3 - len(spatial)
    filled = [*([1] * missing + list(field) for field in fields), [0] * missing, window.before]
    return tuple(int(n) for field in filled for n in field)


def _serves(x: Array, y: Array) -> bool:
    return serves(x) and y.size > 0 and x.ndim <= 5


def _matrices(x: Array, groups: int, columns: int) -> Array:
    """`x` as a matrix for each group. A lone one is 2-D, for which CuPy uses tensor cores."""
    return x.reshape(groups, -1, columns) if groups > 1 else x.reshape(-1, columns)


def _columns(x: Array, size: Ints, window: Window, groups: int) -> Array:
    """[C * taps, N * positions], by group."""
    width = len(x) * prod(window.positions(x.shape[2:], size))
    out = cupy.empty((x.shape[1] * prod(size), width), x.dtype)
    arguments = out, dense(x), out.size, *x.shape[:2], _geometry(x.shape[2:], size, window)
    _WINDOWS.each("to_columns", x.dtype, out.size, *arguments)
    return _matrices(out, groups, width)


def _by_channel(g: Array, groups: int) -> Array:
    """[out, N * positions], by group."""
    return _matrices(dense(g.swapaxes(0, 1)), groups, g.size // g.shape[1])


def conv(x: Array, weight: Array, bias: Array = None, *, window: Window, groups: int) -> Array:
    if not _serves(x, weight):
        return None
    size, filters = weight.shape[2:], _matrices(weight, groups, prod(weight.shape[1:]))
    out = _product(filters, _columns(x, size, window, groups)).reshape(len(weight), -1)
    if bias is not None:
        out += bias[:, None]
    out = out.reshape(len(weight), len(x), *window.positions(x.shape[2:], size))
    return dense(out.swapaxes(0, 1))


def conv_input_grad(g: Array, weight: Array, *, size: Ints, window: Window, groups: int) -> Array:
    if not _serves(g, weight):
        return None
    filters = _matrices(weight, groups, prod(weight.shape[1:]))
    columns = dense(_product(filters.swapaxes(-1, -2), _by_channel(g, groups)))
    out = cupy.empty((len(g), weight.shape[1] * groups, *size), g.dtype)
    arguments = out, columns, out.size, *out.shape[:2], _geometry(size, weight.shape[2:], window)
    _WINDOWS.each("from_columns", g.dtype, out.size, *arguments)
    return out


def conv_weight_grad(g: Array, x: Array, *, size: Ints, window: Window, groups: int) -> Array:
    if not _serves(g, x):
        return None
    out = _product(_by_channel(g, groups), _columns(x, size, window, groups).swapaxes(-1, -2))
    return out.reshape(g.shape[1], x.shape[1] // groups, *size)


def max_pool(x: Array, *, size: Ints, window: Window) -> Any:
    if not _serves(x, x):
        return None
    shape = (*x.shape[:2], *window.positions(x.shape[2:], size))
    out, where = cupy.empty(shape, x.dtype), cupy.empty(shape, "int32")
    arguments = out, where, dense(x), out.size, _geometry(x.shape[2:], size, window)
    _WINDOWS.each("max_pool", x.dtype, out.size, *arguments)
    return out, where
