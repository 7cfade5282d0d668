"""Building a model without filling its parameters."""

from __future__ import annotations

from typing import Any


class LazyGuard:
    """Parameters made within the block stay untouched zeros until their `initialize()`."""

    depth = 0

    def __enter__(self) -> None:
        LazyGuard.depth += 1

    def __exit__(self, *exception: Any) -> None:
        LazyGuard.depth -= 1
