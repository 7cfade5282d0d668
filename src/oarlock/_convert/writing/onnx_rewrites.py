"""What ONNX's ops lack, in terms of ours. See `lowering`."""

import math
from collections.abc import Callable
from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._backends.windows import Window
from oarlock._convert.writing import rewrites
from oarlock._convert.writing.lowering import as_is, unavailable
from oarlock._core.dtypes import BOOL, INT32
from oarlock._core.sizes import Shape, known
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock._ops import regions
from oarlock.tensor import atan


def _set_slice(x: Tensor, value: Tensor, *, index: Any) -> Tensor:
    places = ops.get_slice(ops.arange(shape=x._shape), index=index)
    flat = ops.scatter(ops.reshape(x, shape=(prod(x._shape),)), value, places)
    return ops.reshape(flat, shape=x._shape)


def _pad_slice(x: Tensor, *, index: Any, shape: Shape) -> Tensor:
    """Writers get what `Pad` can do: plain slices of every axis."""
    zeros, index = (
        ops.full(shape=shape, value=0, dtype=x._dtype),
        (*index, *[slice(None)] * len(shape)),
    )
    index = index[: len(shape) + sum(item is None for item in index)]
    if not all(isinstance(item, slice) and item.step in (None, 1) for item in index):
        return _set_slice(zeros, x, index=index)
    starts = [0 if item.start is None else item.start for item in index]
    if not known(*starts) or min(starts, default=0) < 0:
        return _set_slice(zeros, x, index=index)
    x = ops.broadcast_to(x, shape=ops.get_slice(zeros, index=index)._shape)
    return as_is(ops.pad_slice, x, index=index, shape=shape)


def _members(length: int, count: int) -> Tensor:
    """[length, count]: whether each place lies in each of an adaptive pooling's regions."""
    places, region = ops.arange(shape=(length, 1)), ops.arange(shape=(count,))
    return (places >= region * length // count) & (places * count < (region + 1) * length)


def _adaptive(reduce: Callable[[Tensor, Tensor], Tensor], x: Tensor, size: Shape) -> Tensor:
    for axis, count in enumerate(size, 2):
        rows = ops.move_axis(x, axis, -1)
        x = ops.move_axis(reduce(rows, _members(x._shape[axis], count)), -1, axis)
    return x


def _adaptive_avg_pool(x: Tensor, *, size: Shape) -> Tensor:
    pairs = list(zip(x._shape[2:], size, strict=True))
    if known(*x._shape[2:], *size) and not any(n % count for n, count in pairs):
        steps, zeros = tuple(n // count for n, count in pairs), (0,) * len(size)
        window = Window(steps, (1,) * len(size), zeros, zeros)
        return regions.avg_pool(x, size=steps, window=window, count="inside")

    def mean(rows: Tensor, members: Tensor) -> Tensor:
        weights = ops.cast(members, x._dtype)
        return ops.matmul(rows, weights / ops.sum_(weights, axes=(0,)))

    return _adaptive(mean, x, size)


def _adaptive_max_pool(x: Tensor, *, size: Shape) -> tuple[Tensor, Tensor]:
    def largest(rows: Tensor, members: Tensor) -> Tensor:
        each = ops.insert_axes(rows, (x.ndim,))
        return ops.max_(ops.where(members, each, -math.inf), axes=(x.ndim - 1,))

    y = _adaptive(largest, x, size)
    return y, unavailable(y, INT32)


def _floor_divide(x: Tensor, y: Tensor) -> Tensor:
    whole = x - x % y
    return (
        as_is(ops.floor_divide, whole, y) if x._dtype.kind in "iu" else ops.floor(whole / y + 0.5)
    )


def _atan2(y: Tensor, x: Tensor) -> Tensor:
    turn = ops.cast(x < 0, x._dtype) * ops.cast(ops.where(y < 0, -1, 1), x._dtype) * math.pi
    return ops.where((x == 0) & (y == 0), 0, atan(y / x) + turn)


def _log1p(x: Tensor) -> Tensor:
    """Scaled by how much of `x` survives the addition, so that it is exact near zero."""
    kept = (1 + x) - 1
    return ops.where((kept == 0) | (x == math.inf), x, ops.log(1 + x) * (x / kept))


def _cumprod(x: Tensor, *, axis: int) -> Tensor:
    length = x._shape[axis]
    earlier = ops.arange(shape=(length,)) <= ops.arange(shape=(length, 1))
    rows = ops.insert_axes(ops.move_axis(x, axis, -1), (x.ndim - 1,))
    return ops.move_axis(ops.prod_(ops.where(earlier, rows, 1), axes=(x.ndim,)), -1, axis)


def _grid_sample(x: Tensor, grid: Tensor, **attrs: Any) -> None:
    if x.ndim != 4:
        raise Unsupported("needs a 4-D input")


REWRITES: dict[str, Any] = rewrites.REWRITES | {
    "adaptive_avg_pool": _adaptive_avg_pool,
    "adaptive_max_pool": _adaptive_max_pool,
    "atan2": _atan2,
    "cumprod": _cumprod,
    "expm1": lambda x: ops.where(abs(x) < 1, ops.tanh(x / 2) * (ops.exp(x) + 1), ops.exp(x) - 1),
    "floor_divide": _floor_divide,
    "gelu": lambda x: x * (ops.erf(x * math.sqrt(0.5)) + 1) * 0.5,
    "grid_sample": _grid_sample,
    "log10": lambda x: ops.log(x) / math.log(10),
    "log1p": _log1p,
    "log2": lambda x: ops.log(x) / math.log(2),
    "not_equal": lambda x, y: ~(x == y),
    "pad_slice": _pad_slice,
    "rsqrt": lambda x: 1 / ops.sqrt(x),
    "select": lambda holds, x, y: (holds & x) | (~holds & y) if x._dtype == BOOL else None,
    "set_slice": _set_slice,
    "silu": lambda x: x * ops.sigmoid(x),
    "trunc": lambda x: ops.sign(x) * ops.floor(abs(x)),
}
