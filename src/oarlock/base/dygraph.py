"""Eager mode under its legacy name."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from typing import Any

from oarlock._backends.places import placed_on, to_place
from oarlock._graph.program import (
    disable_static,
    enable_static,
    in_dynamic_mode,
    in_static_mode,
    in_to_static_mode,
)
from oarlock._typing import PlaceLike
from oarlock.autograd import no_grad
from oarlock.pir_utils import IrGuard


@contextlib.contextmanager
def guard(place: PlaceLike | None = None) -> Iterator[None]:
    """Run ops at once within the block; on `place`, if one is given."""
    was_static, chosen = in_static_mode(), to_place(place)
    disable_static()
    try:
        with placed_on(chosen):
            yield
    finally:
        if was_static:
            enable_static()


def switch_to_static_graph(function: Callable[..., Any]) -> Callable[..., Any]:
    """Decorate a function that is to run in static mode."""
    return IrGuard()(function)


no_grad_ = no_grad
enabled, in_declarative_mode = in_dynamic_mode, in_to_static_mode
