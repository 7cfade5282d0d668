"""Initializers that draw no random numbers."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.writes import replace_data
from oarlock._core.sizes import Shape
from oarlock._core.tensor import EagerTensor, Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import NumberLike
from oarlock.nn.initializer.initializer import Initializer
from oarlock.tensor._arguments import number
from oarlock.tensor.construction import array_from

__all__ = ["Assign", "Bilinear", "Constant", "Dirac"]


class Constant(Initializer):
    """One value everywhere.

    Args:
        value: The number to fill with.

    Example:
        >>> linear = paddle.nn.Linear(1, 2, bias_attr=paddle.nn.initializer.Constant(0.5))
        >>> linear.bias.tolist()
        [0.5, 0.5]
    """

    def __init__(self, value: NumberLike = 0.0) -> None:
        if value is None:
            raise ValueError("Constant: needs a number, got None")
        self._value = value

    def _values(self, shape: Shape, dtype: np.dtype) -> Tensor:
        return ops.full(shape=shape, value=number(self._value), dtype=dtype)


class Assign(Initializer):
    """Given values, cast to the type of the tensor. An eager tensor takes their shape too.

    Args:
        value: An array, a nested list or a tensor, which is copied.

    Example:
        >>> given = paddle.nn.initializer.Assign([[1, 2]])
        >>> paddle.nn.Linear(1, 2, weight_attr=given).weight.tolist()
        [[1.0, 2.0]]
    """

    def __init__(self, value: np.ndarray | Sequence[Any] | Tensor, name: str | None = None) -> None:
        if not isinstance(value, np.ndarray | list | tuple | Tensor):
            raise TypeError(f"Assign: needs an array, a list or a tensor, got {value!r}")
        self._value = np.array(value)

    def forward(self, param: Tensor, block: object = None) -> None:
        if isinstance(param, EagerTensor) and param._shape != self._value.shape:
            replace_data(param, array_from(self._value, param._dtype))
        else:
            super().forward(param, block)

    def _values(self, shape: Shape, dtype: np.dtype) -> Tensor:
        return ops.from_array(value=array_from(self._value, dtype))


class Dirac(Initializer):
    """A convolution's filter that passes on as many channels of each group as it can.

    Args:
        groups: The convolution's number of groups.
    """

    def __init__(self, groups: int = 1, name: str | None = None) -> None:
        if not isinstance(groups, int) or groups < 1:
            raise InvalidArgument(f"Dirac: groups must be a positive integer, got {groups}")
        self._groups = groups

    def _values(self, shape: Shape, dtype: np.dtype) -> Tensor:
        if len(shape) not in (3, 4, 5) or shape[0] % self._groups:
            raise InvalidArgument(
                f"Dirac: needs 3 to 5 axes and outputs in {self._groups} groups, got {list(shape)}"
            )
        values, width = np.zeros(shape, dtype), shape[0] // self._groups
        centre: list[Any] = [size // 2 for size in shape[2:]]
        channels = np.arange(min(width, shape[1]))
        for start in range(0, shape[0], width):
            values[(start + channels, channels, *centre)] = 1
        return ops.from_array(value=values)


class Bilinear(Initializer):
    """A transposed convolution's filter that upsamples by bilinear interpolation."""

    def _values(self, shape: Shape, dtype: np.dtype) -> Tensor:
        if len(shape) != 4 or shape[2] != shape[3]:
            raise InvalidArgument(f"Bilinear: needs a square filter of 4 axes, got {list(shape)}")
        size = shape[3]
        tent = 1 - abs(np.arange(size) - (size - 1) / 2) / math.ceil(size / 2)
        return ops.from_array(value=array_from(np.broadcast_to(np.outer(tent, tent), shape), dtype))
