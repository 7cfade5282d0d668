"""Questions about dtypes, and casts by the name of one."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from oarlock import _ops as ops
from oarlock._backends import places
from oarlock._core import dtypes
from oarlock._core.tensor import Tensor
from oarlock._errors import InvalidArgument
from oarlock._typing import DTypeLike, PlaceLike, TensorData
from oarlock.tensor._methods import bind, method
from oarlock.tensor._spellings import spellings
from oarlock.tensor.construction import to_tensor

__all__ = [
    "finfo", "iinfo", "is_complex", "is_floating_point", "is_integer",
    "BFloat16Tensor", "BoolTensor", "ByteTensor", "CharTensor", "DoubleTensor", "FloatTensor",
    "HalfTensor", "IntTensor", "LongTensor", "ShortTensor",
]  # fmt: skip


class IntegerInfo(NamedTuple):
    min: int
    max: int
    bits: int
    dtype: str


class FloatInfo(NamedTuple):
    min: float
    max: float
    eps: float
    resolution: float
    smallest_normal: float
    tiny: float
    bits: int
    dtype: str


def iinfo(dtype: DTypeLike) -> IntegerInfo:
    """The range of the integer type `dtype`, as the fields `min`, `max`, `bits` and `dtype`."""
    wanted = dtypes.to_numpy(dtype)
    if wanted.kind not in "iu":
        raise InvalidArgument(f"iinfo: needs an integer dtype, got {wanted}")
    limits = np.iinfo(wanted)
    return IntegerInfo(limits.min, limits.max, limits.bits, wanted.name)


@spellings
def finfo(dtype: DTypeLike) -> FloatInfo:
    """The range and precision of a floating dtype, or of the parts of a complex one.

    Args:
        dtype: A floating or complex dtype, or its name.

    Returns:
        A record of Python values: the finite bounds `min` and `max`; `eps`, the gap from 1 to the
        next number; `tiny` or `smallest_normal`, the least positive number of full precision;
        `resolution`, the power of ten that the precision reaches; `bits`; and the name `dtype`.

    Example:
        >>> limits = paddle.finfo(paddle.float16)
        >>> limits.max, limits.eps == 2**-10
        (65504.0, True)
    """
    wanted = dtypes.real_part(dtypes.to_numpy(dtype))
    if not dtypes.is_floating(wanted):
        raise InvalidArgument(f"finfo: needs a floating or complex dtype, got {wanted}")
    limits = dtypes.float_limits(wanted)
    largest, eps, tiny = float(limits.max), float(limits.eps), float(limits.tiny)
    resolution = 10.0**-limits.precision
    return FloatInfo(-largest, largest, eps, resolution, tiny, tiny, limits.bits, wanted.name)


@method
def is_complex(x: Tensor) -> bool:
    """Whether the dtype of `x` is complex."""
    return x._dtype.kind == "c"


@method
def is_floating_point(x: Tensor) -> bool:
    """Whether the dtype of `x` is a real floating one.

    Args:
        x: Any tensor.

    Returns:
        A Python bool.

    Example:
        >>> x = paddle.to_tensor([1, 2])
        >>> paddle.is_floating_point(x), paddle.is_floating_point(x / 2)
        (False, True)
    """
    return dtypes.is_floating(x._dtype)


@method
def is_integer(x: Tensor) -> bool:
    """Whether the dtype of `x` is an integer one; bool is not."""
    return x._dtype.kind in "iu"


@method
def type_as(x: Tensor, other: Tensor) -> Tensor:
    """`x` in the dtype of `other`."""
    return ops.cast(x, other._dtype)


class _TypedTensor(type):
    """PyTorch's class for one dtype: a call makes a tensor, and `isinstance` tests the dtype."""

    dtype: str

    def __call__(
        cls, *args: Any, data: TensorData | None = None, device: PlaceLike | None = None
    ) -> Tensor:
        if data is None and all(type(size) is int for size in args):
            with places.placed_on(places.to_place(device)):
                return ops.full(shape=args or (0,), value=0, dtype=dtypes.to_numpy(cls.dtype))
        (data,) = args or (data,)
        return to_tensor(data, cls.dtype, device)

    def __instancecheck__(cls, x: Any) -> bool:
        return isinstance(x, Tensor) and x._dtype.name == cls.dtype


def _typed(name: str, dtype: str) -> Any:
    doc = f"""PyTorch's class for {dtype} tensors. A call makes one, and `isinstance` tests for one.

    Args:
        args: The data, or ints as the sizes of a tensor of zeros.
        data: A number, nested lists, an array or a tensor, which is copied.
        device: Where the tensor lies, such as "cpu" or "gpu:0". None means the current device.

    Example:
        >>> paddle.{name}([1, 0]).dtype
        paddle.{dtype}
        >>> paddle.{name}(2, 3).shape
        paddle.Size([2, 3])
    """
    return _TypedTensor(name, (), {"dtype": dtype, "__doc__": doc})


BFloat16Tensor = _typed("BFloat16Tensor", "bfloat16")
BoolTensor = _typed("BoolTensor", "bool")
ByteTensor = _typed("ByteTensor", "uint8")
CharTensor = _typed("CharTensor", "int8")
DoubleTensor = _typed("DoubleTensor", "float64")
FloatTensor = _typed("FloatTensor", "float32")
HalfTensor = _typed("HalfTensor", "float16")
IntTensor = _typed("IntTensor", "int32")
LongTensor = _typed("LongTensor", "int64")
ShortTensor = _typed("ShortTensor", "int16")


def _cast_to(dtype: str, name: str) -> Callable[[Tensor], Tensor]:
    def cast(self: Tensor) -> Tensor:
        return ops.cast(self, dtypes.to_numpy(dtype))

    cast.__doc__ = f"""This tensor as {dtype}.

    Returns:
        A tensor of the same shape; this one itself if it has that dtype.

    Example:
        >>> x = paddle.to_tensor([1, 0])
        >>> x.{name}().dtype
        paddle.{dtype}
    """
    return cast


for _dtype, _synonyms in {
    "bool": (),
    "uint8": ("byte",),
    "int8": ("char",),
    "int16": ("short",),
    "int32": ("int",),
    "int64": ("long",),
    "bfloat16": (),
    "float16": ("half",),
    "float32": ("float",),
    "float64": ("double",),
    "complex64": ("cfloat",),
    "complex128": ("cdouble",),
}.items():
    for _name in (_dtype, *_synonyms):
        bind(_name, _cast_to(_dtype, _name))
