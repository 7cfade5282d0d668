"""Paddle's decorator `inference` is not built, so no function is in that mode."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any


def is_inference_mode(function: Callable[..., Any]) -> bool:
    """Whether `inference` has decorated `function`."""
    return False
