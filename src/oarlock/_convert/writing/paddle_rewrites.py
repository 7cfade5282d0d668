"""What Paddle's ops cannot do. See Note [Lowering]."""

from collections.abc import Callable, Collection
from math import prod
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._backends.windows import Window
from oarlock._convert.writing import rewrites
from oarlock._convert.writing.lowering import Format, as_is, is_stored
from oarlock._convert.writing.rewrites import idioms, matrices, windows
from oarlock._convert.writing.rewrites.shared import broadcast
from oarlock._core.dispatch import REGISTRY, OpFunction
from oarlock._core.dtypes import BOOL, FLOAT32, FLOAT64, INT32, INT64, is_inexact
from oarlock._core.sizes import broadcast_shapes, known
from oarlock._core.tensor import Tensor
from oarlock._fused.padding import Margins, bordered, continued
from oarlock._fused.quantization import quantize
from oarlock._graph.ir import Graph, Instruction
from oarlock._graph.rewriting import Replacement, rewritten, traced
from oarlock._ops import factorisations, sampling
from oarlock._ops.complex_parts import from_parts, imag, real
from oarlock._ops.matrices import inverse, solve


def _whole_slice(x: Tensor, value: Tensor, *, index: Any) -> Tensor:
    if 0 in ops.get_slice(x, index=index)._shape:  # on which Paddle raises
        return x
    if (found := idioms.REWRITES["set_slice"](x, value, index=index)) is not None:
        return found
    value = ops.broadcast_to(ops.cast(value, x._dtype), shape=ops.get_slice(x, index=index)._shape)
    index = tuple(item for item in index if item is not None)
    value = ops.reshape(value, shape=ops.get_slice(x, index=index)._shape)
    return as_is(ops.set_slice, x, value, index=index)


def _in_two_dimensions(name: str) -> Callable[..., Any]:
    """Paddle has no windows on one axis, so a height of 1 is put in."""

    def lifted(key: str, value: Any) -> Any:
        if key == "window":
            return Window(*((n, *old) for n, old in zip((1, 1, 0, 0), value, strict=True)))
        if key == "size":
            return (1, *value)
        if key == "scales":  # which are all 0 if the size alone is given
            return (0 if value[0] == 0 else 1.0, *value)
        return value

    def rewrite(*xs: Any, **attrs: Any) -> Any:
        if xs[0].ndim != 3:
            return None
        tall = [ops.insert_axes(x, (2,)) if x is not None and x.ndim == 3 else x for x in xs]
        found = REGISTRY[name].call(*tall, **{key: lifted(key, v) for key, v in attrs.items()})
        several = isinstance(found, tuple)
        flat = [
            ops.get_slice(y, index=(*[slice(None)] * 2, 0)) for y in (found if several else [found])
        ]
        return tuple(flat) if several else flat[0]

    return rewrite


def pads_a_volume(x: Any, *, margins: Margins, **_: Any) -> bool:
    return x.ndim == 5 and set(margins[:2]) == {(0, 0)}


def _as_a_volume(function: OpFunction) -> Callable[..., Any]:
    """Paddle has its modes of padding only for volumes, and OpenVINO reads no other padding."""

    def rewrite(x: Tensor, *, margins: Margins, **attrs: Any) -> Tensor | None:
        if x.ndim not in (3, 4) or set(margins[:2]) != {(0, 0)}:
            return None
        added = 5 - x.ndim
        volume = ops.insert_axes(x, tuple(range(2, 2 + added)))
        found = function(volume, margins=((0, 0),) * added + margins, **attrs)
        return ops.reshape(found, shape=(*found._shape[:2], *found._shape[2 + added :]))

    return rewrite


def _spells_border(x: Tensor, *, margins: Margins, value: Any) -> bool:
    """The value is an attribute, which in Paddle 2 is a float32."""
    if not known(value) or x.ndim > 6 or x._dtype.kind == "c":
        return False
    with np.errstate(over="ignore"):
        exact = value == (value if x._dtype == FLOAT32 else float(np.float32(value)))
    return exact and (pads_a_volume(x, margins=margins) or known(*sum(margins, ())))


def _broadcasting(name: str) -> Callable[..., Any]:
    return lambda *xs: as_is(REGISTRY[name].call, *broadcast(*xs))  # type: ignore[arg-type]


def _solve(a: Tensor, b: Tensor, *, upper: bool = False) -> Tensor:
    """Paddle takes a `b` with one axis fewer for vectors, and no complex numbers."""
    if a._dtype.kind == "c":
        return ops.matmul(inverse(a), b)
    batch = broadcast_shapes(a._shape[:-2], b._shape[:-2])
    return as_is(solve, *(ops.broadcast_to(x, shape=(*batch, *x._shape[-2:])) for x in (a, b)))


