"""Decorators that keep the name and signature of what they wrap."""

import functools
from collections.abc import Callable
from typing import Any


def wrap_decorator(decorator: Callable[..., Any]) -> Callable[..., Any]:
    return lambda function: functools.wraps(function)(decorator(function))
