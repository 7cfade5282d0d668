"""Small compositions that Paddle has kernels for."""

from __future__ import annotations

import math

from oarlock import _ops as ops
from oarlock._core.calls import publish
from oarlock._core.tensor import Tensor
from oarlock.nn import functional as F
from oarlock.tensor._spellings import BadArgument

__all__ = ["identity_loss", "softmax_mask_fuse", "softmax_mask_fuse_upper_triangle"]


def identity_loss(x: Tensor, reduction: str | int = "none") -> Tensor:
    """`x` as a loss.

    Args:
        reduction: "sum" or 0, "mean" or 1, or "none" or 2 for a copy.
    """
    names = ("sum", "mean", "none")
    chosen = (
        reduction.lower() if isinstance(reduction, str) else dict(enumerate(names)).get(reduction)
    )
    if chosen not in names:
        raise BadArgument(f"reduction must be one of {names} or its number, got {reduction!r}")
    return ops.copy(x) if chosen == "none" else getattr(x, chosen)()


def softmax_mask_fuse(x: Tensor, mask: Tensor, name: str | None = None) -> Tensor:
    """`softmax(x + mask)` along the last axis."""
    return F.softmax(x + mask)


def softmax_mask_fuse_upper_triangle(x: Tensor) -> Tensor:
    """The softmax of each row of the last two axes, up to the diagonal."""
    later = ops.arange(shape=x._shape[-1:]) > ops.arange(shape=(x._shape[-2], 1))
    return F.softmax(ops.where(later, -math.inf, x))


publish(globals(), __all__)
