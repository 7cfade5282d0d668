"""Public functions that only hand their operands to one elementwise function."""

from collections.abc import Callable
from typing import Any, Protocol

from oarlock._core.tensor import Tensor
from oarlock.tensor._methods import method_and_twin


class Unary(Protocol):
    __name__: str

    def __call__(self, x: Tensor, name: str | None = None) -> Tensor: ...


class Binary(Protocol):
    __name__: str

    def __call__(self, x: Tensor, y: Any, name: str | None = None) -> Tensor: ...


def _published(function: Any, title: str, doc: str) -> Any:
    function.__name__ = function.__qualname__ = title
    function.__doc__, function.__module__ = doc, "oarlock.tensor"
    return method_and_twin(function)


def unary(title: str, compute: Callable[..., Tensor], doc: str) -> Unary:
    """The function `title(x)`, with its method and twin."""

    def function(x: Tensor, name: str | None = None) -> Tensor:
        return compute(x)

    return _published(function, title, doc)


def binary(title: str, compute: Callable[..., Tensor], doc: str) -> Binary:
    """The function `title(x, y)`, with its method and twin."""

    def function(x: Tensor, y: Any, name: str | None = None) -> Tensor:
        return compute(x, y)

    return _published(function, title, doc)
