"""Checks of the numbers that optimizers and schedulers are made with."""

import numbers
from typing import Any

from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument


def require(holds: Any, owner: object, need: str, got: Any) -> None:
    if not holds:
        raise InvalidArgument(f"{type(owner).__name__}: needs {need}, got {got!r}")


def fractions(owner: object, **values: Any) -> None:
    for name, x in values.items():
        require(
            isinstance(x, Tensor) or (x is not None and 0 <= x < 1), owner, f"{name} in [0, 1)", x
        )


def not_negative(owner: object, **values: Any) -> None:
    for name, x in values.items():
        require(isinstance(x, Tensor) or (x is not None and x >= 0), owner, f"{name} >= 0", x)


def counts(owner: object, **values: Any) -> None:
    for name, x in values.items():
        if not isinstance(x, numbers.Integral):
            raise TypeError(f"{type(owner).__name__}: {name} must be an int, got {x!r}")
        require(int(x) > 0, owner, f"{name} > 0", x)


def one_of(owner: object, name: str, value: Any, *choices: Any) -> None:
    require(value in choices, owner, f"{name} among {list(choices)}", value)
