"""Paddle's dtypes. Inside the engine a dtype is NumPy's; `DType` is what users see."""

from __future__ import annotations

import enum
import functools
import types
from typing import Any

import numpy as np

from oarlock._backends.native import lib

BOOL, INT32, INT64 = np.dtype("bool"), np.dtype("int32"), np.dtype("int64")
FLOAT32, FLOAT64 = np.dtype("float32"), np.dtype("float64")
COMPLEX64, COMPLEX128 = np.dtype("complex64"), np.dtype("complex128")


class DType(enum.Enum):
    """The element type of a tensor."""

    BOOL = 1
    UINT8 = 2
    INT8 = 3
    UINT16 = 4
    INT16 = 5
    UINT32 = 6
    INT32 = 7
    UINT64 = 8
    INT64 = 9
    FLOAT32 = 10
    FLOAT64 = 11
    COMPLEX64 = 12
    COMPLEX128 = 13
    FLOAT16 = 15
    BFLOAT16 = 16
    FLOAT8_E4M3FN = 17
    FLOAT8_E5M2 = 18

    def __repr__(self) -> str:
        return f"paddle.{self.name.lower()}"

    __str__ = __repr__

    def __int__(self) -> int:
        return self.value


class VarType(enum.Enum):
    """The numbering of dtypes and variable kinds in Paddle's files and legacy interfaces."""

    BOOL = 0
    INT16 = 1
    INT32 = 2
    INT64 = 3
    FP16 = 4
    FP32 = 5
    FP64 = 6
    DENSE_TENSOR = 7
    LOD_TENSOR = 7
    SELECTED_ROWS = 8
    UINT8 = 20
    INT8 = 21
    BF16 = 22
    COMPLEX64 = 23
    COMPLEX128 = 24
    FP8_E4M3FN = 32
    FP8_E5M2 = 33

    def __int__(self) -> int:
        return self.value


_NOT_IN_NUMPY = ("bfloat16", "float8_e4m3fn", "float8_e5m2")
# Paddle hands bfloat16 to NumPy as uint16, and so reads that name as bfloat16.
_SPELLINGS = {"uint16": "bfloat16", "bf16": "bfloat16", "fp16": "float16"}
_SPELLINGS |= {"fp32": "float32", "fp64": "float64"}
_SPELLINGS |= {"fp8_e4m3fn": "float8_e4m3fn", "fp8_e5m2": "float8_e5m2"}


@functools.cache
def _parse(dtype: Any) -> np.dtype:
    name = dtype.name.lower() if isinstance(dtype, enum.Enum) else dtype
    if isinstance(name, str) and name in DType.__members__:
        name = name.lower()
    if not isinstance(name, str) or name not in (*_SPELLINGS, *_NOT_IN_NUMPY):
        name = np.dtype(name).name
    name = _SPELLINGS.get(name, name)
    if name in _NOT_IN_NUMPY:
        import ml_dtypes  # slow to import, and most programs never need it

        return np.dtype(getattr(ml_dtypes, name))
    if name.upper() not in DType.__members__:
        raise TypeError(name)
    return np.dtype(name)


class UnknownDtype(TypeError, ValueError):
    """Paddle raises either type, depending on the function."""


def to_numpy(dtype: Any, default: np.dtype | None = None) -> np.dtype:
    """The NumPy dtype for any spelling of one. None gives `default`, or else the default float."""
    if dtype is None:
        return _default if default is None else default
    try:
        return _parse(dtype)
    except TypeError:
        names = ", ".join(name.lower() for name in DType.__members__)
        raise UnknownDtype(f"a dtype must be one of {names}, got {dtype!r}") from None


@functools.cache
def to_paddle(dtype: np.dtype) -> DType:
    return DType[dtype.name.upper()]


_default = FLOAT32

# Whether `amp` casts to bfloat16 on the CPU. `framework/flags.py` sets it.
cpu_casts = types.SimpleNamespace(on=False)


def default_float() -> np.dtype:
    return _default


def set_default_dtype(d: DType | VarType | str | np.dtype | type) -> None:
    """Set the floating type that new tensors and parameters get. It is float32 at first.

    Args:
        d: A floating dtype or its name, such as "float64" or "bfloat16".
    """
    global _default
    if not is_floating(dtype := to_numpy(d)):
        raise TypeError(f"set_default_dtype: needs a floating type, got {d!r}")
    _default = dtype
    lib.forget_shortcuts()


def get_default_dtype() -> str:
    """The name of the floating type that new tensors and parameters get.

    Returns:
        A name such as "float32", which every `dtype` argument takes.

    Example:
        >>> paddle.get_default_dtype()
        'float32'
        >>> paddle.to_tensor(0.5).dtype
        paddle.float32
    """
    return _default.name


def is_floating(dtype: np.dtype) -> bool:
    return dtype.kind not in "biuc"


def is_inexact(dtype: np.dtype) -> bool:
    """Floating or complex: the types that have gradients."""
    return dtype.kind not in "biu"


def real_part(dtype: np.dtype) -> np.dtype:
    return np.dtype(f"f{dtype.itemsize // 2}") if dtype.kind == "c" else dtype


def category(dtype: np.dtype) -> int:
    """0 for bool, 1 for integers, 2 for floats and 3 for complex numbers."""
    return {"b": 0, "i": 1, "u": 1, "c": 3}.get(dtype.kind, 2)


@functools.cache
def promote(
    a: np.dtype, b: np.dtype, a_is_scalar: bool = False, b_is_scalar: bool = False
) -> np.dtype:
    """The type of a result. Within a category, a 0-D operand does not widen the other."""
    if a == b:
        return a
    low, high = sorted((a, b), key=category)
    if category(low) != category(high):
        low_is_scalar = a_is_scalar if low is a else b_is_scalar
        # complex64 would lose the digits of a float64, which count unless it alone is 0-D.
        low_counts = not low_is_scalar or a_is_scalar == b_is_scalar
        return COMPLEX128 if high == COMPLEX64 and low == FLOAT64 and low_counts else high
    if a_is_scalar != b_is_scalar:
        return b if a_is_scalar else a
    if is_floating(a):
        return FLOAT32 if a.itemsize == b.itemsize else max(a, b, key=lambda d: d.itemsize)
    common = np.promote_types(a, b)  # which is a float for uint64 with a signed type
    return common if common.kind != "f" else INT64


def with_number(dtype: np.dtype, number: object) -> np.dtype:
    """The type of a result whose other operand is a Python number."""
    if isinstance(number, complex):
        return promote(dtype, COMPLEX64)
    if isinstance(number, float):
        return dtype if is_inexact(dtype) else FLOAT32
    return INT64 if dtype == BOOL and not isinstance(number, bool) else dtype


def float_limits(dtype: np.dtype) -> Any:
    """NumPy's `finfo`, also for the floats that NumPy lacks."""
    if dtype.name not in _NOT_IN_NUMPY:
        return np.finfo(dtype)
    import ml_dtypes

    return ml_dtypes.finfo(dtype)


def bfloat16_as_bits(array: np.ndarray) -> np.ndarray:
    """`array`; if it is bfloat16, a view of its bits as uint16, which is what Paddle hands out."""
    return array.view("uint16") if array.itemsize == 2 and array.dtype.name == "bfloat16" else array
