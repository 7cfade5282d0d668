"""Tensors from Python and NumPy data."""

from typing import Any

import numpy as np

from oarlock import _ops as ops
from oarlock._backends import placement, places
from oarlock._backends.arrays import is_writable
from oarlock._backends.native.backend import HOST
from oarlock._core import dtypes, trees
from oarlock._core.context import has_values, recording
from oarlock._core.storage import DenseTensor
from oarlock._core.tensor import EagerTensor, Tensor, wrap
from oarlock._errors import InvalidArgument
from oarlock._ops.transfer import moved
from oarlock.tensor._methods import method
from oarlock.tensor._spellings import BadArgument

__all__ = ["as_tensor", "asarray", "create_tensor", "to_tensor"]


def readable(array: np.ndarray) -> np.ndarray:
    """`array` with a dtype that a tensor can have. uint16 holds the bits of bfloat16."""
    if array.dtype.kind in "OSUMm":
        raise BadArgument(
            f"to_tensor: needs numbers in rows of equal length, got {array.dtype} data"
        )
    dtype = dtypes.to_numpy(array.dtype)
    return array.view(dtype) if array.dtype == np.uint16 else array.astype(dtype, copy=False)


def array_from(data: Any, dtype: Any = None) -> np.ndarray:
    """A fresh row-major array. Python floats take the default type; NumPy data keeps its own."""
    try:
        array = readable(np.asarray(data))
    except ValueError as error:
        raise (
            error if isinstance(error, InvalidArgument) else InvalidArgument(f"to_tensor: {error}")
        ) from None
    natural = array.dtype
    if not hasattr(data, "__array__") and natural in (dtypes.FLOAT64, dtypes.COMPLEX128):
        natural = dtypes.default_float()
        natural = natural if array.dtype.kind == "f" else dtypes.promote(natural, dtypes.COMPLEX64)
    wanted = dtypes.to_numpy(dtype, natural)
    if wanted == array.dtype:
        return ops.copy.op.compute([array], {"order": "C"}, HOST)
    return np.asarray(ops.convert.op.compute([array], {"dtype": wanted}, HOST), order="C")


def holds_numbers(array: np.ndarray) -> bool:
    """Whether a tensor can have the dtype of `array`."""
    try:
        return bool(dtypes.to_paddle(dtypes.to_numpy(array.dtype)))
    except dtypes.UnknownDtype:
        return False


def adopt(array: np.ndarray) -> Tensor:
    """An eager tensor on the current device, from an array that nothing else will use."""
    array = np.require(readable(array), requirements=["C", "A", "W", "E"])
    return wrap(placement.put(array, places.current_place()))


def _holds_tensor(data: Any) -> bool:
    if not isinstance(data, list | tuple):
        return isinstance(data, Tensor)
    kinds = set(map(type, data))
    return any(issubclass(kind, list | tuple | Tensor) for kind in kinds) and any(
        map(_holds_tensor, data)
    )


def _stacked(data: Any) -> Tensor:
    if not isinstance(data, list | tuple):
        return moved(data, places.current_place()) if isinstance(data, Tensor) else to_tensor(data)
    parts = [ops.insert_axes(_stacked(item), (0,)) for item in trees.as_list(data)]
    return ops.concat(*ops.promote(*parts), axis=0)


def to_tensor(
    data: Any,
    dtype: Any = None,
    place: Any = None,
    stop_gradient: bool = True,
    *,
    device: Any = None,
) -> Tensor:
    """A new leaf with a copy of `data`: a number, nested lists, an array or a tensor."""
    place = places.to_place(device if place is None else place)
    out: Tensor
    if not isinstance(data, np.ndarray | Tensor) and hasattr(data, "__cuda_array_interface__"):
        data = wrap(placement.shared_gpu_array(data))
    if _holds_tensor(data):
        with recording(False), places.placed_on(place):
            source = _stacked(data)
            out = ops.copy(ops.cast(source, dtypes.to_numpy(dtype, source._dtype)), order="C")
            out = moved(out, place)
            out._drop_derivatives()
    elif has_values():
        out = wrap(placement.put(array_from(data, dtype), place))
    else:
        with places.placed_on(place):
            out = moved(ops.from_array(value=array_from(data, dtype)), place)
    out.stop_gradient = stop_gradient
    return out


