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
from oarlock._fused.quantization import (
    along,
    dequantize,
    fake_quantize,
    largest_magnitude,
    quantize,
    top_level,
)

_FLOAT8_LIMITS = 448, 57344


def _top(bits: int, qmax: int | None = None) -> int:
    if qmax in _FLOAT8_LIMITS:
        raise Unsupported(f"quantizes to integers only, got qmax={qmax}, which means float8")
    return top_level(bits) if qmax is None else qmax


def _fake(restores: bool, axis: int = -1) -> Entry:
    """The `limit` defaults to the largest magnitude. `restores` scales the levels back."""

    def fake(
        x: Tensor,
        limit: Tensor | None = None,
        _sum: Any = None,
        _count: Any = None,
        bit_length: int = 8,
        round_type: int = 1,
        quant_axis: int = axis,
    ) -> tuple[Tensor, Tensor]:
        if limit is None:
            limit = largest_magnitude(x, quant_axis)
        how = {"axis": quant_axis, "top": _top(bit_length), "round_type": round_type}
        y = fake_quantize(x, limit, **how) if restores else quantize(x.detach(), limit, **how)
        return y, limit

    return Entry(fake, moving_rate=IDLE, window_size=IDLE)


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
        scale = {"axis": quant_axis, "top": _top(bit_length, qmax)}
        if quantizes:
            return quantize(x, limit, **scale, round_type=round_type)
        return dequantize(x, limit, **scale)

    return Entry(convert, moving_rate=IDLE, qmin=IDLE)


def _dequantize(x: Tensor, limit: Tensor, max_range: float) -> Tensor:
    return ops.cast(x, limit._dtype) * along(limit, x, -1) / max_range


def _dequantize_channels(
    x: Tensor, limits: list[Tensor], quant_bits: Any, quant_axis: int = 0, x_num_col_dims: int = 1
) -> Tensor:
    """With two limits, `x` is the product of a quantized weight and a quantized input."""
    if len(limits) == 1:
        return x * along(limits[0], x, quant_axis) / _top(quant_bits[0])
    each = along(limits[0], x, x_num_col_dims) * along(limits[1], x, -1)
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
