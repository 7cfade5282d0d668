"""Tensors to Python and NumPy values."""

from __future__ import annotations

import opcode
import operator
import sys
import warnings
from typing import Any, SupportsIndex

import numpy as np

from oarlock._backends.placement import on_host, put
from oarlock._backends.places import current_place
from oarlock._core import dtypes
from oarlock._core.lines import PACKAGE
from oarlock._core.tensor import EagerTensor, Tensor, wrap
from oarlock._errors import FailedCheck, InvalidArgument
from oarlock.tensor._methods import extends_tensor

__all__ = ["tolist"]

_SUBSCRIPT = 26  # the argument of BINARY_OP, since Python 3.14


def _element(x: Tensor, caller: str) -> Any:
    array = x._array()
    if array.size != 1:
        raise FailedCheck(f"{caller}: needs a tensor of one element, got shape {list(array.shape)}")
    return on_host(array).item()


def _is_subscript(frame: Any) -> bool:
    """Whether the user's code is at `something[index]`, where the index is no plain slice."""
    code, at = frame.f_code.co_code, frame.f_lasti
    name, before = opcode.opname[code[at]], opcode.opname[code[at - 2]]
    subscript = name.endswith("_SUBSCR") or (name, code[at + 1]) == ("BINARY_OP", _SUBSCRIPT)
    return (
        subscript and before != "BUILD_SLICE" and not frame.f_code.co_filename.startswith(PACKAGE)
    )


def tolist(x: Tensor) -> Any:
    """The elements as nested lists of Python numbers.

    Args:
        x: A tensor of any shape.

    Returns:
        Lists as deep as `x` has axes. A 0-D tensor gives a bare number.

    Example:
        >>> x = paddle.arange(4).reshape([2, 2])
        >>> x.tolist(), x.sum().tolist()
        ([[0, 1], [2, 3]], 6)
    """
    return on_host(x._array()).tolist()


def _rebuild(array: np.ndarray, stop_gradient: bool) -> Tensor:
    array = np.require(array, requirements="W")  # pickle may hand over read-only memory
    x = wrap(put(array, current_place()))
    x.stop_gradient = stop_gradient
    return x


def _as_object(x: Tensor) -> np.ndarray:
    """As in Paddle, NumPy takes a Program's value for a plain object."""
    warnings.warn("a Program's value has no numbers; read them with Executor.run", stacklevel=3)
    return np.fromiter([x], object).reshape(())


@extends_tensor
class _Conversion(Tensor):
    def numpy(self, set_to_1d: bool = False) -> np.ndarray:
        """A copy as a NumPy array. The tensor may lie on any device, and may need a gradient.

        Args:
            set_to_1d: No effect, as in Paddle 3: a 0-D tensor gives a 0-D array.

        Returns:
            A row-major array of the same shape and dtype. bfloat16 comes as its bits, in uint16.

        Example:
            >>> x = paddle.to_tensor([1.0, 2.0], stop_gradient=False)
            >>> x.numpy()
            array([1., 2.], dtype=float32)
        """
        return dtypes.bfloat16_as_bits(np.array(on_host(self._array()), order="C"))

    def __array__(self, dtype: Any | None = None, copy: bool | None = None) -> np.ndarray:
        if copy is False:
            raise InvalidArgument("__array__: always copies; np.from_dlpack shares the memory")
        if dtype is None and not isinstance(self, EagerTensor):
            return _as_object(self)
        return self.numpy() if dtype is None else np.array(on_host(self._array()), dtype, order="C")

    def item(self, *index: SupportsIndex) -> Any:
        """One element as a Python number.

        Args:
            index: Nothing, if the tensor has just one element. Else a position in the flattened
                tensor, or one for each axis.

        Returns:
            A bool, an int, a float or a complex number, according to the dtype.

        Example:
            >>> x = paddle.to_tensor([[1, 2], [3, 4]])
            >>> x.sum().item(), x.item(1, 0)
            (10, 3)
        """
        return on_host(self._array()).item(*index) if index else _element(self, "item")

    tolist = tolist

    def __bool__(self) -> bool:
        """As in Paddle, whether the one element is above zero: a negative one is false."""
        value = _element(self, "bool")
        return bool((value.real, value.imag) > (0, 0))

    __nonzero__ = __bool__

    def __float__(self) -> float:
        return float(_element(self, "float"))

    def __int__(self) -> int:
        return int(_element(self, "int"))

    __long__ = __int__

    def __complex__(self) -> complex:
        return complex(_element(self, "complex"))

    def __index__(self) -> int:
        """Of any tensor of one element, but in a subscript only of a 0-D one.

        There NumPy tries this first, and would drop the axis. If it fails, NumPy takes the array.
        """
        if self._shape and _is_subscript(sys._getframe(1)):
            raise TypeError(
                f"index: needs a 0-D tensor, got shape {list(self._shape)}; use int(x) or x.item()"
            )
        return operator.index(_element(self, "index"))

    def __format__(self, spec: str) -> str:
        return format(self.item(), spec) if not self._shape or spec else str(self)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (np.asarray(on_host(self._array()), order="C"), self.stop_gradient)

    def __deepcopy__(self, memo: dict[int, Any]) -> Tensor:
        copy = wrap(self._array().copy("K"))
        copy.stop_gradient, copy.persistable = self.stop_gradient, self.persistable
        return copy
