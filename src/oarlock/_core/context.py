"""What becomes of the ops that a thread calls.

Note [The context]
An op passes three things in turn. Each transform, such as `vmap`, may call other ops in its place.
A builder, if there is one, appends the op to a graph. Otherwise it runs, and the watchers are told.
While there is none of them, and nothing packs what the tape saves, `context.plain` is true, and
that is all that an op reads. Only the engine touches `context`; other code calls functions.
"""

import contextlib
import functools
import threading
from collections.abc import Callable, Iterator
from typing import Any, Protocol


class Transform(Protocol):
    """Something that may call other ops in the place of an op, such as amp or `vmap`.

    It must be hashable, and equal to one that does the same, since it is part of a trace's key.
    """

    lifts: bool  # whether it has tensors of its own. See Note [Levels].

    def apply(self, op: Any, inputs: tuple[Any, ...], attrs: dict[str, Any]) -> Any:
        """The op's results. The ops that this calls pass only the outer transforms."""


class _Context(threading.local):
    plain = True  # on the class while nobody watches; a thread that is not plain overrides it

    def __init__(self) -> None:
        self.builder: Any = None
        self.transforms: tuple[Transform, ...] = ()  # the innermost is last
        self.pack: Callable[[Any], Any] | None = None  # applied to each tensor that the tape saves
        self.hidden = False  # from the watchers, to whom a composite is one op
        self.caller = ""  # see Note [Public calls]
        self.grad_enabled = True
        self.inlined = False  # within a `to_static` function that a graph has called


context = _Context()
watchers: dict[str, Callable[[Any], contextlib.AbstractContextManager[None]]] = {}


class changed:
    """Gives fields of this thread's context other values: for a block, or with `swap` for good."""

    def __init__(self, **fields: Any) -> None:
        self.fields = fields

    def __exit__(self, *_: object) -> None:
        # Entering and leaving are one act: the context's values trade places with those kept here.
        # It calls no Python, so that Ctrl-C cannot come between the fields and the flag.
        own, fields = vars(context), self.fields
        for name, value in fields.items():
            fields[name], own[name] = own[name], value
        if own["builder"] is None and not own["transforms"] and own["pack"] is None:
            own.pop("plain", None)
        else:
            own["plain"] = False

    __enter__ = swap = __exit__


def using(builder: Any) -> changed:
    """Send ops straight to `builder`, past the transforms; None runs them at once."""
    return changed(builder=builder, transforms=(), pack=None)


def unseen() -> changed:
    """Run ops at once, as a kernel does: off the tape, and hidden from the watchers."""
    return changed(builder=None, transforms=(), pack=None, hidden=True, grad_enabled=False)


def set_watcher(name: str, watcher: Any) -> None:
    """Add or replace the watcher of that name, for all threads; None removes it."""
    watchers.pop(name, None)
    if watcher is not None:
        watchers[name] = watcher
    _Context.plain = not watchers


def building() -> bool:
    """Whether ops go to a graph, so that their results have no values yet."""
    return context.builder is not None


def is_only_watched() -> bool:
    """Whether ops would be plain, were it not for the watchers."""
    return "plain" not in vars(context)


def levels() -> tuple[Any, ...]:
    """The transforms that have tensors of their own."""
    return context.transforms and tuple(each for each in context.transforms if each.lifts)


def has_values() -> bool:
    """Whether the results of ops are plain tensors, with memory to read and to write over."""
    return context.plain or (context.builder is None and not levels())


def resolve(x: Any) -> Any:
    """The tensor that stands for `x` here: itself, or its stand-in in the graph being built."""
    builder = context.builder
    return x if builder is None or x._level else builder.resolve(x)


# As partials these run no Python code, so they are quick, and Ctrl-C cannot stop one half way.
transforms: Callable[[], tuple[Transform, ...]] = functools.partial(getattr, context, "transforms")
current_builder: Callable[[], Any] = functools.partial(getattr, context, "builder")
packer: Callable[[], Any] = functools.partial(getattr, context, "pack")
is_recording: Callable[[], bool] = functools.partial(getattr, context, "grad_enabled")
set_recording: Callable[[bool], None] = functools.partial(setattr, context, "grad_enabled")


@contextlib.contextmanager
def recording(enabled: bool) -> Iterator[None]:
    """Switch the tape on or off."""
    previous = context.grad_enabled
    try:
        context.grad_enabled = enabled
        yield
    finally:
        context.grad_enabled = previous
