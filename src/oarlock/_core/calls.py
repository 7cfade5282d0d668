"""What surrounds a call that the user makes: of a function, a method or a layer.

Note [Public calls]
A function may make tensors of its own, such as a mask, which must lie beside those that it was
given. So while it runs, the current device is that of its arguments. And an error names the call
that the user made, not the op or the function within it that met the fault.
"""

import functools
import re
from collections.abc import Callable, Iterable, Iterator
from types import FunctionType
from typing import Any, TypeVar, cast

from numpy import ndarray

from oarlock._backends.placement import leading_place
from oarlock._backends.places import CPU, current, placed_on
from oarlock._core.context import changed, context
from oarlock._core.lines import PACKAGE
from oarlock._core.shortcuts import take
from oarlock._core.tensor import Tensor
from oarlock._core.trees import Nest
from oarlock._errors import Refused

F = TypeVar("F", bound=Callable[..., Any])


def is_plain(arguments: Iterable[Any]) -> bool:
    """Whether a call with these arguments can just be made: eagerly, and all on the host.

    Only the first few items of a list are looked at, since it may be a long list of numbers.
    """
    for x in arguments:
        if isinstance(x, Tensor):
            if type(x._data) is not ndarray:
                return False
        elif isinstance(x, (list, tuple)) and x and type(x[0]) is not int and not is_plain(x[:8]):
            return False
    return context.plain and current.place is CPU


def _arrays_in(arguments: Iterable[Any]) -> Iterator[Any]:
    for x in arguments:
        if isinstance(x, list | tuple):
            yield from _arrays_in(x[:8])
        elif isinstance(x, Nest):
            yield from _arrays_in(x._parts())
        elif isinstance(x, Tensor) and x._has_data:
            yield x._data


def call_beside(
    name: str, function: Callable[..., Any], args: Any, kwargs: dict[str, Any], leaders: Any = None
) -> Any:
    """Make a call that is not plain, on the device of `leaders`, or else of all its arguments.

    A graph notes the name of the outermost call, for the errors that it raises when it runs. An
    empty `name` leaves that role to the next call within this one.
    """
    arrays = _arrays_in([*args, *kwargs.values()] if leaders is None else leaders)
    place = leading_place(arrays)
    if place is CPU and current.place is CPU and context.builder is None:
        return function(*args, **kwargs)
    with placed_on(place), changed(caller=name and (context.caller or name)):
        return function(*args, **kwargs)


def rename(error: Refused, name: str) -> None:
    """Make `error` name the call `name`, unless the user's own code lies between the two."""
    import traceback  # which most programs never need

    files = (frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__))
    if name and all(file.startswith(PACKAGE) for file in files):
        error.args = (named(str(error.args[0]), name),)


def named(message: str, name: str) -> str:
    """`message`, beginning with `name` in place of the one that it began with."""
    return f"{name}: {re.sub(r'^[A-Za-z0-9_.]+: ', '', message)}"


def public(function: F, name: str = "") -> F:
    """`function` as a public call. `tensor/_spellings.py` and `Layer` do the same, and more."""
    name = name or function.__name__

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        if (out := take(call, args, kwargs)) is not None:
            return out
        try:
            if is_plain(args) and (not kwargs or is_plain(kwargs.values())):
                return function(*args, **kwargs)
            return call_beside(name, function, args, kwargs)
        except Refused as error:
            rename(error, name)
            raise

    return cast(F, call)


def publish(namespace: dict[str, Any], names: Iterable[str]) -> None:
    """Make a module's functions of these names public calls."""
    for name in names:
        if isinstance(namespace[name], FunctionType):
            namespace[name] = public(namespace[name])
            namespace[name].__module__ = namespace["__name__"]  # where pickle will find it
