"""Switches for the tape. Each holds for one thread, as a `with` block or as a decorator."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable, Generator
from typing import Any

from oarlock._core.context import is_recording, recording, set_recording


class _GradMode:
    enabled: bool
    _previous: list[bool]

    def __new__(cls, func: Callable[..., Any] | None = None) -> Any:
        switch = super().__new__(cls)
        switch._previous = []
        return switch(func) if callable(func) else switch  # `@no_grad` needs no parentheses

    def __enter__(self) -> None:
        self._previous.append(is_recording())
        set_recording(self.enabled)

    def __exit__(self, *_: object) -> None:
        set_recording(self._previous.pop())

    def __call__(self, func: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any, **kwargs: Any) -> Any:
            with recording(self.enabled):
                return func(*args, **kwargs)

        def generate(*args: Any, **kwargs: Any) -> Generator[Any, Any, Any]:
            # The caller runs between the steps, in its own mode.
            steps = func(*args, **kwargs)
            resume, sent = steps.send, None
            while True:
                try:
                    with recording(self.enabled):
                        item = resume(sent)
                except StopIteration as stop:
                    return stop.value
                try:
                    resume, sent = steps.send, (yield item)
                except BaseException as error:  # from the caller's `throw` or `close`
                    resume, sent = steps.throw, error

        return functools.wraps(func)(generate if inspect.isgeneratorfunction(func) else call)


class no_grad(_GradMode):
    """Record nothing for backward, so that results have `stop_gradient=True`.

    It is a `with` block or a decorator, and holds for one thread.

    Args:
        func: The function to decorate, where the decorator is written without parentheses.

    Example:
        >>> w = paddle.to_tensor([1.0], stop_gradient=False)
        >>> with paddle.no_grad():
        ...     y = w * 2
        >>> y.stop_gradient, (w * 2).stop_gradient
        (True, False)
    """

    enabled = False


class enable_grad(_GradMode):
    """Record again, inside a `no_grad`: as a `with` block, or as a decorator of `func`."""

    enabled = True


class set_grad_enabled(_GradMode):
    """Switch recording to `mode` at once; as a `with` block, switch back at its end."""

    def __new__(cls, mode: bool) -> Any:
        return super().__new__(cls)

    def __init__(self, mode: bool) -> None:
        self.enabled = bool(mode)
        super().__enter__()

    def __enter__(self) -> None:
        pass

    def __call__(self, func: Callable[..., Any]) -> Callable[..., Any]:
        self.__exit__()
        return super().__call__(func)


def is_grad_enabled() -> bool:
    """Whether this thread records ops for backward."""
    return is_recording()
