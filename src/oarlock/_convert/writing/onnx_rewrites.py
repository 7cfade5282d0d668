"""What ONNX's ops cannot do, in an operator set or in onnxruntime. See Note [Lowering]."""

import math
from collections.abc import Callable, Collection
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._convert.writing import rewrites
from oarlock._convert.writing.lowering import Format, as_is, made_by, refused
from oarlock._convert.writing.rewrites import (
    chosen_boxes,
    complex_numbers,
    idioms,
    quantized,
    resizing,
    windows,
)
from oarlock._convert.writing.rewrites.shared import filled, merged
from oarlock._core.dispatch import REGISTRY
from oarlock._core.dtypes import (
    BOOL,
    FLOAT32,
    FLOAT64,
    INT32,
    INT64,
    is_floating,
)
from oarlock._core.sizes import Shape, known
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock._ops import boxes
from oarlock._ops.discrete import isnan

# The first operator set that has what a spelling uses. Before it, an op's definition serves.
_SINCE = {"less_equal": 12, "hardswish": 14, "grid_sample": 16, "dft": 17}
_SINCE |= {"layer_norm": 17, "gelu": 20, "reinterpret": 26}

_OF_ANY_DTYPE = """branch broadcast_to concat convert from_bytes gather get_slice loop reshape
    scatter size split take transpose"""
_OF_BITS = "bitwise_and", "bitwise_not", "bitwise_or", "bitwise_xor", "reinterpret"
# onnxruntime has these for float32, and not for float64.
_OF_FLOAT32 = """acos acosh adaptive_avg_pool adaptive_max_pool asin asinh atan atanh avg_pool conv
    conv_input_grad cosh erf erfinv grid_sample gru lstm resize simple_rnn sinh tan box_maxima
    unsuppressed"""
_NOT_OF_HALVES = "cumsum", "isinf", "scatter_add", "unsuppressed"


def _with_nan(name: str) -> Callable[..., Any]:
    """onnxruntime passes over NaN when it compares."""

    def reduction(x: Tensor, **attrs: Any) -> Tensor | None:
        if not is_floating(x._dtype) or not attrs["axes"]:
            return None
        found = as_is(REGISTRY[name].call, x, **attrs)  # type: ignore[arg-type]
        return ops.where(ops.any_(isnan(x), **attrs), math.nan, found)

    def places(x: Tensor, **attrs: Any) -> Tensor | None:
        if not is_floating(x._dtype):
            return None
        ranked = ops.where(isnan(x), -math.inf if name == "argmax" else math.inf, x)
        return as_is(REGISTRY[name].call, ranked, **attrs)  # type: ignore[arg-type]

    return places if name.startswith("arg") else reduction


def _sum(x: Tensor, *, axes: Shape, keepdim: bool = False) -> Tensor | None:
    """onnxruntime rounds a sum of int64 to float64, but not a product with ones."""
    if x._dtype != INT64 or not axes or made_by(x, ops.convert):
        return None
    kept = tuple(axis for axis in range(x.ndim) if axis not in axes)
    rows = merged(merged(ops.transpose(x, perm=(*kept, *axes)), len(kept)), 0, len(kept))
    found = ops.matmul(rows, filled((rows._shape[1], 1), 1))
    return ops.reshape(found, shape=ops.reduced(x._data, axes, keepdim).shape)


def _on_the_last_axis(name: str) -> Callable[..., Any]:
    def rewrite(x: Tensor, *, axis: int) -> Tensor | None:
        if axis >= x.ndim - 1:
            return None
        return ops.move_axis(
            REGISTRY[name].call(ops.move_axis(x, axis, -1), axis=x.ndim - 1), -1, axis
        )

    return rewrite


def _for_integers(function: Callable[..., Tensor]) -> Callable[..., Any]:
    return lambda x, y: None if is_floating(x._dtype) else function(x, y)


def _box_maxima(*inputs: Tensor, bins: Any) -> tuple[Tensor, Tensor]:
    places = refused(
        "gives no places, which its gradient needs", boxes.box_maxima, *inputs, bins=bins
    )
    return as_is(boxes.box_maxima, *inputs, bins=bins)[0], places[1]


def _adaptive_max_pool(x: Tensor, *, size: Shape) -> tuple[Tensor, Tensor] | None:
    if set(size) != {1}:
        return None
    places = _DEFINITIONS["adaptive_max_pool"](x, size=size)[1]
    return as_is(REGISTRY["adaptive_max_pool"].call, x, size=size)[0], ops.cast(places, INT32)  # type: ignore[arg-type]


def _resizes_alike(x: Tensor, *, size: Shape, scales: Any, how: Any) -> bool:
    """Whether ONNX's `Resize` gives the numbers that ours does."""
    if how.antialias or not known(*scales) or not is_floating(x._dtype):
        return False
    if resizing.scales_may_not_count(x._shape[2:], size, scales):
        return False
    if how.kind == "cubic":
        return how.align_corners or 1 not in size
    if how.kind == "linear":
        return True
    # Where a sample falls between two pixels, only a whole factor rounds as ours does.
    axes = zip(x._shape[2:], size, scales, strict=True)
    factors = [scale or (count / n if known(count, n) else 0) for n, count, scale in axes]
    return not how.align_corners and all(factor in range(1, 33) for factor in factors)


