"""Derives Tensor's methods and the in-place twins from the public functions."""

from collections.abc import Callable
from types import FunctionType
from typing import Any, TypeVar

from oarlock._autograd.writes import in_place
from oarlock._core.tensor import Tensor
from oarlock.tensor._spellings import spellings

F = TypeVar("F", bound=Callable[..., Any])

TWINS: dict[str, Callable[..., Tensor]] = {}


def method(function: F) -> F:
    """Also make `function` a method of Tensor, and give it PyTorch's spellings."""
    function = spellings(function)
    setattr(Tensor, function.__name__, function)
    return function


def twin(function: F) -> F:
    """Publish `function`, which works in place, as a method and in `oarlock.tensor`."""
    TWINS[function.__name__] = function = method(function)
    function.__module__ = "oarlock.tensor"  # where pickle will find it
    return function


def method_and_twin(function: F, derive: Callable[..., Any] = in_place) -> F:
    """Also make `function` a method, and derive `function_`, which works in place."""
    spelled: Any = method(function)
    twin(spellings(derive(spelled.__wrapped__), **spelled.spelling))
    return spelled


def synonym(name: str, function: F) -> F:
    """Give the method `function`, and its twin if it has one, a second name."""
    setattr(Tensor, name, function)
    if writer := TWINS.get(f"{function.__name__}_"):
        setattr(Tensor, f"{name}_", writer)
        TWINS[f"{name}_"] = writer
    return function


def extends_tensor(namespace: type) -> None:
    """Copy a class's methods and properties onto Tensor."""
    for name, member in vars(namespace).items():
        if callable(member) or isinstance(member, property):
            setattr(Tensor, name, member)
        inner = (namespace.__name__, "<locals>")
        if isinstance(member, FunctionType) and any(word in member.__qualname__ for word in inner):
            bind(member.__name__, member)


def bind(name: str, function: Callable[..., Any]) -> None:
    """Make `function` a method and nothing else, which pickle then finds on Tensor."""
    function.__name__, function.__qualname__ = name, f"Tensor.{name}"
    function.__module__ = Tensor.__module__
    setattr(Tensor, name, function)
