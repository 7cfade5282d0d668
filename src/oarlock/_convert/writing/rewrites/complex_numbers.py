"""Complex numbers as their two parts, for a format that has none.

The rewrites make every complex value the result of a `paired` op. Whatever takes such a value goes
back to that op's operands, so in the end nothing reads it, and it is pruned.
"""

import functools
from collections.abc import Callable
from typing import Any

from oarlock import _ops as ops
from oarlock._convert.writing.lowering import FOLLOWS, as_is, idiom, made_by, refused
from oarlock._convert.writing.rewrites import idioms
from oarlock._convert.writing.rewrites.shared import broadcast, filled, merged
from oarlock._core.context import recording, using
from oarlock._core.dispatch import REGISTRY, OpFunction
from oarlock._core.dtypes import BOOL, real_part
from oarlock._core.sizes import Spec
from oarlock._core.tensor import Tensor
from oarlock._errors import Unsupported
from oarlock._graph import execute
from oarlock._graph.builder import Builder
from oarlock._graph.conditional import branch
from oarlock._graph.ir import Graph, sizes_of, substitute
from oarlock._graph.loop import loop
from oarlock._ops.complex_parts import from_parts, imag, real
from oarlock._ops.discrete import isinf, isnan, signbit
from oarlock._ops.transcendental import atan2, cosh, hypot, sinh

Pair = tuple[Tensor, Tensor]


@idiom
def paired(x: Spec, y: Spec) -> Spec:
    """`complex`, of parts that have one shape."""
    return from_parts.op.infer(x, y)


@idiom
def dft(x: Spec) -> Spec:
    """The Fourier transforms of [signals, length, 2], where the last axis holds the parts."""
    return x


def _parts(x: Tensor) -> Pair:
    if x._dtype.kind != "c":
        return x, ops.zeros_like(x)
    if not (found := made_by(x, paired)):
        raise Unsupported(FOLLOWS)
    return found[0], found[1]


def _complex(x: Tensor, y: Tensor) -> Tensor:
    dtype = real_part(from_parts.op.infer(x._data, y._data).dtype)
    return paired(*broadcast(ops.cast(x, dtype), ops.cast(y, dtype)))


def _stacked(x: Tensor, y: Tensor) -> Tensor:
    return ops.concat(*(ops.insert_axes(part, (x.ndim,)) for part in (x, y)), axis=x.ndim)


def _unstacked(x: Tensor) -> list[Tensor]:
    return [ops.get_slice(x, index=(*[slice(None)] * (x.ndim - 1), at)) for at in (0, 1)]


def with_real_ends(graph: Graph) -> Graph:
    """A complex input or result becomes a real one, with the parts along a new last axis."""
    if all(var.dtype.kind != "c" for var in (*graph.inputs, *graph.outputs)):
        return graph
    builder = Builder()
    inputs = [
        builder.input([*sizes_of(var), *[2] * (var.dtype.kind == "c")], real_part(var.dtype))
        for var in graph.inputs
    ]
    with using(builder), recording(False):
        pairs = zip(inputs, graph.inputs, strict=True)
        given = [from_parts(*_unstacked(x)) if var.dtype.kind == "c" else x for x, var in pairs]
        found = execute.replay(graph, given)
        results = [_stacked(real(y), imag(y)) if y._dtype.kind == "c" else y for y in found]
        return builder.graph([x._data for x in inputs], results)


def _through_real_ends(function: OpFunction, *inputs: Tensor, **attrs: Any) -> tuple[Tensor, ...]:
    """A branch or a loop, whose graphs take and give the parts along a last axis."""
    specs = function.op.check([x._data for x in inputs], attrs)
    given = [_stacked(*_parts(x)) if x._dtype.kind == "c" else x for x in inputs]
    found = as_is(function, *given, **substitute(attrs, Graph, with_real_ends))
    pairs = zip(found, specs, strict=True)
    return tuple(paired(*_unstacked(y)) if spec.dtype.kind == "c" else y for y, spec in pairs)


def _linear(name: str) -> Callable[..., Any]:
    def rewrite(*xs: Any, **attrs: Any) -> Any:
        sides = zip(*(_parts(x) if x._dtype.kind == "c" else (x, x) for x in xs), strict=True)
        first, second = (REGISTRY[name].call(*side, **attrs) for side in sides)
        return tuple(map(paired, first, second)) if type(first) is tuple else paired(first, second)

    return rewrite


def _bilinear(times: Callable[..., Tensor], x: Tensor, y: Tensor) -> Tensor:
    (a, b), (c, d) = _parts(x), _parts(y)
    return paired(times(a, c) - times(b, d), times(a, d) + times(b, c))


def _divide(x: Tensor, y: Tensor) -> Tensor:
    size = abs(y)  # divided by twice, since its square could overflow
    c, d = _parts(y)
    return paired(*(part / size for part in _parts(x * paired(c / size, -d / size))))