_REWRITES: dict[str, Any] = {
    **{name: _with_nan(name) for name in ("argmax", "argmin", "argsort", "argtopk", "max", "min")},
    "adaptive_max_pool": _adaptive_max_pool,
    "box_maxima": _box_maxima,
    "nonzero": lambda x: None if x._dtype == BOOL else ops.nonzero(x != 0),
    "select": lambda holds, x, y: (holds & x) | (~holds & y) if x._dtype == BOOL else None,
    "sum": _sum,
}
_BEFORE_12: dict[str, Any] = {
    "maximum": _for_integers(lambda x, y: ops.where(x < y, y, x)),
    "minimum": _for_integers(lambda x, y: ops.where(y < x, y, x)),
}
_BEFORE_13 = {name: _on_the_last_axis(name) for name in ("softmax", "log_softmax")}

_DEFINITIONS: dict[str, Any] = {
    **rewrites.DEFINITIONS,
    **chosen_boxes.DEFINITIONS,
    "hardswish": lambda x: x * idioms.ramp(x, slope=1 / 6, offset=0.5),
}


def _since(first: int, opset: int, why: str = "") -> bool:
    """True from the operator set `first` on. Before it, this raises."""
    if opset < first:
        raise Unsupported(f"needs operator set {first}{why}, not {opset}")
    return True


def _limits(opset: int) -> dict[str, Any]:
    def not_float64(x: Tensor, *_: Any, **__: Any) -> bool:
        return x._dtype != FLOAT64

    def whole_planes(x: Tensor, *, size: Shape) -> bool:
        return set(size) == {1}

    def on_bits(x: Tensor, *_: Tensor) -> bool:
        return x._dtype == BOOL or _since(18, opset, " for integers")

    limits: dict[str, Any] = {
        **dict.fromkeys(("gelu", "hardswish", "ramp", "sloped"), not_float64),
        **dict.fromkeys(_OF_BITS, on_bits),
        "adaptive_avg_pool": whole_planes,
        "adaptive_max_pool": lambda *_, **__: False,  # only its rewrite uses the spelling
        "box_means": lambda *_, bins: (
            bins.kind == "roi_align"
            and (not bins.aligned or _since(16, opset, " if it is aligned"))
        ),
        "clipped": lambda x, *_: opset >= 12 or x._dtype != FLOAT64,
        "continued": lambda x, *, margins, mode: mode != "circular" or opset >= 19,
        "determinant": lambda x: x._dtype == FLOAT32,
        "gather": lambda x, *indices: len(indices) == 1 and indices[0]._dtype in (INT32, INT64),
        "grid_sample": lambda x, grid, **_: x.ndim == 4 and x._dtype != FLOAT64,
        "max_pool": windows.spells_max_pool,
        "power": lambda x, y: is_floating(x._dtype) or _since(12, opset, " for integers"),
        "prod": lambda x, **_: x._dtype.kind != "c",
        "split": lambda x, *, sizes, axis: opset >= 13 or known(*sizes),
        "reinterpret": lambda x, *, dtype: dtype.itemsize == x._dtype.itemsize,
        "resize": _resizes_alike,
    }
    for name, first in _SINCE.items():
        defined = name in _DEFINITIONS or REGISTRY[name].composite
        if opset < first:
            limits[name] = lambda *_, first=first, defined=defined, **__: (
                not defined and _since(first, opset)
            )
    return limits


def target(spelled: Collection[str], opset: int, narrowed: set[str]) -> Format:
    """`narrowed` gets the names of the ops that compute float64 in float32."""

    def computes_in(name: str, dtype: np.dtype) -> np.dtype:
        if dtype.kind == "c":
            raise Unsupported("cannot take complex numbers")
        if dtype.name == "bfloat16" and name != "convert":
            return FLOAT32
        if name in _OF_ANY_DTYPE.split() or name in _OF_BITS or (name, dtype) == ("nonzero", BOOL):
            return dtype
        if dtype == FLOAT64 and name in _OF_FLOAT32.split():
            narrowed.add(name)
            return FLOAT32
        if is_floating(dtype):
            return FLOAT32 if dtype.itemsize == 2 and name in _NOT_OF_HALVES else dtype
        if name.endswith("max_pool"):
            return FLOAT64
        return INT64 if dtype == INT64 else INT32

    own = _REWRITES | (_BEFORE_13 if opset < 13 else quantized.REWRITES)
    if opset < 12:
        own |= _BEFORE_12
    if opset < 16:
        own["scatter_add"] = lambda *_, **__: _since(16, opset)
    tables = [complex_numbers.REWRITES, own, *rewrites.REWRITES]
    return Format(tables, spelled, _limits(opset), computes_in, _DEFINITIONS)
