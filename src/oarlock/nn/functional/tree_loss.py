"""Losses for many classes, which a tree of smaller classifiers tells apart."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.sizes import differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._fused.softmax import check_classes
from oarlock.nn.functional._shared import check_shape, clamp
from oarlock.nn.functional.activation import log_sigmoid, log_softmax
from oarlock.nn.functional.common import linear
from oarlock.nn.functional.loss import reduce

__all__ = ["adaptive_log_softmax_with_loss", "hsigmoid_loss"]


def _heap_paths(label: Tensor, classes: int) -> tuple[Tensor, Tensor]:
    """In a binary heap whose leaves are the classes: the nodes above each label, and the turns."""
    leaves = ops.cast(check_classes(label, count=classes, ignored=None), dtypes.INT64) + classes
    below = leaves // 2 ** ops.arange(shape=((classes - 1).bit_length(),))
    return below // 2 - 1, below % 2


def hsigmoid_loss(
    input: Tensor,
    label: Tensor,
    num_classes: int,
    weight: Tensor,
    bias: Tensor | None = None,
    path_table: Tensor | None = None,
    path_code: Tensor | None = None,
    is_sparse: bool = False,
    name: str | None = None,
) -> Tensor:
    """The summed logistic losses of the turns on the way down a tree to each label, as `[N, 1]`.

    As in Paddle, a path that is shorter than the longest adds `log(2)` for each turn that it lacks.

    Args:
        input: Features, of shape `[N, features]`.
        num_classes: The number of leaves of the default tree, which is balanced.
        weight: A row for each inner node: `[num_classes - 1, features]` for the default tree.
        bias: A number for each inner node.
        path_table: For a tree of your own, the nodes on each sample's path, padded with -1.
        path_code: The turn at each of those nodes, as 0 or 1.
        is_sparse: Only tunes speed on Paddle, and has no effect.
    """
    if num_classes < 2 or input.ndim != 2 or (path_table is None) != (path_code is None):
        raise InvalidArgument(
            "hsigmoid_loss: needs two classes or more, a 2-D input, and both or neither of "
            f"path_table and path_code, got {num_classes} classes and {list(input._shape)}"
        )
    if path_table is None or path_code is None:
        column = ops.reshape(label, shape=(input._shape[0], 1))
        path_table, path_code = _heap_paths(column, num_classes)
    used = path_table >= 0
    nodes = ops.where(used, path_table, 0)
    scores = ops.sum_(ops.gather(weight, nodes) * ops.insert_axes(input, (1,)), axes=(2,))
    if bias is not None:
        scores = scores + ops.gather(ops.reshape(bias, shape=(-1,)), nodes)
    scores = ops.where(used, clamp(scores, -40, 40), 0)
    losses = -log_sigmoid(ops.where(path_code != 0, scores, -scores))
    return ops.sum_(losses, axes=(1,), keepdim=True)


def cluster_logs(x: Tensor, weights: Sequence[Tensor]) -> Tensor:
    """The log-probabilities within one cluster of rare classes."""
    return log_softmax(linear(linear(x, weights[0]), weights[1]))


def adaptive_log_softmax_with_loss(
    input: Tensor,
    label: Tensor,
    head_weight: Tensor,
    tail_weights: Sequence[Sequence[Tensor]],
    cutoffs: Sequence[int],
    head_bias: Tensor | None = None,
    name: str | None = None,
) -> tuple[Tensor, Tensor]:
    """The log-probability of each label, and minus their mean.

    A head scores the frequent classes, and each cluster of rare ones as a whole. A cluster then
    scores its own classes, only for the samples whose label it holds.

    Args:
        input: Features, of shape `[N, features]` or `[features]`.
        head_weight: Of shape `[features, cutoffs[0] + clusters]`.
        tail_weights: For each cluster, a projection `[features, n]` and a classifier
            `[n, classes]`.
        cutoffs: The first class of each cluster, and lastly the number of classes.
        head_bias: What is added to the head's scores.
    """
    caller = "adaptive_log_softmax_with_loss"
    if label.ndim > 1 or differ(input._shape[:-1], label._shape):
        check_shape(caller, "label", label, input._shape[:-1][:1])
        raise InvalidArgument(f"{caller}: needs a 1-D or 2-D input, got {list(input._shape)}")
    rows = input if label.ndim else ops.insert_axes(input, (0,))
    classes = check_classes(label, count=cutoffs[-1], ignored=None)
    in_head = classes = ops.reshape(classes, shape=rows._shape[:1])
    out = ops.full(shape=classes._shape, value=0, dtype=input._dtype)
    for cluster, (first, stop) in enumerate(pairwise(cutoffs)):
        inside = (classes >= first) & (classes < stop)
        in_head = ops.where(inside, cutoffs[0] + cluster, in_head)
        (members,) = ops.nonzero(inside)
        logs = cluster_logs(ops.gather(rows, members), tail_weights[cluster])
        own = ops.gather(
            logs, ops.arange(shape=members._shape), ops.gather(classes, members) - first
        )
        out = out + ops.scatter_add(own, members, shape=out._shape)
    head = log_softmax(linear(rows, head_weight, head_bias))
    out = out + ops.gather(head, ops.arange(shape=out._shape), in_head)
    return ops.reshape(out, shape=label._shape), reduce(-out, "mean", caller)
