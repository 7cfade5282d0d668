"""Views that walk a tensor in other steps, or read its bytes as another type."""

import numpy as np

from oarlock._backends.numpy import strides
from oarlock._core import dtypes
from oarlock._core.dispatch import op
from oarlock._core.rules import Batch
from oarlock._core.sizes import Shape, Spec, known
from oarlock._core.tensor import Tensor
from oarlock._ops.indexing import arange, scatter, scatter_add
from oarlock._ops.operands import check_shape, full
from oarlock._ops.shapes import broadcast_to

Steps = tuple[Shape, ...]


def places(shape: Shape, steps: Steps, starts: Shape) -> list[Tensor]:
    """The indices that gather what `restride` shows."""
    indices = []
    for start, along in zip(starts, steps, strict=True):
        index = full(shape=(), value=start, dtype=dtypes.INT64)
        for axis, step in enumerate(along):
            if step != 0:
                index = index + arange(shape=(shape[axis], *[1] * (len(shape) - axis - 1))) * step
        indices.append(broadcast_to(index, shape=shape))
    return indices


def _batch_restrided(b: Batch, x: Tensor, *, shape: Shape, steps: Steps, starts: Shape) -> Tensor:
    steps = (1, *[0] * len(shape)), *[(0, *along) for along in steps]
    return restride(b.whole(x), shape=(b.count, *shape), steps=steps, starts=(0, *starts))


@op(
    strides.restride,
    x=lambda g, x_shape, attrs: scatter_add(g, *places(**attrs), shape=x_shape),
    put_back=lambda base, view, **attrs: scatter(base, view, *places(**attrs)),
    linear=True,
    batch=_batch_restrided,
)
def restride(x: Spec, *, shape: Shape, steps: Steps, starts: Shape) -> Spec:
    """A view whose element i lies at `starts[a] + dot(steps[a], i)` on each axis a of `x`."""
    for size, start, along in zip(x.shape, starts, steps, strict=True):
        if known(size, start, *along, *shape) and 0 not in check_shape(shape):
            spans = [step * (n - 1) for step, n in zip(along, shape, strict=True)]
            low, high = (start + sum(pick(0, span) for span in spans) for pick in (min, max))
            if low < 0 or high >= size:
                raise ValueError(f"the view must stay within {size} elements, got {low} to {high}")
    return Spec(shape, x.dtype)


@op(
    lambda x, *, dtype: x.view(dtype),
    put_back=lambda base, view, dtype: reinterpret(view, dtype=base._dtype),
    batch="axes",
)
def reinterpret(x: Spec, *, dtype: np.dtype) -> Spec:
    """A view of the same bytes in another type, for which the last size changes."""
    if dtype.itemsize == x.dtype.itemsize:
        return Spec(x.shape, dtype)
    return Spec((*x.shape[:-1], x.shape[-1] * x.dtype.itemsize // dtype.itemsize), dtype)
