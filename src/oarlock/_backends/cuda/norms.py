"""Drivers of batch, layer, RMS and group normalisation."""

from math import prod
from typing import Any

import cupy

from oarlock._backends.arrays import Array
from oarlock._backends.cuda.launch import Module, dense, read, serves, wide

_NORMS = Module(read("norms.cu"))


def _vectors(x: Array, axis: int, *vectors: Array) -> list[Array] | None:
    """The weights and statistics along `axis` as the kernels read them, if they can."""
    if not serves(x) or x.ndim <= max(axis, 0):
        return None
    if any(v.shape != (x.shape[axis],) or v.dtype not in (x.dtype, wide(x.dtype)) for v in vectors):
        return None
    return [dense(v, wide(x.dtype)) for v in vectors]


def _by_row(
    x: Array, vectors: list[Array], rows: Any, groups: int, inner: int, epsilon: float
) -> tuple[Array, Array]:
    """With no bias among the vectors, the rows are not centred. `rows` is their shape."""
    out, scales = cupy.empty(x.shape, x.dtype), cupy.empty(rows, wide(x.dtype))
    sizes = scales.size, x.size // scales.size
    arrays = out, scales, dense(x), vectors[0], vectors[-1]
    numbers = *sizes, int(groups), inner, len(vectors) == 2, float(epsilon)
    _NORMS.each_row("row_norm", x.dtype, *sizes, *arrays, *numbers)
    return out, scales


def layer_norm(x: Array, weight: Array, bias: Array, *, epsilon: float) -> Array:
    vectors = _vectors(x, -1, weight, bias)
    return vectors and _by_row(x, vectors, x.shape[:-1], 1, 1, epsilon)[0]


def rms_norm(x: Array, weight: Array, *, epsilon: float) -> Any:
    vectors = _vectors(x, -1, weight)
    return vectors and _by_row(x, vectors, x.shape[:-1], 1, 1, epsilon)


def group_norm(x: Array, weight: Array, bias: Array, *, groups: int, epsilon: float) -> Array:
    if (vectors := _vectors(x, 1, weight, bias)) is None or x.shape[1] % groups:
        return None
    return _by_row(x, vectors, (len(x), groups), groups, prod(x.shape[2:]), epsilon)[0]


def _row_grads(
    g: Array, x: Array, weight: Array, axis: int, groups: int, centred: bool, epsilon: float
) -> Any:
    """The weights lie along `axis`, and the axes from there on make `groups` rows."""
    if (vectors := _vectors(x, axis, weight)) is None or (g.shape, g.dtype) != (x.shape, x.dtype):
        return None
    width, g = prod(x.shape[axis:]) // groups, dense(g)
    sizes, by_channel = (x.size // width, width), (-1, len(weight), prod(x.shape[axis:][1:]))
    dx, terms = cupy.empty(x.shape, x.dtype), cupy.empty(x.shape, wide(x.dtype))
    numbers = *sizes, int(groups), by_channel[2], bool(centred), float(epsilon)
    _NORMS.each_row("row_norm_grad", x.dtype, *sizes, dx, terms, g, dense(x), *vectors, *numbers)
    summed = (terms, g) if centred else (terms,)
    return dx, *[v.reshape(by_channel).sum((0, 2), terms.dtype) for v in summed]


def layer_norm_grad(g: Array, x: Array, weight: Array, *, epsilon: float, centred: bool) -> Any:
    return _row_grads(g, x, weight, -1, 1, centred, epsilon)


def group_norm_grad(g: Array, x: Array, weight: Array, *, groups: int, epsilon: float) -> Any:
    return _row_grads(g, x, weight, 1, groups, True, epsilon)


def _by_channel(kernel: str, x: Array, count: int, inputs: Any, *numbers: Any) -> tuple[Array, ...]:
    """Results: one like `x`, and `count` vectors."""
    batch, channels, plane = len(x), x.shape[1], prod(x.shape[2:])
    out = cupy.empty(x.shape, x.dtype), *[cupy.empty(channels, wide(x.dtype)) for _ in range(count)]
    arguments = *out, *inputs, batch, channels, plane, *numbers
    _NORMS.each_row(kernel, x.dtype, channels, batch * plane, *arguments)
    return out


def batch_norm(x: Array, *given: Array, training: bool, momentum: float, epsilon: float) -> Any:
    if (vectors := _vectors(x, 1, *given)) is None or given[-1].dtype != wide(x.dtype):
        return None
    numbers = bool(training), float(momentum), float(epsilon)
    return _by_channel("batch_norm", x, 4, [dense(x), *vectors], *numbers)


def batch_norm_grad(g: Array, x: Array, *given: Array, training: bool, epsilon: float) -> Any:
    if (vectors := _vectors(x, 1, *given)) is None or given[-1].dtype != wide(x.dtype):
        return None
    if (g.shape, g.dtype) != (x.shape, x.dtype):
        return None
    return _by_channel("batch_norm_grad", x, 2, [dense(g), dense(x), *vectors], bool(training))
