"""Tensors on memory that NumPy, another library or a file owns."""

from __future__ import annotations

import os
from types import SimpleNamespace
from typing import Any

import numpy as np

from oarlock._autograd.exposure import exposed
from oarlock._autograd.history import detach
from oarlock._backends import gpus, placement, places
from oarlock._backends.arrays import Array, is_row_major
from oarlock._core import dtypes, views
from oarlock._core.storage import DenseTensor
from oarlock._core.tensor import Tensor, wrap
from oarlock._errors import InvalidArgument
from oarlock._ops.transfer import moved
from oarlock._typing import DTypeLike, PlaceLike
from oarlock.tensor._methods import extends_tensor
from oarlock.tensor.construction import readable

__all__ = ["MmapStorage", "from_dlpack", "from_numpy", "to_dlpack"]

_DLPACK_GPUS = (2, 13)  # the device types of CUDA's plain and managed memory


def from_numpy(ndarray: np.ndarray) -> Tensor:
    """A tensor on the memory of `ndarray`, or on a copy if that cannot be written to."""
    if not isinstance(ndarray, np.ndarray):
        raise TypeError(f"from_numpy: needs a NumPy array, got {type(ndarray).__name__}")
    return wrap(np.require(readable(np.asarray(ndarray).view()), requirements=["A", "W"]))


def to_dlpack(x: Tensor | DenseTensor) -> Any:
    """A DLPack capsule on the memory of `x`, which can be consumed once."""
    if not isinstance(x, Tensor | DenseTensor):
        raise TypeError(f"to_dlpack: needs a tensor, got {type(x).__name__}")
    return exposed(x if isinstance(x, Tensor) else x.tensor).__dlpack__()


DenseTensor._to_dlpack = to_dlpack  # type: ignore[attr-defined]


class _Capsule:
    """NumPy takes only an object that can give a capsule."""

    def __init__(self, capsule: Any) -> None:
        self.capsule = capsule

    def __dlpack__(self, **_: Any) -> Any:
        return self.capsule


def _with_own_strides(array: Array) -> Tensor:
    """A tensor on another library's memory, which reports the strides that this has."""
    x = wrap(array)
    if not is_row_major(array):
        views.join(x, views.Sharers(array, foreign=True))
    return x


def _writable(array: np.ndarray) -> np.ndarray:
    """NumPy takes the memory of an unversioned capsule for read-only, since it cannot tell."""
    interface = {**array.__array_interface__, "data": (array.ctypes.data, False)}
    return np.asarray(SimpleNamespace(__array_interface__=interface, keeps_alive=array))


def from_dlpack(
    dlpack: object, *, device: PlaceLike | None = None, copy: bool | None = None
) -> Tensor:
    """A tensor on the memory of another library's array.

    Args:
        dlpack: An object with the method `__dlpack__`, or a DLPack capsule.
        device: Where the result must lie. None means where the memory is.
        copy: True always copies. False raises where a copy is needed: for another device, or for
            read-only memory. None copies only then.
    """
    shared = _from_dlpack(dlpack, copy)
    out = shared if device is None else moved(shared, places.to_place(device))
    if copy is False and out is not shared:
        raise BufferError("from_dlpack: another device needs a copy, got copy=False")
    return out


def _from_dlpack(dlpack: Any, copy: bool | None) -> Tensor:
    if isinstance(dlpack, Tensor):
        return detach(dlpack).clone() if copy else detach(dlpack)
    if type(dlpack).__name__ == "PyCapsule":
        try:
            array = _writable(np.from_dlpack(_Capsule(dlpack)))
        except (BufferError, RuntimeError):  # NumPy refuses a GPU's capsule, and leaves it unused
            if not gpus.count():
                raise
            return _from_gpu(dlpack, copy)
    elif hasattr(dlpack, "__dlpack_device__") and dlpack.__dlpack_device__()[0] in _DLPACK_GPUS:
        return _from_gpu(dlpack, copy)
    elif hasattr(dlpack, "__dlpack__"):
        array = dlpack if isinstance(dlpack, np.ndarray) else np.from_dlpack(dlpack)
    else:
        raise TypeError(f"from_dlpack: needs a capsule or __dlpack__, got {type(dlpack).__name__}")
    if copy is False and not array.flags.writeable:
        raise BufferError("from_dlpack: read-only memory needs a copy, got copy=False")
    array = np.asarray(array.copy() if copy else array).view()
    # DLPack names the type, so here uint16 is not the bits of bfloat16.
    array = array if array.dtype == np.uint16 else readable(array)
    return _with_own_strides(np.require(array, requirements=["A", "W"]))


def _from_gpu(dlpack: Any, copy: bool | None) -> Tensor:
    shared = _with_own_strides(placement.shared_gpu_array(dlpack))
    return shared.clone() if copy else shared


class MmapStorage:
    """The first `nbytes` of the file `filename`, mapped into memory. Writes never reach it."""

    def __init__(self, filename: str | os.PathLike[str], nbytes: int) -> None:
        if not 0 < nbytes <= (size := os.path.getsize(filename)):
            raise InvalidArgument(f"MmapStorage: {filename} has {size} bytes, got nbytes={nbytes}")
        self._bytes = np.memmap(filename, "uint8", "c", shape=(int(nbytes),))

    def get_slice(
        self, dtype: DTypeLike = "uint8", start: int = 0, stop: int = -1, step: int = 1
    ) -> Tensor:
        """A vector on a part of this memory.

        Args:
            dtype: The type as which the bytes are read. The other arguments count elements of it.
            start: The first element.
            stop: The element before which it ends. -1 means the end of the memory.
            step: The distance from one element to the next.
        """
        dtype = dtypes.to_numpy(dtype)
        whole = self._bytes[: len(self._bytes) // dtype.itemsize * dtype.itemsize].view(dtype)
        return from_numpy(whole[start : None if stop == -1 else stop : step])


@extends_tensor
class _Interchange(Tensor):
    def __dlpack__(self, **options: Any) -> Any:
        if not self.stop_gradient:
            raise BufferError("__dlpack__: needs a tensor with no gradient; detach it first")
        return exposed(self).__dlpack__(**options)

    def __dlpack_device__(self) -> tuple[int, int]:
        return self._array().__dlpack_device__()

    @property
    def __cuda_array_interface__(self) -> dict[str, Any]:
        if not (self._has_data and self.place.is_gpu_place()):
            raise AttributeError("__cuda_array_interface__: needs a tensor on a GPU")
        if not self.stop_gradient:
            raise RuntimeError("__cuda_array_interface__: needs no gradient; detach it first")
        return exposed(self).__cuda_array_interface__
