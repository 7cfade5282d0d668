"""What a transform takes or gives: a set of values, and how many axes make one event."""

from collections.abc import Sequence
from typing import Any

import oarlock
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock.distribution import constraint as constraints


class Variable:
    """Events of `event_rank` axes, which satisfy `constraint`."""

    def __init__(
        self, is_discrete: bool = False, event_rank: int = 0, constraint: Any = None
    ) -> None:
        self.is_discrete, self.event_rank, self._constraint = is_discrete, event_rank, constraint

    def constraint(self, value: Any) -> Any:
        """Whether each event is in the set."""
        return self._constraint(value)


class Real(Variable):
    """Any numbers."""

    def __init__(self, event_rank: int = 0) -> None:
        super().__init__(False, event_rank, constraints.real)


class Positive(Variable):
    """Numbers from zero up."""

    def __init__(self, event_rank: int = 0) -> None:
        super().__init__(False, event_rank, constraints.positive)


class Independent(Variable):
    """`base`, with further last axes counted as part of one event."""

    def __init__(self, base: Variable, reinterpreted_batch_rank: int) -> None:
        super().__init__(base.is_discrete, base.event_rank + reinterpreted_batch_rank)
        self._base, self._reinterpreted_batch_rank = base, reinterpreted_batch_rank

    def constraint(self, value: Tensor) -> Tensor:
        holds, rank = self._base.constraint(value), self._reinterpreted_batch_rank
        if holds.ndim < rank:
            raise InvalidArgument(f"Independent: needs {rank} axes, got shape {value.shape}")
        return holds.all(list(range(-rank, 0))) if rank else holds


class Stack(Variable):
    """A variable for each slice along `axis`."""

    def __init__(self, vars: Sequence[Variable], axis: int = 0) -> None:
        rank = max(each.event_rank for each in vars)
        super().__init__(any(each.is_discrete for each in vars), rank + (axis + rank < 0))
        self._vars, self._axis = vars, axis

    def constraint(self, value: Tensor) -> Tensor:
        pairs = zip(self._vars, value.unbind(self._axis), strict=True)
        return oarlock.stack([each.constraint(part) for each, part in pairs], self._axis)


real, positive = Real(), Positive()
