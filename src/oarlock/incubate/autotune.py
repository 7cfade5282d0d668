"""Paddle's search for quicker kernels, layouts and numbers of workers."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from oarlock._core.docstrings import explain as _explain

__all__ = ["set_config"]


def set_config(config: Mapping[str, Any] | str | None = None) -> None:
    """Has no effect. In Paddle, `config` says which searches to make, and only tunes speed."""


_explain(globals())
