"""The base of initializers, and the defaults that apply to every new parameter."""

from __future__ import annotations

import contextlib
import math
from typing import Any

import numpy as np

from oarlock._autograd.writes import overwrite
from oarlock._backends.native import drop_scratch
from oarlock._core.context import recording, using
from oarlock._core.sizes import Shape
from oarlock._core.tensor import Tensor
from oarlock._graph.program import default_startup_program
from oarlock._graph.values import StaticParameter

__all__ = ["Initializer", "calculate_gain", "set_global_initializer"]


class Initializer:
    """Fills the tensor that it is called on. A Program's parameter is filled at startup.

    A layer takes one as its `weight_attr` or `bias_attr`. A subclass defines `forward`.
    """

    _seed = 0  # any other gives the same random numbers at each call

    def __call__(self, param: Tensor, block: Any = None) -> None:
        if not isinstance(param, Tensor):
            raise TypeError(f"{type(self).__name__}: needs a tensor, got {type(param).__name__}")
        at_startup = isinstance(param, StaticParameter)
        where = using(default_startup_program().builder) if at_startup else contextlib.nullcontext()
        with where, recording(False):
            self.forward(param, block)
        drop_scratch()

    def forward(self, param: Tensor, block: object = None) -> None:
        """Fill `param` in place. `block` has no effect: the tensor tells which Program it is of."""
        values = self._values(param._shape, param._dtype)
        drop_scratch()  # before the parameter's own pages are touched
        overwrite(param, values)

    def _values(self, shape: Shape, dtype: np.dtype) -> Tensor:
        raise NotImplementedError(f"{type(self).__name__} must define forward")


def fans(shape: Shape) -> tuple[int, int]:
    """Inputs and outputs per unit, of a matrix `[in, out]` or filters `[out, in, ...]`."""
    if len(shape) <= 2:
        return (shape[0], shape[-1]) if shape else (1, 1)
    window = math.prod(shape[2:])
    return shape[1] * window, shape[0] * window


_LINEAR = ["linear", *(f"conv{n}d{kind}" for n in "123" for kind in ("", "_transpose"))]
_GAINS = dict.fromkeys(_LINEAR, 1) | {"sigmoid": 1, "tanh": 5 / 3, "relu": 2**0.5, "selu": 0.75}


def calculate_gain(nonlinearity: str, param: float | None = None) -> float:
    """The factor on initial weights that makes up for an activation.

    Args:
        nonlinearity: "relu", "leaky_relu", "tanh", "selu", "sigmoid", "linear", or a convolution
            such as "conv2d".
        param: The negative slope of "leaky_relu". None means 0.01.
    """
    if nonlinearity == "leaky_relu":
        return math.sqrt(2 / (1 + (0.01 if param is None else param) ** 2))
    if nonlinearity not in _GAINS:
        raise ValueError(
            f"calculate_gain: needs leaky_relu or one of {', '.join(_GAINS)}, got {nonlinearity!r}"
        )
    return _GAINS[nonlinearity]


_global: dict[str, Initializer | None] = {"weight": None, "bias": None}


def set_global_initializer(
    weight_init: Initializer | None, bias_init: Initializer | None = None
) -> None:
    """Replace the layers' own initializers from now on. That of a `ParamAttr` still comes first.

    Args:
        weight_init: For all parameters but biases. None gives the layers their own again.
        bias_init: The same for biases.
    """
    for given in (weight_init, bias_init):
        if not isinstance(given, Initializer | None):
            raise TypeError(f"set_global_initializer: needs an Initializer or None, got {given!r}")
    _global.update(weight=weight_init, bias=bias_init)


def global_initializer(is_bias: bool) -> Initializer | None:
    return _global["bias" if is_bias else "weight"]
