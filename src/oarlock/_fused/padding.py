"""Margins that are made of the tensor's own elements. One op, since files have one for it."""

from oarlock import _ops as ops
from oarlock._core.sizes import Spec
from oarlock._core.tensor import Tensor
from oarlock._fused.declare import fused

Margins = tuple[tuple[int, int], ...]  # for each axis: how much goes before it, and how much after


def grown(x: Spec, *, margins: Margins, **_: object) -> Spec:
    return Spec([n + a + b for n, (a, b) in zip(x.shape, margins, strict=True)], x.dtype)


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


@fused(infer=grown)
def continued(x: Tensor, *, margins: Margins, mode: str) -> Tensor:
    """The `mode` is "reflect", "replicate" or "circular"."""
    for axis, (before, after) in enumerate(margins):
        if (before, after) != (0, 0):
            head, tail = _edges(x, axis, before, after, mode)
            x = ops.concat(head, x, tail, axis=axis)
    return x
