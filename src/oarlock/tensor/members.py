"""What a tensor says about itself, and `to`."""

import importlib
from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._backends import places
from oarlock._core import dtypes
from oarlock._core.sizes import differ
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._graph.program import default_main_program
from oarlock._ops.transfer import moved
from oarlock.tensor._methods import bind, extends_tensor, method

__all__ = ["is_empty", "is_tensor"]


@method
def is_tensor(x: Any) -> bool:
    """Whether `x` is a tensor, eager or in a graph."""
    return isinstance(x, Tensor)


@method
def is_empty(x: Tensor, name: str | None = None) -> Tensor:
    """Whether `x` has no elements, as a 0-D tensor."""
    return x.numel() == 0


def _from_module(module: str, name: str) -> None:
    """Bind a method whose function lies in a module that is loaded on first use."""

    def call(*args: Any, **kwargs: Any) -> Any:
        return getattr(importlib.import_module(f"oarlock.{module}"), name)(*args, **kwargs)

    call.__doc__ = f"`paddle.{module}.{name}`, as a method."
    bind(name, call)


_from_module("signal", "stft")
_from_module("signal", "istft")
_from_module("nn.layer.parameters", "create_parameter")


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
class _Members(Tensor):
    def to(
        self,
        *args: Any,
        device: Any = None,
        dtype: Any = None,
        other: Tensor | None = None,
        blocking: bool | None = None,
        non_blocking: bool | None = None,
        copy: bool = False,
    ) -> Tensor:
        """This tensor on a device, in a dtype, or like another; itself if it is that already.

        A copy is complete before it is read, so `blocking` and `non_blocking` have no effect.
        """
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

    def cuda(self, device_id: Any = None, blocking: bool = True) -> Tensor:
        """This tensor on that GPU, or on the current one."""
        return _moved_as_is(self, places.to_gpu(device_id))

    def cpu(self) -> Tensor:
        """This tensor on the host."""
        return _moved_as_is(self, places.CPU)

    def pin_memory(self, blocking: bool = True) -> Tensor:
        """This tensor in page-locked host memory."""
        return _moved_as_is(self, places.CUDAPinnedPlace())

    @property
    def device(self) -> places.Device:
        return places.Device(self.place)

    def get_device(self) -> int:
        """The number of the GPU that holds this tensor, or -1."""
        return -1 if self.device.index is None else self.device.index

    @property
    def is_cuda(self) -> bool:
        return self.place.is_gpu_place()

    @property
    def itemsize(self) -> int:
        """The bytes of one element."""
        return self._dtype.itemsize

    def element_size(self) -> int:
        """The bytes of one element."""
        return self._dtype.itemsize

    def is_same_shape(self, y: Tensor) -> bool:
        """Whether `y` has the same shape."""
        return not differ(self._shape, y._shape)

    @property
    def block(self) -> Any:
        """The top block of the default Program, which legacy code passes to initializers."""
        return default_main_program().global_block()

    def is_dist(self) -> bool:
        """False: every tensor is whole in its process."""
        return False

    @property
    def num_shard(self) -> None:
        return None

    def set_vocab(self, vocab: dict[str, int]) -> None:
        """Attach a table from words to numbers."""
        vars(self)["_vocab"] = dict(vocab)

    def get_map_tensor(self) -> dict[str, int]:
        """The table that `set_vocab` attached."""
        if "_vocab" not in vars(self):
            raise InvalidArgument("get_map_tensor: needs a tensor with a table from set_vocab")
        return dict(vars(self)["_vocab"])
