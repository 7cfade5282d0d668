"""Losses as layers.

Shared arguments:
    logit: The predictions, as logits.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from oarlock._core.tensor import Tensor
from oarlock.nn import functional as F
from oarlock.nn.functional._shared import check_choice
from oarlock.nn.functional.loss import REDUCTIONS
from oarlock.nn.layer._settings import Configured

__all__ = [
    "BCELoss",
    "BCEWithLogitsLoss",
    "CTCLoss",
    "CosineEmbeddingLoss",
    "CrossEntropyLoss",
    "GaussianNLLLoss",
    "HingeEmbeddingLoss",
    "HuberLoss",
    "KLDivLoss",
    "L1Loss",
    "MSELoss",
    "MarginRankingLoss",
    "MultiLabelMarginLoss",
    "MultiLabelSoftMarginLoss",
    "MultiMarginLoss",
    "NLLLoss",
    "PoissonNLLLoss",
    "RNNTLoss",
    "SmoothL1Loss",
    "SoftMarginLoss",
    "TripletMarginLoss",
    "TripletMarginWithDistanceLoss",
]


class _Loss(Configured):
    _reductions: tuple[str, ...] = REDUCTIONS

    def __init__(self, name: str | None, /, **settings: Any) -> None:
        check_choice(type(self).__name__, "reduction", settings["reduction"], self._reductions)
        super().__init__(name, **settings)

    def extra_repr(self) -> str:
        return ""


class CrossEntropyLoss(_Loss):
    """The cross-entropy of logits with the true classes. See `paddle.nn.functional.cross_entropy`.

    Shapes:
        Logits `[N, ..., C]` and class numbers `[N, ...]` or `[N, ..., 1]` give a 0-D tensor, or
        with "none" a loss for each sample. Soft labels have the shape of the logits.

    Example:
        >>> loss = paddle.nn.CrossEntropyLoss()
        >>> round(loss(paddle.zeros([2, 10]), paddle.to_tensor([3, 7])).item(), 3)  # log(10)
        2.303
    """

    def __init__(
        self,
        weight: Tensor | None = None,
        ignore_index: int = -100,
        reduction: str = "mean",
        soft_label: bool = False,
        axis: int = -1,
        use_softmax: bool = True,
        label_smoothing: float = 0.0,
        name: str | None = None,
    ) -> None:
        super().__init__(
            name,
            weight=weight,
            ignore_index=ignore_index,
            reduction=reduction,
            soft_label=soft_label,
            axis=axis,
            use_softmax=use_softmax,
            label_smoothing=label_smoothing,
        )

    def forward(self, input: Tensor, label: Tensor) -> Tensor:
        return F.cross_entropy(input, label, **self._settings())


class NLLLoss(_Loss):
    """Minus the log-probability of each label. See `paddle.nn.functional.nll_loss`."""

    def __init__(
        self,
        weight: Tensor | None = None,
        ignore_index: int = -100,
        reduction: str = "mean",
        name: str | None = None,
    ) -> None:
        super().__init__(name, weight=weight, ignore_index=ignore_index, reduction=reduction)

    def forward(self, input: Tensor, label: Tensor) -> Tensor:
        return F.nll_loss(input, label, **self._settings())


class MSELoss(_Loss):
    """The squared error. See `paddle.nn.functional.mse_loss`.

    Shapes:
        An input and a label that broadcast give a 0-D tensor, or with "none" their common shape.

    Example:
        >>> paddle.nn.MSELoss()(paddle.to_tensor([1.0, 3.0]), paddle.zeros([2])).item()
        5.0
    """

    def __init__(self, reduction: str = "mean") -> None:
        super().__init__(None, reduction=reduction)

    def forward(self, input: Tensor, label: Tensor) -> Tensor:
        return F.mse_loss(input, label, **self._settings())


class L1Loss(_Loss):
    """The absolute error. See `paddle.nn.functional.l1_loss`."""

    def __init__(self, reduction: str = "mean", name: str | None = None) -> None:
        super().__init__(name, reduction=reduction)

    def forward(self, input: Tensor, label: Tensor) -> Tensor:
        return F.l1_loss(input, label, **self._settings())


class SmoothL1Loss(_Loss):
    """A loss that is quadratic in small errors and linear in large ones.

    See `paddle.nn.functional.smooth_l1_loss`.
    """

    def __init__(
        self,
        reduction: str = "mean",
        delta: float = 1.0,
        is_huber: bool = True,
        name: str | None = None,
    ) -> None:
        super().__init__(name, reduction=reduction, delta=delta, is_huber=is_huber)

    def forward(self, input: Tensor, label: Tensor) -> Tensor:
        return F.smooth_l1_loss(input, label, **self._settings())


class BCELoss(_Loss):
    """The binary cross-entropy of probabilities.

    See `paddle.nn.functional.binary_cross_entropy`.
    """

    def __init__(
        self, weight: Tensor | None = None, reduction: str = "mean", name: str | None = None
    ) -> None:
        super().__init__(name, weight=weight, reduction=reduction)

    def forward(self, input: Tensor, label: Tensor) -> Tensor:
        return F.binary_cross_entropy(input, label, **self._settings())


class BCEWithLogitsLoss(_Loss):
    """The binary cross-entropy of logits.

    See `paddle.nn.functional.binary_cross_entropy_with_logits`.

    Shapes:
        Logits and labels of one shape give a 0-D tensor, or with "none" that shape.

    Example:
        >>> loss = paddle.nn.BCEWithLogitsLoss(pos_weight=paddle.to_tensor([2.0]))
        >>> round(loss(paddle.zeros([4, 1]), paddle.ones([4, 1])).item(), 3)  # 2 * log(2)
        1.386
    """

    def __init__(
        self,
        weight: Tensor | None = None,
        reduction: str = "mean",
        pos_weight: Tensor | None = None,
        name: str | None = None,
    ) -> None:
        super().__init__(name, weight=weight, reduction=reduction, pos_weight=pos_weight)

    def forward(self, logit: Tensor, label: Tensor) -> Tensor:
        """The loss of `logit` for the true probabilities `label`, which have the same shape."""
        return F.binary_cross_entropy_with_logits(logit, label, **self._settings())


class KLDivLoss(_Loss):
    """The Kullback-Leibler divergence of `label` from the log-probabilities `input`.

    See `paddle.nn.functional.kl_div`.
    """

    _reductions = (*REDUCTIONS, "batchmean")

    def __init__(self, reduction: str = "mean", log_target: bool = False) -> None:
        super().__init__(None, reduction=reduction, log_target=log_target)

    def forward(self, input: Tensor, label: Tensor) -> Tensor:
        return F.kl_div(input, label, **self._settings())


class SoftMarginLoss(_Loss):
    """The logistic loss, for labels of 1 and -1. See `paddle.nn.functional.soft_margin_loss`."""

    def __init__(self, reduction: str = "mean", name: str | None = None) -> None:
        super().__init__(name, reduction=reduction)

    def forward(self, input: Tensor, label: Tensor) -> Tensor:
        return F.soft_margin_loss(input, label, **self._settings())


class MultiLabelSoftMarginLoss(_Loss):
    """The binary cross-entropy of logits, averaged over classes.

    See `paddle.nn.functional.multi_label_soft_margin_loss`.
    """

    def __init__(
        self, weight: Tensor | None = None, reduction: str = "mean", name: str | None = None
    ) -> None:
        super().__init__(name, weight=weight, reduction=reduction)

    def forward(self, input: Tensor, label: Tensor) -> Tensor:
        return F.multi_label_soft_margin_loss(input, label, **self._settings())


class PoissonNLLLoss(_Loss):
    """Minus the log-likelihood of counts. See `paddle.nn.functional.poisson_nll_loss`."""

    def __init__(
        self,
        log_input: bool = True,
        full: bool = False,
        epsilon: float = 1e-8,
        reduction: str = "mean",
        name: str | None = None,
    ) -> None:
        super().__init__(name, log_input=log_input, full=full, epsilon=epsilon, reduction=reduction)

    def forward(self, input: Tensor, label: Tensor) -> Tensor:
        return F.poisson_nll_loss(input, label, **self._settings())


class GaussianNLLLoss(_Loss):
    """Minus the log-likelihood under a normal distribution.

    See `paddle.nn.functional.gaussian_nll_loss`.
    """

    def __init__(
        self,
        full: bool = False,
        epsilon: float = 1e-6,
        reduction: str = "mean",
        name: str | None = None,
    ) -> None:
        super().__init__(name, full=full, epsilon=epsilon, reduction=reduction)

    def forward(self, input: Tensor, label: Tensor, variance: Tensor) -> Tensor:
        """See `paddle.nn.functional.gaussian_nll_loss`."""
        return F.gaussian_nll_loss(input, label, variance, **self._settings())


class MarginRankingLoss(_Loss):
    """How far two scores are from the order that the label gives.

    See `paddle.nn.functional.margin_ranking_loss`.
    """

    def __init__(
        self, margin: float = 0.0, reduction: str = "mean", name: str | None = None
    ) -> None:
        super().__init__(name, margin=margin, reduction=reduction)

    def forward(self, input: Tensor, other: Tensor, label: Tensor) -> Tensor:
        return F.margin_ranking_loss(input, other, label, **self._settings())


class HingeEmbeddingLoss(_Loss):
    """Draws like pairs together, and pushes others `margin` apart.

    See `paddle.nn.functional.hinge_embedding_loss`.
    """

    def __init__(
        self, margin: float = 1.0, reduction: str = "mean", name: str | None = None
    ) -> None:
        super().__init__(name, margin=margin, reduction=reduction)

    def forward(self, input: Tensor, label: Tensor) -> Tensor:
        return F.hinge_embedding_loss(input, label, **self._settings())


class CosineEmbeddingLoss(_Loss):
    """Aligns like pairs, and keeps the cosine of others below `margin`.

    See `paddle.nn.functional.cosine_embedding_loss`.
    """

    def __init__(self, margin: float = 0, reduction: str = "mean", name: str | None = None) -> None:
        super().__init__(name, margin=margin, reduction=reduction)

    def forward(self, input1: Tensor, input2: Tensor, label: Tensor) -> Tensor:
        """See `paddle.nn.functional.cosine_embedding_loss`."""
        return F.cosine_embedding_loss(input1, input2, label, **self._settings())


class TripletMarginLoss(_Loss):
    """Keeps the positive nearer than the negative by `margin`, in the p-norm.

    See `paddle.nn.functional.triplet_margin_loss`.
    """

    def __init__(
        self,
        margin: float = 1.0,
        p: float = 2.0,
        epsilon: float = 1e-6,
        swap: bool = False,
        reduction: str = "mean",
        name: str | None = None,
    ) -> None:
        super().__init__(name, margin=margin, p=p, epsilon=epsilon, swap=swap, reduction=reduction)

    def forward(self, input: Tensor, positive: Tensor, negative: Tensor) -> Tensor:
        """See `paddle.nn.functional.triplet_margin_loss`."""
        return F.triplet_margin_loss(input, positive, negative, **self._settings())


class TripletMarginWithDistanceLoss(_Loss):
    """Keeps the positive nearer than the negative by `margin`, in any distance.

    See `paddle.nn.functional.triplet_margin_with_distance_loss`.
    """

    def __init__(
        self,
        distance_function: Callable[[Tensor, Tensor], Tensor] | None = None,
        margin: float = 1.0,
        swap: bool = False,
        reduction: str = "mean",
        name: str | None = None,
    ) -> None:
        super().__init__(
            name, distance_function=distance_function, margin=margin, swap=swap, reduction=reduction
        )

    def forward(self, input: Tensor, positive: Tensor, negative: Tensor) -> Tensor:
        """See `paddle.nn.functional.triplet_margin_with_distance_loss`."""
        return F.triplet_margin_with_distance_loss(input, positive, negative, **self._settings())


class MultiMarginLoss(_Loss):
    """The hinge loss of one right class against the others.

    See `paddle.nn.functional.multi_margin_loss`.
    """

    def __init__(
        self,
        p: int = 1,
        margin: float = 1.0,
        weight: Tensor | None = None,
        reduction: str = "mean",
        name: str | None = None,
    ) -> None:
        super().__init__(name, p=p, margin=margin, weight=weight, reduction=reduction)

    def forward(self, input: Tensor, label: Tensor) -> Tensor:
        return F.multi_margin_loss(input, label, **self._settings())


class MultiLabelMarginLoss(_Loss):
    """The hinge loss of several right classes against the others.

    See `paddle.nn.functional.multi_label_margin_loss`.
    """

    def __init__(self, reduction: str = "mean", name: str | None = None) -> None:
        super().__init__(name, reduction=reduction)

    def forward(self, input: Tensor, label: Tensor) -> Tensor:
        return F.multi_label_margin_loss(input, label, **self._settings())


class CTCLoss(_Loss):
    """The loss of connectionist temporal classification. See `paddle.nn.functional.ctc_loss`."""

    def __init__(
        self, blank: int = 0, reduction: str = "mean", zero_infinity: bool = False
    ) -> None:
        super().__init__(None, blank=blank, reduction=reduction, zero_infinity=zero_infinity)

    def forward(
        self,
        log_probs: Tensor,
        labels: Tensor,
        input_lengths: Tensor,
        label_lengths: Tensor,
        norm_by_times: bool = False,
    ) -> Tensor:
        """See `paddle.nn.functional.ctc_loss`."""
        options: dict[str, Any] = self._settings() | {"norm_by_times": norm_by_times}
        return F.ctc_loss(log_probs, labels, input_lengths, label_lengths, **options)


class RNNTLoss(_Loss):
    """The loss of a recurrent transducer. See `paddle.nn.functional.rnnt_loss`."""

    def __init__(
        self,
        blank: int = 0,
        fastemit_lambda: float = 0.001,
        reduction: str = "mean",
        name: str | None = None,
    ) -> None:
        super().__init__(name, blank=blank, fastemit_lambda=fastemit_lambda, reduction=reduction)

    def forward(
        self, input: Tensor, label: Tensor, input_lengths: Tensor, label_lengths: Tensor
    ) -> Tensor:
        """See `paddle.nn.functional.rnnt_loss`."""
        return F.rnnt_loss(input, label, input_lengths, label_lengths, **self._settings())


HuberLoss = SmoothL1Loss
