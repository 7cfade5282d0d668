"""Losses of ranking and of metric learning."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from oarlock import _ops as ops
from oarlock._core import dtypes
from oarlock._core.sizes import larger
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument, Unsupported
from oarlock._fused.chains import Chained, products
from oarlock._fused.losses import check_range
from oarlock._fused.softmax import check_classes, softmax
from oarlock.nn.functional._shared import check_choice, check_shape
from oarlock.nn.functional.class_loss import cross_entropy
from oarlock.nn.functional.common import pairwise_distance
from oarlock.nn.functional.loss import reduce, reduce_chain, total
from oarlock.tensor import acos

__all__ = [
    "class_center_sample",
    "cosine_embedding_loss",
    "hinge_embedding_loss",
    "margin_cross_entropy",
    "margin_ranking_loss",
    "multi_label_margin_loss",
    "multi_margin_loss",
    "npair_loss",
    "triplet_margin_loss",
    "triplet_margin_with_distance_loss",
]


def _by_label(label: Tensor, alike: Tensor, unlike: Tensor) -> Tensor:
    return ops.where(label == 1, alike, ops.where(label == -1, unlike, 0))


@Chained
def _margin_ranking_loss(input: Tensor, other: Tensor, label: Tensor, margin: Any) -> Tensor:
    return ops.relu(margin - label * (input - other))


def margin_ranking_loss(
    input: Tensor,
    other: Tensor,
    label: Tensor,
    margin: float = 0.0,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """`max(0, margin - label * (input - other))`.

    Args:
        label: 1 where `input` should be the larger, and -1 where `other` should.
        margin: By how much it should be larger.
    """
    return reduce_chain(
        _margin_ranking_loss, reduction, "margin_ranking_loss", input, other, label, margin
    )


@Chained
def _hinge_embedding_loss(input: Tensor, label: Tensor, margin: Any) -> Tensor:
    return _by_label(label, input, ops.relu(margin - input))


def hinge_embedding_loss(
    input: Tensor,
    label: Tensor,
    margin: float = 1.0,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """`input` where the label is 1, and `max(0, margin - input)` where it is -1.

    Args:
        input: The distances within pairs.
        margin: The distance beyond which an unlike pair has no loss.
    """
    return reduce_chain(
        _hinge_embedding_loss, reduction, "hinge_embedding_loss", input, label, margin
    )


def cosine_embedding_loss(
    input1: Tensor,
    input2: Tensor,
    label: Tensor,
    margin: float = 0,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """`1 - cosine` where the label is 1, and `max(0, cosine - margin)` where it is -1.

    Args:
        input1, input2: One side of the pairs, of shape `[N, features]` or `[features]`.
        margin: The cosine below which an unlike pair has no loss.
    """
    if label.ndim != 1 or input1.ndim != input2.ndim or input1.ndim not in (1, 2):
        shapes = [list(x._shape) for x in (input1, input2, label)]
        raise InvalidArgument(
            f"cosine_embedding_loss: needs two vectors or matrices and a 1-D label, got {shapes}"
        )

    def dot(a: Tensor, b: Tensor) -> Tensor:
        return products.sum(a, b, axes=(a.ndim - 1,))

    squares = (dot(input1, input1) + 1e-11) * (dot(input2, input2) + 1e-11)
    cosine = dot(input1, input2) / ops.sqrt(squares)
    loss = _by_label(label, 1 - cosine, ops.relu(cosine - margin))
    return reduce(loss, reduction, "cosine_embedding_loss")


def triplet_margin_with_distance_loss(
    input: Tensor,
    positive: Tensor,
    negative: Tensor,
    distance_function: Callable[[Tensor, Tensor], Tensor] | None = None,
    margin: float = 1.0,
    swap: bool = False,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """`max(0, distance(input, positive) - distance(input, negative) + margin)`.

    Args:
        input: The anchors.
        positive: A sample like each anchor, in the same shape.
        negative: A sample unlike each anchor, in the same shape.
        distance_function: Gives the distances between the samples of two tensors. None means
            `pairwise_distance`.
        margin: How much farther than the positive the negative should be.
        swap: Whether the negative's distance from the positive counts instead, where it is smaller.
    """
    caller, distance = "triplet_margin_loss", distance_function or pairwise_distance
    if margin < 0:
        raise InvalidArgument(f"{caller}: margin must not be negative, got {margin}")
    check_shape(caller, "positive", positive, input._shape)
    check_shape(caller, "negative", negative, input._shape)
    near, far = distance(input, positive), distance(input, negative)
    if swap:
        far = ops.minimum(far, distance(positive, negative))
    near, far = (check_range(d, low=0, high=float("inf"), what="a distance") for d in (near, far))
    return reduce(ops.relu(near - far + margin), reduction, caller)


def triplet_margin_loss(
    input: Tensor,
    positive: Tensor,
    negative: Tensor,
    margin: float = 1.0,
    p: float = 2,
    epsilon: float = 1e-6,
    swap: bool = False,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """The triplet loss in a norm. See `paddle.nn.functional.triplet_margin_with_distance_loss`.

    Args:
        p: The order of the norm: 2 is Euclidean.
        epsilon: Added to each difference before the norm is taken.
    """

    def distance(x: Tensor, y: Tensor) -> Tensor:
        return pairwise_distance(x, y, p, epsilon)

    return triplet_margin_with_distance_loss(
        input, positive, negative, distance, margin, swap, reduction
    )


def _check_matrix(caller: str, x: Tensor) -> None:
    if x.ndim != 2:
        raise InvalidArgument(f"{caller}: needs [samples, classes], got shape {list(x._shape)}")


def _own_class(caller: str, scores: Tensor, label: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """As columns, the labels and their scores; and a mask of the labels' places."""
    _check_matrix(caller, scores)
    count, classes = scores._shape
    check_shape(caller, "label", label, (count, 1) if label.ndim == 2 else (count,))
    column = ops.reshape(check_classes(label, count=classes, ignored=None), shape=(count, 1))
    own = ops.gather(scores, ops.arange(shape=(count, 1)), column)
    return column, own, column == ops.arange(shape=(classes,))


