"""Tensor's memory: replacing it, sharing it and moving it."""

from __future__ import annotations

from collections.abc import Callable
from math import prod
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._autograd.exposure import exposed
from oarlock._autograd.history import detach, set_history
from oarlock._autograd.undo import overwrite_undoably
from oarlock._autograd.writes import overwrite, replace_data, share_data, update
from oarlock._backends.arrays import owner
from oarlock._backends.numpy.strides import address
from oarlock._core import dtypes, memory
from oarlock._core.calls import public
from oarlock._core.context import recording
from oarlock._core.sizes import Symbol, differ
from oarlock._core.storage import DenseTensor
from oarlock._core.tensor import Tensor
from oarlock._errors import FailedCheck, InvalidArgument
from oarlock._typing import TensorData, TensorLike
from oarlock.tensor._arguments import number
from oarlock.tensor._methods import extends_tensor
from oarlock.tensor.construction import to_tensor


@extends_tensor
class _Buffers(Tensor):
    def set_value(self, value: TensorData) -> None:
        """Take new values in place, with no record for gradients. It works on parameters too.

        Args:
            value: A tensor or an array with the shape and the dtype of this one.

        Example:
            >>> layer = paddle.nn.Linear(2, 1)
            >>> layer.weight.set_value(paddle.ones([2, 1]))
            >>> layer.weight.tolist()
            [[1.0], [1.0]]
        """
        new = value if isinstance(value, Tensor) else to_tensor(value)
        if differ(new._shape, self._shape) or new._dtype != self._dtype:
            raise FailedCheck(
                f"set_value: {self.name} needs {self._dtype}{list(self._shape)}, "
                f"got {new._dtype}{list(new._shape)}"
            )
        overwrite_undoably(self, new)

    def copy_(self, other: Tensor, blocking: bool = True) -> Tensor:
        """Take the values of `other`, and its shape if that differs, with no record for gradients.

        The copy is complete before it is read, so `blocking` has no effect.
        """
        with recording(False):
            if differ(other._shape, self._shape):
                replace_data(self, ops.copy(other.to(self))._array())
            else:
                overwrite(self, detach(other))
        return self

    @public
    def fill_(self, value: TensorLike) -> Tensor:
        """Write the number `value` everywhere, and return this tensor."""
        if not isinstance(value := number(value), int | float | complex | Symbol):
            raise TypeError(f"fill_: needs a number, got {type(value).__name__}")
        update(ops.set_slice, self, ops.full(shape=(), value=value, dtype=self._dtype), index=())
        return self

    def zero_(self) -> Tensor:
        """Write zeros everywhere."""
        return self.fill_(0)

    def apply(self, func: Callable[[Tensor], Tensor]) -> Tensor:
        """`func` of this tensor, which must not need a gradient.

        Args:
            func: It is called once, with the whole tensor.

        Returns:
            What `func` returns.

        Example:
            >>> x = paddle.to_tensor([1, 2])
            >>> x.apply(lambda whole: whole * 3).tolist()
            [3, 6]
        """
        if not self.stop_gradient:
            raise RuntimeError("apply: needs a tensor with stop_gradient=True")
        return func(self)

    def apply_(self, func: Callable[[Tensor], Tensor]) -> Tensor:
        """Write `func(self)` over this tensor, which must not need a gradient, and return it."""
        return overwrite(self, self.apply(func))

    @property
    def data(self) -> Tensor:
        """The same memory with no history. Assigning points this tensor at other memory."""
        return detach(self)

    @data.setter
    def data(self, value: Tensor) -> None:
        if not isinstance(value, Tensor):
            raise InvalidArgument(f"data: needs a tensor, got {type(value).__name__}")
        self._array()  # a graph's value has no memory to replace
        share_data(self, value)

    def set_tensor(self, value: Tensor | DenseTensor) -> None:
        """Point this tensor at the memory of the tensor `value`, which both then share."""
        self.data = value.tensor if isinstance(value, DenseTensor) else value

    def reconstruct_from_(self, other: Tensor) -> None:
        """Take the memory and the history of `other`."""
        self.data = other
        set_history(self, other._node)

    def data_ptr(self) -> int:
        """The address of the first element. The others lie as `strides` says."""
        return address(exposed(self))

    def _offset(self) -> int:
        return self.offset

    def _bump_inplace_version(self) -> None:
        memory.mark_written(self._array())

    def _copy_to(self, place: Any, blocking: bool) -> Tensor:
        copy = to_tensor(self, place=place)
        copy.persistable = self.persistable
        return copy

    def _share_buffer_to(self, other: Tensor) -> None:
        share_data(other, self)

    _share_underline_tensor_to = _unsafe_share_buffer_to = _share_buffer_to

    def _is_shared_buffer_with(self, other: Tensor) -> bool:
        return owner(self._array()) is owner(other._array())

    def _is_shared_underline_tensor_with(self, other: Tensor) -> bool:
        return self._array() is other._array()

    def _clear(self) -> None:
        replace_data(self, np.zeros(0, self._dtype))

    _clear_data = _clear_dataptr = _clear_to_zero_allocation = _clear

    def _is_initialized(self) -> bool:
        return bool(self._array().size)

    def value(self) -> Tensor:
        """This tensor itself."""
        return self

    def get_tensor(self) -> DenseTensor:
        """A handle on this tensor's data, for reading and setting it.

        Returns:
            A `DenseTensor`, which `np.array` reads. Its `set(array, place)` replaces the data of
            this tensor, with any shape and dtype.

        Example:
            >>> x = paddle.zeros([2])
            >>> x.get_tensor().set(paddle.arange(3).numpy(), paddle.CPUPlace())
            >>> x.tolist()
            [0, 1, 2]
        """
        return DenseTensor(self)

    @property
    def inplace_version(self) -> int:
        """How often this memory has been written to."""
        return memory.version(self._array())

    @property
    def type(self) -> dtypes.VarType:
        """The kind of variable, in the numbering of Paddle's files: a dense tensor."""
        return dtypes.VarType.DENSE_TENSOR

    @property
    def _place_str(self) -> str:
        return str(self.place)

    def _numel(self) -> int:
        return prod(self._shape)

    def _slice(self, start: int, stop: int) -> Tensor:
        return ops.slice_axis(detach(self), 0, start, stop)

    def _use_gpudnn(self, use: bool = True) -> Tensor:
        """Only tunes speed on Paddle, and has no effect."""
        return self

    def _md5sum(self) -> str:
        import hashlib  # slow to load

        return hashlib.md5(self.numpy().tobytes(), usedforsecurity=False).hexdigest()
