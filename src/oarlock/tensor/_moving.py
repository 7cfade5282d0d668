"""Tensor's device: asking for it, and moving to another."""

from __future__ import annotations

from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._backends import places
from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._ops.transfer import moved
from oarlock._typing import DTypeLike, PlaceLike
from oarlock.tensor._methods import extends_tensor


def _names_a_dtype(value: Any) -> bool:
    if isinstance(value, str):
        return value.upper() in dtypes.DType.__members__
    return isinstance(value, dtypes.DType | dtypes.VarType | np.dtype | type)


def _moved_as_is(x: Tensor, place: places.Place) -> Tensor:
    out = moved(x, place)
    if x.persistable:
        out.persistable = True
    return out


@extends_tensor
class _Moving(Tensor):
    def to(
        self,
        *args: PlaceLike | DTypeLike | Tensor | None,
        device: PlaceLike | None = None,
        dtype: DTypeLike | None = None,
        other: Tensor | None = None,
        blocking: bool | None = None,
        non_blocking: bool | None = None,
        copy: bool = False,
    ) -> Tensor:
        """This tensor on a device, in a dtype, or like another tensor. Gradients pass.

        Args:
            args: Any of `device`, `dtype` and `other`, in any order.
            device: Where it goes, such as "cpu", "gpu:0" or a `Place`. None leaves it where it is.
            dtype: The type to convert to. None keeps the present one.
            other: A tensor whose device and dtype are both taken.
            blocking, non_blocking: No effect: a copy is complete before it is read.
            copy: Whether to copy even if nothing changes.

        Returns:
            A tensor of the same shape; this one itself if nothing changes and `copy` is False.

        Example:
            >>> x = paddle.to_tensor([1, 2])
            >>> x.to("cpu", "float64").dtype, x.to("int64") is x
            (paddle.float64, True)
        """
        arg: Any
        for arg in args:
            if isinstance(arg, Tensor):
                other = arg
            elif _names_a_dtype(arg):
                dtype = arg
            elif arg is not None and not isinstance(arg, bool):
                device = arg
        if other is not None:
            device, dtype = other.place, other._dtype
        out = ops.cast(self, dtypes.to_numpy(dtype, self._dtype))
        out = out if device is None else moved(out, places.to_place(device))
        return ops.copy(out) if copy and out is self else out

    def _to(self, device: Any = None, dtype: Any = None, blocking: bool | None = None) -> Tensor:
        return self.to(device=device, dtype=dtype)

    def cuda(self, device_id: PlaceLike | None = None, blocking: bool = True) -> Tensor:
        """This tensor on a GPU. Gradients pass.

        Args:
            device_id: The GPU's number, name or place. None means the current one, or the first.
            blocking: No effect: a copy is complete before it is read.

        Returns:
            A copy there, or this tensor itself if it lies there.

        Example:
            >>> x = paddle.ones([2])
            >>> x = x.cuda() if paddle.device.cuda.device_count() else x
            >>> x.tolist()
            [1.0, 1.0]
        """
        return _moved_as_is(self, places.to_gpu(device_id))

    def cpu(self) -> Tensor:
        """This tensor in the host's memory. Gradients pass.

        Returns:
            A copy there, or this tensor itself if it lies there.

        Example:
            >>> x = paddle.ones([2])
            >>> x.cpu().place
            Place(cpu)
        """
        return _moved_as_is(self, places.CPU)

    def pin_memory(self, blocking: bool = True) -> Tensor:
        """This tensor in page-locked host memory. `blocking` has no effect."""
        return _moved_as_is(self, places.CUDAPinnedPlace())

    @property
    def device(self) -> places.Device:
        """`place` under PyTorch's name for it, such as "cpu" or "cuda:0"."""
        return places.Device(self.place)

    def get_device(self) -> int:
        """The number of the GPU that holds this tensor, or -1."""
        return -1 if self.device.index is None else self.device.index

    @property
    def is_cuda(self) -> bool:
        """Whether this tensor lies on a GPU."""
        return self.place.is_gpu_place()
