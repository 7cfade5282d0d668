"""Drivers of batch, layer, RMS and group normalisation."""

from math import prod
from typing import Any, NamedTuple

import cupy

from oarlock._backends.arrays import Array
from oarlock._backends.cuda import cards
from oarlock._backends.cuda.launch import Module, dense, read, serves, wide

_NORMS = Module(read("norms.cu"))
SMALLEST_PART = 4096  # elements that are worth a block
_BLOCKS_PER_PROCESSOR = 4


class _Sets(NamedTuple):
    """The kernels' `Sets`."""

    number: int
    size: int
    run: int
    gap: int
    parts: int
    inner: int
    channels: int


def _sets(number: int, size: int, run: int, gap: int, inner: int, channels: int) -> _Sets:
    parts = min(_BLOCKS_PER_PROCESSOR * cards.processors() // number, size // SMALLEST_PART)
    return _Sets(*map(int, (number, size, run, gap, max(parts, 1), inner, channels)))


def _rows(x: Array, axis: int, groups: int) -> _Sets:
    """The weights lie along `axis`, and the axes from there on make `groups` rows."""
    width = prod(x.shape[axis:]) // groups
    return _sets(x.size // width, width, width, 0, prod(x.shape[axis:][1:]), x.shape[axis])


def _channels(x: Array) -> _Sets:
    channels, plane = x.shape[1], prod(x.shape[2:])
    return _sets(channels, len(x) * plane, plane, channels * plane, plane, channels)


def _launch(kernel: str, x: Array, sets: _Sets, arrays: Any, *numbers: Any) -> None:
    blocks, width = sets.number * sets.parts, sets.size // sets.parts
    _NORMS.each_row(kernel, x.dtype, blocks, width, *arrays, tuple(sets), *numbers)


def _part_sums(sets: _Sets, x: Array, g: Array, weight: Array, centred: bool) -> Array:
    if sets.parts == 1:
        return None
    out = cupy.empty((sets.number, sets.parts, 4), wide(x.dtype))
    _launch("part_sums", x, sets, [out, x, g, weight], centred)
    return out


def _vectors(x: Array, axis: int, *vectors: Array) -> list[Array] | None:
    """The weights and statistics along `axis` as the kernels read them, if they can."""
    if not serves(x) or x.ndim <= max(axis, 0):
        return None
    if any(v.shape != (x.shape[axis],) or v.dtype not in (x.dtype, wide(x.dtype)) for v in vectors):
        return None
    return [dense(v, wide(x.dtype)) for v in vectors]


def _by_row(x: Array, weight: Array, bias: Array, sets: _Sets, epsilon: float) -> Any:
    """With no bias, the rows are not centred."""
    x, out, scales = dense(x), cupy.empty(x.shape, x.dtype), cupy.empty(sets.number, wide(x.dtype))
    parts = _part_sums(sets, x, None, None, bias is not None)
    _launch("row_norm", x, sets, [out, scales, x, weight, bias, parts], float(epsilon))
    return out, scales


def layer_norm(x: Array, weight: Array, bias: Array, *, epsilon: float) -> Array:
    vectors = _vectors(x, -1, weight, bias)
    return vectors and _by_row(x, vectors[0], vectors[1], _rows(x, -1, 1), epsilon)[0]


def rms_norm(x: Array, weight: Array, *, epsilon: float) -> Any:
    if (vectors := _vectors(x, -1, weight)) is None:
        return None
    out, scales = _by_row(x, vectors[0], None, _rows(x, -1, 1), epsilon)
    return out, scales.reshape(x.shape[:-1])


def group_norm(x: Array, weight: Array, bias: Array, *, groups: int, epsilon: float) -> Array:
    if (vectors := _vectors(x, 1, weight, bias)) is None or x.shape[1] % groups:
        return None
    return _by_row(x, vectors[0], vectors[1], _rows(x, 1, groups), epsilon)[0]


def _row_grads(
    g: Array, x: Array, weight: Array, axis: int, groups: int, centred: bool, epsilon: float
) -> Any:
    if (vectors := _vectors(x, axis, weight)) is None or (g.shape, g.dtype) != (x.shape, x.dtype):
        return None
    sets, g, x = _rows(x, axis, groups), dense(g), dense(x)
    dx, terms = cupy.empty(x.shape, x.dtype), cupy.empty(x.shape, wide(x.dtype))
    arrays = dx, terms, g, x, *vectors, _part_sums(sets, x, g, vectors[0], centred)
    _launch("row_norm_grad", x, sets, arrays, centred, float(epsilon))
    summed = (terms, g) if centred else (terms,)
    return dx, *[v.reshape(-1, sets.channels, sets.inner).sum((0, 2), terms.dtype) for v in summed]


def layer_norm_grad(g: Array, x: Array, weight: Array, *, epsilon: float, centred: bool) -> Any:
    return _row_grads(g, x, weight, -1, 1, bool(centred), epsilon)


def group_norm_grad(g: Array, x: Array, weight: Array, *, groups: int, epsilon: float) -> Any:
    return _row_grads(g, x, weight, 1, groups, True, epsilon)


def _results(x: Array, vectors: int) -> tuple[Array, ...]:
    empty = [cupy.empty(x.shape[1], wide(x.dtype)) for _ in range(vectors)]
    return cupy.empty(x.shape, x.dtype), *empty


def batch_norm(x: Array, *given: Array, training: bool, momentum: float, epsilon: float) -> Any:
    if (vectors := _vectors(x, 1, *given)) is None or given[-1].dtype != wide(x.dtype):
        return None
    sets, x, out = _channels(x), dense(x), _results(x, 4)
    arrays = *out, x, *vectors, _part_sums(sets, x, None, None, True) if training else None
    _launch("batch_norm", x, sets, arrays, bool(training), float(momentum), float(epsilon))
    return out


def batch_norm_grad(g: Array, x: Array, *given: Array, training: bool, epsilon: float) -> Any:
    if (vectors := _vectors(x, 1, *given)) is None or given[-1].dtype != wide(x.dtype):
        return None
    if (g.shape, g.dtype) != (x.shape, x.dtype):
        return None
    sets, g, x, out = _channels(x), dense(g), dense(x), _results(x, 2)
    arrays = *out, g, x, *vectors, _part_sums(sets, x, g, None, True)
    _launch("batch_norm_grad", x, sets, arrays, bool(training))
    return out
