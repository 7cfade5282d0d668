"""Tensors from Python and NumPy data.

Shared arguments:
    data, obj: A number, nested lists or tuples, a NumPy array or a tensor. Lists may hold tensors.
    dtype: The element type. With None, arrays and tensors keep theirs, Python floats get the
        default float type, and Python ints get int64.
    place, device: Where the result lies, such as "cpu", "gpu:0" or a `Place`. None means the
        current device.
    requires_grad: Whether backward gives the result a gradient.
"""

from __future__ import annotations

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
from oarlock._typing import DTypeLike, PlaceLike, TensorData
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
    data: TensorData,
    dtype: DTypeLike | None = None,
    place: PlaceLike | None = None,
    stop_gradient: bool = True,
    *,
    device: PlaceLike | None = None,
) -> Tensor:
    """A new tensor with a copy of `data`, and no history.

    Args:
        stop_gradient: Whether the result is a constant. With False, backward fills its `.grad`.
        device: Another name for `place`.

    Returns:
        A tensor with the shape of `data`. A number gives a 0-D one.

    Example:
        >>> x = paddle.to_tensor([[1.5, 2], [3, 4]])
        >>> x.shape, x.dtype, x.stop_gradient
        (paddle.Size([2, 2]), paddle.float32, True)
    """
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
    data: TensorData,
    dtype: DTypeLike | None = None,
    device: PlaceLike | None = None,
    requires_grad: bool = False,
    pin_memory: bool = False,
) -> Tensor:
    """`to_tensor`, with PyTorch's parameters. Calling `paddle.tensor` calls this.

    Args:
        pin_memory: Whether the result lies in page-locked host memory, whatever `device` says.
    """
    return to_tensor(data, dtype, "gpu_pinned" if pin_memory else device, not requires_grad)


def asarray(
    obj: TensorData,
    *,
    dtype: DTypeLike | None = None,
    device: PlaceLike | None = None,
    copy: bool | None = None,
    requires_grad: bool = False,
) -> Tensor:
    """`to_tensor`, or a tensor on the memory of an array or of another tensor.

    Args:
        copy: False shares the memory of an array or a tensor, and raises if that is read-only or
            has another dtype or device. True and None copy.
    """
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
def create_tensor(dtype: DTypeLike, name: str | None = None, persistable: bool = False) -> Tensor:
    """A tensor with no elements, to be filled later, as by `paddle.assign`.

    Args:
        dtype: The element type.
        name: The tensor's `name`.
        persistable: Marks it as state that outlives one run of a Program.
    """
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
