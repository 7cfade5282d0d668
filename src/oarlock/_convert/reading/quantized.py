"""Paddle's quantizing ops, computed in floats. See Note [Reading an op].

A scale that was learned stays as it was saved, and a gradient passes a rounding unchanged.
"""

from typing import Any

from oarlock import _ops as ops
from oarlock import tensor as T
from oarlock._convert.reading.entry import IDLE, Entry, entries
from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported

_FLOAT8_LIMITS = 448, 57344


def _top(bits: int, qmax: int | None = None) -> int:
    if qmax in _FLOAT8_LIMITS:
        raise Unsupported(f"quantizes to integers only, got qmax={qmax}, which means float8")
    return 2 ** (bits - 1) - 1 if qmax is None else qmax


def _along(limit: Tensor, x: Tensor, axis: int) -> Tensor:
    """One limit for all of `x` if `axis` is negative, and otherwise one for each slice."""
    return ops.reshape(limit, shape=() if axis < 0 else (-1, *[1] * (x.ndim - axis - 1)))


def _levels(x: Tensor, limit: Tensor, top: int, round_type: int) -> Tensor:
    """Halves go to the even level for the `round_type` 0, and away from zero for 1."""
    inverse = 1 / ops.where(limit <= 1e-30, limit + 1e-6, limit)
    if round_type == 0:
        return T.clip(T.round(top * inverse * x), -top - 1, top)
    exact = top * inverse * T.minimum(T.maximum(x, -limit), limit)
    whole = T.trunc(exact)
    return whole + T.trunc(2 * (exact - whole))


def _straight_through(y: Tensor, x: Tensor) -> Tensor:
    return y if x._node is None else y.detach() + (x - x.detach())


def _fake(restores: bool, axis: int = -1) -> Entry:
    """The `limit` defaults to the largest magnitude. `restores` scales the levels back."""

    def quantize(
        x: Tensor,
        limit: Tensor | None = None,
        _sum: Any = None,
        _count: Any = None,
        bit_length: int = 8,
        round_type: int = 1,
        quant_axis: int = axis,
    ) -> tuple[Tensor, Tensor]:
        if limit is None:
            others = [at for at in range(x.ndim) if at != quant_axis]
            limit = T.flatten(T.max(abs(x), others) if others else abs(x))
        top, each = _top(bit_length), _along(limit, x, quant_axis)
        y = _levels(x, each, top, round_type)
        return _straight_through(y * each / top, x) if restores else y, limit

    return Entry(quantize, moving_rate=IDLE, window_size=IDLE)


def _linear(quantizes: bool) -> Entry:
    """Paddle's kernels do not read the zero point either."""

    def convert(
        x: Tensor,
        limit: Tensor,
        _zero_point: Any,
        _sum: Any = None,
        _count: Any = None,
        quant_axis: int = 0,
        bit_length: int = 8,
        round_type: int = 0,
        only_observer: bool = False,
        qmax: int | None = None,
    ) -> Tensor:
        if only_observer:
            return ops.cast(x, limit._dtype)
        top, each = _top(bit_length, qmax), _along(limit, x, quant_axis)
        if quantizes:
            return _straight_through(_levels(x, each, top, round_type), x * (top / each))
        return ops.cast(x, limit._dtype) * each / top

    return Entry(convert, moving_rate=IDLE, qmin=IDLE)


def _dequantize(x: Tensor, limit: Tensor, max_range: float) -> Tensor:
    return ops.cast(x, limit._dtype) * _along(limit, x, -1) / max_range


def _dequantize_channels(
    x: Tensor, limits: list[Tensor], quant_bits: Any, quant_axis: int = 0, x_num_col_dims: int = 1
) -> Tensor:
    """With two limits, `x` is the product of a quantized weight and a quantized input."""
    if len(limits) == 1:
        return x * _along(limits[0], x, quant_axis) / _top(quant_bits[0])
    each = _along(limits[0], x, x_num_col_dims) * _along(limits[1], x, -1)
    return x * each / (_top(quant_bits[0]) * _top(quant_bits[1]))


def _dequantize_log(x: Tensor, table: Tensor) -> Tensor:
    codes = ops.cast(x, dtypes.INT64)
    sizes = ops.gather(T.flatten(table), codes % 128)
    return ops.where(codes < 0, -sizes, sizes)


OPS = entries(
    {
        "dequantize_abs_max fake_dequantize_max_abs": _dequantize,
        "dequantize_linear": _linear(quantizes=False),
        "dequantize_log": _dequantize_log,
        "fake_channel_wise_dequantize_max_abs": _dequantize_channels,
        "fake_channel_wise_quantize_abs_max": _fake(restores=False, axis=0),
        "fake_channel_wise_quantize_dequantize_abs_max": _fake(restores=True, axis=0),
        "fake_quantize_abs_max fake_quantize_moving_average_abs_max": _fake(restores=False),
        "fake_quantize_dequantize_abs_max": _fake(restores=True),
        "fake_quantize_dequantize_moving_average_abs_max": _fake(restores=True),
        "fake_quantize_range_abs_max": _fake(restores=False),
        "moving_average_abs_max_scale": Entry(lambda x, _sum, _count: x, moving_rate=IDLE),
        "quantize_linear": _linear(quantizes=True),
    }
)
