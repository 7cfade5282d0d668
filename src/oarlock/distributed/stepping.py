"""Stepping an optimizer when the model's gradients lie on several ranks."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeAlias

from oarlock import _ops as ops
from oarlock._autograd import rows
from oarlock._core import dtypes
from oarlock._core.context import recording
from oarlock._core.tensor import Tensor
from oarlock.distributed.collective import all_reduce
from oarlock.distributed.gradients import gradient_of
from oarlock.distributed.group import Group
from oarlock.nn import clip as clipping
from oarlock.optimizer import Optimizer


class HybridParallelClipGrad(clipping.ClipGradBase):
    """`ClipGradByGlobalNorm` for a model whose gradients lie on several ranks.

    The norm is measured before the step, since an optimizer with no gradient would skip its clip.

    Args:
        clip_norm: The largest norm that the gradients of the whole model may have together.
        model_group: The tensor-parallel ranks, which have their uncut gradients in common.
        others: Groups whose ranks have no gradient in common, as in a pipeline or in sharding.
    """

    def __init__(self, clip_norm: float, model_group: Group, others: Sequence[Group]) -> None:
        self.clip_norm, self._model_group, self._others = clip_norm, model_group, others
        self._factors: dict[Tensor, Tensor] = {}

    def _global_norm(self, cut: Tensor, uncut: Tensor) -> None:
        """Make this rank's sums of squares those of all. Libraries wrap it, to log the norm."""
        all_reduce(cut, group=self._model_group)
        for group in self._others:
            all_reduce(cut, group=group)
            all_reduce(uncut, group=group)

    def measure(self, params: Sequence[Tensor]) -> None:
        sums = [ops.copy(ops.full(shape=(), value=0, dtype=dtypes.FLOAT64)) for _ in range(2)]
        params = [x for x in params if not x.stop_gradient and clipping._wants_clip(x)]
        for x in params:
            if (grad := gradient_of(x)) is not None and getattr(x, "is_firstly_shared", True):
                squares = clipping._squared_l2_norm(rows.stored(grad))
                sums[not getattr(x, "is_distributed", False)] += squares.astype("float64")
        self._global_norm(*sums)
        norm = ops.sqrt(sums[0] + sums[1])
        factor = ops.where(norm <= self.clip_norm, 1, self.clip_norm / norm)
        self._factors.update(dict.fromkeys(params, factor))

    def _dygraph_clip(self, params_grads: clipping.Pairs) -> clipping.Pairs:
        def clipped(x: Tensor, g: Tensor) -> Tensor:
            if x not in self._factors:
                raise RuntimeError(
                    "step: call it on the distributed optimizer, not on the inner one"
                )
            factor = self._factors.pop(x)
            return clipping._scaled(g, ops.cast(factor, dtypes.promote(g._dtype, dtypes.FLOAT32)))

        return [(x, clipped(x, g) if clipping._wants_clip(x) else g) for x, g in params_grads]


def innermost(optimizer: Any) -> Any:
    while hasattr(optimizer, "_inner_opt"):
        optimizer = optimizer._inner_opt
    return optimizer


def clip_over_ranks(optimizer: Any, model_group: Group, others: Sequence[Group]) -> None:
    """Replace each clip by global norm. See `HybridParallelClipGrad`."""

    def replaced(clip: Any) -> Any:
        if isinstance(clip, clipping.ClipGradByGlobalNorm | HybridParallelClipGrad):
            return HybridParallelClipGrad(clip.clip_norm, model_group, others)
        return clip

    optimizer = innermost(optimizer)
    old, optimizer._grad_clip = optimizer._grad_clip, replaced(optimizer._grad_clip)
    for group in optimizer._groups():
        if "grad_clip" in group:
            own = group["grad_clip"]
            group["grad_clip"] = optimizer._grad_clip if own is old else replaced(own)


def measure_norms(optimizer: Any) -> None:
    """What all ranks do before the step."""
    optimizer = innermost(optimizer)
    with recording(False):
        for group in optimizer._groups():
            clip = group.get("grad_clip", optimizer._grad_clip)
            if isinstance(clip, HybridParallelClipGrad):
                clip.measure(group["params"])


class OptimizerWrapper:
    """Has all the attributes of the optimizer within, and a `step` of its own."""

    def __init__(self, optimizer: Any) -> None:
        self._inner_opt = optimizer

    def __getattr__(self, name: str) -> Any:
        return getattr(object.__getattribute__(self, "_inner_opt"), name)

    def step(self) -> None:
        raise NotImplementedError

    def clear_grad(self, set_to_zero: bool = True) -> None:
        """Make the gradients zeros, or None."""
        self._inner_opt.clear_grad(set_to_zero)

    def clear_gradients(self, set_to_zero: bool = True) -> None:
        """The older name of `clear_grad`."""
        self.clear_grad(set_to_zero)

    def zero_grad(self, set_to_none: bool = True) -> None:
        """PyTorch's spelling of `clear_grad`."""
        self.clear_grad(not set_to_none)

    def minimize(self, loss: Tensor, startup_program: Any = None) -> tuple[list[Any], list[Any]]:
        """`step`, after `loss.backward()`."""
        self.step()
        return [], [(x, x.grad) for x in self._all_parameters() if x.grad is not None]


OptimizerLike: TypeAlias = Optimizer | OptimizerWrapper


class OptimizerOnRanks(OptimizerWrapper):
    """One whose `step` all ranks must call."""

    def _on_any_rank(self, flag: bool) -> bool:
        """A scaler asks it, so that all ranks skip a step in which one overflowed."""
        all_reduce(count := ops.copy(ops.full(shape=(), value=int(flag), dtype=dtypes.INT64)))
        return bool(count)
