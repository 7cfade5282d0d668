"""What each thread is doing: whether it records gradients, and which mode receives its ops."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from oarlock._core.dispatch import Op
    from oarlock._core.tensor import Tensor


class Mode:
    """Receives every op of its thread in place of the eager path.

    A subclass that only watches ops, or alters their inputs, passes them on with `super().apply`.
    """

    outer: Mode | None = None
    watches = False  # it must see each op run, so `to_static` functions run eagerly under it

    def apply(self, op: Op, inputs: tuple[Any, ...], attrs: dict[str, Any]) -> Any:
        return op.run(inputs, attrs) if self.outer is None else self.outer.apply(op, inputs, attrs)

    def resolve(self, x: Tensor) -> Tensor:
        return x if self.outer is None else self.outer.resolve(x)

    def array_of(self, x: Tensor) -> Any:
        """The data of an eager tensor, for reading on the Python side."""
        return x._data if self.outer is None else self.outer.array_of(x)


class _State(threading.local):
    def __init__(self) -> None:
        self.mode: Mode | None = None
        self.grad_enabled = True


state = _State()


def resolve(x: Tensor) -> Tensor:
    """The tensor that stands for `x` here: itself, or its stand-in in the graph being built."""
    mode = state.mode
    return x if mode is None else mode.resolve(x)


@contextlib.contextmanager
def using(mode: Mode | None) -> Iterator[None]:
    """Send ops to `mode` alone; None runs them eagerly."""
    previous = state.mode
    try:
        state.mode = mode
        yield
    finally:
        state.mode = previous


def stacked(mode: Mode) -> contextlib.AbstractContextManager[None]:
    """Send ops to `mode`, which may pass them on to the present one."""
    mode.outer = state.mode
    return using(mode)


@contextlib.contextmanager
def recording(enabled: bool) -> Iterator[None]:
    """Switch the tape on or off."""
    previous = state.grad_enabled
    try:
        state.grad_enabled = enabled
        yield
    finally:
        state.grad_enabled = previous
