"""How a layer is to make one of its parameters."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias


class ParamAttr:
    """A parameter's name, initializer, and treatment by optimizers.

    `learning_rate` is a factor on the optimizer's, and `regularizer` replaces its weight decay.
    """

    def __init__(
        self,
        name: str | None = None,
        initializer: Any = None,
        learning_rate: float = 1.0,
        regularizer: Any = None,
        trainable: bool = True,
        do_model_average: bool = True,
        need_clip: bool = True,
    ) -> None:
        if not isinstance(name, str | None):
            raise TypeError(f"ParamAttr: name must be a string, got {type(name).__name__}")
        if name == "":
            raise ValueError("ParamAttr: name must not be empty")
        if isinstance(initializer, type):  # Paddle lets some classes pass, and models rely on it
            initializer = initializer()
        if initializer is not None and not callable(initializer):
            raise TypeError(f"ParamAttr: needs an Initializer instance, got {initializer!r}")
        self.name, self.initializer = name, initializer
        self.learning_rate, self.regularizer = learning_rate, regularizer
        self.trainable, self.need_clip = trainable, need_clip
        self.do_model_average = do_model_average

    @staticmethod
    def _to_attr(arg: Any) -> Any:
        """The ParamAttr for a name, an initializer or a regularizer. False means no parameter."""
        if arg is None or arg is True:
            return ParamAttr()
        if arg is False or isinstance(arg, ParamAttr):
            return arg
        if isinstance(arg, list | tuple):
            return [ParamAttr._to_attr(item) for item in arg]
        if isinstance(arg, str):
            return ParamAttr(name=arg)
        if hasattr(arg, "_coeff"):
            return ParamAttr(regularizer=arg)
        return ParamAttr(initializer=arg)


# A name, an initializer or a regularizer stands for a ParamAttr, and False for no parameter.
ParamAttrLike: TypeAlias = ParamAttr | str | bool | Callable[..., Any] | Sequence[Any]
