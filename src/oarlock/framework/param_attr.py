"""How a layer is to make one of its parameters."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias


class ParamAttr:
    """How a layer is to make a parameter, and how optimizers are to treat it.

    Args:
        name: The parameter's name. None generates one. In a Program, layers that give the same name
            share the parameter.
        initializer: Fills it: one of `paddle.nn.initializer`. None takes the layer's own.
        learning_rate: A factor on the optimizer's learning rate.
        regularizer: Its weight decay, in place of the optimizer's: one of `paddle.regularizer`.
        trainable: Whether it gets a gradient.
        do_model_average: Whether averages of the model's parameters include it.
        need_clip: Whether the optimizer's `grad_clip` applies to it.

    Example:
        >>> twos = paddle.nn.initializer.Constant(2.0)
        >>> attr = paddle.ParamAttr(initializer=twos, trainable=False)
        >>> weight = paddle.nn.Linear(1, 2, weight_attr=attr).weight
        >>> weight.tolist(), weight.stop_gradient
        ([[2.0, 2.0]], True)
    """

    def __init__(
        self,
        name: str | None = None,
        initializer: Callable[..., Any] | None = None,
        learning_rate: float = 1.0,
        regularizer: Callable[..., Any] | None = None,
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
