"""The generator behind names such as `linear_0.w_0`."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator
from typing import Any

from oarlock._core import names
from oarlock._core.docstrings import explain as _explain
from oarlock._core.names import NameGenerator as UniqueNameGenerator
from oarlock._core.names import generate

__all__ = ["generate", "guard", "switch"]


def switch(
    new_generator: UniqueNameGenerator | None = None, new_para_name_checker: object = None
) -> tuple[UniqueNameGenerator, Any]:
    """Install `new_generator`, by default a fresh one. Returns the arguments that switch back.

    In Paddle `new_para_name_checker` tracks the names of parameters. Here those may repeat, so it
    is only handed back.
    """
    return names.switch(new_generator or UniqueNameGenerator()), new_para_name_checker


@contextlib.contextmanager
def guard(new_generator: UniqueNameGenerator | str | bytes | None = None) -> Iterator[None]:
    """Count names afresh within the block: by `new_generator`, or after it as a prefix if text."""
    if isinstance(new_generator, bytes):
        new_generator = new_generator.decode()
    if isinstance(new_generator, str):
        new_generator = UniqueNameGenerator(new_generator)
    previous = switch(new_generator)
    try:
        yield
    finally:
        switch(*previous)


_explain(globals())
