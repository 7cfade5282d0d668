"""Loss scaling as part of a Program.

Ops are cast by building them under `amp.auto_cast`. So, as on Paddle's CPU build, the levels, lists
and guards here, which trade precision for speed, have no effect.
"""

from __future__ import annotations

import contextlib
import functools
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd.writes import overwrite
from oarlock._core import dtypes
from oarlock._core.context import recording
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._graph import conditional
from oarlock._graph.program import Program
from oarlock._graph.scope import Scope
from oarlock._typing import PlaceLike
from oarlock.optimizer import Optimizer
from oarlock.static.variables import create_global_var

Pairs = list[tuple[Tensor, Tensor]]


@contextlib.contextmanager
def fp16_guard() -> Iterator[None]:
    """Has no effect."""
    yield


bf16_guard = fp16_guard


class AutoMixedPrecisionLists:
    """The names of ops to run in half and in full precision. It has no effect."""

    def __init__(
        self,
        custom_white_list: Iterable[str] | None = None,
        custom_black_list: Iterable[str] | None = None,
        custom_black_varnames: Iterable[str] | None = None,
        dtype: str = "float16",
    ) -> None:
        self.white_list = set(custom_white_list or ())
        self.black_list = set(custom_black_list or ())
        self.black_varnames, self.amp_dtype = set(custom_black_varnames or ()), dtype
        if both := self.white_list & self.black_list:
            raise InvalidArgument(f"AutoMixedPrecisionLists: got {sorted(both)} on both lists")


CustomOpLists = AutoMixedPrecisionLists


@dataclass
class _Schedule:
    """When the scale grows and shrinks, and by how much."""

    good_steps: int
    bad_steps: int
    growth: float
    shrinkage: float

    def adjust(self, scale: Tensor, finite: Tensor) -> None:
        factor: Any = 1.0
        for counts, limit, ratio in (
            (finite, self.good_steps, self.growth),
            (~finite, self.bad_steps, self.shrinkage),
        ):
            streak = create_global_var([1], 0, "int32", True)
            longer = ops.where(counts, streak + 1, 0)
            factor = ops.where(longer == limit, ratio, factor)
            overwrite(streak, longer % limit)
        new = ops.maximum(scale * factor, 1.0)
        overwrite(scale, ops.where(ops.isfinite(new), new, scale))


class OptimizerWithMixedPrecision:
    """Scales the loss, and skips a step whose gradients overflowed."""

    def __init__(self, optimizer: Optimizer, start: float, schedule: _Schedule | None) -> None:
        self._optimizer, self._start, self._schedule = optimizer, start, schedule
        self._loss_scaling: Any = None
        self._scaled_loss: Any = None

    def get_loss_scaling(self) -> Tensor:
        """The present scale, once `backward` has made it."""
        return self._loss_scaling

    def get_scaled_loss(self) -> Tensor:
        return self._scaled_loss

    def amp_init(
        self,
        place: PlaceLike,
        scope: Scope | None = None,
        test_program: Program | None = None,
        use_fp16_test: bool = False,
    ) -> None:
        """Has no effect: no parameter needs a cast."""

    def backward(
        self,
        loss: Tensor,
        startup_program: Program | None = None,
        parameter_list: Iterable[Tensor | str] | None = None,
        no_grad_set: Iterable[Tensor | str] | None = None,
        callbacks: Sequence[Callable[..., Any]] | None = None,
    ) -> Pairs:
        """Pairs of a parameter and its gradient, which is still scaled."""
        self._loss_scaling = create_global_var([1], self._start, "float32", True)
        self._scaled_loss = ops.cast(loss, dtypes.FLOAT32) * self._loss_scaling[0]
        return self._optimizer.backward(
            self._scaled_loss, startup_program, parameter_list, no_grad_set, callbacks
        )

    def apply_gradients(self, params_grads: Pairs) -> list[Any]:
        """Unscale the gradients, step if all are finite, and adjust the scale."""
        with recording(False):
            pairs = [(x, ops.cast(g / self._loss_scaling[0], g._dtype)) for x, g in params_grads]
            finite = functools.reduce(
                ops.bitwise_and, (g.isfinite().all() for _, g in pairs), ops.constant(True)
            )
            conditional.cond(finite, lambda: self._optimizer.apply_gradients(pairs), list)
            if self._schedule is not None:
                self._schedule.adjust(self._loss_scaling, finite)
        return []

    def apply_optimize(
        self, loss: Tensor, startup_program: Program, params_grads: Pairs
    ) -> list[Any]:
        return self.apply_gradients(params_grads)

    def minimize(
        self,
        loss: Tensor,
        startup_program: Program | None = None,
        parameter_list: Iterable[Tensor | str] | None = None,
        no_grad_set: Iterable[Tensor | str] | None = None,
    ) -> tuple[list[Any], Pairs]:
        """`backward`, then `apply_gradients`."""
        pairs = self.backward(loss, startup_program, parameter_list, no_grad_set)
        return self.apply_gradients(pairs), pairs


def decorate(
    optimizer: Optimizer,
    amp_lists: AutoMixedPrecisionLists | None = None,
    level: str = "O1",
    dtype: str = "float16",
    master_weight: bool | None = None,
    master_grad: bool = False,
    init_loss_scaling: float = 2.0**16,
    incr_every_n_steps: int = 2000,
    decr_every_n_nan_or_inf: int = 1,
    incr_ratio: float = 2.0,
    decr_ratio: float = 0.5,
    use_dynamic_loss_scaling: bool | None = None,
    use_amp_guard: bool = False,
    use_promote: bool = False,
    *,
    use_pure_fp16: bool = False,
    use_fp16_guard: bool | None = None,
    use_bf16: bool = False,
) -> OptimizerWithMixedPrecision:
    """`optimizer` with loss scaling, which bfloat16 does not need.

    The options that are not listed here choose which ops are cast, and have no effect.

    Args:
        level: "O0", "OD", "O1" or "O2". It is only checked.
        dtype: "float16", or "bfloat16", with which the loss is not scaled.
        init_loss_scaling: The factor on the loss at first.
        incr_every_n_steps: After so many finite steps in a row, the factor is multiplied by
            `incr_ratio`.
        decr_every_n_nan_or_inf: After so many overflows in a row, it is multiplied by `decr_ratio`.
        use_dynamic_loss_scaling: False keeps the factor as it is.
        use_bf16: The older spelling of `dtype="bfloat16"`.
    """
    if str(level).upper() not in ("O0", "OD", "O1", "O2") or dtype not in ("float16", "bfloat16"):
        raise InvalidArgument(
            f"decorate: needs a level of O0, OD, O1 or O2 and float16 or bfloat16, "
            f"got {level!r} and {dtype!r}"
        )
    if use_bf16 or dtype == "bfloat16":
        return OptimizerWithMixedPrecision(optimizer, 1.0, None)
    schedule = _Schedule(incr_every_n_steps, decr_every_n_nan_or_inf, incr_ratio, decr_ratio)
    fixed = use_dynamic_loss_scaling is False
    return OptimizerWithMixedPrecision(optimizer, init_loss_scaling, None if fixed else schedule)


def decorate_bf16(
    optimizer: Optimizer,
    amp_lists: AutoMixedPrecisionLists | None = None,
    use_pure_bf16: bool = False,
    use_bf16_guard: bool | None = None,
) -> OptimizerWithMixedPrecision:
    """`decorate` for bfloat16."""
    return decorate(optimizer, dtype="bfloat16")