def multi_margin_loss(
    input: Tensor,
    label: Tensor,
    p: int = 1,
    margin: float = 1.0,
    weight: Tensor | None = None,
    reduction: str = "mean",
    name: str | None = None,
) -> Tensor:
    """`max(0, margin - input[label] + input) ** p`, summed over the wrong classes and over `C`.

    Args:
        input: Scores, of shape `[N, C]`.
        label: Class numbers, of shape `[N]`.
        p: The power of each term, usually 1 or 2.
        margin: How far the right score should be above each other one.
        weight: For each class, a factor on the loss of its samples.
    """
    column, own, is_own = _own_class("multi_margin_loss", input, label)
    terms = ops.where(is_own, 0, ops.relu(margin - own + input) ** p)
    if weight is not None:
        check_shape("multi_margin_loss", "weight", weight, input._shape[1:])
        terms = terms * ops.gather(weight, column)
    return reduce(ops.mean(terms, axes=(1,)), reduction, "multi_margin_loss")


def multi_label_margin_loss(
    input: Tensor, label: Tensor, reduction: str = "mean", name: str | None = None
) -> Tensor:
    """The hinge loss of each right class against each wrong one.

    Args:
        input: Scores, of shape `[N, C]`.
        label: The numbers of each sample's classes, in the same shape. A row ends at the first -1.
    """
    caller = "multi_label_margin_loss"
    _check_matrix(caller, input)
    check_shape(caller, "label", label, input._shape)
    count, classes = input._shape
    listed = ops.cumsum(ops.cast(label == -1, label._dtype), axis=1) == 0
    places = ops.arange(shape=(count, 1)), check_classes(label, count=classes, ignored=-1)
    other = ops.scatter_add(ops.cast(listed, label._dtype), *places, shape=input._shape) == 0
    right = ops.insert_axes(ops.gather(input, *places), (2,))
    hinges = ops.relu(1 - right + ops.insert_axes(input, (1,)))
    counted = ops.insert_axes(listed, (2,)) & ops.insert_axes(other, (1,))
    return reduce(ops.sum_(ops.where(counted, hinges, 0), axes=(1, 2)) / classes, reduction, caller)


