"""Tests of whether values lie in a set."""

from typing import Any

from oarlock._core.tensor import Tensor


class Constraint:
    """A subclass says, when called, which of the values are in its set."""

    def __call__(self, value: Any) -> Any:
        raise NotImplementedError(f"{type(self).__name__} must define __call__")


class Real(Constraint):
    """Anything but NaN."""

    def __call__(self, value: Any) -> Any:
        return value == value


class Range(Constraint):
    """From `lower` to `upper`, both included."""

    def __init__(self, lower: Any, upper: Any) -> None:
        self._lower, self._upper = lower, upper

    def __call__(self, value: Any) -> Any:
        return (self._lower <= value) & (value <= self._upper)


class Positive(Constraint):
    """From zero up."""

    def __call__(self, value: Any) -> Any:
        return value >= 0


class Simplex(Constraint):
    """Shares along the last axis that add up to 1."""

    def __call__(self, value: Tensor) -> Tensor:
        return (value >= 0).all(-1) & ((value.sum(-1) - 1).abs() < 1e-6)


real, positive, simplex = Real(), Positive(), Simplex()
