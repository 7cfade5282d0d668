"""Gradients that add up in at least float32, in `main_grad`, whatever their parameter's dtype."""

from __future__ import annotations

import functools
from typing import Any

from oarlock import _ops as ops
from oarlock._autograd import listening, rows
from oarlock._autograd.writes import add_to
from oarlock._core import dtypes
from oarlock._errors import FailedCheck
from oarlock.amp import GradScaler
from oarlock.distributed.gradients import tap_of
from oarlock.distributed.parallel import Wrapper
from oarlock.distributed.stepping import OptimizerWrapper
from oarlock.nn import Layer


def _move_to_main(x: Any) -> None:
    tap = tap_of(x)
    dense = tap.grad.to_dense() if type(tap.grad) is rows.Rows else tap.grad
    grad = ops.cast(dense, dtypes.promote(x._dtype, dtypes.FLOAT32))
    tap.grad, tap.zeroed = None, False
    if x.main_grad is None:
        x.main_grad = grad
    else:
        add_to(x.main_grad, grad)


class MixPrecisionLayer(Wrapper):
    """From now on, backward leaves the gradients of `layers` in `main_grad`, and `grad` None."""

    def __init__(self, layers: Layer, dtype: str = "float16") -> None:
        if dtype not in ("float16", "bfloat16"):
            raise FailedCheck(
                f"MixPrecisionLayer: dtype must be float16 or bfloat16, got {dtype!r}"
            )
        super().__init__(layers, "mix_precision")
        for x in layers.parameters():
            if not hasattr(x, "main_grad") and dtypes.is_floating(x._dtype):
                x.main_grad, tap = None, tap_of(x)
                listening.listen(tap, functools.partial(_move_to_main, x))
                tap.listeners.insert(0, tap.listeners.pop())  # ahead of one that averages it


class MixPrecisionOptimizer(OptimizerWrapper):
    """Steps by `main_grad`."""

    def _parameters_with_main(self) -> list[Any]:
        return [x for x in self._all_parameters() if getattr(x, "main_grad", None) is not None]

    def step(self) -> None:
        taps = {x: tap_of(x) for x in self._parameters_with_main()}
        try:
            for x, tap in taps.items():
                tap.grad = x.main_grad
            self._inner_opt.step()
        finally:
            for tap in taps.values():
                tap.grad = None

    def clear_grad(self, set_to_zero: bool = True) -> None:
        """Make `main_grad` zeros, or None."""
        for x in self._parameters_with_main():
            x.main_grad = x.main_grad.zero_() if set_to_zero else None
        self._inner_opt.clear_grad(set_to_zero)


def MixPrecisionScaler(scaler: GradScaler) -> GradScaler:
    """`scaler` itself, which finds `main_grad`."""
    return scaler
