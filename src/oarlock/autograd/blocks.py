"""Rows of the Jacobian of a tensor that has been computed, from its tape."""

from collections.abc import Sequence
from math import prod
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd import walk
from oarlock._core import tape
from oarlock._core.context import has_values, is_recording
from oarlock._core.dispatch import Op
from oarlock._core.sizes import Shape, known
from oarlock._core.tensor import Tensor
from oarlock._graph.builder import note_gradient
from oarlock._transforms.matrices import chunk_for, divided, for_unit_vectors, runs_python


def side_by_side(tensors: Sequence[Tensor], batch: Shape) -> Tensor:
    """The elements of all tensors along one axis, after the batch axis if there is one."""
    flat = [
        x
        if x.ndim == len(batch) + 1
        else ops.reshape(x, shape=(*batch, prod(x._shape[len(batch) :])))
        for x in tensors
    ]
    return flat[0] if len(flat) == 1 else ops.concat(*ops.promote(*flat), axis=len(batch))


def _for_each_sample(vector: Tensor, tensors: Sequence[Tensor], batch: Shape) -> list[Tensor]:
    parts = divided(vector, [x._shape[len(batch) :] for x in tensors])
    return [
        ops.broadcast_to(part, shape=x._shape) if batch else part
        for part, x in zip(parts, tensors, strict=True)
    ]


def _or_zeros(found: Sequence[Any], like: Sequence[Tensor]) -> list[Tensor]:
    return [ops.zeros_like(x) if g is None else g for g, x in zip(found, like, strict=True)]


def _has_finite_slopes(node: Any) -> bool:
    op = node.op
    return not isinstance(op, Op) or op.linear or op.bilinear or op.activation


def block(y: Tensor, xs: Sequence[Tensor], batch: Shape, rows: range) -> Tensor:
    """[*batch, rows, the elements of a sample of `xs`], by passes in the cheaper direction."""
    note_gradient(xs)
    nodes, at = walk.between([y], xs), len(batch)
    height, width = prod(y._shape[at:]), sum(prod(x._shape[at:]) for x in xs)
    shapes = [node.shape for node in nodes if isinstance(node, tape.Node)]
    chunk = 1 if len(rows) == 1 or runs_python(nodes) else chunk_for(shapes)
    real = all(x._dtype.kind == "f" for x in (y, *xs))
    # Samples may depend on each other, and then only rows give what Paddle gives.
    narrow = chunk > 1 and real and not batch and known(width) and 2 * width <= len(rows)
    # A compiled call may hide a hook or a PyLayer, whose gradient need not be linear.
    if narrow and all(type(node) is not tape.Joint or isinstance(node.op, Op) for node in nodes):
        # An infinite slope, as that of sqrt(relu(x)) below zero, may spoil columns but not rows.
        sure = all(map(_has_finite_slopes, nodes))
        if sure or has_values():
            found = _by_columns(y, xs, width, chunk)
            if sure or ops.isfinite(found)._array().all():
                return found if rows == range(height) else ops.gather(found, ops.constant(rows))

    def row(vector: Tensor) -> list[Tensor]:
        seeds = _for_each_sample(vector, [y], batch)
        found = walk.gradients([y], xs, seeds, create_graph=is_recording())
        return [side_by_side(_or_zeros(found, xs), batch)]

    (found,) = for_unit_vectors("jacobian", row, height, y._dtype, chunk, rows)
    return ops.move_axis(found, 0, at)


def _by_columns(y: Tensor, xs: Sequence[Tensor], width: int, chunk: int) -> Tensor:
    push, dtype = walk.transposed([y], xs), ops.promote(*xs)[0]._dtype

    def column(vector: Tensor) -> list[Tensor]:
        return [side_by_side(_or_zeros(push(_for_each_sample(vector, xs, ())), [y]), ())]

    (found,) = for_unit_vectors("jacobian", column, width, dtype, chunk)
    return ops.cast(ops.swap_axes(found), dtype)
