"""Paddle's search for quicker kernels, layouts and numbers of workers."""

from typing import Any

from oarlock._core.docstrings import explain as _explain

__all__ = ["set_config"]


def set_config(config: dict[str, Any] | str | None = None) -> None:
    """Only tunes speed on Paddle, and has no effect."""


_explain(globals())
