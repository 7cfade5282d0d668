"""Arithmetic, norms, and the ops that mean nothing in a saved model."""

import math
from typing import Any

from oarlock import _ops as ops
from oarlock._convert.writing.lowering import as_is
from oarlock._convert.writing.rewrites.shared import filled
from oarlock._core.dtypes import BOOL, is_floating, is_inexact
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock._fused.norms import batch_norm
from oarlock._ops.discrete import isinf, isnan, signbit
from oarlock._ops.transcendental import atan, log1p

_OF_FLOATS = "avg_pool box_means conv conv_input_grad log_softmax softmax"


def _unchanged(x: Tensor, **_: Any) -> Tensor:
    return x


def _rounding(x: Tensor) -> Tensor | None:
    return None if is_inexact(x._dtype) else x


def _never_of_integers(x: Tensor) -> Tensor | None:
    return None if is_inexact(x._dtype) else filled(x._shape, False, BOOL)


def _only_of_floats(x: Tensor, *_: Any, **__: Any) -> None:
    if not is_floating(x._dtype):
        raise Unsupported(f"needs floats, got {x._dtype}")


def _floor_divide(x: Tensor, y: Tensor) -> Tensor:
    """Spellings get integers that divide without a remainder."""
    whole = x - x % y
    if not is_inexact(x._dtype):
        return as_is(ops.floor_divide, whole, y)
    return ops.where(y == 0, x / y, ops.floor(whole / y + 0.5))


def _atan2(y: Tensor, x: Tensor) -> Tensor:
    infinite = isinf(x) & isinf(y)
    ratio = ops.where(infinite, ops.sign(y) * ops.sign(x), ops.where(y == 0, y * (x == x), y / x))
    turn = ops.cast(signbit(x), x._dtype) * math.pi
    return atan(ratio) + ops.where(signbit(y), -turn, turn)


def _hypot(x: Tensor, y: Tensor) -> Tensor:
    """Scaled by the larger, so that no square overflows."""
    larger, smaller = ops.maximum(abs(x), abs(y)), ops.minimum(abs(x), abs(y))
    ratio = smaller / ops.where(larger == 0, 1, larger)
    return ops.where(isinf(x) | isinf(y), math.inf, larger * ops.sqrt(ratio * ratio + 1))


def _log1p(x: Tensor) -> Tensor:
    """Scaled by how much of `x` survives the addition, so that it is exact near zero."""
    kept = (1 + x) - 1
    return ops.where((kept == 0) | (x == math.inf), x, ops.log(1 + x) * (x / kept))


def _dropout(x: Tensor, key: Tensor, *, p: float, upscale: bool, training: bool) -> Tensor:
    if not training:
        return x if upscale else x * (1 - p)
    kept = ops.cast(ops.uniform(key, shape=x._shape, dtype=x._dtype) >= p, x._dtype)
    return x * kept * (1 / (1 - p) if upscale and p != 1 else 1)


def _batch_norm(x: Tensor, *vectors: Tensor, **attrs: Any) -> tuple[Tensor, ...]:
    """Spellings get the form for inference, and give its first result alone."""
    assert batch_norm.op.composite is not None
    y, *running, mean, scale = batch_norm.op.composite(x, *vectors, **attrs)
    if not attrs["training"]:
        alike = all(vector._dtype == x._dtype for vector in vectors)
        y = as_is(batch_norm, x, *vectors, **attrs)[0] if alike else y
        return y, *running, mean, scale
    empty = filled((), math.prod(x._shape)) == 0  # it has no statistics, so the running ones stay
    kept = (ops.where(empty, *pair) for pair in zip(vectors[2:], running, strict=True))
    return y, *kept, mean, scale


REWRITES: dict[str, Any] = {
    **dict.fromkeys(("check_range", "copy", "stop_gradient", "transfer"), _unchanged),
    **dict.fromkeys(("ceil", "floor", "round", "trunc"), _rounding),
    **dict.fromkeys(("isinf", "isnan"), _never_of_integers),
    **dict.fromkeys(_OF_FLOATS.split(), _only_of_floats),
    "batch_norm": _batch_norm,
    "check_classes": lambda x, *, count, ignored: (
        x if ignored is None else ops.where(x == ignored, 0, x)
    ),
    "custom_gradient": lambda *operands, count, targets, backward: operands[:count],
    "floor_divide": _floor_divide,
    "graft": lambda old, new: new,
    "key_of_round": lambda key, rounds: key,
    "matmul": lambda x, y, bias=None: None if bias is None else ops.matmul(x, y) + bias,
    "relu": lambda x: None if is_inexact(x._dtype) else ops.maximum(x, 0),
    "require": lambda *_, **__: (),
}

DEFINITIONS: dict[str, Any] = {
    "atan2": _atan2,
    "dropout": _dropout,
    "expm1": lambda x: ops.where(abs(x) < 1, ops.tanh(x / 2) * (ops.exp(x) + 1), ops.exp(x) - 1),
    "gelu": lambda x: x * (ops.erf(x * math.sqrt(0.5)) + 1) * 0.5,
    "hypot": _hypot,
    "isfinite": lambda x: ~(isnan(x) | isinf(x)),
    "less_equal": lambda x, y: (x < y) | (x == y),
    "log10": lambda x: ops.log(x) / math.log(10),
    "log1p": _log1p,
    "log2": lambda x: ops.log(x) / math.log(2),
    "logaddexp": lambda x, y: ops.maximum(x, y) + log1p(ops.exp(ops.where(x == y, 0, -abs(x - y)))),
    "not_equal": lambda x, y: ~(x == y),
    "rsqrt": lambda x: 1 / ops.sqrt(x),
    "silu": lambda x: x * ops.sigmoid(x),
    "square": lambda x: x * x,
    "trunc": lambda x: ops.sign(x) * ops.floor(abs(x)),
}
