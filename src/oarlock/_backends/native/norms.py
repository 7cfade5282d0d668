"""Drivers of batch, group, layer and RMS normalisation."""

from typing import Any

import numpy as np

from oarlock._backends.arrays import Array
from oarlock._backends.native import NO_EPILOGUE, Epilogue, lib
from oarlock._backends.native.movement import CHANNELS_LAST, channels_last, is_half, row_major
from oarlock._backends.native.reductions import total


def _serves(x: Array, axis: int, *vectors: Array) -> bool:
    if x.ndim <= max(axis, 0) or not lib.serves(x, *vectors):
        return False
    shape = (x.shape[axis],)
    return all(v.shape == shape and v.flags.c_contiguous for v in vectors)


def _serves_rows(x: Array, *vectors: Array) -> bool:
    """Halves too, whose vectors may be float32."""
    if not is_half(x.dtype):
        return _serves(x, -1, *vectors)
    alike = all(v.shape == x.shape[-1:] and v.dtype in (x.dtype, np.float32) for v in vectors)
    return x.ndim > 0 and alike and all(map(lib.moves, (x, *vectors)))


def batch_norm(
    x: Array,
    weight: Array,
    bias: Array,
    mean: Array,
    variance: Array,
    *,
    training: bool,
    momentum: float,
    epsilon: float,
    epilogue: Epilogue | None = None,
) -> Any:
    if not _serves(x, 1, weight, bias, mean, variance):
        return None
    empty, dtype, shape = lib.empty, x.dtype, mean.shape
    out = empty(x.shape, dtype, CHANNELS_LAST[x.ndim]), *[empty(shape, dtype) for _ in range(4)]
    last = NO_EPILOGUE if epilogue is None else epilogue.arguments(out[0], channels_last)
    if last is None:
        return None
    inputs = channels_last(x), weight, bias, mean, variance
    lib.batch_norm(*out, *inputs, *last, training, momentum, epsilon)
    return out


def batch_norm_grad(
    g: Array,
    x: Array,
    weight: Array,
    mean: Array,
    scale: Array,
    bias: Array = None,
    *,
    training: bool,
    epsilon: float,
    slope: str | None = None,
) -> Any:
    """With a `bias`, `g` is the gradient behind an activation whose own is the loop `slope`."""
    vectors = weight, mean, scale, bias
    if not _serves(x, 1, *[v for v in vectors if v is not None]) or not lib.serves(g, x):
        return None
    dx = lib.empty(x.shape, x.dtype, CHANNELS_LAST[x.ndim])
    out = dx, lib.empty(x.shape[1:2], x.dtype), lib.empty(x.shape[1:2], x.dtype)
    images = channels_last(g), channels_last(x)
    lib.batch_norm_grad(*out, *images, *vectors, training, lib.LOOPS.get(slope, -1))
    return out


def group_norm(x: Array, weight: Array, bias: Array, *, groups: int, epsilon: float) -> Array:
    if not _serves(x, 1, weight, bias):
        return None
    out = lib.empty(x.shape, x.dtype, CHANNELS_LAST[x.ndim])
    lib.group_norm(out, channels_last(x), weight, bias, groups, epsilon)
    return out


def group_norm_grad(g: Array, x: Array, weight: Array, *, groups: int, epsilon: float) -> Any:
    if not _serves(x, 1, weight) or not lib.serves(g, x):
        return None
    dx = lib.empty(x.shape, x.dtype, CHANNELS_LAST[x.ndim])
    by_sample = [lib.empty(x.shape[:2], x.dtype) for _ in range(2)]
    lib.group_norm_grad(dx, *by_sample, channels_last(g), channels_last(x), weight, groups, epsilon)
    return dx, *[total(rows, axes=(0,)) for rows in by_sample]


def layer_norm(x: Array, weight: Array, bias: Array, *, epsilon: float) -> Array:
    if not _serves_rows(x, weight, bias):
        return None
    out = lib.empty(x.shape, x.dtype)
    lib.layer_norm(out, None, row_major(x), weight, bias, epsilon)
    return out


def rms_norm(x: Array, weight: Array, *, epsilon: float) -> Any:
    if not _serves_rows(x, weight):
        return None
    out = lib.empty(x.shape, x.dtype), lib.empty(x.shape[:-1], np.promote_types(x.dtype, "f"))
    lib.layer_norm(*out, row_major(x), weight, None, epsilon)
    return out


def layer_norm_grad(g: Array, x: Array, weight: Array, *, epsilon: float, centred: bool) -> Any:
    if not _serves(x, -1, weight) or not lib.serves(g, x):
        return None
    dx, dweight, dbias = (lib.empty(v.shape, x.dtype) for v in (x, weight, weight))
    written = dx, dweight, dbias if centred else None
    lib.layer_norm_grad(*written, row_major(g), row_major(x), weight, epsilon)
    return written if centred else written[:2]


DRIVERS = {
    "batch_norm": batch_norm,
    "batch_norm_grad": batch_norm_grad,
    "group_norm": group_norm,
    "group_norm_grad": group_norm_grad,
    "layer_norm": layer_norm,
    "layer_norm_grad": layer_norm_grad,
    "rms_norm": rms_norm,
    "activated_norm_grad": batch_norm_grad,
}