def _convert(x: Tensor, *, dtype: Any) -> Tensor:
    a, b = _parts(x)
    if dtype.kind == "c":
        return paired(ops.cast(a, real_part(dtype)), ops.cast(b, real_part(dtype)))
    return (a != 0) | (b != 0) if dtype == BOOL else ops.cast(a, dtype)


def _fft(x: Tensor, *, axis: int, inverse: bool) -> Tensor:
    """With the parts swapped before and after, the transform is the inverse one."""
    order = slice(None, None, -1 if inverse else 1)
    signals = _stacked(*(ops.move_axis(part, axis, -1) for part in _parts(x)[order]))
    found = ops.reshape(dft(merged(signals, 0, x.ndim - 1)), shape=signals._shape)
    return paired(*(ops.move_axis(part, -1, axis) for part in _unstacked(found)[order]))


def _sqrt(a: Tensor, b: Tensor) -> Pair:
    larger = ops.sqrt((hypot(a, b) + abs(a)) / 2)
    smaller = abs(b) / ops.where(larger == 0, 1, 2 * larger)
    upwards = ops.where(a >= 0, smaller, larger)
    return ops.where(a >= 0, larger, smaller), ops.where(signbit(b), -upwards, upwards)


def _of_parts(function: Callable[..., Any]) -> Callable[..., Tensor]:
    def rewrite(*xs: Tensor) -> Tensor:
        found = function(*(part for x in xs for part in _parts(x)))
        return paired(*found) if type(found) is tuple else found

    return rewrite


def _guarded(rewrite: Callable[..., Any]) -> Callable[..., Any]:
    """`rewrite`, only for an op that takes or makes complex numbers."""

    def guarded(*xs: Any, **attrs: Any) -> Any:
        given = [x._dtype for x in xs if x is not None]
        given += [attrs.get("dtype") or getattr(attrs.get("value"), "dtype", BOOL)]
        return rewrite(*xs, **attrs) if any(dtype.kind == "c" for dtype in given) else None

    return guarded


_LINEAR = """add broadcast_to concat cumsum gather get_slice negative pad_slice reshape round
    scatter scatter_add select set_slice split subtract sum take transpose"""
_OF_PARTS: dict[str, Any] = {
    "abs": hypot,
    "conj": lambda a, b: (a, -b),
    "cos": lambda a, b: (ops.cos(a) * cosh(b), -ops.sin(a) * sinh(b)),
    "cosh": lambda a, b: (cosh(a) * ops.cos(b), sinh(a) * ops.sin(b)),
    "equal": lambda a, b, c, d: (a == c) & (b == d),
    "exp": lambda a, b: (ops.exp(a) * ops.cos(b), ops.exp(a) * ops.sin(b)),
    "imag": lambda a, b: b,
    "isinf": lambda a, b: isinf(a) | isinf(b),
    "isnan": lambda a, b: isnan(a) | isnan(b),
    "log": lambda a, b: (ops.log(hypot(a, b)), atan2(b, a)),
    "sin": lambda a, b: (ops.sin(a) * cosh(b), ops.cos(a) * sinh(b)),
    "sinh": lambda a, b: (sinh(a) * ops.cos(b), cosh(a) * ops.sin(b)),
    "sqrt": _sqrt,
}
_OF_COMPLEX: dict[str, Any] = {
    **{name: _linear(name) for name in _LINEAR.split()},
    **{name: _of_parts(function) for name, function in _OF_PARTS.items()},
    "bordered": idioms.DEFINITIONS["bordered"],
    "convert": _convert,
    "divide": _divide,
    "from_array": lambda *, value: paired(*map(ops.constant, (value.real, value.imag))),
    "full": lambda *, shape, value, dtype: paired(
        *(
            filled(shape, getattr(value, part, other), real_part(dtype))
            for part, other in (("real", value), ("imag", 0))
        )
    ),
    "matmul": lambda x, y, bias=None: _bilinear(ops.matmul, x, y) if bias is None else None,
    "multiply": lambda x, y: _bilinear(ops.multiply, x, y),
    "power": lambda x, y: ops.where(x == 0, ops.cast(y == 0, x._dtype), ops.exp(ops.log(x) * y)),
    "size": lambda x, *, axis: ops.size(_parts(x)[0], axis=axis),
}

REWRITES: dict[str, Any] = {
    **{name: _guarded(rewrite) for name, rewrite in _OF_COMPLEX.items()},
    "branch": functools.partial(_through_real_ends, branch),
    "loop": functools.partial(_through_real_ends, loop),
    "complex": _complex,
    "fft": _fft,
    "paired": lambda x, y: refused(FOLLOWS, paired, x, y),
}
