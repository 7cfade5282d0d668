"""Classifiers for many classes, with their losses."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from oarlock import _ops as ops
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import IntLike
from oarlock.framework.param_attr import ParamAttrLike
from oarlock.nn import functional as F
from oarlock.nn.functional.tree_loss import cluster_logs
from oarlock.nn.layer.layers import Layer

__all__ = ["AdaptiveLogSoftmaxWithLoss", "HSigmoidLoss"]


class HSigmoidLoss(Layer):
    """A tree of binary classifiers and its loss. See `paddle.nn.functional.hsigmoid_loss`.

    Args:
        feature_size: The size of the input's last axis.
        num_classes: The number of classes, or with `is_custom` of the tree's inner nodes.
        is_custom: Whether each call gives the paths through a tree of your own.
    """

    def __init__(
        self,
        feature_size: IntLike,
        num_classes: int,
        weight_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
        is_custom: bool = False,
        is_sparse: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__()
        if num_classes < 2 and not is_custom:
            raise InvalidArgument(f"HSigmoidLoss: needs two classes or more, got {num_classes}")
        self._num_classes, nodes = num_classes, num_classes if is_custom else num_classes - 1
        self.weight = self.create_parameter([nodes, feature_size], weight_attr)
        self.bias = self.create_parameter([nodes, 1], bias_attr, is_bias=True)

    def forward(
        self,
        input: Tensor,
        label: Tensor,
        path_table: Tensor | None = None,
        path_code: Tensor | None = None,
    ) -> Tensor:
        """The loss of each sample, as `[N, 1]`. See `paddle.nn.functional.hsigmoid_loss`."""
        return F.hsigmoid_loss(
            input, label, self._num_classes, self.weight, self.bias, path_table, path_code
        )


class AdaptiveLogSoftmaxWithLoss(Layer):
    """A softmax over many classes, most frequent first, whose rare ones share cheaper clusters.

    Args:
        in_features: The size of the input's last axis.
        n_classes: The number of classes.
        cutoffs: The first class of each cluster, in rising order.
        div_value: Each cluster projects the input to this many times fewer features than the one
            before.
        head_bias: Whether the scores of the frequent classes and of the clusters have a bias.
    """

    def __init__(
        self,
        in_features: int,
        n_classes: int,
        cutoffs: Sequence[int],
        weight_attr: ParamAttrLike | None = None,
        bias_attr: ParamAttrLike | None = None,
        div_value: float = 4.0,
        head_bias: bool = False,
        name: str | None = None,
    ) -> None:
        super().__init__()
        self.cutoffs = [*cutoffs, n_classes]
        if not cutoffs or any(a >= b or a != int(a) for a, b in pairwise([0, *self.cutoffs])):
            raise InvalidArgument(
                f"AdaptiveLogSoftmaxWithLoss: cutoffs must be rising integers in "
                f"[1, {n_classes}), got {list(cutoffs)}"
            )
        self.in_features, self.n_classes, self.div_value = in_features, n_classes, div_value
        self.shortlist_size, self.n_clusters = cutoffs[0], len(cutoffs)
        self.head_size = self.shortlist_size + self.n_clusters
        self.head_weight = self.create_parameter([in_features, self.head_size], weight_attr)
        bias_attr = bias_attr if head_bias else False
        self.head_bias = self.create_parameter([self.head_size], bias_attr, is_bias=True)
        self.tail_weights = []
        for cluster, (first, stop) in enumerate(pairwise(self.cutoffs), 1):
            width = int(in_features // div_value**cluster)
            shapes = [in_features, width], [width, stop - first]
            self.tail_weights.append([self.create_parameter(s, weight_attr) for s in shapes])
            for number, weight in enumerate(self.tail_weights[-1]):
                self.add_parameter(f"tail_weight_{cluster - 1}_{number}", weight)

    def forward(self, input: Tensor, label: Tensor) -> tuple[Tensor, Tensor]:
        """The log-probability of each label, and minus their mean."""
        return F.adaptive_log_softmax_with_loss(
            input, label, self.head_weight, self.tail_weights, self.cutoffs, self.head_bias
        )

    def log_prob(self, input: Tensor) -> Tensor:
        """The log-probabilities of all classes."""
        head = F.log_softmax(F.linear(input, self.head_weight, self.head_bias))
        parts = [ops.slice_axis(head, -1, 0, self.shortlist_size)]
        for at, weights in enumerate(self.tail_weights, self.shortlist_size):
            parts.append(cluster_logs(input, weights) + ops.slice_axis(head, -1, at, at + 1))
        return ops.concat(*parts, axis=input.ndim - 1)

    def predict(self, input: Tensor) -> Tensor:
        """The most probable class of each sample."""
        return ops.argmax(self.log_prob(input), axis=input.ndim - 1)
