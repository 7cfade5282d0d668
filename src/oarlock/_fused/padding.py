"""Margins around a tensor, and shifts around its ends. Files have one op for each margin."""

from typing import Any

from oarlock import _ops as ops
from oarlock._core.sizes import Shape, Spec, larger
from oarlock._core.tensor import Tensor
from oarlock._fused.declare import fused

Margins = tuple[tuple[int, int], ...]  # for each axis: how much goes before it, and how much after


def grown(x: Spec, *, margins: Margins, **_: object) -> Spec:
    return Spec([n + a + b for n, (a, b) in zip(x.shape, margins, strict=True)], x.dtype)


def _inside(shape: Shape, margins: Margins) -> tuple[slice, ...]:
    pairs = zip(shape, margins, strict=True)
    return tuple(slice(None) if a == b == 0 else slice(a, a + n) for n, (a, b) in pairs)


@fused(infer=grown, x=lambda g, x_shape, margins: ops.get_slice(g, index=_inside(x_shape, margins)))
def bordered(x: Tensor, *, margins: Margins, value: Any) -> Tensor:
    """The margins are full of `value`."""
    shape, index = grown(x._data, margins=margins).shape, _inside(x._shape, margins)
    if value == 0:
        return ops.pad_slice(x, index=index, shape=shape)
    return ops.set_slice(ops.full(shape=shape, value=value, dtype=x._dtype), x, index=index)


def _edges(x: Tensor, axis: int, before: int, after: int, mode: str) -> list[Tensor]:
    if mode == "reflect":
        return [ops.slice_axis(x, axis, *ends, -1) for ends in ((before, 0), (-2, -2 - after))]
    if mode == "replicate":
        return [
            ops.broadcast_to(
                ops.slice_axis(x, axis, *ends),
                shape=(*x._shape[:axis], count, *x._shape[axis + 1 :]),
            )
            for ends, count in (((0, 1), before), ((-1, None), after))
        ]
    rows, size = ops.move_axis(x, axis, 0), x._shape[axis]
    return [  # a margin may go round more than once
        ops.move_axis(ops.gather(rows, (ops.arange(shape=(count,)) + start) % size), 0, axis)
        for start, count in ((-before, before), (0, after))
    ]


def _sources(size: int, before: int, after: int, mode: str) -> Tensor:
    """For each place along a continued axis, the element that it holds."""
    places = ops.arange(shape=(before + size + after,)) - before
    if mode == "reflect":
        return (size - 1) - abs((size - 1) - abs(places))
    return places % size if mode == "circular" else ops.minimum(ops.maximum(places, 0), size - 1)


def _folded_back(g: Tensor, x_shape: Shape, margins: Margins, mode: str) -> Tensor:
    axes = [axis for axis, margin in enumerate(margins) if margin != (0, 0)]
    perm = (*axes, *(axis for axis in range(g.ndim) if axis not in axes))
    places = [
        ops.insert_axes(
            _sources(x_shape[axis], *margins[axis], mode), tuple(range(1, len(axes) - at))
        )
        for at, axis in enumerate(axes)
    ]
    if not places:
        return g
    moved = ops.scatter_add(
        ops.transpose(g, perm=perm), *places, shape=tuple(x_shape[a] for a in perm)
    )
    return ops.transpose(moved, perm=ops.inverse_permutation(perm))


@fused(infer=grown, x=_folded_back)
def continued(x: Tensor, *, margins: Margins, mode: str) -> Tensor:
    """The margins are made of its own elements: `mode` is "reflect", "replicate" or "circular"."""
    for axis, (before, after) in enumerate(margins):
        if (before, after) != (0, 0):
            head, tail = _edges(x, axis, before, after, mode)
            x = ops.concat(head, x, tail, axis=axis)
    return x


@fused(x=lambda g, steps: rolled(g, steps=tuple([(axis, -n) for axis, n in steps])), linear=True)
def rolled(x: Tensor, *, steps: tuple[tuple[int, int], ...]) -> Tensor:
    """`x` shifted around its ends: along each axis of `steps`, by its count."""
    for axis, count in steps:
        shape, cut = x._shape, -count % larger(x._shape[axis], 1)
        parts = ops.slice_axis(x, axis, cut, None), ops.slice_axis(x, axis, None, cut)
        x = ops.reshape(ops.concat(*parts, axis=axis), shape=shape)
    return x
