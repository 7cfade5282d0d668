"""Paddle's exception types, and the one place that adds the tag their messages start with."""

from __future__ import annotations

from collections.abc import Callable

# Each listener hears of every feature that a program asks for and oarlock lacks, even if the
# program catches the error.
lack_listeners: list[Callable[[str], None]] = []


def note_lack(what: str) -> None:
    for listener in lack_listeners:
        listener(what)


class Tagged(Exception):
    """Its message starts with the tag that Paddle gives such a fault, which programs match."""

    tag = ""

    def __str__(self) -> str:
        return f"({self.tag}) {super().__str__()}"


class Refused(Tagged):
    """The fault lies in what a call was given, so the message begins with that call's name."""


class InvalidArgument(Refused, ValueError):
    """Shapes, axes or values that do not fit."""

    tag = "InvalidArgument"


class FailedCheck(InvalidArgument, AssertionError):
    """A bad argument that Paddle refuses with an `assert`, in some cases or in all."""


class OutOfRange(Refused, IndexError, ValueError):
    """An index outside its axis. Paddle raises either type, depending on the function."""

    tag = "OutOfRange"


class UnsupportedDtype(Refused, RuntimeError, TypeError):
    """A dtype that the op lacks: Paddle's RuntimeError eagerly, its TypeError in a graph."""

    tag = "NotFound"


class Unsupported(Tagged, NotImplementedError):
    """An option or a feature of Paddle's that oarlock lacks."""

    tag = "Unimplemented"

    def __init__(self, *args: object) -> None:
        super().__init__(*args)
        note_lack(" ".join(map(str, args)))


class Overwritten(Tagged, RuntimeError):
    """Backward needs a value that was written to after the forward pass."""

    tag = "PermissionDenied"


class GraphFreed(Tagged, SystemError, RuntimeError):
    """A second backward pass without `retain_graph`."""

    tag = "Fatal"


class NotFinite(Tagged, RuntimeError):
    """An op gave NaN or infinity while that is being checked."""

    tag = "PreconditionNotMet"


class OutOfMemory(Tagged, MemoryError):
    """A device has no room for a tensor."""

    tag = "ResourceExhausted"


class Untransformable(Tagged, RuntimeError):
    """Something that `vmap` or forward mode cannot follow."""

    tag = "PreconditionNotMet"


class OutOfReach(MemoryError):
    """A result that no memory could hold, refused before any is asked for."""


class ValueUnknown(TypeError):
    """Python asked for a value or a size that exists only once the graph runs."""
