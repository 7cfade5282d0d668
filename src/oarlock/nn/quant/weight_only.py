"""Weights in 8 or 4 bits, for language models. See docs/precision.md.

Shared arguments:
    algo: "weight_only_int8", "weight_only_int4", or "llm.int8" for `llm_int8_linear`.
    arch: The compute capability, such as 80, of the card for which Paddle orders the bytes. Only 70
        has an order of its own.
    group_size: -1 for a scale for each output; 64 or 128 for one for each such group of inputs too.
    weight: The bytes from `weight_quantize`.
    weight_scale, scale: The scales from `weight_quantize`.
    bias: A number to add to each output.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.history import stop_gradient
from oarlock._core import dtypes
from oarlock._core.calls import public
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported, UnsupportedDtype
from oarlock._fused import weight_only
from oarlock._fused.weight_only import by_row, decoded, encoded
from oarlock._typing import DTypeLike

_BITS = {"weight_only_int8": 8, "weight_only_int4": 4, "llm.int8": 8}
_ARCHS = None, 0, 70, 75, 80, 86, 89, 90, 100


def _bits_of(call: str, algo: str) -> int:
    if algo in ("w4a8", "w4afp8"):
        raise Unsupported(f"{call}: the algo {algo} is not built")
    if algo not in _BITS:
        raise InvalidArgument(f"{call}: algo must be one of {', '.join(_BITS)}, got {algo!r}")
    return _BITS[algo]


def _is_volta(call: str, arch: int | None) -> bool:
    if arch not in _ARCHS:
        raise InvalidArgument(f"{call}: arch must be one of {_ARCHS}, got {arch!r}")
    return arch == 70


def _group(call: str, group_size: int, rows: int) -> int:
    if group_size not in (-1, 64, 128):
        raise InvalidArgument(f"{call}: group_size must be -1, 64 or 128, got {group_size!r}")
    return rows if group_size == -1 else group_size


def _scales(call: str, codes: Tensor, scale: Tensor | None, bits: int, group_size: int) -> Any:
    """The scales as [groups, columns], and the rows of a group."""
    if codes._dtype != np.dtype("int8") or codes.ndim != 2:
        raise InvalidArgument(
            f"{call}: the weight must be a matrix of int8, got {codes._dtype} {list(codes._shape)}"
        )
    group = _group(call, group_size, rows := codes._shape[1])
    shape = -(-rows // group), codes._shape[0] * 8 // bits
    if scale is None or scale._shape not in (shape, shape[1:] if group >= rows else shape):
        got = None if scale is None else list(scale._shape)
        wanted = shape[1:] if group_size == -1 else shape
        raise InvalidArgument(f"{call}: the scales must have shape {list(wanted)}, got {got}")
    return scale if scale.ndim == 2 else ops.reshape(scale, shape=shape), group


def _check_blocks(call: str, rows: int, columns: int) -> None:
    if rows % 64 or columns % 8 or not rows * columns:
        raise InvalidArgument(
            f"{call}: a weight needs a multiple of 64 rows and of 8 columns, got {[rows, columns]}"
        )


@public
def weight_quantize(
    x: Tensor, algo: str = "weight_only_int8", arch: int | None = None, group_size: int = -1
) -> tuple[Tensor, Tensor]:
    """Round a weight to int8 or int4.

    Args:
        x: Floats, [inputs, outputs]. Except for "llm.int8", those are multiples of 64 and of 8.

    Returns:
        The bytes, as int8 of [outputs, inputs] or half as many rows for int4; and the scales,
        [outputs] or [groups, outputs].
    """
    call = "weight_quantize"
    bits, volta = _bits_of(call, algo), _is_volta(call, arch)
    if x.ndim != 2:
        raise InvalidArgument(f"{call}: x must be a matrix, got shape {list(x._shape)}")
    if dtypes.category(x._dtype) != dtypes.category(dtypes.FLOAT32):
        raise UnsupportedDtype(f"{call}: x must hold floats, got {x._dtype}")
    rows, columns = x._shape
    if algo != "llm.int8":
        _check_blocks(call, rows, columns)
    group, most = _group(call, group_size, rows), (1 << bits - 1) - 1
    wide = ops.cast(stop_gradient(x), dtypes.FLOAT32)
    parts = [ops.absolute(wide[first : first + group]) for first in range(0, rows, group)]
    scales = ops.concat(*[ops.max_(part, axes=(0,), keepdim=True) for part in parts], axis=0) / most
    scales = scales if algo == "llm.int8" else ops.cast(scales, x._dtype)
    levels = _rounded(wide, by_row(scales, rows, group), most)
    if algo == "llm.int8":
        codes = ops.copy(ops.swap_axes(ops.cast(levels, np.dtype("int8"))), order="C")
    else:
        codes = encoded(levels, bits, volta)
    return codes, scales[0] if group_size == -1 else scales


def _rounded(x: Tensor, step: Tensor, most: int) -> Tensor:
    """`x` in whole steps, where a half rounds away from zero."""
    steps = x / ops.where(step == 0, 1, step)
    return ops.sign(steps) * ops.minimum(ops.floor(ops.absolute(steps) + 0.5), most)


@public
def weight_dequantize(
    x: Tensor,
    scale: Tensor,
    algo: str = "weight_only_int8",
    out_dtype: DTypeLike = "float16",
    group_size: int = -1,
) -> Tensor:
    """The weight, [inputs, outputs], that the results of `weight_quantize` stand for.

    Args:
        x: The bytes from `weight_quantize`.
        out_dtype: Has no effect: as in Paddle, the result has the dtype of `scale`.
    """
    bits = _bits_of(call := "weight_dequantize", algo)
    scales, group = _scales(call, x, scale, bits, group_size)
    if algo == "llm.int8":
        levels = ops.cast(ops.swap_axes(x), dtypes.FLOAT32)
    else:
        _check_blocks(call, x._shape[1], scales._shape[1])
        levels = decoded(x, bits)
    return ops.cast(levels * by_row(scales, x._shape[1], group), scale._dtype)


@public
def weight_only_linear(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    weight_scale: Tensor | None = None,
    weight_dtype: DTypeLike = "int8",
    arch: int | None = None,
    group_size: int = -1,
) -> Tensor:
    """`x @ weight + bias` for the results of `weight_quantize`, with the same `arch` and groups.

    Sums are in float32, and the result has the dtype of `x`.

    Args:
        weight_dtype: "int8" or "int4".
    """
    call = "weight_only_linear"
    if (bits := _BITS.get(f"weight_only_{weight_dtype}".replace("paddle.", ""))) is None:
        raise InvalidArgument(f"{call}: weight_dtype must be int8 or int4, got {weight_dtype!r}")
    scales, group = _scales(call, weight, weight_scale, bits, group_size)
    _check_blocks(call, weight._shape[1], scales._shape[1])
    if _is_volta(call, arch):
        weight = encoded(decoded(weight, bits, volta=True), bits)
    return weight_only.weight_only_linear(x, weight, scales, bias, bits=bits, group=group)


@public
def llm_int8_linear(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    weight_scale: Tensor | None = None,
    threshold: float = 6.0,
) -> Tensor:
    """`x @ weight + bias` for the results of `weight_quantize(algo="llm.int8")`.

    Each row of `x` is rounded to int8 too, but for the columns that anywhere exceed `threshold`.
    """
    scales, _ = _scales("llm_int8_linear", weight, weight_scale, 8, -1)
    wide, last = ops.cast(x, dtypes.FLOAT32), x.ndim - 1
    given = stop_gradient(wide)
    outliers = ops.any_(ops.absolute(given) > threshold, axes=tuple(range(last)), keepdim=True)
    rest = ops.where(outliers, 0, given)
    step = ops.max_(ops.absolute(rest), axes=(last,), keepdim=True) / 127
    rounded = wide + (_rounded(rest, step, 127) * step - rest)
    y = weight_only.integer_linear(rounded, ops.swap_axes(weight)) * by_row(scales, 1, 1)[0]
    return ops.cast(y if bias is None else y + ops.cast(bias, dtypes.FLOAT32), x._dtype)


def apply_per_channel_scale(x: Tensor, scales: Tensor) -> Tensor:
    """`x` with each column multiplied by its entry of `scales`."""
    return x * scales


def _get_arch_info() -> int:
    """Libraries import this. Zero is Paddle's answer where no card decides the order of bytes."""
    return 0
