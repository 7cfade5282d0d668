"""Choosing among boxes, and pooling the features under them. No gradient reaches a box.

The attributes of the ops that choose are those of Paddle's ops of the same names.
"""

from math import prod
from typing import Any

from oarlock._backends.arrays import Array, Kernel
from oarlock._backends.numpy import box_pooling, boxes
from oarlock._backends.numpy.box_pooling import Bins
from oarlock._backends.placement import brought_here, on_host
from oarlock._core import dtypes
from oarlock._core.dispatch import op
from oarlock._core.sizes import Shape, Spec, differ, unknown, within_reach
from oarlock._core.tensor import Tensor
from oarlock._ops.arithmetic import where
from oarlock._ops.indexing import arange, scatter_add
from oarlock._ops.selection import repeat_indices
from oarlock._ops.shapes import insert_axes, reshape


def _on_host(kernel: Kernel) -> Kernel:
    """These kernels loop over boxes in Python, and would wait for a device at each one."""

    def run(*arrays: Array, **attrs: Any) -> Any:
        out = kernel(*map(on_host, arrays), **attrs)
        return tuple(map(brought_here, out)) if type(out) is tuple else brought_here(out)

    return run


def _listed(*specs: Spec) -> str:
    return " and ".join(str(list(x.shape)) for x in specs)


@op(_on_host(boxes.survivors))
def nms(corners: Spec, *, threshold: float) -> Spec:
    """The indices of the boxes that overlap no earlier survivor by more than `threshold`."""
    if differ(corners.shape[1:], (4,)):
        raise ValueError(f"needs [N, 4] boxes, got {_listed(corners)}")
    return Spec((unknown(),), dtypes.INT64)


def _detections(corners: Spec, scores: Spec, images: int) -> tuple[Spec, Spec, Spec]:
    """Rows (class, score, box), the index of each box, and the count for each image."""
    by_image = scores.ndim == 3 and not differ(corners.shape, (*scores.shape[::2], 4))
    if not by_image and (scores.ndim != 2 or differ(corners.shape, (*scores.shape, 4))):
        raise ValueError(
            "needs [N, M, 4] boxes with [N, classes, M] scores, or [M, classes, 4] with "
            f"[M, classes], got {_listed(corners, scores)}"
        )
    rows, places = Spec((unknown(), 6), corners.dtype), Spec((unknown(), 1), dtypes.INT32)
    return rows, places, Spec((images,), dtypes.INT32)


@op(_on_host(boxes.multiclass_nms))
def multiclass_nms(corners: Spec, scores: Spec, counts: Spec | None, **_: Any) -> tuple[Spec, ...]:
    """`nms` within each class. `counts` tells the images apart in scores of two axes."""
    batched = scores if scores.ndim == 3 else counts
    return _detections(corners, scores, 1 if batched is None else batched.shape[0])


@op(_on_host(boxes.matrix_nms))
def matrix_nms(corners: Spec, scores: Spec, **_: Any) -> tuple[Spec, ...]:
    """Lowers the scores of the boxes that better ones of their class overlap."""
    if scores.ndim != 3:
        raise ValueError(f"needs [N, classes, M] scores, got {_listed(scores)}")
    return _detections(corners, scores, scores.shape[0])


@op(_on_host(boxes.generate_proposals))
def generate_proposals(
    scores: Spec, deltas: Spec, sizes: Spec, anchors: Spec, variances: Spec, **_: Any
) -> tuple[Spec, ...]:
    """The best of the moved anchors, their scores, and the count for each image."""
    shape = scores.shape
    if scores.ndim != 4 or differ(deltas.shape, (shape[0], 4 * shape[1], *shape[2:])):
        raise ValueError(
            f"needs [N, A, H, W] scores and [N, 4 A, H, W] deltas, got {_listed(scores, deltas)}"
        )
    corners, chances = (Spec((unknown(), width), scores.dtype) for width in (4, 1))
    return corners, chances, Spec(shape[:1], dtypes.INT32)


def _pooled(x: Spec, corners: Spec, counts: Spec, bins: Bins) -> Spec:
    if x.ndim != 4 or differ((counts.shape, corners.shape[1:]), (x.shape[:1], (4,))):
        raise ValueError(
            "needs NCHW features, [count, 4] boxes and the count for each image, "
            f"got {_listed(x, corners, counts)}"
        )
    if min(bins.size) < 1:
        raise ValueError(f"the output size must be positive, got {list(bins.size)}")
    channels = x.shape[1]
    if bins.kind == "psroi_pool":
        if differ(channels % prod(bins.size), 0):
            raise ValueError(f"the {prod(bins.size)} bins must divide the {channels} channels")
        channels //= prod(bins.size)
    return within_reach(Spec((corners.shape[0], channels, *bins.size), x.dtype))


def _spread(g: Tensor, corners: Tensor, counts: Tensor, x_shape: Shape, bins: Bins) -> Tensor:
    return box_means_grad(g, corners, counts, shape=x_shape, bins=bins)


@op(_on_host(box_pooling.means), x=_spread, widens=True, linear=True)
def box_means(x: Spec, corners: Spec, counts: Spec, *, bins: Bins) -> Spec:
    """For each bin of each box, a weighted mean of its pixels."""
    return _pooled(x, corners, counts, bins)


@op(
    _on_host(box_pooling.spread),
    y=lambda g, corners, counts, bins: box_means(g, corners, counts, bins=bins),
    widens=True,
    linear=True,
)
def box_means_grad(y: Spec, corners: Spec, counts: Spec, *, shape: Shape, bins: Bins) -> Spec:
    """The transpose of `box_means` on features of `shape`."""
    return Spec(shape, y.dtype)


def _to_maxima(g: Any, out_1: Tensor, counts: Tensor, x_shape: Shape) -> list[Tensor | None]:
    images = insert_axes(repeat_indices(counts, size=x_shape[0]), (1, 2, 3))
    indices = images, arange(shape=(x_shape[1], 1, 1)), out_1
    flat = scatter_add(where(out_1 < 0, 0, g[0]), *indices, shape=(*x_shape[:2], prod(x_shape[2:])))
    return [reshape(flat, shape=x_shape), None, None]


@op(_on_host(box_pooling.maxima), grads=_to_maxima)
def box_maxima(x: Spec, corners: Spec, counts: Spec, *, bins: Bins) -> tuple[Spec, Spec]:
    """Each bin's maximum and its place in the flattened plane; 0 and -1 for an empty bin."""
    out = _pooled(x, corners, counts, bins)
    return out, Spec(out.shape, dtypes.INT64)
