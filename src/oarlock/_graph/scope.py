"""Scopes: where the parameters of static Programs keep their data, by name."""

import contextlib
from collections.abc import Iterator
from typing import Any

from oarlock._core.storage import DenseTensor
from oarlock._core.tensor import EagerTensor, Tensor
from oarlock._errors import InvalidArgument


class Scope:
    """Named data that lasts from one run to the next."""

    def __init__(self) -> None:
        self._variables: dict[str, DenseTensor] = {}

    def var(self, name: str) -> DenseTensor:
        """The variable of that name, made if it is missing."""
        return self._variables.setdefault(name, DenseTensor())

    def find_var(self, name: str) -> DenseTensor | Any:  # None would trouble each caller
        """The variable that is called `name`, or None."""
        return self._variables.get(name)


_current = Scope()


def global_scope() -> Scope:
    """The scope that `Executor.run` uses by default."""
    return _current


@contextlib.contextmanager
def scope_guard(scope: Scope) -> Iterator[None]:
    """Make `scope` the global one within the block."""
    global _current
    previous, _current = _current, scope
    try:
        yield
    finally:
        _current = previous


def stored(x: Tensor) -> Tensor:
    """The eager tensor that holds the data of the persistent `x`: itself, or the scope's."""
    if isinstance(x, EagerTensor):
        return x
    if (variable := _current.find_var(x.name)) is None:
        raise InvalidArgument(f"{x.name} has no value yet; run the startup Program first")
    return variable.tensor
