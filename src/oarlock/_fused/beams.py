"""Reading the sequences out of a beam search."""

from oarlock import _ops as ops
from oarlock._core.sizes import Spec, differ
from oarlock._core.tensor import Tensor
from oarlock._fused.declare import fused
from oarlock._fused.loops import join_steps, split_steps
from oarlock._fused.softmax import check_classes


def _same_as_ids(ids: Spec, parents: Spec) -> Spec:
    if ids.ndim != 3 or differ(ids.shape, parents.shape):
        raise ValueError(f"needs one 3-D shape, got {list(ids.shape)} and {list(parents.shape)}")
    return Spec(ids.shape, ids.dtype)


@fused(infer=_same_as_ids)
def gather_tree(ids: Tensor, parents: Tensor) -> Tensor:
    """For [time, batch, beams]: each last beam's tokens, found by following `parents` back."""
    _, batch, width = ids._shape
    samples, beams, found = ops.arange(shape=(batch, 1)), ops.arange(shape=(width,)), []
    steps = zip(split_steps(ids), split_steps(parents), strict=True)
    for tokens, origins in reversed(list(steps)):
        beams = check_classes(beams, count=width, ignored=None)
        found.append(ops.gather(tokens, samples, beams))
        beams = ops.gather(origins, samples, beams)
    return join_steps(found[::-1]) if found else ids