def _by_parts(name: str) -> Callable[..., Any]:
    """For an op that is linear in its complex operands."""

    def rewrite(*xs: Tensor, **attrs: Any) -> Tensor | None:
        if xs[0]._dtype.kind != "c":
            return None
        sides = ([part(x) if x._dtype.kind == "c" else x for x in xs] for part in (real, imag))
        return from_parts(*(REGISTRY[name].call(*side, **attrs) for side in sides))

    return rewrite


def _is_real(x: Tensor, *_: Any, **__: Any) -> bool:
    return x._dtype.kind != "c"


def _has_stored_limit(x: Tensor, limit: Tensor, **_: Any) -> bool:
    """Paddle's Predictor refuses a limit that is not a parameter."""
    return limit.ndim < 2 and known(*limit._shape) and is_stored(limit)


_WINDOWED = "adaptive_avg_pool adaptive_max_pool avg_pool conv conv_input_grad max_pool resize"

_REWRITES: dict[str, Any] = {
    **{name: _in_two_dimensions(name) for name in _WINDOWED.split()},
    **{name: _broadcasting(name) for name in ("atan2", "gammaincc", "nextafter")},
    **{name: _by_parts(name) for name in ("scatter", "scatter_add")},
    "binomial": lambda key, count, p: as_is(
        sampling.binomial, key, *broadcast(*(ops.cast(x, FLOAT64) for x in (count, p)))
    ),
    "bordered": _as_a_volume(bordered),
    "cholesky": lambda x: (
        as_is(factorisations.cholesky, matrices.mirrored(x)) if _is_real(x) else None
    ),
    "continued": _as_a_volume(continued),
    "pseudo_inverse": matrices.pseudo_inverse_by_svd,
    "set_slice": _whole_slice,
    "singular_values": lambda x: None if _is_real(x) else factorisations.svd(x, full=False)[1],
    "solve": _solve,
}

_LIMITS: dict[str, Any] = {
    **dict.fromkeys(("cholesky", "prod", "rsqrt"), _is_real),
    **dict.fromkeys(("adaptive_avg_pool", "adaptive_max_pool"), lambda x, *, size: known(*size)),
    **dict.fromkeys(("dequantize", "quantize"), _has_stored_limit),
    "bessel": lambda x, *, order, scaled: order < 2,
    "bordered": _spells_border,
    "box_means": lambda x, *_, bins: bins.kind == "roi_align" or x._shape[1] != prod(bins.size),
    "continued": pads_a_volume,
    "irfft": lambda x, *, axis, size: known(size),
    "layer_norm": lambda *_, epsilon: epsilon < 1e-3,
    "max_pool": lambda x, *, size, window: (
        windows.spells_max_pool(x, size=size, window=window) and window.before == window.after
    ),
    "resize": lambda x, *, size, scales, how: known(*scales) and not how.antialias,
}

_OF_ANY_DTYPE = """bitwise_and bitwise_not bitwise_or bitwise_xor branch broadcast_to concat convert
    dequantize equal get_slice less less_equal loop not_equal reinterpret reshape set_slice size
    split take transpose"""
_OF_FLOATS = "adaptive_max_pool", "max_pool", "resize"


def _computes_in(name: str, dtype: np.dtype) -> np.dtype:
    """Floats of half precision stay, for GPUs."""
    if is_inexact(dtype) or name in _OF_ANY_DTYPE.split() or (name, dtype) == ("select", BOOL):
        return dtype
    if name in _OF_FLOATS:
        return FLOAT64
    return INT64 if dtype == INT64 else INT32


def plain_for_weights(graph: Graph, feeds: int) -> Graph:
    """In a `.json`, Paddle's Predictor fails on a `quantize_linear` that depends on no feed."""
    fed = set(graph.inputs[:feeds])

    def rule(step: Instruction) -> Replacement | None:
        if not fed.isdisjoint(step.reads()):
            fed.update(step.outputs)
        elif step.op is quantize.op:
            return traced(quantize.op.composite, step.inputs, step)  # type: ignore[arg-type]
        return None

    return rewritten(graph, rule)


def target(spelled: Collection[str], legacy: bool = False) -> Format:
    # A selection does not broadcast, but is first searched for a clip.
    tables = [_REWRITES, *rewrites.REWRITES, {"select": _broadcasting("select")}]
    # In a .json, Paddle 3.3 gets `dequantize_linear` wrong: its Predictor drops the op, and its
    # executor quantizes instead. A product is right in both.
    limits = _LIMITS if legacy else _LIMITS | {"dequantize": lambda *_, **__: False}
    return Format(tables, spelled, limits, _computes_in, rewrites.DEFINITIONS)
