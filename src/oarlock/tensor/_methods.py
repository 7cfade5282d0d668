"""Derives Tensor's methods and the in-place twins from the public functions."""

from collections.abc import Callable
from typing import Any, TypeVar

from oarlock._autograd.writes import in_place
from oarlock._core.tensor import Tensor

F = TypeVar("F", bound=Callable[..., Any])

TWINS: dict[str, Callable[..., Tensor]] = {}


def method(function: F) -> F:
    """Also make `function` a method of Tensor."""
    setattr(Tensor, function.__name__, function)
    return function


def method_and_twin(function: F) -> F:
    """Also make `function` a method, and derive `function_`, which works in place."""
    twin = method(in_place(function))
    TWINS[twin.__name__] = twin
    return method(function)


def extends_tensor(namespace: type) -> None:
    """Copy a class's methods and properties onto Tensor."""
    for name, member in vars(namespace).items():
        if callable(member) or isinstance(member, property):
            setattr(Tensor, name, member)