def npair_loss(anchor: Tensor, positive: Tensor, labels: Tensor, l2_reg: float = 0.002) -> Tensor:
    """The cross-entropy of each anchor's products with all positives, and a penalty on norms.

    Args:
        anchor, positive: One side of the like pairs, of shape `[N, features]`.
        labels: The class of each pair, of shape `[N]`.
        l2_reg: The penalty is a quarter of this, times the mean of the pairs' summed squares.
    """
    column = ops.reshape(labels, shape=(labels._shape[0], 1))
    alike = ops.cast(column == ops.swap_axes(column), anchor._dtype)
    targets = alike / ops.sum_(alike, axes=(1,), keepdim=True)
    loss = cross_entropy(ops.matmul(anchor, ops.swap_axes(positive)), targets, soft_label=True)
    return loss + total(anchor * anchor + positive * positive) * (0.25 * l2_reg / anchor._shape[0])


def margin_cross_entropy(
    logits: Tensor,
    label: Tensor,
    margin1: float = 1.0,
    margin2: float = 0.5,
    margin3: float = 0.0,
    scale: float = 64.0,
    group: object = None,
    return_softmax: bool = False,
    reduction: str | None = "mean",
) -> Any:
    """The cross-entropy of scaled cosines with a margin on the right class, as in ArcFace.

    That class's cosine, of the angle `a`, is replaced by `cos(margin1 * a + margin2) - margin3`.

    Args:
        logits: The cosines between samples and the centres of the classes, of shape `[N, C]`.
        scale: The factor on all cosines.
        group: None, False or a group of one process. Classes split among more raise.
        return_softmax: Whether to give a pair of the loss and the probabilities.
        reduction: "mean" or "sum" gives one number, and "none" or None the losses as `[N, 1]`.
    """
    check_choice("margin_cross_entropy", "reduction", reduction, ("mean", "sum", "none", None))
    if getattr(group, "nranks", 1) > 1:
        raise Unsupported("margin_cross_entropy: the classes cannot be split among processes")
    column, own, is_own = _own_class("margin_cross_entropy", logits, label)
    if margin1 != 1 or margin2:
        own = ops.cos(margin1 * acos(own) + margin2)
    scores = ops.where(is_own, own - margin3, logits) * scale
    loss = cross_entropy(scores, column, reduction=reduction or "none")
    return (loss, softmax(scores, axis=1)) if return_softmax else loss


def class_center_sample(
    label: Tensor, num_classes: int, num_samples: int, group: object = None
) -> tuple[Tensor, Tensor]:
    """Chooses the classes that a step computes scores for, when there are too many for all.

    They are the classes in `label`, in order, and then random others.

    Args:
        num_classes: How many classes there are.
        num_samples: How many to choose, unless `label` holds more.
        group: None or False. A group of processes raises.

    Returns:
        The labels as places among the chosen classes, and those classes.
    """
    if group:
        raise Unsupported("class_center_sample: group must be None or False")
    if label.ndim != 1 or label._shape == (0,) or not 0 < num_samples <= num_classes:
        raise InvalidArgument(
            f"class_center_sample: needs a vector of labels and 1 to {num_classes} samples, "
            f"got shape {list(label._shape)} and {num_samples}"
        )
    present, places = label.unique(return_inverse=True)
    noise = ops.uniform(ops.draw_key(), shape=(num_classes,), dtype=dtypes.FLOAT64)
    order = ops.scatter(noise, ops.cast(present - num_classes, dtypes.FLOAT64), present).argsort()
    sampled = ops.slice_axis(order, 0, None, larger(present._shape[0], num_samples))
    return ops.cast(places, label._dtype), ops.cast(sampled, label._dtype)
