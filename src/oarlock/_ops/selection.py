"""A gather along one axis, and scatters that combine the values sent to one place."""

import numpy as np

from oarlock._backends.arrays import array_module
from oarlock._backends.numpy import movement, ordering
from oarlock._core import dtypes
from oarlock._core.dispatch import op
from oarlock._core.rules import Batch
from oarlock._core.sizes import Shape, Spec, differ, unknown
from oarlock._core.tensor import Tensor
from oarlock._ops.arithmetic import where
from oarlock._ops.indexing import arange, batch_sent, gather, scatter_add
from oarlock._ops.operands import cast
from oarlock._ops.shapes import move_axis


def add_along(values: Tensor, index: Tensor, axis: int, shape: Shape) -> Tensor:
    """Zeros of `shape`, with the slices of `values` along `axis` added at the vector `index`."""
    leading = (shape[axis], *shape[:axis], *shape[axis + 1 :])
    return move_axis(scatter_add(move_axis(values, axis, 0), index, shape=leading), 0, axis)


def _batch_taken(b: Batch, x: Tensor, index: Tensor, *, axis: int) -> Tensor:
    if not b.maps(index):
        return take(b.whole(x), index, axis=axis + 1)
    rows = gather(move_axis(b.whole(x), axis + 1, 1), arange(shape=(b.count, 1)), b.whole(index))
    return move_axis(rows, 1, axis + 1)


@op(
    lambda x, index, *, axis: np.take(x, index, axis),
    x=lambda g, index, axis, x_shape: add_along(g, index, axis, x_shape),
    linear=True,
    batch=_batch_taken,
)
def take(x: Spec, index: Spec, *, axis: int) -> Spec:
    """The slices of `x` along `axis` at the vector `index`."""
    if index.dtype.kind not in "iu":
        raise TypeError(f"indices must be integers, got {index.dtype}")
    return Spec((*x.shape[:axis], index.shape[0], *x.shape[axis + 1 :]), x.dtype)


@op(lambda counts, *, size: np.repeat(array_module(counts).arange(size, dtype="int64"), counts))
def repeat_indices(counts: Spec, *, size: int) -> Spec:
    """0, 1, ... `size` - 1, each as often as its count says."""
    if counts.dtype.kind not in "iu" or differ(counts.shape, (size,)):
        raise ValueError(f"needs {size} integer counts, got {counts.dtype}{list(counts.shape)}")
    return Spec((unknown(),), dtypes.INT64)


@op(ordering.occurrence)
def occurrence(x: Spec) -> Spec:
    """For each integer of a vector, how many earlier ones equal it."""
    return x


def _extreme_grads(
    g: Tensor, x: Tensor, values: Tensor, indices: tuple[Tensor, ...], out: Tensor
) -> list[Tensor | None]:
    """Ties share the gradient."""
    kept, won = x == out, values == gather(out, *indices)
    ties = cast(kept, g._dtype) + scatter_add(cast(won, g._dtype), *indices, shape=g._shape)
    share = g / where(ties == 0, 1, ties)
    return [where(kept, share, 0), where(won, gather(share, *indices), 0), *[None] * len(indices)]


@op(
    movement.scatter_extreme,
    grads=_extreme_grads,
    batch=lambda b, x, values, *indices, largest: scatter_extreme(
        b.whole(x), *batch_sent(b, values, indices, x._shape), largest=largest
    ),
)
def scatter_extreme(x: Spec, values: Spec, *indices: Spec, largest: bool) -> Spec:
    """`x` with each place raised to the largest value sent to it, or lowered to the smallest."""
    gather.op.infer(x, *indices)
    return x
