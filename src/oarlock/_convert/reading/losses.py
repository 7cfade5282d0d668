"""Paddle's losses, as ours. See Note [Reading an op]."""

from collections.abc import Callable
from typing import Any

from oarlock import _ops as ops
from oarlock import tensor as T
from oarlock._autograd.walk import pullback
from oarlock._convert.reading.entry import IDLE, Entry, entries, namesakes, only
from oarlock._core.tensor import Tensor
from oarlock.nn import functional as F


def huber_loss(input: Tensor, label: Tensor, delta: float) -> Tensor:
    """Half the squared error up to `delta`, and linear beyond, for each element."""
    error = label - input
    return ops.where(abs(error) <= delta, 0.5 * error * error, delta * (abs(error) - 0.5 * delta))


def _cross_entropy(
    x: Tensor,
    label: Tensor,
    soft_label: bool = False,
    use_softmax: bool = True,
    ignore_index: int = -100,
    axis: int = -1,
) -> tuple[Tensor, Tensor]:
    label = T.unsqueeze(label, axis) if label.ndim < x.ndim else label
    loss = F.cross_entropy(x, label, None, ignore_index, "none", soft_label, axis, use_softmax)
    return F.softmax(x, axis) if use_softmax else x, loss


def _sigmoid_cross_entropy(
    x: Tensor, label: Tensor, pos_weight: Tensor | None, normalize: bool, ignore_index: int
) -> Tensor:
    counted = label != ignore_index
    loss = F.binary_cross_entropy_with_logits(x, label, None, "none", pos_weight)
    loss = ops.where(counted, loss, 0)
    return loss / T.clip(counted.astype(x._dtype).sum(), 1e-5) if normalize else loss


def _with_slopes(loss: Callable[[Tensor], Tensor], x: Tensor) -> Any:
    """Each sample's loss, and its gradient, which Paddle keeps for the gradient op."""
    y = loss(x)
    return y, pullback(loss, [x], [True], T.ones_like(y))[0]


def _ctc(
    x: Tensor, label: Tensor, times: Tensor, lengths: Tensor, blank: int, norm_by_times: bool
) -> tuple[Tensor, Tensor]:
    others = label, times, lengths, blank, "none", norm_by_times
    return _with_slopes(lambda x: T.unsqueeze(F.ctc_loss(x, *others), 1), x)


def _rnnt(
    x: Tensor, label: Tensor, times: Tensor, lengths: Tensor, blank: int, fastemit_lambda: float
) -> tuple[Tensor, Tensor]:
    others = label, times, lengths, blank, fastemit_lambda, "none"
    return _with_slopes(lambda x: F.rnnt_loss(x, *others), x)


def _margin_cross_entropy(
    x: Tensor, label: Tensor, margin1: float, margin2: float, margin3: float, scale: float
) -> tuple[Tensor, Tensor]:
    margins = margin1, margin2, margin3
    return F.margin_cross_entropy(x, label, *margins, scale, False, True, None)[::-1]


OPS = entries(
    {
        **namesakes(F, "log_loss nll_loss"),
        "bce_loss": lambda x, label: F.binary_cross_entropy(x, label, reduction="none"),
        "cross_entropy": lambda x, label, soft_label=False, ignore_index=-100: _cross_entropy(
            x, label, soft_label, False, ignore_index
        )[1],
        "cross_entropy_with_softmax": Entry(_cross_entropy, numeric_stable_mode=IDLE),
        "hinge_loss": lambda x, label: F.relu(1 - x * (2 * label - 1)),
        "hsigmoid_loss": Entry(
            lambda x, label, weight, bias, path, code, num_classes: F.hsigmoid_loss(
                x, label, num_classes, weight, bias, path, code
            ),
            is_sparse=IDLE,
        ),
        "huber_loss": lambda x, label, delta: (huber_loss(x, label, delta), label - x),
        "identity_loss": lambda x, reduction: (T.sum, T.mean, T.assign)[reduction](x),
        "kldiv_loss": F.kl_div,
        "margin_cross_entropy": Entry(
            _margin_cross_entropy, return_softmax=IDLE, ring_id=IDLE, rank=only(0), nranks=only(1)
        ),
        "sigmoid_cross_entropy_with_logits": _sigmoid_cross_entropy,
        "warpctc": _ctc,
        "warprnnt": _rnnt,
    }
)
