"""Paddle's decorator `inference` is not built, so no function is in that mode."""

from typing import Any


def is_inference_mode(function: Any) -> bool:
    """Whether `inference` has decorated `function`."""
    return False
