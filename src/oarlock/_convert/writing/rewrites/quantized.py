"""Quantization as ONNX has it: to bytes, and by the size of a step. See Note [Lowering]."""

from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._convert.writing.lowering import idiom, made_by
from oarlock._core.dtypes import FLOAT32
from oarlock._core.sizes import Spec, known
from oarlock._core.tensor import Tensor
from oarlock._fused.quantization import nonzero_limit

_BYTE = np.dtype("int8")


@idiom
def to_bytes(x: Spec, step: Spec, *, axis: int) -> Spec:
    return Spec(x.shape, _BYTE)


@idiom
def from_bytes(levels: Spec, step: Spec, *, axis: int) -> Spec:
    return Spec(levels.shape, step.dtype)


def _step(limit: Tensor, axis: int, top: int) -> Tensor:
    one = axis < 0 or limit._shape == (1,)
    return ops.reshape(limit / top, shape=() if one else (-1,))


def _fits(limit: Tensor) -> bool:
    return limit._dtype == FLOAT32 and known(*limit._shape)


def _quantize(x: Tensor, limit: Tensor, *, axis: int, top: int, round_type: int) -> Tensor | None:
    if (top, round_type, x._dtype) != (127, 0, FLOAT32) or not _fits(limit):
        return None
    return ops.cast(to_bytes(x, _step(nonzero_limit(limit), axis, top), axis=axis), FLOAT32)


def _dequantize(levels: Tensor, limit: Tensor, *, axis: int, top: int) -> Tensor | None:
    if levels._dtype == FLOAT32:
        (levels,) = made_by(levels, ops.convert) or (levels,)
    if levels._dtype != _BYTE or not _fits(limit):
        return None
    return from_bytes(levels, _step(limit, axis, top), axis=axis)


REWRITES: dict[str, Any] = {"dequantize": _dequantize, "quantize": _quantize}
