"""Gradient clipping, for an optimizer's `grad_clip`."""

from __future__ import annotations

import functools
from collections.abc import Iterable
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd import rows
from oarlock._core import dtypes
from oarlock._core.context import recording
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._fused.chains import squares
from oarlock._typing import NumberLike

__all__ = ["ClipGradByGlobalNorm", "ClipGradByNorm", "ClipGradByValue"]

Pairs = list[tuple[Tensor, Tensor]]


def _wants_clip(param: Tensor) -> bool:
    return getattr(param, "need_clip", True)


def _squared_l2_norm(x: Tensor) -> Tensor:
    wide = ops.cast(x, dtypes.FLOAT32) if x._dtype.itemsize < 4 else x
    return squares.sum(wide)


def _shrinkage(grads: list[Tensor], limit: float) -> Tensor:
    """The factor, at most 1, that brings the joint norm of `grads` within `limit`."""
    norm = ops.sqrt(functools.reduce(ops.add, map(_squared_l2_norm, map(rows.stored, grads))))
    return ops.where(norm <= limit, 1, limit / norm)


def _scaled(grad: Tensor, factor: Tensor) -> Tensor:
    return rows.on_stored(lambda g: ops.cast(g * factor, g._dtype), grad)


class ClipGradBase:
    """Called with pairs of a parameter and its gradient, gives the pairs clipped.

    `.grad` stays as it is, and so does the gradient of a parameter with `need_clip=False`.
    """

    def __call__(self, params_grads: Iterable[tuple[Tensor, Any]]) -> Pairs:
        with recording(False):
            return self._dygraph_clip([(x, g) for x, g in params_grads if g is not None])

    def _dygraph_clip(self, params_grads: Pairs) -> Pairs:
        """Serves Programs too; this is the name that libraries override."""
        return [(x, self._clip(g) if _wants_clip(x) else g) for x, g in params_grads]

    def _clip(self, grad: Tensor) -> Tensor:
        raise NotImplementedError(f"{type(self).__name__} must define _dygraph_clip")


class ClipGradByValue(ClipGradBase):
    """Limits each element to `[min, max]`. `min` defaults to `-max`."""

    def __init__(self, max: float, min: float | None = None) -> None:
        self.max, self.min = float(max), float(-max if min is None else min)
        if self.min > self.max:
            raise InvalidArgument(f"ClipGradByValue: needs min <= max, got {self.min} and {max}")

    def _clip(self, grad: Tensor) -> Tensor:
        return ops.minimum(ops.maximum(grad, self.min), self.max)


class ClipGradByNorm(ClipGradBase):
    """Scales each gradient down so that its own L2 norm is at most `clip_norm`."""

    def __init__(self, clip_norm: NumberLike) -> None:
        self.clip_norm = float(clip_norm)

    def _clip(self, grad: Tensor) -> Tensor:
        return _scaled(grad, _shrinkage([grad], self.clip_norm))


class ClipGradByGlobalNorm(ClipGradBase):
    """Scales all gradients by one factor, so that their joint L2 norm is at most `clip_norm`.

    Give it to an optimizer as `grad_clip`. It leaves out parameters with `need_clip=False`, and
    does not change `.grad`.

    Args:
        clip_norm: The largest norm that passes unchanged.
        group_name: Only a label.
        auto_skip_clip: Only tunes speed on Paddle, and has no effect.

    Example:
        >>> x = paddle.nn.Parameter(paddle.zeros([1]))
        >>> sgd = paddle.optimizer.SGD(1.0, [x], grad_clip=paddle.nn.ClipGradByGlobalNorm(2.0))
        >>> (8 * x).sum().backward()
        >>> sgd.step()
        >>> x.tolist()
        [-2.0]
    """

    def __init__(
        self, clip_norm: NumberLike, group_name: str = "default_group", auto_skip_clip: bool = False
    ) -> None:
        self.clip_norm = float(clip_norm)
        self.group_name, self.auto_skip_clip = group_name, auto_skip_clip

    def _dygraph_clip(self, params_grads: Pairs) -> Pairs:
        grads = [g for x, g in params_grads if g is not None and _wants_clip(x)]
        if not grads:
            return params_grads
        factor = _shrinkage(grads, self.clip_norm)
        return [
            (x, _scaled(g, factor) if _wants_clip(x) else g)
            for x, g in params_grads
            if g is not None
        ]


def clip_by_norm(x: Tensor, max_norm: float, name: str | None = None) -> Tensor:
    """`x`, scaled down so that its L2 norm is at most `max_norm`."""
    return _scaled(x, _shrinkage([x], max_norm))


# The names of Paddle 1.
GradientClipBase, GradientClipByValue = ClipGradBase, ClipGradByValue
GradientClipByNorm, GradientClipByGlobalNorm = ClipGradByNorm, ClipGradByGlobalNorm
