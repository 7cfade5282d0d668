"""Public functions that only hand their operands to one elementwise function.

Shared arguments:
    x: A tensor of any shape. Each element is treated on its own.
    y: A tensor or a number. It and `x` broadcast together.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from oarlock._core.tensor import Tensor
from oarlock._typing import TensorLike
from oarlock.tensor._methods import method_and_twin


class Unary(Protocol):
    __name__: str

    def __call__(self, x: Tensor, name: str | None = None) -> Tensor: ...


class Binary(Protocol):
    __name__: str

    def __call__(self, x: Tensor, y: TensorLike, name: str | None = None) -> Tensor: ...


class Example(NamedTuple):
    """A docstring's example: the result for these operands, with floats rounded to three places."""

    x: list[Any]
    gives: list[Any]
    y: Any = None

    def section(self, title: str) -> str:
        operands = {"x": self.x} if self.y is None else {"x": self.x, "y": self.y}
        lines = [f">>> {name} = paddle.to_tensor({data})" for name, data in operands.items()]
        call = f"paddle.{title}({', '.join(operands)}).tolist()"
        if isinstance(self.gives[0], float):
            call = f"[round(each, 3) for each in {call}]"
        return "\n    ".join(["Example:", *lines, f">>> {call}", str(self.gives)])


def _published(function: Any, title: str, doc: str, shape: str, example: Example | None) -> Any:
    function.__name__ = function.__qualname__ = title
    function.__module__ = "oarlock.tensor"
    function.__doc__ = f"{doc}\n\nReturns:\n    A tensor with the shape {shape}."
    if example:
        function.__doc__ += f"\n\n{example.section(title)}"
    return method_and_twin(function)


def unary(
    title: str, compute: Callable[..., Tensor], doc: str, example: Example | None = None
) -> Unary:
    """The function `title(x)`, with its method and twin."""

    def function(x: Tensor, name: str | None = None) -> Tensor:
        return compute(x)

    return _published(function, title, doc, "of `x`", example)


def binary(
    title: str, compute: Callable[..., Tensor], doc: str, example: Example | None = None
) -> Binary:
    """The function `title(x, y)`, with its method and twin."""

    def function(x: Tensor, y: TensorLike, name: str | None = None) -> Tensor:
        return compute(x, y)

    return _published(function, title, doc, "that `x` and `y` broadcast to", example)