def as_tensor(
    data: Any,
    dtype: Any = None,
    device: Any = None,
    requires_grad: bool = False,
    pin_memory: bool = False,
) -> Tensor:
    """`to_tensor`, with PyTorch's parameters. Calling `paddle.tensor` calls this."""
    return to_tensor(data, dtype, "gpu_pinned" if pin_memory else device, not requires_grad)


def asarray(
    obj: Any,
    *,
    dtype: Any = None,
    device: Any = None,
    copy: bool | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """`to_tensor`; with `copy=False`, a tensor on the memory of an array or a tensor."""
    if copy is not False or not isinstance(obj, Tensor | np.ndarray):
        return as_tensor(obj, dtype, device, requires_grad)
    data = obj._array() if isinstance(obj, Tensor) else readable(obj)
    elsewhere = device is not None and places.to_place(device) != placement.place_of(data)
    if elsewhere or dtypes.to_numpy(dtype, data.dtype) != data.dtype or not is_writable(data):
        raise InvalidArgument("asarray: another dtype or device, or read-only memory, needs a copy")
    out = wrap(data)
    out.stop_gradient = not requires_grad
    return out


@method
def create_tensor(dtype: Any, name: str | None = None, persistable: bool = False) -> Tensor:
    """A tensor with no elements, to be filled later."""
    out = ops.full(shape=(0,), value=0, dtype=dtypes.to_numpy(dtype))
    out._name, out.persistable = name, persistable
    return out


def _from_array(
    x: EagerTensor,
    value: Any,
    place: Any = None,
    persistable: bool = False,
    zero_copy: bool = False,
    name: str | None = None,
    stop_gradient: bool = True,
) -> None:
    array = readable(value) if zero_copy else array_from(value)
    x._begin(placement.put(array, places.to_place(place)))
    x.persistable, x._name, x.stop_gradient = persistable, name, stop_gradient


def _from_tensor(
    x: EagerTensor, value: Any, place: Any = None, name: str | None = None, zero_copy: bool = True
) -> None:
    """As in Paddle, the memory is shared whatever `zero_copy` says."""
    source = value.tensor if isinstance(value, DenseTensor) else value
    x._begin(placement.put(source._array(), places.to_place(place)))
    x.persistable, x._name = source.persistable, name


def _from_description(
    x: EagerTensor,
    dtype: Any = None,
    dims: Any = (0,),
    name: str | None = None,
    type: Any = dtypes.VarType.DENSE_TENSOR,
    persistable: bool = False,
) -> None:
    if type != dtypes.VarType.DENSE_TENSOR:
        raise InvalidArgument(f"Tensor: type must be DENSE_TENSOR, got {type}")
    x._begin(placement.zeros(dims, dtypes.to_numpy(dtype)))
    x.persistable, x._name = persistable, name


def _construct(self: EagerTensor, *args: Any, **kwargs: Any) -> None:
    """From an array, from a tensor whose data it shares, from a dtype and sizes, or empty."""
    first = args[0] if args else kwargs.get("value")
    if isinstance(first, np.ndarray):
        _from_array(self, *args, **kwargs)
    elif isinstance(first, Tensor | DenseTensor):
        _from_tensor(self, *args, **kwargs)
    elif first is None or isinstance(first, dtypes.VarType | dtypes.DType):
        _from_description(self, *args, **kwargs)
    elif type(first) is int and not kwargs:  # as in PyTorch: sizes, or else float data
        _from_description(self, dims=args)
    else:
        _from_array(self, array_from(first, "float32"), *args[1:], **kwargs)


EagerTensor.__init__ = _construct  # type: ignore[method-assign,assignment]
